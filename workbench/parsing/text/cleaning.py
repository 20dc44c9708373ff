"""Takes fillers ("N/A") out of cells, and mends garbled ones, before they are parsed."""

import re

import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.coded import map_where, strings
from workbench.parsing.text.words import builtin_lines

# Written with one capital, these are people's names.
_NAMES_LIKE_FILLERS = ("Null", "Na", "Nan", "Nil", "Blank")
# An entity, or the bytes of a UTF-8 letter read as Windows or Mac Roman ones.
GARBLED = r"&#?\w+;|[\xC2-\xEF][\x{80}-\x{BF}ŒœŠšŸŽžƒˆ˜\x{2013}-\x{2122}]|[√≈¬‚][^\x00-\x7F]"


def without_fillers(values: pa.Array) -> pa.Array:
    trimmed = pc.ascii_trim_whitespace(values)
    filler = pc.is_in(pc.ascii_lower(trimmed), strings(builtin_lines("fillers")))
    no_name = pc.invert(pc.is_in(trimmed.filter(filler), strings(_NAMES_LIKE_FILLERS)))
    return pc.if_else(pc.replace_with_mask(filler, filler, no_name), "", trimmed)


def sign_of_fillers() -> str:
    """An RE2 pattern for a line that may be one."""
    return f"(?im:^(?:{'|'.join(map(re.escape, builtin_lines('fillers')))})$)"


def without_rounded_numbers(values: pa.Array) -> pa.Array:
    """Blanks what a spreadsheet shows as 4.47912E+11, which many other long numbers share."""
    return pc.if_else(pc.match_substring_regex(values, r"^\d(?:\.\d{1,7})?[Ee]\+\d+$"), "", values)


def mended(values: pa.Array) -> pa.Array:
    """With entities (&amp;) and garbled letters (JosÃ©) put right."""
    return map_where(values, pc.match_substring_regex(values, GARBLED), _mended)


def _mended(text: str) -> str:
    import ftfy  # slow to import, and seldom needed

    return ftfy.fix_text(text, unescape_html=True, uncurl_quotes=False)
