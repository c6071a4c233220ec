"""What to teach next, to whom, with their own wrong sums to show why."""

from collections import Counter, defaultdict
from typing import NamedTuple

from sevens_out.model.person import Person
from sevens_out.model.times import local
from sevens_out.practice.ladder import LADDER, Stage
from sevens_out.practice.questions import Question
from sevens_out.practice.slips import Slip, is_a_habit
from sevens_out.practice.sums import Sum
from sevens_out.reports.progress import Child
from sevens_out.storage.store import Store

_LATEST = 10  # wrong answers, in which to look for a habit
_EXAMPLES = 2


class WrongSum(NamedTuple):
    sum: Sum
    given: int | None  # None if they asked to be shown


class Need(NamedTuple):
    person: Person
    missed: list[WrongSum]  # the latest first
    habit: Slip | None


class Topic(NamedTuple):
    stage: Stage
    needs: list[Need]

    @property
    def group(self) -> str | None:
        """The one that all of them are in."""
        groups = {need.person.group for need in self.needs}
        return groups.pop() if len(groups) == 1 else None


def what_to_teach(store: Store, children: list[Child]) -> list[Topic]:
    """A child needs their own stage until it is secure. What most of them need comes first."""
    needs: dict[Stage, list[Need]] = defaultdict(list)
    for child in children:
        if child.score.asked and child.is_of_today and not child.secure:
            needs[child.learner.stage].append(need_of(store, child))
    topics = [Topic(stage, needs[stage]) for stage in LADDER if stage in needs]
    return sorted(topics, key=lambda topic: -len(topic.needs))


def need_of(store: Store, child: Child) -> Need:
    """A miss above their own stage is no failing, and is left out."""
    stage, (since, until) = child.learner.stage, child.period
    if child.lesson:
        answered = store.answers.of_person(child.person.id, child.period, child.lesson)
        latest = [question for question in reversed(answered) if not question.right_first_time]
    else:
        latest = store.answers.latest_wrong(child.person.id, _LATEST)
    wrong = [
        question
        for question in latest[:_LATEST]
        if question.offer.stage.rung <= stage.rung
        and question.answered_at
        and since <= local(question.answered_at).date() <= until
    ]
    missed: dict[str, WrongSum] = {}
    for question in wrong:
        if question.offer.stage is stage:
            missed.setdefault(question.sum.written, WrongSum(question.sum, question.answers[0]))
    return Need(child.person, list(missed.values())[:_EXAMPLES], _habit(wrong))


def _habit(wrong: list[Question]) -> Slip | None:
    """The commonest slip that is too frequent to be luck."""
    slips = Counter(slip for question in wrong for slip in sorted(question.slips))
    return next(
        (slip for slip, n in slips.most_common() if is_a_habit(slip, n, slips.total())), None
    )
