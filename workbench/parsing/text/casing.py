"""Capitals for a part of a name, and for a line of an envelope."""

import re
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.arrays import Ints, Mask, to_numpy
from workbench.core.coded import Coded, are_listed, map_where, strings
from workbench.locales import by_reading
from workbench.locales.addresses import AddressWord
from workbench.locales.envelope import EnvelopeWord
from workbench.parsing.text.folding import fold_text
from workbench.parsing.text.words import address_words, dictionary_words, envelope_words, name_words

_AFTER_PREFIX = re.compile(r"\b(Mc(?=\w\w)|[OD]['’])(\w)")
_BARREL = re.compile(r"[^-]+")
_WORD = re.compile(r"[^\W_]+(?:['’][^\W_]+)*")
_NO_VOWEL = "^[B-DF-HJ-NP-TV-XZ]+$"
_NUMBERS = r"^[\d#,./-]*(?:\d[A-Z][,./-][\d,./-]*)*(?:\d[A-Z])?$"
_LONGEST_INITIALS = 3  # of a firm, where they could be read as a word
_SMALL: tuple[EnvelopeWord, ...] = ("small", "article")
_ABBREVIATED: tuple[AddressWord, ...] = (
    "street_type", "weak_street_type", "rare_street_type", "ambiguous_street_type", "route", "flat", "block", "floor",
    "weak_unit", "storey", "building", "abbreviation", "direction", "number_word",
)  # fmt: skip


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


def well_cased_text(values: pa.Array, names_firms: bool = False) -> pa.Array:
    """Text that is all in capitals or all small, in proper case: 12A St John's Rd NW. Any other is left as typed.

    With `names_firms`, a short word that is not known is taken for initials: ABC Plumbing.
    """
    others = pc.invert(pc.string_is_ascii(values))  # only these need the slow tests
    chosen, accented = pc.or_(pc.ascii_is_upper(values), pc.ascii_is_lower(values)), values.filter(others)
    chosen = pc.replace_with_mask(chosen, others, pc.or_(pc.utf8_is_upper(accented), pc.utf8_is_lower(accented)))
    if not chosen.true_count:
        return values
    split = pc.split_pattern(values.filter(chosen), " ")
    typed = Coded.of(split.values)
    cased = _cased_words(typed.values, names_firms)
    small = typed.codes + len(cased) * _stand_small(typed, to_numpy(split.offsets), names_firms)
    words = pa.concat_arrays([cased, pc.utf8_lower(cased)]).take(small)
    return pc.replace_with_mask(values, chosen, pc.binary_join(pa.ListArray.from_arrays(split.offsets, words), " "))


def _stand_small(words: Coded, offsets: Ints, names_firms: bool) -> Mask:
    """The words such as "of" that stand between two others: Isle of Wight, but 1 The Green and Lean To.

    After a number they open a street's name, but not a firm's: Class of 1985 of Ely.
    """
    upper = pc.utf8_upper(words.values)
    joins, article = (words.look_up(are_listed(upper, envelope_words(kind))) for kind in _SMALL)
    follows_word = np.roll(words.look_up(to_numpy(pc.match_substring_regex(upper, r"(?:^|\pL['’.]?)\pL\.?$"))), 1)
    small: Mask = (joins & (follows_word | names_firms)) | (article & np.roll(joins, 1))
    small[offsets[:-1]] = small[offsets[1:] - 1] = False
    return small


def _cased_words(words: pa.Array, names_firms: bool) -> pa.Array:
    upper, known = pc.ascii_upper(words), _not_initials(names_firms)
    short = f"|^.{{1,{_LONGEST_INITIALS}}}$" * names_firms
    special = pc.or_(
        pc.match_substring_regex(upper, f"{_NO_VOWEL}|^MC{short}"),
        pc.is_in(upper, strings(envelope_words("capitals"))),
    )
    # Title case is right for a plain word, and for a number such as 12A or 3-5.
    plain = pc.or_(pc.and_not(pc.ascii_is_alpha(words), special), pc.match_substring_regex(upper, _NUMBERS))
    case = partial(_case_run, known=known, names_firms=names_firms)
    return map_where(pc.if_else(plain, pc.ascii_title(words), words), pc.invert(plain), partial(_WORD.sub, case))


@by_reading()
def _not_initials(names_firms: bool) -> frozenset[str]:
    """The words that are known to be words, however short or lacking in vowels."""
    known = frozenset(envelope_words("short_forms")).union(*map(address_words, _ABBREVIATED))
    if not names_firms:
        return known
    short = dictionary_words().filter(pc.less_equal(pc.binary_length(dictionary_words()), _LONGEST_INITIALS))
    return known.union(
        short.to_pylist(), envelope_words("short_words"), name_words("particle"), *map(envelope_words, _SMALL)
    )


def _case_run(found: re.Match[str], known: frozenset[str], names_firms: bool) -> str:
    """One run of letters and digits, of a word that may have several: Stoke-on-Trent."""
    run, folded = found[0], fold_text(found[0])
    if re.search(r"\d", run):
        is_ordinal = re.sub(r"^\d+", "", folded) in ordinal_endings()
        return run.lower() if is_ordinal else re.sub(r"[^\W\d]{4,}", lambda word: word[0].capitalize(), run.upper())
    between_hyphens = found.string[: found.start()].endswith("-") and found.string[found.end() :].startswith("-")
    if between_hyphens and any(folded in envelope_words(kind) for kind in _SMALL):
        return run.lower()
    if re.fullmatch(r"\w{1,2}&\w{1,2}", found.string):
        return run.upper()
    is_short = names_firms and len(run) <= _LONGEST_INITIALS and folded.isalpha()
    if folded in envelope_words("capitals") or (folded not in known and (is_short or re.match(_NO_VOWEL, folded))):
        return run.upper()
    return _AFTER_PREFIX.sub(lambda part: part[1] + part[2].upper(), run.capitalize())


@by_reading()
def ordinal_endings() -> set[str]:
    return {standard.lstrip("0123456789") for standard in set(address_words("ordinal").values())} - {""}
