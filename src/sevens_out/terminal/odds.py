"""Chances, forecasts and simulations in the terminal."""

from sevens_out.odds.best_play import Advice
from sevens_out.odds.outlook import Outlook
from sevens_out.odds.simulation import Results
from sevens_out.terminal.pictures import bar_chart
from sevens_out.terminal.screen import Screen
from sevens_out.text import odds_words
from sevens_out.text.odds_words import percent
from sevens_out.text.words import plural


def show_chances(
    scores: list[int], to_roll: int, chances: list[float], over: bool, screen: Screen
) -> None:
    screen.say(
        "The game is over." if over else f"Chances of winning, with seat {to_roll + 1} to roll:"
    )
    rows = [
        (
            f"Seat {seat} on {score}",
            chance,
            f"{chance:.0%}" if over or len(scores) == 1 else percent(chance, 1),
        )
        for seat, (score, chance) in enumerate(zip(scores, chances, strict=True), 1)
    ]
    screen.draw(bar_chart(rows, screen))


def show_outlook(outlook: Outlook, screen: Screen) -> None:
    screen.say(odds_words.length(outlook))
    screen.say()
    screen.say(odds_words.a_turn(outlook))
    rows = [(band, chance, percent(chance)) for band, chance in odds_words.turn_bands(outlook)]
    screen.draw(bar_chart(rows, screen))


def show_simulation(
    results: Results, exact: list[float] | None, exact_rolls: float | None, screen: Screen
) -> None:
    screen.say(f"{plural(results.games, 'game')}, {plural(results.rolls, 'roll')}.")
    exactly = f"; exactly {exact_rolls:.2f}" if exact_rolls else ""
    screen.say(f"Rolls a game: {results.rolls / results.games:.2f}{exactly}.")
    screen.say("Seat      Won   Margin" + ("    Exact" if exact else ""), "dim")
    for seat, wins in enumerate(results.wins):
        share, margin = wins / results.games, results.margin(seat)
        screen.say(
            f"{seat + 1:>4}{share:>9.2%}{margin:>9.2%}" + (f"{exact[seat]:>9.2%}" if exact else "")
        )
    screen.say("The true chance is within the margin, either way, about 19 times in 20.")
    if not exact:
        screen.say("This is an estimate. Only two perfect players have an exact figure.")


def show_advice(advice: Advice, at_risk: int, screen: Screen) -> None:
    ways = (
        ""
        if advice.banking is None
        else f": {percent(advice.rolling, 1)} by rolling, {percent(advice.banking, 1)} by banking"
    )
    screen.say(f"With {at_risk} at risk, the best move is to {advice.move}{ways}.")
