"""The reasons for which a pair cannot match whatever its score. A pair's vetoes are the bits of one integer."""

from enum import IntFlag, auto

import numpy as np

from workbench.core.arrays import Ints, Mask


class Veto(IntFlag):
    """A new one needs its `VETO_WORDS`, and a place in `PLACE_VETOES` if it is about the address."""

    GENDER = auto()
    SUFFIX = auto()
    MRS_AND_MISS = auto()
    JOINT_NAME = auto()
    PARTNER = auto()
    BIRTH_DATE = auto()
    OTHER_NAMES = auto()
    OTHER_DETAILS = auto()
    KEPT_APART = auto()
    COMPANY_NUMBER = auto()
    NAME_ALONE = auto()
    LOCATION = auto()
    PREMISE = auto()
    FLAT = auto()
    DIRECTIONAL = auto()
    NUMERIC_STREET = auto()
    BUILDING = auto()
    ADDRESS_REST = auto()
    NO_PREMISE = auto()
    DELIVERY_POINT = auto()


VETO_WORDS = {
    Veto.GENDER: "the genders differ",
    Veto.SUFFIX: "the generations (Jr and Sr, Master and Mr) differ",
    Veto.MRS_AND_MISS: "one is Mrs and the other Miss",
    Veto.JOINT_NAME: "only one is a joint name",
    Veto.PARTNER: "the second people of the joint names differ",
    Veto.BIRTH_DATE: "the birth dates or ages differ",
    Veto.OTHER_NAMES: "further names or initials differ",
    Veto.OTHER_DETAILS: "their own ids, emails, employers or, with no names, doors differ",
    Veto.KEPT_APART: "a column that keeps rows apart differs",
    Veto.COMPANY_NUMBER: "the numbers in the company names differ",
    Veto.NAME_ALONE: "nothing but the name agrees",
    Veto.LOCATION: "neither the postcode nor the street and town agree",
    Veto.PREMISE: "the house or box numbers differ",
    Veto.FLAT: "the flats differ",
    Veto.DIRECTIONAL: "the streets' directions differ",
    Veto.NUMERIC_STREET: "the numbered streets differ",
    Veto.BUILDING: "the buildings differ",
    Veto.ADDRESS_REST: "other numbers or letters of the addresses differ",
    Veto.NO_PREMISE: "a row has no house number, building or box",
    Veto.DELIVERY_POINT: "the delivery points differ",
}

OTHER_DOOR_VETOES = Veto.PREMISE | Veto.DIRECTIONAL | Veto.NUMERIC_STREET
PLACE_VETOES = OTHER_DOOR_VETOES | Veto.LOCATION | Veto.FLAT | Veto.BUILDING | Veto.ADDRESS_REST
PLACE_VETOES |= Veto.NO_PREMISE | Veto.DELIVERY_POINT

# The narrowest unsigned integer with a bit for every veto. It widens by itself, up to 64 of them.
VetoBits = np.min_scalar_type(sum(Veto)).type


DoubtBits = np.uint16


def no_vetoes(count: int) -> Ints:
    return np.zeros(count, VetoBits)


def has_any(flags: Ints, wanted: IntFlag) -> Mask:
    """For vetoes or doubts."""
    found: Mask = flags & flags.dtype.type(wanted) != 0
    return found
