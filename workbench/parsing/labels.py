"""Splits a name and address that came in one cell, as on a label."""

from functools import cache

import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.coded import Coded
from workbench.core.roles import Role
from workbench.parsing.text.words import builtin_lines, cell_words, forms

LABEL_PARTS = (Role.FULL_NAME, Role.COMPANY, Role.ADDRESS)


def split_labels(cells: pa.ChunkedArray) -> dict[Role, pa.ChunkedArray]:
    """A column for each of `LABEL_PARTS`. The name ends with its line, or where the door starts."""
    labels = Coded.of(cells)
    found = pc.extract_regex(labels.values, _label_pattern())
    who, where = (pc.utf8_trim(found.field(part), " ,;\t\r\n") for part in ("who", "where"))
    is_firm = pc.and_not(*(pc.match_substring_regex(who, pattern) for pattern in _firm_and_title_patterns()))
    parts = pc.if_else(is_firm, "", who), pc.if_else(is_firm, who, ""), where
    return {role: pa.chunked_array([part.take(labels.codes)]) for role, part in zip(LABEL_PARTS, parts, strict=True)}


@cache
def _label_pattern() -> str:
    """It matches any text."""
    flats = "|".join(sorted(cell_words("flats")))
    door = rf"(?:\b(?:{flats}|(?:p\.? ?o\.? ?)?box)\b\.? *|#)?\b\d"
    line = r"[^,;\t\r\n]"
    surname_first = r"[\pL'’-]+, *\pL[\pL'’-]*(?: \pL\.?)? *"
    return rf"(?is)^\s*(?P<who>{surname_first}|{line}*?)(?P<where>(?:[,;\t\r\n]|{door}).*|$)"


@cache
def _firm_and_title_patterns() -> tuple[str, str]:
    firms = "|".join(sorted(cell_words("companies") - cell_words("company_surnames") - {"the", "of"}))
    titles = "|".join(form for line in builtin_lines("titles") for form in forms(line))
    return rf"(?i) (?:{firms})\b", rf"(?i)^(?:{titles})\b"
