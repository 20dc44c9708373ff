"""Finds every pair of texts within a Levenshtein distance, without measuring most of the others.

The alphabet is dealt into a few classes, and texts are put in bins by how many letters of each class they have. An
edit adds one to at most one count and takes one from at most one, so only nearby bins can hold a match.
"""

from collections.abc import Callable, Iterator

import numpy as np
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import Matcher

from workbench.core.arrays import Ints, number_rows, offsets_of, sort_with_order, spans
from workbench.core.workers import Workers

Near = tuple[Ints, Ints, Ints]  # queries, choices and their distances

_MOST_CLASSES = 8
_TEXTS_IN_A_BIN = 24  # on average; with fewer, setting a comparison up costs more than the bins save
_PAIRS_AT_ONCE = 4_000_000


def near_pairs(
    queries: list[str], choices: list[str], most: int, keep: Callable[[Near], Near], workers: Workers
) -> Near:
    """The pairs at most `most` edits apart that `keep` returns. Each call of it gets all the pairs of some queries."""
    query_counts, choice_counts = _class_counts(queries, choices)
    query_texts, choice_texts = np.array(queries, object), np.array(choices, object)
    query_order, query_starts = _bins(query_counts)
    choice_order, choice_starts = _bins(choice_counts)
    held = np.ascontiguousarray(choice_counts[choice_order[choice_starts[:-1]]].T)
    held_lengths, sizes = held.sum(axis=0), np.diff(choice_starts)

    def search(some: Ints) -> Near:
        counts = query_counts[some[0]]
        gained = np.maximum(held - counts[:, None], 0).sum(axis=0)
        nearby = np.flatnonzero(np.maximum(gained, gained - held_lengths + counts.sum()) <= most)
        among = choice_order[spans(choice_starts[nearby], sizes[nearby])]
        matcher, found = Matcher(choice_texts[among].tolist(), Levenshtein.distance), []
        for part in _parts(some, len(among)):
            workers.progress.check()
            ends, places, distances = matcher.within(query_texts[part].tolist(), score_cutoff=most)
            found.append(keep((np.repeat(part, np.diff(ends)), among[places], distances)))
        return _end_to_end(found)

    return _end_to_end(workers.map(search, np.split(query_order, query_starts[1:])[:-1], "Looking up"))


def _class_counts(queries: list[str], choices: list[str]) -> list[Ints]:
    """For each text, its letters in each class. There are as many classes as leave the queries' bins well filled."""
    texts = [*queries, *choices]
    letters = np.frombuffer("".join(texts).encode("utf-32-le"), np.uint32)
    owner = np.repeat(np.arange(len(texts)), np.fromiter(map(len, texts), np.int64, len(texts)))
    rank = np.argsort(np.argsort(-np.bincount(letters), kind="stable"))[letters]
    for classes in range(1, _MOST_CLASSES + 1):
        finer = np.bincount(owner * classes + rank % classes, minlength=len(texts) * classes).reshape(-1, classes)
        if classes > 1 and (len(_bins(finer[: len(queries)])[1]) - 1) * _TEXTS_IN_A_BIN > len(queries):
            break
        counts = finer.astype(np.int32)
    return np.split(counts, [len(queries)])


def _bins(counts: Ints) -> tuple[Ints, Ints]:
    """The texts in order of bin, and where each bin starts and the last ends."""
    numbers = number_rows(list(counts.T))
    return sort_with_order(numbers)[1], offsets_of(np.bincount(numbers))


def _parts(queries: Ints, choices: int) -> Iterator[Ints]:
    size = max(_PAIRS_AT_ONCE // max(choices, 1), 1)
    return (queries[start : start + size] for start in range(0, len(queries) if choices else 0, size))


def _end_to_end(found: list[Near]) -> Near:
    queries, choices, distances = (
        np.concatenate([np.zeros(0, np.int32), *(one[column].astype(np.int32) for one in found)]) for column in range(3)
    )
    return queries, choices, distances
