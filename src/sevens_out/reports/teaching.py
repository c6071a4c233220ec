"""What is most worth teaching next, to whom, with their own wrong sums to show why."""

from datetime import date, timedelta
from typing import NamedTuple

from sevens_out.model.person import Person
from sevens_out.model.scores import Score
from sevens_out.model.times import ALL_TIME, Period
from sevens_out.practice.questions import Question
from sevens_out.practice.slips import Slip, diagnose
from sevens_out.practice.sums import Level, Sum, SumSkill
from sevens_out.reports.progress import Child, Standing, children_of, totalled
from sevens_out.storage.store import Store
from sevens_out.table.people import members

TOPICS = 3
LATELY = timedelta(weeks=4)
_EXAMPLES = 2  # for each child


class WrongSum(NamedTuple):
    sum: Sum
    given: int | None  # None if they asked to be shown


class Topic(NamedTuple):
    about: SumSkill | Slip
    children: list[tuple[Person, list[WrongSum]]]  # whoever needs it most comes first


def what_to_teach(store: Store, children: list[Child], period: Period) -> list[Topic]:
    """What most children need comes first. A topic that shows the same sums again is left out."""
    needs: dict[SumSkill | Slip, list[tuple[int, Person]]] = {}
    for child in children:
        for skill, (asked, right) in child.by_skill.items():
            if child.standing(skill) is Standing.NEEDS_TEACHING:
                needs.setdefault(skill, []).append((asked - right, child.person))
        for slip, times in child.repeated_slips.items():
            needs.setdefault(slip, []).append((times, child.person))

    def weight(about: SumSkill | Slip) -> tuple[int, int, bool]:
        # A slip says more than a skill does about what to teach.
        return len(needs[about]), sum(wrong for wrong, _ in needs[about]), isinstance(about, Slip)

    topics: list[Topic] = []
    shown: set[tuple[Person, WrongSum]] = set()
    for about in sorted(needs, key=weight, reverse=True):
        people = [person for _, person in sorted(needs[about], key=lambda need: -need[0])]
        found = [(person, wrong_sums(store, person, period, about)) for person in people]
        examples = {(person, wrong) for person, sums in found for wrong in sums}
        if 2 * len(examples - shown) > len(examples):
            topics.append(Topic(about, found))
            shown |= examples
        if len(topics) == TOPICS:
            break
    return topics


def wrong_sums(
    store: Store, person: Person, period: Period, about: SumSkill | Slip
) -> list[WrongSum]:
    """The latest few."""

    def shows_it(question: Question, given: int | None) -> bool:
        return isinstance(about, SumSkill) or (
            given is not None and diagnose(question.sum, given) is about
        )

    return [
        WrongSum(question.sum, given)
        for question in store.answers.latest_wrong(person.id, period, about, _EXAMPLES)
        for given in [answer for answer in question.answers if shows_it(question, answer)][:1]
    ]


def needs_of(store: Store, names: list[str]) -> dict[str, SumSkill]:
    """The skill that each should work on, by their last four weeks or else by all that they did."""
    people = {name: person for name in names if (person := store.people.find(name))}
    needs: dict[str, SumSkill] = {}
    for period in (ALL_TIME, Period(date.today() - LATELY)):
        children = children_of(store, list(people.values()), period, days=False)
        needs |= {child.person.id: need for child in children if (need := _next_skill(child))}
    return {name: needs[person.id] for name, person in people.items() if person.id in needs}


def _next_skill(child: Child) -> SumSkill | None:
    """The first that needs teaching, or that is getting there, or that follows what is secure."""
    skills = list(SumSkill)
    standings = [child.standing(skill) for skill in skills]
    for wanting in (Standing.NEEDS_TEACHING, Standing.GETTING_THERE):
        if wanting in standings:
            return skills[standings.index(wanting)]
    secure = [place for place, standing in enumerate(standings) if standing is Standing.SECURE]
    return skills[min(secure[-1] + 1, len(skills) - 1)] if secure else None


def facts(answered: list[Question]) -> dict[tuple[int, int], Score]:
    """The sums of two single digits, with the smaller first."""
    return totalled(
        ((min(q.sum.addends), max(q.sum.addends)), Score(1, q.right_first_time))
        for q in answered
        if max(q.sum.addends) < 10 and not q.sum.doubled
    )


class WorksheetOrder(NamedTuple):
    names: list[str]
    level: Level
    needs: dict[str, SumSkill]


def order_worksheets(store: Store, whose: list[str] | str, level: Level | None) -> WorksheetOrder:
    """For these names, or for the group of that name, whose sheets lean on each child's need."""
    for_group = isinstance(whose, str)
    names = [child.name for child in members(store, whose)] if isinstance(whose, str) else whose
    level = level or (Level.AUTO if for_group else Level.DICE)
    needs = needs_of(store, names) if for_group or level is Level.AUTO else {}
    return WorksheetOrder(names, level, needs)
