"""What a column's cells say about its role."""

import re
from collections.abc import Callable, Sequence
from functools import cache, cached_property

from workbench.core.roles import Role
from workbench.parsing.names.forenames import census
from workbench.parsing.roles.by_heading import content_words
from workbench.parsing.text.words import builtin_lines, forms, jobs

_LONGEST_VALUE = 200
_USUAL_BIRTHS = 4_000
_ALSO_SURNAMES = ("church", "bank", "co", "store", "sons", "brothers")
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_NUMERIC_DATE = r"\d{1,4}[-/.]\d\d?[-/.]\d{1,4}"
_SHAPES = {
    name: re.compile(pattern, re.IGNORECASE)
    for name, pattern in {
        "email": r"[^@\s]+@[^@\s]+\.\w.*",
        "website": r"(?:https?://|www\.)\S+",
        "domain": r"[^@\s]+\.[a-z]{2,}(?:/\S*)?",
        "postcode": r"[a-z]{1,2}\d[a-z\d]? *\d[a-z]{2}|[a-z]\d[a-z] ?\d[a-z]\d|\d{5}-\d{4}",
        "zip": r"\d{4,5}(?:-\d{4})?|\d{7}",
        "phone": r"(?=(?:\D*\d){9,15}\D*$)(?!\d{3}-\d\d-\d{4}$)(?:[+0(][\d ().-]+|\d+[ .-]\d{3}[ .-][\d .-]+)",
        "date": rf"(?:{_NUMERIC_DATE}|\d\d?[- ]{_MONTH}[- ,]+\d+|{_MONTH} \d\d?,? \d+)(?:[ t]\d\d?:.*)?",
        "long_ago": r".*(?<!\d)19[0-7]\d(?!\d).*",
        "number": r"[-+£$€]?\d[\d,.]*",
        "code": r"[a-z]{0,5}[-_/]?\d[\w-]*",
        "house": r"\d{1,4}[a-z]?(?:[-/]\d{1,4})?",
        "numbered": r"\d+[a-z]?(?:[-/]\d+)?,? +\S*[^\W\d].*",
        "words": r"[^\W\d_](?:[^\W\d_]|[ .,&'’\"׳״()/-])*",
        "gender": r"m|f|male|female|זכר|נקבה",
        "flag": r"y|n|yes|no|true|false|0|1|-1|x",
    }.items()
}
_WORD = re.compile(r"[^\W\d_]+")


@cache
def _known(kind: str) -> frozenset[str]:
    if kind == "forenames":
        return frozenset(map(str.casefold, census().names.filter(census().births >= _USUAL_BIRTHS).to_pylist()))
    if kind in ("titles", "regions"):
        return frozenset(form.casefold() for line in builtin_lines(kind) for form in forms(line))
    return content_words(kind)


def _words(value: str) -> list[str]:
    return _WORD.findall(re.sub("['’\"׳״]", "", value).casefold())


def _is_street(value: str) -> bool:
    named = not _known("streets").isdisjoint(_words(value))
    return named and any(map(str.isdigit, value))


def _is_company(value: str) -> bool:
    words = _words(value)
    if len(words) < 2 or words[0] in _known("titles") or _known("companies").isdisjoint(words):
        return False
    addressee = words[-1].upper() in jobs("name_words")["noise"] or words[-1] in _known("jobs")
    if addressee and _known("companies").intersection(words) == {"the"}:  # The Occupier, The Hale Family
        return False
    return len(words) > 2 or words[0] not in _known("forenames") or words[1] not in _ALSO_SURNAMES


def _is_person(value: str) -> bool:
    words = _words(value)
    if not 1 < len(words) < 8 or not _SHAPES["words"].fullmatch(value) or _is_company(value):
        return False
    given = words[-1] if "," in value else words[0]
    return words[0] in _known("titles") or len(given) == 1 or given in _known("forenames")


def _among(kind: str) -> Callable[[str], bool]:
    return lambda value: " ".join(_words(value)) in _known(kind)


_TESTS: dict[str, Callable[[str], object]] = {name: shape.fullmatch for name, shape in _SHAPES.items()} | {
    "street": _is_street,
    "street_name": lambda value: not _known("streets").isdisjoint(_words(value)[1:]),
    "company": _is_company,
    "person": _is_person,
    "forename": lambda value: value.casefold() in _known("forenames"),
    "title": lambda value: bool(words := _words(value)) and _known("titles").issuperset(set(words) - {"and"} or {""}),
    "country": _among("countries"),
    "region": _among("regions"),
    "job": lambda value: not _known("jobs").isdisjoint(_words(value)),
    "digits": lambda value: sum(map(str.isdigit, value)) >= 5,
    "letters": _WORD.search,
    "spaced": lambda value: " " in value,
}


def is_detail(cell: str) -> bool:
    """Whether a cell is plainly someone's name, address or the like, and so no heading."""
    kinds = ("email", "website", "postcode", "phone", "street", "title", "person")
    return len(cell) > _LONGEST_VALUE or any(_TESTS[kind](cell) for kind in kinds)


def is_figure(cell: str) -> bool:
    """A number or a date, which seldom heads a column."""
    return any(_TESTS[kind](cell[:_LONGEST_VALUE]) for kind in ("date", "number", "numbered"))


class Sample:
    """Some of a column's cells."""

    def __init__(self, cells: Sequence[str]) -> None:
        self.cells = [cell[:_LONGEST_VALUE].strip() for cell in cells]
        self.values = [cell for cell in self.cells if cell]
        self.fill = len(self.values) / max(len(self.cells), 1)
        self._shares: dict[str, float] = {}

    @cached_property
    def variety(self) -> float:
        return len(set(self.values)) / max(len(self.values), 1)

    def share(self, kind: str) -> float:
        """How many of the filled cells are of this kind, from 0 to 1."""
        if kind not in self._shares:
            self._shares[kind] = sum(1 for _ in filter(_TESTS[kind], self.values)) / max(len(self.values), 1)
        return self._shares[kind]

    def evident_role(self) -> Role | None:
        """The role that the cells show by themselves."""
        for kind, least, role in (
            ("email", 0.6, Role.EMAIL),
            ("website", 0.6, Role.WEBSITE),
            ("postcode", 0.6, Role.POSTCODE),
            ("phone", 0.7, Role.PHONE),
            ("title", 0.7, Role.TITLE),
            ("gender", 0.9, Role.GENDER),
            ("country", 0.7, Role.COUNTRY),
            ("region", 0.7, Role.REGION),
            ("street", 0.3, Role.ADDRESS),
            ("numbered", 0.5, Role.ADDRESS),
            ("job", 0.5, Role.JOB_TITLE),
            ("company", 0.4, Role.COMPANY),
            ("person", 0.3, Role.FULL_NAME),
            ("forename", 0.3, Role.FORENAME),
        ):
            if self.share(kind) >= least and not (role is Role.ADDRESS and self.share("date") > 0.5):
                return role
        return None

    def allows(self, role: Role) -> bool:
        """False where the cells plainly belie a heading, as Y and N do under "Email"."""
        if not self.values or role is Role.GENDER:
            return True
        if role in (Role.PHONE, Role.EMAIL, Role.WEBSITE, Role.COMPANY, Role.ADDRESS) and self.share("flag") > 0.9:
            return False
        if role is Role.PHONE:
            return self.share("digits") > 0 or len(self.values) < 20
        if role in (Role.FULL_NAME, Role.FORENAME, Role.SURNAME, Role.COMPANY, Role.JOB_TITLE, Role.TOWN):
            return self.share("letters") > 0.3 and self.share("date") < 0.5 and self.share("code") < 0.9
        return True

    def bears_out(self, role: Role) -> bool:
        """Whether the cells are enough to settle a doubtful heading."""
        kinds = {
            Role.POSTCODE: ("postcode", "zip"),
            Role.WEBSITE: ("domain", "website"),
            Role.PHONE: ("digits",),
            Role.BIRTH_DATE: ("date",),
            Role.SURNAME: ("words",),
            Role.FORENAME: ("words",),
            Role.TOWN: ("words",),
        }.get(role, ())
        return any(self.share(kind) > 0.6 for kind in kinds) or self.evident_role() is role
