"""What a lesson makes of the children's answers."""

import pytest

from tests.promises.calling import add_class, add_up, call

# Neither order of their names is that of ability.
STAGES = {"Dev": "add-on", "Ada": "to-20", "Elif": "to-10", "Ben": "to-100"}


@pytest.fixture(scope="module")
def _swifts(host):
    for name, stage in STAGES.items():
        add_class(host, "Swifts", name, level=stage)
    add_class(host, "Swifts", "Cleo", level="count")


@pytest.mark.usefixtures("_swifts")
@pytest.mark.parametrize(
    ("tables", "size", "dealt"),
    [
        ("alike", 3, ["Cleo Elif Ada", "Dev Ben"]),
        ("alike", 2, ["Cleo Elif", "Ada Dev", "Ben"]),
        ("mixed", 3, ["Cleo Dev Ben", "Elif Ada"]),
        ("mixed", 2, ["Cleo", "Elif Ben", "Ada Dev"]),
    ],
)
def test_tables_are_dealt_by_ability(teacher, saved, tables, size, dealt):
    call(teacher, "POST /lesson", group="Swifts", size=size, tables=tables, dice="real")
    assert [" ".join(names) for names in saved.lesson().values()] == dealt


def test_the_desk_points_out_who_missed_three_of_the_last_four(teacher, guest, saved):
    add_class(teacher, "Doves", "Dara", level="add-on")
    call(teacher, "POST /lesson", group="Doves", size=2, dice="real", level="dice")
    (game,) = saved.lesson()
    call(guest, "POST /lesson/games/{id}/sit", game, seats=["0"])
    pointed_out = ""
    for answer in "xxx..xxx.x":  # x is a miss
        add_up(guest, game, right=answer == ".")
        pointed_out += "!" if "missing many sums" in call(teacher, "GET /lesson").text else " "
    assert pointed_out == "  !!   !!!"
