"""Reading and writing the files that commands are given."""

import os
import stat
import sys
from contextlib import suppress
from functools import partial
from pathlib import Path

import click

from sevens_out.rules.errors import BadFileError

output_option = click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path),
    required=True,
    metavar="FILE",
    help="Where to write it.",
)


def read_file(path: Path, limit: int) -> bytes:
    """At most one byte past the limit: enough for a reader to refuse it at once."""
    if str(path) == "-":
        return sys.stdin.buffer.read(limit + 1)
    try:
        with path.open("rb") as file:
            return file.read(limit + 1)
    except OSError as error:
        raise BadFileError(f"Can't read {path}: {error.strerror}. Check the name.") from error


def write_file(path: Path, data: bytes, suffix: str) -> None:
    """Write beside the file and then swap, so that it is never left half overwritten."""
    target = Path(os.path.realpath(path))
    if target.exists() and not target.is_file():
        raise BadFileError(f"Can't write {path}: something else is there. Choose another name.")
    if target.exists() and target.suffix.lower() != suffix:
        raise BadFileError(
            f"{path} is not a {suffix} file, so it was left alone. Use another name."
        )
    if not target.parent.is_dir():
        raise BadFileError(f"Can't write {path}: there is no such folder. Create it first.")
    try:
        if target.exists():
            target.open("ab").close()  # a swap would go round a file's own write protection
        _swap_in(target, data)
    except OSError as error:
        raise BadFileError(
            f"Can't write {path}: {error.strerror}. "
            "Choose another place, or close the program that has it open."
        ) from error


def _swap_in(target: Path, data: bytes) -> None:
    """The draft has no name until it is whole, or failing that one that is plain to see."""
    draft = target.with_name(f"{target.name[:100]}.unfinished")
    draft.unlink(missing_ok=True)
    old = target.stat() if target.exists() else None
    mode = stat.S_IMODE(old.st_mode) if old else 0o666
    unnamed = _open_unnamed(target.parent, mode)
    try:
        with open(
            draft if unnamed is None else unnamed, "wb", opener=partial(os.open, mode=mode)
        ) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
            if unnamed is not None:
                # With a descriptor given, Python asks the system to follow the link.
                os.link(f"/proc/self/fd/{unnamed}", draft, src_dir_fd=unnamed)
        if old:
            with suppress(OSError, AttributeError):  # not every system lets a file change hands
                os.chown(draft, old.st_uid, old.st_gid)
            draft.chmod(mode)
        draft.replace(target)
    finally:
        with suppress(OSError):
            draft.unlink()


def _open_unnamed(folder: Path, mode: int) -> int | None:
    """Only Linux has these, and not on every disk."""
    if sys.platform == "linux" and Path("/proc/self/fd").is_dir():
        with suppress(OSError):
            return os.open(folder, os.O_TMPFILE | os.O_WRONLY, mode)
    return None
