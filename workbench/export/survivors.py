"""Rewrites a joint name, wherever its row holds it, as the one who is left when the other is not to be mailed."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import takewhile

import numpy as np
import pyarrow as pa

from workbench.core.arrays import Ints
from workbench.core.roles import Role
from workbench.export.addressees import named_in, stopped_halves
from workbench.export.greetings.copies import as_typed
from workbench.export.greetings.typed import TypedNames
from workbench.export.job import FinishedJob
from workbench.locales import by_reading, greetings_in_use, reading_as
from workbench.parsing.labels import split_labels
from workbench.parsing.mailing_list import MailingList
from workbench.parsing.notes.placing import Place
from workbench.parsing.notes.reading import read_notes
from workbench.parsing.notes.vocabulary import vocabulary
from workbench.parsing.roles.blocks import NAME_PARTS
from workbench.parsing.text.folding import fold_text
from workbench.parsing.text.words import builtin_lines, forms

# In a row with a joint name, these describe the first person.
_OF_FIRST_PERSON = (Role.GENDER, Role.BIRTH_DATE, Role.BIRTH_YEAR, Role.AGE)
_MAY_HOLD_A_NAME = (Role.IGNORE, Role.KEEP_APART)
_AND = "&"


@dataclass(frozen=True)
class _Survivor:
    title: str
    forename: str
    surname: str
    suffix: str
    is_first: bool
    joint_name: frozenset[str]  # its words, as typed

    @property
    def name(self) -> str:
        return _joined(self.title, self.forename, self.surname, self.suffix)

    def is_not_alone_in(self, text: str) -> bool:
        """Whether the text is no more than a name or greeting, for the couple or for the one who is stopped."""
        words = set(_words(read_notes(text, Place.NAME, vocabulary()).rest)) - _openings()
        own, initials = set(_words(self.name)), {word[0] for word in self.joint_name}
        strangers = words - self.joint_name - initials - _titles() - {_AND}
        if not any(len(word) > 1 for word in words & self.joint_name):
            return False
        # Beside the other's name, one unknown word is a pet name: Jack and Mary.
        return (
            len(strangers) <= 1 if _AND in words else not strangers and bool(words - own - {self.forename[:1].upper()})
        )

    def in_style_of(self, text: str) -> str:
        """Dear Mr and Mrs Hale gives Dear Mrs Hale, and John and Mary gives Mary."""
        typed, words = text.split(), set(_words(text)) - _openings() - {_AND}
        opening = " ".join(takewhile(lambda word: set(_words(word)) <= _openings(), typed))
        surname = set(_words(self.surname))
        forename = self.forename.partition(" ")[0]
        if words & _titles() or len(forename.rstrip(".")) < 2:
            given = ((words - _titles() - surname) and not opening) or not self.title
            return _joined(opening, self.title, self.forename if given else "", self.surname)
        return _joined(opening, forename, self.surname if words & surname else "")

    def in_columns(self, cells: Mapping[Role, str]) -> dict[Role, str]:
        """One name's columns. A part with no column of its own stays in front of the next, where it was typed."""
        new = {Role.FULL_NAME: self.name, Role.SUFFIX: self.suffix}
        middle = read_notes(cells.get(Role.MIDDLE, ""), Place.NAME_PART, vocabulary()).rest
        new[Role.MIDDLE], carried = middle if self.is_first else "", ""
        words = self.forename.split()
        forename = " ".join(words[: max(1, len(words) - len(new[Role.MIDDLE].split()))])
        for role, text in (Role.TITLE, self.title), (Role.FORENAME, forename), (Role.SURNAME, self.surname):
            new[role] = text if Role.FULL_NAME in cells else _joined(carried, text)
            carried = "" if role in cells else new[role]
        return {role: new[role] for role in cells}


def rewritten_joint_names(job: FinishedJob, rows: Ints) -> dict[int, dict[int, str]]:
    """New text for these mailed rows, by the column's place and then the row."""
    halves = stopped_halves(job)
    with reading_as(job.fields.parsed.locales):
        return _rewritten(job, rows[halves[rows] > 0], halves)


def _rewritten(job: FinishedJob, halved: Ints, halves: Ints) -> dict[int, dict[int, str]]:
    corrections: dict[int, dict[int, str]] = defaultdict(dict)
    for index in np.unique(job.batch.list_of[halved]).tolist():
        mailing, own = job.batch.lists[index], halved[job.batch.list_of[halved] == index]
        places = {column.names[index]: place for place, column in enumerate(job.columns) if index in column.names}
        people = named_in(job, own, np.arange(len(own)), halves[own])
        names = as_typed(TypedNames(job, own, {}), people)
        lines = people.row - job.batch.starts[index]
        typed = [cells.take(lines).to_pylist() for role in NAME_PARTS for cells in mailing.cells(role)]
        parts = [part.text().to_pylist() for part in (names.title, names.given, names.surname, names.suffix)]
        for number, cells in enumerate(mailing.table.take(lines).to_pylist()):
            title, forename, surname, suffix = (part[number] for part in parts)
            joint_name = frozenset(word for column in typed for word in _words(column[number]))
            survivor = _Survivor(title, forename, surname, suffix, not people.is_partner[number], joint_name)
            for name, text in _new_cells(survivor, mailing, cells):
                corrections[places[name]][int(people.row[number])] = text
    return dict(corrections)


def _new_cells(survivor: _Survivor, mailing: MailingList, cells: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    names: dict[int, dict[Role, str]] = defaultdict(dict)  # the columns of each block's name
    for name, role in mailing.roles.items():
        if role in NAME_PARTS:
            names[mailing.blocks.get(name, 0)][role] = name
        elif role in _OF_FIRST_PERSON and not survivor.is_first:
            yield name, ""
        elif role in _MAY_HOLD_A_NAME and survivor.is_not_alone_in(cells[name]):
            yield name, survivor.in_style_of(cells[name])
        elif role is Role.NAME_AND_ADDRESS:
            who = split_labels(pa.chunked_array([[cells[name]]]))[Role.FULL_NAME][0].as_py()
            if survivor.is_not_alone_in(who):
                yield name, cells[name].replace(who, survivor.name, 1)
    for columns in names.values():
        typed = {role: cells[name] for role, name in columns.items()}
        text = " ".join(typed.values())
        if set(_words(text)) == survivor.joint_name or survivor.is_not_alone_in(text):
            yield from ((columns[role], new) for role, new in survivor.in_columns(typed).items())


def _words(text: str) -> list[str]:
    return [_AND if word in _joiners() else word for word in _pieces(text)]


def _pieces(text: str) -> list[str]:
    return re.findall(r"[^\W_]+|[&+]", fold_text(text).upper())


@by_reading()
def _joiners() -> frozenset[str]:
    return frozenset({"+", *(word for greetings in greetings_in_use() for word in _pieces(greetings.before_last))})


@by_reading()
def _openings() -> frozenset[str]:
    """The words that come before the names in a greeting."""
    templates = (
        template
        for one in greetings_in_use()
        for style in (one.formal, one.informal)
        for template in (style.salutation or one.salutation, *style.male, *style.female, *style.either)
    )
    return frozenset(word for template in templates for word in _words(template.split("{")[0])) - _titles()


@by_reading()
def _titles() -> frozenset[str]:
    return frozenset(word for line in builtin_lines("titles") for form in forms(line) for word in _words(form))


def _joined(*parts: str) -> str:
    return " ".join(filter(None, parts))
