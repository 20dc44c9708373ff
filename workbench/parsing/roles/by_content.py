"""What a column's cells say about its role."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.roles import Role
from workbench.locales import by_reading, countries, lexicons_in_use, locale_of_country, reading_as
from workbench.locales.columns import CellWord
from workbench.parsing.names.forenames import census
from workbench.parsing.notes.placing import Place
from workbench.parsing.notes.reading import read_notes
from workbench.parsing.notes.vocabulary import vocabulary
from workbench.parsing.text.folding import fold_text, script_folds
from workbench.parsing.text.words import builtin_lines, cell_words, forms, name_words

_LONGEST_VALUE = 200
_SAMPLE_ROWS = 200
_FEWEST_VALUES = 10
_FEWEST_TO_BE_CONSTANT = 4
_USUAL_BIRTHS = 4_000
_NUMERIC_DATE = r"\d{1,4}[-/.]\d\d?[-/.]\d{1,4}"
_NUMBERED_ASIDE = re.compile(r" \([^()]*\d[^()]*\)")  # (died 2020)
_WORD = re.compile(r"[^\W\d_]+")


@by_reading()
def _shapes() -> dict[str, re.Pattern[str]]:
    """The pattern of a whole cell, for each kind that a pattern can tell."""
    months = _any_of(name[:3] for one in lexicons_in_use() for name in one.dates.months or ())
    month, postcodes = f"(?:{months})[^\\W\\d_]*\\.?", [country.detection for country in countries().values()]
    shapes = {
        "email": r"[^@\s]+@[^@\s]+\.\w.*",
        "website": r"(?:https?://|www\.)\S+",
        "domain": r"[^@\s]+\.[a-z]{2,}(?:/\S*)?",
        "postcode": "|".join(form.sure_postcode for form in postcodes if form.sure_postcode),
        "possible_postcode": "|".join(form.possible_postcode for form in postcodes if form.possible_postcode),
        "phone": r"(?=(?:\D*\d){9,15}\D*$)(?!\d{3}-\d\d-\d{4}$)(?:[+0(][\d ().-]+|\d+[ .-]\d{3}[ .-][\d .-]+)",
        "date": rf"(?:{_NUMERIC_DATE}|\d\d?\.?[- ]{month}[- ,]+\d+|{month} \d\d?,? \d+)(?:,?[ t]\d\d?:.*)?",
        "long_ago": r".*(?<!\d)19[0-7]\d(?!\d).*",
        "number": r"[-+£$€]?\d[\d,.]*",
        "code": r"#?[a-z]{0,5}[-_/]?\d[\w-]*",
        "year": r"(?:19|20)\d\d(?:\.0)?",
        "age": r"(?:1[01]\d|\d\d?)(?:\.\d+)?(?: ?[a-z]+)?",
        "amount": r"[-+(]?(?:[£$€₪] ?\d[\d,. ]*|\d[\d,]*[.,]\d+|\d[\d,. ]*[£$€₪%])\)?",
        "flat": rf"(?:(?:{_any_of(cell_words('flats'))})\b\.? ?#?|#) ?(?:[a-z]?-?\d{{1,4}}-?[a-z]?|[a-z])",
        "suffix": rf"(?:{_any_of(cell_words('suffixes'))})\.?",
        "house": r"\d{1,4}[a-z]?(?:[-/]\d{1,4})?",
        "numbered": r"\d+[a-z]?(?:[-/]\d+)?,? +\S*[^\W\d].*",
        "numbered_last": r"[^\W\d_]{2}\D*[ .]\d{1,4} ?[a-z]?(?:[-/, ].*)?",
        "words": rf"[^\W\d_](?:[^\W\d_]|[ .,&{_quote_marks()}()/-])*",
        "gender": _any_of(cell_words("genders")),
        "flag": _any_of(cell_words("flags")),
    }
    return {kind: re.compile(shape, re.IGNORECASE) for kind, shape in shapes.items()}


def _any_of(words: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(words)))


@by_reading()
def _quote_marks() -> str:
    return "'’\"" + "".join(typed for typed, kept in script_folds().items() if kept in ("'", '"'))


@by_reading()
def _forenames() -> frozenset[str]:
    return frozenset(map(str.casefold, census().names.filter(census().births >= _USUAL_BIRTHS).to_pylist()))


@by_reading()
def _listed(name: str) -> frozenset[str]:
    return frozenset(form.casefold() for line in builtin_lines(name) for form in forms(line))


def _words(value: str) -> list[str]:
    bare = re.sub(f"[{_quote_marks()}]", "", value)
    return _WORD.findall((bare if bare.isascii() else fold_text(bare)).casefold())


@by_reading()
def _signs(kind: CellWord) -> frozenset[str]:
    """Folded, as `_words` are."""
    return frozenset(" ".join(_words(entry)) for entry in cell_words(kind))


def _names_a_street(words: list[str], start: int = 0) -> bool:
    endings = tuple(_signs("street_endings"))
    return not _signs("streets").isdisjoint(words[start:]) or any(word[1:].endswith(endings) for word in words)


def _is_title(value: str) -> bool:
    joins = map(str.casefold, (*name_words("and"), *name_words("and_or_initial")))
    return _listed("titles").issuperset(set(_words(value)).difference(joins) or {""})


def _is_region(value: str) -> bool:
    with reading_as([locale_of_country("")]):  # it borrows the regions of several countries
        regions = _listed("regions")
    return " ".join(_words(value)) in regions


def _is_street(value: str) -> bool:
    return _names_a_street(_words(value)) and any(map(str.isdigit, value))


def _without_notes(value: str) -> str:
    """The late Mr Gee is no firm."""
    return read_notes(value, Place.NAME, vocabulary()).rest if _signs("companies") & set(_words(value)) else value


def _is_company(value: str) -> bool:
    words = _words(_without_notes(value))
    if len(words) < 2 or words[0] in _listed("titles") or _signs("companies").isdisjoint(words):
        return False
    addressee = words[-1].upper() in name_words("noise") or words[-1] in _signs("jobs")
    if addressee and _signs("companies").intersection(words) == {"the"}:  # The Occupier, The Hale Family
        return False
    return len(words) > 2 or words[0] not in _forenames() or words[1] not in _signs("company_surnames")


def _is_person(value: str) -> bool:
    value = _NUMBERED_ASIDE.sub("", _without_notes(value))
    words = _words(value)
    if not 1 < len(words) < 8 or not _shapes()["words"].fullmatch(value) or _is_company(value):
        return False
    given = words[-1] if "," in value else words[0]
    return words[0] in _listed("titles") or len(given) == 1 or given in _forenames()


def _is_name_and_address(value: str) -> bool:
    name, rest = re.split(r"[,\n]|(?=\d)|$", value, maxsplit=1)
    housed = any(map(str.isdigit, rest)) and " " in rest.strip() and not _TESTS["street_name"](name)
    return housed and (_is_person(name.strip()) or (_is_company(name) and not name.casefold().startswith("the ")))


def _is_last_line(value: str) -> bool:
    """A town, and then a postcode of one word or two."""
    endings = (" ".join(value.split()[-count:]) for count in (1, 2) if len(value.split()) > count)
    shapes = _shapes()["postcode"], _shapes()["possible_postcode"]
    return value[0].isalpha() and any(shape.fullmatch(ending) for ending in endings for shape in shapes)


_TESTS: dict[str, Callable[[str], object]] = {
    "street": _is_street,
    "last_line": _is_last_line,
    "name_and_address": _is_name_and_address,
    "street_name": lambda value: _names_a_street(_words(value), start=1),
    "company": _is_company,
    "person": _is_person,
    "forename": lambda value: fold_text(value).casefold() in _forenames(),
    "forename_second": lambda value: len(words := _words(value)) > 1 and words[1] in _forenames(),
    "title": _is_title,
    "country": lambda value: " ".join(_words(value)) in _signs("countries"),
    "region": _is_region,
    "job": lambda value: not _signs("jobs").isdisjoint(_words(value)),
    "digits": lambda value: sum(map(str.isdigit, value)) >= 5,
    "any_digit": lambda value: any(map(str.isdigit, value)),
    "at_sign": lambda value: "@" in value,
    "long": lambda value: value.count(" ") > 7,
    "letters": _WORD.search,
    "spaced": lambda value: " " in value,
}


# The kinds of cell that bear out a doubtful heading.
_SIGNS = {
    Role.POSTCODE: ("postcode", "possible_postcode"),
    Role.WEBSITE: ("domain", "website"),
    Role.PHONE: ("digits",),
    Role.BIRTH_DATE: ("date",),
    Role.BIRTH_YEAR: ("year",),
    Role.AGE: ("age",),
    Role.UPDATED: ("date",),
    Role.SURNAME: ("words",),
    Role.FORENAME: ("words",),
    Role.SUFFIX: ("suffix",),
    Role.COMPANY: ("words",),
    Role.STREET: ("street_name",),
    Role.PREMISE: ("house",),
    Role.FLAT: ("flat", "house"),
    Role.TOWN: ("words",),
}


def _test_for(kind: str) -> Callable[[str], object]:
    return _TESTS.get(kind) or _shapes()[kind].fullmatch


def is_detail(cell: str) -> bool:
    """Whether a cell is plainly someone's name, address or the like, and so no heading."""
    kinds = ("email", "website", "postcode", "phone", "street", "title", "person")
    return len(cell) > _LONGEST_VALUE or any(_test_for(kind)(cell) for kind in kinds)


def is_figure(cell: str) -> bool:
    """A number or a date, which seldom heads a column."""
    return any(_test_for(kind)(cell[:_LONGEST_VALUE]) for kind in ("date", "number", "numbered"))


def _without_filler(cell: str) -> str:
    cell = cell[:_LONGEST_VALUE].strip()
    return "" if cell.lower() in _fillers() else cell


@by_reading()
def _fillers() -> frozenset[str]:
    return frozenset(builtin_lines("fillers"))


def sample_of(column: pa.ChunkedArray) -> "SampledCells":
    """Rows from all through the list, since a sorted one starts with its blanks."""
    cells = _spread(column)
    if len(cells) == len(column) or sum(map(bool, cells)) >= _FEWEST_VALUES:
        return SampledCells(cells)
    return SampledCells(cells, _spread(column.filter(pc.not_equal(column, ""))))


def _spread(column: pa.ChunkedArray) -> list[str]:
    rows = np.linspace(0, len(column) - 1, min(len(column), _SAMPLE_ROWS)).round().astype(int).tolist()
    # Taking rows would first copy the column into one piece.
    return [column[row].as_py() for row in rows]


class SampledCells:
    """Some of a column's cells, and the shares of them that are of each kind."""

    def __init__(self, cells: Sequence[str], more: Sequence[str] = ()) -> None:
        """`cells` are of the same rows in every column. `more` are further filled ones, from a sparse column."""
        self.cells = [_without_filler(cell) for cell in cells]
        self.fill = sum(map(bool, self.cells)) / max(len(self.cells), 1)
        self.values = list(filter(None, map(_without_filler, more) if more else self.cells))
        self._shares: dict[str, float] = {}

    @cached_property
    def words(self) -> list[frozenset[str]]:
        """The words and numbers of each of `cells`."""
        return [frozenset(re.findall(r"\w+", cell.casefold())) for cell in self.cells]

    def repeats(self, others: Sequence["SampledCells"], least: float) -> float:
        """How many of the filled cells have at least this share of their words in the others' cells of the same row."""
        held = [
            len(words & frozenset().union(*(other.words[row] for other in others))) >= least * len(words)
            for row, words in enumerate(self.words)
            if words
        ]
        return sum(held) / max(len(held), 1)

    @cached_property
    def variety(self) -> float:
        return len(set(self.values)) / max(len(self.values), 1)

    @property
    def is_constant(self) -> bool:
        return len(self.values) >= _FEWEST_TO_BE_CONSTANT and len(set(self.values)) == 1

    def share(self, kind: str) -> float:
        """How many of the filled cells are of this kind, from 0 to 1."""
        if kind not in self._shares:
            self._shares[kind] = sum(1 for _ in filter(_test_for(kind), self.values)) / max(len(self.values), 1)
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
        if role is Role.NAME_AND_ADDRESS:
            return self.share("any_digit") > 0.3
        if not self.values or role is Role.GENDER:
            return True
        if role in (Role.PHONE, Role.EMAIL, Role.WEBSITE, Role.COMPANY, Role.ADDRESS) and self.share("flag") > 0.9:
            return False
        if role is Role.PHONE:
            return self.share("date") < 0.5 and (self.share("digits") > 0 or self.share("letters") < 0.5)
        if role is Role.BIRTH_DATE:
            return self.share("age") < 0.9
        if role is Role.EMAIL:
            return self.share("at_sign") > 0
        if role in (Role.FULL_NAME, Role.FORENAME, Role.SURNAME, Role.COMPANY, Role.JOB_TITLE, Role.TOWN):
            return self.share("letters") > 0.3 and self.share("date") < 0.5 and self.share("code") < 0.9
        if role in (Role.ADDRESS, Role.FLAT, Role.PREMISE, Role.KEEP_APART):
            return self.share("date") < 0.5 and self.share("amount") < 0.5
        return role not in (Role.AGE, Role.BIRTH_YEAR, Role.UPDATED) or self.bears_out(role)

    def bears_out(self, role: Role) -> bool:
        """Whether the cells are enough to settle a doubtful heading."""
        if role is Role.FULL_NAME and self.variety < 0.3:
            return False
        return any(self.share(kind) > 0.6 for kind in _SIGNS.get(role, ())) or self.evident_role() is role
