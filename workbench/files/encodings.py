"""Which single-byte encoding some lines are in. Chardet chooses, among those that make words of them.

It was trained on prose. Offered every encoding, it misreads one in eight English lists that have a few accents.
"""

import codecs
import re
import string
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

# Windows passes the five bytes that cp1252 leaves unassigned straight through, and real files hold them.
UNASSIGNED = b"\x81\x8d\x8f\x90\x9d"
_USUAL = ("cp1252", "cp1255", "cp1250", "cp1251", "mac-roman", "cp850")
# Their text can pass for a usual encoding's, so they have a say once there are enough words to tell.
_LOOK_ALIKES = ("cp1253", "cp1254", "cp1256", "cp1257", "cp852", "cp862", "cp866", "iso8859-2", "koi8-r")
# Chardet's confidence varies by chance, most of all in a word or two. The first of these that fits gets a head start.
_HEAD_STARTS = {"cp1252": 0.015, "cp1255": 0.06}
_FEW_WORDS, _USUAL_HEAD_START = 3, 0.003
_ENOUGH_WORDS = 8
_MOST_WORDS = 400
_JUNK_SHARE = 0.2  # real lists hold some words that are garbled in any encoding
_WORD = re.compile(rb"[A-Za-z\x80-\xff]+")

# A word's shape has a letter for each character: a and A for ASCII, e and E for other Latin letters, x and X for other
# scripts, m for a mark, and ? for a rare sign. Other signs may be anywhere (-), at either end of a word (=), at its
# start (<), at its end (>) or only apart from letters (1).
_SIGNS = {
    "-": "’´–·¬¦\xa0\xad\u200e\u200f",
    "=": "‘“”«»—…•",
    "<": "„¿¡§©№",
    ">": "®™°ºª²†€£₪",
    "1": "¢¥¼½¾±×÷¶µ¹³",
}
_GARBLED = re.compile(
    r"[?]|[aAeExX]>?<|[aAeExX]>+[aAeExX]|^>+[aeE]|1[aAeExX]|[aAeExX]1|[<>1]{3}|[aAeE]=[ae]{2}"  # a sign out of place
    r"|[aAeE].*[xX]|[xX].*[aAeE]|(?<![xXm])m|^x$"  # a script out of place
    r"|[aex][EX]|[AE]E+A*a|XXx"  # a capital out of place
    r"|^[eE]{2,}$|[eE]{4}"  # nothing but accents
)


def recognise(lines: Sequence[bytes]) -> str | None:
    """The encoding of lines that are neither ASCII nor UTF-8; None if most of their words are garbled in any."""
    import chardet

    sample = b"\n".join(lines)
    found = dict.fromkeys(_WORD.findall(sample))
    words = [word for word in found if not word.isascii() and word.strip(UNASSIGNED)][:_MOST_WORDS]
    if not words:
        return "cp1252"
    readings: dict[tuple[str, ...], str] = {}
    for name in _USUAL + _LOOK_ALIKES * (len(words) >= _ENOUGH_WORDS):
        readings.setdefault(tuple(word.decode(name, "replace") for word in words), name)
    garbled = {name: sum(map(is_garbled, reading)) / len(words) for reading, name in readings.items()}
    fitting = [name for name, share in garbled.items() if share < 0.5 and share <= min(garbled.values()) + _JUNK_SHARE]
    if not fitting:
        return None
    starts = dict.fromkeys(_USUAL, _USUAL_HEAD_START)
    if likeliest := next((name for name in _HEAD_STARTS if name in fitting), None):
        fitting = [name for name in fitting if garbled[name] <= garbled[likeliest]]
        starts[likeliest] += _HEAD_STARTS[likeliest] * (4 if len(words) < _FEW_WORDS else 1)
    if likeliest == "cp1252":
        sample = sample.translate(None, UNASSIGNED)  # for one of them, chardet would rule it out
    guesses = chardet.detect_all(
        sample, ignore_threshold=True, include_encodings=fitting, no_match_encoding=fitting[0], compat_names=False
    )
    confidence = {codecs.lookup(one["encoding"]).name: one["confidence"] for one in guesses if one["encoding"]}
    return max(fitting, key=lambda name: confidence.get(name, 0) + starts.get(name, 0))


def is_garbled(text: str) -> bool:
    """Whether any word is one that nobody would write: RenŽ, Ma³gorzata, Èâàí."""
    return any(map(_GARBLED.search, "".join(map(_shape, text)).split("-")))


@lru_cache(maxsize=4096)
def _shape(character: str) -> str:
    if character.isascii():
        return "-" if character not in string.ascii_letters else "A" if character.isupper() else "a"
    if sign := next((sign for sign, members in _SIGNS.items() if character in members), None):
        return sign
    kind = unicodedata.category(character)
    if kind.startswith("P") and unicodedata.bidirectional(character) == "R":  # a script's own hyphen or apostrophe
        return "-"
    if kind not in ("Lu", "Ll", "Lo") or character in "ƒﬁﬂ":
        return "m" if kind == "Mn" else "?"
    letter = "e" if unicodedata.name(character, "").startswith("LATIN") else "x"
    return letter.upper() if kind == "Lu" else letter
