"""Worksheets for a school, against worksheets for a class."""

from benchmark.measuring import at_most, medians, timed
from tests.helpers import Command


def measure(folder):
    cli = Command(folder)

    def clock(children):
        names = folder / f"{children}.txt"
        names.write_text("\n".join(f"Zoë {n}" for n in range(children)), encoding="utf-8")
        command = ("worksheet", "--level", "all", "--names", names, "-o", folder / "out.pdf")
        return lambda: timed(cli, *command)

    times = medians(clock(300), clock(30), repeats=5)
    yield at_most("Worksheets for 300 children, against 30", *times, 12)
