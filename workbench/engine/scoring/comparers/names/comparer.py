"""Compares the personal names of rows."""

from functools import partial

import numpy as np

from workbench.core.arrays import Floats, Ints, Mask
from workbench.core.matching import Level
from workbench.core.pairwise import differ, same
from workbench.core.store.pageable import Pageable
from workbench.engine.prepare.fields import Fields
from workbench.engine.scoring.comparers.graded import Graded
from workbench.engine.scoring.comparers.names import tuning
from workbench.engine.scoring.comparers.names.columns import NameColumns
from workbench.engine.scoring.comparers.names.doubts import doubts_of, rules_behind_doubts
from workbench.engine.scoring.comparers.names.parts import (
    AMENDMENTS,
    whole_forenames_agree,
)
from workbench.engine.scoring.comparers.names.rarity import NameRarity
from workbench.engine.scoring.comparers.names.rules import (
    GRADES,
    SLIPS_OF_ONE_NAME,
    VETOES,
    NameFacts,
)
from workbench.engine.scoring.comparers.names.screening import may_agree
from workbench.settings.schema import Settings


class NameComparer(Pageable):
    """The methods take pairs of rows."""

    def __init__(self, fields: Fields, level: Level, settings: Settings) -> None:
        self._columns = NameColumns(fields, fields.parsed.names, level, settings)
        self._names = fields.parsed.names
        self._rarity = NameRarity(self._columns)

    def grade(self, a: Ints, b: Ints) -> Graded:
        pairs = NameFacts(self._columns, a, b)
        return Graded(
            grade=pairs.grade,
            vetoes=pairs.vetoes,
            rarity=partial(self._rarity.beyond_usual, pairs, pairs.grade),
            deciding_rules=partial(AMENDMENTS.deciding_rules, pairs.cells, GRADES, pairs),
            veto_rules=partial(VETOES.rules_behind, pairs),
            doubts=doubts_of(pairs),
            doubt_rules=partial(rules_behind_doubts, pairs),
            parts=pairs.cells.parts,
        )

    def may_agree(self, a: Ints, b: Ints) -> Mask:
        """Integer tests that are false only where the surnames or the forenames rule out any grade."""
        return may_agree(self._columns, a, b)

    def name_bits(self, rows: Ints) -> Floats:
        """How unlikely a stranger is to have each row's forename and surname. 0 unless it has both in full."""
        return self._rarity.of_whole_names(rows)

    def shared_bits(self, a: Ints, b: Ints) -> Floats:
        """How unlikely a stranger is to agree as well as these agreeing names do, middle names included."""
        return self._rarity.of_agreement(NameFacts(self._columns, a, b))

    def same_forename(self, a: Ints, b: Ints) -> Mask:
        """Whole forenames that agree, whatever the surnames."""
        return whole_forenames_agree(NameFacts(self._columns, a, b))

    def may_be_slips(self, a: Ints, b: Ints) -> Mask:
        """Names that, though they do not match each other, may both be slips for one true name."""
        return SLIPS_OF_ONE_NAME.holds(NameFacts(self._columns, a, b))

    def chance_by_grade(self) -> Floats:
        """How often two strangers get each grade, before rarity."""
        return self._rarity.chance_by_grade()

    def details_shared(self, a: Ints, b: Ints) -> Ints:
        """How much small agreement there is. It earns no points, but tells which John a "J A Smith" is."""
        names, forenames = self._names, self._columns.forenames
        whole = same(names.forename.codes, a, b) & ~forenames.is_initial[names.forename.codes[a]]
        middle = same(forenames.initial, names.middle.codes[a], names.middle.codes[b])
        parts = whole.astype(np.int64) + middle + same(names.suffix.codes, a, b)
        return tuning.DETAILS_IN_A_PART_OF_A_NAME * parts + same(names.title.codes, a, b) + same(names.gender, a, b)

    def lacks_part(self, a: Ints, b: Ints) -> Mask:
        """A row has no forename or no surname."""
        whole = self._names.forename.filled, self._names.surname.filled
        return ~np.logical_and.reduce([filled[rows] for filled in whole for rows in (a, b)])

    def lacks_forename(self, a: Ints, b: Ints) -> Mask:
        """A row has an initial at most."""
        length, first = self._columns.words.length, self._names.forename.codes
        return np.minimum(length[first[a]], length[first[b]]) <= 1

    def stated_genders_differ(self, a: Ints, b: Ints) -> Mask:
        """By a title or a gender column, rather than by a guess from the forename."""
        return differ(self._names.stated_gender, a, b)
