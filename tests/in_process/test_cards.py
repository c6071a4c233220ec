import html
import re

import httpx

from tests.in_process.helpers import LinkApp


def test_in_the_link_app_a_card_leads_to_a_lesson_with_its_focus(cli, home):
    cli.real("Ann", "--practice", "Ann=dice", lines=["24", "5", "?"])
    with httpx.Client(transport=LinkApp(home), base_url="http://site.test") as app:
        card = re.search(r'/lesson\?[^"]+', app.get("/practice").text)[0]
        page = app.get(html.unescape(card)).text
    assert re.findall(r'<option value="([^"]+)" selected', page) == ["to-10"]
