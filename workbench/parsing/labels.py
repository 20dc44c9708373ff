"""Splits a name and address that came in one cell, as on a label."""

import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.coded import Coded
from workbench.core.roles import Role
from workbench.locales import by_reading
from workbench.parsing.text.words import builtin_lines, cell_words, forms

LABEL_PARTS = (Role.FULL_NAME, Role.COMPANY, Role.ADDRESS)


def split_labels(cells: pa.ChunkedArray) -> dict[Role, pa.ChunkedArray]:
    """A column for each of `LABEL_PARTS`. The name ends with its line, or where the door starts."""
    labels = Coded.of(cells)
    found = pc.extract_regex(labels.values, _label_pattern())
    who, where = (
        pc.utf8_trim(pc.binary_join_element_wise(found.field(one), found.field(other), ""), " ,;\t\r\n")
        for one, other in (("line", "start"), ("door", "rest"))
    )
    says_firm, has_title = (
        pc.match_substring_regex(who, pattern, ignore_case=True) for pattern in (_firm_pattern(), _title_pattern())
    )
    is_firm = pc.and_not(says_firm, has_title)
    parts = pc.if_else(is_firm, "", who), pc.if_else(is_firm, who, ""), where
    return {role: pa.chunked_array([part.take(labels.codes)]) for role, part in zip(LABEL_PARTS, parts, strict=True)}


@by_reading()
def _label_pattern() -> str:
    """It matches any text."""
    flats, suffixes = ("|".join(sorted(cell_words(kind))) for kind in ("flats", "suffixes"))
    door = rf"(?:\b(?:{flats}|(?:p\.? ?o\.? ?)?box)\b\.? *|#)?\b\d"
    in_line, word = r"[^,;\t\r\n]", r"\pL[\pL'’.-]*"
    names = (
        rf"\pL[^,;\t\r\n\d]*\d+{_firm_pattern()}\.?",  # Studio 54 Ltd
        rf"{word}, *{word}(?: {word})?",  # surname first
        rf"[^,;\t\r\n\d]+, *(?:{suffixes})\.?",
    )
    whole_line = rf"(?P<line>{'|'.join(names)}) *[,;\t\r\n]"
    return rf"(?is)^\s*(?:{whole_line}|(?P<start>{in_line}*?)(?:[,;\t\r\n]|(?P<door>{door})|$))(?P<rest>.*)"


def _firm_pattern() -> str:
    return rf" (?:{'|'.join(sorted(cell_words('companies') - cell_words('company_surnames') - {'the', 'of'}))})\b"


@by_reading()
def _title_pattern() -> str:
    return rf"^(?:{'|'.join(form for line in builtin_lines('titles') for form in forms(line))})\b"
