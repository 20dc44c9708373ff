"""Dataclasses whose fields are arrays of one length, treated as tables."""

from collections.abc import Sequence
from dataclasses import fields
from typing import Any, TypeVar

import numpy as np

from workbench.core.arrays import Ints, Mask

Table = TypeVar("Table")


def columns_of(table: Any) -> list[Ints]:
    return [getattr(table, field.name) for field in fields(table)]


def taken(table: Table, chosen: Ints | Mask | slice) -> Table:
    if isinstance(chosen, slice):
        return type(table)(*(column[chosen] for column in columns_of(table)))
    places = np.flatnonzero(chosen) if chosen.dtype == bool else chosen
    return type(table)(*(column.take(places, axis=0) for column in columns_of(table)))


def end_to_end(tables: Sequence[Table]) -> Table:
    """There must be at least one."""
    return type(tables[0])(*map(np.concatenate, zip(*map(columns_of, tables), strict=True)))
