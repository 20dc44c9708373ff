"""The vetoes that rest on more than one component, or on a field that earns no points."""

import numpy as np

from workbench.core.arrays import Ints, Mask
from workbench.core.coded import Coded
from workbench.core.matching import Component, Doubt, Grade
from workbench.core.pairwise import among
from workbench.engine.cache import derived
from workbench.engine.prepare.fields import Fields
from workbench.engine.scoring import tuning
from workbench.engine.scoring.comparers.person_or_firm import PersonOrFirmComparer
from workbench.engine.scoring.components import kind_of
from workbench.engine.scoring.holders import has_own, mailbox_spells_another_forename
from workbench.engine.scoring.rule_lists import Holds, VetoRules
from workbench.engine.scoring.scored_facts import ScoredFacts
from workbench.engine.scoring.vetoes import Veto, has_any

_APART = {"address": (Grade.POSSIBLE, Grade.NO_MATCH), "email": (Grade.LIKELY, Grade.POSSIBLE, Grade.NO_MATCH)}


def other_delivery_points(pairs: ScoredFacts) -> Holds:
    """Unless the address is strong enough to override them."""
    scorer, options = pairs.source, pairs.source.settings.addresses
    if not (scorer.where and options.match_delivery_points):
        return False
    least = options.delivery_point_threshold
    weak = pairs.weight("address") < (scorer.tables["address"][Grade.SURE] if least is None else least)
    return weak & scorer.where.delivery_points_differ(pairs.a, pairs.b)


def near_birth_dates_with_no_forename(pairs: ScoredFacts) -> Holds:
    """Two J Smiths born a year apart are brothers; two John Smiths are a slip."""
    names = pairs.source.names
    if not names or "birth_date" not in pairs.source.components:
        return False
    return among(pairs.grade("birth_date") == Grade.POSSIBLE, names.lacks_forename, pairs.a, pairs.b)


def nothing_but_the_name(pairs: ScoredFacts) -> Holds:
    """With learned weights, a rare name can reach the minimum by itself."""
    return pairs.model.learned and pairs.scored.points[:, 1:].max(axis=1) <= 0


def other_years_of_birth(pairs: ScoredFacts) -> Holds:
    """Where a row has only the year."""
    fields = pairs.source.fields
    if not (pairs.source.description.identifies_a_person and "BirthYear" in fields.parsed.others):
        return False
    apart = _apart(pairs, "BirthYear") > np.where(_in_doubt(pairs), 0, tuning.MOST_YEARS_APART)
    return apart & ~pairs.both(fields.coded("BirthDate").filled)


def other_ages(pairs: ScoredFacts) -> Holds:
    if not (pairs.source.description.identifies_a_person and "Age" in pairs.source.fields.parsed.others):
        return False
    return _apart(pairs, "Age") > np.where(_in_doubt(pairs), tuning.MOST_YEARS_APART, tuning.MOST_YEARS_BETWEEN_AGES)


def other_values_that_keep_apart(pairs: ScoredFacts) -> Holds:
    columns = pairs.source.fields.parsed.kept_apart
    return bool(columns) and np.logical_or.reduce([pairs.differ(column.codes) for column in columns])


def other_ids(pairs: ScoredFacts) -> Holds:
    """Unless a birth date or a personal contact speaks for the pair."""
    ids = [name for name in pairs.model.identifying if kind_of(name) is Component.CUSTOM]
    if not (ids and pairs.model.relatives):
        return False
    return np.logical_or.reduce([pairs.graded(name, Grade.NO_MATCH) for name in ids]) & _unvouched(pairs)


def other_employers(pairs: ScoredFacts) -> Holds:
    """D Smith of one firm, and David Smith of another in the same building. A rare full name is one person."""
    names = pairs.source.names
    if not isinstance(names, PersonOrFirmComparer):
        return False
    agree = (pairs.who_grade <= Grade.POSSIBLE) & _unvouched(pairs) & ~pairs.both(names.firm_alone)
    elsewhere = among(agree, names.employers_differ, pairs.a, pairs.b)
    return among(elsewhere, lambda a, b: names.shared_bits(a, b) < tuning.BITS_OF_A_RARE_NAME, pairs.a, pairs.b)


def other_email_and_mobile(pairs: ScoredFacts) -> Holds:
    """Someone may well have two of either, so it takes both, and names that leave a doubt.

    For a Jr beside a namesake any other phone will do: America's mobiles cannot be told by their numbers, and a
    family's are often one digit apart.
    """
    fields = pairs.source.fields
    if not (pairs.source.description.identifies_a_person and {"email", "phone"} <= {*pairs.source.components}):
        return False
    differ = (pairs.grade("email") > Grade.LIKELY) & (pairs.grade("phone") > Grade.LIKELY)

    def personal(field: str, which: Mask) -> Mask:
        return among(which, lambda a, b: has_own(fields, field, a) & has_own(fields, field, b), pairs.a, pairs.b)

    by_email = personal("Email", differ & _in_doubt(pairs) & _unvouched(pairs))
    other_phone = pairs.graded("phone", Grade.POSSIBLE) | pairs.graded("phone", Grade.NO_MATCH)
    generations = has_any(pairs.scored.doubts, Doubt.GENERATION) & other_phone
    return (by_email & generations) | personal("Phone", by_email)


def other_firm_with_no_person(pairs: ScoredFacts) -> Holds:
    """A firm's own row is not someone at another firm, whatever contact they share."""
    names = pairs.source.names
    if not isinstance(names, PersonOrFirmComparer):
        return False
    return among(pairs.own_contact & pairs.only_one(names.firm_alone), names.employers_differ, pairs.a, pairs.b)


def no_names_and_other_details(pairs: ScoredFacts) -> Holds:
    """With no one named, a shared landline does not make one of two emails, nor any contact one of two doors."""
    fields = pairs.source.fields
    if not (pairs.source.description.identifies_a_person and fields.parsed.contacts):
        return False
    held = fields.parsed.names.surname, fields.parsed.names.forename, fields.parsed.companies.name
    nameless = ~np.logical_or.reduce([pairs.either(column.filled) for column in held])
    differ = {name: np.logical_or.reduce([pairs.graded(name, one) for one in worse]) for name, worse in _APART.items()}
    return nameless & (differ["address"] | (differ["email"] & ~pairs.own_contact))


def email_names_someone_else(pairs: ScoredFacts) -> Holds:
    fields, names = pairs.source.fields, pairs.source.names
    if not (names and pairs.source.description.identifies_a_person and "Email" in fields.parsed.contacts):
        return False
    by_initial = among((pairs.who_grade <= Grade.LIKELY) & _unvouched(pairs), names.lacks_forename, pairs.a, pairs.b)
    return among(by_initial, lambda a, b: mailbox_spells_another_forename(fields, a, b), pairs.a, pairs.b)


def _in_doubt(pairs: ScoredFacts) -> Mask:
    doubted: Mask = pairs.scored.doubts != 0
    return doubted


def _unvouched(pairs: ScoredFacts) -> Mask:
    return ~(pairs.own_contact | pairs.own_identifier)


def _apart(pairs: ScoredFacts, field: str) -> Ints:
    """How far apart two numbers are; 0 if a row has none."""
    left, right = pairs.sides(_numbers(pairs.source.fields, field))
    distance: Ints = np.abs(left - right) * ((left != 0) & (right != 0))
    return distance


@derived
def _numbers(fields: Fields, field: str) -> Ints:
    column: Coded = fields.coded(field)
    return np.array([int(value or 0) for value in column.values.to_pylist()], np.int16).take(column.codes)


JOINT_VETOES = VetoRules(
    "pair_veto",
    (other_delivery_points, Veto.DELIVERY_POINT),
    (near_birth_dates_with_no_forename, Veto.BIRTH_DATE),
    (nothing_but_the_name, Veto.NAME_ALONE),
    (other_years_of_birth, Veto.BIRTH_DATE),
    (other_ages, Veto.BIRTH_DATE),
    (other_values_that_keep_apart, Veto.KEPT_APART),
    (other_ids, Veto.OTHER_DETAILS),
    (other_employers, Veto.OTHER_DETAILS),
    (other_firm_with_no_person, Veto.OTHER_DETAILS),
    (no_names_and_other_details, Veto.OTHER_DETAILS),
    (other_email_and_mobile, Veto.OTHER_DETAILS),
    (email_names_someone_else, Veto.OTHER_DETAILS),
)
