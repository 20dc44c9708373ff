"""The parse stage: every mapped column of a batch, cleaned and parsed."""

from dataclasses import dataclass
from functools import partial
from operator import attrgetter

import numpy as np
import pyarrow.compute as pc

from workbench.core.arrays import Ints, to_numpy
from workbench.core.coded import Coded, Text, strings
from workbench.core.roles import Role
from workbench.core.store.pageable import Pageable, Paged
from workbench.core.workers import Workers
from workbench.engine.batch import Batch
from workbench.engine.cache import PARSED, remembered
from workbench.engine.prepare.contacts import Contacts, read_contacts
from workbench.engine.prepare.standard import standardised
from workbench.engine.prepare.stops import Stops, read_stops
from workbench.locales import Locale, locale_named
from workbench.parsing.addresses.parse import CODE_COLUMNS, LINE_COLUMNS, Addresses, AddressOptions, parse_addresses
from workbench.parsing.companies.parse import Companies, CompanyOptions, parse_companies
from workbench.parsing.names.columns import NAME_COLUMNS, NameOptions, looks_like_name
from workbench.parsing.names.parse import Names, parse_names
from workbench.parsing.nationality import choose_locale, numbers_come_first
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
    nationality: Nationality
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
        """The facts of the country by which the rows were read."""
        return locale_named(self.nationality)


@remembered(PARSED)
def parse(batch: Batch, settings: Settings, workers: Workers) -> Parsed:
    """Every column that has a role, cleaned and parsed."""
    workers.progress.report("Reading names and addresses", 0)
    workers.executor.submit(attrgetter("ref_order"), batch)  # sorted while the cells are cleaned
    cells, stops = read_stops(batch, settings, workers)
    typed_address = [column for role in _ADDRESS_COLUMNS for column in cells[role]]

    name_options = _name_options(settings)
    _move_names_from_lines(cells, settings.addresses.lines_to_scan, name_options)
    address_options = _address_options(batch, cells, settings)
    locale = address_options.locale
    workers.progress.report("Reading names and addresses", 0.2)

    # Started first, so that they share the pool with the chunks of the address parser.
    name_cells = {role: cells[role][0] for role in NAME_COLUMNS if cells[role]}
    names = workers.executor.submit(parse_names, name_cells, len(batch), name_options)
    others = workers.executor.submit(_parse_others, batch, cells, locale, settings.words)
    contacts = {
        field: workers.executor.submit(read_contacts, batch, role, locale)
        for role, field in _CONTACTS.items()
        if role in batch.roles
    }
    address_length = workers.executor.submit(_total_length, typed_address, len(batch))
    company = partial(_parse_companies, (cells[Role.COMPANY] or [Coded.blank(len(batch))])[0], settings)
    companies = None if settings.companies.ignore_trailing_town else workers.executor.submit(company, None)
    addresses = parse_addresses(cells, len(batch), address_options, workers)
    workers.progress.report("Reading names and addresses", 0.9)
    return Parsed(
        locale.code,
        workers.wait(names),
        addresses,
        workers.wait(companies) if companies else company(addresses.town),
        workers.wait(others),
        {field: workers.wait(reading) for field, reading in contacts.items()},
        tuple(_standard(cells, Role.KEEP_APART, locale, settings.words) for cells in batch.cells(Role.KEEP_APART)),
        stops,
        workers.wait(address_length),
    )


def _total_length(columns: list[Coded], rows: int) -> Ints:
    length = np.zeros(rows, np.int32)
    for column in columns:
        length += column.look_up(to_numpy(pc.utf8_length(column.values)))
    return length


def _move_names_from_lines(cells: dict[Role, list[Coded]], lines: int, options: NameOptions) -> None:
    for index, line in enumerate(cells[Role.ADDRESS][:lines]):
        is_name = looks_like_name(line, options)
        for role in Role.FULL_NAME, Role.SURNAME:
            for column in cells[role]:
                is_name &= column.where(lambda values: pc.equal(values, ""))
        cells[Role.ADDRESS][index] = line.only(~is_name)
        cells[Role.FULL_NAME] = [
            line.only(is_name).otherwise(name) for name in cells[Role.FULL_NAME] or [line.only(is_name)]
        ]


def _address_options(batch: Batch, cells: dict[Role, list[Coded]], settings: Settings) -> AddressOptions:
    rows = np.flatnonzero(batch.ref_order % (len(batch) // _SAMPLE_ROWS + 1) == 0)
    lines = [line.take(rows).text() for role in (*LINE_COLUMNS, Role.POSTCODE) for line in cells[role]]
    sample = pc.binary_join_element_wise(*lines, ",") if lines else strings([])
    locale, chosen = choose_locale(settings.nationality, sample), settings.addresses
    premise_first = numbers_come_first(locale, sample) if chosen.premise_first is None else chosen.premise_first
    return AddressOptions(locale, chosen.verify_postcode, chosen.street_line, premise_first)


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


def _parse_companies(cells: Coded, settings: Settings, town: Coded | None) -> Companies:
    chosen = settings.companies
    words = WordList.edited("business_words", settings.words) if chosen.use_equivalents else None
    return parse_companies(cells, town, CompanyOptions(words, chosen.truncate, chosen.ignore_parentheses))


def _parse_others(batch: Batch, cells: dict[Role, list[Coded]], locale: Locale, words: Words) -> dict[str, Coded]:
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
