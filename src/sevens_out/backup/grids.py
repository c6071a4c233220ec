"""Taking in a sheet's games, and knowing the sheet when it comes again."""

import hashlib
from dataclasses import replace
from datetime import UTC, datetime
from typing import NamedTuple
from uuid import UUID

from sevens_out.backup.archive import Archive
from sevens_out.backup.importing import Imported, nothing_imported, take_in
from sevens_out.model.person import Person, is_stand_in, new_id
from sevens_out.model.saved_game import Checked, Logged, SavedGame, Sitter
from sevens_out.rules.house import Rules
from sevens_out.spreadsheets.cells import Cells
from sevens_out.spreadsheets.grids import Grid, read_grids
from sevens_out.spreadsheets.guessing import ALL_GUESSED, Doubt, ReadAs
from sevens_out.storage.store import Store
from sevens_out.storage.writing import writing
from sevens_out.text.language import _, in_a_row, ngettext


class ImportedSheet(NamedTuple):
    imported: Imported
    warnings: list[str]
    doubts: list[Doubt]
    notes: list[str]


def import_sheet(
    store: Store,
    data: bytes,
    cells: Cells,
    rules: Rules,
    read_as: ReadAs,
    with_erased: bool = False,
) -> ImportedSheet:
    with nothing_imported():
        games, doubts, notes = read_grids(cells, rules, read_as)
    imported, uuids = Imported(), _uuids(data, games, read_as)
    for grid, uuid in zip(games, uuids, strict=True):
        take_in(store, _as_archive(grid, uuid), imported, with_erased)
    with writing(store) as file:
        file.remember(_known_as(data), " ".join({*_earlier_uuids(store, data), *uuids}))
    return ImportedSheet(imported, warnings(store, data, games, read_as), doubts, notes)


def warnings(store: Store, data: bytes, games: list[Grid], read_as: ReadAs) -> list[str]:
    """What to know before they are imported, or after."""
    said = []
    if waiting := [grid for grid in games if not grid.state.finished]:
        said.append(
            _(
                "A game here is unfinished at the target of {target}. "
                "If it was played to another, import it with that target.",
                target=waiting[0].setup.rules.target,
            )
        )
    others = _earlier_uuids(store, data) - set(_uuids(data, games, read_as))
    if ids := sorted(id for uuid in others for id in store.games.copies_of(uuid)):
        said.append(
            ngettext(
                "This sheet was already imported another way, as game {ids}. "
                "Delete that copy if this one replaces it.",
                "This sheet was already imported another way, as games {ids}. "
                "Delete those copies if this one replaces them.",
                len(ids),
                ids=in_a_row(ids),
            )
        )
    return said


def _uuids(data: bytes, games: list[Grid], read_as: ReadAs) -> list[str]:
    """The same file, read the same way under the same rules, has the same games."""
    layout = "" if read_as == ALL_GUESSED else _as_hashed(read_as)
    return [_uuid(grid.setup.rules, data, f"{layout}{n or ''}") for n, grid in enumerate(games)]


def _uuid(rules: Rules, data: bytes, layout: str = "") -> str:
    """The text that is hashed, here and below, is a saved format: never change it."""
    played_by = (
        f"Rules(target={rules.target}, equal_turns={rules.equal_turns},"
        f" no_doubles={rules.no_doubles}, push_your_luck={rules.push_your_luck})"
    )
    digest = hashlib.sha256(played_by.encode() + data + layout.encode()).digest()
    return str(UUID(bytes=digest[:16], version=4))


def _as_hashed(read_as: ReadAs) -> str:
    def choice(kind: str, value: str | None) -> str:
        return f"<{kind}.{value.upper()}: '{value}'>" if value else "None"

    pairs = [f"({place}, {choice('Meaning', meaning)})" for place, meaning in read_as.columns]
    columns = ", ".join(pairs) + "," * (len(pairs) == 1)
    return (
        f"Settled(encoding={read_as.encoding!r}, sheet={read_as.sheet!r},"
        f" heading={read_as.heading}, columns=({columns}),"
        f" scores={choice('Scores', read_as.scores)}, players={choice('Players', read_as.players)})"
    )


def _known_as(data: bytes) -> str:
    return f"sheet {hashlib.sha256(data).hexdigest()[:20]}"


def _earlier_uuids(store: Store, data: bytes) -> set[str]:
    # The first release kept no note of a sheet.
    return {_uuid(Rules(), data), *(store.setting(_known_as(data)) or "").split()}


def _as_archive(grid: Grid, uuid: str) -> Archive:
    now, players = datetime.now(UTC), grid.setup.players
    sitters = [Sitter(p.name, None if is_stand_in(p.name) else new_id()) for p in players]
    setup = replace(
        grid.setup, players=tuple(replace(p, sitter_id=seat) for seat, p in enumerate(players))
    )
    game = SavedGame(uuid, now, setup, [Logged(now, event) for event in grid.events], sitters, [])
    return Archive(
        {id: Person(id, name) for name, id, _level in sitters if id}, [Checked.of(game)], [], False
    )
