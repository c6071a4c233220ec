"""What a player does on a page."""

from playwright.sync_api import expect


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def move(page, *buttons):
    """Tap these buttons, and wait for the game to move on."""
    table = page.locator("#table")
    revision = table.get_attribute("data-revision")
    for name in buttons:
        button(page, name).click()
    expect(table).not_to_have_attribute("data-revision", revision)


def tap_dice(page, first, second):
    turn_the_pad(page, "Each roll")
    move(page, f"{min(first, second)} and {max(first, second)}")


def tap_total(page, total):
    turn_the_pad(page, "Turn total")
    move(page, *str(total), "Enter")


def turn_the_pad(page, side):
    expect(page.locator("#other-pad")).to_be_enabled()
    if button(page, side).is_visible():
        button(page, side).click()


def open_choices(page):
    page.get_by_text("Choices: dice").click()


def go_to(page, place):
    """One of the grown-ups' pages."""
    for name in ("Grown-ups", place):
        page.get_by_role("link", name=name, exact=True).click()


def expect_banner(page, text):
    expect(page.locator("#banner")).to_contain_text(text)


def start_real_dice(page, *names, practice=None, target=None):
    """From the first page. `practice` is the first player's level."""
    page.get_by_label("Player 1", exact=True).fill(", ".join(names[:1]))
    page.get_by_label("Player 2", exact=True).fill(", ".join(names[1:]))
    open_choices(page)
    page.get_by_label("Real dice").check()
    if practice:
        # No page offers the older levels, whose sums a test can foresee, but the route takes them.
        field = f'<input type="hidden" name="levels[]" value="{practice}">'
        page.locator("#names").evaluate("(e, it) => e.insertAdjacentHTML('beforebegin', it)", field)
    if target:
        page.get_by_label("Play to").fill(str(target))
    button(page, "Start").click()
    expect(page.locator("#table")).to_be_visible()


def pieces(page, where):
    return page.locator(f"{where} .piece use").evaluate_all(
        "uses => uses.map((use) => use.getAttribute('href'))"
    )
