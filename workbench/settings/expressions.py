"""The parsed form of keys, conditions and values."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from workbench.core.errors import ExpressionError
from workbench.core.fields import FIELDS
from workbench.core.wording import suggest

TRUE, FALSE = "true", "false"  # how a flag reads as text


@dataclass(frozen=True)
class Field:
    name: str  # as spelt in FIELDS


@dataclass(frozen=True)
class RawColumn:
    heading: str
    position: int

    def is_bare(self, expression: str) -> bool:
        """Whether it was written without backticks."""
        return expression[self.position] != "`"

    def not_among(self, headings: Iterable[str], expression: str) -> ExpressionError:
        """The fault where no list has it. A heading with no backticks may be a mistyped field."""
        is_bare = self.is_bare(expression)
        what, names = ("field or column", [*headings, *FIELDS]) if is_bare else ("column", headings)
        reason = f"No list has a {what} {self.heading}.{suggest(self.heading, names)}"
        return ExpressionError(expression, self.position, reason)


@dataclass(frozen=True)
class Call:
    function: str
    value: "Value"
    numbers: tuple[int, ...]


Value = Field | RawColumn | Call


@dataclass(frozen=True)
class Joined:
    """Values and quoted text end to end, perhaps inside a function."""

    parts: tuple["Phrase | str", ...]
    function: str = ""
    numbers: tuple[int, ...] = ()


Phrase = Value | Joined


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
class OneOf:
    value: Value
    wanted: tuple[str | float, ...]
    negated: bool  # of a pair, `not in` says that neither row is, where `not` would say that one is not


@dataclass(frozen=True)
class Matches:
    value: Value


@dataclass(frozen=True)
class Empty:
    value: Value


@dataclass(frozen=True)
class Contains:
    value: Value
    wanted: str


@dataclass(frozen=True)
class AgainstGroup:
    test: str  # misspelt, shortened or unusual
    value: Value


@dataclass(frozen=True)
class OldAddress:
    """Another row of the group is at a newer address."""


GroupTest = AgainstGroup | OldAddress


@dataclass(frozen=True)
class Not:
    condition: "Condition"


@dataclass(frozen=True)
class AllOf:
    conditions: tuple["Condition", ...]


@dataclass(frozen=True)
class AnyOf:
    conditions: tuple["Condition", ...]


Condition = Comparison | OneOf | Matches | Empty | Contains | GroupTest | Not | AllOf | AnyOf


def source_of(value: Value) -> Field | RawColumn:
    """The field or column inside any functions."""
    while isinstance(value, Call):
        value = value.value
    return value


def tests_in(condition: Condition) -> Iterator[Condition]:
    """What `and`, `or` and `not` join."""
    match condition:
        case AllOf(conditions) | AnyOf(conditions):
            for inner in conditions:
                yield from tests_in(inner)
        case Not(inner):
            yield from tests_in(inner)
        case _:
            yield condition


def values_in(expression: Condition | Phrase | str) -> Iterator[Value]:
    match expression:
        case Field() | RawColumn() | Call():
            yield expression
        case Joined(parts):
            for part in parts:
                yield from values_in(part)
        case AllOf() | AnyOf() | Not():
            for test in tests_in(expression):
                yield from values_in(test)
        case Matches(value) | Empty(value) | OneOf(value) | Contains(value) | AgainstGroup(_, value):
            yield value
        case Comparison(subject) if not isinstance(subject, Score):
            yield subject
