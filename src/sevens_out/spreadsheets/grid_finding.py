"""Finding the games on a sheet: each one's row of names, and the rows of scores below it."""

import re
from itertools import pairwise
from typing import NamedTuple

from sevens_out.rules.errors import BadFileError
from sevens_out.rules.notation import number_in
from sevens_out.spreadsheets import headings
from sevens_out.spreadsheets.cells import Row
from sevens_out.spreadsheets.guessing import Players, ReadAs

MISSED = re.compile("'?[-–—−]")
_NOTHING_SCORED = re.compile("[x×✗]|bust", re.IGNORECASE)
_SCORE_LIKE = re.compile(r"'-|[-–—−\d.,]+")
_WHOLE = re.compile(r"(\d+)(?:[.,]0+)?")
_DATE_OR_TIME = re.compile(r"\d{1,4}([-/.])\d\d?\1\d|\d\d?[/:]\d\d?\b|\d\d?[- ][^\W\d]{3,9}[- ]\d")
_ROUND_LABEL = re.compile(r"\D{0,12}?(\d{1,6})(?:[.,]0*)?[^\d.,]{0,7}")


class Block(NamedTuple):
    heading: Row
    under_heading: Row | None  # Turn and Total, as on the printed sheet
    body: list[Row]

    @property
    def rows(self) -> list[Row]:
        return [row for row in (self.heading, self.under_heading, *self.body) if row]


def guess_players(rows: list[Row]) -> Players:
    """They run down the side if rounds are counted across, or if no row is of names at all."""
    scored = [row for row in rows if _has_scores(row) and not _counts_rounds(row)]
    named = [row for row in scored if _could_be_a_name(row.first)]
    if 2 * len(named) <= len(scored):
        return Players.ACROSS
    unheaded = not any(len(row.cells) > 1 for row in rows if not _has_scores(row))
    return Players.DOWN if any(map(_counts_rounds, rows)) or unheaded else Players.ACROSS


def find_games(rows: list[Row], read_as: ReadAs, players: Players) -> tuple[list[Block], list[Row]]:
    """Also the rows that belong to none."""
    if players is Players.DOWN:
        return _turned_games(rows, read_as.heading)
    blocks: list[Block] = []
    rest = rows
    while heading := _heading(rest, None if blocks else read_as.heading):
        block, rest = _block(heading, rest)
        blocks.append(block)
        if not any(map(_has_scores, rest)):
            break
    if not blocks:
        raise BadFileError(
            "No row has just the players' names. Put them in a heading, above the scores."
        )
    used = {row.number for block in blocks for row in block.rows}
    return blocks, [row for row in rows if row.number not in used]


def _has_scores(row: Row) -> bool:
    first, *others = row.cells.values()
    only_noughts = all(map(_NOTHING_SCORED.fullmatch, others)) and (
        _NOTHING_SCORED.fullmatch(first) or _is_a_label(first)
    )
    return any(map(_is_like_a_score, row.cells.values())) or bool(others and only_noughts)


def _is_a_label(cell: str) -> bool:
    words = (headings.TOTAL, headings.SUBTOTAL, headings.RESULT)
    return round_in(cell) is not None or any(headings.says(each, cell) for each in words)


def _could_be_a_name(cell: str) -> bool:
    return is_a_note(cell) and not _is_a_label(cell)


def _counts_rounds(row: Row) -> bool:
    """No turn scores 1, so a row that goes 1, 2 counts rounds."""
    labels = [cell for cell in row.cells.values() if round_in(cell) is not None]
    if list(map(round_in, labels)) != list(range(1, len(labels) + 1)):
        return False
    return len(labels) > 1 or any(map(is_a_note, set(labels) - {row.first}))


def _heading(rows: list[Row], given: int | None) -> Row | None:
    """The row that says Round, or else the last row of words before the numbers begin."""
    if given is not None:
        return next((row for row in rows if row.number == given), None)
    heading = None
    for row in rows:
        first, *others = row.cells.values()
        if others and headings.says(headings.ROUND, first) and not others[0].isdigit():
            return row
        if heading and len(heading.cells) > max(len(others), 1) and first[0].isdigit():
            break  # a mistyped score, such as "27 pts", is not a name
        if not _has_scores(row):
            heading = row
        elif heading and not _is_a_title_line(row, heading):
            break
    return heading


def _is_a_title_line(row: Row, words_above: Row) -> bool:
    """Such as Played on, 2026."""
    wider = len(row.cells) > len(words_above.cells) + 1
    below_a_title = len(words_above.cells) == 1 and _could_be_a_name(row.first)
    return not _is_like_a_score(row.first) and (wider or below_a_title)


def _block(heading: Row, rows: list[Row]) -> tuple[Block, list[Row]]:
    """Also the rows after it."""
    place, under = rows.index(heading), None
    if place and _is_turn_and_total(heading):
        heading, under = rows[place - 1], heading
    elif rows[place + 1 :] and _is_turn_and_total(rows[place + 1]):
        under, place = rows[place + 1], place + 1
    rest = rows[place + 1 :]
    body: list[Row] = []
    for index, row in enumerate(rest):
        words = not _has_scores(row) and all(map(is_a_note, row.cells.values()))
        labelled = _is_a_label(row.first)
        again = row.cells == heading.cells or (len(row.cells) > 1 and not labelled)
        more = words and any(map(_has_scores, rest[index:]))
        if more and again and any(map(_has_scores, body)):
            return Block(heading, under, body), rest[index:]
        if not words or len(row.cells) > 1 or (more and len(heading.cells) == 1 and not labelled):
            body.append(row)
    return Block(heading, under, body), []


def _is_turn_and_total(row: Row) -> bool:
    cells = [headings.plain(cell) for cell in row.cells.values()]
    if _has_scores(row) or len(cells) < 2:
        return False
    repeats = len(cells) >= 4 and cells[-1] != cells[-2] and cells[-2:] == cells[-4:-2]
    return repeats or any(
        headings.says(headings.TURN, one) and headings.says(headings.TOTAL, two)
        for one, two in pairwise(cells)
    )


def _turned_games(rows: list[Row], heading: int | None) -> tuple[list[Block], list[Row]]:
    games: list[list[Row]] = []
    left_out = []
    for row in rows:
        if row.number == heading or (_counts_rounds(row) and heading != 0):
            games.append([row])
        elif _has_scores(row) or (
            games and len(row.cells) == 1 and _is_yet_to_play(row, games[-1])
        ):
            games = games or [[]]
            games[-1].append(row)
        else:
            left_out.append(row)
    blocks = []
    for game in games:
        places = sorted({place for row in game for place in row.cells})
        names, *body = (
            Row(p + 1, {row.number - 1: row.cells[p] for row in game if p in row.cells}, True)
            for p in places
        )
        blocks.append(Block(names, None, body))
    if not blocks:
        raise BadFileError("The file has no scores. If it is a class list, add it under People.")
    return blocks, left_out


def _is_yet_to_play(row: Row, game: list[Row]) -> bool:
    return row.number == game[-1].number + 1 and all(len(other.cells) <= 2 for other in game[1:])


def whole_number(cell: str) -> int | None:
    whole = _WHOLE.fullmatch(cell)
    return 0 if _NOTHING_SCORED.fullmatch(cell) else number_in(whole[1]) if whole else None


def points(cell: str | None) -> int:
    return whole_number(cell or "") or 0


def _is_like_a_score(cell: str) -> bool:
    return bool(_SCORE_LIKE.fullmatch(cell)) and not _DATE_OR_TIME.match(cell)


def is_a_note(cell: str) -> bool:
    """Words or a date. 27 pts is a mistyped score."""
    scored = cell[0].isdigit() or _is_like_a_score(cell) or _NOTHING_SCORED.fullmatch(cell)
    return bool(_DATE_OR_TIME.match(cell)) or not scored


def round_in(cell: str | None) -> int | None:
    """3, 3., Turn 3 or 3rd."""
    label = _ROUND_LABEL.fullmatch(cell or "")
    return int(label[1]) if label else None
