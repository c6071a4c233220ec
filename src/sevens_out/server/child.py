"""Heavy work in a process of its own, whose memory all goes back to the system when it ends.

The work goes in on standard input, and its result or refusal comes back on standard output.
"""

import asyncio
import os
import pickle
import signal
import sys
from asyncio.subprocess import PIPE
from collections.abc import Callable
from contextlib import suppress
from threading import Thread
from typing import TypeVar, TypeVarTuple

from sevens_out.pages.errors import UnfinishedError
from sevens_out.pages.runner import do_job, pack_job, unpack_outcome

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


async def in_a_child_process(work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
    job = pack_job(work, arguments)
    # The child imports from where its parent does, and -P keeps the current folder out of that.
    env = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    child = await asyncio.create_subprocess_exec(
        sys.executable, "-P", "-m", __name__, stdin=PIPE, stdout=PIPE, env=env
    )
    assert child.stdin is not None
    assert child.stdout is not None
    try:
        child.stdin.write(job)
        reply = await child.stdout.read()
        status = await child.wait()
    except asyncio.CancelledError:
        with suppress(ProcessLookupError):
            child.kill()
        await child.wait()
        raise
    finally:
        child.stdin.close()
    if status != 0:  # most likely killed for want of memory
        raise UnfinishedError("That could not be finished. Try again, with less at a time.")
    outcome: T = unpack_outcome(reply)
    return outcome


def _work_for_the_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to answer
    job = pickle.load(sys.stdin.buffer)
    Thread(target=_end_with_the_parent, daemon=True).start()
    sys.stdout.buffer.write(do_job(job))


def _end_with_the_parent() -> None:
    """The parent holds standard input open, so it ends when the parent does, even by a kill."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


if __name__ == "__main__":
    _work_for_the_parent()
