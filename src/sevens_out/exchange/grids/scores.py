"""What a cell of a score grid may be."""

import re

from sevens_out.rules.notation import number_in

MISSED = re.compile("'?[-–—−]")
NOTHING_SCORED = re.compile("[x×✗]|bust", re.IGNORECASE)
_SCORE_LIKE = re.compile(r"'-|[-–—−\d.,]+")
_WHOLE = re.compile(r"(\d+)(?:[.,]0+)?")
_DATE_OR_TIME = re.compile(r"\d{1,4}([-/.])\d\d?\1\d|\d\d?[/:]\d\d?\b|\d\d?[- ][^\W\d]{3,9}[- ]\d")
_ROUND_LABEL = re.compile(r"\D{0,12}?(\d{1,6})(?:[.,]0*)?[^\d.,]{0,7}")


def whole_number(cell: str) -> int | None:
    whole = _WHOLE.fullmatch(cell)
    return 0 if NOTHING_SCORED.fullmatch(cell) else number_in(whole[1]) if whole else None


def points(cell: str | None) -> int:
    return whole_number(cell or "") or 0


def is_like_a_score(cell: str) -> bool:
    return bool(_SCORE_LIKE.fullmatch(cell)) and not _DATE_OR_TIME.match(cell)


def is_a_note(cell: str) -> bool:
    """Words or a date. 27 pts is a mistyped score."""
    scored = cell[0].isdigit() or is_like_a_score(cell) or NOTHING_SCORED.fullmatch(cell)
    return bool(_DATE_OR_TIME.match(cell)) or not scored


def round_in(cell: str | None) -> int | None:
    """3, 3., Turn 3 or 3rd."""
    label = _ROUND_LABEL.fullmatch(cell or "")
    return int(label[1]) if label else None
