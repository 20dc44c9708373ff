"""Rewrites the habits of Hebrew lists in forms that the parsers read. Other text is left alone."""

import re
from collections.abc import Callable, Collection
from functools import cache, partial

import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.coded import map_where
from workbench.parsing.text.folding import fold_text
from workbench.parsing.text.words import WordList, jobs, standard_forms

HEBREW_LETTER = r"[\x{5D0}-\x{5EA}]"

# A cell with none of these signs needs no rewriting, which spares most of a list from Python.
_MARKS = r"[\"'׳״‘’“”\pM]"
_NAME_SIGNS = rf"{_MARKS}|\PLו|בן|בת|בר|אבו|אבן|עבד"
_ADDRESS_SIGNS = rf"{_MARKS}|\.|\d ?[א-ת]|ת ?ד|דואר|מס|מיקוד|כניסה"

# These patterns read folded text, so they have no final letters.
_BLESSING = r'(?<![א-ת])(?:ז"ל|זצ"ל|ע"ה|הי"ד)(?![א-ת])'
_FOR_THE_BEREAVED = 'אלמנ|משפ|יורש|לזכר|ע"ש'
_WIFE = re.compile(r"(?<= )ו(?:רעיי?תו|אשתו)(?![א-ת])")
_PARTICLE = re.compile(r"(?<![א-ת])(בנ|בת|בר|אבו|אבנ|עבד)([ -]+)(?=[א-ת]{2})")
_ENTRANCE = re.compile(r",? *כניסה ([א-ת])(?![א-ת])'?")
_HOUSE_NUMBER = re.compile(r"(?<![\d/])\d+(?=/|,| |$)")
_MONTHS = "ינואר|פברואר|מרצ|מרס|אפריל|מאי|יוני|יולי|אוגוסט|ספטמבר|אוקטובר|נובמבר|דצמבר"
_ADDRESS_REWRITES = [
    (re.compile(pattern), plain)
    for pattern, plain in [
        (r"(?<![א-ת])(?:ת[.\" ]{0,2}ד|תא דואר|תיבת דואר)[.': ]*(?=\d)", "תד "),
        (r"(?<![א-ת])(רח|שד|סמ)'", r"\1 "),
        (r"(?<![א-ת])(?:(?:בית )?(?:מספר|מס)|מיקוד)[.': ]*(?=\d)", " "),
        (rf"(\d) (ב(?:{_MONTHS}))", r"\1\2"),  # a street named after a date
        (r"(\d) ?([א-ת])'? ?/ ?(?=\d)", r"\1 \2 דירה "),
        (r"(\d)([א-ת])(?![א-ת])", r"\1 \2"),
        (r"(\d(?: [א-ת]'?)?,?) ד['.] ?(?=\d)", r"\1 דירה "),
    ]
]


def says_deceased(names: pa.Array) -> pa.Array:
    """ז"ל follows the name of someone who has died. In a street's or a charity's name, or a widow's, it bars no one."""

    def blessed(name: str) -> str:
        return "" if re.search(_BLESSING, name) and not re.search(_FOR_THE_BEREAVED, name) else "-"

    return pc.and_(pc.equal(_rewritten(names, _MARKS, blessed), ""), pc.not_equal(names, ""))


def plain_names(names: pa.Array, titles: Collection[str]) -> pa.Array:
    return _rewritten(names, _NAME_SIGNS, partial(_plain_name, titles=titles))


def plain_addresses(lines: pa.Array) -> pa.Array:
    return _rewritten(lines, _ADDRESS_SIGNS, _plain_address)


def standard_place(name: str) -> str:
    """ת"א and תל אביב-יפו are one town, and so are the full and short spellings of any."""
    short = re.sub("^(?:קיבוצ|מושב) ", "", name.replace("-", " ")).replace("יי", "י").replace("וו", "ו")
    return standard_forms(WordList("hebrew_towns")).get(short, short)


def _rewritten(values: pa.Array, signs: str, change: Callable[[str], str]) -> pa.Array:
    foreign = pc.invert(pc.string_is_ascii(values))
    hebrew = pc.replace_with_mask(foreign, foreign, pc.match_substring_regex(values.filter(foreign), HEBREW_LETTER))
    chosen = pc.replace_with_mask(hebrew, hebrew, pc.match_substring_regex(values.filter(hebrew), signs))
    return map_where(values, chosen, lambda text: change(fold_text(text[:300]).replace("''", '"')))


@cache
def _forenames() -> frozenset[str]:
    return frozenset(name for names in jobs("hebrew_forenames").values() for name in names)


def _plain_name(name: str, titles: Collection[str]) -> str:
    words = _WIFE.sub("וגברת", re.sub(_BLESSING, " ", name)).split()
    bare = [re.sub("['\".]", "", word) for word in words]
    for place, word in enumerate(bare):
        # "And" is a prefix, and also the first letter of many names.
        if place and word[:1] == "ו" and word not in _forenames() and (word[1:] in _forenames() or word[1:] in titles):
            words[place] = f"& {word[1:]}"
    named = sum(word not in titles for word in bare)
    # With nothing else, בן כהן is Ben Cohen. Otherwise בן דוד is one name, however it is spaced.
    return _PARTICLE.sub(lambda found: found[1] if named > 2 or "-" in found[2] else found[0], " ".join(words))


def _plain_address(line: str) -> str:
    if entrance := _ENTRANCE.search(line):  # entrance ב of number 12 is also written 12ב
        rest = line[: entrance.start()] + line[entrance.end() :]
        line = _HOUSE_NUMBER.sub(rf"\g<0>{entrance[1]}", rest, count=1) if _HOUSE_NUMBER.search(rest) else line
    for pattern, plain in _ADDRESS_REWRITES:
        line = pattern.sub(plain, line)
    return line
