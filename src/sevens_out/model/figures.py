"""What a game adds to each player's record. The keys of its counts are a saved format."""

import re
from collections import Counter
from dataclasses import dataclass, field
from functools import lru_cache

from sevens_out.model.fields import Fields
from sevens_out.model.state import State
from sevens_out.practice.sums import Step
from sevens_out.rules.house import Rules, check_table_size

_KEY = re.compile(
    r"games|finished|turns|points|won [1-9]\d?\d?|(virtual|real) [1-6] [1-6]"
    r"|sat (?P<seat>\d\d?) (?P<table>\d{1,3} \d{1,5} [01] [01] [01])"
)


@dataclass
class Figures:
    """`counts` has games, finished, turns and points; wins, by how many shared them; each roll
    of each kind of dice; and each seat at each kind of table."""

    counts: Counter[str] = field(default_factory=Counter)
    best_turn: int = 0
    longest_run: int = 0  # scoring rolls in one turn

    def add(self, other: "Figures") -> None:
        self.counts.update(other.counts)
        self.best_turn = max(self.best_turn, other.best_turn)
        self.longest_run = max(self.longest_run, other.longest_run)

    def each(self, word: str) -> list[tuple[list[int], int]]:
        """The numbers in every key that begins with this word, each with its count."""
        keys = (key.split() for key in self.counts if key.startswith(f"{word} "))
        return [(list(map(int, key[1:])), self.counts[" ".join(key)]) for key in keys]


def figures_of(state: State) -> list[Figures]:
    """By seat, from the sheet as it stands: nothing undone or replaced is counted."""
    game, rules, asked = state.game, state.game.rules, state.practice.question
    seats = [Figures(Counter(games=1)) for _ in game.players]
    if state.finished:
        house = rules.equal_turns, rules.no_doubles, rules.push_your_luck
        table = " ".join(str(int(number)) for number in (len(seats), rules.target, *house))
        for seat, figures in enumerate(seats):
            figures.counts.update(["finished", f"sat {seat} {table}"])
        for seat in game.winning_seats:
            seats[seat].counts[f"won {len(game.winning_seats)}"] += 1
    being_added = game.latest_turn if asked and asked.sum.step is not Step.GAME else None
    for turn in game.turns():
        figures, dice = seats[turn.seat], game.players[turn.seat].dice
        shown = turn.rolls[: asked.rolls] if asked and turn is being_added else turn.rolls
        figures.counts.update(f"{dice} {min(r.faces)} {max(r.faces)}" for r in shown)
        counted = game.tally.counted(turn, rules)
        if counted and counted.ending and turn is not being_added:
            points, run = counted.points(rules), sum(not roll.is_seven for roll in turn.rolls)
            figures.add(Figures(Counter(turns=1, points=points), points, run))
    return seats


def table_in(players: int, target: int, *house: int) -> tuple[int, Rules]:
    """What the numbers of a key "sat" mean, after the seat."""
    equal_turns, no_doubles, push = map(bool, house)
    check_table_size(players)
    return players, Rules(
        target, equal_turns=equal_turns, no_doubles=no_doubles, push_your_luck=push
    )


def counts_from_json(text: str) -> Counter[str]:
    """Raises a ValueError for what no game could have added."""
    fields = Fields.parse(text)
    counts = Counter({key: fields.get(key, int) for key in fields.keys})
    if not all(_is_a_key(key) and 0 <= count < 2**53 for key, count in counts.items()):
        raise ValueError(text)
    return counts


@lru_cache(maxsize=1000)
def _is_a_key(key: str) -> bool:
    found = _KEY.fullmatch(key)
    if found and found["table"]:
        return int(found["seat"]) < table_in(*map(int, found["table"].split()))[0]
    return bool(found)
