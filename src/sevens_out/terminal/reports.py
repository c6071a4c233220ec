"""People's records, in the terminal."""

from sevens_out.practice.slips import EXAMPLES
from sevens_out.records.practice import Child
from sevens_out.rules.names import isolated
from sevens_out.terminal.screen import Screen

_LATEST_DAYS = 10


def show_practice(children: list[Child], screen: Screen) -> None:
    if not children:
        screen.say("No sums have been answered. To practise: play Ann --practice Ann=dice")
    for child in children:
        screen.say(f"{isolated(child.name)}: {child.score} right first time", "bold")
        screen.say("By kind of sum", "dim")
        for kind, score in child.by_kind.items():
            screen.say(f"  {kind:<17}{score}")
        screen.say("Over time", "dim")
        for day, score in list(child.by_day.items())[-_LATEST_DAYS:]:
            screen.say(f"  {day!s:<17}{score}")
        screen.say("Slips that repeat" if child.repeated_slips else "No slip repeats", "dim")
        for slip, times in child.repeated_slips.items():
            screen.say(f"  {slip}, {times} times (like {EXAMPLES[slip]})")
        screen.say()
