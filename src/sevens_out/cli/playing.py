"""The commands that play a game in the terminal."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

import click

from sevens_out.cli.options import (
    Number,
    game_argument,
    game_or_latest,
    one_of,
    open_screen,
    open_store,
    plain_option,
    rule_options,
    seed_option,
)
from sevens_out.rules.house import Rules
from sevens_out.rules.names import clean_name, split_names
from sevens_out.rules.player import Dice
from sevens_out.table.setup import new_setup
from sevens_out.table.store import NoSuchGameError
from sevens_out.table.table import Table
from sevens_out.terminal import welcome
from sevens_out.terminal.screen import Screen
from sevens_out.terminal.session import Session


@click.command()
@click.argument("names", nargs=-1, metavar="[NAME]...")
@click.option("--computer", type=Number(), metavar="N", help="Add N computer players.")
@click.option("--dice", type=one_of(Dice), help="Who rolls: the program, or you.")
@click.option("--first", type=one_of(["listed", "roll"]), help="Who starts.  [default: listed]")
@rule_options
@seed_option
@plain_option
def play(
    names: tuple[str, ...],
    computer: int | None,
    dice: str | None,
    first: str | None,
    target: int | None,
    seed: int | None,
    plain: bool,
    **house: bool,
) -> None:
    """Start a game.

    For example: sevens-out play Ann Bob --dice real
    """
    screen = open_screen(plain)
    rules = Rules(target, **house)
    people = [name for text in names for name in split_names(text) or [clean_name(text)]]
    if not names and computer is None:
        with _until_they_leave(screen):
            people = welcome.ask_names(screen)
            if len(people) == 1:
                computer = int(welcome.confirm(screen, "Play against the computer?", default=True))
            if target is None:
                rules = welcome.ask_rules(screen, partial(Rules, **house))
            if dice is None and welcome.confirm(screen, "Do you have real dice?", default=False):
                dice = Dice.REAL
    setup = new_setup(
        people,
        rules,
        dice=Dice(dice or Dice.VIRTUAL),
        computers=computer or 0,
        roll_for_first=first == "roll",
        seed=seed,
    )
    Session(Table.start(open_store(), setup), screen).run()


@click.command()
@game_argument
@plain_option
def resume(id: int | None, plain: bool) -> None:
    """Go on with a game, or correct a finished one."""
    store = open_store()
    id = store.latest(finished=False) if id is None else id
    if id is None:
        raise NoSuchGameError(
            "There is no unfinished game. Start one with play, or give a finished one's id."
        )
    Session(Table(store, id), open_screen(plain)).run()


@click.command()
@game_argument
@plain_option
def rematch(id: int | None, plain: bool) -> None:
    """Play again at the same table; the next player starts."""
    store = open_store()
    Session(Table(store, game_or_latest(store, id)).rematch(), open_screen(plain)).run()


def resume_or_play(context: click.Context, plain: bool) -> None:
    """What the bare command does."""
    screen, store = open_screen(plain), open_store()
    welcome.greet(screen)
    if id := store.latest(finished=False):
        table = Table(store, id)
        with _until_they_leave(screen):
            wanted = welcome.wants_to_resume(screen, table.view)
        if wanted:
            Session(table, screen).run()
            return
    context.invoke(play, names=())


@contextmanager
def _until_they_leave(screen: Screen) -> Iterator[None]:
    try:
        yield
    except (EOFError, KeyboardInterrupt):
        screen.say()
        screen.say("No game was started.")
        click.get_current_context().exit()
