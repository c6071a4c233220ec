import pytest
from hypothesis import given
from hypothesis import strategies as st

from sevens_out.backup import hand_ins
from sevens_out.backup.exporting import export_games
from sevens_out.model.person import Pupil
from sevens_out.model.seating import HOST
from sevens_out.practice.sums import Level
from sevens_out.rules.errors import RuleError
from sevens_out.storage.store import Store
from sevens_out.table import lessons, people
from sevens_out.table.moves import Moves
from sevens_out.table.table import Table


@given(st.integers(1, 60), st.sampled_from(lessons.TABLE_SIZES), st.booleans())
def test_everyone_is_dealt_once_into_even_tables(children, size, mixed):
    tables = lessons.deal(range(children), size, mixed=mixed)
    assert sorted(child for table in tables for child in table) == list(range(children))
    assert max(map(len, tables)) <= min(size, min(map(len, tables)) + 1)


def test_tables_are_alike_or_mixed():
    assert lessons.deal("123456", 3, mixed=False) == [list("123"), list("456")]
    assert lessons.deal("123456", 3, mixed=True) == [list("145"), list("236")]


def test_a_tablet_keeps_games_for_handing_in_until_they_have_been(store):
    first = lessons.begin_on_a_tablet(store, ["Ann"], lessons.USUAL)
    lessons.note_handed_in(store)
    Moves(first).roll()
    second = lessons.begin_on_a_tablet(store, ["Bob"], lessons.USUAL)
    assert list(store.lesson.revisions()) == [first.id, second.id]
    lessons.note_handed_in(store)
    third = lessons.begin_on_a_tablet(store, ["Cy"], lessons.USUAL)
    assert list(store.lesson.revisions()) == [third.id]


@pytest.fixture
def handed_in(tmp_path):
    tablet = Store(tmp_path / "tablet")
    game = lessons.begin_on_a_tablet(tablet, ["Ann", "Bobb"], lessons.USUAL)
    (file := tmp_path / "lesson.json").write_bytes(export_games(tablet, [game.id]).data)
    tablet.close()
    return file


def test_two_at_one_table_are_never_taken_for_one_child(store, handed_in):
    ann, bob = people.add(store, [Pupil("Ann"), Pupil("Bob")], {})
    archives = hand_ins.read_files([("lesson.json", handed_in.read_bytes())])
    ((stranger, sat_with, may_be),) = hand_ins.strangers_in(store, archives)
    assert (stranger.name, sat_with, may_be[0].id) == ("Bobb", ["Ann"], bob.id)
    with pytest.raises(RuleError, match="can't both be"):
        hand_ins.take_in_all(store, archives, {stranger.id: ann.id})
    assert store.games.ids() == []
    hand_ins.take_in_all(store, archives, {stranger.id: bob.id})
    assert [player.name for player in store.games.load(1).game.players] == ["Ann", "Bob"]
    assert hand_ins.strangers_in(store, archives) == []


def test_the_command_imports_many_and_names_who_matched_nobody(cli, handed_in):
    cli("people", "add", "Ann", "Bob")
    said = " ".join(cli("import", handed_in, handed_in).stdout.split())
    assert "Added: game 1. Already here: game 1." in said
    assert "people merge Bobb Bob" in said


def lesson_for(store, *names):
    children = people.add(store, [Pupil(name) for name in names], {"group": "2B"})
    lessons.begin(store, "2B", children, lessons.USUAL._replace(level=Level.TURN), 4, mixed=True)


def test_a_child_who_joins_in_the_terminal_gets_the_lessons_level(store, cli):
    lesson_for(store, "Ann", "Bob")
    cli("resume", "--plain", lines=["join Cy"])
    assert store.games.load(1).practice.levels == dict.fromkeys(range(3), Level.TURN)


def test_the_games_of_a_lesson_that_has_ended_are_not_offered(store, cli):
    lesson_for(store, "Ann", "Bob")
    lessons.end(store)
    assert "no unfinished game" in cli("resume", status=1).stderr


def test_the_host_can_sit_at_a_lessons_table(store):
    lesson_for(store, "Ann", "Bob")
    Moves(Table(store, 1)).sit(0, 1)
    assert Table(store, 1).seating.devices == {0: HOST, 1: HOST}
