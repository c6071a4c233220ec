"""The commands about people's records."""

import sys
from pathlib import Path

import click

from sevens_out.cli.files import write_file
from sevens_out.cli.options import (
    group_option,
    json_option,
    name_damaged,
    open_screen,
    open_store,
    print_json,
    semicolons_option,
)
from sevens_out.reports import progress, records
from sevens_out.reports.files import answers_csv, report_csv, report_json, stats_json
from sevens_out.reports.teaching import what_to_teach
from sevens_out.rules.errors import SevensOutError, quoted
from sevens_out.terminal.reports import show_practice, show_stats


@click.command()
@click.argument("name", required=False)
@json_option
def stats(name: str | None, as_json: bool) -> None:
    """Show players' records, and whether the dice are fair."""
    found = records.stats(open_store(), name)
    name_damaged(found.damaged)
    if name is not None and not found.players:
        raise SevensOutError(
            f"Nobody called {quoted(name)} has played. Leave the name out for all."
        )
    if as_json:
        print_json(stats_json(found))
    else:
        show_stats(found, open_screen())


@click.command()
@click.argument("name", required=False)
@click.option("--since", metavar="DATE", help="From this day on: today, or 2026-09-30.")
@click.option("--until", metavar="DATE", help="Up to and including this day.")
@group_option
@json_option
@click.option("--csv", "as_csv", is_flag=True, help="Print CSV, with a row for each child.")
@click.option("--answers", is_flag=True, help="Print CSV, with a dated row for each sum.")
@semicolons_option
@click.option("-o", "--output", type=click.Path(path_type=Path), help="Write the CSV to this file.")
def report(
    name: str | None,
    since: str | None,
    until: str | None,
    group: str | None,
    as_json: bool,
    as_csv: bool,
    answers: bool,
    semicolons: bool,
    output: Path | None,
) -> None:
    """Show each child's stage, then and now, and what to teach next."""
    if as_json and (as_csv or answers):
        raise click.UsageError(f"Give --json or {'--answers' if answers else '--csv'}, not both.")
    if as_json and output:
        raise click.UsageError("-o writes CSV. Leave out --json.")
    period, store = progress.read_period(since, until), open_store()
    children = progress.report(store, period, name, group)
    name_damaged(store.games.known_damaged())
    if as_json:
        print_json(report_json(children))
    elif as_csv or answers or semicolons or output:
        data = (
            answers_csv(store, children, period, semicolons=semicolons)
            if answers
            else report_csv(children, semicolons=semicolons)
        )
        if output:
            write_file(output, data, ".csv")
            open_screen().say(f"The report is in {output}.")
        else:
            sys.stdout.buffer.write(data)
            sys.stdout.flush()
    else:
        show_practice(children, what_to_teach(store, children), open_screen())
