"""Finds the pieces of an address that say again what another has said."""

import re

import numpy as np

from workbench.core.arrays import Ints, Mask, first_alike, text_bytes
from workbench.core.coded import Coded
from workbench.export.mailing.kinds import STREET_TYPES, UNITS
from workbench.parsing.addresses.vocabulary import words_of_kinds
from workbench.parsing.text.folding import plain_words
from workbench.parsing.text.words import envelope_words

_OPENING = np.dtype(np.uint32)  # so many bytes of each piece are compared with its neighbour's
_ANY_CASE = np.uint32(0x20202020)

_SHORTENED = (*STREET_TYPES, *UNITS, "weak_street_type", "building")


def repeats(typed: Coded, row: Ints, may_go: Mask, is_firm: Mask, is_placed: Mask) -> Ints:
    """Of a row's pieces that say the same, all but the one that `is_placed` in its own column, or else the first."""
    places = np.flatnonzero(_suspects(typed, row, is_firm) & may_go)
    places = places[np.argsort(~is_placed[places], kind="stable")]
    text, row, own = typed.take(places).compact(), row.take(places), np.arange(len(places))
    first = first_alike([row, text.map(_meaning).codes])
    again = (first != own) & ~is_firm[places[first]] & ~is_firm[places]
    # A school may be named for its town, so only what comes straight after a firm can repeat it.
    opens = np.flatnonzero(is_firm[places] | (np.roll(is_firm, 1)[places] & ~is_placed[places]))
    first = first_alike([row[opens], text.take(opens).map(_meaning_of_a_firm).codes])
    again[opens] |= first != np.arange(len(opens))
    return places[again]


def _suspects(typed: Coded, row: Ints, is_firm: Mask) -> Mask:
    """Those with the letters of another in the row; neighbours that open alike; and a firm and its line with The."""
    data, bounds = text_bytes(typed.values)
    padded = np.append(np.frombuffer(data, np.uint8), np.zeros(_OPENING.itemsize, np.uint8))
    letters = _fingerprints(padded, bounds).take(typed.codes)
    openings = (np.ndarray(len(data) + 1, _OPENING, padded, strides=1)[bounds[:-1]] | _ANY_CASE).take(typed.codes)
    suspect = np.zeros(len(row), bool)
    for apart in range(1, int(np.bincount(row).max(initial=0))):
        same = letters[apart:] == letters[:-apart]
        if apart == 1:
            same |= (openings[1:] == openings[:-1]) | _differ_by_an_article(openings, is_firm)
        same &= row[apart:] == row[:-apart]
        suspect[apart:] |= same
        suspect[:-apart] |= same
    return suspect


def _differ_by_an_article(openings: Ints, is_firm: Mask) -> Mask:
    heads = (f"{word} ".encode() for word in envelope_words("article"))
    articles = [np.frombuffer(one, _OPENING)[0] | _ANY_CASE for one in heads if len(one) == _OPENING.itemsize]
    has_article = np.isin(openings, articles)
    differ: Mask = is_firm[:-1] & (has_article[1:] != has_article[:-1])
    return differ


def _fingerprints(codes: Ints, bounds: Ints) -> Ints:
    """Numbers that are equal for two values that differ only in case, spaces and stops, and for few others."""
    letters = (codes & np.uint8(31)) * (codes.view(np.int8) >= ord("0"))
    sums: Ints = np.add.reduceat(letters * letters * letters + letters, bounds[:-1], dtype=np.uint16)
    return sums


def _meaning(piece: str) -> str:
    """The same for 2 Elm Dr and 2 ELM DRIVE, but not for 1-2 and 12."""
    words = plain_words(re.sub(r"(?<=\d)[^\w ]+(?=\d)", "x", piece)).split()
    return "".join(words_of_kinds(*_SHORTENED).get(word, word) for word in words)


def _meaning_of_a_firm(piece: str) -> str:
    first, _, rest = piece.partition(" ")
    return _meaning(rest if " " in rest and first.upper() in envelope_words("article") else piece)
