"""Turns the names and abbreviations of countries into ISO 3166 codes."""

from functools import cache

import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.coded import map_text
from workbench.parsing.text.cleaning import without_fillers
from workbench.parsing.text.folding import plain_words
from workbench.parsing.text.words import address_words, table_lines


def country_codes(names: pa.Array) -> pa.Array:
    """Each name's ISO code; blank for what is not a country. NA is Namibia, but N/A is nothing."""
    names = pc.if_else(pc.equal(names, "NA"), names, without_fillers(names))
    return map_text(pc.utf8_slice_codeunits(names, 0, 100), lambda name: name and _codes().get(country_key(name), ""))


def country_name(iso: str) -> str:
    """In English; blank for what is no country's code."""
    return next((row[2] for row in _table() if row[0] == iso), "")


def country_key(name: str) -> str:
    words = [address_words("country_abbreviation").get(word, word) for word in plain_words(name).split()]
    return "".join(word for word in words if word not in address_words("country_noise") or len(words) == 1)


@cache
def _codes() -> dict[str, str]:
    return {country_key(name): row[0] for row in _table() for name in row}


@cache
def _table() -> list[list[str]]:
    return [line.split("|") for line in table_lines("countries")]
