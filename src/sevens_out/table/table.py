"""One game being played. Every move of every front end comes through here."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace

from sevens_out.model.person import Person
from sevens_out.model.state import Happening, Setup, State
from sevens_out.practice.asking import Answered, LevelSet, Skipped
from sevens_out.practice.sums import Level
from sevens_out.rules.dice import Roll
from sevens_out.rules.errors import RuleError, SevensOutError
from sevens_out.rules.events import (
    Banked,
    Fixed,
    Joined,
    Left,
    Renamed,
    Returned,
    Rolled,
    Totalled,
    Undone,
)
from sevens_out.rules.game import Game, check_playing, player_at
from sevens_out.rules.names import clean_name, name_key
from sevens_out.rules.play import apply
from sevens_out.rules.player import DiceKind
from sevens_out.rules.scoring import check_one_turn, check_real_dice
from sevens_out.storage.errors import DamagedGameError
from sevens_out.storage.store import Store
from sevens_out.table import computer, people
from sevens_out.table.chance import Thrower, throw
from sevens_out.table.setup import rematch_setup


class StaleError(SevensOutError):
    """The move was made on a screen that had fallen behind the game."""


class Table:
    """Moves take the revision that the player's screen showed, and are refused if it is old."""

    def __init__(self, store: Store, id: int, thrower: Thrower = throw) -> None:
        self.store = store
        self.state = store.games.load(id)
        self._throw = thrower
        self._turn_since = self.state.revision

    @classmethod
    def start(cls, store: Store, setup: Setup, thrower: Thrower = throw) -> "Table":
        with store.writing():
            met = [store.people.meet(p.name, computer=bool(p.computer)) for p in setup.players]
            return cls(store, store.games.create(setup, met), thrower)

    def refresh(self) -> State:
        """Catch up with what other screens have done."""
        self._move_on(self.store.games.load(self.state.id, self.state))
        return self.state

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        """For saving something else in the same transaction as a move."""
        before = self.state
        try:
            with self.store.writing():
                self.refresh()
                yield
        except BaseException:
            self.state, self._turn_since = before, before.revision
            raise

    def is_same_turn(self, revision: int) -> bool:
        """Whether nothing but names, seats and levels has changed since then."""
        return self._turn_since <= revision <= self.state.revision

    def check_revision(self, revision: int) -> None:
        if revision != self.state.revision:
            raise StaleError("The game had moved on, so that was not entered. Look again.")

    def roll(self, revision: int) -> None:
        """Roll a person's virtual dice."""

        def decide(state: State) -> list[Happening]:
            self._check_person_to_move(state)
            if state.game.mover.dice is DiceKind.REAL:
                raise RuleError(
                    "{name} has real dice. Enter both, as in 3 6.", name=state.game.mover
                )
            return [self._virtual_roll(state)]

        self._save(decide, revision)

    def check_may_roll_on(self) -> None:
        """Before the rest of a person's turn is rolled for them."""
        if self.state.game.turn.is_at_risk(self.state.game.rules):
            raise RuleError("Rolling on to the 7 would lose the turn. Roll one at a time, or bank.")

    def enter_rolls(self, rolls: tuple[Roll, ...], revision: int) -> tuple[Roll, ...]:
        """Enter rolls of real dice. Returns any that were left out for coming after the win."""

        def decide(state: State) -> list[Happening]:
            self._check_person_to_move(state)
            check_real_dice(state.game.mover)
            check_one_turn(rolls)
            game = state.game
            events: list[Happening] = []
            for event in map(Rolled, rolls):
                if not game.finished:
                    events.append(event)
                    game = apply(game, event)
            return events

        return rolls[len(self._save(decide, revision)) :]

    def end_turn(self, ending: Totalled | Banked, revision: int) -> None:
        def decide(state: State) -> list[Happening]:
            self._check_person_to_move(state)
            return [ending]

        self._save(decide, revision)

    def correct(self, correction: Fixed | Undone, revision: int) -> None:
        def decide(state: State) -> list[Happening]:
            if isinstance(correction, Undone):
                self._undo_respelling(state)
            return [correction]

        self._save(decide, revision)

    def answer(self, given: int | None, revision: int) -> None:
        """Answer the open question, or with None ask to be shown."""

        def decide(state: State) -> list[Happening]:
            asked = state.practice.question
            if asked and asked.is_ahead_of_it(given, state.game.rules):
                raise RuleError(
                    "Yes, the double scores {given}. How many pips are there, before doubling?",
                    given=given,
                )
            return [Answered(asked.seat if asked else state.game.turn.seat, given)]

        self._save(decide, revision)

    def skip(self, revision: int) -> None:
        """Pass the open question on, from a child who is not there."""
        self._save(lambda state: [Skipped(state.waiting_for or 0)], revision)

    def set_level(self, seat: int, level: Level | None) -> None:
        self._save(lambda _: [LevelSet(seat, level)])

    def play_computer(self, revision: int) -> None:
        """Make one move for the computer whose turn it is."""
        # Thought over before the file is locked. The revision shows that it still applies.
        self.check_revision(revision)
        if (
            self.state.waiting_for is None
            or not self.state.game.players[self.state.waiting_for].computer
        ):
            raise RuleError("It is not a computer's turn.")
        banks = computer.banks(self.state.game)
        self._save(lambda state: [Banked() if banks else self._virtual_roll(state)], revision)

    def join(self, name: str, dice: DiceKind | None = None, level: Level | None = None) -> int:
        """Seat a newcomer, with the table's kind of dice by default, or bring a leaver back."""
        name = clean_name(name)

        def decide(state: State) -> list[Happening]:
            seat = state.game.seat_of(name)
            if seat is not None and not state.game.players[seat].present:
                return [Returned(seat)]
            seat = len(state.game.players)
            sitter_id = self._add_sitter(seat, state.game.free_name(name))
            joined = Joined(name, dice or state.game.usual_dice, sitter_id)
            return [joined, LevelSet(seat, level)] if level else [joined]

        event = self._save(decide)[0]
        return event.seat if isinstance(event, Returned) else len(self.state.game.players) - 1

    def leave(self, seat: int) -> None:
        self._save(lambda _: [Left(seat)])

    def rename(self, seat: int, name: str) -> int:
        """The seat was somebody else's all along. Returns how many answers go to them with it."""
        self._save(lambda _: [self._renaming(seat, name)])
        sitter_id = self.state.game.players[seat].sitter_id
        return sum(q.sitter_id == sitter_id and q.counts for q in self.state.practice.questions)

    def respell(self, seat: int, name: str, *, everywhere: bool = True) -> None:
        """The same person. Unless it is the name of another, who is then meant."""

        def decide(state: State) -> list[Happening]:
            player_at(state.game, seat)
            spelling = state.game.free_name(name, seat)
            person, rival = self._person_at(seat), self.store.people.find(spelling)
            if not person or person.computer or (rival and rival.listed and rival.id != person.id):
                return [self._renaming(seat, spelling)]
            if everywhere or self.store.people.games_naming(person) == [state.id]:
                people.respell(self.store, person, spelling, but_game=state.id)
            sitter_id = self.store.games.add_sitter(state.id, seat, spelling, person.id)
            return [Renamed(seat, spelling, sitter_id)]

        self._save(decide)

    def take_over(self, seat: int, name: str) -> None:
        """Another person takes the seat and its score. What was answered stays whose it was."""

        def decide(state: State) -> list[Happening]:
            renamed, person = self._renaming(seat, name), self._person_at(seat)
            if person:
                self.store.people.update(person)
            same = name_key(name) == name_key(state.game.players[seat].name)
            return [replace(renamed, takes_over=not same)]

        self._save(decide)

    def rematch(self, *, afresh: bool = False) -> "Table":
        """The next game at this table. Several people may ask, and they all mean the same one.

        `afresh` starts another in any case, even before this one is over.
        """
        with self.store.writing():
            state = self.refresh()
            if not (afresh or state.finished):
                raise RuleError("This game is not over yet. Play on, or stop and let it wait.")
            latest = self if afresh else self._latest_rematch()
            if latest is self or latest.state.finished:
                return Table(self.store, latest._start_rematch(), self._throw)
        return latest

    def _latest_rematch(self) -> "Table":
        id, _ = self.store.devices.latest_rematch(self.state.id)
        with suppress(DamagedGameError):
            return self if id == self.state.id else Table(self.store, id, self._throw)
        return self

    def _start_rematch(self) -> int:
        """The start moves on by one. Those who have left or been erased stay out."""
        state, players = self.state, self.state.game.players
        order = (seat for seat in (*range(1, len(players)), 0) if players[seat].present)
        seated = {seat: person for seat in order if (person := self._person_at(seat))}
        if all(person.computer for person in seated.values()) and not all(
            p.computer for p in players
        ):
            raise RuleError("Nobody is left for a rematch. Start a new game.")
        setup = rematch_setup(state, list(seated))
        id = self.store.games.create(setup, [person.id for person in seated.values()])
        self.store.devices.carry_over(state.id, id, list(seated))
        return id

    def _renaming(self, seat: int, name: str) -> Renamed:
        player = player_at(self.state.game, seat)
        name = self.state.game.free_name(name, seat)
        return Renamed(seat, name, self._add_sitter(seat, name, computer=bool(player.computer)))

    def _add_sitter(self, seat: int, name: str, *, computer: bool = False) -> int:
        person = self.store.people.meet(name, computer=computer)
        return self.store.games.add_sitter(self.state.id, seat, name, person)

    def _person_at(self, seat: int, game: Game | None = None) -> Person | None:
        sitter_id = (game or self.state.game).players[seat].sitter_id
        return self.store.people.get(self.store.games.sitters(self.state.id)[sitter_id or 0].person)

    def _undo_respelling(self, state: State) -> None:
        """Undoing a new spelling takes it back in the other games too."""
        last = state.game.last
        if last and last.before and isinstance(last.entry, Renamed):
            person = self._person_at(last.seat)
            same = person and person == self._person_at(last.seat, last.before)
            if person and same and person.name == last.entry.name:
                with suppress(RuleError):  # somebody else has that name by now
                    people.respell(
                        self.store, person, last.before.players[last.seat].name, but_game=state.id
                    )

    def _save(
        self, decide: Callable[[State], Sequence[Happening]], revision: int | None = None
    ) -> Sequence[Happening]:
        """One transaction compares, checks, draws and appends. Nothing is shown until it ends."""
        with self.store.writing():
            state = self.refresh()
            if revision is not None:
                self.check_revision(revision)
            events = decide(state)
            if state.game.finished and isinstance(events[0], Joined | Returned | Left):
                state.practice.check_answered(state.game)  # or the refusal would announce the win
            state = self.store.games.append(state, events)
            if len(state.game.players) < len(self.state.game.players):  # a join was undone
                self.store.devices.seat(state.id, len(state.game.players), None)
        self._move_on(state)
        return events

    def _move_on(self, state: State) -> None:
        before, self.state = self.state, state
        if state is not before and _play_of(state) != _play_of(before):
            self._turn_since = state.revision

    def _virtual_roll(self, state: State) -> Rolled:
        return Rolled(self._throw(state.setup.seed, state.game.virtual_rolls))

    def _check_person_to_move(self, state: State) -> None:
        state.practice.check_answered(state.game)
        check_playing(state.game)
        if state.game.mover.computer:
            raise RuleError("Wait a moment: {name} is playing.", name=state.game.mover)


def _play_of(state: State) -> tuple[object, ...]:
    asked = state.practice.question
    return state.game.turn, state.game.rounds, asked and (asked.key, asked.seat, asked.answers)
