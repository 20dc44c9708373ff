"""Takes fillers ("N/A") and exclusion phrases ("Deceased") out of cells before they are parsed."""

import re
from dataclasses import dataclass

import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.arrays import Mask, to_numpy
from workbench.core.coded import Coded, Text, matching, strings
from workbench.parsing.text.habits import says_deceased
from workbench.parsing.text.words import WordList, builtin_lines

# Written with one capital, these are people's names.
_NAMES_LIKE_FILLERS = ("Null", "Na", "Nan", "Nil", "Blank")
_EDGE = r"[^0-9A-Za-z\x{C0}-\x{1FFF}]"


@dataclass(frozen=True)
class Cleaned:
    """A column's cells. Two of `cells.values` may have become the same."""

    cells: Coded
    excluded: Mask


def without_fillers(values: pa.Array) -> pa.Array:
    trimmed = pc.ascii_trim_whitespace(values)
    filler = pc.is_in(pc.ascii_lower(trimmed), strings(builtin_lines("fillers")))
    no_name = pc.invert(pc.is_in(trimmed.filter(filler), strings(_NAMES_LIKE_FILLERS)))
    return pc.if_else(pc.replace_with_mask(filler, filler, no_name), "", trimmed)


def without_rounded_numbers(values: pa.Array) -> pa.Array:
    """Blanks what a spreadsheet shows as 4.47912E+11, which many other long numbers share."""
    return pc.if_else(pc.match_substring_regex(values, r"^\d(?:\.\d{1,7})?[Ee]\+\d+$"), "", values)


def clean(text: Text, exclusions: WordList, is_name: bool = False) -> Cleaned:
    """The cells without fillers and exclusion phrases, and which rows held a phrase or, in a name, a note of death."""
    cells = Coded.of(text)
    values = without_fillers(cells.values)
    phrases = "|".join(filter(None, map(_phrase, exclusions.lines()))) or r"\b\B"
    pattern = f"(?i)(?:^|{_EDGE})(?:{phrases})(?:$|{_EDGE})"
    says = matching(values, pattern, f"(?i){phrases}")
    if says.true_count:
        values = pc.replace_with_mask(values, says, pc.replace_substring_regex(values.filter(says), pattern, " "))
    if is_name:
        says = pc.or_(says, says_deceased(values))
    return Cleaned(Coded(cells.codes, values), to_numpy(says).take(cells.codes))


def _phrase(line: str) -> str:
    words = [re.findall(r"\w+", word) for word in line.split()]
    return f"{_EDGE}+".join(f"{_EDGE}?".join(parts) for parts in words if parts)
