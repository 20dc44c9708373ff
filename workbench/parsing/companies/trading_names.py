"""Parts a cell into the organisation's own name and its other name, and leaves out what names neither."""

import re

import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.coded import matching
from workbench.locales import by_reading, lexicons_in_use
from workbench.locales.companies import CompanyWord
from workbench.parsing.text.words import comma_separated, company_words

_GAP = r"[\s,;:.()\[\]-]"


def part_names(cells: pa.Array) -> tuple[pa.Array, pa.Array]:
    """Each cell's own name, and its trading or former name, which is mostly blank.

    A last bracket is the other name too. It also stays in the own name, unless that has plainly ended before it.
    """
    trading, other_party = _any_phrase("before_trading_name"), _any_phrase("before_other_party")
    department, back_office = _any_phrase("department"), _any_phrase("back_office")
    legal_phrase, legal = _any_phrase("legal_phrases"), "|".join(company_words("legal"))
    sign = rf"(?i)\(|{_GAP}(?:{trading}|{other_party}|{department}|{back_office}|{legal_phrase})"
    chosen = matching(cells, sign, sign)
    if not chosen.true_count:
        return cells, pa.repeat("", len(cells))
    own = cells.filter(chosen)
    for needless in (
        rf"{_GAP}+{legal_phrase}(?:{_GAP}+(?:{legal}))*[\s.]*$",
        rf"{_GAP}+{other_party}{_GAP}.*",
        rf"\s*(?:[,(]|\s-)\s*{back_office}[\s.)]*$",
        rf"{_GAP}+(?:{back_office}|{_any_phrase('weak_back_office')})\s+{department}[\s.)]*$",
    ):
        own = pc.replace_substring_regex(own, rf"(?is)(\S){needless}", r"\1", max_replacements=1)

    marking = "|".join([*company_words("offshoots"), *company_words("qualifiers")])
    readings = [
        rf"^(?P<own>.*?[\pL\d].*?){_GAP}+{trading}{_GAP}+(?P<other>.*)",
        rf"^(?P<own>.*\([^()]*\b(?:{marking})S?\b[^()]*\)?\s*)(?P<other>)$",
        rf"^(?P<own>.*\S\s+(?:{legal}))[\s.,]*\((?P<other>[^()\d]*)\)?\s*$",
        rf"^(?P<own>.*\S)\s*\((?P<other>[^()\d]*\b{department}\b[^()\d]*)\)?\s*$",
        r"^(?P<own>.*\S\s*\((?P<other>[^()]*)\)?)\s*$",
    ]
    parts = pc.coalesce(*(pc.extract_regex(own, f"(?is){reading}") for reading in readings))
    own, other = pc.coalesce(pc.struct_field(parts, "own"), own), pc.struct_field(parts, "other").fill_null("")
    return pc.replace_with_mask(cells, chosen, own), pc.replace_with_mask(pa.repeat("", len(cells)), chosen, other)


@by_reading()
def _any_phrase(kind: CompanyWord) -> str:
    """A pattern that prefers the longest."""
    phrases = comma_separated(one.company_words.get(kind, "") for one in lexicons_in_use())
    spaced = (r"\s+".join(map(re.escape, phrase.split())) for phrase in sorted(phrases, key=len, reverse=True))
    return f"(?:{'|'.join(spaced)})"
