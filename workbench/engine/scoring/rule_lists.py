"""Match rules, and the kinds of list that run them on many pairs at once.

A rule is a function from the `Facts` of some pairs to a mask of those for which it holds. It returns a plain `False`
where a setting or the level leaves it out, as in `options.loose_premise and pairs.same(...)`. Its name is the list's
name, a dot and the function's; `core.switches` turns it off by that name. Its numbers are in `tuning`.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from enum import IntFlag
from typing import Any, Generic, Self, TypeAlias, TypeVar

import numpy as np

from workbench.core.arrays import Ints, Mask
from workbench.core.matching import Part
from workbench.core.pairwise import differ, same
from workbench.core.switches import Switch
from workbench.engine.scoring.vetoes import DoubtBits, VetoBits

Source = TypeVar("Source")
Value = TypeVar("Value")
F = TypeVar("F", bound="Facts[Any]")

Holds: TypeAlias = Mask | bool
Parts: TypeAlias = tuple[Ints, Ints, Ints]


class Facts(Generic[Source]):
    """Some pairs, `a[i]` with `b[i]`, and what is known of them. `a` and `b` index the arrays in `source`.

    A subclass adds a `@fact` for each thing that several rules ask.
    """

    def __init__(self, source: Source, a: Ints, b: Ints) -> None:
        self.source, self.a, self.b = source, a, b
        self._taken_from: tuple[Facts[Source], Ints] | None = None

    def __len__(self) -> int:
        return len(self.a)

    def sides(self, values: Ints) -> tuple[Ints, Ints]:
        return values.take(self.a), values.take(self.b)

    def least(self, values: Ints) -> Ints:
        return np.minimum(*self.sides(values))

    def most(self, values: Ints) -> Ints:
        return np.maximum(*self.sides(values))

    def both(self, flags: Mask) -> Mask:
        return flags.take(self.a) & flags.take(self.b)

    def either(self, flags: Mask) -> Mask:
        return flags.take(self.a) | flags.take(self.b)

    def only_one(self, flags: Mask) -> Mask:
        return flags.take(self.a) ^ flags.take(self.b)

    def same(self, codes: Ints) -> Mask:
        return same(codes, self.a, self.b)

    def differ(self, codes: Ints) -> Mask:
        return differ(codes, self.a, self.b)

    def either_way(self, test: Callable[[Ints, Ints], Mask]) -> Mask:
        return test(self.a, self.b) | test(self.b, self.a)

    def where(self, chosen: Mask, test: Callable[[Self], Holds]) -> Mask:
        """`chosen & test(self)`, testing the chosen pairs only."""
        holds = np.zeros(len(self), bool)
        if len(places := np.flatnonzero(chosen)):
            holds[places] = test(self.take(places))
        return holds

    def take(self, places: Ints) -> Self:
        """Some of the pairs. Facts that are known of them all are not worked out again."""
        some = self.rebuilt(places)
        some._taken_from = self, places
        return some

    def rebuilt(self, places: Ints) -> Self:
        """Some of the pairs, with no facts. A subclass with another constructor overrides this."""
        return type(self)(self.source, self.a.take(places), self.b.take(places))

    def known(self, name: str) -> Any:
        """A fact that was worked out for these pairs or those that they were taken from, or else None."""
        if name in vars(self) or self._taken_from is None:
            return vars(self).get(name)
        whole, places = self._taken_from
        value = whole.known(name)
        return None if value is None else value.take(places)


class fact(Generic[Value]):
    """A property of `Facts` with an entry for each pair, worked out once, when a rule first asks."""

    def __init__(self, compute: Callable[[Any], Value]) -> None:
        self._compute, self._name = compute, compute.__name__

    def __get__(self, pairs: Facts[Any], kind: type | None = None) -> Value:
        known = pairs.known(self._name)
        value: Value = self._compute(pairs) if known is None else known
        vars(pairs)[self._name] = value
        return value


@dataclass(frozen=True)
class Rule(Generic[F]):
    """Where `test` holds, the pair gets `answer`: a grade, a state of a part, a veto, or True or False.

    In a `FirstRuleWins`, the answer may be a function of the pairs, and from a `costly` rule on, only the pairs that
    are still undecided are tested.
    """

    test: Callable[[F], Holds]
    answer: int | Callable[[F], Ints | int]
    costly: bool = False


class _NamedRules:
    def __init__(self, name: str, tests: Sequence[Callable[..., Holds]]) -> None:
        self._switches = {test: Switch(f"{name}.{test.__name__}") for test in tests}
        self._names = [switch.name for switch in self._switches.values()]

    def is_on(self, test: Callable[..., Holds]) -> bool:
        """For code outside the list that must follow one of its rules."""
        return self._switches[test].on


class FirstRuleWins(_NamedRules, Generic[F]):
    """Each pair gets the answer of the first rule that holds for it, or else `otherwise`.

    Once every pair is decided, no further rule is tested.
    """

    def __init__(self, name: str, *rules: Rule[F], otherwise: int | Callable[[F], Ints | int]) -> None:
        super().__init__(name, [rule.test for rule in rules])
        self._rules, self._answers = rules, [*(rule.answer for rule in rules), otherwise]
        self.otherwise_name = f"{name}.{otherwise.__name__ if callable(otherwise) else 'otherwise'}"

    def decide(self, pairs: F) -> Ints:
        return self._decide(pairs, 0, self._answers)

    def holds(self, pairs: F) -> Mask:
        """`decide`, for a list whose answers are True and False."""
        return self.decide(pairs).view(bool)

    def refine(self, answers: Ints, chosen: Mask, pairs: F) -> Ints:
        """`answers`, changed in place so that the rules decide the chosen pairs."""
        if len(places := np.flatnonzero(chosen)):
            answers[places] = self.decide(pairs.take(places))
        return answers

    def deciding_rules(self, pairs: F) -> list[str]:
        """For each pair, the name of the rule that decides it. This tests the rules again; a run never calls it."""
        names = [*self._names, self.otherwise_name]
        return [names[place] for place in self._decide(pairs, 0, range(len(names)))]

    def _decide(self, pairs: F, start: int, answers: Sequence[int | Callable[[F], Ints | int]]) -> Ints:
        decided, undecided = np.zeros(len(pairs), np.int8), np.ones(len(pairs), bool)

        def give(chosen: Mask, answer: int | Callable[[F], Ints | int]) -> None:
            # Each pair is given to once, so adding does what a masked assignment would, many times as fast.
            value = answer(pairs) if callable(answer) else answer
            np.add(decided, chosen.view(np.int8) * np.asarray(value, np.int8), out=decided)

        for place, rule in enumerate(self._rules[start:], start):
            if not undecided.any():
                return decided
            if not self.is_on(rule.test):
                continue
            if rule.costly and not undecided.all():
                rest = np.flatnonzero(undecided)
                decided[rest] = self._decide(pairs.take(rest), place, answers)
                return decided
            if (holds := rule.test(pairs)) is not False:
                newly = undecided & holds
                undecided ^= newly
                give(newly, answers[place])
        give(undecided, answers[-1])
        return decided


class FlagRules(_NamedRules, Generic[F]):
    """Each pair gets the flags of every rule that holds for it."""

    def __init__(self, name: str, *rules: tuple[Callable[[F], Holds], IntFlag]) -> None:
        super().__init__(name, [test for test, _ in rules])
        self._rules = rules

    def rules_behind(self, pairs: F, flags: int) -> list[str]:
        """The names of the rules that give any of these flags to any of the pairs."""
        return [name for name, flag, holds in self._tested(pairs) if flag & flags and np.any(holds)]

    def flags(self, pairs: F, bits: type[np.unsignedinteger[Any]]) -> Ints:
        flags = np.zeros(len(pairs), bits)
        for _, flag, holds in self._tested(pairs):
            flags |= holds * bits(flag)
        return flags

    def _tested(self, pairs: F) -> Iterator[tuple[str, IntFlag, Holds]]:
        for name, (test, flag) in zip(self._names, self._rules, strict=True):
            if self.is_on(test) and (holds := test(pairs)) is not False:
                yield name, flag, holds


class VetoRules(FlagRules[F]):
    """Each rule yields a `Veto`."""

    def vetoes(self, pairs: F) -> Ints:
        return self.flags(pairs, VetoBits)


class DoubtRules(FlagRules[F]):
    """Each rule yields a `Doubt`."""

    def doubts(self, pairs: F) -> Ints:
        return self.flags(pairs, DoubtBits)


@dataclass(frozen=True)
class MatrixCells:
    """For each pair, the states of the three parts of its names or companies."""

    parts: Parts
    amended_by: Ints  # the last amendment that held, counted from 1; 0 for none

    def take(self, places: Ints) -> "MatrixCells":
        first, second, third = (part.take(places) for part in self.parts)
        return MatrixCells((first, second, third), self.amended_by.take(places))


class Amendments(_NamedRules, Generic[F]):
    """Rules that move pairs to another cell of a matrix, in turn. Each is also given the parts as they then stand.

    A rule's answer has a state for each part, or None to leave that part as it is.
    """

    def __init__(self, name: str, *rules: tuple[Callable[[F, Parts], Holds], Sequence[Part | None]]) -> None:
        super().__init__(name, [test for test, _ in rules])
        self._rules = rules

    def apply(self, pairs: F, parts: Parts) -> MatrixCells:
        parts = parts[0].copy(), parts[1].copy(), parts[2].copy()
        amended_by = np.zeros(len(pairs), np.int8)
        for number, (test, states) in enumerate(self._rules, 1):
            if self.is_on(test) and len(places := np.flatnonzero(test(pairs, parts))):
                amended_by[places] = number
                for part, state in zip(parts, states, strict=True):
                    if state is not None:
                        part[places] = state
        return MatrixCells(parts, amended_by)

    def last_amended_by(self, cells: MatrixCells, *tests: Callable[..., Holds]) -> Mask:
        return np.array([False, *(test in tests for test, _ in self._rules)]).take(cells.amended_by)

    def deciding_rules(self, cells: MatrixCells, grades: FirstRuleWins[Any], pairs: F) -> list[str]:
        """Those of `grades`, except that where the matrix decides, the amendment that chose the cell is named."""
        return [
            self._names[number - 1] if number and name == grades.otherwise_name else name
            for name, number in zip(grades.deciding_rules(pairs), cells.amended_by.tolist(), strict=True)
        ]
