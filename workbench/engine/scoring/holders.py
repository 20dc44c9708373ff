"""Who holds each phone, email or id, and so whether it is one person's own."""

import re
from functools import partial

import numpy as np
from rapidfuzz.distance import OSA

from workbench.core.arrays import Ints, Mask, first_of_each, flags_at, number_rows, to_numpy
from workbench.core.coded import Coded, filled_cells, strings
from workbench.core.pairwise import among, differ, once_each
from workbench.engine.cache import derived
from workbench.engine.prepare.fields import Fields
from workbench.engine.scoring import tuning
from workbench.parsing.contacts import is_role_mailbox
from workbench.parsing.phones import is_mobile

_WHO = ("PhoneticSurname", "Initial", "CompanyKey")


def columns_of(fields: Fields, field: str) -> tuple[Coded, ...]:
    """An identifier's columns, which share their values. Only phones and emails have more than one."""
    contacts = fields.parsed.contacts.get(field)
    return contacts.columns if contacts else (fields.coded(field),)


@derived
def holders(fields: Fields, field: str, told_by: tuple[str, ...] = _WHO) -> Ints:
    """For each value, how many differently named people or firms hold it. One person's many rows count once.

    With other fields for `told_by`, it counts those that differ in them.
    """
    columns = columns_of(fields, field)
    rows, values = filled_cells(columns)
    counts = np.bincount(values, minlength=len(columns[0].values))
    repeated = np.flatnonzero(counts.take(values) > 1)
    rows, values = rows[repeated], values[repeated]
    who = [fields.coded(name).codes[rows] for name in told_by if fields.has(name)]
    if told_by == _WHO:  # rows with no name are told apart by their doors
        nameless = ~np.logical_or.reduce([np.zeros(len(rows), bool), *(codes != 0 for codes in who)])
        who += [column.codes[rows] * nameless for column in fields.compound("AddressKey").columns]
    each = np.bincount(values[first_of_each(number_rows([values, *who]))], minlength=len(counts))
    return np.where(counts > 1, each, counts)


@derived
def mobiles(fields: Fields) -> Mask:
    """The phones that their form in their row's country, or their column's heading, shows to be mobiles."""
    phones = fields.parsed.contacts["Phone"]
    found = phones.in_mobile_column.copy()
    for locale, rows in fields.parsed.rows_by_locale.items():
        held = flags_at(np.concatenate([column.codes.take(rows) for column in phones.columns]), len(found))
        found[held] |= to_numpy(is_mobile(phones.values.filter(held), locale))
    return found


@derived
def personal(fields: Fields, field: str) -> Mask:
    """The emails, or phones, that are one person's: no role mailbox, no landline, and none that many people give."""
    own = ~to_numpy(is_role_mailbox(fields.parsed.contacts[field].values)) if field == "Email" else mobiles(fields)
    held = holders(fields, field)
    return own & (held > 0) & (held <= tuning.MOST_HOLDERS_OF_A_CONTACT)


def share_own(fields: Fields, field: str, a: Ints, b: Ints) -> Ints:
    """The code of a personal email or mobile that both rows have, or 0."""
    contacts = fields.parsed.contacts.get(field)
    return contacts.in_common(a, b, personal(fields, field)) if contacts else np.zeros(len(a), np.int32)


def contact_is_one_persons(fields: Fields, a: Ints, b: Ints) -> Mask:
    """For rows that share a personal contact: no one else at home with the same initial is seen to use it."""
    alone = np.zeros(len(a), bool)
    for field in fields.parsed.contacts:
        shared = share_own(fields, field, a, b)
        alone |= (shared != 0) & ~_of_namesakes(fields, field)[shared]
    return among(alone, lambda a, b: ~mailbox_spells_another_forename(fields, a, b), a, b)


@derived
def _of_namesakes(fields: Fields, field: str) -> Mask:
    """The values that people with one initial, and different forenames, hold."""
    forename, initial = fields.coded("FormalForename"), fields.coded("Initial")
    whole = forename.longer_than(1)
    columns = [column.only(whole) for column in columns_of(fields, field)]
    rows, values = filled_cells(columns)
    each = first_of_each(number_rows([values, fields.coded("PhoneticForename").codes[rows]]))
    alike = number_rows([values[each], initial.codes[rows[each]]])
    return flags_at(values[each][np.bincount(alike).take(alike) > 1], len(columns[0].values))


def share_local_phone(fields: Fields, a: Ints, b: Ints) -> Mask:
    """One that few streets have, unlike a chain's call centre."""
    local = holders(fields, "Phone", ("PhoneticStreet",)) <= tuning.MOST_STREETS_OF_A_LOCAL_PHONE
    shared: Mask = fields.parsed.contacts["Phone"].in_common(a, b, local) != 0
    return shared


def has_own(fields: Fields, field: str, rows: Ints) -> Mask:
    return share_own(fields, field, rows, rows) != 0


def mailbox_is_named_for_them(fields: Fields, a: Ints, b: Ints) -> Mask:
    """They share an email that, surname aside, starts as a forename of theirs does: ron.hale@ or rh@, but not hale@."""
    shared, names = share_own(fields, "Email", a, b), fields.parsed.names
    named, places = np.zeros(len(a), bool), np.flatnonzero(shared)
    if len(places):
        addresses = fields.parsed.contacts["Email"].values.take(shared[places]).to_pylist()
        parts = (part.at_each(rows[places]) for part in (names.surname, names.forename) for rows in (a, b))
        named[places] = [
            any(word[0] in (one[:1], other[:1]) for word in _words_beside(address, surnames)[:1])
            for address, *surnames, one, other in zip(addresses, *parts, strict=True)
        ]
    return named


def mailbox_spells_another_forename(fields: Fields, a: Ints, b: Ints) -> Mask:
    """J Hale, at jane.hale@, beside John Hale."""

    def unlike(one: str, other: str) -> bool:
        short, long = sorted((one, other), key=len)
        return len(short) >= tuning.SHORTEST_FORENAME_IN_A_MAILBOX and OSA.distance(short, long[: len(short)]) > 1

    def test(a: Ints, b: Ints) -> Mask:
        spelt = _spelt_forenames(fields)

        def test_codes(*sides: Ints) -> Mask:
            return np.fromiter(map(unlike, *(spelt.values.take(codes).to_pylist() for codes in sides)), bool)

        return among(differ(spelt.codes, a, b), partial(once_each, test_codes), spelt.codes[a], spelt.codes[b])

    return among(has_own(fields, "Email", a) | has_own(fields, "Email", b), test, a, b)


@derived
def _spelt_forenames(fields: Fields) -> Coded:
    """The forenames, with each initial spelt out where the row's email does so."""
    forename, surname, email = fields.parsed.names.forename, fields.parsed.names.surname, fields.coded("Email")

    def spelt(initial: str, surname: str, address: str) -> str:
        words = _words_beside(address, [surname]) if surname in address.partition("@")[0].upper() else ()
        return next((word for word in words if word[0] == initial), initial)

    rows = np.flatnonzero(forename.filled & ~forename.longer_than(1) & email.filled)
    found = Coded.of(strings(map(spelt, *(column.at_each(rows) for column in (forename, surname, email)))))
    codes = np.zeros(len(fields), np.int32)
    codes[rows] = found.codes
    return Coded(codes, found.values).otherwise(forename)


def _words_beside(address: str, surnames: list[str]) -> list[str]:
    mailbox = address.partition("@")[0].upper()
    for surname in filter(None, surnames):
        mailbox = mailbox.replace(surname, " ")
    return re.findall("[A-Z]+", mailbox)
