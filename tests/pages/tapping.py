"""What a player does on a page."""

from playwright.sync_api import expect

# A test taps faster than a person, and scrolls between taps, so one could pass for the second half
# of a double tap. Here each is stamped a second later; the second click of a dblclick is not.
UNHURRIED = """{
    let waited = 0;
    addEventListener("click", (event) => {
        if (!event.isTrusted) return;
        if (event.detail === 1) waited += 1000;
        Object.defineProperty(event, "timeStamp", { value: event.timeStamp + waited });
    }, true);
}"""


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


def expect_banner(page, text):
    expect(page.locator("#banner")).to_contain_text(text)


def start_real_dice(page, *names, practice=None, target=None):
    """From the first page. `practice` is the first player's level."""
    page.get_by_label("Player 1", exact=True).fill(", ".join(names[:1]))
    page.get_by_label("Player 2", exact=True).fill(", ".join(names[1:]))
    open_choices(page)
    page.get_by_label("Real dice").check()
    if practice:
        page.get_by_label("Practise adding").check()
        sums = page.get_by_label("Sums for player number 1")
        # No page offers the older levels, whose sums a test can foresee, but the route takes them.
        sums.evaluate("(box, level) => box.add(new Option(level, level, true, true))", practice)
    if target:
        page.get_by_label("Play to").fill(str(target))
    button(page, "Start").click()
    expect(page.locator("#table")).to_be_visible()
