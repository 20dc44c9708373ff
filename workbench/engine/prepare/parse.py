"""The parse stage: every mapped column of a batch, cleaned and parsed."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from operator import attrgetter

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.arrays import Ints, Mask, evenly_spaced, flags_at, to_numpy
from workbench.core.coded import Coded, Text
from workbench.core.roles import Role
from workbench.core.store.pageable import Pageable, Paged
from workbench.core.workers import Workers
from workbench.engine.batch import Batch
from workbench.engine.cache import PARSED, remembered
from workbench.engine.prepare.abroad import (
    Cells,
    addressed,
    find_countries,
    overlaid,
    rows_by_locale,
    with_country_apart,
)
from workbench.engine.prepare.contacts import Contacts, read_contacts, with_national_numbers
from workbench.engine.prepare.standard import standardised
from workbench.engine.prepare.stops import Stops, read_stops, read_stops_again
from workbench.locales import Locale, locale_of_country, reading_as
from workbench.parsing.addresses.parse import CODE_COLUMNS, LINE_COLUMNS, Addresses, AddressOptions, parse_addresses
from workbench.parsing.companies.parse import Companies, CompanyNames, CompanyOptions, company_names, in_words
from workbench.parsing.heading_languages import languages_of_headings, lexicons_of_headings
from workbench.parsing.names.columns import NAME_COLUMNS, NameOptions, looks_like_name
from workbench.parsing.names.parse import Names, parse_names
from workbench.parsing.nationality import Addressed, home_country, numbers_come_first
from workbench.parsing.text.cleaning import without_fillers
from workbench.parsing.text.words import WordList
from workbench.settings.reading import Words
from workbench.settings.schema import Nationality, Settings

_ADDRESS_COLUMNS = (*LINE_COLUMNS, *CODE_COLUMNS)
# The fields that are one column each, in its standard form.
_DESCRIPTIONS = {Role.DEPARTMENT: "Department", Role.JOB_TITLE: "JobTitle"}
_IDENTIFIERS = {
    Role.WEBSITE: "Website",
    Role.BIRTH_DATE: "BirthDate",
    Role.BIRTH_YEAR: "BirthYear",
    Role.AGE: "Age",
    Role.UPDATED: "Updated",
    Role.CUSTOM: "Custom{number}",
}
_CONTACTS = {Role.PHONE: "Phone", Role.EMAIL: "Email"}
_SAMPLE_ROWS = 2000


@dataclass(frozen=True, eq=False)
class Parsed(Pageable):
    home: str  # the ISO code of the country of most rows; blank if it is not known
    country: Coded  # each row's, which is `home` unless it shows another
    name_cells: dict[Role, Coded]  # as typed, but for fillers and notes
    names: Names
    addresses: Addresses
    companies: Companies
    others: dict[str, Coded]  # by field name
    contacts: dict[str, Contacts]  # by field name, where the lists have any
    kept_apart: tuple[Coded, ...]  # the columns whose role is to keep rows apart
    stops: Stops
    address_length: Paged[Ints]

    @property
    def locale(self) -> Locale:
        """The facts of the home country."""
        return locale_of_country(self.home)

    @property
    def nationality(self) -> Nationality:
        return self.locale.code

    @property
    def locales(self) -> list[Locale]:
        """Those by which rows were read, for `reading_as`. The home country's is last, so that its words win."""
        return _with_home_last(self.country, self.locale)

    @property
    def abroad(self) -> Mask:
        return self.country.where(lambda codes: pc.not_equal(codes, self.home))

    @property
    def rows_by_locale(self) -> dict[Locale, Ints]:
        return rows_by_locale(self.country)

    def by_locale(self, fact: Callable[[Locale], bool | int]) -> Ints:
        """For each row, a fact about its locale."""
        codes = self.country.values.to_pylist()
        return self.country.look_up(np.array([fact(locale_of_country(iso or self.home)) for iso in codes]))


@dataclass(frozen=True)
class _Addressees:
    """What is read differently in each country."""

    name_cells: dict[Role, Coded]
    names: Names
    addresses: Addresses
    companies: CompanyNames


@remembered(PARSED)
def parse(batch: Batch, settings: Settings, workers: Workers) -> Parsed:
    """Every column that has a role, cleaned and parsed. Dates follow the home country, as a file has one order."""
    workers.progress.report("Reading names and addresses", 0)
    sample = _sample(batch)
    mailed = [name for one in batch.lists if one.source.role != "suppress" for name in one.roles]
    home = home_country(settings.nationality, sample.with_country_apart(), languages_of_headings(mailed))
    # An operator writes notes in the language of the headings, wherever the row is.
    operators = [lexicon for one in batch.lists for lexicon in lexicons_of_headings(one.roles)]
    locale = locale_of_country(home)
    with reading_as([locale], operators):
        cells, stops = read_stops(batch, settings, workers)
        workers.progress.report("Reading names and addresses", 0.2)
        contacts = {
            field: workers.executor.submit(read_contacts, batch, role, locale)
            for role, field in _CONTACTS.items()
            if role in batch.roles
        }
    with reading_as([locale]):
        others = workers.executor.submit(_parse_others, batch, cells, locale, settings.words)
        read = _read_addressees(cells, len(batch), locale, sample, settings, workers)
        # Finding the countries takes one core, so these have the others.
        workers.executor.submit(attrgetter("ref_order"), batch)
        typed_address = [column for role in _ADDRESS_COLUMNS for column in cells[role]]
        address_length = workers.executor.submit(_total_length, typed_address, len(batch))
        country = find_countries(cells, read.addresses, home)
        kept_apart = [_standard(one, Role.KEEP_APART, locale, settings.words) for one in batch.cells(Role.KEEP_APART)]
    workers.progress.report("Reading names and addresses", 0.9)
    found = {field: workers.wait(reading) for field, reading in contacts.items()}

    abroad = np.flatnonzero(country.where(lambda codes: pc.not_equal(codes, home)))
    if len(abroad):
        locales, by_locale = _with_home_last(country, locale), rows_by_locale(country.take(abroad))
        with reading_as(locales, operators):
            cells, stops = read_stops_again(batch, abroad, stops, settings, workers)
        with reading_as([locale]):
            cells = with_country_apart(cells, len(abroad))
        parts = [(abroad[rows], _read_abroad(cells, rows, own, settings, workers)) for own, rows in by_locale.items()]
        read = overlaid(read, parts)
        if "Phone" in found:
            dialling = {own: abroad[rows] for own, rows in by_locale.items()}
            found["Phone"] = with_national_numbers(found["Phone"], batch, dialling)
    elif "Phone" in found and home and settings.nationality == "auto" and not typed_address:
        # Only the headings' language chose the country, so the numbers may well be a neighbour's.
        found["Phone"] = with_national_numbers(found["Phone"], batch, {locale_of_country(""): np.arange(len(batch))})
    return Parsed(
        home,
        country,
        read.name_cells,
        read.names,
        read.addresses,
        in_words(read.companies, _company_options(settings)),
        workers.wait(others),
        found,
        tuple(kept_apart),
        stops,
        workers.wait(address_length),
    )


def _read_addressees(
    cells: Cells, rows: int, locale: Locale, sample: Addressed, settings: Settings, workers: Workers
) -> _Addressees:
    name_options, chosen = _name_options(settings), settings.addresses
    cells = _with_names_out_of_lines(cells, chosen.lines_to_scan, name_options)
    number_first = numbers_come_first(locale, sample.joined()) if chosen.premise_first is None else chosen.premise_first

    # Started first, so that they share the pool with the chunks of the address parser.
    name_cells = {role: cells[role][0] for role in NAME_COLUMNS if cells[role]}
    names = workers.executor.submit(parse_names, name_cells, rows, name_options)
    company = partial(company_names, [*cells[Role.COMPANY], Coded.blank(rows)][0], options=_company_options(settings))
    companies = None if settings.companies.ignore_trailing_town else workers.executor.submit(company, None)
    options = AddressOptions(locale, chosen.verify_postcode, chosen.street_line, number_first)
    addresses = parse_addresses(cells, rows, options, workers)
    return _Addressees(
        name_cells, workers.wait(names), addresses, workers.wait(companies) if companies else company(addresses.town)
    )


def _read_abroad(cells: Cells, rows: Ints, locale: Locale, settings: Settings, workers: Workers) -> _Addressees:
    cells = {role: [column.take(rows).compact() for column in columns] for role, columns in cells.items()}
    with reading_as([locale]):
        sample = addressed(cells, len(rows)).take(evenly_spaced(len(rows), _SAMPLE_ROWS))
        return _read_addressees(cells, len(rows), locale, sample, settings, workers)


def _with_home_last(country: Coded, home: Locale) -> list[Locale]:
    others = set(map(locale_of_country, filter(None, country.values.to_pylist()))) - {home}
    return [*sorted(others, key=attrgetter("code", "languages")), home]


def _sample(batch: Batch) -> Addressed:
    chosen = pa.array(flags_at(evenly_spaced(len(batch), _SAMPLE_ROWS), len(batch)))
    roles = *LINE_COLUMNS, Role.POSTCODE
    cells = {role: [Coded.of(text.filter(chosen)) for text in batch.cells(role)] for role in roles}
    return addressed(cells, chosen.true_count)


def _total_length(columns: list[Coded], rows: int) -> Ints:
    length = np.zeros(rows, np.int32)
    for column in columns:
        length += column.look_up(to_numpy(pc.utf8_length(column.values)))
    return length


def _with_names_out_of_lines(cells: Cells, lines: int, options: NameOptions) -> Cells:
    cells = {role: list(columns) for role, columns in cells.items()}
    for index, line in enumerate(cells[Role.ADDRESS][:lines]):
        is_name = looks_like_name(line, options)
        for role in Role.FULL_NAME, Role.SURNAME:
            for column in cells[role]:
                is_name &= column.where(lambda values: pc.equal(values, ""))
        cells[Role.ADDRESS][index] = line.only(~is_name)
        cells[Role.FULL_NAME] = [
            line.only(is_name).otherwise(name) for name in cells[Role.FULL_NAME] or [line.only(is_name)]
        ]
    return cells


def _name_options(settings: Settings) -> NameOptions:
    names = settings.names
    return NameOptions(
        WordList.edited("titles", settings.words),
        WordList.edited("equivalents", settings.words),
        ("unknown", "male", "female").index(names.default_gender),
        names.double_barrelled_lookup,
        names.process_blank_surname,
        names.parse_elements,
        names.detect_inverse,
        names.normalised_format,
        settings.text.consider_casing,
    )


def _company_options(settings: Settings) -> CompanyOptions:
    chosen = settings.companies
    words = WordList.edited("business_words", settings.words) if chosen.use_equivalents else None
    return CompanyOptions(words, chosen.truncate, chosen.ignore_parentheses)


def _parse_others(batch: Batch, cells: Cells, locale: Locale, words: Words) -> dict[str, Coded]:
    others = {"Company": cells[Role.COMPANY][0]} if cells[Role.COMPANY] else {}
    for role, field in _DESCRIPTIONS.items():
        for column in cells[role]:
            others[field] = column.recode(standardised(column.values, role, locale, words))
    for role, field in _IDENTIFIERS.items():
        for number, typed in enumerate(batch.cells(role), 1):
            others[field.format(number=number)] = _standard(typed, role, locale, words)
    return others


def _standard(cells: Text, role: Role, locale: Locale, words: Words) -> Coded:
    typed = Coded.of(cells)
    return typed.recode(standardised(without_fillers(typed.values), role, locale, words))
