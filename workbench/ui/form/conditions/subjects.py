"""What a condition can be about: the lists' columns, and the fields that are read from them."""

import re
from collections import Counter
from dataclasses import dataclass

import pyarrow.compute as pc

from workbench.core.coded import Coded, strings
from workbench.core.fields import DATE_FIELDS, FIELDS
from workbench.core.headings import find_heading
from workbench.engine import Batch
from workbench.parsing.typed_cells import Kind, kind_of
from workbench.settings import grammar
from workbench.settings.grammar import FIELDS_BY_LOWER_NAME, backticked, unquote

_AMOUNT_FIELDS = ("Age", "BirthYear", "Seniority")
_FIELD_LABELS = {
    "Premise": "House number",
    "POBox": "PO box",
    "PostOut": "Postcode, first part",
    "PostIn": "Postcode, last part",
    "Middle": "Middle name",
    "Updated": "Date updated",
}
_OF_KEYS_ONLY = re.compile(r"Phonetic|Normalised|Sorted|Any|Custom|Key$|String$|Words$|Rest$")
_STRETCHES, _STRETCH_ROWS, _MOST_EXAMPLES = 10, 1000, 40


@dataclass(frozen=True)
class Subject:
    text: str  # as an expression names it
    label: str
    help: str = ""
    kind: Kind = Kind.TEXT
    heading: str | None = None  # of a list's column, whose cells decide its kind
    is_flag: bool = False  # it is true or false
    examples: tuple[str, ...] = ()  # its values, where they are known without reading a column

    @property
    def name(self) -> str:
        """For a setting that takes one field or column. A heading has backticks only if it could be misread."""
        return self.heading if self.heading and named_subject(self.heading) == self else self.text


@dataclass(frozen=True)
class Cells:
    """What a subject holds."""

    kind: Kind
    examples: tuple[str, ...] = ()  # the commonest values, in alphabetical order


OLD_ADDRESS = Subject(
    grammar.OLD_ADDRESS, "Address is an old one", "Another row of the group is at a newer address", is_flag=True
)


def column_subject(heading: str) -> Subject:
    return Subject(backticked(heading), heading, heading=heading)


def field_subject(name: str) -> Subject:
    words = re.sub(r"(?<=[a-z])[A-Z]", lambda capital: f" {capital[0].lower()}", name)
    words = _FIELD_LABELS.get(name, words)
    kind = Kind.DATE if name in DATE_FIELDS else Kind.AMOUNT if name in _AMOUNT_FIELDS else Kind.TEXT
    return Subject(name, words, FIELDS.get(name, ""), kind)


def named_subject(name: str) -> Subject:
    """A field, or else a column, whose heading may be in backticks."""
    if len(name) > 2 and name[0] == name[-1] == "`":
        return column_subject(unquote(name))
    field = FIELDS_BY_LOWER_NAME.get(name.lower())
    return field_subject(field) if field else column_subject(name)


def field_subjects() -> list[Subject]:
    return [field_subject(name) for name in FIELDS if not _OF_KEYS_ONLY.search(name)]


def cells_of(subject: Subject, batch: Batch | None) -> Cells:
    """Judged from some thousands of rows of each list, so that it is quick however long they are."""
    if subject.heading is None or batch is None:
        return Cells(subject.kind, subject.examples)
    counts: Counter[str] = Counter()
    for one in batch.lists:
        if (name := find_heading(subject.heading, one.roles)) is not None:
            column = one.table[name]
            for start in range(0, len(column), max(len(column) // _STRETCHES, _STRETCH_ROWS)):
                counts.update(pc.utf8_trim_whitespace(column.slice(start, _STRETCH_ROWS)).to_pylist())
    del counts[""]
    examples = sorted((value for value, _ in counts.most_common(_MOST_EXAMPLES)), key=str.casefold)
    return Cells(kind_of(Coded.of(strings(list(counts)))), tuple(examples))
