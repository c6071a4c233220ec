import html
import re

import httpx

from tests.in_process.helpers import LinkApp


def test_in_the_link_app_a_card_makes_a_link_with_its_focus(cli, home):
    cli.real("Ann", "--practice", "Ann=dice", lines=["24", "5", "?"])
    with httpx.Client(transport=LinkApp(home), base_url="http://site.test") as app:
        card = re.search(r'/lesson\?[^"]+', app.get("/practice").text)[0]
        link = re.search(r'/lesson/play\?[^"]+', app.get(html.unescape(card)).text)[0]
    assert all(field in link for field in ("focus=to-10", "target=200", "everyone_adds"))
