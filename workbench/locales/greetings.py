"""How a language words an addressee and a greeting. docs/country-files.md says what each key means."""

from string import Formatter
from typing import Literal

from workbench.locales.tables import Re2, Table

Gender = Literal["male", "female", "either"]
_PLACES_IN_A_FORM = ("title", "rank", "name", "forename", "surname", "first_surname")


def places_in(template: str) -> list[str]:
    return [place for _, place, _, _ in Formatter().parse(template) if place is not None]


def _check_template(key: str, template: str, *allowed: str) -> None:
    places = places_in(template)
    if len(places) != 1 or places[0] not in allowed:
        raise ValueError(f"`{key}` must hold {' or '.join(f'{{{place}}}' for place in allowed)} once")


class Style(Table, frozen=True):
    """How people are greeted. Of a gender's forms and then those for either, the first that can be filled is used."""

    male: tuple[str, ...] = ()
    female: tuple[str, ...] = ()
    either: tuple[str, ...] = ()
    salutation: str | None = None  # in place of the language's
    joiner: str | None = None  # given where each form is a whole greeting, so that no surname is shared
    women_first: bool = False
    several: dict[Gender, str] = {}  # whole greetings for more than one person

    def __post_init__(self) -> None:
        for form in (*self.male, *self.female, *self.either):
            if unknown := set(places_in(form)).difference(_PLACES_IN_A_FORM):
                raise ValueError(f"`{form}` holds {{{min(unknown)}}}, which is none of {', '.join(_PLACES_IN_A_FORM)}")
        if self.salutation is not None:
            _check_template("salutation", self.salutation, "names", "addressee")
        if self.several and "either" not in self.several:
            raise ValueError("`several` needs a greeting for `either`")


class Titles(Table, frozen=True):
    """Words as they may be typed, with spaces between. Capitals, accents and full stops do not count."""

    male: str = ""
    female: str = ""
    either: str = ""
    borrowed: str = ""
    ranks: str = ""
    unspoken: str = ""
    with_forename: str = ""
    wife: str = ""
    couples: tuple[tuple[str, str], ...] = ()
    stops: bool = True
    printed: dict[str, str] = {}
    on_envelope: dict[str, str] = {}


class Words(Table, frozen=True):
    """Words found in names, written as those of `Titles` are."""

    no_name: str = ""
    group: str = ""
    care_of: str = ""
    particles: str = ""
    after_surname: str = ""
    either_gender: str = ""


class Greetings(Table, frozen=True):
    salutation: str
    unknown: str
    occupier: str
    residents: str
    between: str
    before_last: str
    family: str = ""
    further_family: str = ""
    greeted_family: str = ""
    family_sign: Re2 | None = None
    street_sign: Re2 | None = None
    capital_particle: bool = False
    small_particle: bool = True
    formal: Style = Style(either=("{title} {surname}", "{name}"))
    informal: Style = Style(either=("{forename}",))
    titles: Titles = Titles()
    words: Words = Words()

    def __post_init__(self) -> None:
        _check_template("salutation", self.salutation, "names", "addressee")
        for key in "family", "further_family", "greeted_family":
            if template := getattr(self, key):
                _check_template(key, template, "surname")
