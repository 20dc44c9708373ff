"""Reads a cell's notes in their place: which statements are notes, whom they are about, and what text is left."""

import re
from dataclasses import dataclass, replace
from enum import Enum, auto

from workbench.core.roles import Role
from workbench.locales import by_reading
from workbench.parsing.notes.daggers import SIGN_OF_A_SPAN, dagger_patterns, name_with_daggers, remark_with_dagger
from workbench.parsing.notes.placing import LEADS, WORDS_IN_A_NAME, Place, PlacedCell
from workbench.parsing.notes.records import gives_way, retiring_words
from workbench.parsing.notes.sentences import DOT_AND_DATE
from workbench.parsing.notes.statements import Statement, statements_in
from workbench.parsing.notes.subjects import Subject, subject_of
from workbench.parsing.notes.vocabulary import (
    DAGGER,
    HINTS,
    REFUSALS,
    REFUSED,
    UNSTATED,
    Channel,
    Kind,
    Vocabulary,
    flag_words,
)

_LONGEST_CELL = 2000
_LOOSE_ENDS = re.compile(r"^[\s,;:*#!?<>~=/|.–—-]+|[\s,;:*#!?<>~=/|–—-]+$|(?<=\s)[*#!?<>~=.]+(?=\s|$)")


class Remark(Enum):
    """Why words of death or opting out stop no one, where that is not because they are about someone else."""

    UNCLEAR = auto()
    OF_THE_RECORD = auto()  # duplicate, do not use


@dataclass(frozen=True)
class Note:
    """A reason not to contact someone."""

    cause: Role  # the role of the flag column that would say the same
    channels: Channel
    phrase: str = ""  # words of the vocabulary only, so never personal
    half: int = 0  # 1 or 2: only that person of a joint name
    subject: Subject | None = None  # unless it is plainly about the row's own person
    remark: Remark | None = None


@dataclass(frozen=True)
class Reading:
    rest: str  # the cell without its notes
    notes: tuple[Note, ...]
    understood: bool  # it states something, if only that all is well
    remarks: tuple[Note, ...] = ()  # what stops no one, but is worth a look


def read_notes(text: str, place: Place, words: Vocabulary, about: Channel = UNSTATED) -> Reading:
    """`about` is the channel that the cell's column is about, for notes that name none."""
    if place in WORDS_IN_A_NAME:
        text = name_with_daggers(text[:_LONGEST_CELL], place is Place.NAME, words) + text[_LONGEST_CELL:]
    elif place is Place.NOTES:
        text = remark_with_dagger(text)
    cell = PlacedCell(text[:_LONGEST_CELL], place, words)
    stated = list(statements_in(cell))
    found = [one for one in stated if cell.is_note(one)]
    notes: list[Note] = []
    cuts = []
    remarks = [_remark(Remark.UNCLEAR, channels) for channels in cell.passed_over(stated, found)]
    if place is Place.NOTES and not found and gives_way(cell):
        remarks.append(_remark(Remark.OF_THE_RECORD, Channel.ANY))
    for one in found:
        subject = subject_of(cell, one, cell.may_name_a_subject(one)) or cell.person_led_to(one)
        if not (subject and subject.may_be_a_firm):
            cuts.append(cell.extent(one, subject))
        if retiring := retiring_words(cell, one):
            cuts += retiring
            remarks.append(_remark(Remark.OF_THE_RECORD, Channel.ANY))
        if one.supposed or retiring:
            continue
        if one.stops and one.cause:
            channels = one.channels or about or (Channel.POST if one.cause is Role.GONE_AWAY else Channel.ANY)
            phrase = " ".join(token.key for token in cell.tokens[one.first : one.last + 1] if token.key.isprintable())
            notes.append(Note(one.cause, channels, phrase.lower(), cell.half_of(one, found), subject))
        else:
            notes = _taken_back(notes, one, subject)
    return Reading(_without(text, cuts) if cuts else text, tuple(notes), bool(found), tuple(remarks))


def _remark(remark: Remark, channels: Channel) -> Note:
    return Note(Role.OPT_OUT, channels, subject=Subject(0, is_person=True), remark=remark)


@by_reading(64)
def sign_of_notes(place: Place, words: Vocabulary) -> str:
    """An RE2 pattern that every cell with a note has, and few others. It does not reach across lines."""
    kinds = {Kind.STOP, *LEADS, *HINTS} - {Kind.STATUS}
    kinds |= {Kind.STATUS, Kind.FUNERAL, Kind.WHOLE_CELL} if place is Place.NOTES else set()
    kinds |= {Kind.AFTER_NAME} if place is Place.NAME else set()
    phrase, refusal = words.sign({*kinds, Kind.ONLY, Kind.CEASE}), rf"{words.sign(REFUSALS)}(?:.*[^a-z\n])?"
    phrase += f"|{words.sign({Kind.BEFORE_DATE})}{DOT_AND_DATE}"
    phrase += f"|{words.sign_of_other_records()}" if place is Place.NOTES else ""
    answer = f"[:=?(-] *(?:{'|'.join(map(re.escape, flag_words('no')))})"
    worded = f"(?i:(?:(?:^|[^a-z])(?:{phrase}|{refusal}{words.sign(REFUSED)})|{answer})(?:$|[^a-z]))|{DAGGER}"
    if place in WORDS_IN_A_NAME:
        return "|".join([worded, *dagger_patterns(), SIGN_OF_A_SPAN])
    return "|".join([worded, *dagger_patterns()]) if place is Place.NOTES else worded


def _taken_back(notes: list[Note], lifting: Statement, subject: Subject | None) -> list[Note]:
    if lifting.cause is None:
        return notes[:-1]
    left = ~(lifting.channels or Channel.ANY)
    lifted = (
        replace(note, channels=note.channels & left) if (note.cause, note.subject) == (lifting.cause, subject) else note
        for note in notes
    )
    return [note for note in lifted if note.channels]


def _without(text: str, cuts: list[tuple[int, int]]) -> str:
    for start, end in cuts:
        text = text[:start] + " " * (end - start) + text[end:]
    return " ".join(_LOOSE_ENDS.sub("", text).split())
