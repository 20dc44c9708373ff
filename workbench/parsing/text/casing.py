"""Capitals for a part of a name."""

import re
from functools import partial

import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.coded import map_where
from workbench.parsing.text.words import name_words

_AFTER_PREFIX = re.compile(r"\b(Mc(?=\w\w)|[OD]['’])(\w)")
_BARREL = re.compile(r"[^-]+")


def well_cased(names: pa.Array, keep_typed: bool) -> pa.Array:
    """Names in proper case: McLeod, O'Neill. With `keep_typed`, a word in mixed case keeps its capitals."""
    plain = pc.and_(pc.ascii_is_alpha(names), pc.invert(pc.match_substring_regex(names, "^[Mm][Cc]|[a-z][A-Z]")))
    titled = pc.if_else(plain, pc.ascii_title(names), names)
    return map_where(titled, pc.invert(plain), partial(_case_name, keep_typed=keep_typed))


def _case_name(name: str, keep_typed: bool) -> str:
    words = name.split(" ")
    for place, word in enumerate(words):
        if not (keep_typed and _has_deliberate_capitals(word)):
            # Lower case inside a surname (van der Berg), but not as the whole of one (Mrs Le).
            is_particle = place < len(words) - 1 and word.upper() in name_words("lower_case_particle")
            words[place] = word.lower() if is_particle else _BARREL.sub(lambda part: part[0].capitalize(), word)
    return _AFTER_PREFIX.sub(lambda part: part[1] + part[2].upper(), " ".join(words))


def _has_deliberate_capitals(word: str) -> bool:
    return not (word.islower() or word.isupper() or re.search("[A-Z]{2}", word))
