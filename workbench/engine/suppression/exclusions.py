"""What each row says of itself: its flags and notes, and its list's condition."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from workbench.core.arrays import Ints, Mask, distinct, flags_at
from workbench.core.coded import strings
from workbench.core.roles import NAME_ROLES, Role
from workbench.engine.hits import Detail
from workbench.engine.prepare.conditions import holds
from workbench.engine.prepare.fields import Fields
from workbench.engine.prepare.row_values import RowValues
from workbench.engine.prepare.stops import ColumnNotes
from workbench.engine.result import Notice
from workbench.parsing.names.forenames import KNOWN_BIRTHS, census
from workbench.parsing.names.parse import Names, title_genders
from workbench.parsing.notes.reading import Remark
from workbench.parsing.notes.subjects import Subject
from workbench.parsing.text.words import WordList
from workbench.settings.schema import Settings
from workbench.settings.validation import blaming

_DETAILS = {Role.DECEASED: Detail.DECEASED, Role.OPT_OUT: Detail.OPTED_OUT, Role.GONE_AWAY: Detail.GONE_AWAY}
_WEAKEST_FIRST = (Detail.CONDITION, Detail.GONE_AWAY, Detail.OPTED_OUT, Detail.DECEASED)
_WHOLE, _NO_ONE = 0, -1  # beside the halves 1 and 2
_PHRASES_NAMED = 3
_REMARKS = {
    Remark.UNCLEAR: "Rows not excluded, though their note has a word of death or opting out",
    Remark.OF_THE_RECORD: "Rows not excluded, since their note is about the record and not the person",
}


@dataclass(frozen=True)
class Exclusions:
    """For every row, suppression records included."""

    detail: Ints  # int8 `Detail`, as reported: that of the whole row, or else the strongest of its halves
    half: Ints  # int8: 1 or 2 where only that person of a joint name is stopped
    noted_half: Ints  # int8: 1 or 2 where a note is about that person alone, whatever stops the whole row
    of_whole: Ints  # int8 `Detail`: what the row's other copies are stopped for
    of_halves: Ints  # the same for the first, and for the second, person of a joint name
    notices: tuple[Notice, ...]


@dataclass(frozen=True)
class _Said:
    """Rows of which one column, or one condition, says the same."""

    detail: Detail
    by: str
    row: Ints
    half: Ints


def find_exclusions(fields: Fields, settings: Settings) -> Exclusions:
    """Raises SettingError if a list's condition cannot be used."""
    columns = [one for one in fields.parsed.stops.columns if one.is_flag or settings.text.drop_excluded]
    said = [*(one for column in columns for one in _said_by(column, fields)), *_conditions(fields)]
    causes, of_any = np.zeros((3, len(fields)), np.int8), np.zeros(len(fields), np.int8)
    for one in sorted(said, key=lambda one: _WEAKEST_FIRST.index(one.detail)):
        row, half = one.row[one.half != _NO_ONE], one.half[one.half != _NO_ONE]
        causes[half, row] = of_any[row] = one.detail
    whole, first, second = causes
    detail = np.where(whole != 0, whole, of_any)
    noted = np.select([(first != 0) & (second == 0), (first == 0) & (second != 0)], [1, 2]).astype(np.int8)
    halves, mail = noted * (whole == 0), fields.batch.rows_of("mail")
    # A death does not say which of a couple it is, but their opt-out covers both.
    for one in (one for one in said if one.detail is Detail.OPTED_OUT):
        rows = one.row[one.half == _WHOLE]
        whole[rows[fields.parsed.names.joint[rows]]] = Detail.OPTED_OUT
    notices = _notices(said, columns, mail, mail & ((detail == 0) | (halves != 0)))
    return Exclusions(detail, halves, noted, whole, causes[1:], tuple(notices))


def _said_by(column: ColumnNotes, fields: Fields) -> Iterator[_Said]:
    names, batch = fields.parsed.names, fields.batch
    half = np.array([note.half for note in column.notes], np.int8)[column.note]
    about_someone = np.array([note.subject is not None for note in column.notes], bool)[column.note]
    joint = names.joint[column.row]
    half *= joint
    half[about_someone] = _NO_ONE
    # A husband or wife may be in a joint name, and a name may be the row's own.
    is_named = np.array(
        [bool(note.subject and (note.subject.words or note.subject.title)) for note in column.notes], bool
    )[column.note]
    for place in np.flatnonzero(about_someone & (joint | is_named)).tolist():
        subject, row = column.notes[column.note[place]].subject, column.row[place]
        if subject and not (subject.may_be_a_firm and NAME_ROLES.isdisjoint(batch.lists[batch.list_of[row]].supplies)):
            half[place] = _half_meant(subject, names, row, joint[place])
    for cause, detail in _DETAILS.items():
        chosen = np.array([note.cause is cause and not note.remark for note in column.notes], bool)[column.note]
        used = (column.notes[note].phrase for note in distinct(column.note[chosen & (half != _NO_ONE)]))
        phrases = ", ".join(f'"{phrase}"' for phrase in sorted(set(filter(None, used)))[:_PHRASES_NAMED])
        by = column.column if column.is_flag else f"a note in {column.column}" + f" ({phrases})" * bool(phrases)
        yield _Said(detail, by, column.row[chosen], half[chosen])


def _half_meant(subject: Subject, names: Names, row: int, joint: bool) -> int:
    """Which of a row's people a note's subject is."""
    people = [(names.title.at(row), names.forename.at(row), names.surname.at(row), names.gender[row])]
    if joint:
        partner = (names.partner_title, names.partner_forename, names.partner_surname)
        people.append((partner[0].at(row), partner[1].at(row), partner[2].at(row), names.partner_gender[row]))
    if subject.gender:
        other_gender = [gender not in (0, subject.gender) for *_, gender in people]
        return other_gender.index(False) + 1 if sum(other_gender) == 1 else _NO_ONE
    if not subject.words and not subject.title:
        return _NO_ONE
    if not subject.words and not joint and not names.title.filled[row]:  # "Mrs has died", of an untitled woman
        gender = title_genders(WordList("titles")).get(subject.title, 0)
        if gender and gender == names.gender[row]:
            return _WHOLE
    known = census().look_up(strings(subject.words))[0] >= KNOWN_BIRTHS
    forenames = {word for word, is_known in zip(subject.words, known, strict=True) if is_known}
    own = {word for title, forename, surname, _ in people for word in (forename, surname)}
    if not own - {""} or not (subject.is_person or forenames or own.intersection(subject.words)):
        return _WHOLE

    def fits(title: str, forename: str, surname: str) -> bool:
        given = (forenames | own.intersection(subject.words)) - {surname}
        by_forename = forename in given or any(forename == word[0] for word in given)
        strangers = subject.is_person and set(subject.words) - {forename, surname} and surname not in subject.words
        return (by_forename or not (given or strangers)) and (
            subject.title in ("", title) or (not title and by_forename)
        )

    fitting = [fits(title, forename, surname) for title, forename, surname, _ in people]
    return _WHOLE if all(fitting) else fitting.index(True) + 1 if any(fitting) else _NO_ONE


def _conditions(fields: Fields) -> Iterator[_Said]:
    for index, one in enumerate(fields.batch.lists):
        if (one.source.exclude_when or "").strip():
            rows = np.flatnonzero(fields.batch.list_of == index)
            with blaming(f"sources.{index}.exclude_when"):
                rows = rows[holds(RowValues(fields, rows), str(one.source.exclude_when))]
            yield _Said(Detail.CONDITION, f"the condition of {one.name}", rows, np.zeros(len(rows), np.int8))


def _notices(said: list[_Said], columns: list[ColumnNotes], mail: Mask, mailed: Mask) -> Iterator[Notice]:
    texts: dict[str, list[Ints]] = {}
    for one in said:
        cause = "" if one.detail is Detail.CONDITION else f" as {one.detail.name.lower().replace('_', ' ')}"
        whole, half, no_one = one.row[one.half == _WHOLE], one.row[one.half > _WHOLE], one.row[one.half == _NO_ONE]
        texts.setdefault(f"Rows excluded{cause} by {one.by}", []).append(whole[mail[whole]])
        texts.setdefault(f"Joint names with one person left out{cause} by {one.by}", []).append(half[mail[half]])
        texts.setdefault("Rows not excluded, since their note is about someone else", []).append(no_one[mailed[no_one]])
    for column in columns:
        text = f"Rows not excluded, though {column.column} says neither yes nor no"
        texts.setdefault(text, []).append(column.not_understood[mailed[column.not_understood]])
        for remark, text in _REMARKS.items():
            remarked = column.rows_with(remark)
            texts.setdefault(text, []).append(remarked[mailed[remarked]])
    for text, rows in texts.items():
        if any(map(len, rows)):
            each = np.flatnonzero(flags_at(np.concatenate(rows), len(mail))).astype(np.int32)
            yield Notice(f"{text}: {len(each):,}.", each)
