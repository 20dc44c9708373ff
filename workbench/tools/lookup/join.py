"""Looks each value of a column up among the values of another."""

import sys
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import jellyfish
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.arrays import Ints, offsets_of, run_starts, sort_with_order, spans
from workbench.core.coded import Coded, Text, map_text, share
from workbench.core.errors import InputError
from workbench.core.progress import Progress
from workbench.core.workers import thread_pool
from workbench.parsing.text.folding import plain_words
from workbench.tools.lookup.distances import Near, near_pairs

if sys.version_info < (3, 14):
    from doublemetaphone import doublemetaphone
else:
    from metaphone import doublemetaphone

Method = Literal["levenshtein", "metaphone", "double_metaphone"]
MAX_DISTANCE = 1000
MAX_MATCHES = 20_000_000
MAX_MATCHING_BYTES = 1_000_000_000

_CODERS: dict[str, Callable[[str], tuple[str, ...]]] = {
    "metaphone": lambda word: (jellyfish.metaphone(word),),
    "double_metaphone": doublemetaphone,
}


@dataclass(frozen=True)
class LookupOptions:
    method: Method = "levenshtein"
    least: int = 0
    most: int = 0
    unique: bool = False
    separator: str = ","
    case_sensitive: bool = False

    def __post_init__(self) -> None:
        if not 0 <= self.least <= self.most <= MAX_DISTANCE:
            rule = f"from 0 to {MAX_DISTANCE}, with min no more than max"
            raise InputError(f"Distances run {rule}. Here min is {self.least} and max is {self.most}.")
        if self.method != "levenshtein" and self.most:
            raise InputError(f"min and max are Levenshtein distances, and {self.method} has none.")


def look_up(main: Text, reference: Text, options: LookupOptions, progress: Progress) -> tuple[pa.Array, pa.Array]:
    """For each main row, the matching reference values and the distance or code; both blank if there are none."""
    wanted, known = (_trimmed(Coded.of(cells)) for cells in (main, reference))
    find = _by_distance if options.method == "levenshtein" else _by_sound
    query, choice, value = find(wanted.values, known.values, options, progress)
    first = run_starts(query)
    if options.unique:
        query, choice, value, first = query[first], choice[first], value.take(np.flatnonzero(first)), first[first]
    lengths = pc.binary_length(known.values).to_numpy() + len(options.separator.encode())
    if (lengths[choice] * wanted.counts()[query]).sum() > MAX_MATCHING_BYTES:
        raise _too_many()
    counts = np.bincount(query, minlength=len(wanted.values))
    lists = pa.ListArray.from_arrays(offsets_of(counts).astype(np.int32), known.values.take(choice))
    values = pa.concat_arrays([pa.repeat("", 1), value.take(np.flatnonzero(first)).text()])
    place = np.cumsum(counts > 0) * (counts > 0)
    return pc.binary_join(lists, options.separator).take(wanted.codes), values.take(place[wanted.codes])


def _trimmed(cells: Coded) -> Coded:
    return cells.recode(pc.utf8_trim_whitespace(cells.values))


def _by_distance(
    wanted: pa.Array, known: pa.Array, options: LookupOptions, progress: Progress
) -> tuple[Ints, Ints, Coded]:
    """Queries, choices and distances, in the order in which they are listed."""

    def comparable(text: str) -> str:
        return unicodedata.normalize("NFC", text if options.case_sensitive else text.casefold())

    kept: list[int] = []

    def keep(near: Near) -> Near:
        query, choice, distance = near
        order = np.lexsort((choice, distance, query))
        order = order[distance[order] >= options.least]
        order = order[run_starts(query[order])] if options.unique else order
        kept.append(len(order))
        if len(order) and sum(kept) > MAX_MATCHES:
            raise _too_many()
        return query[order], choice[order], distance[order]

    queries, choices = (map_text(values[1:], comparable).to_pylist() for values in (wanted, known))
    with thread_pool(0, progress) as workers:
        query, choice, distance = near_pairs(queries, choices, options.most, keep, workers)
    query, order = sort_with_order(query)
    return query + 1, choice[order] + 1, Coded.of(pa.array(distance[order]).cast(pa.string()))


def _by_sound(
    wanted: pa.Array, known: pa.Array, options: LookupOptions, progress: Progress
) -> tuple[Ints, Ints, Coded]:
    """Queries, choices and the codes that they share, in the order in which they are listed."""
    own, theirs = (
        _sounds(wanted, options.method, progress.part(0, 0.5)),
        _sounds(known, options.method, progress.part(0.5, 1)),
    )
    own, theirs = share([own, theirs])
    each = len(own) // len(wanted)
    sizes = theirs.counts()
    starts, order = offsets_of(sizes), sort_with_order(theirs.codes)[1]
    sizes[0] = 0
    taken = np.minimum(sizes, 1 if options.unique else len(theirs))[own.codes]
    if taken.sum() > MAX_MATCHES:
        raise _too_many()
    entry = np.repeat(np.arange(len(own)), taken)
    query, choice = entry // each, order[spans(starts[own.codes], taken)] // each
    once = np.unique(query * len(known) + choice, return_index=True)[1]
    return query[once], choice[once], own.take(entry[once])


def _sounds(values: pa.Array, method: str, progress: Progress) -> Coded:
    """Each value's one or two codes, end to end. A number, or a word in another script, is its own code."""
    coder, known, codes = _CODERS[method], {}, []
    each = len(coder("A"))
    for place, value in enumerate(values.to_pylist()):
        if not place % 5000:
            progress.report("Working out sounds", place / len(values))
        words = plain_words(value).split()
        for word in words:
            if word not in known:
                heard = coder(word) if word.isascii() and word.isalpha() else ("",) * each
                known[word] = [code.strip() or heard[0] or word for code in heard]
        codes += [" ".join(known[word][which] for word in words) for which in range(each)]
    return Coded.of(pa.array(codes, pa.string()))


def _too_many() -> InputError:
    return InputError("So many values match that the output would pass its limit. Lower max, or keep only the best.")
