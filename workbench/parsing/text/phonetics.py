"""Codes that are equal for words that sound alike."""

import re
from functools import cache

import jellyfish
import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.coded import map_text, map_where, strings
from workbench.locales import lexicons_always_in_use

_SPELLINGS = [
    (re.compile(pattern, re.MULTILINE), sound)
    for pattern, sound in [
        ("PH", "F"),
        ("CK|C(?![EIYH])|CH(?=[RL])|Q", "K"),
        ("C(?=[EIY])|Z", "S"),
        (r"(.)\1E$", r"\1"),
        ("(?:IE|EY|EIGH)$|EE|Y", "I"),
        ("OO", "U"),
        (r"(?<=[AOU])E(?=[^AEIOU\n].)", ""),
        (r"(?<=[^CSTAEIOU\n])H|(?<=[AEIOU])H(?![AEIOU])", ""),
        (r"(.)\1", r"\1"),
    ]
]
_SURNAME_SPELLINGS = [
    (re.compile(pattern, re.MULTILINE), sound)
    for pattern, sound in [
        ("^MAC", "MC"),
        ("MP(?=[ST])", "M"),
        ("S[EO]N$", "SON"),
        (r"(?<=[^AEI\n])E(?=S?$)", ""),
        ("E[AIY]|IE", "EE"),
        ("OW", "OU"),
        ("V(?=EN)", "F"),
    ]
]


def sounds(words: pa.Array, method: str, loose_from: int) -> pa.Array:
    """A code for each folded, squeezed word. `dynamic` is `loose` from `loose_from` syllables, else `strict`."""
    if method == "none":
        return words
    latin = pc.ascii_is_alpha(words)
    letters = pc.if_else(latin, words, "")
    codes = map_text(letters, jellyfish.soundex) if method == "soundex" else _metaphone(letters, method, loose_from)
    others = map_where(words, pc.invert(pc.string_is_ascii(words)), _short_spelling)
    return pc.if_else(pc.equal(codes, ""), others, codes)


def spelling_key(forename: str) -> str:
    """Equal for spellings of one name (Catherine, Katherine), and unlike `sounds` apart for Jean and Joan."""
    for pattern, sound in _SPELLINGS:
        forename = pattern.sub(sound, forename)
    return forename


def spelling_keys(names: pa.Array, surnames: bool = False) -> pa.Array:
    """The `spelling_key` of each. Surnames have further spellings: Reid and Reed, but not Burton and Barton."""
    lines = "\n".join(names.to_pylist())  # one search of them all costs a tenth of one for each
    for pattern, sound in _SURNAME_SPELLINGS if surnames else ():
        lines = pattern.sub(sound, lines)
    return strings(spelling_key(lines).split("\n")[: len(names)])


def _metaphone(words: pa.Array, method: str, loose_from: int) -> pa.Array:
    codes = map_text(words, jellyfish.metaphone)
    for heard, same in ("0", "T"), ("MPS", "MS"), ("MPT", "MT"), ("KK", "K"), ("TT", "T"), ("SS", "S"):
        codes = pc.replace_substring(codes, heard, same)
    if method == "loose":
        return codes
    from_vowel = pc.ascii_ltrim(words, "BCDFGHJKLMNPQRSTVWXZ")
    vowel = pc.replace_substring(pc.utf8_slice_codeunits(from_vowel, 0, 1), "Y", "I")
    strict = pc.binary_join_element_wise(codes, pc.ascii_lower(vowel), "")
    if method == "strict":
        return strict
    # A final E is silent, so it starts no syllable.
    long = pc.match_substring_regex(
        pc.ascii_rtrim(words, "E"), f"(?:[AEIOUY][^AEIOUY]+[AEIOUY]*?){{{loose_from - 1}}}[AEIOUY]"
    )
    return pc.if_else(long, codes, strict)


def _short_spelling(word: str) -> str:
    """Without the vowel letters that its script may leave out inside a word. Other scripts stand for themselves."""
    return word[0] + word[1:-1].translate(_optional_vowels()) + word[-1] if len(word) > 2 else word


@cache
def _optional_vowels() -> dict[int, None]:
    return {ord(letter): None for one in lexicons_always_in_use() for letter in one.script.optional_vowels}
