"""Games of saved format 1 and export version 1, in which only the answers were kept.

The questions have to be worked out as that release worked them out. This is a frozen copy of how
it did so: it must never follow a change to the way that sums are chosen.
"""

import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from datetime import datetime
from itertools import combinations

from sevens_out.model import codec
from sevens_out.model.fields import Fields
from sevens_out.model.person import Person, is_stand_in, new_id
from sevens_out.model.saved_game import Logged, SavedGame, Sitter
from sevens_out.model.state import sitter_id_of
from sevens_out.practice.questions import Question, Status
from sevens_out.practice.sums import Level, Step, Sum
from sevens_out.rules.errors import RuleError, UnreadableError
from sevens_out.rules.events import (
    Banked,
    Event,
    Fixed,
    Joined,
    Left,
    Renamed,
    Rolled,
    Totalled,
    Undone,
)
from sevens_out.rules.game import Game, player_at
from sevens_out.rules.names import clean_name, name_key
from sevens_out.rules.play import apply
from sevens_out.rules.player import Player

_LEVELS = ("dice", "turn", "game", "all")


@dataclass(eq=False)
class _Asked:
    seat: int
    sitter_id: int
    sum: Sum
    event: int
    entry: int
    round: int
    rolls: int
    total_before: int
    status: Status = Status.OPEN
    set_aside_by: int | None = None
    answers: list[int | None] = field(default_factory=list)
    answered_at: datetime | None = None

    @property
    def identity(self) -> tuple[object, ...]:
        return self.seat, self.round, self.rolls, self.sum

    def question(self) -> Question:
        return Question(
            self.seat,
            self.sitter_id,
            self.sum,
            self.event,
            self.entry,
            self.round,
            self.seat,
            self.rolls,
            status=self.status,
            pauses=() if self.set_aside_by is None else (self.set_aside_by,),
            answers=tuple(self.answers),
            answered_at=self.answered_at,
        )


class OldGame:
    """Give it each event in turn. A ValueError means that the old release would have refused."""

    def __init__(self, uuid: str, started_at: datetime, setup: Fields) -> None:
        self._uuid, self._started_at = uuid, started_at
        self.names: list[str] = []
        self.computers: set[int | None] = set()
        self._setup = codec.setup_from_json(setup, self._naming)
        self.game = Game.start(self._setup.players, self._setup.rules)
        self._log: list[Logged] = []
        self._levels: dict[int, str] = {}
        self._asked: list[_Asked] = []
        self._waiting: list[_Asked] = []
        self._check_seats()
        for seat, player in enumerate(setup.objects("players")):
            self._set_level(seat, player.maybe("practice", str))

    def add(self, at: datetime, fields: Fields) -> None:
        match fields.get("type", str):
            case "answered":
                self._answer(fields.get("seat", int), fields.maybe("given", int), at)
            case "level":
                self._set_level(fields.get("seat", int), fields.maybe("level", str))
            case _:
                event = codec.event_from_json(fields, self._naming)
                before, self.game = self.game, apply(self.game, event)
                self._log.append(Logged(at, event))
                self._follow(before, event)

    def close(self) -> None:
        """Let go of what only undo needs, since thousands of games may be held at once."""
        self.game = replace(self.game, rounds=(), last=None)

    def saved(self, id_of: Callable[[str, bool], str | None]) -> SavedGame:
        levels = {self.game.players[seat].sitter_id: level for seat, level in self._levels.items()}
        sitters = [
            Sitter(
                name,
                id_of(name, sitter_id in self.computers),
                Level(levels[sitter_id]) if sitter_id in levels else None,
            )
            for sitter_id, name in enumerate(self.names)
        ]
        questions = [asked.question() for asked in self._asked]
        return SavedGame(self._uuid, self._started_at, self._setup, self._log, sitters, questions)

    def levels(self) -> dict[str, Level]:
        return {self.game.players[seat].name: Level(level) for seat, level in self._levels.items()}

    def _naming(self, fields: Fields) -> tuple[str, int]:
        self.names.append(clean_name(fields.get("name", str)))
        return self.names[-1], len(self.names) - 1

    def _check_seats(self) -> None:
        players = self.game.players
        self.computers |= {player.sitter_id for player in players if player.computer}
        if len({old_key(player.name) for player in players}) < len(players):
            raise RuleError("Two players at one table have the same name.")

    def _set_level(self, seat: int, level: str | None) -> None:
        computer = player_at(self.game, seat).computer
        if level not in (None, *_LEVELS) or (computer and level):
            raise UnreadableError("A practice level is not one that this player can have.")
        self._levels.pop(seat, None)
        if level:
            self._levels[seat] = level
        self._drop_what_no_level_asks()

    def _answer(self, seat: int, given: int | None, at: datetime) -> None:
        if not self._waiting or self._waiting[0].seat != seat:
            raise RuleError("There is no sum to answer just now.")
        asked = self._waiting[0]
        asked.answers.append(given)
        asked.answered_at = asked.answered_at or at
        if given in (None, asked.sum.answer) or len(asked.answers) >= 2:
            self._waiting.pop(0).status = Status.DONE

    def _follow(self, before: Game, event: Event) -> None:
        asked = self._waiting[0] if self._waiting else None
        match event:
            case Rolled() | Totalled() | Banked():
                if asked and not (isinstance(event, Rolled) and before.turn.rolls):
                    raise RuleError(
                        "{name} has a sum to answer first.", name=before.players[asked.seat]
                    )
                rolls = len(before.turn.rolls) + 1 if isinstance(event, Rolled) else None
                new = self._questions(before.turn.seat)
                self._ask([q for q in new if q.rolls == rolls or q.sum.step is Step.GAME])
            case Undone():
                self._undo()
            case Left(seat) if asked and asked.seat == seat:
                self._set_aside()
            case Fixed() if asked:
                over = {q.identity for q in self._asked if q.status is Status.DONE}
                left = [q for q in self._questions(asked.seat) if q.identity not in over]
                if _numbers(left) != _numbers(self._waiting):
                    self._set_aside()
                    self._ask(left)
        if isinstance(event, Joined | Renamed | Undone):
            self._check_seats()
            # Answers went by the seat's latest name.
            sitter_ids = {
                sitter_id_of(old): sitter_id_of(new)
                for old, new in zip(before.players, self.game.players, strict=False)
            }
            for question in self._asked:
                question.sitter_id = sitter_ids.get(question.sitter_id, question.sitter_id)

    def _questions(self, seat: int) -> list[_Asked]:
        game, rules, turn = self.game, self.game.rules, self.game.latest_turn
        if (
            seat not in self._levels
            or turn is None
            or not (turn := game.tally.counted(turn, rules))
        ):
            return []
        scored, has = turn.points(rules), game.totals[turn.seat]
        had = has if turn.is_at_risk(rules) else has - scored
        sums = []
        for rolls, (roll, running) in enumerate(
            zip(turn.rolls, turn.running(rules), strict=True), 1
        ):
            if points := rules.points(roll):
                sums.append((rolls, Sum(Step.DICE, *roll.faces, points)))
                if rolls > 1:
                    sums.append((rolls, Sum(Step.TURN, running - points, points, running)))
        if turn.ending and had and scored:
            sums.append((len(turn.rolls), Sum(Step.GAME, had, scored, has)))
        sitter_id = sitter_id_of(game.players[turn.seat])
        return [
            _Asked(turn.seat, sitter_id, sum, len(self._log), game.entries, turn.round, rolls, had)
            for rolls, sum in sums
            if self._levels[seat] in (sum.step, "all")
        ]

    def _ask(self, questions: list[_Asked]) -> None:
        self._asked += questions
        self._waiting += questions

    def _set_aside(self) -> None:
        for question in self._waiting:
            question.set_aside_by = self.game.entries
        self._waiting = []

    def _undo(self) -> None:
        entries = self.game.entries
        back = [q for q in self._asked if (q.set_aside_by or 0) > entries]
        for question in back:
            question.set_aside_by = None
        for question in self._asked:
            if question.entry > entries:
                question.status = Status.WITHDRAWN
        self._waiting = [q for q in back + self._waiting if q.status is Status.OPEN]
        self._levels = {s: level for s, level in self._levels.items() if s < len(self.game.players)}
        self._drop_what_no_level_asks()

    def _drop_what_no_level_asks(self) -> None:
        for question in self._waiting:
            if self._levels.get(question.seat) not in (question.sum.step, "all"):
                question.status = Status.DONE if question.answers else Status.SKIPPED
        self._waiting = [question for question in self._waiting if question.status is Status.OPEN]


def old_key(name: str) -> str:
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name.strip()).casefold())


def _numbers(questions: list[_Asked]) -> list[object]:
    return [(question.identity, question.total_before) for question in questions]


class Spellings:
    """Spellings that match now are one person, unless they sat at one table."""

    def __init__(self, games: list[OldGame]) -> None:
        sat_together = {
            frozenset(map(old_key, (one.name, other.name)))
            for old in games
            for one, other in _matching_pairs(old.game)
        }
        self._ids: dict[tuple[str, bool], str] = {}
        self._people: dict[str, Person] = {}
        spellings: dict[tuple[str, bool], dict[str, list[str]]] = defaultdict(dict)
        for old in games:
            levels, seated = old.levels(), {player.sitter_id for player in old.game.players}
            for sitter_id, name in enumerate(old.names):
                key, computer = old_key(name), sitter_id in old.computers
                if is_stand_in(name):
                    continue
                if (key, computer) not in self._ids:
                    alike = spellings[name_key(name), computer]
                    free = (
                        id
                        for id, keys in alike.items()
                        if not any(frozenset((key, k)) in sat_together for k in keys)
                    )
                    self._ids[key, computer] = id = next(free, None) or new_id()
                    alike.setdefault(id, []).append(key)
                id = self._ids[key, computer]
                person = self._people.setdefault(id, Person(id, name, computer=computer))
                if sitter_id in seated:  # the latest spelling and level are theirs
                    self._people[id] = person._replace(
                        name=name, level=levels.get(name, person.level)
                    )

    @property
    def people(self) -> list[Person]:
        return list(self._people.values())

    def id_of(self, name: str, computer: bool) -> str | None:
        return self._ids.get((old_key(name), computer))


def _matching_pairs(game: Game) -> Iterable[tuple[Player, Player]]:
    by_key = defaultdict(list)
    for player in game.players:
        by_key[name_key(player.name)].append(player)
    return (pair for players in by_key.values() for pair in combinations(players, 2))
