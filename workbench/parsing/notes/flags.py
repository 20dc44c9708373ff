"""Reads flag and consent columns: what a heading asks, and how a cell answers."""

import re
from dataclasses import dataclass, field, replace

from workbench.core.roles import Role
from workbench.locales import by_reading, lexicons_in_use
from workbench.locales.notes import FlagWord
from workbench.parsing.heading_languages import reading_heading
from workbench.parsing.notes.placing import Place
from workbench.parsing.notes.reading import Note, read_notes
from workbench.parsing.notes.sentences import BREAKS, FILLERS, Sentences, Token
from workbench.parsing.notes.vocabulary import (
    HINTS,
    REFUSALS,
    UNSTATED,
    Channel,
    Kind,
    Phrase,
    Vocabulary,
    channels_of,
    flag_words,
    phrase_of,
    vocabulary,
)
from workbench.parsing.text.folding import fold_text
from workbench.parsing.text.words import builtin_lines

_LONGEST_HEADING = 100
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")
_PART_OF_A_DATE = r"(?:\d{4}|\d\d?(?:st|nd|rd|th)?|[a-z]{3,9}\.?)"
_DATE = re.compile(
    rf"(?=.*\d\d)(?:\d{{4,6}}|\d{{8}}|{_PART_OF_A_DATE}(?:[ ,/.-]{{1,2}}{_PART_OF_A_DATE}){{1,2}}|\d\d?[a-z]{{3}}\d+)"
    r"(?:\.0|,?[ t]\d\d?:\d\d.{0,20})?"
)
# What databases and spreadsheets write for no date.
_NO_DATE = re.compile(r"(?!.*[2-9])[0/. :-]+|.*\b(?:0001|1753|1899|1900|9999)\b.*")
_PASSED_OVER = FILLERS | BREAKS | {Kind.AND, Kind.BY, Kind.NUMBER, Kind.REPORT}


@dataclass(frozen=True)
class Flag:
    """What a column is about."""

    role: Role  # `IGNORE` where it is about someone else
    cause: Role = Role.OPT_OUT
    channels: Channel = UNSTATED
    plain: bool = True  # else the heading may mean something else, and the cells must bear it out
    heading: str = field(default="", compare=False)  # its cells are read in that heading's language too


def read_flag_heading(heading: str) -> Flag | None:
    """None if the heading is not that of a flag, consent or notes column."""
    with reading_heading(heading):
        flag = _read_heading(heading)
    return flag and replace(flag, heading=heading)


def _read_heading(heading: str) -> Flag | None:
    tokens = _heading_tokens(heading)
    kinds, channels = {token.kind for token in tokens}, channels_of(token.term for token in tokens)
    is_notes = heads_notes(heading)
    of_another = bool(kinds & {Kind.RELATIVE, Kind.OTHER_PERSON})
    if flag := _flag(tokens, channels):
        return Flag(Role.IGNORE) if of_another else flag
    if is_notes and (of_another or channels == Channel.OTHER):
        return Flag(Role.IGNORE, plain=False)
    return Flag(Role.NOTES, channels=channels) if is_notes else None


def heads_notes(heading: str) -> bool:
    words = "".join(f" {token.key}" for token in _heading_tokens(heading))
    return words.endswith(tuple(f" {one}" for one in _keys("notes_heading")))


def status_notes(heading: str, words: Vocabulary) -> dict[str, Note]:
    """The cells, in capitals, that are notes only with their heading's help: INVALID, under Address Status."""
    tokens = _heading_tokens(heading)
    if len(tokens) < 2 or any(one.kind is Kind.WORD and one.key not in _keys("neutral_heading") for one in tokens[:-2]):
        return {}
    channels = channels_of(token.term for token in tokens)
    return {
        cell: Note(term.cause, channels or term.channels or Channel.POST, cell.lower())
        for cell, term in words.stops_ending_in(tokens[-2].key).items()
        if term.cause is Role.GONE_AWAY
    }


def flag_of(heading: str, role: Role) -> Flag:
    """What a column is about, given its role, which the user may have chosen."""
    flag = read_flag_heading(heading)
    if flag and flag.role is role:
        return flag
    with reading_heading(heading):
        channels = channels_of(token.term for token in _heading_tokens(heading))
    return Flag(role, Role.OPT_OUT if role in (Role.OPT_IN, Role.NOTES) else role, channels, heading=heading)


def read_flag(text: str, flag: Flag) -> tuple[Note, ...] | None:
    """The reasons that a cell gives not to contact its row. None if it is not understood."""
    with reading_heading(flag.heading):
        return _read_cell(text, flag)


def _read_cell(text: str, flag: Flag) -> tuple[Note, ...] | None:
    typed = " ".join(text.lower().split())
    if is_blank(typed):
        return ()
    default = Channel.POST if flag.cause is Role.GONE_AWAY else Channel.ANY
    stop = (Note(flag.cause, Channel.ANY if flag.cause is Role.DECEASED else flag.channels or default),)
    if_yes, if_no = ((), stop) if flag.role is Role.OPT_IN else (stop, ())
    if (answer := yes_or_no(typed)) is not None or is_date(typed):
        return if_no if answer is False else if_yes
    reading, cell = read_notes(text, Place.NOTES, vocabulary(), flag.channels), Sentences(text, vocabulary())
    every_kind = cell.kinds(range(len(cell)))
    kinds = every_kind - _PASSED_OVER
    opening = yes_or_no(cell.typed(0).lower()) if len(cell) else None
    if reading.understood and not (opening and if_yes and not reading.notes):
        return reading.notes
    if kinds == {Kind.CHANNEL} and flag.cause is Role.OPT_OUT:  # the channels to which the answer is yes
        named = channels_of(token.term for token in cell.tokens) or Channel.ANY
        return (Note(flag.cause, stop[0].channels & (~named if flag.role is Role.OPT_IN else named)),)
    refuses = kinds - {Kind.ALLOW} <= REFUSALS and (Kind.CEASE in kinds or {Kind.ALLOW} < kinds)
    if flag.cause is Role.OPT_OUT and (refuses or typed in (*flag_words("stop"), *flag_words("go"))):
        return () if typed in flag_words("go") else stop
    if opening is not None and (Kind.RELATIVE not in kinds or {Kind.BY, Kind.REPORT} & every_kind):
        return if_yes if opening else if_no
    return if_yes if typed in (flag.cause[0], "all") and if_yes else None


def words_of(heading: str) -> Phrase:
    """Those of a heading or a file's name, which may be run together: DoNotMail."""
    return phrase_of(_HUMP.sub(" ", heading[:_LONGEST_HEADING]))


def yes_or_no(typed: str) -> bool | None:
    """`typed` is in small letters."""
    bare = re.sub(r"(?<=\d)\.0+$|^\.(?=\w\.$)|(?<=\w)\.$|\ufe0f", "", typed)
    return True if bare in flag_words("yes") else False if bare in flag_words("no") else None


def is_blank(typed: str) -> bool:
    empty = not typed.strip("/-.: ") or typed in flag_words("blank") or typed in builtin_lines("fillers")
    return empty or (is_date(typed) and bool(_NO_DATE.fullmatch(typed)))


def is_date(typed: str) -> bool:
    """Any word in it is a month: "until 2030" is no date."""
    typed = typed if typed.isascii() else fold_text(typed).lower()
    words = re.findall("[a-z]{3,}", typed.partition(":")[0])
    return bool(_DATE.fullmatch(typed)) and all(word[:3] in _months() for word in words)


def _flag(tokens: list[Token], channels: Channel) -> Flag | None:
    neutral = _keys("neutral_heading") | _keys("date_heading")
    is_dated = any(token.key in _keys("date_heading") for token in tokens)
    telling = [one for one in tokens if one.kind not in _PASSED_OVER and one.kind is not Kind.RELATIVE]
    while telling and telling[-1].key in neutral:
        telling.pop()
    telling = [one for one in telling if one.kind in REFUSALS or one.key not in neutral]
    # An unknown word may go before a flag, as a table's name does. After it, it makes another thing: Deceased Source.
    known = [one for one in telling if one.kind not in (Kind.WORD, Kind.TITLE, Kind.BODY)]
    if not known or telling[-len(known) :] != known:
        return None
    plain, kinds = len(known) == len(telling), [one.kind for one in known]
    refuses = not REFUSALS.isdisjoint(kinds)
    if stop := next((one for one in known if one.kind is Kind.STOP or one.kind in HINTS), None):
        cause, sure = stop.term.cause or Role.OPT_OUT, stop.kind is Kind.STOP or stop.term.cause is not Role.GONE_AWAY
        if not sure and (is_dated or not plain or channels == Channel.OTHER):  # Date Moved; Item Returned
            return None
        sure &= stop.kind in (Kind.STOP, Kind.HINT) or is_dated
        return Flag(Role.OPT_IN if Kind.NO in kinds else cause, cause, channels, plain and sure)
    if refuses:
        answers = len(kinds) > 1 or [one.kind for one in tokens] == [Kind.CEASE]
        counts = any(one.kind is Kind.OF for one in tokens) and Kind.NO in kinds  # No of Calls
        cause = next((one.term.cause for one in known if one.term.cause), Role.OPT_OUT)
        return Flag(cause, cause, channels, plain and Kind.DO_NOT in kinds) if answers and not counts else None
    if not plain:
        return None
    if allows := next((one for one in known if one.kind in (Kind.CONSENT, Kind.UNDO) and one.term.cause), None):
        return Flag(Role.OPT_IN, allows.term.cause or Role.OPT_OUT, channels, allows.kind is Kind.CONSENT)
    is_bare = set(kinds) == {Kind.CHANNEL}
    if Kind.CHANNEL not in kinds or not set(kinds) <= {Kind.CHANNEL, Kind.ALLOW, Kind.SEND}:
        return None
    if is_bare and channels and tokens[-1].key in _keys("choice_heading"):
        return Flag(Role.OPT_IN, channels=channels, plain=False)
    if is_bare and (
        is_dated
        or all(one.key in _keys("device") for one in known)
        or not channels & ~Channel.OTHER
        or len(known) < len([one for one in tokens if one.kind not in _PASSED_OVER])
    ):
        return None
    return Flag(Role.OPT_IN, channels=channels, plain=Kind.ALLOW in kinds)


@by_reading(4096)
def _heading_tokens(heading: str) -> list[Token]:
    words = [part for word in words_of(heading) for part in _opened_up(word) or [word]]
    apart = [token for word in words for token in Sentences(word, vocabulary()).tokens]
    # A Mail Stop is part of an address, unless its cells are answers.
    if [token.kind for token in apart[:2]] == [Kind.CHANNEL, Kind.CEASE]:
        return apart
    return Sentences(" ".join(words), vocabulary()).tokens


@by_reading(4096)
def _opened_up(letters: str) -> tuple[str, ...] | None:
    """The known words that a heading such as donotbulkemail is made of."""
    known = _heading_words()
    if letters in known:
        return (letters,)
    for end in range(len(letters) - 2, 1, -1):
        if letters[:end] in known and (rest := _opened_up(letters[end:])):
            return letters[:end], *rest
    return None


@by_reading()
def _months() -> frozenset[str]:
    return frozenset(fold_text(month)[:3].lower() for one in lexicons_in_use() for month in one.dates.months or ())


@by_reading()
def _heading_words() -> frozenset[str]:
    phrases = _keys("neutral_heading") | _keys("date_heading") | _keys("notes_heading")
    return vocabulary().words.union(*(phrase.split() for phrase in phrases))


@by_reading()
def _keys(kind: FlagWord) -> frozenset[str]:
    return frozenset(" ".join(phrase_of(entry)) for entry in flag_words(kind))
