"""The parsers of cells, in any country's words. Those that take whole columns get many values in a run."""

import re
from csv import QUOTE_ALL
from functools import cache
from itertools import count
from typing import get_args

import numpy as np
import pyarrow as pa

from tests.files.lists import csv_text, load_text
from tests.fuzz.engine_targets import ADDRESS_WORDS, NAME_WORDS, OTHER_WORDS
from tests.fuzz.making import Target, texts
from workbench.core.coded import Coded, strings
from workbench.core.progress import Progress
from workbench.core.roles import Role
from workbench.core.user_folders import documents_folder
from workbench.core.workers import thread_pool
from workbench.engine import Batch, run
from workbench.export.job import FinishedJob
from workbench.export.mailing.envelopes import make_envelopes
from workbench.export.mailing.lines import fitted
from workbench.export.salutations import salutations
from workbench.files.records import column_names
from workbench.locales import locale_named, reading_as
from workbench.locales.loading import countries
from workbench.parsing import contacts, dates, phones, typed_cells
from workbench.parsing.addresses.parse import AddressOptions, parse_addresses
from workbench.parsing.companies.parse import CompanyOptions, parse_companies
from workbench.parsing.e164 import e164
from workbench.parsing.heading_languages import languages_of_headings
from workbench.parsing.jobs import seniority
from workbench.parsing.labels import split_labels
from workbench.parsing.names.columns import NameOptions
from workbench.parsing.names.parse import parse_names
from workbench.parsing.nationality import Addressed, countries_of, home_country
from workbench.parsing.notes.columns import clean
from workbench.parsing.notes.flags import flag_of, read_flag, read_flag_heading
from workbench.parsing.notes.placing import Place
from workbench.parsing.notes.reading import read_notes
from workbench.parsing.notes.vocabulary import vocabulary
from workbench.parsing.roles.by_heading import read_any_heading
from workbench.parsing.roles.guess import guess_roles
from workbench.parsing.text.casing import well_cased, well_cased_text
from workbench.parsing.text.cleaning import mended
from workbench.parsing.text.folding import squeeze
from workbench.parsing.text.phonetics import sounds, spelling_keys
from workbench.parsing.text.words import WordList
from workbench.settings.editing import from_plain
from workbench.settings.reading import Phonetic
from workbench.settings.schema import Settings

BYTES_A_COUNTRY = 100_000
ABROAD = "Herr Frau Mme M. Sra. y und et von Straße rue calle via bis Postfach 75001 1234 AB nº 3º GmbH S.A."
NOTE_WORDS = """
deceased died RIP late estate of do not no mail post email phone call contact gone away moved returned opt out in only
husband wife son his her Mr Mrs Smith John and but if now error resubscribed by said 2019 3/4/21 yes Y N please
"""
HEADING_WORDS = "first last name address line 1 2 e mail phone do not opt out date of birth billing zip _ Name No id is"
DATE_WORDS = """
1 9 06 12 13 29 31 00 80 1980 0000 9999 19800609 29381 99999 090680 Jun June Mrz févr st th T 10:30 25:61 PM Z / - . .0
£ $ 1,234 1.234,5 e9 (5) years
"""
PHONE_WORDS = "+ 00 011 0 1 44 33 49 54 55 972 800 (0) 20 7946 0018 202 555 0100 7700 900123 9 15 x ext Tel or .0 E+11"
CONTACT_WORDS = "al al.tull+x @ example .org gmail.com mailto: www. http:// https:// < > info ; xn-- /a?b"
JOB_WORDS = "Chief Executive Officer CEO Vice President Deputy Senior Assistant Head Director Former to of and the"
COUNTRY_WORDS = " France Deutschland Georgia Canada Australia NSW Lebanon NA GB U.S.A. Guernsey"
GARBLED_WORDS = "&amp; &#0; &#xD800; JosÃ© â€™ mcleod o'neill stoke-on-trent of the"
NAME_COLUMNS = [[Role.FULL_NAME], [Role.FORENAME, Role.SURNAME], [Role.TITLE, Role.MIDDLE, Role.SURNAME, Role.SUFFIX]]
ADDRESS_COLUMNS = [
    [Role.ADDRESS],
    [Role.ADDRESS, Role.ADDRESS, Role.TOWN, Role.POSTCODE],
    [Role.FLAT, Role.BUILDING, Role.PREMISE, Role.STREET, Role.PO_BOX, Role.REGION],
]


@cache
def locales():
    return [locale_named(code) for code in sorted(countries())]


def in_any_country(check, words, most_bytes):
    """The first byte picks the options, and the rest make the cells.

    A country's word tables take long to build and few are kept, so each country has a stretch of runs in its turn.
    """
    runs = count()

    def make_arguments(data):
        country = -1 - next(runs) * most_bytes // BYTES_A_COUNTRY % len(locales())
        return country, sum(data[:1]), texts(data[1:], words.split())

    def check_there(country, options, cells):
        with reading_as([locales()[country]]):
            return check(cells, locales()[country], options) or len(set(cells))

    return Target(make_arguments, check_there, most_bytes)


def dealt(cells, roles):
    """The number of rows, and each role with its share of the cells."""
    cells = cells + [""] * (-len(cells) % len(roles))
    return len(cells) // len(roles), [
        (role, Coded.of(strings(cells[at :: len(roles)]))) for at, role in enumerate(roles)
    ]


def by_role(columns):
    return {role: [column for own, column in columns if own is role] for role, _ in columns}


def word_list(name):
    return WordList.edited(name, Settings().words)


def names(cells, _, options):
    rows, columns = dealt(cells, NAME_COLUMNS[options % 3])
    switches = [bool(options >> bit & 1) for bit in range(2, 8)]
    parsed = parse_names(dict(columns), rows, NameOptions(word_list("titles"), word_list("equivalents"), 0, *switches))
    assert len(parsed.surname.text()) == len(parsed.forename.text()) == len(parsed.gender) == rows


def addresses(cells, locale, options):
    rows, columns = dealt(cells, ADDRESS_COLUMNS[options % 3])
    chosen = AddressOptions(locale, bool(options & 4), options >> 3 & 1, bool(options & 16))
    with thread_pool(1, Progress()) as workers:
        parsed = parse_addresses(by_role(columns), rows, chosen, workers)
    assert len(parsed.premise.text()) == len(parsed.town.text()) == len(parsed.street.full.text()) == rows


def companies(cells, _, options):
    column = Coded.of(strings(cells))
    chosen = CompanyOptions(word_list("business_words") if options & 1 else None, options >> 5, bool(options & 2))
    parsed = parse_companies(column, Coded.of(strings(cells[::-1])) if options & 4 else None, chosen)
    assert len(parsed.name.text()) == len(cells) and len(parsed.telling_words.text()) == len(parsed.numbers.text())


def notes(cells, _, options):
    for cell in cells:
        reading = read_notes(cell, list(Place)[options % len(Place)], vocabulary())
        assert reading.understood or (reading.rest, reading.notes) == (cell, ())


def headings_and_flags(cells, *_):
    read_any_heading(cells[0])
    read_flag(cells[-1], read_flag_heading(cells[0]) or flag_of(cells[0], Role.OPT_OUT))
    languages_of_headings(cells)
    return 1


def job_titles(cells, *_):
    assert all(seniority(cell) >= 0 for cell in cells)


def labels(cells, *_):
    """No letter or digit is lost."""
    parts = [part.to_pylist() for part in split_labels(pa.chunked_array([strings(cells)])).values()]
    for cell, *own in zip(cells, *parts, strict=True):
        assert list(filter(str.isalnum, "".join(own))) == list(filter(str.isalnum, cell)), cell


def countries_shown(cells, locale, _):
    rows, columns = dealt(cells, [Role.ADDRESS, Role.TOWN, Role.POSTCODE, Role.COUNTRY])
    street, town, postcode, country = (column for _, column in columns)
    addressed = Addressed([street, town], postcode, country, town=1).with_country_apart(locale)
    assert len(countries_of(addressed, home_country("auto", addressed))) == rows


def cased_and_sounded(cells, _, options):
    column = mended(strings(cells))
    letters, method = squeeze(column), get_args(Phonetic)[options % len(get_args(Phonetic))]
    made = well_cased(column, options & 1), well_cased_text(column, bool(options & 2)), sounds(letters, method, 2)
    assert {len(one) for one in (*made, spelling_keys(letters, bool(options & 4)))} == {len(cells)}


def cells_with_notes(cells, _, options):
    assert len(clean(strings(cells), list(Place)[options % len(Place)], vocabulary()).cells) == len(cells)


def guessed_roles(cells, _, options):
    width = 3 + options % 6
    _, columns = dealt(cells[width:] or [""], range(width))
    headings = tuple([*cells, *[""] * width][:width]) if options & 8 else ("",) * width
    table = pa.table([column.text() for _, column in columns], names=column_names(headings))
    assert list(guess_roles(table, headings, {})) == table.column_names


def envelopes(cells, locale, options):
    rows, columns = dealt(cells, [Role.COMPANY, *ADDRESS_COLUMNS[options % 3]])
    with thread_pool(1, Progress()) as workers:
        made = make_envelopes(by_role(columns), Coded.of(strings([locale.iso] * rows)), locale.iso, workers)
    lines = fitted(made.lines, most := 3 + options % 4, 20 * (options >> 6))
    assert len(lines) == rows and lines.counts.max() <= most


def birth_dates(cells, _, options):
    for cell in cells:
        assert re.fullmatch(r"(\d{8})?", dates.birth_date(cell, options & 1), re.ASCII)
        assert re.fullmatch(r"(\d{4})?", dates.birth_year(cell, options & 1), re.ASCII)
        assert re.fullmatch(r"\d{0,3}", dates.age(cell), re.ASCII)


def dates_and_amounts(cells, _, options):
    typed_cells.kind_of(column := Coded.of(strings(cells)))
    typed_cells.read_dates(column, bool(options & 1))
    typed_cells.read_amounts(column, bool(options & 2))


def phone_numbers(cells, locale, _):
    assert all(re.fullmatch(r"(\+[1-9]\d+)?", one, re.ASCII) for one in e164(strings(cells), locale.iso).to_pylist())
    assert all(len(column) == len(cells) for column in phones.each_number(strings(cells), locale))


def emails_and_websites(cells, *_):
    columns = [*contacts.each_email(column := strings(cells)), contacts.emails(column), contacts.websites(column)]
    assert {len(one) for one in columns} == {len(cells)}


def greetings(cells, locale, options):
    """Names are read again to be printed, in the light of the parser's reading, so this takes a run with no keys."""
    roles = NAME_COLUMNS[options % 3]
    rows = zip(*(column.text().to_pylist() for _, column in dealt(cells, roles)[1]), strict=True)
    text = csv_text([roles, ["Al"] * len(roles), *rows], quoting=QUOTE_ALL).replace("\0", "")
    loaded = load_text(
        documents_folder(), text, delimiter=",", header_row=1, columns={role.value: role for role in roles}
    )
    country = next(code for code, one in countries().items() if one.iso == locale.iso)
    settings = from_plain(
        {"nationality": country, "keys": {"exact": [], "fuzzy": []}, "salutations.max_length": options & 32}
    )
    result = run(batch := Batch([loaded.mailing]), settings, Progress())
    job = FinishedJob([loaded], batch, result, result.marks, settings)
    mailed = np.flatnonzero(job.mailed)
    assert {len(column) for _, column in salutations(job, mailed)} == {len(mailed)}


CELL_TARGETS = {
    "notes": in_any_country(notes, NOTE_WORDS, 16),
    "headings_and_flags": in_any_country(headings_and_flags, HEADING_WORDS + NOTE_WORDS, 14),
    "job_titles": in_any_country(job_titles, JOB_WORDS, 16),
    "birth_dates": in_any_country(birth_dates, DATE_WORDS, 14),
    "dates_and_amounts": in_any_country(dates_and_amounts, DATE_WORDS, 5000),
    "phones": in_any_country(phone_numbers, PHONE_WORDS, 5000),
    "emails_and_websites": in_any_country(emails_and_websites, CONTACT_WORDS, 5000),
    "names": in_any_country(names, NAME_WORDS + ABROAD, 5000),
    "addresses": in_any_country(addresses, ADDRESS_WORDS + ABROAD, 5000),
    "companies": in_any_country(companies, OTHER_WORDS + NAME_WORDS + ABROAD, 5000),
    "labels": in_any_country(labels, NAME_WORDS + ADDRESS_WORDS + OTHER_WORDS, 5000),
    "countries": in_any_country(countries_shown, ADDRESS_WORDS + ABROAD + COUNTRY_WORDS, 5000),
    "casing_and_sounds": in_any_country(cased_and_sounded, NAME_WORDS + ADDRESS_WORDS + GARBLED_WORDS, 5000),
    "cells_with_notes": in_any_country(cells_with_notes, NOTE_WORDS + NAME_WORDS + GARBLED_WORDS, 5000),
    "roles": in_any_country(guessed_roles, HEADING_WORDS + NAME_WORDS + ADDRESS_WORDS + OTHER_WORDS, 5000),
    "greetings": in_any_country(greetings, NAME_WORDS + ABROAD, 20_000),
    "envelopes": in_any_country(envelopes, ADDRESS_WORDS + ABROAD + COUNTRY_WORDS, 20_000),
}
