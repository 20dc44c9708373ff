"""The shape of a country's file, and of a language's. docs/countries.md says what each key means."""

import re
from string import Formatter
from typing import Annotated, Literal

from msgspec import Meta, Struct

from workbench.core.roles import Role

ListName = Literal["titles", "equivalents", "business_words", "exclusions", "fillers", "regions", "towns", "asides"]
NameWord = Literal[
    "weak_title", "wife_title", "suffix", "weak_suffix", "honour", "weak_honour", "particle", "lower_case_particle",
    "and", "post", "noise", "male", "female", "feminine_ending", "married_title", "single_title", "man_title",
    "boy_title", "misheard_initials", "same_sound_initials",
]  # fmt: skip
AddressWord = Literal[
    "street_type", "weak_street_type", "route", "street_prefix", "plain_street", "direction", "flat", "block", "floor",
    "storey", "cardinal", "ordinal", "building", "box", "box_prefix", "box_route", "number_word", "country", "article",
    "abbreviation", "ambiguous_street_type", "country_abbreviation", "country_noise",
]  # fmt: skip
CompanyWord = Literal[
    "legal", "weak_legal", "none", "noise", "before_legal", "after_legal", "misspelt_legal", "misspelt_noise",
]  # fmt: skip
CellWord = Literal["streets", "companies", "company_surnames", "jobs", "countries", "genders", "flags", "yes", "totals"]
# The best to mail comes first.
AddressKind = Literal["mailing", "home", "shipping", "billing", "physical", "work", "other"]
Count = Annotated[int, Meta(ge=1)]


class Re2(str):
    """A regular expression in RE2's syntax, for whole columns. An `re.Pattern` is Python's, for single cells."""


class Table(Struct, frozen=True, forbid_unknown_fields=True, eq=False):
    """A table of a file. Each file is loaded once, so tables compare by identity."""


class Detection(Table, frozen=True):
    signs: tuple[Re2, ...] = ()
    rank: int = 50


class Halves(Table, frozen=True):
    outward: Re2
    inward: Re2
    inward_length: Count
    separator: str = " "
    inward_optional: bool = False
    distinctive: bool = False


class Postcode(Table, frozen=True):
    valid: Re2 | None = None
    few_houses: bool = False
    area_digits: Count = 3
    halves: Halves | None = None
    digits: Annotated[int, Meta(ge=0)] = 0
    layouts: tuple[Annotated[str, Meta(pattern=r"^[A9?]+$")], ...] = ()
    lost_zeros: dict[Count, Count] = {}
    distinctive_number: Re2 | None = None
    sure_cell: re.Pattern | None = None
    possible_cell: re.Pattern | None = None


class Address(Table, frozen=True):
    number_first: bool | None = None
    states: bool = False
    longest_state_code: Count = 3
    town_before_state: bool = False
    slash: Literal["flat/number", "number/flat"] | None = None
    hyphen_is_slash: bool = False
    flat_code: Re2 | None = None
    flat_word: Re2 | None = None
    number_suffix: Re2 | None = None


class Dates(Table, frozen=True):
    month_first: bool = False
    months: Annotated[tuple[str, ...], Meta(min_length=12, max_length=12)] | None = None


class Headings(Table, frozen=True):
    roles: dict[Role, str] = {}
    addresses: dict[AddressKind, str] = {}
    neutral: str = ""
    foreign: str = ""
    vague: str = ""
    bare_names: str = ""
    bare_numbers: str = ""
    localities: str = ""


class Script(Table, frozen=True):
    letters: Annotated[str, Meta(pattern=r"^[^\x00-,.-\x7f]*$")] = ""
    folds: dict[Annotated[str, Meta(min_length=1, max_length=1)], str] = {}
    optional_marks: tuple[tuple[int, int], ...] = ()
    optional_vowels: str = ""


class DeathNote(Table, frozen=True):
    sign: Re2
    note: re.Pattern
    unless: re.Pattern | None = None


class NameHabits(Table, frozen=True):
    sign: Re2
    rewrites: tuple[tuple[re.Pattern, str], ...] = ()
    and_prefix: str = ""
    joined_particle: re.Pattern | None = None
    death: DeathNote | None = None

    def __post_init__(self) -> None:
        _check_groups("joined_particle", self.joined_particle, 2)


class AddressHabits(Table, frozen=True):
    sign: Re2
    rewrites: tuple[tuple[re.Pattern, str], ...] = ()
    entrance: re.Pattern | None = None
    place_rewrites: tuple[tuple[re.Pattern, str], ...] = ()

    def __post_init__(self) -> None:
        _check_groups("entrance", self.entrance, 1)


class Greetings(Table, frozen=True):
    salutation: str
    unknown: str
    occupier: str
    residents: str
    family: str
    between: str
    before_last: str
    further_family: str = ""
    greeted_family: str = ""
    family_sign: Re2 | None = None
    wife_titles: tuple[str, ...] = ()
    forename_titles: tuple[str, ...] = ()
    unspoken_titles: tuple[str, ...] = ()
    leading_titles: tuple[str, ...] = ()
    printed_titles: dict[str, str] = {}
    printed_suffixes: dict[str, str] = {}

    def __post_init__(self) -> None:
        _check_template("salutation", self.salutation, "names", "addressee")
        for key in "family", "further_family", "greeted_family":
            _check_template(key, getattr(self, key) or self.family, "surname")


class Lexicon(Table, frozen=True):
    """Words, and ways of writing: all of a language's file, and part of a country's."""

    lists: dict[ListName, str] = {}
    name_words: dict[NameWord, str] = {}
    address_words: dict[AddressWord, str] = {}
    company_words: dict[CompanyWord, str] = {}
    forenames: dict[Literal["male", "female", "either"], str] = {}
    headings: Headings = Headings()
    cells: dict[CellWord, str] = {}
    dates: Dates = Dates()
    script: Script = Script()
    word_rewrites: dict[Literal["name", "address", "company"], tuple[tuple[Re2, str], ...]] = {}
    name_habits: NameHabits | None = None
    address_habits: AddressHabits | None = None
    greetings: Greetings | None = None

    def __post_init__(self) -> None:
        lines = (line for line in self.lists.get("titles", "").splitlines() if not line.startswith("#"))
        for form in (form.strip() for line in lines for form in line.partition("(")[0].split(",")):
            if " " in form:
                raise ValueError(f"a title is one word, and `{form}` is not: join it in `name_habits.rewrites`")


class Country(Struct, frozen=True):
    """What start-up needs of a country: the keys above the first table of its file."""

    name: str
    iso: str = ""
    aliases: tuple[str, ...] = ()
    order: int = 100


class Locale(Lexicon, frozen=True, kw_only=True):
    """One country's facts."""

    code: str  # its file's name, and its value of the `nationality` setting
    name: str
    iso: Annotated[str, Meta(pattern="^([A-Z]{2})?$")] = ""
    aliases: tuple[str, ...] = ()
    order: int = 100
    languages: tuple[str, ...] = ()
    detection: Detection = Detection()
    postcode: Postcode = Postcode()
    address: Address = Address()


def _check_template(key: str, template: str, *allowed: str) -> None:
    places = [place for _, place, _, _ in Formatter().parse(template) if place is not None]
    if len(places) != 1 or places[0] not in allowed:
        raise ValueError(f"`{key}` must hold {' or '.join(f'{{{place}}}' for place in allowed)} once")


def _check_groups(key: str, pattern: re.Pattern | None, groups: int) -> None:
    if pattern and pattern.groups != groups:
        raise ValueError(f"`{key}` must have {groups} group(s) in brackets")
