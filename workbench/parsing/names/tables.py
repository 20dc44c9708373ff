"""The built-in counts of the world's forenames and surnames. `resources/words/derive_names.py` makes them."""

import weakref
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cache, cached_property
from importlib.resources import files

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.arrays import Ints, Mask, distinct, sort_with_order, spans, text_bytes, to_numpy
from workbench.core.coded import strings

POPULATION = 300_000_000  # the counts are among this many people
KNOWN_SURNAME = 300  # bearers
# The census's groups in which forenames and surnames go together, each with its share of the population.
GROUP_SHARES = {"asian": 0.065, "hispanic": 0.18}
_USES_OF_A_USUAL_RUN = 3  # of three letters
_BUCKET_BITS = 20


@dataclass(frozen=True)
class NameTable:
    """Folded names. The first is the blank, which stands for any word that the table lacks."""

    names: pa.Array
    counts: Ints
    percents: dict[str, Ints]  # of each name's bearers, by group
    _found: dict[int, Ints] = field(default_factory=dict, repr=False)

    @staticmethod
    def of(counted: pa.Table, more: Collection[str] = (), count: int = 0) -> "NameTable":
        """The counted names, then `more`, each with this count."""

        def padded(column: str, value: int) -> Ints:
            own = to_numpy(counted[column].combine_chunks())
            return np.concatenate([np.zeros(1, own.dtype), own, np.full(len(more), value, own.dtype)])

        names = pa.concat_arrays([strings([""]), *counted["name"].chunks, strings(more)])
        return NameTable(names, padded("count", count), {group: padded(group, 0) for group in GROUP_SHARES})

    def find(self, words: pa.Array) -> Ints:
        """Each word's place in the table. It is remembered for as long as `words` lives, since many ask."""
        if (places := self._found.get(id(words))) is None:
            # Hashing the whole table would cost more than reading most lists.
            (buckets, order), sought = self._by_bucket, distinct(_buckets(words))
            starts = np.searchsorted(buckets, sought)
            entries = order.take(spans(starts, np.searchsorted(buckets, sought, side="right") - starts))
            found = pc.index_in(words, self.names.take(entries)).fill_null(len(entries))
            places = self._found[id(words)] = np.append(entries, [0]).astype(np.int32).take(to_numpy(found))
            weakref.finalize(words, self._found.pop, id(words), None)
        return places

    def count(self, words: pa.Array) -> Ints:
        return self.counts.take(self.find(words))

    def spelt_like_names(self, words: pa.Array) -> Mask:
        """Whether every run of three letters in a word, its ends included, is found in several names."""
        runs, owner = _runs_of_letters(words)
        return np.bincount(owner[~self._usual_runs[runs]], minlength=len(words)) == 0

    @cached_property
    def _by_bucket(self) -> tuple[Ints, Ints]:
        buckets, order = sort_with_order(_buckets(self.names))
        return buckets.astype(np.int32), order

    @cached_property
    def _usual_runs(self) -> Mask:
        return np.bincount(_runs_of_letters(self.names)[0], minlength=1 << 15) >= _USES_OF_A_USUAL_RUN


def read_table(name: str) -> pa.Table:
    packed = (files("workbench.resources") / "words" / f"{name}.arrow").read_bytes()
    return pa.ipc.open_file(packed, options=pa.ipc.IpcReadOptions(use_threads=False)).read_all()


@cache
def surname_table() -> NameTable:
    return NameTable.of(read_table("surnames"))


def _buckets(words: pa.Array) -> Ints:
    """A hash of each word's first eight bytes."""
    data, bounds = text_bytes(words)
    padded = bytes(data) + bytes(8)
    heads = np.ndarray(len(padded) - 7, "<u8", padded, strides=1)[bounds[:-1]]
    heads <<= (64 - 8 * np.clip(np.diff(bounds), 1, 8)).astype(np.uint64)
    heads *= np.diff(bounds) > 0
    buckets: Ints = (
        (heads ^ heads >> np.uint64(32)) * np.uint64(0x9E3779B97F4A7C15) >> np.uint64(64 - _BUCKET_BITS)
    ).astype(np.int32)
    return buckets


def _runs_of_letters(words: pa.Array) -> tuple[Ints, Ints]:
    """A number for each letter with its two neighbours, and the place of its word."""
    data, bounds = text_bytes(pc.binary_join_element_wise(" ", words, " ", ""))
    letters = (np.frombuffer(data, np.uint8) & 31).astype(np.int16)
    inside = letters[1:-1] != 0
    runs = letters[:-2] << 10 | letters[1:-1] << 5 | letters[2:]
    return runs[inside], np.repeat(np.arange(len(words), dtype=np.int32), np.diff(bounds))[1:-1][inside]
