"""Builds a key for every row, as a number that rows with the same value share."""

from dataclasses import dataclass

import numpy as np
import pyarrow.compute as pc

from workbench.core.arrays import Ints, Mask, number_rows
from workbench.core.coded import Coded
from workbench.core.store.pageable import Pageable, Paged
from workbench.engine.cache import KEY, remembered
from workbench.engine.prepare.fields import Compound, Fields
from workbench.engine.prepare.values import compound_of
from workbench.engine.result import KeyStatistics
from workbench.settings.grammar import parse_key
from workbench.settings.schema import Settings

NO_KEY = -1


@dataclass(frozen=True)
class BuiltKey(Pageable):
    text: str
    numbers: Paged[Ints]  # NO_KEY where the key is not built
    columns: tuple[Coded, ...]

    def values(self, rows: Ints) -> list[str]:
        """The key of these rows, for people to read."""
        joined = pc.binary_join_element_wise(*(column.take(rows).text() for column in self.columns), " ")
        return [" ".join(value.split()) for value in joined.to_pylist()]


def build_key(fields: Fields, text: str, settings: Settings) -> BuiltKey:
    """Raises ExpressionError if the key names a column that no list has."""
    parts = _parts(fields, text)
    required = [compound.filled for compound, optional in parts if not (optional or settings.keys.allow_blank)]
    built = np.logical_and.reduce(required) if required else np.logical_or.reduce([one.filled for one, _ in parts])
    return _number(text, [compound for compound, _ in parts], built)


remembered_key = remembered(KEY)(build_key)


def dynamic_keys(fields: Fields, text: str) -> list[BuiltKey]:
    """For each field that some rows lack, the rest of the key, where it would find those rows a partner."""
    compounds = [compound for compound, _ in _parts(fields, text)]
    keys = []
    for place, missing in enumerate(compounds if len(compounds) > 1 else []):
        rest = compounds[:place] + compounds[place + 1 :]
        key = _number(f"{text}, without field {place + 1}", rest, np.logical_and.reduce([one.filled for one in rest]))
        needed = np.isin(key.numbers, key.numbers[~missing.filled]) & (key.numbers != NO_KEY)
        if needed.any():
            keys.append(BuiltKey(key.text, np.where(needed, key.numbers, NO_KEY), key.columns))
    return keys


def only_in(numbers: Ints, rows: Mask) -> Ints:
    """NO_KEY, in which every bit is set, outside these rows. Several times as fast as `np.where`."""
    kept: Ints = numbers | (rows.view(np.int8) - np.int8(1))
    return kept


def group_sizes(numbers: Ints) -> Ints:
    return np.bincount(np.add(numbers, 1, dtype=np.intp), minlength=1)[1:]


def key_statistics(text: str, exact: bool, built: Mask, sizes: Ints, comparisons: int) -> KeyStatistics:
    how_many = np.bincount(sizes.compress(sizes > 1))
    covered = int(np.count_nonzero(built))
    by_size = {int(size): int(how_many[size]) for size in np.flatnonzero(how_many)}
    return KeyStatistics(
        text, exact, covered, len(built) - covered, int(how_many.sum()), int(sizes.max(initial=0)), comparisons, by_size
    )


def _parts(fields: Fields, text: str) -> list[tuple[Compound, bool]]:
    return [(compound_of(fields, part.value, text), part.optional) for part in parse_key(text).parts]


def _number(text: str, compounds: list[Compound], built: Mask) -> BuiltKey:
    columns = tuple(column for compound in compounds for column in compound.columns)
    numbers = columns[0].codes if len(columns) == 1 else number_rows([column.codes for column in columns])
    return BuiltKey(text, only_in(numbers, built), columns)
