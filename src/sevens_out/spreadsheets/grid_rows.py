"""What each row under a grid's heading is: a round, the total, or something to leave out."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from sevens_out.rules.errors import Message, message, quoted
from sevens_out.spreadsheets import headings
from sevens_out.spreadsheets.cells import Row
from sevens_out.spreadsheets.grid_finding import is_a_note, points, round_in
from sevens_out.spreadsheets.guessing import Meaning

_MAX_ROUNDS = 1000
_A_SLIP = 10  # the most that a Total is likely to be out by


@dataclass
class Played:
    rounds: list[Row] = field(default_factory=list)
    totals: Row | None = None
    left_out: list[Row] = field(default_factory=list)


def sort_rows(body: list[Row], meanings: dict[int, Meaning]) -> Iterator[Played]:
    """One for each game, since another begins where the rounds start again."""
    counter = next((place for place, m in meanings.items() if m is Meaning.ROUND), None)
    players = [place for place, meaning in meanings.items() if meaning is Meaning.PLAYER]
    game: list[Row] = []
    for row in body:
        starts = counter is not None and round_in(row.cells.get(counter)) == 1
        if starts and any(round_in(earlier.cells.get(counter or 0)) for earlier in game):
            yield _sorted(game, meanings, players, counter)
            game = []
        game.append(row)
    yield _sorted(game, meanings, players, counter)


def _sorted(
    rows: list[Row], meanings: dict[int, Meaning], players: list[int], counter: int | None
) -> Played:
    played = Played()
    scoring = {place for place, m in meanings.items() if m in (Meaning.PLAYER, Meaning.TOTAL)}
    last = max((row.number for row in rows if scoring & set(row.cells)), default=0)
    for row in rows:
        label = _label(row, counter)
        if label is None and row.number <= last:
            played.rounds += [row] if scoring & set(row.cells) or counter in row.cells else []
            played.left_out += [] if row in played.rounds[-1:] else [row]
        elif label is None or not scoring & set(row.cells) - {label}:
            numbered_in_advance = set(row.cells) == {counter} and label is None
            played.left_out += [] if numbered_in_advance else [row]
        else:
            _sort_labelled(row, label, played, players, is_last=row.number == last)
    _check_rounds(played.rounds, counter, players[0])
    if played.totals is None and _is_unlabelled_total(played.rounds, players, counter):
        played.totals = played.rounds.pop()
    return played


def _label(row: Row, counter: int | None) -> int | None:
    """The column of a word that says that this row is no round."""
    first = min(row.cells)
    words = (headings.TOTAL, headings.SUBTOTAL, headings.RESULT, headings.WORKED_OUT)
    if counter in row.cells:
        return None if round_in(row.cells[counter]) is not None else counter
    return first if any(headings.says(each, row.cells[first]) for each in words) else None


def _sort_labelled(
    row: Row, label: int, played: Played, players: list[int], *, is_last: bool
) -> None:
    shift = label in players  # with no Round column, the label pushes the totals along
    cells = {place - shift: cell for place, cell in row.cells.items() if place != label}
    word = row.cells[label]
    no_total = (headings.SUBTOTAL, headings.WORKED_OUT)
    if any(headings.says(words, word) for words in no_total) or all(map(is_a_note, cells.values())):
        played.left_out.append(row)
    elif is_last or not played.rounds:
        if played.totals and played.totals.cells != cells:
            played.left_out.append(played.totals)
        played.totals = row._replace(cells=cells)
    elif _adds_up_the_latest(cells, played.rounds, players):
        played.left_out.append(row)
    else:
        expected = len(played.rounds) + 1
        raise row.refusal(label, _out_of_order(expected, word))


def _adds_up_the_latest(cells: dict[int, str], rounds: list[Row], players: list[int]) -> bool:
    """A subtotal, in any language."""
    sums = dict.fromkeys(players, 0)
    for row in reversed(rounds):
        sums = {place: sum + points(row.cells.get(place)) for place, sum in sums.items()}
        if all(points(cells.get(place)) == sum for place, sum in sums.items()):
            return True
    return False


def _out_of_order(round: int, cell: str) -> Message:
    return message("round {round} should come next, not {cell}.", round=round, cell=quoted(cell))


def _check_rounds(rounds: list[Row], counter: int | None, first: int) -> None:
    if len(rounds) > _MAX_ROUNDS:
        too_long = message("a sheet has at most {most:,} rounds.", most=_MAX_ROUNDS)
        raise rounds[_MAX_ROUNDS].refusal(first, too_long)
    for number, row in enumerate(rounds, 1):
        if counter in row.cells and round_in(row.cells[counter]) != number:
            raise row.refusal(counter, _out_of_order(number, row.cells[counter]))


def _is_unlabelled_total(rounds: list[Row], players: list[int], counter: int | None) -> bool:
    """A last row that has no round's number, or that adds up the columns or very nearly does."""
    if len(rounds) < 2 or counter in rounds[-1].cells:
        return False
    *played, last = rounds
    if all(counter in row.cells for row in played):
        return True
    columns = {c: [points(row.cells.get(c)) for row in played] for c in players}
    errors = {c: abs(points(last.cells.get(c)) - sum(turns)) for c, turns in columns.items()}
    exact = [c for c in players if not errors[c] and any(columns[c])]
    if len(played) > 1 and last.number > played[-1].number + 1:  # below an empty row
        return max(errors.values()) <= _A_SLIP
    if len(played) < 2 or not exact or any(errors[c] > _A_SLIP for c in players):
        return False
    if len(players) == 1 or all(sum(map(bool, columns[c])) < 2 for c in exact):
        unclear = message("this could be a turn or the total. Add a Round column.")
        raise last.refusal(exact[0], unclear)
    return True
