"""Grades the companies of pairs of rows."""

from functools import cached_property, partial

import numpy as np

from workbench.core.arrays import Floats, Ints, Mask, flags_at
from workbench.core.matching import Doubt, Grade, Level
from workbench.engine.prepare.fields import Fields
from workbench.engine.scoring.comparers.companies import tuning
from workbench.engine.scoring.comparers.companies.columns import company_columns
from workbench.engine.scoring.comparers.companies.rarity import NameRarity
from workbench.engine.scoring.comparers.companies.rules import (
    AMENDMENTS,
    ROWS,
    VETOES,
    CompanyFacts,
    Kinship,
    LevelMatrix,
    acronym,
    deciding_rules,
)
from workbench.engine.scoring.comparers.graded import Graded
from workbench.engine.scoring.vetoes import DoubtBits
from workbench.parsing.companies.vocabulary import GENERIC
from workbench.settings.schema import Settings

# By a rule's answer:
_GRADES = np.array([*Grade, *(Grade.POSSIBLE for _ in Kinship)], np.int8)
_DOUBTS = np.zeros(len(_GRADES), DoubtBits)
_DOUBTS[[Kinship.RELATED, Kinship.RENAMED]] = Doubt.RELATED_ORGANISATION, Doubt.RENAMED


class CompanyComparer:
    """The methods take rows, or pairs of rows."""

    def __init__(self, fields: Fields, level: Level, settings: Settings) -> None:
        self._columns = company_columns(fields)
        self._matrix = LevelMatrix(self._columns, level, settings)

    def grade(self, a: Ints, b: Ints) -> Graded:
        pairs = self._facts(a, b)
        answers = ROWS.decide(pairs)
        grade, doubts = _GRADES.take(answers), _DOUBTS.take(answers)
        return Graded(
            grade=grade,
            vetoes=VETOES.vetoes(pairs) * (grade == Grade.NO_MATCH),
            rarity=partial(self._rarity, pairs, grade),
            deciding_rules=partial(deciding_rules, pairs),
            veto_rules=partial(VETOES.rules_behind, pairs),
            doubts=doubts,
            doubt_rules=lambda kinds: deciding_rules(pairs.take(np.flatnonzero(doubts & kinds))),
            parts=pairs.cells.parts,
            acronym=AMENDMENTS.last_amended_by(pairs.cells, acronym),
        )

    def may_agree(self, a: Ints, b: Ints) -> Mask:
        """A quick test: false only where the names can have no grade."""
        pairs = self._facts(a, b)
        hopeful: Mask = pairs.may_be_graded | (pairs.trading_a != 0) | (pairs.trading_b != 0)
        return hopeful

    def name_bits(self, rows: Ints) -> Floats:
        """How unlikely another organisation is to have each row's name. 0 where it has none."""
        return self._name_rarity.bits(rows) if len(rows) else np.zeros(0, np.float32)

    def shared_bits(self, a: Ints, b: Ints) -> Floats:
        """How unlikely another organisation's name is to agree as well as these agreeing names do."""
        pairs, bits = self._facts(a, b), np.minimum(self.name_bits(a), self.name_bits(b))
        loose = np.flatnonzero(pairs.differ(self._columns.squeezed))
        found = pairs.take(loose).differences
        shared = np.where(found.spelt_out, tuning.BITS_OF_ANY_NAME + found.shared_bits, 0)
        lost = tuning.BITS_LOST_BY_REWORDING * (1 + found.sides_left_over + found.sides_adding)
        bits[loose] = np.maximum(np.minimum(bits[loose], shared) - lost, 0)
        return bits

    def share_only_a_place(self, a: Ints, b: Ints) -> Mask:
        """Filled names that differ, and agree in no more than where they are and what kind of body they are.

        An offshoot or a sibling has more than that in common.
        """

        def only_a_place(pairs: CompanyFacts) -> Mask:
            found = pairs.differences
            return ~found.shares_own_name & (found.sides_left_over > 0) & ~(found.marked & found.only_marked)

        pairs = self._facts(a, b)
        return pairs.where(pairs.differ(self._columns.squeezed), only_a_place)

    def named_for_its_town(self, rows: Ints) -> Mask:
        columns = self._columns
        names = columns.name_of_row.take(rows)
        owner, words = np.repeat(np.arange(len(rows)), columns.word_count.take(names)), columns.words_of(names)
        held = columns.towns.hold([rows], owner, words) & ~columns.known.has(GENERIC).take(words)
        return flags_at(owner.compress(held), len(rows))

    def may_be_slips(self, a: Ints, b: Ints) -> Mask:
        """Names that, though they do not match each other, may both be slips for one true name."""
        return self._columns.whole_names.typo(*self._facts(a, b).sides(self._columns.squeezed), extra=1)

    @cached_property
    def _name_rarity(self) -> NameRarity:
        return NameRarity(self._columns)

    def _facts(self, a: Ints, b: Ints) -> CompanyFacts:
        names = self._columns.name_of_row
        return CompanyFacts(self._matrix, names.take(a), names.take(b), (a, b))

    def _rarity(self, pairs: CompanyFacts, grade: Ints) -> Floats:
        """Names that may agree earn something for the words that they share."""
        rarity = np.zeros(len(pairs), np.float32)
        possible = np.flatnonzero((grade == Grade.POSSIBLE) & (pairs.a != 0) & (pairs.b != 0))
        rarity[possible] = pairs.take(possible).differences.shared_bits * tuning.SHARE_FOR_PART_OF_A_NAME
        return rarity
