"""How an old row and a new one stand to each other, judged from their parsed details."""

from collections.abc import Sequence
from dataclasses import replace
from enum import IntEnum
from itertools import chain

import numpy as np
import pyarrow as pa

from workbench.core.arrays import Ints, Mask, connected_by, number_rows
from workbench.core.coded import Coded
from workbench.core.pairwise import differ, same
from workbench.core.progress import Progress
from workbench.core.roles import MAX_CUSTOM_COLUMNS, Role
from workbench.engine import Batch, addressees_agree, prepare_batch
from workbench.parsing.mailing_list import MailingList
from workbench.project.review.editions.columns import (
    NOT_DETAILS,
    WHERE_ROLES,
    WHO_ROLES,
    joined_text,
    letters_and_digits,
)
from workbench.settings.schema import Settings
from workbench.settings.sources import Source


class Likeness(IntEnum):
    """From the closest. Up to MOVED the two are one addressee, and decisions and edits pass from one to the other."""

    UNCHANGED = 0  # but for case, spacing, abbreviations, the ref, and columns that are ignored or passing
    TWIN = 1  # unchanged, but so is another row that it cannot be told from
    UPDATED = 2  # at the same address, with another phone, say, or the surname re-spelt
    MOVED = 3  # the same name at another address
    SIMILAR = 4  # probably the same addressee, but perhaps a relative
    IN_ITS_PLACE = 5  # another name, with the old row's ref or forename and something else of its own
    UNRELATED = 6


_NAMING = ("Surname", "Forename", "NormalisedCompany")
_PARTNER = ("PartnerTitle", "PartnerForename", "PartnerSurname")
_WHO = (*_NAMING, *_PARTNER, "Title", "Middle", "OtherNames", "Suffix", "TradingName")
_WHERE = ("Flat", "Premise", "Building", "Street", "POBox", "AddressRest", "Locality", "Town", "Postcode")
_CONTACTS = ("AnyPhone", "AnyEmail", "Website")
_CUSTOM = tuple(f"Custom{number}" for number in range(1, MAX_CUSTOM_COLUMNS + 1))
_OTHER = ("Website", "BirthYear", "Gender", "Department", "JobTitle", "Region", "Country", "DeliveryPoint")


class Details:
    """The standard form of some lists' rows, end to end. In every column of numbers, 0 is a blank."""

    def __init__(self, lists: Sequence[MailingList], settings: Settings, progress: Progress) -> None:
        # A list's own normalisation is left out: it is the file's cells that are compared.
        self._lists = [replace(one, source=Source(""), roles=_details_of(one)) for one in lists]
        self._settings = settings
        self._fields = prepare_batch(Batch(self._lists), settings, progress).fields()
        self.name_as_spelt = self._spelling(WHO_ROLES)
        self.who = self._either_way(self.name_as_spelt, _WHO)
        self.where = self._either_way(self._spelling(WHERE_ROLES), _WHERE)
        # The parser takes "Deceased" and "Gone away" out alike, so a row with such a note must be spelt the same.
        notes = self._fields.parsed.stops.noted.astype(np.int32)
        if notes.any():
            notes *= self._spelling([role for role in Role if role not in NOT_DETAILS])
        self._born = self._fields.coded("BirthDate").map(_either_way_round).codes
        parsed = self._fields.parsed
        self._ids = [*map(self._codes, _CUSTOM), *(column.codes for column in parsed.kept_apart)]
        # Sorted, as it does not matter which column holds which of a row's phones.
        contacts = [np.sort([column.codes for column in one.columns], axis=0) for one in parsed.contacts.values()]
        others = [*self._ids, *chain(*contacts), *map(self._codes, _OTHER)]
        self.whole = _numbered([self.who, self.where, notes, self._born, *others])

    def keys(self, ref: Ints) -> list[Ints]:
        """Two rows that are alike at all have one of these in common."""
        within = [(self.who, self.where), (self.who, self._codes("Postcode")), (self.who, self._codes("Street"))]
        both = [_numbered(pair) * (pair[0] != 0) * (pair[1] != 0) for pair in within]
        return [ref, self.where, *both, *map(self._codes, _CONTACTS)]

    def compare(self, a: Ints, b: Ints, ref: Ints, ref_is_position: bool) -> tuple[Ints, Ints]:
        """The likeness of pairs that are not unchanged, and how many signs of it each has.

        `ref` is blank throughout if the refs have been renumbered.
        """

        def equal(codes: Ints) -> Mask:
            equal: Mask = codes[a] == codes[b]
            return equal

        def shared(*names: str) -> Mask:
            return np.logical_or.reduce([same(self._codes(name), a, b) for name in names])

        def clash(*names: str) -> Mask:
            return np.logical_or.reduce([differ(self._codes(name), a, b) for name in names])

        same_ref, same_contact = same(ref, a, b), shared(*_CONTACTS)
        same_address = same(self.where, a, b)
        same_door = shared("Premise", "Building") & equal(self._codes("Flat")) & shared("Postcode", "Street")
        same_name = equal(self.who) & shared(*_NAMING)
        names_agree = same_name | addressees_agree(self._fields, self._settings, a, b)
        # A father and son share a name and a door, and these are what tell them apart.
        told_apart = differ(ref, a, b) | differ(self._born, a, b) | clash("Gender", "BirthYear")
        other_id = np.logical_or.reduce([differ(column, a, b) for column in self._ids])
        told_apart |= ~same_ref & (other_id | (clash(*_CONTACTS) & ~same_contact))
        same_forename = shared("Forename") & self._fields.coded("Forename").longer_than(1)[a]
        same_forename &= equal(self._codes("Suffix")) & equal(self._codes("Partner")) & ~clash("Middle", "OtherNames")
        respelt = same_ref & same_address & same_forename & names_agree & ~clash("Title")
        # A marriage, or a forename cut to its initial. An email alone may be an office's, and a birth date a twin's.
        same_birth = same(self._born, a, b)
        renamed = same_ref & same_birth & (same_forename | names_agree & shared("AnyEmail"))
        # A namesake can take the very same number in a sorted list. A firm's branches share its name and phone.
        vouched = shared("Surname", "Forename") & (same_contact | same_ref & (not ref_is_position))
        signs = [same_ref, same_address, same_door, same_contact]
        any_sign = np.any(signs, axis=0)
        rules = {
            Likeness.UPDATED: ~told_apart & equal(self.where) & (equal(self.who) & any_sign | respelt | renamed),
            Likeness.MOVED: ~told_apart & (same_name & (same_door | vouched) | renamed),
            Likeness.SIMILAR: names_agree & any_sign,
            Likeness.IN_ITS_PLACE: same_ref & (shared(*_NAMING, "Street", "Postcode") | same_contact)
            | shared("Forename") & (same_address | same_contact),
        }
        return np.select(list(rules.values()), list(rules), Likeness.UNRELATED), np.sum([*signs, same_name], axis=0)

    def _codes(self, field: str) -> Ints:
        return self._fields.coded(field).codes

    def _spelling(self, roles: Sequence[Role]) -> Ints:
        return Coded.of(pa.chunked_array([letters_and_digits(joined_text(one, roles)) for one in self._lists])).codes

    def _either_way(self, spelling: Ints, fields: Sequence[str]) -> Ints:
        """One number for rows that are spelt alike or parsed alike: the parser knows Ln for Lane, but not MillLane."""
        parsed = _numbered([self._codes(name) for name in fields])
        joined: Ints = (connected_by(spelling, parsed) + 1) * (spelling + parsed != 0)
        return joined


def _details_of(mailing: MailingList) -> dict[str, Role]:
    return {name: Role.IGNORE if role in NOT_DETAILS else role for name, role in mailing.roles.items()}


def _either_way_round(date: str) -> str:
    """The same for YYYYMMDD and YYYYDDMM: an export may change from one order to the other."""
    return date[:4] + "".join(sorted((date[4:6], date[6:])))


def _numbered(columns: Sequence[Ints]) -> Ints:
    """A number for each distinct row; 0 where every column is blank."""
    numbers: Ints = (number_rows(columns) + 1) * np.logical_or.reduce([column != 0 for column in columns])
    return numbers
