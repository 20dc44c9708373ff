"""Lets an object's long arrays live in a store, while the code that reads them sees plain arrays.

    @dataclass(frozen=True)
    class Column(Pageable):
        codes: Paged[Ints]

`Column(codes)` holds its array as any object does. After `keep(column, store)`, the array is a block of the store, and
reading `column.codes` reads that block.
"""

import inspect
from collections.abc import Callable
from dataclasses import is_dataclass
from typing import Annotated, Any, Generic, TypeVar

import numpy as np

from workbench.core.store.blocks import Block
from workbench.core.store.store import Store

T = TypeVar("T")

_BLOCKS = "_blocks"  # where a kept object holds its `_Blocks`
_MARK = "paged"
Paged = Annotated[T, _MARK]  # an attribute of a `Pageable`: an array, or a tuple of them, that is never changed


class Pageable:
    """A class with `Paged` attributes or a `paged_property`."""

    def __init_subclass__(cls) -> None:
        for name, annotation in inspect.get_annotations(cls).items():
            if _MARK in getattr(annotation, "__metadata__", ()):
                setattr(cls, name, _PagedAttribute(name))

    def forget(self, name: str) -> None:
        """Let go of a `paged_property`, which is worked out again if it is read."""
        vars(self).pop(name, None)
        if blocks := vars(self).get(_BLOCKS):
            blocks.by_name.pop(name, None)


class _PagedAttribute:
    """Reads an attribute's block. Python asks this only when the object does not hold the array itself."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __get__(self, holder: Pageable | None, kind: type | None = None) -> Any:
        if holder is None:  # which tells a dataclass that the field has no default
            raise AttributeError(self._name)
        return vars(holder)[_BLOCKS].read(self._name)


class paged_property(Generic[T]):
    """A `cached_property` of a `Pageable`, whose value is `Paged`."""

    def __init__(self, compute: Callable[[Any], T]) -> None:
        self._compute, self._name = compute, compute.__name__

    def __get__(self, holder: Pageable, kind: type | None = None) -> T:
        blocks: _Blocks | None = vars(holder).get(_BLOCKS)
        value: T
        if blocks and self._name in blocks.by_name:
            value = blocks.read(self._name)
        else:
            value = vars(holder)[self._name] = self._compute(holder)
            if blocks:
                blocks.take(holder, self._name, value)
        return value


def keep(output: object, store: Store) -> None:
    """Move into the store the `Paged` arrays of `output`, and of all that it holds.

    The search goes through tuples, lists, dicts, dataclasses and `Pageable`s. An array shorter than a block stays.
    """
    if isinstance(output, tuple | list | dict):
        for part in output.values() if isinstance(output, dict) else output:
            keep(part, store)
    elif isinstance(output, Pageable):
        if vars(output).setdefault(_BLOCKS, blocks := _Blocks(store)) is blocks:  # else it is kept already
            for name, value in list(vars(output).items()):
                if isinstance(vars(type(output)).get(name), _PagedAttribute | paged_property):
                    blocks.take(output, name, value)
                else:
                    keep(value, store)
    elif is_dataclass(output):
        keep(list(vars(output).values()), store)


class _Blocks:
    """The blocks of one kept object."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self.by_name: dict[str, Block | tuple[Block, ...]] = {}

    def read(self, name: str) -> Any:
        held = self.by_name[name]
        return tuple(block.get() for block in held) if isinstance(held, tuple) else held.get()

    def take(self, holder: Pageable, name: str, value: Any) -> None:
        """Take an attribute's value from the object, if it is long enough."""
        arrays = value if isinstance(value, tuple) else (value,)
        if all(isinstance(one, np.ndarray) and one.size >= self._store.limits.block_rows for one in arrays):
            blocks = tuple(map(self._store.put, arrays))
            self.by_name[name] = blocks if isinstance(value, tuple) else blocks[0]
            vars(holder).pop(name, None)
