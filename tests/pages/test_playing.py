"""Games in Chromium."""

from playwright.sync_api import expect

from harness.command import SEVEN_FIRST
from harness.tapping import (
    button,
    expect_banner,
    move,
    open_choices,
    tap_dice,
    tap_total,
    turn_the_pad,
)


def test_a_whole_game_with_virtual_dice_and_a_computer(cli, app):
    page = app.open()
    page.get_by_label("Player 1", exact=True).fill("Ann")
    button(page, "Add a computer").click()
    open_choices(page)
    page.get_by_label("Play to").fill("25")
    button(page, "Start").click()
    ready = page.locator("#rematch, #roll[aria-disabled=false]")
    while ready.get_attribute("id", timeout=90_000) == "roll":
        move(page, "Roll")
    expect_banner(page, f"{app.saved.json('show')['winners'][0]} wins")


def test_a_whole_game_with_real_dice_and_every_correction(cli, app):
    page = app.open()
    page.get_by_label("Player 1", exact=True).fill("Ann, <b>Bob</b>")
    open_choices(page)
    page.get_by_label("Real dice").check()
    button(page, "Start").click()
    tap_dice(page, 3, 6)
    tap_dice(page, 3, 3)
    expect(page.locator("#announcer")).to_contain_text(
        "Ann rolls 3 + 3 = 6, doubled 12, making 21 this turn"
    )
    tap_dice(page, 2, 5)
    expect_banner(page, "<b>Bob</b>’s turn")
    tap_total(page, 600)
    expect_banner(page, "wins with 600")
    move(page, "Undo")
    tap_total(page, 60)
    turn_the_pad(page, "Each roll")
    move(page, "21: fix round 1 for Ann", "4", "9", "Erase", "0", "Fix")
    button(page, "60: fix round 1 for <b>Bob</b>").click()
    page.get_by_text("Or correct its rolls").click()
    move(page, "Add a 6", "Add a 6", "Fix rolls")
    button(page, "Players").click()
    page.get_by_label("Add a player").fill("Cy")
    move(page, "Add")
    move(page, "Leave: Ann")
    button(page, "Rename: <b>Bob</b>").click()
    page.get_by_label("New name").fill("Bob")
    page.get_by_label("Yes, it is a new spelling").check()
    move(page, "Rename")
    button(page, "Done").click()
    tap_total(page, 480)
    expect(page.locator("#chart polyline")).to_have_count(3)
    assert app.saved.totals() == {"Ann": 40, "Bob": 504, "Cy": 0}
    button(page, "Rematch").click()
    expect(page).to_have_url(app.url("games/2"))


def test_a_refusal_is_shown_and_keeps_what_was_typed(app):
    page = app.open()
    page.get_by_label("Player 1", exact=True).fill("Ann")
    page.get_by_label("Player 2", exact=True).fill("ann")
    button(page, "Start").click()
    expect(page.locator("form .problem")).to_contain_text("already at this table")
    expect(page.get_by_label("Player 2", exact=True)).to_have_value("ann")


def test_the_page_follows_the_terminal_and_keeps_half_typed_input(cli, server, device):
    cli.real("Ann", "Bob")
    page = device(f"{server.url}games/1")
    expect(button(page, "4 and 5")).to_be_enabled()
    page.keyboard.type("4")
    button(page, "Players").click()
    page.get_by_label("Add a player").fill("Gran")
    cli("resume", lines=["rename Bob: Robert"])
    expect(page.locator("#race")).to_contain_text("Robert")
    expect(page.get_by_label("Add a player")).to_have_value("Gran")
    expect(page.get_by_label("Add a player")).to_be_focused()
    button(page, "Done").click()
    page.keyboard.type("5")
    expect(page.locator("#felt")).to_contain_text("4 + 5")
    page.keyboard.type("1")
    expect(page.locator(".ruled-out")).to_have_count(15)
    assert "making 33 this turn" in cli("resume", lines=["66"]).stdout
    expect(page.locator("#felt")).to_contain_text("making 33 this turn")
    expect(page.locator(".ruled-out")).to_have_count(0)


def test_quick_real_dice_pair_up_and_a_double_tap_undoes_once(cli, app):
    cli.real("Ann", "Bob")
    page = app.open("games/1")
    page.keyboard.type("34625145")
    expect(page.locator("#felt")).to_contain_text("making 23 this turn")
    button(page, "Undo").dblclick()
    expect(page.locator("#felt")).to_contain_text("Took back")
    tap_total(page, 20)
    assert page.locator("#table").get_attribute("data-revision") == "6"


def test_a_double_tap_rolls_once_and_never_for_the_next_player(cli, app):
    cli("play", "Ann", "Bob", "--seed", SEVEN_FIRST)
    page = app.open("games/1")
    # The worst case: the second tap lands just after the first one's result is drawn.
    page.evaluate(
        """new MutationObserver(() => document.querySelector("#roll").click())
            .observe(document.querySelector("#table"), {attributeFilter: ["data-revision"]})"""
    )
    button(page, "Roll").dblclick()
    expect_banner(page, "Bob’s turn")
    expect(button(page, "Roll")).to_be_enabled()
    assert [len(turn["rolls"]) for turn in app.saved.json("show")["turns"]] == [1]


def test_by_keyboard_alone(cli, app):
    page = app.open()
    for _ in range(14):
        if page.evaluate("document.activeElement.name") != "names[]":
            page.keyboard.press("Tab")
    page.keyboard.type("Ann\n\n")
    button(page, "Roll").focus()
    for revision in "12":
        expect(button(page, "Roll")).to_be_enabled()
        page.keyboard.press("Enter")
        expect(page.locator("#table")).to_have_attribute("data-revision", revision)
    cli.real("Bob")
    app.visit("games/2")
    expect(button(page, "5 and 5")).to_be_enabled()
    page.keyboard.type("55")
    expect(page.locator("#felt")).to_contain_text("doubled 20")


def test_two_phones_at_one_table(cli, server, device):
    game = server.host().start("Ann", "Bob", dice="real", target=50, shared=True)
    phones = ann, bob = device(server.join_url), device(server.join_url)
    for phone, name in zip(phones, ("Ann", "Bob"), strict=True):
        assert not phone.evaluate("isSecureContext")
        phone.get_by_role("link").filter(has_text=f"Game {game}").click()
        button(phone, f"This is me: {name}").click()
        button(phone, "To the table").click()
    expect(button(bob, "1 and 1")).to_be_disabled()
    tap_total(ann, 9)
    expect_banner(bob, "Bob, your turn")

    bob.reload()
    server.kill()
    expect(bob.locator("#offline")).to_contain_text("Offline")
    server.start()
    tap_dice(bob, 6, 6)

    ann.context.set_offline(True)
    expect(ann.locator("#offline")).to_contain_text("Offline")
    tap_total(bob, 70)
    ann.context.set_offline(False)
    expect_banner(ann, "Bob wins")

    button(ann, "Rematch").click()
    expect_banner(bob, "Bob, your turn")
    expect(ann).to_have_url(bob.url)
    bob.close()
    button(ann, "Players").click()
    button(ann, "Take over: Bob").click()
    button(ann, "Yes, play here").click()
    button(ann, "To the table").click()
    tap_dice(ann, 1, 2)
    assert cli.totals(2) == {"Bob": 3, "Ann": 0}


def test_live_chances_can_be_switched_off_for_good(cli, app):
    cli.real("Ann", "Bob", lines=["=420", "=380", "34"])
    page = app.open("games/1")
    expect(page.locator(".chance")).to_contain_text(["57%", "43%"])
    page.get_by_label("Show each player’s chance").uncheck()
    page.reload()
    expect(page.locator(".chance").first).to_be_hidden()


def test_a_page_leaves_a_game_that_is_deleted(cli, server, device):
    cli.real("Ann")
    page = device(f"{server.url}games/1")
    cli("delete", 1, "--yes")
    expect(page.get_by_text("That table is not here")).to_be_visible()


def test_push_your_luck(cli, app):
    page = app.open()
    page.get_by_label("Player 1", exact=True).fill("Ann")
    open_choices(page)
    page.get_by_label("Real dice").check()
    page.get_by_label("Push your luck").check()
    button(page, "Start").click()
    expect(button(page, "Bank")).to_be_disabled()
    tap_dice(page, 6, 6)
    tap_dice(page, 3, 4)
    expect(page.locator("#felt")).to_contain_text("Ann loses 24")
    tap_dice(page, 5, 5)
    move(page, "Bank")
    tap_total(page, 80)
    expect_banner(page, "Ann wins with 100")

    cli.real("Bob", "--computer", 1, "--skill", "perfect", "--push-your-luck", lines=["66 55 33"])
    app.visit("games/2")
    expect(page.locator(".chance")).to_have_count(2)
    turn_the_pad(page, "Each roll")
    button(page, "Hint").click()
    expect(page.locator("#toast")).to_contain_text("Bank! You win")
    move(page, "Bank")
    expect(page.locator("#table")).not_to_have_attribute("data-revision", "4")


def test_the_standard_game_has_no_bank_button(cli, app):
    cli("play", "Ann", "--seed", 4, lines=[""])
    page = app.open("games/1")
    expect(button(page, "Roll")).to_be_visible()
    expect(page.get_by_role("button", name="Bank")).to_have_count(0)
