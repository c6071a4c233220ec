"""The commands that look after people."""

from pathlib import Path

import click

from sevens_out.cli.files import class_list_in, list_options, names_file_option
from sevens_out.cli.options import (
    group_option,
    is_sure,
    json_option,
    names_argument,
    one_of,
    open_screen,
    open_store,
    print_json,
    stage_option,
    yes_option,
)
from sevens_out.model.person import Pupil
from sevens_out.practice.ladder import Stage
from sevens_out.practice.sums import OFF, Level, read_level
from sevens_out.reports.files import people_json
from sevens_out.reports.records import roll_call
from sevens_out.rules.names import isolated
from sevens_out.spreadsheets.class_lists import named_twice
from sevens_out.spreadsheets.guessing import ReadAs
from sevens_out.storage.old.copy import OLD_COPY
from sevens_out.table import people as policy
from sevens_out.terminal.reports import show_people
from sevens_out.text import saved, words


@click.group(invoke_without_command=True)
@group_option
@json_option
@click.pass_context
def people(context: click.Context, group: str | None, as_json: bool) -> None:
    """List everyone who is remembered, or change them."""
    if context.invoked_subcommand:
        if group is not None or as_json:
            raise click.UsageError(f"Put options after {context.invoked_subcommand}.")
        return
    entries = roll_call(open_store(), group)
    if as_json:
        print_json(people_json(entries))
    else:
        show_people(entries, group, open_screen())


@people.command()
@names_argument
@names_file_option
@group_option
@click.option("--level", type=one_of([*Level, OFF]), help="The practice to offer them.")
@stage_option("--stage", "Where auto starts for them, or starts again.")
@list_options
def add(
    names: list[str],
    file: Path | None,
    group: str | None,
    level: str | None,
    stage: Stage | None,
    read_as: ReadAs,
) -> None:
    """Add people, or set the group, level or stage of known ones."""
    screen, pupils = open_screen(), [Pupil(name) for name in names]
    for twice in named_twice(names):
        screen.complain(twice)
    if file:
        pupils += class_list_in(file, read_as).pupils
    if not pupils:
        raise click.UsageError("Give at least one name, or a class list with --names.")
    changes = policy.Changes()
    if group is not None:
        changes["group"] = group or None
    if level is not None:
        changes["level"] = read_level(level)
    new = policy.add(open_store(), pupils, changes, stage)
    screen.say(saved.added([pupil.name for pupil in pupils], new))


@people.command()
@click.argument("old")
@click.argument("new")
def rename(old: str, new: str) -> None:
    """Give somebody a new spelling, in every game."""
    store = open_store()
    person = policy.named(store, old)
    policy.respell(store, person, new)
    open_screen().say(f"{person} is now {isolated(new.strip())}, in every game.")


@people.command()
@click.argument("person", metavar="FROM")
@click.argument("into")
def merge(person: str, into: str) -> None:
    """Make one person of two records."""
    store = open_store()
    one, other = policy.named(store, person), policy.named(store, into)
    policy.merge(store, one, other)
    open_screen().say(f"{one}'s games and answers are now {other}'s.")


@click.command()
@click.argument("name")
@yes_option
def forget(name: str, yes: bool) -> None:
    """Erase someone's practice records and their name."""
    store, screen = open_store(), open_screen()
    person = policy.to_erase(store, name)
    what = f"{person}, with their practice records"
    if games := store.people.games_naming(person):
        what += f" and their name in {words.plural(len(games), 'game')}"
    if yes or is_sure(f"Erase {what}?"):
        has_copy = policy.erase(store, person)
        screen.say(f"Erased {what}.")
        if has_copy:
            screen.say(f"Their games are gone from {OLD_COPY}, the copy from before the update.")
