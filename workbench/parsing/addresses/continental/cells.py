"""Splits continental address cells into tokens, and gives each its class."""

from collections.abc import Iterable
from functools import partial

import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.coded import strings
from workbench.core.roles import Role
from workbench.locales import Locale, by_reading, lexicons_in_use, reading_as
from workbench.locales.addresses import AddressWord
from workbench.parsing.addresses.cells import AddressOptions, classes_of, region_codes, with_phrases
from workbench.parsing.addresses.continental.patterns import LineOptions, read_line, read_town
from workbench.parsing.addresses.rows import PLACE_ROLES
from workbench.parsing.addresses.vocabulary import phrases
from workbench.parsing.text.folding import LETTER, plain_words
from workbench.parsing.text.habits import plain_addresses
from workbench.parsing.text.tokens import Pieces, Rewrite, Tokens, tokenise
from workbench.parsing.text.words import address_words, word_rewrites

_ORDINAL_MARKS = "[ºª°]"  # which folding would turn into letters
# A language's own rewrites come before these. Digits part from letters, but for a postcode such as 1017GL.
_SPLITTING = (
    (r"^(\d+)\.0$", r"\1"),
    (r"(\d)//(\d)", r" \1/\2"),  # as ½ is folded
    ("[,;|\r\n()]", " , "),
    (f"[^0-9{LETTER},#/ -]", " "),
    (f"([{LETTER}]{{2}})-|-([{LETTER}]{{2}})", r"\1 \2"),
    ("[#/-]", r" \0 "),
    (f"([{LETTER}])([0-9])", r"\1 \2"),
    (rf"\b([0-9]{{1,3}})([{LETTER}])", r"\1 \2"),
    (r"([0-9])([A-Z]{3}|[A-Z]\b)", r"\1 \2"),
)
# The class that each kind of word gives its token, as `patterns` lists them. The first that fits counts.
_WORD_CLASSES: tuple[tuple[str, AddressWord], ...] = (
    ("k", "country"),
    ("P", "postcode_prefix"),
    ("X", "routing"),
    ("0", "no_number"),
    ("a", "leading_type"),
    ("t", "trailing_type"),
    ("t", "joined_type"),
    ("b", "leading_building"),
    ("E", "number_ending"),
    ("#", "number_word"),
    ("p", "particle"),
    ("o", "ordinal_ending"),
    ("f", "flat"),
    ("F", "floor"),
    ("B", "block"),
    ("g", "side"),
    ("x", "box"),
    ("x", "box_prefix"),
    ("q", "care_of"),
    ("N", "placeholder"),
)
_LETTER_CLASSES = {"a": "K", "f": "M", "#": "H"}  # any other word of one letter is only a letter


def cut_cells(cells: pa.Array, role: Role, options: AddressOptions, numbered: bool) -> Pieces:
    """`numbered` says that house numbers have a column of their own, so that Plein 1944 ends with none."""
    locale = options.locale
    if options.verify_postcode and role is not Role.PREMISE:
        cells = _with_postcodes_whole(cells, locale)
    tokens = _tokens(cells)
    classes = classes_of(tokens, [*_word_classes(), ("e", region_codes(locale))], _shape_classes(locale))
    line = LineOptions(role, locale.address, options.premise_first, numbered, options.verify_postcode)
    return tokens.cut(classes, partial(read_town if role in PLACE_ROLES else read_line, options=line))


def words_of_cells(cells: pa.Array) -> list[list[str]]:
    """Each cell's tokens, for a column that holds one part of an address and so is not cut."""
    tokens = _tokens(cells)
    words = pa.LargeListArray.from_arrays(pa.array(tokens.offsets, pa.int64()), tokens.words.text())
    return list(words.to_pylist())


def _tokens(cells: pa.Array) -> Tokens:
    plain = pc.replace_substring_regex(plain_addresses(cells), _ORDINAL_MARKS, " ")
    table = phrases(*(kind for _, kind in _WORD_CLASSES), "street_word")
    return with_phrases(tokenise(plain, _rewrites()), table)


@by_reading()
def _rewrites() -> list[Rewrite]:
    """Without those that every row knows, which are for the English grammar."""
    with reading_as([]):
        english = word_rewrites("address")
    # The lists hold C/O as two words, though it is typed as one.
    care_of = [(f"^{form.replace(' ', '/')}\\b", form) for form in address_words("care_of") if " " in form]
    return [*(one for one in word_rewrites("address") if one not in english), *care_of, *_SPLITTING]


def _with_postcodes_whole(cells: pa.Array, locale: Locale) -> pa.Array:
    """With a postcode as one word, and no country's letters before it: 11451 for SE-114 51."""
    if prefix := locale.postcode.prefix:
        cells = pc.replace_substring_regex(cells, rf"(?i)\b(?:{prefix})-(\d{{3}}[\d ]|\d\d-\d{{3}})", r"\1")
    if spaced := locale.postcode.spaced:
        cells = pc.replace_substring_regex(cells, rf"(?i)\b(?:{spaced})\b", r"\1\2")
    return cells


@by_reading()
def _word_classes() -> list[tuple[str, Iterable[str]]]:
    classes: list[tuple[str, Iterable[str]]] = [(mark, [mark]) for mark in ",-/#"]
    for letter, kind in _WORD_CLASSES:
        words = address_words(kind)
        classes.append((letter, [word for word in words if len(word) > 1]))
        if letter in _LETTER_CLASSES:
            classes.append((_LETTER_CLASSES[letter], [word for word in words if len(word) == 1]))
    # A letter that stands for a storey, as the I of 12-I does, is no part of the house number.
    storeys = [word for word, storey in address_words("side").items() if word.isalpha() and storey.isdecimal()]
    months = [plain_words(month) for one in lexicons_in_use() for month in one.dates.months or ()]
    return [*classes, ("g", storeys), ("m", months)]


def _shape_classes(locale: Locale) -> list[tuple[str, str]]:
    postcode = locale.postcode.valid or r"\b\B"
    is_short = pc.match_substring_regex(strings(["1234"]), f"^(?:{postcode})$").true_count
    shapes = [
        ("z", r"\d{4}" if is_short else ""),
        ("Z", postcode),
        ("y", r"(?:1[89]|20)\d\d"),
        ("n", r"\d.*"),
        ("l", f"[{LETTER}]"),
        ("t", "|".join(f".{{2,}}{ending}" for ending in address_words("joined_type"))),
    ]
    return [(letter, shape) for letter, shape in shapes if shape]
