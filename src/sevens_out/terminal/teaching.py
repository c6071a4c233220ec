"""Questions, hints and worked sums in the terminal."""

from itertools import pairwise

from rich.text import Text

from sevens_out.practice.methods import Working
from sevens_out.practice.slips import Hint
from sevens_out.terminal.screen import Screen
from sevens_out.text import sum_words
from sevens_out.views.view import View

_HOP = 9  # cells


def show_question(view: View, screen: Screen) -> None:
    if view.question and view.current:
        asked = f"{sum_words.whose(view.current.player)} {sum_words.reason(view.question)}"
        ways = " Type ? to be shown, or skip." if view.everyone_adds else " Type ? to be shown."
        screen.say(Text.assemble((asked, "bold"), (ways, "dim")))
        if view.question.with_pips:
            pip = "o " if screen.plain else "● "
            screen.say(
                f"    {pip * view.question.left}+ {pip * view.question.right}".rstrip(), "bold"
            )


def show_feedback(told: Praise | Hint | Working, screen: Screen) -> None:
    screen.say(
        sum_words.feedback(told), "bold green" if isinstance(told, Praise) else "bold yellow"
    )
    if isinstance(told, Working):
        if not screen.plain:
            screen.draw(Text(f"    {row}", "bold") for row in ["", *_draw(told), ""])
        for step in sum_words.steps(told):
            screen.say(step)


def _draw(working: Working) -> list[str]:
    if working.pips:
        pairs = zip(working.pips[::2], working.pips[1::2], strict=True)
        return [f"{'● ' * a}+ {'● ' * b}" for a, b in pairs]
    if working.stops:
        hops = [f"+{b - a}".center(_HOP) for a, b in pairwise(working.stops)]
        return [
            " " + "".join(hops),
            ("─" * (_HOP - 1)).join("●" * len(working.stops)),
            "".join(str(stop).ljust(_HOP) for stop in working.stops),
        ]
    carries, top, bottom, answer = (" ".join(row) for row in working.columns)
    rows = [f"  {top}", f"+ {bottom}", "─" * (len(answer) + 2), f"  {answer}"]
    return [f"  {carries}   carried", *rows] if carries.strip() else rows
