"""The shape of a country's file, and of a language's. docs/country-files.md says what each key means."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from workbench.locales.addresses import Address, AddressHabits, AddressWord, Postcode
from workbench.locales.columns import CellWord, Headings
from workbench.locales.companies import CompanyWord
from workbench.locales.envelope import Envelope, EnvelopeWord
from workbench.locales.greetings import Greetings
from workbench.locales.names import NameHabits, NameWord
from workbench.locales.notes import Notes
from workbench.locales.tables import Re2, Table

ListName = Literal["titles", "equivalents", "business_words", "exclusions", "fillers", "regions", "towns", "asides"]
JobWord = Literal["deputy", "senior", "serving", "former", "joiner"]
ContactWord = Literal["role_mailbox", "placeholder_mailbox", "placeholder_email", "mobile_heading"]


class Detection(Table, frozen=True):
    signs: tuple[Re2, ...] = ()
    accented: tuple[Re2, ...] = ()
    hints: tuple[Re2, ...] = ()
    rank: int = 50
    sure_postcode: Re2 | None = None
    possible_postcode: Re2 | None = None


class Phones(Table, frozen=True):
    mobile: Re2 | None = None


class Dates(Table, frozen=True):
    month_first: bool = False
    months: Annotated[tuple[str, ...], Meta(min_length=12, max_length=12)] | None = None
    whole_months: tuple[str, ...] = ()  # where `months` are cut short


class Amounts(Table, frozen=True):
    decimal_comma: bool = False


class Script(Table, frozen=True):
    letters: Annotated[str, Meta(pattern=r"^[^\x00-,.-\x7f]*$")] = ""
    folds: dict[Annotated[str, Meta(min_length=1, max_length=1)], str] = {}
    optional_marks: tuple[tuple[int, int], ...] = ()
    optional_vowels: str = ""


class Lexicon(Table, frozen=True):
    """Words, and ways of writing: all of a language's file, and part of a country's."""

    lists: dict[ListName, str] = {}
    name_words: dict[NameWord, str] = {}
    address_words: dict[AddressWord, str] = {}
    company_words: dict[CompanyWord, str] = {}
    contact_words: dict[ContactWord, str] = {}
    seniority: tuple[str, ...] = ()  # job titles, by rank from the highest; each entry is split by commas
    job_words: dict[JobWord, str] = {}  # that change a job title's rank
    envelope_words: dict[EnvelopeWord, str] = {}
    notes: Notes = Notes()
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
    """What start-up needs of a country: the head of its file, which ends with `[detection]`."""

    name: str
    iso: str = ""
    aliases: tuple[str, ...] = ()
    territories: tuple[str, ...] = ()
    order: int = 100
    languages: tuple[str, ...] = ()
    detection: Detection = Detection()


class Locale(Lexicon, frozen=True, kw_only=True):
    """One country's facts."""

    code: str  # its file's name, and its value of the `nationality` setting
    name: str
    iso: Annotated[str, Meta(pattern="^([A-Z]{2})?$")] = ""
    aliases: tuple[str, ...] = ()
    territories: tuple[str, ...] = ()
    order: int = 100
    languages: tuple[str, ...] = ()
    borrows: tuple[str, ...] = ()
    spoken_in: dict[str, str] = {}  # for each language, the ISO codes of the countries with no file that use it
    detection: Detection = Detection()
    postcode: Postcode = Postcode()
    address: Address = Address()
    phones: Phones = Phones()
    amounts: Amounts = Amounts()
    envelope: Envelope = Envelope()
