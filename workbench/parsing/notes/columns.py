"""Finds the few cells of a column that may hold a note, and reads those."""

from dataclasses import dataclass

import numpy as np
import pyarrow.compute as pc

from workbench.core.arrays import to_numpy
from workbench.core.coded import Coded, Text, are_listed, matching, strings
from workbench.core.roles import Role
from workbench.parsing.notes.flags import flag_of, status_notes
from workbench.parsing.notes.placing import Place
from workbench.parsing.notes.reading import Note, read_notes, sign_of_notes
from workbench.parsing.notes.vocabulary import UNSTATED, Channel, Vocabulary
from workbench.parsing.text.cleaning import GARBLED, mended, sign_of_fillers, without_fillers
from workbench.parsing.text.habits import says_deceased

_NAMES = (Place.NAME, Place.NAME_PART, Place.TITLE)


@dataclass(frozen=True)
class Cleaned:
    """A column's cells. Two of `cells.values` may have become the same."""

    cells: Coded
    notes: dict[int, tuple[Note, ...]]  # by the code of each value that had any


def clean(text: Text, place: Place, words: Vocabulary, about: Channel = UNSTATED) -> Cleaned:
    """The cells, mended and without their fillers and notes. `about` is the channel that the column is about."""
    cells = Coded.of(text)
    values = pc.ascii_trim_whitespace(cells.values)
    sign = f"{sign_of_notes(place, words)}|{sign_of_fillers()}|{GARBLED}"
    # With a line each, values that are searched together keep the edges of their words.
    suspect = matching(pc.binary_join_element_wise(values, "", "\n"), sign, sign)
    notes = {}
    if suspect.true_count:
        # In a notes column, "no email" is no filler.
        chosen = values.filter(suspect) if place is Place.NOTES else without_fillers(values.filter(suspect))
        readings = [read_notes(typed, place, words, about) for typed in mended(chosen).to_pylist()]
        values = pc.replace_with_mask(values, suspect, without_fillers(strings(one.rest for one in readings)))
        codes = np.flatnonzero(to_numpy(suspect)).tolist()
        notes = {code: said for code, one in zip(codes, readings, strict=True) if (said := one.notes + one.remarks)}
    for code in np.flatnonzero(to_numpy(says_deceased(values))).tolist() if place in _NAMES else ():
        notes[code] = (*notes.get(code, ()), Note(Role.DECEASED, Channel.ANY))
    return Cleaned(Coded(cells.codes, values), notes)


def clean_notes_column(text: Text, heading: str, words: Vocabulary) -> Cleaned:
    """The same for a column with the role `notes`, whose heading may say what its cells are about."""
    column = clean(text, Place.NOTES, words, flag_of(heading, Role.NOTES).channels)
    if not (statuses := status_notes(heading, words)):
        return column
    typed = pc.utf8_upper(column.cells.values)
    codes = np.flatnonzero(are_listed(typed, statuses)).tolist()
    return Cleaned(column.cells, {code: (statuses[typed[code].as_py()],) for code in codes} | column.notes)
