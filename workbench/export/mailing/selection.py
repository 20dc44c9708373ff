"""Takes a quantity of rows, and deals rows into test cells. Both are the same at every export."""

from collections.abc import Sequence

import numpy as np

from workbench.core.arrays import Ints
from workbench.settings.output.mailing import MailingCell


def picked(rows: Ints, quantity: int | None, pick: str) -> Ints:
    """The positions of those taken, rising. A row's luck is its own, so a larger random quantity keeps a smaller."""
    if quantity is None or quantity >= len(rows):
        return np.arange(len(rows))
    if pick == "first":
        return np.arange(quantity)
    if pick == "nth":
        return np.arange(quantity) * len(rows) // quantity
    return np.sort(np.argpartition(_luck(rows), quantity)[:quantity])


def dealt(count: int, cells: Sequence[MailingCell]) -> Ints:
    """A cell for each of so many rows. Cells take turns by their shares, so each has its share of every list."""
    if len(cells) < 2:
        return np.zeros(count, np.int32)
    shares = np.array([cell.share for cell in cells])
    shares /= shares.max()
    exact = shares / shares.sum() * count
    sizes = np.floor(exact).astype(np.int64)
    sizes[np.argsort(sizes - exact, kind="stable")[: count - sizes.sum()]] += 1
    turns = np.concatenate([(np.arange(size) + 0.5) / max(size, 1) for size in sizes])
    return np.repeat(np.arange(len(cells), dtype=np.int32), sizes).take(np.argsort(turns, kind="stable"))


def _luck(rows: Ints) -> Ints:
    """A different number for each row, with no pattern: the finaliser of SplitMix64."""
    luck = (rows.astype(np.uint64) + np.uint64(1)) * np.uint64(0x9E3779B97F4A7C15)
    for shift, factor in (30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB), (31, 1):
        luck = (luck ^ (luck >> np.uint64(shift))) * np.uint64(factor)
    return luck
