"""The terms that notes are made of, gathered from every language and from a project's `words.exclusions`."""

import re
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, IntFlag, auto
from functools import cached_property, lru_cache

from workbench.core.roles import Role
from workbench.locales import by_reading, lexicons_in_use
from workbench.locales.notes import FlagWord, NoteWord
from workbench.parsing.names.forenames import FEMALE, MALE
from workbench.parsing.text.folding import fold_text
from workbench.parsing.text.words import WordList, builtin_lines, comma_separated, name_words, standard_forms

_LETTER = r"(?:[^\W\d_]|[\u0300-\u1fff])"  # with the marks of any alphabet
DAGGER = "[†✝✞✟]\ufe0f?"
_PLURAL = r"(?:\([sS]\))?"
# R.I.P. and G/A are one word each, as are dec'd, Executor(s) and the mistyped Rip0on.
WORD = (
    rf"(?:{_LETTER}\.){{2,}}(?:{_LETTER}\b)?|{_LETTER}/{_LETTER}\b(?!/)"
    rf"|{_LETTER}+(?:['’`´\"\d]{_LETTER}+)*{_PLURAL}|[&+]|{DAGGER}"
)
_BRACKETS = re.compile(r"\((.*)\)")
_LONGEST_ACRONYM = 3

Phrase = tuple[str, ...]  # folded words


class Channel(IntFlag):
    POST = auto()
    EMAIL = auto()
    PHONE = auto()
    OTHER = auto()  # texts, raffle tickets: what no run is for
    ANY = POST | EMAIL | PHONE | OTHER


UNSTATED = Channel(0)


class Kind(Enum):
    """What a term does in a note. The language files have examples of each."""

    WORD = auto()  # of no meaning here: part of a name, say
    NUMBER = auto()
    TITLE = auto()
    AND = auto()
    COMMA = auto()
    DASH = auto()  # or a bracket, a colon or stars
    FULL_STOP = auto()
    STOP = auto()  # a note wherever it stands
    HINT = auto()  # a note only where it stands out
    NAME_LIKE = auto()  # a hint that is also a name
    STATUS = auto()  # a hint only in a notes column
    BEFORE_DATE = auto()  # a hint only with a dot and a date
    FUNERAL = auto()  # a note only with a date, in a remark that speaks of no one else
    WHOLE_CELL = auto()  # a note only where a notes cell holds nothing else
    LATE = auto()
    ESTATE = auto()
    AFTER_NAME = auto()  # an estate only after a person's name
    CHANNEL = auto()
    SEND = auto()
    NO = auto()
    DO_NOT = auto()
    CEASE = auto()
    HEDGE = auto()
    CONSENT = auto()
    ALLOW = auto()
    ONLY = auto()
    EXCEPT = auto()
    UNDO = auto()
    RELATIVE = auto()
    OTHER_PERSON = auto()
    BOTH = auto()
    WHO = auto()
    REPORT = auto()
    BY = auto()
    OF = auto()
    FILLER = auto()
    BODY = auto()


HINTS = frozenset({Kind.HINT, Kind.NAME_LIKE, Kind.STATUS})
REFUSALS = frozenset({Kind.NO, Kind.DO_NOT, Kind.CEASE})
REFUSED = frozenset({Kind.CHANNEL, Kind.SEND, Kind.CONSENT, Kind.ALLOW})


@dataclass(frozen=True)
class Term:
    kind: Kind
    cause: Role | None = None  # the role of the flag column that would say the same
    channels: Channel = UNSTATED
    gender: int = 0
    of_sending: bool = False  # undeliverable: what failed is the channel that was last spoken of
    either_side: bool = False  # heirs: before a whole name or after it
    lifts: bool = False  # removed from: before a stop, it takes that back
    everyday: bool = False  # passed: it has a harmless sense too, unless a date follows
    is_date: bool = False  # last year
    is_of_record: bool = False  # duplicate, use: it may speak of the record, and not of its person
    is_this_record: bool = False
    is_other_record: bool = False  # merged into
    of_dying: bool = False  # peacefully: after an everyday word, it settles the sense
    needs_no_date: bool = False  # an obituary, unlike a funeral
    takes: bool = False  # take Ann off the list
    is_complaint: bool = False  # as spam
    is_filter: bool = False  # beside a complaint, it shows that no person made it
    is_possessive: bool = False
    refers_to: int = 0  # the gender of a possessive's owner, or of a relative who is no spouse
    is_elder: bool = False  # a parent, who is likelier to have died than to be telling us
    is_thing: bool = False  # a phone, which may die too


PLAIN = Term(Kind.WORD)

# A phrase in two lists has the meaning of the later.
_TERMS: dict[NoteWord, Term] = {
    "filler": Term(Kind.FILLER),
    "when": Term(Kind.FILLER, is_date=True),
    "how": Term(Kind.FILLER, of_dying=True),
    "his": Term(Kind.FILLER, is_possessive=True, refers_to=MALE),
    "her": Term(Kind.FILLER, is_possessive=True, refers_to=FEMALE),
    "their": Term(Kind.FILLER, is_possessive=True),
    "he": Term(Kind.FILLER, gender=MALE),
    "she": Term(Kind.FILLER, gender=FEMALE),
    "body": Term(Kind.BODY),
    "harmless": PLAIN,
    "duplicate": Term(Kind.WORD, is_of_record=True),
    "other_record": Term(Kind.WORD, is_of_record=True, is_other_record=True),
    "this_record": Term(Kind.FILLER, is_this_record=True),
    "filter": Term(Kind.WORD, is_filter=True),
    "post": Term(Kind.CHANNEL, channels=Channel.POST),
    "email": Term(Kind.CHANNEL, channels=Channel.EMAIL),
    "phone": Term(Kind.CHANNEL, channels=Channel.PHONE),
    "topic": Term(Kind.CHANNEL, channels=Channel.OTHER),
    "any_channel": Term(Kind.CHANNEL),
    "deceased": Term(Kind.HINT, Role.DECEASED),
    "gone_away": Term(Kind.HINT, Role.GONE_AWAY),
    "opted_out": Term(Kind.HINT, Role.OPT_OUT),
    "before_date": Term(Kind.BEFORE_DATE, Role.DECEASED),
    "funeral": Term(Kind.FUNERAL, Role.DECEASED),
    "obituary": Term(Kind.FUNERAL, Role.DECEASED, needs_no_date=True),
    "take": Term(Kind.WORD, takes=True),
    "whole_cell": Term(Kind.WHOLE_CELL, Role.OPT_OUT),
    "complaint": Term(Kind.STOP, Role.OPT_OUT, Channel.EMAIL, is_complaint=True),
    "late": Term(Kind.LATE, Role.DECEASED),
    "estate": Term(Kind.ESTATE, Role.DECEASED),
    "heirs": Term(Kind.AFTER_NAME, Role.DECEASED, either_side=True),
    "send": Term(Kind.SEND),
    "use": Term(Kind.SEND, is_of_record=True),
    "no": Term(Kind.NO),
    "do_not": Term(Kind.DO_NOT),
    "cease": Term(Kind.CEASE),
    "taken_off": Term(Kind.CEASE, lifts=True),
    "hedge": Term(Kind.HEDGE),
    "consent": Term(Kind.CONSENT, Role.OPT_OUT),
    "allow": Term(Kind.ALLOW, Role.OPT_OUT),
    "only": Term(Kind.ONLY),
    "except": Term(Kind.EXCEPT),
    "undo": Term(Kind.UNDO, Role.OPT_OUT),
    "alive": Term(Kind.UNDO, Role.DECEASED),
    "traced": Term(Kind.UNDO, Role.GONE_AWAY),
    "mistake": Term(Kind.UNDO),
    "husband": Term(Kind.RELATIVE, gender=MALE),
    "wife": Term(Kind.RELATIVE, gender=FEMALE),
    "relative": Term(Kind.RELATIVE),
    "kinsman": Term(Kind.RELATIVE, refers_to=MALE),
    "kinswoman": Term(Kind.RELATIVE, refers_to=FEMALE),
    "other_person": Term(Kind.OTHER_PERSON),
    "both": Term(Kind.BOTH),
    "report": Term(Kind.REPORT),
    "by": Term(Kind.BY),
    "who": Term(Kind.WHO),
    "pause": Term(Kind.COMMA),
    "of": Term(Kind.OF),
}
_WEAKER_HINTS: dict[NoteWord, Kind] = {"name_like": Kind.NAME_LIKE, "status": Kind.STATUS}


@lru_cache(maxsize=4096)
def word_key(typed: str) -> str:
    """A word as the vocabulary holds it: folded, and without its dots and apostrophes."""
    if re.fullmatch(DAGGER, typed):
        return "†"
    signs = {"&": "AND", "+": "AND"}
    return signs.get(typed) or "".join(one for one in fold_text(typed) if one.isalnum() or one == "/")


def phrase_of(text: str) -> Phrase:
    return tuple(map(word_key, re.findall(WORD, text)))


@by_reading()
def flag_words(kind: FlagWord) -> tuple[str, ...]:
    """In small letters."""
    return tuple(comma_separated(one.notes.flags.get(kind, "") for one in lexicons_in_use()))


def channels_of(terms: Iterable[Term]) -> Channel:
    channels = UNSTATED
    for term in terms:
        channels |= term.channels
    return channels


class Vocabulary:
    """Each phrase's term. A phrase may also be typed with no spaces: GONEAWAY."""

    def __init__(self, exclusions: WordList) -> None:
        self._terms: dict[Phrase, Term] = {}
        self._longest: dict[str, int] = {}  # for each word, of the phrases that it begins
        self._typed: dict[Phrase, str] = {}
        months = [month for one in lexicons_in_use() for month in one.dates.months or ()]
        self.months = self.whole_months.union(map(word_key, months))
        for words, term in (standard_forms(WordList("titles")), Term(Kind.TITLE)), (months, _TERMS["filler"]):
            self._terms |= {(word_key(word),): term for word in words}
        for kind, term in _TERMS.items():
            for entry in _entries(kind):
                # "Remove" ends what follows it and, being listed as an opt-out too, is one by itself.
                cause = self._terms.get(phrase_of(entry), term).cause if term.kind in REFUSALS else term.cause
                self._add(entry, replace(term, cause=cause, channels=term.channels or channels_of(self._cues(entry))))
        for kind, weaker in _WEAKER_HINTS.items():
            for entry in _entries(kind):
                term = self._terms[phrase_of(entry)]
                self._add(entry, replace(term, kind=Kind.AFTER_NAME if term.kind is Kind.ESTATE else weaker))
        for entry in _entries("everyday"):
            self._add(entry, replace(self._terms[phrase_of(entry)], everyday=True))
        for entry in _entries("elder"):
            self._add(entry, replace(self._terms[phrase_of(entry)], is_elder=True))
        for entry in _entries("thing"):
            self._add(entry, replace(self._terms.get(phrase_of(entry), PLAIN), is_thing=True))
        self._terms |= {(word,): Term(Kind.AND) for word in name_words("and")}
        stops = [(line, self._stop(line)) for line in (*builtin_lines(exclusions.name), *exclusions.add)]
        for line, term in stops:
            # "Do not mail" is left to the grammar, which also reads what follows it.
            kinds = [one.kind for _, one in self.terms_in(phrase_of(line))]
            if line in exclusions.add or not (REFUSALS.issuperset(kinds[:1]) and REFUSED.issuperset(kinds[1:])):
                self._add(line, term)
        for line in set(exclusions.remove) - set(exclusions.add):
            self._add(line, PLAIN, closed_up=False)

    def terms_in(self, words: Sequence[str]) -> Iterator[tuple[int, Term]]:
        """The terms that these words make, each with its number of words. The longest phrase wins."""
        at = 0
        while at < len(words):
            length = min(self._longest.get(words[at], 1), len(words) - at)
            while length > 1 and tuple(words[at : at + length]) not in self._terms:
                length -= 1
            yield length, self._terms.get(tuple(words[at : at + length]), PLAIN)
            at += length

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset(word for phrase in self._typed for word in phrase)

    @cached_property
    def whole_months(self) -> frozenset[str]:
        return frozenset(word_key(month) for one in lexicons_in_use() for month in one.dates.whole_months or ())

    @cached_property
    def closed_up_refusals(self) -> dict[str, int]:
        """Such as DONOTMAIL, each with the length of its first part."""
        refusals, refused = (
            ["".join(phrase) for phrase in self._phrases(kinds)] for kinds in ({Kind.DO_NOT}, {Kind.CHANNEL, Kind.SEND})
        )
        return {one + other: len(one) for one in refusals for other in refused if (one + other,) not in self._terms}

    def stops_ending_in(self, word: str) -> dict[str, Term]:
        """What makes a note if it comes before this word: INVALID and BAD, before ADDRESS."""
        phrases = (phrase for phrase in self._phrases({Kind.STOP}) if phrase[1:] and phrase[-1] == word)
        return {" ".join(phrase[:-1]): self._terms[phrase] for phrase in phrases}

    def sign(self, kinds: Iterable[Kind]) -> str:
        """An RE2 pattern, to be used in any case, for the phrases of these kinds."""
        return self._sign_of(self._phrases(frozenset(kinds)))

    def sign_of_other_records(self) -> str:
        return self._sign_of(phrase for phrase in self._typed if self._terms[phrase].is_other_record)

    def _sign_of(self, phrases: Iterable[Phrase]) -> str:
        return f"(?:{'|'.join(sorted({_pattern(self._typed[phrase]) for phrase in phrases}))})"

    def _phrases(self, kinds: Container[Kind]) -> list[Phrase]:
        return [phrase for phrase in self._typed if self._terms[phrase].kind in kinds]

    def _add(self, entry: str, term: Term, closed_up: bool = True) -> None:
        typed = _BRACKETS.sub("", entry)
        if phrase := phrase_of(typed):
            self._terms[phrase], self._typed[phrase] = term, typed
            self._longest[phrase[0]] = max(len(phrase), self._longest.get(phrase[0], 1))
            if closed_up and term.kind not in (Kind.LATE, Kind.ESTATE):
                self._terms[("".join(phrase),)] = term

    def _cues(self, entry: str) -> list[Term]:
        """The terms in an entry's brackets, where "contact" means every channel."""
        terms = [term for text in _BRACKETS.findall(entry) for _, term in self.terms_in(phrase_of(text))]
        return [replace(one, channels=Channel.ANY) if one == _TERMS["any_channel"] else one for one in terms]

    def _stop(self, line: str) -> Term:
        """A phrase is an opt-out, unless a word of it says otherwise."""
        terms = [*self._cues(line), *(term for _, term in self.terms_in(phrase_of(_BRACKETS.sub("", line))))]
        cause = next((term.cause for term in terms if term.kind in HINTS), Role.OPT_OUT)
        channels = channels_of(term for term in terms if term.channels != Channel.OTHER)
        return Term(Kind.STOP, cause, channels, of_sending=_TERMS["send"] in self._cues(line))


@by_reading(8)
def vocabulary(exclusions: WordList | None = None) -> Vocabulary:
    """With a project's changes to the phrases, or else as built in."""
    return Vocabulary(exclusions or WordList("exclusions"))


def _entries(kind: NoteWord) -> list[str]:
    return comma_separated(one.notes.words.get(kind, "") for one in lexicons_in_use())


def _pattern(phrase: str) -> str:
    parts = re.findall(rf"{_LETTER}/{_LETTER}$|{_LETTER}+|†", phrase.lower().strip())
    if len(parts) == 1 and len(parts[0]) <= _LONGEST_ACRONYM:
        return r"\.?".join(map(_spellings, parts[0]))
    # The s is that of Executor(s). A group for it would make the pattern much slower to compile.
    return "[ -@_`´’s]*".join("".join(map(_spellings, part)) for part in parts)


def _spellings(letter: str) -> str:
    """A pattern for a letter with its accent, without it, or with another."""
    if letter == "†":
        return DAGGER
    plain = fold_text(letter).lower()
    is_accented = letter.isalpha() and plain != letter and plain.isascii()
    return rf"(?:{plain}|[^\x00-\x7f])\pM?" if is_accented else letter
