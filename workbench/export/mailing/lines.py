"""The lines of many envelopes, and how they are made to fit a number of lines and a length."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.arrays import Ints, lowest_in_group, offsets_of, spans, to_numpy
from workbench.core.coded import Coded, strings
from workbench.parsing.text.words import envelope_words

_BETWEEN = ", "


@dataclass(frozen=True)
class Lines:
    """Each envelope's lines, end to end. The values of `text` may repeat."""

    counts: Ints
    text: Coded
    last: Ints  # how many of each envelope's lines hold its town, postcode and country

    @staticmethod
    def of(envelopes: Sequence[Sequence[str]], last: Ints) -> "Lines":
        counts = np.array(list(map(len, envelopes)), np.int32)
        return Lines(counts, Coded.of(strings(chain.from_iterable(envelopes))), last)

    @staticmethod
    def end_to_end(parts: Sequence["Lines"]) -> "Lines":
        if len(parts) == 1:
            return parts[0]
        starts = np.cumsum([0, *(len(part.text.values) for part in parts)]).tolist()
        codes = np.concatenate([part.text.codes + start for part, start in zip(parts, starts, strict=False)])
        counts, last = np.concatenate([part.counts for part in parts]), np.concatenate([part.last for part in parts])
        return Lines(counts, Coded(codes, pa.concat_arrays([part.text.values for part in parts])), last)

    def __len__(self) -> int:
        return len(self.counts)

    @cached_property
    def starts(self) -> Ints:
        return offsets_of(self.counts)[:-1]

    @cached_property
    def envelope(self) -> Ints:
        """Whose each line is."""
        return np.repeat(np.arange(len(self), dtype=np.int32), self.counts)

    @cached_property
    def lengths(self) -> Ints:
        return to_numpy(pc.utf8_length(self.text.values)).take(self.text.codes)

    def longest(self) -> Ints:
        longest = np.zeros(len(self), np.int32)
        np.maximum.at(longest, self.envelope, self.lengths)
        return longest

    def line(self, place: int, chosen: Ints) -> pa.Array:
        """Of each chosen envelope, counting from 0; blank where it has fewer."""
        if not (has := self.counts.take(chosen) > place).any():
            return pa.repeat("", len(chosen))
        return self.text.values.take(self.text.codes.take(self.starts.take(chosen) + place, mode="clip") * has)

    def take(self, chosen: Ints) -> "Lines":
        counts = self.counts.take(chosen)
        return Lines(counts, self.text.take(spans(self.starts.take(chosen), counts)), self.last.take(chosen))

    def to_lists(self) -> list[list[str]]:
        offsets = offsets_of(self.counts).astype(np.int32)
        envelopes: list[list[str]] = pa.ListArray.from_arrays(offsets, self.text.text()).to_pylist()
        return envelopes

    def without(self, lines: Ints) -> "Lines":
        if not len(lines):
            return self
        counts = self.counts - np.bincount(self.envelope.take(lines), minlength=len(self))
        return Lines(counts, Coded(np.delete(self.text.codes, lines), self.text.values), self.last)

    def replaced(self, chosen: Ints, others: "Lines") -> "Lines":
        order = np.arange(len(self))
        order[chosen] = len(self) + np.arange(len(chosen))
        return Lines.end_to_end([self, others]).take(order) if len(chosen) else self


def joined_to(lines: Lines, most: int) -> Lines:
    """With no more lines than this. The shortest neighbours are joined first, and the last lines only if they must."""
    if not len(crowded := np.flatnonzero(lines.counts > most)):
        return lines
    some = lines.take(crowded)
    after = some.counts.take(some.envelope) - 1 - (np.arange(len(some.text)) - some.starts.take(some.envelope))
    cost = (some.lengths + np.roll(some.lengths, -1)).astype(np.int64)
    cost += (int(cost.max()) + 1) * ((after <= some.last.take(some.envelope)).astype(int) + 2 * (after == 0))
    first = lowest_in_group(some.envelope, cost * len(cost) + np.arange(len(cost))).take(some.starts)
    pairs = pc.binary_join_element_wise(some.text.take(first).text(), some.text.take(first + 1).text(), _BETWEEN)
    codes = some.text.codes.copy()
    codes[first] = len(some.text.values) + np.arange(len(first))
    text = Coded(np.delete(codes, first + 1), pa.concat_arrays([some.text.values, pairs])).compact()
    return lines.replaced(
        crowded, joined_to(Lines(some.counts - 1, text, np.minimum(some.last, some.counts - 1)), most)
    )


def fitted(lines: Lines, most: int, limit: int) -> Lines:
    """With no more lines than `most` and, as far as rules can, none longer than `limit`."""
    lines = joined_to(lines, most)
    if not limit:
        return lines
    long = np.flatnonzero(lines.longest() > limit)
    some = lines.take(long)
    refitted = [_fit(one, last, most, limit) for one, last in zip(some.to_lists(), some.last.tolist(), strict=True)]
    return lines.replaced(long, Lines.of(refitted, some.last))


def _fit(lines: list[str], last: int, most: int, limit: int) -> list[str]:
    """Wrapped, if there is room; else with short forms; else with the lines above the town run together."""
    wrapped = [part for line in lines for part in _wrapped(line, limit)]
    if len(wrapped) <= most:
        return wrapped
    upper, lower = lines[: len(lines) - last], lines[len(lines) - last :]
    short = [_shortened(line) if len(line) > limit else line for line in upper]
    for attempt in short, [_BETWEEN.join(upper)], [_shortened(_BETWEEN.join(upper))]:
        if len(wrapped := [part for line in (*attempt, *lower) for part in _wrapped(line, limit)]) <= most:
            return wrapped
    return short + lower


def _wrapped(line: str, limit: int) -> list[str]:
    """Broken after a comma if one is late enough, else at a space; never in a word, or before a closing number."""
    parts = []
    while len(line) > limit and " " in line:
        comma, space = line.rfind(", ", limit // 3, limit + 1), line.rfind(" ", 0, limit + 1)
        if re.fullmatch(r" \S*\d\S*", line[space:]) and " " in line[:space]:
            space = line.rfind(" ", 0, space)
        end = comma + 1 if comma > 0 else space if space > 0 else line.index(" ")
        parts.append(line[:end].rstrip(","))
        line = line[end + 1 :]
    return [part for part in (*parts, line) if part]


def _shortened(line: str) -> str:
    def short(word: re.Match[str]) -> str:
        form = envelope_words("short_forms").get(word[0].upper(), word[0])
        return form.capitalize() if len(form) < len(word[0]) else word[0]

    return re.sub(r"(?<=[^\d,] )[^\W\d]+(?![\w'’-])", short, line)
