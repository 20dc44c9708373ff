"""The parsed form of keys and conditions."""

from collections.abc import Iterator
from dataclasses import dataclass


@dataclass(frozen=True)
class Field:
    name: str  # as spelt in FIELDS


@dataclass(frozen=True)
class RawColumn:
    heading: str
    position: int


@dataclass(frozen=True)
class Call:
    function: str
    value: "Value"
    numbers: tuple[int, ...]


Value = Field | RawColumn | Call


@dataclass(frozen=True)
class KeyPart:
    value: Value
    optional: bool


@dataclass(frozen=True)
class Key:
    text: str
    parts: tuple[KeyPart, ...]


@dataclass(frozen=True)
class Score:
    component: str | None  # None is the pair's total


@dataclass(frozen=True)
class Comparison:
    subject: Value | Score
    operator: str  # == != < <= > >=
    wanted: str | float


@dataclass(frozen=True)
class Matches:
    value: Value


@dataclass(frozen=True)
class Empty:
    value: Value


@dataclass(frozen=True)
class Not:
    condition: "Condition"


@dataclass(frozen=True)
class AllOf:
    conditions: tuple["Condition", ...]


@dataclass(frozen=True)
class AnyOf:
    conditions: tuple["Condition", ...]


Condition = Comparison | Matches | Empty | Not | AllOf | AnyOf


def source_of(value: Value) -> Field | RawColumn:
    """The field or column inside any functions."""
    while isinstance(value, Call):
        value = value.value
    return value


def values_in(condition: Condition) -> Iterator[Value]:
    match condition:
        case AllOf(conditions) | AnyOf(conditions):
            for inner in conditions:
                yield from values_in(inner)
        case Not(inner):
            yield from values_in(inner)
        case Matches(value) | Empty(value):
            yield value
        case Comparison(subject) if not isinstance(subject, Score):
            yield subject
