"""A first guess at what each column of a score grid is, by its data as well as its heading."""

from itertools import accumulate, pairwise
from typing import NamedTuple

from sevens_out.rules.errors import quoted
from sevens_out.spreadsheets import headings
from sevens_out.spreadsheets.cells import Row
from sevens_out.spreadsheets.csv_writing import from_text
from sevens_out.spreadsheets.grid_finding import Block, is_a_note, points, round_in
from sevens_out.spreadsheets.guessing import Column, Doubt, Meaning
from sevens_out.text.language import _

_TOO_MANY_FOR_CHANCE = 3  # rows that agree


class Guess(NamedTuple):
    columns: list[Column]
    doubts: list[Doubt]


def guess_columns(block: Block) -> Guess:
    titles, meanings = block.heading.cells, {}
    places = sorted({place for row in block.rows for place in row.cells})
    counter = _round_column(block, places)
    rounds = [row for row in block.body if _may_be_a_round(row, counter)]
    cells = {place: [row.cells.get(place) for row in rounds] for place in places}
    for place in places:
        filled, title = list(filter(None, cells[place])), titles.get(place, "")
        if place == counter:
            meanings[place] = Meaning.ROUND
        elif headings.says(headings.WORKED_OUT, title) or (
            all(map(is_a_note, filled))
            and (filled or not title or headings.says(headings.NOTES, title))
        ):
            meanings[place] = Meaning.SKIP
        else:
            meanings[place] = Meaning.PLAYER
    doubts = _mark_running_totals(block, meanings, cells) + _mark_row_sums(titles, meanings, cells)
    columns = [
        Column(place, titles.get(place, ""), next(filter(None, cells[place]), ""), meanings[place])
        for place in places
    ]
    return Guess(columns, doubts)


def name_above(block: Block, place: int, total: int | None) -> str | None:
    """`total` is the column of that player's totals. Ann turn and Ann total are both Ann."""
    own, other = (
        block.heading.cells.get(place),
        block.heading.cells.get(-1 if total is None else total),
    )
    if own and other:
        shared = [word for word in own.split() if word.casefold() in other.casefold().split()]
        own = " ".join(shared).strip("-–:") or own
    return from_text(name.strip()) if (name := own or other) else None


def _may_be_a_round(row: Row, counter: int | None) -> bool:
    if counter is None:
        return not headings.says(headings.TOTAL, row.first)
    return counter not in row.cells or round_in(row.cells[counter]) is not None


def _round_column(block: Block, places: list[int]) -> int | None:
    """No turn scores 1, so a column that starts with it counts rounds, whatever it is called."""
    titles = (block.under_heading.cells if block.under_heading else {}) | block.heading.cells
    for place in places if len(places) > 1 else ():
        labels = [row.cells[place] for row in block.body if round_in(row.cells.get(place))]
        named = headings.says(headings.ROUND, titles.get(place, "-"))
        numbers = list(map(round_in, labels[:2]))
        plain_one = place in titles and not (named or is_a_note((labels or ["1"])[0]))
        if (
            numbers == [1, 2]
            or (numbers == [1] and not plain_one)
            or (named and place == places[0])
        ):
            return place
    return None


def _mark_running_totals(
    block: Block, meanings: dict[int, Meaning], cells: dict[int, list[str | None]]
) -> list[Doubt]:
    titles, doubts = block.heading.cells, []
    players = [place for place, meaning in meanings.items() if meaning is Meaning.PLAYER]
    if under := block.under_heading:
        places = [place for place in under.cells if meanings.get(place) is not Meaning.ROUND]
        meanings |= dict.fromkeys(places[::2], Meaning.PLAYER)
        meanings |= dict.fromkeys(places[1::2], Meaning.TOTAL)
        return []
    for turns, place in pairwise(players):
        if meanings[turns] is not Meaning.PLAYER:
            continue
        name, title = titles.get(turns, "").casefold().split(), titles.get(place, "").casefold()
        so_far = zip(accumulate(map(points, cells[turns])), cells[place], strict=True)
        agrees = [total == points(cell) for total, cell in so_far if cell]
        scored = sum(map(bool, map(points, cells[turns]))) if agrees and all(agrees) else 0
        shares_name = bool(name) and name[0] in title.replace("'", " ").replace("’", " ").split()
        says_total = any(headings.says(headings.TOTAL, word) for word in title.split())
        unnamed = not title or says_total or list(titles.values()).count(titles.get(place, "")) > 1
        if (
            (shares_name and says_total)
            or (scored and (says_total or (shares_name and unnamed)))
            or scored >= _TOO_MANY_FOR_CHANCE - (shares_name or unnamed)
        ):
            meanings[place] = Meaning.TOTAL
        elif scored > 1 or (scored and shares_name):
            doubts.append(_may_be_no_player(titles.get(place, "")))
    return doubts


def _mark_row_sums(
    titles: dict[int, str], meanings: dict[int, Meaning], cells: dict[int, list[str | None]]
) -> list[Doubt]:
    players = [place for place, meaning in meanings.items() if meaning is Meaning.PLAYER]
    rows = [list(map(points, row)) for row in zip(*(cells[p] for p in players), strict=True)]
    if len(players) < 3:
        return []
    title = titles.get(players[-1], "")
    named = headings.says(headings.TOTAL, title)
    adds_up = any(map(any, rows)) and all(2 * row[-1] == sum(row) for row in rows)
    telling = sum(sum(map(bool, row)) > 2 for row in rows)  # two scores, and their sum
    if adds_up and (named or telling > 1):
        meanings[players[-1]] = Meaning.SKIP
        said = _("The column {name} adds up the others, so it is no player.", name=quoted(title))
        return [] if named else [Doubt("columns", said)]
    return [_may_be_no_player(title)] if title and (named or (adds_up and telling)) else []


def _may_be_no_player(title: str) -> Doubt:
    said = _("The heading {name} was read as a player, but may be a total.", name=quoted(title))
    return Doubt("columns", said)
