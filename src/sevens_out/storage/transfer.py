"""Giving all that is one person's to another, or to nobody, a game at a time."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import count

from sevens_out.model.person import Person, stand_in
from sevens_out.storage.errors import DamagedGameError
from sevens_out.storage.store import Store


def transfer(store: Store, person: Person, heir: Person | None) -> Iterator[None]:
    """Steps for `in_batches`. The person goes last, so that it can be run again if cut short."""
    a_game = "SELECT uuid FROM sitters JOIN games ON games.id = game WHERE person = ? LIMIT 1"
    while uuid := store.value(a_game, person.id) or store.answers.a_game_of(person.id):
        store.answers.transfer(uuid, person.id, heir.id if heir else None)
        for game in store.games.copies_of(uuid):
            _transfer_seats(store, game, person, heir)
        yield
    store.people.remove(person, heir)


def _transfer_seats(store: Store, game: int, person: Person, heir: Person | None) -> None:
    theirs = "WHERE game = ? AND +person = ?"  # the plus makes SQLite search by game
    store.totals.add_game(game, -1)
    if heir:
        store.run(
            f"UPDATE sitters SET person = ?, name = ? {theirs}", heir.id, heir.name, game, person.id
        )
    else:  # their turns stay, so that everyone else's game stays whole
        name = _stand_in(store, game, person)
        store.run(
            f"UPDATE sitters SET person = NULL, level = NULL, name = ? {theirs}",
            name,
            game,
            person.id,
        )
    store.totals.add_game(game, 1)
    store.run(
        "UPDATE games SET revision = revision + 1, edition = edition + 1, latest = NULL"
        " WHERE id = ?",
        game,
    )
    if heir is None:
        _announce_win(store, game)


def _stand_in(store: Store, game: int, person: Person) -> str:
    """One for all the names that a seat has had."""
    rows = store.run("SELECT name, seat, person FROM sitters WHERE game = ?", game)
    seats = {seat for _, seat, id in rows if id == person.id}
    taken = {name for name, seat, _ in rows if len(seats) > 1 or seat not in seats}
    return next(name for name in map(stand_in, count(1)) if name not in taken)


def _announce_win(store: Store, game: int) -> None:
    """A win may have been waiting for a question that is now erased."""
    if not store.value("SELECT finished FROM games WHERE id = ?", game):
        with suppress(DamagedGameError):
            if (state := store.games.load(game)).finished:
                store.run("UPDATE games SET finished = 1 WHERE id = ?", game)
                store.totals.count_in(state)
