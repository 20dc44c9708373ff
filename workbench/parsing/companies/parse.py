"""Parses company names into their words, without legal forms and noise words."""

import re
from dataclasses import dataclass
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.arrays import Ints, Mask, offsets_of, to_numpy
from workbench.core.coded import Coded, join, map_where, share
from workbench.core.switches import Switch
from workbench.locales.companies import CompanyWord
from workbench.parsing.addresses.streets import standard_name
from workbench.parsing.text.folding import LETTER, plain_words
from workbench.parsing.text.tokens import Span, Tokens, join_runs, tokenise
from workbench.parsing.text.words import WordList, company_words, standard_forms, word_rewrites

_TIDYING = (
    ("['\"`]", ""),
    (r"^([A-Z])\.([A-Z])\.([A-Z])\.?$", r"\1\2\3"),
    (r"^([A-Z])\.([A-Z])\.?$", r"\1\2"),
)
_SHORTEST_WITH_WRONG_LETTER = 4  # in a shorter word, another letter makes another word
_NUMERALS = {"II": "2", "III": "3", "IV": "4", "VI": "6", "VII": "7", "VIII": "8", "IX": "9"}

# LIMITED or LTD with one slip, at the end of a name, is taken for the legal form.
_MISSPELT_LTD = Switch("company_parse.misspelt_ltd")
# AND or THE with one slip is dropped, as the word itself would be.
_MISSPELT_AND_OR_THE = Switch("company_parse.misspelt_and_or_the")


@dataclass(frozen=True)
class CompanyOptions:
    business_words: WordList | None
    truncate: int
    ignore_parentheses: bool


@dataclass(frozen=True)
class Companies:
    """`name` and `trading_name` are by row. The rest is by distinct name, to be indexed with `name.codes`."""

    name: Coded
    offsets: Ints  # into `words`
    words: Coded
    squeezed: Coded  # shares its values with `acronym`
    acronym: Coded
    numbers: Coded
    telling_words: Coded  # a key that brings one organisation's rows together, wherever they are
    trading_name: Coded

    def word(self, place: int) -> Coded:
        """Each distinct name's first, second… word."""
        has = np.diff(self.offsets) > place
        codes = np.zeros(len(has), np.int32)
        codes[has] = self.words.codes[self.offsets[:-1][has] + place]
        return Coded(codes, self.words.values)


def parse_companies(cells: Coded, town: Coded | None, options: CompanyOptions) -> Companies:
    """Each row's company as standard words, without legal forms, noise or, given `town`, a town at its end."""
    values = pc.if_else(_is_no_company(cells.values), "", cells.values)
    if options.ignore_parentheses:
        values = map_where(values, pc.match_substring(values, "("), _without_brackets)
    tokens = _tokens(values)
    rules = [
        ("L", company_words("legal")),
        ("l", company_words("weak_legal")),
        ("-", company_words("noise")),
        ("i", "[A-Z]"),
        ("l", _misspelt(_MISSPELT_LTD, "misspelt_legal")),
        ("-", _misspelt(_MISSPELT_AND_OR_THE, "misspelt_noise")),
        ("p", company_words("before_legal")),
        ("s", company_words("after_legal")),
    ]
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


def _misspelt(rule: Switch, kind: CompanyWord) -> str | list[str]:
    """A pattern for the words of this kind with one slip; or no words, if the rule is off."""
    return "|".join(map(_with_one_slip, company_words(kind))) if rule.on else []


def _tokens(values: pa.Array) -> Tokens:
    return tokenise(values, (*_TIDYING, *word_rewrites("company"), (f"[^0-9{LETTER}]", " ")))


def _is_no_company(values: pa.Array) -> pa.Array:
    spellings = ("[ -]?".join(word) for word in company_words("none"))
    return pc.match_substring_regex(values, rf"(?i)^(?:{'|'.join(spellings)})$")


def _read(pattern: str) -> list[Span]:
    """Classes: L legal form, l legal form when last, - noise, i letter, w word. A run of letters is one word."""
    pattern = re.sub("p(?=L)|(?<=L)s", "L", pattern)  # Public Limited Company, Limited Partnership
    kept = re.sub("[Ll-]+$", "", pattern).replace("L", "-")
    if not kept.strip("-"):  # SAS Ltd: a name is never stripped to nothing
        first = re.search("[^-]", pattern) or re.search(".", pattern)
        return [(0, *first.span())] if first else []
    return [(0, *word.span()) for word in re.finditer("i+|[^-]", kept)]


def _with_one_slip(word: str) -> str:
    """A pattern for a word with one letter dropped, doubled or moved or, in a long word, replaced."""
    any_letter = "." if len(word) >= _SHORTEST_WITH_WRONG_LETTER else ""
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
    return Companies(
        name,
        offsets,
        words,
        squeezed,
        acronym,
        join_runs(offsets_of(has_digit)[offsets], digits, ""),
        squeezed,
        Coded.blank(len(name)),
    )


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
    tokens = _tokens(values)
    return join_runs(tokens.offsets, tokens.words, " ").text()
