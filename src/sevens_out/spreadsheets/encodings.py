"""Bytes to text. A file in an old encoding doesn't say which, so that is only ever a guess."""

import codecs
import math
import re
import unicodedata
from contextlib import suppress
from itertools import pairwise

from sevens_out.rules.errors import BadFileError, quoted

# Those that spreadsheets save in, the commonest first.
OLD_ENCODINGS = (
    *("windows-1252", "windows-1250", "windows-1251", "macintosh", "gb18030", "cp932", "cp949"),
    *("big5", "windows-1254", "windows-1256", "windows-1253", "windows-1255", "windows-1257"),
    *("cp874", "iso-8859-2", "koi8-u", "euc-jp", "cp850", "cp866"),
)
_SAMPLE = 20_000  # bytes
_WORD_BEYOND_ASCII = re.compile(r"[A-Za-z]*[^\0-\x7f][^\0-@\[-`{-\x7f]*")
_PUNCTUATION = re.compile(r"(?<=\w)[’´·・](?=\w)|(?<!\w)[“„«‘]|[”»…°º](?!\w)|[–—•€\xa0\u3000、，]")
_ONE_SCRIPT = {"HIRAGANA": "CJK", "KATAKANA": "CJK", "IDEOGRAPHIC": "CJK"}
# Windows-1252 has these where its neighbours have their commonest letters.
_RARE_IN_THE_WEST = re.compile("[ðþýÐÞÝøØìòùêæÆèÈõûœŒîÿ]")
_CLEARLY = 1.5  # times as likely


def unicode_in(data: bytes) -> str | None:
    """The encoding, if the data is in one that can't be mistaken."""
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if b"\0" in data:  # UTF-16 with no mark: the zeros are the high halves
        return "utf-16-le" if data[1::2].count(0) >= data[::2].count(0) else "utf-16-be"
    with suppress(UnicodeDecodeError):
        data.decode()
        return "utf-8"
    return None


def decode(data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding).removeprefix("\N{BYTE ORDER MARK}")
    except UnicodeError:
        raise BadFileError(
            "The file's text is not in the encoding {encoding}. "
            "Choose another, or save it again as CSV UTF-8.",
            encoding=encoding,
        ) from None
    except (LookupError, ValueError):
        raise BadFileError(
            "{typed} is not an encoding. Use one such as utf-8 or windows-1250.",
            typed=quoted(encoding),
        ) from None


def likely_encodings(data: bytes) -> dict[str, str]:
    """Each with the first word that it reads beyond ASCII. The likeliest comes first."""
    import chardet  # late, since the site fetches it only when it is needed

    words = {}
    for encoding in OLD_ENCODINGS:
        with suppress(UnicodeDecodeError):
            words[encoding] = _WORD_BEYOND_ASCII.findall(data.decode(encoding)[:_SAMPLE]) or [""]
    found = chardet.detect_all(
        data[:_SAMPLE], ignore_threshold=True, include_encodings=OLD_ENCODINGS, compat_names=False
    )
    sure = {codecs.lookup(e["encoding"]).name: e["confidence"] for e in found if e["encoding"]}

    def doubt(encoding: str) -> tuple[float, float]:
        # chardet knows prose, and a few names tell it little. So whole words come first.
        garbled = sum(map(_is_garbled, words[encoding])) / len(words[encoding])
        likely = sure.get(codecs.lookup(encoding).name, 0) + 0.01
        if encoding == OLD_ENCODINGS[0]:
            likely = _as_western(likely, "".join(words[encoding]))
        return round(garbled, 1), -likely

    return {encoding: words[encoding][0] for encoding in sorted(words, key=doubt)}


def _as_western(likely: float, text: str) -> float:
    """Windows-1252 is by far the commonest, and gets the benefit of the doubt."""
    if not _RARE_IN_THE_WEST.search(text):
        return math.inf
    turkish = re.search("[ðþýÐÞÝ]", text) and not re.search("[áéíóúæÁÍÓÚ]", text)  # not Icelandic
    return likely if turkish else likely * _CLEARLY


def _is_garbled(text: str) -> bool:
    return any(map(_is_no_word, _PUNCTUATION.sub(" ", text).split()))


def _is_no_word(word: str) -> bool:
    if unicodedata.category(word[0])[0] != "L" or any(
        unicodedata.category(letter)[0] not in "LM" for letter in word
    ):
        return True
    names = {re.split("[ -]", unicodedata.name(letter, ""))[0] for letter in word}
    scripts = {_ONE_SCRIPT.get(name, name) for name in names}
    capital_inside = any(
        one.islower() and two.isupper() and not (one + two).isascii() for one, two in pairwise(word)
    )
    two_capitals = word[:2].isupper() and not word.isupper()
    all_accents = "LATIN" in scripts and len(word) > 2 and not re.search("[A-Za-z]", word)
    odd = len(scripts) > 1 or scripts & {"HALFWIDTH", "MODIFIER", "CARON", "FEMININE", "MICRO"}
    return bool(odd or capital_inside or two_capitals or all_accents)
