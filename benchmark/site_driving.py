"""What the site's benchmarks share: a browser with a profile, and long games in it."""

import json

from harness import chromium
from harness.hosting import ask

LONG_GAME = {"names": list("ABCDEFGHIJ"), "target": 10_000}
PATIENCE = 120_000  # milliseconds, enough for a cold start on a busy machine
_UNTIL_REVISION = """async (revision) => {
    const { dataset } = document.querySelector("#table");
    while (dataset.revision < revision) await new Promise((resume) => setTimeout(resume));
}"""


def open_browser(playwright, profile):
    """The only tab of a browser whose storage is on disk, as a player's is."""
    context = chromium.launch_with_profile(playwright.chromium, profile)
    context.set_default_timeout(PATIENCE)
    return context.pages[0]


def start_game(page, site_url, **choices):
    """From any of the site's pages to a new game's table."""
    page.goto(site_url + json.loads(ask(page, "/games", json.dumps(choices)))["go"])
    page.wait_for_selector("#table[data-revision='0']")


def enter_roll(page, dice, revision):
    """Type real dice, and wait until the table shows the revision that they lead to."""
    page.keyboard.type("".join(map(str, dice)))
    page.evaluate(_UNTIL_REVISION, revision)
