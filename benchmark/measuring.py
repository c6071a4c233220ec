"""Clocks, scales and the rows of the results table."""

import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

import psutil


class Row(NamedTuple):
    what: str
    measured: str
    result: str
    goal: str = ""
    met: bool = True

    def __str__(self):
        verdict = ("yes" if self.met else "NO") if self.goal else ""
        return f"| {self.what} | {self.measured} | {self.result} | {self.goal} | {verdict} |"


def duration(seconds):
    if seconds >= 1:
        return f"{seconds:.3g} s"
    return f"{seconds * 1e3:.3g} ms" if seconds >= 1e-3 else f"{seconds * 1e6:.3g} µs"


def at_most(what, ours, baseline, limit):
    ratio = ours / baseline
    measured = f"{duration(ours)} against {duration(baseline)}"
    return Row(what, measured, f"{ratio:.2f} times", f"at most {limit}", ratio <= limit)


def under(what, megabytes, limit):
    return Row(what, "peak resident", f"{megabytes:.0f} MB", f"under {limit}", megabytes < limit)


def timed(action, *arguments):
    start = time.perf_counter()
    action(*arguments)
    return time.perf_counter() - start


def medians(*clocks, repeats=21):
    """Each clock's median. They take turns, so a busy moment slows all of them alike."""
    runs = [[clock() for clock in clocks] for _ in range(repeats)]
    return [statistics.median(times) for times in zip(*runs, strict=True)]


def peak_megabytes(pid):
    if sys.platform == "linux":
        status = Path(f"/proc/{pid}/status").read_text()
        return int(status.split("VmHWM:")[1].split()[0]) * 1024 / 1e6
    memory = psutil.Process(pid).memory_info()
    return getattr(memory, "peak_wset", memory.rss) / 1e6


def faster(what, ours, baseline, goal):
    ratio = baseline / ours
    measured = f"{duration(ours)} against {duration(baseline)}"
    return Row(what, measured, f"{ratio:.0f} times faster", f"at least {goal}", ratio >= goal)


def in_new_process(imports, statement):
    """The seconds that a statement takes on its first call, and the process's peak megabytes."""
    script = f"""{imports}
import os, time
from benchmark.measuring import peak_megabytes
start = time.perf_counter()
{statement}
print(time.perf_counter() - start, peak_megabytes(os.getpid()))"""
    return tuple(map(float, subprocess.check_output([sys.executable, "-c", script]).split()))
