from collections import Counter
from statistics import mean

import pytest

from sevens_out.practice.learner import Learner
from sevens_out.practice.questions import Help, Offer
from sevens_out.practice.sums import Level, Step, Sum, SumSkill
from tests.practice.games import sums_of_games
from tests.practice.test_asking import practise

SEEDS = range(12)


def forty_sums(child):
    return [practise(CHILDREN[child], Level.AUTO, 40, seed) for seed in SEEDS]


def with_tens(question):
    return question.sum.skill.has_tens


def test_a_strong_child_is_soon_on_two_digits_and_a_weak_one_gets_help():
    assert all(share(sums, with_tens) > 0.5 for sums in forty_sums("strong"))
    weak = forty_sums("weak")
    assert all(share(sums, with_tens) < 0.2 for sums in weak)
    assert mean(share(sums, lambda q: q.help is not Help.NONE) for sums in weak) > 0.5


@pytest.mark.parametrize("child", ["weak", "middling", "improving", "one gap"])
def test_about_three_in_four_are_right(child):
    assert 0.62 < mean(share(sums, lambda q: q.right) for sums in forty_sums(child)) < 0.85


def test_a_gap_is_found():
    assert {weakest(sums) for sums in forty_sums("one gap")} == {SumSkill.TWO_DIGITS_CARRY}


def test_what_was_missed_comes_back_until_it_is_right():
    easy, learner = Sum(Step.DICE, 4, 6, 10), Learner(rating=6)
    learner = learner.after(Offer(easy), True).after(Offer(easy), True)
    assert learner.choose([easy]) is None
    learner = learner.after(Offer(easy), False)
    assert learner.choose([easy, Sum(Step.TURN, 21, 10, 31)]) == Offer(easy)
    assert learner.after(Offer(easy), True).missed == ()


@pytest.mark.parametrize(
    ("left", "right", "skill"),
    [
        (6, 2, "counting-on"),
        (4, 4, "doubles"),
        (4, 6, "pairs-to-ten"),
        (5, 4, "near-doubles"),
        (8, 5, "crossing-ten"),
        (41, 6, "two-digits"),
        (47, 6, "two-digits-carry"),
        (141, 27, "three-digits"),
        (95, 12, "three-digits-carry"),
    ],
)
def test_skills(left, right, skill):
    assert Sum(Step.TURN, left, right, left + right).skill == skill


def test_games_offer_every_skill():
    sums = list(sums_of_games(5))
    skills = Counter(each.skill for sum in sums for each in (sum, sum.just_the_pips))
    assert set(skills) == set(SumSkill)


def test_the_estimate_follows_a_child_from_game_to_game(cli):
    first = cli.real("Ann", "--practice", "Ann=auto", lines=["35", "?", "35", "?", "26", "?"])
    assert "What do 3 and 5 score?" in first.stdout
    assert (
        "3 and 3: how many pips?" in cli.real("Ann", "--practice", "Ann=auto", lines=["33"]).stdout
    )
    assert cli.json("show")["question"] == {"player": "Ann", "left": 3, "right": 3, "answer": 6}
    assert "A double counts twice: 6 + 6 = 12" in cli("resume", lines=["6"]).stdout


def test_giving_a_doubles_score_for_its_pips_is_no_slip(cli):
    done = cli.real("Ann", "--practice", "Ann=auto", lines=["66", "24", "12"])
    assert "before doubling" in done.stderr
    (ann,) = cli.json("report")["players"]
    assert (ann["asked"], ann["right_first_time"]) == (1, 1)
