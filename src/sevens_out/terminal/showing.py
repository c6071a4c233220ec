"""The typed words that show something and change nothing."""

from rich.text import Text

from sevens_out.rules.errors import RuleError
from sevens_out.table import computer
from sevens_out.terminal.screen import Screen
from sevens_out.terminal.sheet import show_sheet
from sevens_out.terminal.typed import words_for
from sevens_out.terminal.waiting import prepare
from sevens_out.text import odds_words, words
from sevens_out.views import forecast
from sevens_out.views.view import View

_ROOM_FOR_TWO_COLUMNS = 66


def show(word: str, view: View, screen: Screen) -> None:
    match word:
        case "sheet":
            show_sheet(view, screen)
        case "rules":
            for line in words.how_to_play(view.rules):
                screen.say(line)
        case "odds" | "hint":
            screen.say(_forecast(word, view, screen))
        case _:
            for example, meaning in words_for(view):
                narrow = screen.plain or screen.width < _ROOM_FOR_TWO_COLUMNS
                label = f"{example}: " if narrow else f"  {example:<20}"
                screen.say(Text.assemble((label, "bold"), meaning))


def _forecast(word: str, view: View, screen: Screen) -> str:
    if word == "hint" and not view.may_bank:
        raise RuleError("There is nothing to choose in this game: just roll until a 7.")
    if view.position is None:
        raise RuleError("First the sum. Type ? to be shown how.")
    if view.finished:
        return words.result(view)
    if word == "odds" and len(view.seats) == 1:
        return "Playing alone, you will win. The question is how soon!"
    if word == "odds" and not forecast.is_exact(view.position):
        return "Push your luck has no exact odds for more than two players. Type hint for advice."
    prepare(view.rules, screen)
    if word == "hint":
        return odds_words.hint(view, computer.advice(view.position))
    return odds_words.chances(view, forecast.chances(view.position))
