"""Real dice tapped into Chromium, through a relay that stalls and drops."""

import random
import sys
from collections import Counter
from contextlib import closing
from difflib import unified_diff

from playwright.sync_api import sync_playwright

from benchmark.measuring import Row
from harness import chromium
from harness.bad_link import tap_games
from harness.command import Command
from harness.relay import Relay
from harness.serving import Server

ENTRIES = 10_000
AT_ONCE = 9


def measure(folder):
    dice, counts, troubles = random.Random(1), Counter(), Counter()
    with (
        closing(Server(Command(folder))) as server,
        closing(Relay(server.port)) as relay,
        sync_playwright() as playwright,
    ):
        browser, host = chromium.launch(playwright), server.host()
        while counts["tapped"] < ENTRIES:
            games, met = tap_games(browser, relay, host, dice, AT_ONCE, target=300)
            troubles += met
            for game in games:
                tapped, saved = (list(map(str, each)) for each in (game.tapped, game.saved))
                if game.stuck or tapped != saved:
                    print(
                        game.stuck,
                        *unified_diff(tapped, saved, lineterm=""),
                        sep="\n",
                        file=sys.stderr,
                    )
                counts.update(
                    tapped=len(tapped),
                    stuck=bool(game.stuck),
                    lost=(Counter(tapped) - Counter(saved)).total(),
                    doubled=(Counter(saved) - Counter(tapped)).total(),
                    misplaced=sum(one != other for one, other in zip(tapped, saved, strict=False)),
                )
    measured = ", ".join(f"{kind}: {times}" for kind, times in sorted(troubles.items()))
    result = "{lost} lost, {doubled} doubled, {misplaced} out of order, {stuck} stuck".format_map(
        counts
    )
    yield Row(
        f"{counts['tapped']:,} entries tapped in over a bad link",
        measured,
        result,
        "none",
        counts.total() == counts["tapped"],
    )
