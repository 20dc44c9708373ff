"""Moves the long arrays of a stage's output into a store, so that code which reads them need not know."""

from collections.abc import Callable
from dataclasses import dataclass, field, is_dataclass
from typing import Any, Generic, TypeVar

import numpy as np

from workbench.core.store.blocks import Block
from workbench.core.store.store import Store

T = TypeVar("T")


@dataclass(frozen=True)
class _Kept:
    store: Store
    blocks: dict[str, Block | tuple[Block, ...]] = field(default_factory=dict)


def pageable(kind: type[T]) -> type[T]:
    """Lets `keep` take a class's arrays. Reading such an attribute then reads its block."""
    setattr(kind, "__getattr__", _read)  # noqa: B010 (hidden from mypy, which would accept any attribute)
    return kind


class paged_property(Generic[T]):
    """A `cached_property` of a pageable class."""

    def __init__(self, compute: Callable[[Any], T]) -> None:
        self._compute, self._name = compute, compute.__name__

    def __get__(self, holder: Any, kind: type | None = None) -> T:
        kept = vars(holder).get("_kept")
        value: T
        if kept and self._name in kept.blocks:
            value = _read(holder, self._name)
        else:
            value = vars(holder)[self._name] = self._compute(holder)
            if kept:
                _move(holder, self._name, value, kept)
        return value


def keep(output: object, store: Store) -> None:
    """Store the arrays of every pageable object within `output`. One shorter than a block is not worth it."""
    if isinstance(output, tuple | list | dict):
        for part in output.values() if isinstance(output, dict) else output:
            keep(part, store)
    elif getattr(type(output), "__getattr__", None) is _read:
        if vars(output).setdefault("_kept", kept := _Kept(store)) is kept:
            for name, value in list(vars(output).items()):
                if value is not kept:
                    _move(output, name, value, kept)
    elif is_dataclass(output):
        keep(list(vars(output).values()), store)


def _move(holder: object, name: str, value: Any, kept: _Kept) -> None:
    def is_long(part: object) -> bool:
        return isinstance(part, np.ndarray) and part.size >= kept.store.limits.block_rows and not part.dtype.hasobject

    if is_long(value):
        kept.blocks[name] = kept.store.put(value)
    elif type(value) is tuple and value and all(map(is_long, value)):
        kept.blocks[name] = tuple(map(kept.store.put, value))
    else:
        return keep(value, kept.store)
    vars(holder).pop(name, None)
    return None


def _read(holder: object, name: str) -> Any:
    kept = vars(holder).get("_kept")
    if not kept or name not in kept.blocks:
        raise AttributeError(f"{type(holder).__name__} has no attribute {name}")
    held = kept.blocks[name]
    return tuple(block.get() for block in held) if isinstance(held, tuple) else held.get()
