"""CSV as a spreadsheet will safely read it."""

import csv
import io
import re
from collections.abc import Iterable

_FORMULA = "[-=+@－＝＋＠]"  # how one starts; East Asian spreadsheets take the wide forms too
# A spreadsheet would run these as a formula, or turn them into a number or a date.
_NEEDS_GUARD = re.compile(
    rf"{_FORMULA}|['\d.($#]|(true|false)$"
    r"|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\w*[-/ ]?\d+$",
    re.IGNORECASE,
)
# A spreadsheet that splits on another separator starts a cell inside a name. Quoting the name is
# no help, since quotes count only at the start of a cell.
_INNER_FORMULA = rf"""(?=[\s"']*{_FORMULA})"""


def as_text(name: str) -> str:
    name = re.sub(rf"([,;\t]){_INNER_FORMULA}", r"\1'", name)
    return f"'{name}" if _NEEDS_GUARD.match(name) else name


def from_text(cell: str) -> str:
    cell = re.sub(rf"([,;\t])'{_INNER_FORMULA}", r"\1", cell)
    return cell[1:] if cell.startswith("'") and _NEEDS_GUARD.match(cell[1:]) else cell


def write_rows(rows: Iterable[Iterable[object]], *, semicolons: bool = False) -> bytes:
    """Excel expects semicolons where the decimal mark is a comma."""
    out = io.StringIO()
    csv.writer(out, delimiter=";" if semicolons else ",").writerows(rows)
    text = out.getvalue()
    # Excel takes anything beyond ASCII for Windows-1252 unless there is a byte order mark.
    return text.encode("ascii" if text.isascii() else "utf-8-sig")
