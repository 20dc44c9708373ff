"""Studies a list's own pairs to see who shares addresses and identifiers, which decides what outweighs a veto.

Slips in typing seldom hit two fields at once, whereas relatives differ in both name and birth date. So the birth date
is a *cross-check* of whether a clash of names is a fault or another person. Firms have none, and are always taken to
share addresses and phones.
"""

from dataclasses import dataclass

import numpy as np

from workbench.core.arrays import Ints, Mask
from workbench.core.matching import Component, Grade
from workbench.core.pairwise import differ, same
from workbench.engine.levels import Learning
from workbench.engine.prepare.fields import Fields
from workbench.engine.scoring.components import is_id, kind_of
from workbench.engine.scoring.scorer import Scored

_FEWEST_SHARING, _FEWEST_CLASHES, _FEWEST_SURNAME_CLASHES = 50, 20, 10
_LEAST_SURNAME_CLASHES = 0.25  # for each clash of forenames
_CORROBORATED = 0.7  # of the rate at which plain duplicates agree on the cross-check
_USABLE_CROSS_CHECK = 0.3  # a cross-check on which plain duplicates agree no more often than this shows nothing
_MOST_STRANGERS = 0.25  # of the pairs that share an id and clash on anything
_MOST_OTHER_FIRMS = 0.4  # of the pairs that share an id
_FEWEST_RENUMBERED = 3


@dataclass(frozen=True)
class Sharing:
    relatives: bool  # whether one household, or one firm's address, often holds several
    personal: dict[str, int]  # identifiers that belong to one person or firm, down to this `Grade`
    shared: tuple[str, ...]  # ids that turn out to be a household's, or only a row's


def study_sharing(fields: Fields, learning: Learning, components: list[str], pairs: Scored) -> Sharing:
    """`pairs` is a sample of what the keys bring together, with only rarity for its points."""
    grades = dict(zip(components, pairs.grades.T, strict=True))
    who, cross_check = grades[components[0]], learning.cross_check
    ids = [name for name in components if is_id(fields, name)]
    personal, shared = {}, []
    for name in ids:
        if kind_of(name) is not Component.CUSTOM:  # a household or a building may share a phone or email
            continue
        if _numbers_the_rows(grades, name, components[0]):
            shared.append(name)
            continue
        for grade in Grade.SURE, Grade.LIKELY, Grade.POSSIBLE:
            if cross_check is None:
                own = _is_a_firms_own(who[grades[name] == grade])
            elif cross_check in grades:
                own = _is_a_persons_own(who[grades[name] == grade], grades[cross_check][grades[name] == grade])
            else:
                own = None
            if own is False and grade is Grade.SURE:
                shared.append(name)
            if not own:
                break
            personal[name] = int(grade)

    if cross_check is None:
        return Sharing(True, personal, tuple(shared))
    together = np.zeros(len(pairs), bool)
    for name in {"address", *ids} & grades.keys() - {cross_check}:
        together |= grades[name] == Grade.SURE
    if "postcode" in grades:
        part_of_name = pairs.points[:, 0] > 0
        together |= (
            (grades["postcode"] == Grade.SURE) & fields.parsed.addresses.postcode.precise[pairs.a] & part_of_name
        )
    clashing = together & (who == Grade.NO_MATCH)
    in_surname, in_forename = _clashes_in_one_part(fields, pairs.a[clashing], pairs.b[clashing])
    # Faults hit surnames too, and seldom turn Mr into Mrs. Couples and twins differ in the forename alone.
    couples = int(differ(fields.parsed.names.stated_gender, pairs.a[clashing], pairs.b[clashing]).sum())
    relatives = in_surname < max(_FEWEST_SURNAME_CLASHES, in_forename * _LEAST_SURNAME_CLASHES, couples)
    if cross_check in grades:
        relatives |= _holds_relatives(who[together], grades[cross_check][together])
    else:  # colleagues differ in both
        relatives |= in_surname < max(_FEWEST_CLASHES, in_forename / 2, int(clashing.sum()) / 2 - in_forename)
    return Sharing(relatives, personal, tuple(shared))


def _numbers_the_rows(grades: dict[str, Ints], name: str, who: str) -> bool:
    """Plain duplicates mostly differ in it, as they do in an order number."""
    plain = (grades[who] == Grade.SURE) & (grades.get("address", grades[who]) == Grade.SURE)
    differing, agreeing = (np.count_nonzero(grades[name][plain] == grade) for grade in (Grade.NO_MATCH, Grade.SURE))
    return bool(differing >= agreeing + _FEWEST_RENUMBERED)


def _clashes_in_one_part(fields: Fields, a: Ints, b: Ints) -> tuple[int, int]:
    """How many of these clashing names differ in the surname alone, and how many in the forename alone."""
    names = fields.parsed.names
    whole = names.forename.only(names.forename.longer_than(1))
    in_surname, in_forename = (int(same(column.codes, a, b).sum()) for column in (whole, names.surname))
    return in_surname, in_forename


def _holds_relatives(who: Ints, cross_check: Ints) -> bool:
    clashing, agreeing = (
        cross_check[chosen & _filled(cross_check)] <= Grade.LIKELY
        for chosen in (who == Grade.NO_MATCH, who <= Grade.LIKELY)
    )
    if min(len(clashing), len(agreeing)) < _FEWEST_CLASHES:
        return True
    return not clashing.mean() >= _CORROBORATED * agreeing.mean() > _USABLE_CROSS_CHECK


def _is_a_persons_own(who: Ints, births: Ints) -> bool | None:
    """Whether an id is one person's, from the grades of the pairs that share it. None if they are too few."""
    testable = _filled(who) & _filled(births)
    clashes = (who[testable] == Grade.NO_MATCH).astype(int) + (births[testable] >= Grade.POSSIBLE)
    if len(clashes) < _FEWEST_SHARING:
        return None
    return bool(np.sum(clashes == 2) <= _MOST_STRANGERS * np.sum(clashes > 0))


def _is_a_firms_own(who: Ints) -> bool | None:
    who = who[_filled(who)]
    return bool(np.mean(who == Grade.NO_MATCH) <= _MOST_OTHER_FIRMS) if len(who) >= _FEWEST_SHARING else None


def _filled(grades: Ints) -> Mask:
    filled: Mask = (grades != Grade.ONE_EMPTY) & (grades != Grade.BOTH_EMPTY)
    return filled
