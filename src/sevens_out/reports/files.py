"""Games and reports as JSON and CSV. These keys are a promise, and are never a label on a page."""

from dataclasses import asdict
from datetime import datetime

from sevens_out.model.fields import Json
from sevens_out.model.person import Person
from sevens_out.model.saved_game import Listing
from sevens_out.model.scores import Score
from sevens_out.model.state import State
from sevens_out.model.times import Period, local
from sevens_out.practice.questions import Question
from sevens_out.practice.slips import Slip
from sevens_out.practice.sums import Kind, SumSkill
from sevens_out.reports.progress import Child
from sevens_out.reports.records import Remembered, Stats
from sevens_out.spreadsheets.csv_writing import as_text, write_rows
from sevens_out.storage.store import Store
from sevens_out.views.view import View

# Columns are only ever added after those that were released.
_LATER_SLIPS = list(Slip)[list(Slip).index(Slip.GAVE_A_NUMBER_BACK) : -1]
_FIRST_SLIPS = [slip for slip in Slip if slip not in _LATER_SLIPS]
_ANSWER_HEADINGS = """date time name group step left right answer skill help
    first_try second_try right_first_time slips"""


def people_json(entries: list[Remembered]) -> list[Json]:
    return [
        {
            "name": person.name,
            "group": person.group,
            "level": person.level,
            "games": games,
            "asked": asked,
            "stage": stage,
        }
        for person, games, asked, stage in entries
    ]


def report_json(children: list[Child]) -> Json:
    players = [
        {
            "name": child.person.name,
            **child.score._asdict(),
            "slips": child.slips,
            "by_kind": {kind: score._asdict() for kind, score in child.by_kind.items()},
            "by_skill": {skill: score._asdict() for skill, score in child.by_skill.items()},
            "by_day": {day: score._asdict() for day, score in child.by_day.items()},
            "withdrawn": child.withdrawn,
            "stage": child.stage,
            "stages": [{"stage": step.stage, "reached": str(step.day)} for step in child.path],
        }
        for child in children
        if child.by_day
    ]
    return {"players": players}


def report_csv(children: list[Child], *, semicolons: bool = False) -> bytes:
    by_kind = [f"{kind}: {count}" for kind in Kind for count in Score._fields]
    by_skill = [f"skill {skill}: {count}" for skill in SumSkill for count in Score._fields]
    rows = [
        [
            as_text(child.person.name),
            *child.score,
            *(count for kind in Kind for count in child.by_kind.get(kind, (0, 0))),
            *(child.slips.get(slip, 0) for slip in _FIRST_SLIPS),
            child.withdrawn,
            *(child.slips.get(slip, 0) for slip in _LATER_SLIPS),
            as_text(child.person.group or ""),
            *(count for skill in SumSkill for count in child.by_skill.get(skill, (0, 0))),
        ]
        for child in children
        if child.by_day
    ]
    return write_rows(
        [
            [
                "name",
                *Score._fields,
                *by_kind,
                *_FIRST_SLIPS,
                "withdrawn",
                *_LATER_SLIPS,
                "group",
                *by_skill,
            ],
            *rows,
        ],
        semicolons=semicolons,
    )


def answers_csv(
    store: Store, children: list[Child], period: Period, *, semicolons: bool = False
) -> bytes:
    """A row for each sum, the oldest first."""
    answered = [
        (local(question.answered_at), child.person, question)
        for child in children
        for question in store.answers.of_person(child.person.id, period, child.lesson)
        if question.answered_at
    ]
    answered.sort(key=lambda each: each[0])
    return write_rows(
        [_ANSWER_HEADINGS.split(), *(_answer_row(*each) for each in answered)],
        semicolons=semicolons,
    )


def _answer_row(at: datetime, person: Person, question: Question) -> list[object]:
    sum = question.sum
    first, second, *_ = ["shown" if given is None else given for given in question.answers] + [""]
    return [
        *(
            at.date(),
            at.time().isoformat("seconds"),
            as_text(person.name),
            as_text(person.group or ""),
        ),
        *(sum.step, sum.left, sum.right, sum.answer, sum.skill, question.help),
        *(first, second, int(question.right_first_time), " ".join(sorted(question.slips))),
    ]


def stats_json(found: Stats) -> Json:
    return {
        "players": [
            record._asdict() | {"average_turn": record.average_turn} for record in found.players
        ],
        "dice": {
            dice: {
                "rolls": fairness.rolls,
                "verdict": fairness.verdict,
                "explanation": str(fairness),
                "counts": [count._asdict() for count in fairness.counts],
            }
            for dice, fairness in found.dice.items()
        },
    }


def game_summary(state: State) -> Json:
    view, levels = View.of(state, practice=False), state.practice.levels
    return {
        "id": view.id,
        "status": _status(view.finished),
        "target": view.rules.target,
        "rules": asdict(view.rules),
        "current": view.current.player.name if view.current else None,
        "winners": [seat.player.name for seat in view.winners],
        "question": _question(state),
        "players": [
            {
                "name": seat.player.name,
                "total": seat.total,
                "left": not seat.player.present,
                "dice": seat.player.dice,
                "computer": bool(seat.player.computer),
                "practice": levels.get(seat.number),
            }
            for seat in view.seats
        ],
        "turns": [
            {
                "round": turn.round,
                "player": turn.player.name,
                "rolls": [shown.roll.faces for shown in turn.rolls],
                "points": turn.points,
                "counts": turn.counts,
            }
            for turn in view.turns()
        ],
    }


def listing_summary(listing: Listing) -> Json:
    return {
        "id": listing.id,
        "status": _status(listing.finished),
        "players": listing.names,
        "played_at": listing.played_at.isoformat(timespec="seconds"),
    }


def _question(state: State) -> Json | None:
    asked = state.practice.question
    if asked is None:
        return None
    return {
        "player": state.game.players[asked.seat].name,
        "left": asked.sum.left,
        "right": asked.sum.right,
        "answer": asked.sum.answer,
        "stage": asked.offer.stage,
        "method": asked.offer.method,
        "asks": "gap" if asked.sum.is_a_gap else "sum",
    }


def _status(finished: bool) -> str:
    return "finished" if finished else "playing"
