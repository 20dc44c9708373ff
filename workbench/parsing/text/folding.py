"""Folds case, accents and punctuation. Latin text becomes ASCII; other scripts keep their own letters."""

import re
import unicodedata
from functools import cache, partial

import pyarrow as pa
import pyarrow.compute as pc
from anyascii import anyascii

from workbench.core.coded import change_where, map_where
from workbench.locales import lexicons_always_in_use

# After folding, whatever is not ASCII is a letter.
LETTER = r"A-Z\x{80}-\x{10FFFF}"

_ACCENTS = (0x300, 0x36F)
_APOSTROPHES = {"ʼ": "'", "ʻ": "'"}  # letters, to Unicode
_SPACE_IN_IDEOGRAPHS = re.compile(r"(?<=[\u3040-\ud7af])\s+(?=[\u3040-\ud7af])")


class _Folds(dict[int, str]):
    def __missing__(self, code: int) -> str:
        self[code] = "".join(map(_fold_character, unicodedata.normalize("NFKD", chr(code))))
        return self[code]


def _fold_character(character: str) -> str:
    category = unicodedata.category(character)
    if character in _APOSTROPHES:
        return _APOSTROPHES[character]
    if character in script_folds():
        return script_folds()[character]
    if category == "Cf" or (category == "Mn" and _is_optional(ord(character))):
        return ""
    if character.isascii() or category[0] == "P" or category == "Nd" or "LATIN" in unicodedata.name(character, ""):
        return anyascii(character).upper()
    return character.upper() if category[0] in "LM" else " "


def _is_optional(mark: int) -> bool:
    ranges = [_ACCENTS, *(marks for one in lexicons_always_in_use() for marks in one.script.optional_marks)]
    return any(first <= mark <= last for first, last in ranges)


@cache
def script_folds() -> dict[str, str]:
    """The characters that the locales' scripts write in more than one way, each with the way that is kept."""
    return {typed: kept for one in lexicons_always_in_use() for typed, kept in one.script.folds.items()}


_FOLDS = _Folds()


def fold_text(text: str) -> str:
    # NFKD would turn the acute accent that people type for an apostrophe into a space.
    return unicodedata.normalize("NFC", text.replace("´", "'").translate(_FOLDS))


def fold(values: pa.Array) -> pa.Array:
    return map_where(pc.ascii_upper(values), pc.invert(pc.string_is_ascii(values)), fold_text)


def squeeze(values: pa.Array) -> pa.Array:
    """Folded, with letters and digits only."""
    bare = pc.replace_substring(fold(values), " ", "")
    marked = pc.and_not(pc.cast(pc.binary_length(bare), pa.bool_()), pc.ascii_is_alnum(bare))
    return change_where(bare, marked, lambda some: pc.replace_substring_regex(some, f"[^0-9{LETTER}]+", ""))


def close_up_ideographs(names: pa.Array) -> pa.Array:
    """Without spaces inside Chinese, Japanese and Korean names, which are written with or without them."""
    return map_where(names, pc.invert(pc.string_is_ascii(names)), partial(_SPACE_IN_IDEOGRAPHS.sub, ""))


def plain_words(text: str) -> str:
    """Folded words, single spaced, as the word lists hold them."""
    folded = fold_text(text).replace("&", " AND ").replace("'", "").replace('"', "")
    return " ".join("".join(c if c.isalnum() or c == "#" or not c.isascii() else " " for c in folded).split())
