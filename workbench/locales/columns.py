"""The keys that show what a column holds."""

from typing import Literal

from workbench.core.roles import Role
from workbench.locales.tables import Table

CellWord = Literal[
    "streets",
    "street_endings",
    "flats",
    "companies",
    "company_surnames",
    "suffixes",
    "jobs",
    "countries",
    "genders",
    "flags",
    "yes",
    "totals",
    "footers",
    "pages",
]
# The best to mail comes first.
AddressKind = Literal["mailing", "home", "billing", "shipping", "physical", "work", "other"]


class Headings(Table, frozen=True):
    roles: dict[Role, str] = {}
    addresses: dict[AddressKind, str] = {}
    neutral: str = ""
    people: str = ""
    strangers: str = ""
    second_people: str = ""
    foreign: str = ""
    codes: str = ""
    endings: str = ""
    further_lines: str = ""
    vague: str = ""
    bare_names: str = ""
    parties: str = ""
    bare_numbers: str = ""
    localities: str = ""
    half_names: str = ""
    second_surnames: str = ""
    second_titles: str = ""
    statuses: str = ""
    flags: str = ""
    shared: str = ""
