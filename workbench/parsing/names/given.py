"""Puts a person's given names in order, one to a field, however they were joined."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.arrays import Ints, Mask, flags_at, to_numpy
from workbench.core.coded import Coded, map_where
from workbench.parsing.names.classes import NamePart
from workbench.parsing.names.forenames import census, sole_formal_names
from workbench.parsing.names.order import as_given_syllables, family_names
from workbench.parsing.text.words import WordList, listed_forenames, name_words

_PLAINLY_INITIALS = "^(?:[B-DF-HJ-NP-TVXZ][B-DF-HJ-NP-TV-XZ]{1,2}|[AEIOU][BCFGJKPSTW])$"
_PERHAPS_INITIALS = "^(?:[^AEIOU][AEIOU]|[AE][ADEHLMNR])$"
_PERHAPS_THREE_INITIALS = "^(?:[^AEIOUY][AE][^AEIOUY]|[AE][^AEIOUY]{2}|[^AEIOUY]{2}[AE])$"
_UNLIKELY_INITIAL = "[QUX]"
_BIRTHS_OF_A_TWO_LETTER_NAME = 3000  # Jo, Al and Li


def given_names(parts: dict[NamePart, Coded]) -> tuple[Coded, Coded, Coded, Coded]:
    """The first four. Anne-Marie gives Anne and Marie, JAB gives J, A and B, and Thi Lan gives Lan and Thi."""
    typed, middle, surname = parts[NamePart.FORENAME], parts[NamePart.MIDDLE], parts[NamePart.SURNAME]
    may_be_initials = ~middle.filled & typed.where(lambda words: pc.less_equal(pc.binary_length(words), 3))
    named = surname.only(may_be_initials).compact()
    leading = _rows_led_by_a_family_name(typed, named, np.flatnonzero(may_be_initials))
    may_be_initials &= ~family_names(named.values)[0].take(named.codes)  # Ka Wong
    first, second, third = _split(typed, may_be_initials)
    if len(leading):
        whole = flags_at(leading, len(typed))
        first, second = typed.only(whole).otherwise(first.only(~whole)), second.only(~whole)
    middle, after_middle, _ = _split(middle)
    fourth = parts[NamePart.THIRD].only(second.filled | after_middle.filled).otherwise(parts[NamePart.FOURTH])
    third = third.otherwise(middle.only(second.filled)).otherwise(after_middle).otherwise(parts[NamePart.THIRD])
    second = second.otherwise(middle)

    marked = first.is_in(name_words("middle_marker"))
    if marked.any():
        marked &= second.longer_than(1)
        first, second, third = (
            moved.only(marked).otherwise(own.only(~marked))
            for own, moved in ((first, second), (second, third.otherwise(first)), (third, first.only(third.filled)))
        )
    return first, second, third, fourth


def first_name(forename: Coded) -> Coded:
    return _split(forename)[0]


def _rows_led_by_a_family_name(first: Coded, last: Coded, rows: Ints) -> Ints:
    """Those of `rows` that are like Wu Xin or Ng Wei; but not like MA King, which has two initials."""
    words = first.take(rows).compact()
    is_family = family_names(words.values)[1] & (to_numpy(pc.binary_length(words.values)) == 2)
    rows = rows[words.look_up(is_family)]
    words = last.take(rows).compact()
    spelt_so, from_elsewhere = (words.look_up(one) for one in as_given_syllables(words.values))
    return rows[spelt_so & (~from_elsewhere | first.take(rows).compact().matches(_UNLIKELY_INITIAL))]


def _split(names: Coded, may_be_initials: Mask | None = None) -> tuple[Coded, Coded, Coded]:
    """At hyphens, and between joined initials. In the rows that may be initials, so is any short word but a name."""
    names = names.compact()
    words = _spelt_out(names.values, to_numpy(pc.match_substring_regex(names.values, _PLAINLY_INITIALS)))
    codes = names.codes
    if may_be_initials is not None:  # those rows take their value from a second copy
        short = _unusual_short_words(names.values)
        codes = codes + len(words) * may_be_initials.astype(np.int32)
        words = pa.concat_arrays([words, pc.if_else(short, _spelt_out(names.values, short), words)])
    codes = codes.astype(np.intp)
    pieces = pc.split_pattern(pc.binary_join_element_wise(words, "--", ""), "-")
    first, second, third = (Coded.of(pc.list_element(pieces, place)).take(codes) for place in range(3))
    return first, second, third


def _unusual_short_words(words: pa.Array) -> Mask:
    """Those of two letters but common names, and of three that are no one's name, shaped as initials may be."""
    short = np.flatnonzero(to_numpy(pc.binary_length(words)) <= 3)
    chosen = words.take(short)
    births = census().births_of(chosen)
    two, three = (
        to_numpy(pc.match_substring_regex(chosen, one)) for one in (_PERHAPS_INITIALS, _PERHAPS_THREE_INITIALS)
    )
    return flags_at(short[(two & (births < _BIRTHS_OF_A_TWO_LETTER_NAME)) | (three & (births == 0))], len(words))


def _spelt_out(words: pa.Array, chosen: Mask) -> pa.Array:
    """The chosen words letter by letter, unless they are written abbreviations or listed names: Wm, Ib."""
    whole = sole_formal_names(WordList("equivalents")).keys() | listed_forenames().keys()
    return map_where(words, pa.array(chosen), lambda word: word if word in whole else "-".join(word))
