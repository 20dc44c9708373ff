"""Parses company names into their words, without what never tells two companies apart."""

import re
from dataclasses import dataclass
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.arrays import Ints, Mask, offsets_of, to_numpy
from workbench.core.coded import Coded, join, map_where, share
from workbench.parsing.addresses.streets import standard_name
from workbench.parsing.text.folding import LETTER, plain_words
from workbench.parsing.text.tokens import Span, join_runs, tokenise
from workbench.parsing.text.words import WordList, jobs, standard_forms

_REWRITES = (
    ("['\"`]", ""),
    (r"^([A-Z])\.([A-Z])\.([A-Z])\.?$", r"\1\2\3"),
    (r"^([A-Z])\.([A-Z])\.?$", r"\1\2"),
    ("^P/L$", "PTY"),
    (f"[^0-9{LETTER}]", " "),
)
_NUMERALS = {"II": "2", "III": "3", "IV": "4", "VI": "6", "VII": "7", "VIII": "8", "IX": "9"}


@dataclass(frozen=True)
class CompanyOptions:
    business_words: WordList | None
    truncate: int
    ignore_parentheses: bool


@dataclass(frozen=True)
class Companies:
    """`name` is by row. The rest is by distinct name, to be indexed with `name.codes`."""

    name: Coded
    offsets: Ints  # into `words`
    words: Coded
    squeezed: Coded  # shares its values with `acronym`
    acronym: Coded
    numbers: Coded

    def word(self, place: int) -> Coded:
        """Each distinct name's first, second… word."""
        has = np.diff(self.offsets) > place
        codes = np.zeros(len(has), np.int32)
        codes[has] = self.words.codes[self.offsets[:-1][has] + place]
        return Coded(codes, self.words.values)


def parse_companies(cells: Coded, town: Coded | None, options: CompanyOptions) -> Companies:
    """A name that ends in its row's `town` loses it."""
    values = pc.if_else(_is_no_company(cells.values), "", cells.values)
    if options.ignore_parentheses:
        values = map_where(values, pc.match_substring(values, "("), _without_brackets)
    tokens, words = tokenise(values, _REWRITES), jobs("company_words")
    rules = [("L", words["legal"]), ("l", words["weak_legal"]), ("-", words["noise"]), ("i", "[A-Z]")]
    rules += [
        ("l", _slips("LIMITED", ".")),
        ("l", _slips("LTD", "")),
        ("-", _slips("AND", "")),
        ("-", _slips("THE", "")),
    ]
    rules += [("p", "PUBLIC"), ("s", "PARTNERSHIP")]
    pieces = tokens.cut(tokens.classes("w", rules), _read)
    standard = _NUMERALS | (standard_forms(options.business_words) if options.business_words else {})
    text = pieces.text.map(lambda word: standard.get(word) or word.replace(" ", ""))
    if options.truncate:
        lengths = np.diff(pieces.offsets)[pieces.cells]
        late = (lengths > 3) & (np.arange(len(text)) - pieces.offsets[pieces.cells] >= 2)
        late &= ~text.where(pc.ascii_is_decimal)
        text = text.only(late).recode(pc.utf8_slice_codeunits(text.values, 0, options.truncate)).otherwise(text)
    name = join_runs(pieces.offsets, text, " ").take(cells.codes)
    if town is not None:
        name = join([name, town], "|").only(name.filled).map(_without_town)
    return _take_apart(name)


def _is_no_company(values: pa.Array) -> pa.Array:
    spellings = ("[ -]?".join(word) for word in jobs("company_words")["none"])
    return pc.match_substring_regex(values, rf"(?i)^(?:{'|'.join(spellings)})$")


def _read(pattern: str) -> list[Span]:
    """Classes: L legal form, l legal form when last, - noise, i letter, w word. A run of letters is one word."""
    pattern = re.sub("p(?=L)|(?<=L)s", "L", pattern)  # Public Limited Company, Limited Partnership
    kept = re.sub("[Ll-]+$", "", pattern).replace("L", "-")
    if not kept.strip("-"):  # SAS Ltd: a name is never stripped to nothing
        first = re.search("[^-]", pattern) or re.search(".", pattern)
        return [(0, *first.span())] if first else []
    return [(0, *word.span()) for word in re.finditer("i+|[^-]", kept)]


def _slips(word: str, any_letter: str) -> str:
    """A pattern for a word with one letter dropped, doubled, moved or (given "." as `any_letter`) replaced."""
    cuts = [(word[:place], word[place], word[place + 1 :]) for place in range(len(word))]
    return "|".join(
        f"{head}{any_letter}{tail}|{head}(?:{letter * 2})?{tail}|{head}{tail[:1]}{letter}{tail[1:]}"
        for head, letter, tail in cuts
    )


def _take_apart(name: Coded) -> Companies:
    split = pc.split_pattern(name.values, " ")
    words = Coded.of(split.values)
    offsets = offsets_of(words.filled)[to_numpy(split.offsets)]
    words = words.take(np.flatnonzero(words.filled))
    initials = join_runs(offsets, words.recode(pc.utf8_slice_codeunits(words.values, 0, 1)), "")
    squeezed, acronym = share(
        [Coded.of(pc.replace_substring(name.values, " ", "")), initials.only(np.diff(offsets) > 1)]
    )
    has_digit: Mask = words.where(partial(pc.match_substring_regex, pattern=r"\d"))
    digits = words.take(np.flatnonzero(has_digit)).map(partial(re.sub, r"\D", ""))
    return Companies(name, offsets, words, squeezed, acronym, join_runs(offsets_of(has_digit)[offsets], digits, ""))


def _without_brackets(name: str) -> str:
    bare = re.sub(r"\([^)]*\)?", " ", name)
    return bare if plain_words(bare) else name


def _without_town(name_and_town: str) -> str:
    name, _, town = name_and_town.partition("|")
    words, length = name.split(), len(town.split())
    return (
        " ".join(words[:-length])
        if 0 < length < len(words) and standard_name(" ".join(words[-length:])) == town
        else name
    )


def plain_text(values: pa.Array) -> pa.Array:
    """Folded words, single spaced."""
    tokens = tokenise(values, _REWRITES)
    return join_runs(tokens.offsets, tokens.words, " ").text()
