"""Heavy work in a process of its own, whose memory all goes back to the system when it ends.

The work goes in on standard input, and its result or refusal comes back on standard output.
"""

import asyncio
import os
import pickle
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from subprocess import PIPE, Popen
from threading import Thread
from typing import TypeVar, TypeVarTuple

from sevens_out.pages.errors import too_much
from sevens_out.pages.runner import do_job, pack_job, unpack_outcome

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


async def in_a_child_process(work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
    job = pack_job(work, arguments)
    # The child imports from where its parent does, and -P keeps the current folder out of that.
    env = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    # Not asyncio's own, which the server's loop lacks on Windows.
    child = Popen([sys.executable, "-P", "-m", __name__], stdin=PIPE, stdout=PIPE, env=env)
    try:
        reply = await asyncio.to_thread(_exchange, child, job)
    finally:
        child.kill()  # unless it has ended
    if child.returncode != 0:
        raise too_much()
    outcome: T = unpack_outcome(reply)
    return outcome


def _exchange(child: Popen[bytes], job: bytes) -> bytes:
    assert child.stdin is not None
    assert child.stdout is not None
    with suppress(OSError), child:  # its status will say that it died
        child.stdin.write(job)
        child.stdin.flush()
        reply = child.stdout.read()
        child.wait()  # before its input is closed, which would end it
        return reply
    return b""


def _work_for_the_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to answer
    job = pickle.load(sys.stdin.buffer)
    # On Windows, loading compiled code hangs while a thread reads standard input itself.
    lifeline = os.dup(sys.stdin.fileno())
    os.dup2(os.open(os.devnull, os.O_RDONLY), sys.stdin.fileno())
    Thread(target=_end_with_the_parent, args=[lifeline], daemon=True).start()
    sys.stdout.buffer.write(do_job(job))


def _end_with_the_parent(lifeline: int) -> None:
    """The parent holds this pipe open, so it ends when the parent does, even by a kill."""
    os.read(lifeline, 1)
    os._exit(1)


if __name__ == "__main__":
    _work_for_the_parent()
