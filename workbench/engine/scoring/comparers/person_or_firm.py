"""Grades names in a list of contacts at firms, where a row that names no person stands for its firm."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from workbench.core.arrays import Floats, Ints, Mask
from workbench.core.matching import Grade, Level
from workbench.core.pairwise import among, differ
from workbench.core.store.pageable import Paged
from workbench.engine.prepare.fields import Fields
from workbench.engine.scoring.comparers.companies.comparer import CompanyComparer
from workbench.engine.scoring.comparers.graded import Graded
from workbench.engine.scoring.comparers.names.comparer import NameComparer
from workbench.engine.scoring.vetoes import DoubtBits
from workbench.settings.schema import Settings


class PersonOrFirmComparer(NameComparer):
    """Two rows that each have a company and no person are compared by company, and any others by name."""

    _has_firm: Paged[Mask]
    firm_alone: Paged[Mask]

    def __init__(self, fields: Fields, level: Level, settings: Settings, firms: CompanyComparer) -> None:
        super().__init__(fields, level, settings)
        self._firms, self._job, names = firms, fields.coded("JobTitle"), fields.parsed.names
        self._has_firm = fields.parsed.companies.name.filled
        self.firm_alone = self._has_firm & ~names.named

    def grade(self, a: Ints, b: Ints) -> Graded:
        people = super().grade(a, b)
        if not len(places := np.flatnonzero(self._by_firm(a, b))):
            return people
        firms = self._firms.grade(a[places], b[places])

        def with_firms(values: Ints | None, theirs: Ints | None) -> Ints:
            merged = np.zeros(len(a), DoubtBits) if values is None else values.copy()
            merged[places] = 0 if theirs is None else theirs
            return merged

        def deciding_rules() -> list[str]:
            return with_firms(np.array(people.deciding_rules(), object), np.array(firms.deciding_rules())).tolist()

        def of_both(one: Callable[[int], list[str]], other: Callable[[int], list[str]]) -> Callable[[int], list[str]]:
            return lambda flags: one(flags) + other(flags)

        # The Buyer and the Manager of one firm are two addressees.
        least = differ(self._job.codes, a[places], b[places]) * np.int8(Grade.POSSIBLE)
        return replace(
            people,
            grade=with_firms(people.grade, np.maximum(firms.grade, least)),
            vetoes=with_firms(people.vetoes, firms.vetoes | people.vetoes[places]),
            doubts=with_firms(people.doubts, firms.doubts),
            rarity=lambda: with_firms(people.rarity(), firms.rarity()),
            deciding_rules=deciding_rules,
            veto_rules=of_both(people.veto_rules, firms.veto_rules),
            doubt_rules=of_both(people.doubt_rules, firms.doubt_rules),
        )

    def may_be_slips(self, a: Ints, b: Ints) -> Mask:
        by_firm = self._by_firm(a, b)
        return among(by_firm, self._firms.may_be_slips, a, b) | among(~by_firm, super().may_be_slips, a, b)

    def shared_bits(self, a: Ints, b: Ints) -> Floats:
        bits, places = super().shared_bits(a, b).copy(), np.flatnonzero(self._by_firm(a, b))
        bits[places] = self._firms.shared_bits(a[places], b[places])
        return bits

    def employers_differ(self, a: Ints, b: Ints) -> Mask:
        both = self._has_firm[a] & self._has_firm[b]
        return among(both, lambda a, b: self._firms.grade(a, b).grade == Grade.NO_MATCH, a, b)

    def _by_firm(self, a: Ints, b: Ints) -> Mask:
        return self.firm_alone[a] & self.firm_alone[b]
