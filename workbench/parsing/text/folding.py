"""Folds case, accents and punctuation. Latin text becomes ASCII; other scripts keep their own letters."""

import re
import unicodedata
from functools import partial

import pyarrow as pa
import pyarrow.compute as pc
from anyascii import anyascii

from workbench.core.coded import map_where

# After folding, whatever is not ASCII is a letter.
LETTER = r"A-Z\x{80}-\x{10FFFF}"

_OPTIONAL_MARKS = (range(0x300, 0x370), range(0x591, 0x5C8), range(0x64B, 0x660))  # accents, Hebrew and Arabic points
_SPECIAL = dict(zip("ךםןףץ", "כמנפצ", strict=True)) | {"׳": "'", "״": '"', "־": "-", "ʼ": "'", "ʻ": "'"}
_SPECIAL |= {
    "ـ": "",
    "ى": "ي",
    "ی": "ي",
    "ک": "ك",
    "ة": "ه",
}  # Arabic's stretching stroke, and letters typed either way
_SPACE_IN_IDEOGRAPHS = re.compile(r"(?<=[\u3040-\ud7af])\s+(?=[\u3040-\ud7af])")


class _Folds(dict[int, str]):
    def __missing__(self, code: int) -> str:
        self[code] = "".join(map(_fold_character, unicodedata.normalize("NFKD", chr(code))))
        return self[code]


def _fold_character(character: str) -> str:
    category = unicodedata.category(character)
    if character in _SPECIAL:
        return _SPECIAL[character]
    if category == "Cf" or (category == "Mn" and any(ord(character) in marks for marks in _OPTIONAL_MARKS)):
        return ""
    if character.isascii() or category[0] == "P" or category == "Nd" or "LATIN" in unicodedata.name(character, ""):
        return anyascii(character).upper()
    return character.upper() if category[0] in "LM" else " "


_FOLDS = _Folds()


def fold_text(text: str) -> str:
    # NFKD would turn the acute accent that people type for an apostrophe into a space.
    return unicodedata.normalize("NFC", text.replace("´", "'").translate(_FOLDS))


def fold(values: pa.Array) -> pa.Array:
    return map_where(pc.ascii_upper(values), pc.invert(pc.string_is_ascii(values)), fold_text)


def squeeze(values: pa.Array) -> pa.Array:
    """Folded, with letters and digits only."""
    bare = pc.replace_substring(fold(values), " ", "")
    marked = pc.invert(pc.ascii_is_alnum(bare))
    return pc.replace_with_mask(bare, marked, pc.replace_substring_regex(bare.filter(marked), f"[^0-9{LETTER}]+", ""))


def close_up_ideographs(names: pa.Array) -> pa.Array:
    """Chinese, Japanese and Korean names are written with a space after the surname or without one."""
    return map_where(names, pc.invert(pc.string_is_ascii(names)), partial(_SPACE_IN_IDEOGRAPHS.sub, ""))


def plain_words(text: str) -> str:
    """Folded words, single spaced, as the word lists hold them."""
    folded = fold_text(text).replace("&", " AND ").replace("'", "").replace('"', "")
    return " ".join("".join(c if c.isalnum() or c == "#" or not c.isascii() else " " for c in folded).split())
