"""What is said about saved games and people."""

from sevens_out.model.person import Person
from sevens_out.rules.names import isolated, name_key
from sevens_out.text.language import _, in_a_row, ngettext


def damaged_games(ids: list[int]) -> str:
    return ngettext(
        "Game {ids} is damaged.", "Games {ids} are damaged.", len(ids), ids=in_a_row(ids)
    )


def left_out(ids: list[int]) -> str:
    return ngettext(
        "Game {ids} is damaged, and was left out. Import a backup to replace it, or delete it.",
        "Games {ids} are damaged, and were left out. "
        "Import a backup to replace them, or delete them.",
        len(ids),
        ids=in_a_row(ids),
    )


def withdrawn(answers: int) -> str:
    return ngettext(
        "{count:,} answer was taken back by Undo, and is not counted.",
        "{count:,} answers were taken back by Undo, and are not counted.",
        answers,
    )


def added(names: list[str], new: list[Person]) -> str:
    """What came of adding these names, of which those people were new."""
    fresh = {name_key(person.name) for person in new}
    known = {name_key(name): isolated(name) for name in names if name_key(name) not in fresh}
    lines = [_("Added: {names}.", names=in_a_row(new))] if new else []
    if known:
        lines.append(_("Known already: {names}.", names=in_a_row(known.values())))
    return " ".join(lines)


def spoiled_records() -> str:
    return _("Some names or answers are damaged, and were left out. Import a backup to mend them.")
