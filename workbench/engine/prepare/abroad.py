"""Finds the rows that are abroad, and lays their own countries' reading of them over that of the home country."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import fields, is_dataclass, replace
from operator import attrgetter
from typing import Any, TypeVar

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.arrays import Ints, Mask, to_numpy
from workbench.core.coded import Coded, places_in, strings
from workbench.core.roles import Role
from workbench.locales import Locale, locale_of_country
from workbench.parsing.addresses.parse import LINE_COLUMNS, Addresses
from workbench.parsing.countries import country_codes
from workbench.parsing.nationality import Addressed, countries_of
from workbench.parsing.text.words import WordList, standard_forms

Cells = dict[Role, list[Coded]]
T = TypeVar("T")

LINE_ROLES = tuple(role for role in LINE_COLUMNS if role is not Role.COUNTRY)


def addressed(cells: Mapping[Role, Sequence[Coded]], rows: int) -> Addressed:
    postcode, country = ([*cells[role], Coded.blank(rows)][0] for role in (Role.POSTCODE, Role.COUNTRY))
    roles = [role for role in LINE_ROLES for _ in cells[role]]
    town = roles.index(Role.TOWN) if Role.TOWN in roles else None
    return Addressed([line for role in LINE_ROLES for line in cells[role]], postcode, country, town)


def find_countries(cells: Cells, read_at_home: Addresses, home: str) -> Coded:
    """Each row's ISO code. Only the rows that the home country's parser has not accounted for are searched."""
    count = len(read_at_home.country)
    rows = np.flatnonzero(~_is_surely_at(home, read_at_home))
    found = countries_of(addressed(cells, count).take(rows).with_country_apart(locale_of_country(home)), home)
    place = np.zeros(count, np.int32)
    place[rows] = found.codes + 1
    return Coded.of(pa.concat_arrays([strings([home]), found.values])).take(place).compact()


def rows_by_locale(country: Coded) -> dict[Locale, Ints]:
    """Each locale in use, in the order of their codes, with its rows."""
    used = np.flatnonzero(country.counts())
    locales = [locale_of_country(iso) for iso in country.values.take(used).to_pylist()]
    found = {}
    for locale in sorted(set(locales), key=attrgetter("code", "languages")):
        has = np.zeros(len(country.values), bool)
        has[used] = [one is locale for one in locales]
        found[locale] = np.flatnonzero(country.look_up(has))
    return found


def with_country_apart(cells: Cells, rows: int) -> Cells:
    """With a country's name that ends an address moved to a column of its own."""
    apart = addressed(cells, rows).with_country_apart()
    lines = iter(apart.lines)
    return cells | {role: [next(lines) for _ in cells[role]] for role in LINE_ROLES} | {Role.COUNTRY: [apart.country]}


def overlaid(whole: T, parts: Sequence[tuple[Ints, T]]) -> T:
    """A record of columns, with some rows replaced by those of shorter records of the same shape.

    Columns of `whole` that share their values still do.
    """
    records = [whole, *(part for _, part in parts)]
    rows = np.concatenate([rows for rows, _ in parts])
    wanted: dict[int, list[pa.Array]] = defaultdict(list)  # by the values that they are to join
    for first, *others in zip(*map(_columns_of, records), strict=True):
        if isinstance(first, Coded):
            wanted[id(first.values)] += [one.values for one in others]
    joined: dict[int, tuple[pa.Array, Coded]] = {}

    def laid(first: Any, *others: Any) -> Any:
        if isinstance(first, Coded):
            if id(first.values) not in joined:
                joined[id(first.values)] = _extended(first.values, wanted[id(first.values)])
            added, places = joined[id(first.values)]
            theirs = [one.look_up(places.codes.take(to_numpy(pc.index_in(one.values, added)))) for one in others]
            return Coded(laid(first.codes, *theirs), places.values)
        if isinstance(first, np.ndarray):
            if np.array_equal(first[rows], new := np.concatenate(others)):
                return first
            first = first.copy()
            first[rows] = new
            return first
        if isinstance(first, dict):
            return {key: laid(*(one[key] for one in (first, *others))) for key in first}
        names = [one.name for one in fields(first)]
        return replace(first, **{name: laid(*(getattr(one, name) for one in (first, *others))) for name in names})

    result: T = laid(*records)
    return result


def _extended(values: pa.Array, more: list[pa.Array]) -> tuple[pa.Array, Coded]:
    """The distinct values of `more`, and their codes among `values` once those that it lacks are put at its end."""
    added = pc.unique(pa.concat_arrays(more))
    found = places_in(values, added, missing=-1)  # this way round, only the short array is hashed
    codes, held = np.full(len(added), -1, np.int32), np.flatnonzero(found >= 0)[::-1]
    codes[found[held]] = held
    new = codes < 0
    codes[new] = len(values) + np.arange(np.count_nonzero(new))
    return added, Coded(codes, pa.concat_arrays([values, added.filter(new)]) if new.any() else values)


def _columns_of(record: Any) -> list[Any]:
    if isinstance(record, dict):
        return list(record.values())
    if isinstance(record, Coded) or not is_dataclass(record):
        return [record]
    return [column for one in fields(record) for column in _columns_of(getattr(record, one.name))]


def _is_surely_at(home: str, address: Addresses) -> Mask:
    """Many countries have postcodes of digits, so one of those needs a state or a type of street beside it."""
    locale, postcode = locale_of_country(home), address.postcode
    named = address.country.compact()
    sure: Mask = named.where(lambda names: pc.is_in(country_codes(names), strings(["", home, *locale.territories])))
    if not locale.postcode.valid:
        return sure & False
    if locale.address.states:
        borne_out = address.region.is_in(standard_forms(WordList("regions")))
        stated = borne_out & ~postcode.code.filled
    else:
        borne_out, stated = address.street.kind.filled, sure & False
    lettered = postcode.code.where(lambda codes: pc.greater(pc.binary_length(pc.ascii_trim(codes, "0123456789 -")), 0))
    return sure & (stated | (postcode.as_typed & (lettered | borne_out)))
