"""Recognises the columns that say whether a row may be mailed, and the files of rows that must not be."""

from collections.abc import Mapping
from typing import Protocol

import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.roles import STOP_ROLES, Role
from workbench.core.store.tables import TextTable
from workbench.parsing.heading_languages import reading_headings
from workbench.parsing.notes.flags import (
    Flag,
    flag_of,
    heads_notes,
    is_blank,
    is_date,
    read_flag,
    read_flag_heading,
    words_of,
    yes_or_no,
)
from workbench.parsing.notes.placing import Place
from workbench.parsing.notes.reading import read_notes
from workbench.parsing.notes.sentences import Sentences
from workbench.parsing.notes.vocabulary import Channel, Kind, flag_words, phrase_of, vocabulary
from workbench.parsing.roles.by_content import SampledCells, sample_of
from workbench.parsing.roles.by_heading import heading_words, is_foreign, read_heading

_MOST_CODES = 20  # distinct values in a sample of a column of statuses
_MOST_WORDS_IN_A_CODE = 5
_MOST_VALUES_READ = 1000
_SHARE_OF_ANSWERS = 0.8


class ListWithRoles(Protocol):
    """What is read of a `MailingList`, which is itself built on this package."""

    @property
    def table(self) -> TextTable: ...

    @property
    def roles(self) -> Mapping[str, Role]: ...


def stop_roles(table: pa.Table, headings: tuple[str, ...]) -> dict[str, Role]:
    """The flag, consent and notes columns, by name. These guesses come before any other."""
    roles = {}
    for name, heading in zip(table.column_names, headings, strict=True):
        if flag := read_flag_heading(heading):
            if table.num_columns > 1 and _is_borne_out(flag, heading, sample_of(table[name])):
                roles[name] = flag.role
            elif heads_notes(heading):
                roles[name] = Role.NOTES
        elif _may_head_statuses(heading) and _holds_statuses(table[name]):
            roles[name] = Role.NOTES
    return roles


def _may_head_statuses(heading: str) -> bool:
    read = read_heading(heading)
    return (not read or read.term in heading_words("statuses")) and not is_foreign(heading, "strangers")


def holds_remarks(heading: str, cells: pa.ChunkedArray, sample: SampledCells) -> bool:
    """Whether a column of free text, whatever it is called, has a clause that opens with a plain note."""
    is_text = sample.share("spaced") > 0.3 and sample.share("letters") > 0.5
    # A Description is of the row, and an Item Description of something else.
    if not is_text or is_foreign(heading, "strangers") or is_foreign(" ".join(words_of(heading)[:-1])):
        return False
    opens_with_a_note = rf"(?i)(?:^|[:;,.(-])\W*{vocabulary().sign({Kind.STOP, Kind.DO_NOT})}"
    likely = cells.filter(pc.match_substring_regex(cells, opens_with_a_note)).unique()[:_MOST_VALUES_READ]
    return any(_stops(text, Flag(Role.NOTES)) for text in likely.to_pylist())


def looks_like_suppression(name: str, mailing: ListWithRoles) -> bool:
    """Whether a file's name, or a flag or note on its every row, says that its rows are not to be mailed."""
    with reading_headings([*mailing.roles, name]):
        return _looks_like_suppression(name, mailing)


def _looks_like_suppression(name: str, mailing: ListWithRoles) -> bool:
    words = words_of(name)
    runs = {"".join(words[start:end]): start for end in range(1, len(words) + 1) for start in range(end)}
    starts = [runs[key] for entry in flag_words("suppression_file") if (key := "".join(phrase_of(entry))) in runs]
    # "Donors minus deceased" is what is left to mail.
    if starts and not any(word.lower() in flag_words("already_suppressed") for word in words):
        return True
    stopped = pa.repeat(False, mailing.table.num_rows)
    for heading, role in mailing.roles.items():
        if role in STOP_ROLES:
            cells, flag = mailing.table[heading].combine_chunks(), flag_of(heading, role)
            stopping = [text for text in cells.unique()[:_MOST_VALUES_READ].to_pylist() if _stops(text, flag)]
            stopped = pc.or_(stopped, pc.is_in(cells, pa.array(stopping, pa.string())))
    return bool(stopped.true_count) and not stopped.false_count


def _stops(text: str, flag: Flag) -> bool:
    """A list of people who gave no consent to email is as likely to be meant for the post."""
    is_notes = flag.role is Role.NOTES
    notes = read_notes(text, Place.NOTES, vocabulary(), flag.channels).notes if is_notes else read_flag(text, flag)
    by_post = flag.role is Role.OPT_IN
    return any(
        not note.subject and note.channels & (Channel.POST if by_post else ~Channel.OTHER) for note in notes or ()
    )


def _is_borne_out(flag: Flag, heading: str, sample: SampledCells) -> bool:
    values = [text for text in sample.values if not is_blank(text.lower())]
    if flag.role in (Role.NOTES, Role.IGNORE):
        return True
    if flag.plain:  # unless it heads those who are flagged: Unsubscribed, over their emails
        is_answered = any(read_flag(text, flag) is not None for text in values)
        return is_answered or max(map(sample.share, ("email", "phone", "person", "numbered"))) < _SHARE_OF_ANSWERS
    answers = [
        text for text in values if yes_or_no(text.lower()) is not None or _is_status(text) or _is_word_of(flag, text)
    ]
    if read_heading(heading) and all(yes_or_no(text.lower()) is False for text in answers):
        return False  # a Phone column of noughts
    return bool(answers) and len(answers) >= _SHARE_OF_ANSWERS * len(values)


def _is_word_of(flag: Flag, text: str) -> bool:
    """Allow, Refused or Out, in a column that may be a flag."""
    kinds = {term.kind for _, term in vocabulary().terms_in(phrase_of(text))}
    return not (is_date(text.lower()) or kinds & {Kind.CHANNEL, Kind.NO}) and read_flag(text, flag) is not None


def _is_status(text: str) -> bool:
    reading = read_notes(text, Place.NOTES, vocabulary())
    names_someone = any(note.subject and note.subject.words for note in reading.notes)
    return reading.understood and not reading.rest and not names_someone


def _holds_statuses(cells: pa.ChunkedArray) -> bool:
    """A few short values, of which one is a note: Donor, Member, Deceased."""
    sample = sample_of(cells)
    values = set(sample.values)
    if len(values) > _MOST_CODES or any(len(text.split()) > _MOST_WORDS_IN_A_CODE for text in values):
        return False
    if any(character.isdigit() for text in values for character in text) or sample.share("person") > 0.5:
        return False
    # A status may be too rare for the sample.
    for text in cells.unique()[:_MOST_VALUES_READ].to_pylist():
        terms = [token.term for token in Sentences(text, vocabulary()).tokens]
        # "Returned" or "Dead" may be said of other things, but not DNM.
        is_plain = any(
            one.kind in (Kind.STOP, Kind.DO_NOT) or (one.kind is Kind.HINT and one.channels == Channel.POST)
            for one in terms
        )
        if is_plain and _is_status(text):
            return True
    return False
