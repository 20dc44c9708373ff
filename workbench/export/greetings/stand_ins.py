"""What is printed for a piece of mail that names no one who can be greeted."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.arrays import Ints, Mask
from workbench.core.coded import Coded, join, strings
from workbench.core.roles import Role
from workbench.export.greetings.reading import Form
from workbench.export.greetings.typed import NAME_ORDER, TypedNames
from workbench.export.job import FinishedJob
from workbench.locales import greetings_in_use
from workbench.parsing.notes.placing import Place
from workbench.parsing.notes.reading import read_notes
from workbench.parsing.notes.vocabulary import Kind, phrase_of, vocabulary
from workbench.parsing.text.casing import well_cased_text

_IN_BRACKETS = r"\([^()]*\)|\[[^\[\]]*\]"
_AFTER_A_DASH = r" [-–—] .*"


def stand_ins(job: FinishedJob, rows: Ints, typed: TypedNames, unnamed: Mask) -> Coded:
    """For the unnamed rows, the name as it was typed or else the company. These rows are the first of `typed`."""
    places = np.flatnonzero(unnamed & (typed.form[: len(rows)] == Form.AS_TYPED))
    is_full = typed.from_full_name[places]
    wanted = {Role.FULL_NAME: is_full} | dict.fromkeys((Role.FORENAME, Role.MIDDLE, Role.SURNAME), ~is_full)
    cells = [one.take(places).only(wanted.get(role, ~is_full)) for role, one in typed.cells.items()]
    name, is_firm = join(cells, " "), typed.is_firm[places]
    name = _tidied(name.only(is_firm), True).otherwise(_tidied(name.only(~is_firm), False))
    names = name.placed(places, len(rows))
    if (companies := job.fields.parsed.others.get("Company")) is None:
        return names
    places = np.flatnonzero(unnamed & ~names.filled)
    company = companies.take(rows[places]).compact()
    # A company cell that says only "The Occupier" names no one, in any language.
    no_one = strings(text.lower() for one in greetings_in_use() for text in (one.occupier, one.residents))
    cased = pc.if_else(pc.is_in(pc.utf8_lower(company.values), no_one), "", _as_a_line(company.values, True))
    return names.otherwise(company.recode(cased).placed(places, len(rows)))


def estates(job: FinishedJob, rows: Ints, halves: Ints) -> Coded:
    """The names of the estates among these mailed rows, with the words that the parser took out as a note."""
    parsed = job.fields.parsed
    places = np.flatnonzero(parsed.stops.noted[rows] & (halves == 0))
    if not len(places):
        return Coded.blank(len(rows))
    columns = [column for role in NAME_ORDER for column in job.prepared.batch.cells(role)[:1]]
    typed = join([Coded.blank(len(places)), *(Coded.of(column.take(rows[places])) for column in columns)], " ")
    return _tidied(typed, False).map(lambda name: name if _is_an_estate(name) else "").placed(places, len(rows))


def _is_an_estate(name: str) -> bool:
    words = vocabulary()
    if not any(term.kind in (Kind.ESTATE, Kind.AFTER_NAME) for _, term in words.terms_in(phrase_of(name))):
        return False
    return any(note.cause is Role.DECEASED and not note.subject for note in read_notes(name, Place.NAME, words).notes)


def _tidied(names: Coded, are_firms: bool) -> Coded:
    """Well cased, and without a remark at the end. In a firm's name, a dash brings in its branch."""
    names = names.compact()
    remark = _IN_BRACKETS if are_firms else f"{_IN_BRACKETS}|{_AFTER_A_DASH}"
    return names.recode(_as_a_line(pc.replace_substring_regex(names.values, rf"(.)(?:{remark})\s*$", r"\1"), are_firms))


def _as_a_line(names: pa.Array, are_firms: bool) -> pa.Array:
    return well_cased_text(pc.binary_join(pc.utf8_split_whitespace(pc.utf8_trim_whitespace(names)), " "), are_firms)
