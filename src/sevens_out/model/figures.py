"""What a game adds to each player's record."""

from collections import Counter
from dataclasses import dataclass, field

from sevens_out.model.state import State
from sevens_out.practice.sums import Step


@dataclass
class Figures:
    """`counts` has games, finished, turns and points, and keys that are built below."""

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


def figures_of(state: State) -> dict[int | None, Figures]:
    """By `Player.sitter_id`, from the sheet as it stands: nothing undone or replaced is counted."""
    game, rules, asked = state.game, state.game.rules, state.practice.question
    seats = [Figures(Counter(games=1)) for _ in game.players]
    if state.finished:
        house = rules.equal_turns, rules.no_doubles, rules.push_your_luck  # in the saved order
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
    return {player.sitter_id: figures for player, figures in zip(game.players, seats, strict=True)}
