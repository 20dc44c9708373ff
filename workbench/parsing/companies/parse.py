"""Parses company names into their words, without legal forms and noise words."""

import re
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.arrays import Ints, Mask, distinct, flags_at, offsets_of, to_numpy
from workbench.core.coded import Coded, join, map_where, share, strings, translated
from workbench.core.pairwise import ordered_pair_keys
from workbench.parsing.addresses.streets import standard_name
from workbench.parsing.companies.trading_names import part_names
from workbench.parsing.companies.vocabulary import Vocabulary, describe_words
from workbench.parsing.text.folding import LETTER, plain_words
from workbench.parsing.text.tokens import Pieces, Span, Tokens, join_runs, tokenise
from workbench.parsing.text.words import StandardForms, WordList, company_words, standard_forms, word_rewrites

_TIDYING = (
    ("['\"`]", ""),
    (r"^([A-Z])\.([A-Z])\.([A-Z])\.?$", r"\1\2\3"),
    (r"^([A-Z])\.([A-Z])\.?$", r"\1\2"),
)
_NUMERALS = {"II": "2", "III": "3", "IV": "4", "VI": "6", "VII": "7", "VIII": "8", "IX": "9"}
_NUMERALS |= {"XI": "11", "XII": "12", "XIII": "13", "XIV": "14", "XV": "15", "XVI": "16"}


@dataclass(frozen=True)
class CompanyOptions:
    business_words: WordList | None
    truncate: int
    ignore_parentheses: bool

    @property
    def standard_forms(self) -> StandardForms:
        return _NUMERALS | (standard_forms(self.business_words) if self.business_words else {})


@dataclass(frozen=True)
class Companies:
    """`name` and `trading_name` are by row, and share their values. The rest is by distinct name of either kind."""

    name: Coded
    trading_name: Coded
    offsets: Ints  # into `words`
    words: Coded
    registered: Mask  # some row gives the name with a legal form
    options: CompanyOptions

    def word(self, place: int) -> Coded:
        """Each distinct name's first, second… word."""
        names = np.flatnonzero(np.diff(self.offsets) > place)
        return self.words.take(self.offsets.take(names) + place).placed(names, len(self.offsets) - 1)

    @cached_property
    def vocabulary(self) -> Vocabulary:
        """By the codes of `words`."""
        return describe_words(self.words.values, synonyms=self.options.business_words is not None)

    @cached_property
    def squeezed(self) -> Coded:
        return Coded.of(pc.replace_substring(self.name.values, " ", ""))

    @cached_property
    def acronym(self) -> Coded:
        initials = self.words.recode(pc.utf8_slice_codeunits(self.words.values, 0, 1))
        return join_runs(self.offsets, initials, "").only(np.diff(self.offsets) > 1)

    @cached_property
    def numbers(self) -> Coded:
        digits = self.vocabulary.number.take(self.words.codes)
        return join_runs(offsets_of(digits.filled)[self.offsets], digits.take(np.flatnonzero(digits.filled)), "")

    @cached_property
    def telling_words(self) -> Coded:
        """A key that brings one organisation's rows together: its words' senses in order, without the plain ones."""
        known, words, count = self.vocabulary, self.words.codes, len(self.offsets) - 1
        names = np.repeat(np.arange(count), np.diff(self.offsets))
        telling = known.is_telling.take(words)
        telling |= ~flags_at(names.compress(telling), count).take(names)
        order = to_numpy(pc.sort_indices(known.sense.values))
        rank = np.argsort(order).take(known.sense.codes)
        entries = distinct(ordered_pair_keys(names, rank.take(words)).compress(telling))
        senses = Coded(order.take(entries.astype(np.int32)), known.sense.values)
        return join_runs(offsets_of(np.bincount(entries >> 32, minlength=count)), senses, " ")


@dataclass(frozen=True)
class CompanyNames:
    """By row. The two columns share their values."""

    name: Coded
    trading_name: Coded
    has_legal_form: Mask


def parse_companies(cells: Coded, town: Coded | None, options: CompanyOptions) -> Companies:
    return in_words(company_names(cells, town, options), options)


def company_names(cells: Coded, town: Coded | None, options: CompanyOptions) -> CompanyNames:
    """Each row's company as standard words, without legal forms, noise or, given `town`, a town at its end."""
    values = pc.if_else(_is_no_company(cells.values), "", cells.values)
    if options.ignore_parentheses:
        values = map_where(values, pc.match_substring(values, "("), _without_brackets)
    own, other = part_names(values)
    has_other = to_numpy(pc.not_equal(other, ""))
    names, has_legal_form = _standard_names(pa.concat_arrays([own, other.filter(has_other)]), options)
    other_codes = np.zeros(len(own), np.int32)
    other_codes[has_other] = names.codes[len(own) :]
    name, trading_name = names.take(cells.codes), Coded(other_codes, names.values).take(cells.codes)
    if town is not None:
        name = join([name, town], "|").only(name.filled).map(_without_town)
        name, trading_name = share([name, trading_name.compact()])
    trading_name = trading_name.only(name.filled & (name.codes != trading_name.codes))
    return CompanyNames(name, trading_name, has_legal_form.take(cells.codes))


def in_words(names: CompanyNames, options: CompanyOptions) -> Companies:
    name, trading_name = names.name, names.trading_name
    registered = flags_at(name.codes.compress(names.has_legal_form), len(name.values))
    split = pc.split_pattern(name.values, " ")
    words = Coded.of(split.values)
    offsets = offsets_of(words.filled)[to_numpy(split.offsets)]
    return Companies(name, trading_name, offsets, words.take(np.flatnonzero(words.filled)), registered, options)


def _standard_names(values: pa.Array, options: CompanyOptions) -> tuple[Coded, Mask]:
    """The names, and whether each had a legal form."""
    tokens = _tokens(values)
    rules = [
        ("L", company_words("legal")),
        ("l", company_words("weak_legal")),
        ("-", company_words("noise")),
        ("i", "[A-Z]"),
        ("p", company_words("before_legal")),
        ("s", company_words("after_legal")),
    ]
    classes = tokens.classes("w", rules)
    pieces = tokens.cut(classes, _read)
    typed = classes.take(tokens.words.codes)
    is_last = flags_at(tokens.offsets[1:], len(typed) + 1)[1:]
    legal_forms = offsets_of((typed == ord("L")) | ((typed == ord("l")) & is_last)).take(tokens.offsets)
    closed_up = pc.replace_substring(pieces.text.values, " ", "")
    changed = pc.is_in(pieces.text.values, strings(options.standard_forms))
    text = pieces.text.recode(pc.if_else(changed, translated(pieces.text.values, options.standard_forms), closed_up))
    pieces = _with_phrases_joined(replace(pieces, text=text), options.standard_forms)
    text = pieces.text
    if options.truncate:
        lengths = np.diff(pieces.offsets)[pieces.cells]
        late = (lengths > 3) & (np.arange(len(text)) - pieces.offsets[pieces.cells] >= 2)
        late &= ~text.where(pc.ascii_is_decimal)
        text = text.only(late).recode(pc.utf8_slice_codeunits(text.values, 0, options.truncate)).otherwise(text)
    return join_runs(pieces.offsets, text, " "), np.diff(legal_forms) > 0


def _with_phrases_joined(words: Pieces, standard: StandardForms) -> Pieces:
    """A form that is two words, noise aside, becomes its standard: Church of England is CE."""
    text, noise = words.text, company_words("noise")
    phrases = {
        " ".join(standard.get(word, word) for word in form.split() if word not in noise): whole.replace(" ", "")
        for form, whole in standard.items()
        if " " in form
    }
    first = np.flatnonzero(text.is_in(phrase.partition(" ")[0] for phrase in phrases)[:-1])
    first = first[words.cells[first] == words.cells[first + 1]]
    typed = pc.binary_join_element_wise(text.take(first).text(), text.take(first + 1).text(), " ")
    found = pc.index_in(typed, strings(phrases))
    first, whole = first[to_numpy(found.is_valid())], to_numpy(found.drop_null())
    codes, kept = text.codes.copy(), ~flags_at(first + 1, len(text))
    codes[first] = len(text.values) + whole
    values = pa.concat_arrays([text.values, strings(phrases.values())])
    return Pieces(offsets_of(kept).take(words.offsets), words.kinds[kept], Coded.of(values).take(codes[kept]))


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
