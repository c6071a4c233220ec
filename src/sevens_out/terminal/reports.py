"""People's records, in the terminal."""

from rich.text import Text

from sevens_out.reports.fairness import Verdict
from sevens_out.reports.progress import Child
from sevens_out.reports.records import Remembered, Stats
from sevens_out.reports.teaching import Topic
from sevens_out.rules.errors import quoted
from sevens_out.rules.names import isolated
from sevens_out.terminal.screen import COMMAND, Screen
from sevens_out.text import labels, saved, teaching_words
from sevens_out.text.words import plural


def show_people(entries: list[Remembered], group: str | None, screen: Screen) -> None:
    if not entries:
        where = "is remembered yet" if group is None else f"is in the group {quoted(group)}"
        screen.say(
            f"Nobody {where}. To add a class: {COMMAND} people add --names FILE --group NAME"
        )
    for person, games, asked in entries:
        facts = [isolated(person.group)] if person.group else []
        facts += [f"level {person.level}"] if person.level else []
        facts += [plural(games, "game"), plural(asked, "sum")]
        screen.say(Text.assemble((str(person), "bold"), f": {', '.join(facts)}"))


def show_practice(children: list[Child], topics: list[Topic], screen: Screen) -> None:
    if not children:
        screen.say("No sums have been answered. To practise: play Ann --practice Ann=auto")
    for number, (about, needing) in enumerate(topics, 1):
        screen.say(f"To teach, {number}: {teaching_words.topic(about)}", "bold")
        screen.say(teaching_words.tip(about), "dim")
        for person, sums in needing:
            wrong = ", ".join(teaching_words.wrong_sum(*each) for each in sums)
            plain = wrong.replace("=", "as").replace(" ✗", "").replace("×", "x")
            screen.say(f"  {person}: {plain}")
        screen.say()
    for child in children:
        if child.by_day:
            _show_child(child, screen)
        else:
            screen.say(f"{child.person}: no sums that count", "bold")
        if child.withdrawn:
            screen.say(saved.withdrawn(child.withdrawn))
        screen.say()


def _show_child(child: Child, screen: Screen) -> None:
    screen.say(f"{child.person}: {saved.score(*child.score)} right first time", "bold")
    screen.say("By skill", "dim")
    for skill, score in child.by_skill.items():
        standing = teaching_words.standing(child.standing(skill))
        screen.say(f"  {labels.skill(skill):<28}{saved.score(*score)}, {standing}")
    span, scores = child.over_time()
    screen.say(f"By {span}", "dim")
    for start, score in scores.items():
        screen.say(f"  {start!s:<28}{saved.score(*score)}")
    screen.say(
        "Slips that repeat" if child.repeated_slips else "No slip repeats more than luck would",
        "dim",
    )
    for slip, times in child.repeated_slips.items():
        screen.say(f"  {slip}, {times} times")


def show_stats(found: Stats, screen: Screen) -> None:
    for record in found.players:
        screen.say(f"{isolated(record.name)}: {plural(record.games, 'game')}", "bold")
        if record.finished:
            screen.say(
                f"  Won {round(record.wins, 2):g} of {record.finished} finished; "
                f"{record.expected_wins:.1f} expected from their seats"
            )
        if record.average_turn is not None:
            run = (
                f", longest run {plural(record.longest_run, 'roll')}" if record.longest_run else ""
            )
            screen.say(f"  Best turn {record.best_turn}, average {record.average_turn:.1f}{run}")
    for dice, fairness in found.dice.items():
        screen.say()
        screen.say(f"{dice.capitalize()} dice", "bold")
        screen.say(str(fairness))
        if fairness.verdict is not Verdict.TOO_FEW:
            screen.say(f"{'seen':>16}   fair dice give", "dim")
            for count in fairness.counts:
                row = (
                    f"  {count.what:<8}{count.seen:>6}   {count.low} to {count.high} {count.remark}"
                )
                screen.say(row.rstrip(), "bold yellow" if count.remark else "")
