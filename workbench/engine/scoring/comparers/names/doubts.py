"""The kinds of risk that two rows' names carry."""

import numpy as np

from workbench.core.arrays import Ints, Mask
from workbench.core.matching import Doubt, Grade, Part
from workbench.engine.scoring.comparers.names.parts import (
    AMENDMENTS,
    goes_by_middle_name,
)
from workbench.engine.scoring.comparers.names.rules import GRADES, NameFacts, bare_neutral_title
from workbench.engine.scoring.rule_lists import DoubtRules, Holds


def initial_only(pairs: NameFacts) -> Mask:
    """J Hale, beside John Hale or another J Hale."""
    return pairs.one_person & pairs.has_initial & (pairs.forename <= Part.CONTAINS)


def name_that_brothers_share(pairs: NameFacts) -> Mask:
    """Mohammed Khan or Asif Khan, beside Mohammed Asif Khan. Either says as little as an initial."""
    columns = pairs.source
    leading = np.logical_or(*(columns.forenames.is_leading[one] for one in pairs.sides(columns.parsed.forename.codes)))
    return pairs.one_person & leading & (pairs.middle == Part.ONE_EMPTY)


def surname_only(pairs: NameFacts) -> Mask:
    """Mrs Hale, beside Mrs Jean Hale."""
    return pairs.one_person & ((pairs.forename == Part.ONE_EMPTY) | (pairs.forename == Part.BOTH_EMPTY))


def suffix_on_one_row(pairs: NameFacts) -> Holds:
    """Lon Carraby, beside Lon Carraby Jr."""
    columns = pairs.source
    return columns.level_rules.must_match_suffix and pairs.one_person & pairs.only_one(columns.parsed.suffix.filled)


def neutral_title(pairs: NameFacts) -> Holds:
    return GRADES.is_on(bare_neutral_title) and pairs.neutral_title_alone


def like_forenames(pairs: NameFacts) -> Holds:
    """Ron and Roy."""
    if not pairs.source.level.compares_forenames:
        return False
    alike = (pairs.grade == Grade.POSSIBLE) & (pairs.forename == Part.DOUBTFUL) & (pairs.surname <= Part.DOUBTFUL)
    return alike & ~pairs.has_initial & ~AMENDMENTS.last_amended_by(pairs.cells, goes_by_middle_name)


def like_surnames(pairs: NameFacts) -> Mask:
    """Barker and Parker."""
    alike = (pairs.grade == Grade.POSSIBLE) & (pairs.surname == Part.DOUBTFUL)
    if pairs.source.level.compares_forenames:
        alike &= (pairs.middle != Part.UNEQUAL) & ~(pairs.has_initial & (pairs.forename == Part.DOUBTFUL))
    return alike


DOUBTS = DoubtRules(
    "name_doubt",
    (initial_only, Doubt.INITIAL),
    (name_that_brothers_share, Doubt.INITIAL),
    (surname_only, Doubt.SURNAME_ONLY),
    (suffix_on_one_row, Doubt.GENERATION),
    (neutral_title, Doubt.NEUTRAL_TITLE),
    (like_forenames, Doubt.LIKE_FORENAMES),
    (like_surnames, Doubt.LIKE_SURNAMES),
)


def doubts_of(pairs: NameFacts) -> Ints:
    """Where a row fits the second person of a joint name, the doubts are about that person."""
    doubts = DOUBTS.doubts(pairs)
    if len(places := np.flatnonzero(pairs.fits_second_person)):
        doubts[places] = DOUBTS.doubts(pairs.take(places).with_partners_first())
    return doubts


def rules_behind_doubts(pairs: NameFacts, doubts: int) -> list[str]:
    second = pairs.fits_second_person
    rules = DOUBTS.rules_behind(pairs.take(np.flatnonzero(~second)), doubts)
    if second.any():
        rules += DOUBTS.rules_behind(pairs.take(np.flatnonzero(second)).with_partners_first(), doubts)
    return rules
