"""Practice games in the terminal."""

import re

import pytest


def practise(cli, level, *lines, target=500):
    options = ("--practice", f"Ann={level}", "--target", target)
    return cli.real("Ann", "Bob", *options, lines=lines)


def asked(done):
    return re.findall(r"What (?:do|is) (\d+ (?:and|\+) \d+)", done.stdout)


def numbers(text):
    return set(map(int, re.findall(r"\d+", text)))


@pytest.mark.parametrize(
    ("level", "questions"),
    [
        ("dice", ["3 + 6", "3 and 3"]),
        ("turn", ["9 + 12"]),
        ("game", ["40 + 21"]),
        ("all", ["3 + 6", "3 and 3", "9 + 12", "40 + 21"]),
    ],
)
def test_each_level_asks_its_own_sums_in_order(cli, level, questions):
    done = practise(cli, level, "=40", "66 34", "36 33 25", *"????", "34", "34")
    assert asked(done) == questions
    assert cli.totals() == {"Ann": 61, "Bob": 24}


def test_a_hint_then_the_working_and_no_points_lost(cli):
    done = practise(cli, "game", "=47", "34", "=6", "fifty", "", "4 3", "43", "413", "34")
    assert done.stderr.count("as a number") == 3
    assert "go to the next ten" in done.stdout
    assert "47 + 3 = 50" in done.stdout
    assert cli.totals()["Ann"] == 53
    (ann,) = cli.json("report")["players"]
    assert (ann["asked"], ann["right_first_time"]) == (1, 0)
    assert ann["slips"] == {"dropped-carry": 1, "columns-side-by-side": 1}


@pytest.mark.parametrize(
    ("level", "lines", "secrets"),
    [
        ("dice", ["66"], {24, 147 + 24, 500 - 147 - 24}),
        ("turn", ["66", "56 34"], {35, 147 + 35, 500 - 147 - 35}),
        ("game", ["66", "sheet", "56 34"], {147 + 24, 147 + 35, 500 - 147 - 35}),
    ],
)
def test_no_screen_gives_an_open_answer_away(cli, level, lines, secrets):
    said = practise(cli, level, "=147", "34", *lines, "sheet", "join Cy").stdout
    resumed = cli("resume", lines=["sheet"])
    said += resumed.stdout + cli("show").stdout + cli("games").stdout.splitlines()[1]
    assert asked(resumed)
    assert not numbers(said) & secrets


def test_a_win_is_announced_after_its_question(cli):
    assert "wins" not in practise(cli, "game", "=40", "34", "66", target=50).stdout
    assert cli.json("games")[0]["status"] == "playing"
    assert "Ann wins with 64" in cli("resume", lines=["64"]).stdout


def test_undo_withdraws_a_rolls_questions_and_answers(cli):
    practise(cli, "all", "36", "9", "33", "6", "undo", "1 2", "3", "12", "undo")
    (ann,) = cli.json("report", "ann")["players"]
    assert (ann["asked"], ann["right_first_time"], ann["slips"]) == (1, 1, {})


@pytest.mark.parametrize("way_out", ["leave Ann", "practice Ann: off", "fix 1 Ann: =5", "?"])
def test_an_open_question_never_blocks_the_table(cli, way_out):
    practise(cli, "dice", "36 34", way_out, "=8")
    assert cli.totals()["Bob"] == 8


def test_levels_change_in_play_and_are_kept_by_a_rematch(cli):
    practise(cli, "dice", "practice bob: TURN", "=500", "rematch")
    assert [(p["name"], p["practice"]) for p in cli.json("show", 2)["players"]] == [
        ("Bob", "turn"),
        ("Ann", "dice"),
    ]


def test_auto_pauses_for_questions(cli):
    done = cli(
        "play", "Ann", "Bob", "--practice", "Ann=dice", "--seed", 4, lines=["auto", *"?" * 30]
    )
    (turn,) = cli.json("show")["turns"]
    assert len(asked(done)) == len(turn["rolls"]) - 1 > 0


def test_set_up_offers_practice_and_a_short_game(cli):
    cli(lines=["Ann, Bob", "", "", "y", "dice", "", ""])
    game = cli.json("show")
    assert (game["target"], [p["practice"] for p in game["players"]]) == (100, ["dice", None])


def test_set_up_offers_stages_by_example_and_age(cli):
    done = cli(lines=["Ann, Bob", "", "y", "y", "9", "4", "", "", "35", "23"])
    assert re.search(r"4\. 8 \+ 5 = \? +age 6 to 7", done.stdout)
    assert "from 1 to 8" in done.stderr
    assert asked(done) == ["8 + 5"]


@pytest.mark.parametrize("option", ["Ann", "Ann=hard", "Zed=dice", "Computer=dice"])
def test_wrong_practice_options(cli, option):
    assert cli("play", "Ann", "--computer", 1, "--practice", option, status=2).stderr


def test_a_fix_asks_the_corrected_sum_and_undo_brings_the_first_back(cli):
    lines = ["=47", "=5", "=6", "fix 1 Ann: =46", "undo", "join Cy", "53"]
    done = practise(cli, "game", *lines, target=50)
    assert asked(done) == ["47 + 6", "46 + 6", "47 + 6", "47 + 6"]
    assert done.stderr == "Ann has a sum to answer first.\n"
    assert done.stdout.count("wins") == 1
    assert cli.json("report")["players"][0]["right_first_time"] == 1


def test_undoing_a_leave_brings_the_question_back(cli):
    assert asked(practise(cli, "dice", "36", "leave Ann", "undo")) == ["3 + 6"] * 2


@pytest.mark.parametrize("fixes", [["fix 1 Ann: =46"], ["fix 2 Ann: 12", "fix 2 Ann: 36"]])
def test_a_fix_never_asks_or_counts_one_sum_twice(cli, fixes):
    practise(cli, "dice", "=47", "34", "36", "8", *fixes, "9", "34", "=5")
    (ann,) = cli.json("report")["players"]
    assert (ann["asked"], ann["right_first_time"], ann["slips"]) == (1, 0, {"off-by-one": 1})
    assert cli.totals()["Bob"] == 5


def test_a_saved_question_does_not_depend_on_how_sums_are_chosen(cli, store, monkeypatch):
    practise(cli, "all", "36", "9", "33", "6")
    monkeypatch.setattr("sevens_out.practice.asking.sums_of_latest_turn", lambda game: iter(()))
    asked = store.games.load(1).practice.question
    assert (asked.sum.left, asked.sum.right, asked.answers) == (3, 3, (6,))
    assert cli.json("show")["question"]["answer"] == 12


def test_count_asks_for_the_pips_alone_and_counts_together_after_a_wrong_answer(cli):
    said = practise(cli, "count", "33", "6", "24", "5").stdout
    assert "o o o + o o o\nIs it " in said
    assert "3 and 3: how many pips?" in said
    assert "Yes! 3 + 3 = 6.\nA double counts twice: 6 + 6 = 12." in said
    assert "Now count both dice. How many pips? 6.\n" in said
    assert (cli.totals()["Ann"], cli.json("show")["question"]) == (18, None)
