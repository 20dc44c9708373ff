"""How a language words an addressee and a greeting."""

from string import Formatter

from workbench.locales.tables import Re2, Table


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


def _check_template(key: str, template: str, *allowed: str) -> None:
    places = [place for _, place, _, _ in Formatter().parse(template) if place is not None]
    if len(places) != 1 or places[0] not in allowed:
        raise ValueError(f"`{key}` must hold {' or '.join(f'{{{place}}}' for place in allowed)} once")
