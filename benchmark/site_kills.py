"""Trying to lose a roll on the site, by killing the browser while rolls are being entered."""

import base64
import random
import sqlite3
import threading
from collections import Counter
from contextlib import closing, suppress

from playwright.sync_api import Error, sync_playwright

from benchmark.measuring import Row
from benchmark.site_driving import LONG_GAME, enter_roll, open_browser, start_game
from harness import chromium
from harness.hosting import FileHost, built_site, saved_games, wait_until_kept

KILLS = 200
DATABASE = "sevens-out.sqlite3"
_READ_FILE = """async (name) => {
    const folder = await (await navigator.storage.getDirectory()).getDirectoryHandle("sevens-out");
    const reader = new FileReader();
    reader.readAsDataURL(await (await folder.getFileHandle(name)).getFile());
    await new Promise((resume) => (reader.onloadend = resume));
    return reader.result.split(",")[1] ?? "";
}"""


def measure(folder):
    chance, counts, profile = random.Random(1), Counter(), folder / "profile"
    with closing(FileHost(built_site(folder / "site"))) as host, sync_playwright() as playwright:
        page = open_browser(playwright, profile)
        page.goto(host.url)
        wait_until_kept(page)
        games = []
        for _ in range(KILLS):
            start_game(page, host.url, dice="real", **LONG_GAME)
            table = page.url
            entered, shown = enter_rolls_until_killed(page, profile, chance)
            page = open_browser(playwright, profile)
            page.goto(f"{host.url}manifest.webmanifest")  # an address that leaves the files alone
            counts["in a commit"] += bool(read_file(page, f"{DATABASE}-journal"))
            page.goto(table)  # which sends again whatever it had no answer to
            page.wait_for_selector("#table")
            counts["damaged"] += not is_sound(read_file(page, DATABASE), folder / DATABASE)
            games.append((entered, shown))
        yield verdict(games, saved_games(page), counts)


def enter_rolls_until_killed(page, profile, chance):
    """The rolls that were typed, and how many of them the table showed."""
    entered, shown = [], 0
    killer = threading.Timer(chance.uniform(0.05, 0.6), chromium.kill, [profile])
    dice = random.Random(chance.random())
    with suppress(Error):
        while True:
            entered.append([dice.randint(1, 3), dice.randint(1, 3)])  # no 7, so no pause for it
            enter_roll(page, entered[-1], len(entered))
            shown += 1
            if shown == 1:
                killer.start()
    killer.join()
    return entered, shown


def read_file(page, name):
    return base64.b64decode(page.evaluate(_READ_FILE, name))


def is_sound(content, copy):
    copy.write_bytes(content)
    with closing(sqlite3.connect(copy)) as database, suppress(sqlite3.DatabaseError):
        return bool(content) and database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    return False


def verdict(games, saved, counts):
    """A kill can fall between saving a roll and showing it, so the last one typed may be either."""
    lost = doubled = unseen = 0
    for (entered, shown), game in zip(games, saved, strict=True):
        rolls = [event["dice"] for event in game["events"]]
        right = sum(typed == kept for typed, kept in zip(entered, rolls, strict=False))
        lost += max(shown - right, 0)
        doubled += len(rolls) - right
        unseen += right > shown
    return Row(
        f"`kill -9` of the browser at {len(games)} random moments",
        f"{sum(shown for _, shown in games):,} rolls shown; {unseen} saved but not yet shown; "
        f"{counts['in a commit']} kills in the middle of a commit",
        f"{lost} lost, {doubled} doubled, {counts['damaged']} damaged files",
        "none",
        not (lost or doubled or counts["damaged"]),
    )
