"""Judges a statement by its place: whether it is a note or part of a name, and how far it reaches."""

import re
from dataclasses import replace
from enum import Enum, auto

from workbench.core.roles import Role
from workbench.parsing.notes.names_like_notes import (
    is_a_forename,
    is_double_barrelled,
    is_own_acronym,
    names_a_firm,
    names_a_person,
    place_words,
)
from workbench.parsing.notes.sentences import BREAKS, FILLERS, IN_A_SENTENCE, Sentences
from workbench.parsing.notes.statements import Statement
from workbench.parsing.notes.subjects import Subject, is_informant, named_in
from workbench.parsing.notes.vocabulary import (
    HINTS,
    REFUSALS,
    Channel,
    Kind,
    Vocabulary,
)
from workbench.parsing.text.words import address_words

_OF_NO_NAME = FILLERS | {Kind.NUMBER, Kind.REPORT, Kind.BY, Kind.RELATIVE, Kind.AND, Kind.NAME_LIKE}
_NOT_NAMES = BREAKS | {Kind.TITLE, Kind.AND, Kind.NUMBER}
LEADS = (Kind.LATE, Kind.ESTATE)
_IN_A_NAME = frozenset(Kind) - {Kind.OTHER_PERSON, Kind.BY}
_POSSESSIVE = re.compile(r"['’][sS] $")


class Place(Enum):
    NAME = auto()
    NAME_PART = auto()  # a forename or surname
    TITLE = auto()  # or a suffix
    ADDRESS = auto()
    ORGANISATION = auto()  # a company, department or job title
    NOTES = auto()


# After so many words a name is whole, and what follows may be said of it.
WORDS_IN_A_NAME = {Place.NAME: 2, Place.NAME_PART: 1, Place.TITLE: 0}


class PlacedCell(Sentences):
    def __init__(self, text: str, place: Place, words: Vocabulary) -> None:
        super().__init__(text, words)
        is_firm = place is Place.NAME and self.kind(len(self) - 1) is Kind.BODY and not self.brackets(len(self) - 1)
        # Estate of J Hale, c/o Brown LLP
        is_firm = is_firm and not (self.kind(0) in LEADS and names_a_person(self, self._led_to(0)))
        self.place = Place.ORGANISATION if is_firm else place
        self.is_name = self.place in WORDS_IN_A_NAME
        for at, token in enumerate(self.tokens):
            # Father Brown, Mr Husband, and Hale & Son are no one's relatives.
            beside_name = self.is_name and (self._follows_name(at) or self.kind(at + 1) is Kind.OF)
            if token.kind is Kind.RELATIVE and not (self.is_aside(at) or beside_name or self._is_in_small_letters(at)):
                token.kind = Kind.WORD
            elif token.kind is Kind.AFTER_NAME:
                token.kind = Kind.ESTATE if self._is_a_persons_estate(at) else Kind.WORD
            elif self.place is not Place.NOTES and self._is_in_a_name(at):
                token.kind = Kind.WORD
            elif self.place is Place.NOTES and self._plainly_tells_of_a_death(at):
                token.kind = Kind.STOP
            elif token.term.everyday and self._has_its_grave_sense(at):
                token.kind = Kind.HINT
            elif token.term.kind is Kind.WHOLE_CELL and self.place is Place.NOTES and len(self) == 1:
                token.kind = Kind.STATUS

    def _plainly_tells_of_a_death(self, at: int) -> bool:
        """Passed peacefully at home; Eugene passed in May; funeral was 12 May. But not "Mum died, funeral 12 May"."""
        term = self.term(at)
        if not (term.everyday or term.kind is Kind.FUNERAL):
            return False
        clause, before = self.clause(at), self.before(at)
        if term.everyday:
            ends = self.kinds(range(at + 1, clause.stop)) <= _OF_NO_NAME
            is_of_someone = self.kind(before) is Kind.RELATIVE or is_a_forename(self, before)
            return self.tells_of_dying(at) or (self.is_dated(at) and ends and is_of_someone)
        others = [one for one in range(len(self)) if one != at and not is_informant(self, one)]
        says_more = any(
            self.kind(one) in (Kind.RELATIVE, Kind.OTHER_PERSON, Kind.TITLE)
            or (one > at and self.term(one).gender)
            or (self.term(one).cause is Role.DECEASED and self.term(one).kind is not Kind.FUNERAL)
            for one in others
        )
        opens = self.kinds(range(clause.start, at)) <= _OF_NO_NAME
        return opens and (term.needs_no_date or self.is_dated(at)) and not says_more

    def passed_over(self, stated: list[Statement], notes: list[Statement]) -> set[Channel]:
        """The channels of any words of death or opting out, in a notes column, that were not taken for a note."""
        if self.place is not Place.NOTES:
            return set()
        found = {Channel.ANY for one in self.tokens if one.term.kind is Kind.FUNERAL and one.kind is Kind.WORD}
        for one in stated:
            kinds = self.kinds(range(one.first, one.last + 1))
            is_weak = kinds & {Kind.NAME_LIKE, Kind.NO, *LEADS} and not self.term(one.first).everyday
            if one.stops and one.cause is not Role.GONE_AWAY and not is_weak and (one.supposed or one not in notes):
                found.add(one.channels or Channel.ANY)
        return found

    def _has_its_grave_sense(self, at: int) -> bool:
        """Passed 2021, Mr Hale passed 2021 and "she has passed"; but not "Driving test: passed 2021"."""
        if not (self.is_dated(at) or self.pronoun_before(at)):
            return False
        if self.place is not Place.NOTES:
            return self.is_name and not (self.is_aside(at) and Kind.WORD in self.kinds(self.clause(at)))
        sentence = range(self.before(at, IN_A_SENTENCE) + 1, at)
        return Kind.WORD not in self.kinds(sentence) or names_a_person(self, sentence)

    def _is_in_a_name(self, at: int) -> bool:
        if self.kind(at) is Kind.OTHER_PERSON:  # Imo Hale
            return self.typed(at).isalpha() and not self.is_aside(at)
        return self.kind(at) in HINTS | {Kind.STOP} and (is_double_barrelled(self, at) or is_own_acronym(self, at))

    def _is_a_persons_estate(self, at: int) -> bool:
        """Kit Page Estate, but not Holkham Estate or Victoria Park Estate. Heirs may also come before the name."""
        if self.place is Place.NAME and self.tokens[at].term.either_side:
            is_whole = self._name_words(len(self), {at}) + (Kind.TITLE in self.kinds(range(len(self)))) > 1
            return at in (0, len(self) - 1) and is_whole and not names_a_firm(self, range(len(self)))
        if self.place is not Place.NAME or self.after(at, BREAKS) < len(self):
            return False
        is_titled = self.kind(0) is Kind.TITLE
        return names_a_person(self, range(at)) and (is_titled or self.tokens[at - 1].key not in place_words())

    def is_aside(self, at: int) -> bool:
        """Whether a token is set apart from the name or address."""
        opener = self.clause(at).start - 1
        after_name = self.is_name and self._follows_name(opener, titles_count=True)
        return self.place is Place.NOTES or bool(self.brackets(at)) or self.kind(opener) is Kind.DASH or after_name

    def may_name_a_subject(self, one: Statement) -> bool:
        """Whether the words before a note may be a person's name: "John died", but not "Summer mailing returned"."""
        of_a_person = one.cause is Role.DECEASED or not self.tokens[one.first].term.channels
        return of_a_person and (self.place is Place.NOTES or (self.is_name and self.is_aside(one.first)))

    def is_note(self, one: Statement) -> bool:
        kinds = self.kinds(range(one.first, one.last + 1))
        if self.kind(one.last + 1) is Kind.BODY:
            return False
        if one.stops and any(token.term.is_complaint for token in self.tokens[one.first : one.last + 1]):
            if self._is_part_of_a_title(one):
                return False
            return not self._is_denied(one) and not any(token.term.is_filter for token in self.tokens)
        if kinds.intersection(LEADS):
            return self._leads(one)
        if kinds & HINTS:
            return self._stands_out(one, kinds)
        if kinds == {Kind.CEASE}:  # "Duplicate, remove" is no opt-out
            aside = [at for at in range(len(self)) if self.is_aside(at)]
            return [at for at in aside if self.kind(at) not in _OF_NO_NAME | BREAKS] == [one.first]
        runs_on = self.kind(self.after(one.last)) is Kind.WORD
        if Kind.STOP in kinds:
            return not self._is_part_of_a_title(one)
        if not kinds & REFUSALS or (Kind.CEASE in kinds and not self.is_aside(one.first)):
            return self.is_aside(one.first) or (self._is_alone(one) and bool(kinds & {Kind.ONLY, Kind.CEASE}))
        # "No contact details" and "do not send flowers" refuse something else.
        if (Kind.DO_NOT in kinds and Kind.CHANNEL in kinds) or one.channels == Channel.OTHER:
            return True
        if not kinds & {Kind.CHANNEL, Kind.CONSENT} and (Kind.ALLOW in kinds or Kind.NO in kinds):  # not OK; no use
            return False
        return not runs_on or (self.is_name and not self.is_aside(one.first) and Kind.CHANNEL in kinds)

    def person_led_to(self, one: Statement) -> Subject | None:
        """Whom "the late" or "estate of" introduces, unless that is the cell's own name."""
        if self._describes_an_executor(one):
            return Subject(0, is_person=True)
        if self.kind(one.last) not in LEADS or self.kind(self.after(one.last, FILLERS | {Kind.NUMBER})) in BREAKS:
            return None
        if not self.is_name:
            led = range(one.first, self.clause(one.last).stop)
            is_bare = self.place is Place.ORGANISATION and not self.kinds(led) & {Kind.TITLE, Kind.LATE}
            return replace(named_in(self, led), is_person=True, may_be_a_firm=is_bare and self._says_estate(one.first))
        before = self.before(one.first, FILLERS | BREAKS | {Kind.TITLE, *LEADS})
        return None if before < 0 or self.kind(before) is Kind.AND else Subject(one.first, is_person=True)

    def half_of(self, one: Statement, every: list[Statement]) -> int:
        """Which person of a joint name a note is beside; 0 if it is as likely to be about both."""
        in_notes = {at for other in every for at in range(other.first, other.last + 1)}
        named = [at for at in range(len(self)) if at not in in_notes and not self.brackets(at)]
        named = [at for at in named if self.kind(at) not in BREAKS | {Kind.NUMBER}]
        joins = [at for at in named[1:-1] if self.kind(at) is Kind.AND and self.kind(at + 1) is not Kind.BODY]
        if not self.is_name or not joins or Kind.BOTH in self.kinds(range(len(self))):
            return 0
        half = 1 if one.first < joins[0] else 2
        if named[0] < one.first < named[-1] or self.place is not Place.NAME:
            return half
        words = self._name_words(joins[0], in_notes)
        named_apart = words >= WORDS_IN_A_NAME[Place.NAME] or (words and self.kind(joins[0] + 1) is Kind.TITLE)
        return half if named_apart and one.cause is Role.DECEASED else 0

    def extent(self, one: Statement, subject: Subject | None) -> tuple[int, int]:
        """The characters to take out."""
        first = min(one.first, subject.at) if subject else one.first
        opening, closing = self.brackets(first), self.brackets(one.last)
        if opening and closing:
            return opening[0], closing[1]
        leads = self.kind(one.last) in LEADS
        clause, last = range(self.clause(first).start, self.clause(one.last).stop), one.last
        if self.kinds(range(clause.start, first)) <= _OF_NO_NAME - {Kind.NUMBER, Kind.AND} and (clause.start or leads):
            first = clause.start
        while first > clause.start and self.kind(first - 1) in FILLERS and self.typed(first - 1).islower():
            first -= 1
        start = self.tokens[first].start
        start -= len("'s ") * bool(_POSSESSIVE.search(self.text, 0, start))
        if self.is_name and Kind.AND not in self.kinds(range(last, len(self))):
            if subject and not first:  # Widow of the late John Hale keeps the surname
                names = [token for token in self.tokens if token.kind is Kind.WORD]
                return start, names[-1].start if names else len(self.text)
            if subject or (self._follows_name(first) and self.place is not Place.TITLE and not leads):
                return start, len(self.text)
        if self.kinds(range(last + 1, clause.stop)) <= _OF_NO_NAME and not leads:
            last = clause.stop - 1
        while self.is_name and self.kind(last + 1) is Kind.NUMBER:
            last += 1
        return start, closing[1] if closing else self.tokens[last].end

    def _led_to(self, at: int) -> range:
        return range(at + 1, min(self.clause(at).stop, self.after(at, _IN_A_NAME)))

    def _describes_an_executor(self, one: Statement) -> bool:
        """A remark that opens "Executor for deceased" says what the row's person does for someone else."""
        opens = self.place is Place.NOTES and self.kind(0) is Kind.ESTATE and self.before(one.first) == 0
        return opens and one.cause is Role.DECEASED and " " in self.tokens[0].key and not self._says_estate(0)

    def _says_estate(self, at: int) -> bool:
        words = self.tokens[at].key.split()
        return any(term.kind is Kind.AFTER_NAME for word in words for _, term in self.words.terms_in([word]))

    def _leads(self, one: Statement) -> bool:
        """The late Mr Gee, but not Mr Late or The Late Shop."""
        at = one.last
        led = self._led_to(at)
        following = sum(self.kind(each) is not Kind.NUMBER for each in range(at + 1, self.clause(at).stop))
        is_phrase = " " in self.tokens[at].key
        if self.place is Place.NOTES:
            return self.kind(at) is Kind.ESTATE and is_phrase and not following and self._is_alone(one)
        if not self.is_name:
            is_person = self.kind(self.after(at, {*FILLERS, Kind.LATE})) is Kind.TITLE
            is_estate = self.kind(at) is Kind.ESTATE and (not following or names_a_person(self, led))
            return at == 0 and is_phrase and (is_person or is_estate)
        if names_a_firm(self, led) and Kind.TITLE not in self.kinds(led):
            return False
        if is_phrase or self.place is Place.TITLE or self.tokens[at].term.kind is Kind.AFTER_NAME:
            return True
        if self.brackets(at):  # not "(running late)"
            return self.kind(at - 1) is not Kind.WORD
        return following >= WORDS_IN_A_NAME[self.place] or (not following and self.is_aside(at))

    def _stands_out(self, one: Statement, kinds: set[Kind]) -> bool:
        """Mrs Crane RIP, but not Rip Torn, Dec Murphy or RTS House."""
        alone = self._is_alone(one)
        if self.place is Place.NOTES:
            ends = self.kinds(range(one.last + 1, self.clause(one.last).stop)) <= _OF_NO_NAME
            is_told = self.kind(self.before(one.first, FILLERS | {Kind.RELATIVE})) is Kind.REPORT
            if Kind.STATUS in kinds and one.cause is Role.DECEASED and is_told:
                return ends  # Family notified us of her death
            if one.cause is Role.OPT_OUT and any(self.term(at).takes for at in self._clause_before(one)):
                return ends and not self._is_denied(one)
            if kinds & {Kind.NAME_LIKE, Kind.STATUS}:
                opens = one.first == 0 and self.typed(0).isupper() and Kind.NUMBER not in self.kinds(self.clause(0))
                is_dated = self.tokens[one.first].term.kind is Kind.BEFORE_DATE
                return (
                    len(self) == 1
                    or is_dated
                    or (alone and (opens or Kind.REPORT in self.kinds(self.clause(one.first))))
                )
            return alone or self._is_in_capitals(one.last) or (ends and self._is_of_person(one))
        if Kind.STATUS in kinds:
            return False
        ends = self.after(one.last, {Kind.NUMBER, *BREAKS}) == len(self)
        if self.place is Place.ORGANISATION:
            return ends and ((alone and self.is_aside(one.first)) or self.kind(one.first - 1) is Kind.BODY)
        after_comma = self.kind(one.first - 1) is Kind.COMMA and not self.brackets(one.first)
        if Kind.NAME_LIKE in kinds and (after_comma or self.place is Place.TITLE):
            return (
                self.text.endswith(".")
                or self._is_in_small_letters(one.last)
                or (self.place is Place.TITLE and not self.text.isupper())
            )
        if self.place is Place.TITLE or (self.is_aside(one.first) and (alone or self._is_of_person(one))):
            return True
        if self.is_name:
            return self._is_beside_a_name(one, ends or self.kind(one.last + 1) is Kind.AND)
        set_off = (alone and len(self) == 1) or (alone and not self.typed(one.last).istitle())
        return Kind.NAME_LIKE not in kinds and (set_off or (ends and self._is_in_capitals(one.last)))

    def _is_beside_a_name(self, one: Statement, ends: bool) -> bool:
        """With no punctuation to show that it is no part of it."""
        like_a_name = self.typed(one.last).istitle()
        if self.kind(one.last) is Kind.NAME_LIKE:
            dotted = self.text[self.tokens[one.last].end :].startswith(".") or self.kind(one.last + 1) is Kind.NUMBER
            return ends and one.first > 0 and (dotted or self._is_in_small_letters(one.last))
        if not one.first:
            is_named = self._name_words(len(self)) > WORDS_IN_A_NAME[self.place] or self.kind(1) is Kind.TITLE
            return (is_named or (ends and self.place is Place.NAME)) and not like_a_name
        after_word = self.kind(one.first - 1) is not Kind.TITLE and len(self.typed(one.first - 1)) > 1
        return ends and after_word and self._follows_name(one.first, titles_count=not like_a_name)

    def _is_denied(self, one: Statement) -> bool:
        return bool(self.kinds(self._clause_before(one)) & {Kind.NO, Kind.DO_NOT, Kind.HEDGE})

    def _clause_before(self, one: Statement) -> range:
        return range(self.clause(one.first).start, one.first)

    def _is_of_person(self, one: Statement) -> bool:
        """Husband dead, but not line dead."""
        before = self.before(one.first)
        return self.kind(before) in (Kind.RELATIVE, Kind.TITLE, Kind.REPORT) or self.kind(before - 1) is Kind.TITLE

    def _is_part_of_a_title(self, one: Statement) -> bool:
        """Of a street, house, firm or job: Gone Away Farm; Head of Returned Mail."""
        if self.place is Place.NOTES:  # "families of deceased personnel", but not "notice of deceased received"
            owners = one.first - 2
            is_plural = self.kind(owners) is Kind.WORD and self.tokens[owners].key.endswith("S")
            describes = self.kind(one.first - 1) is Kind.OF and self.kind(one.last + 1) is Kind.WORD
            return describes and (is_plural or self.kind(owners) is Kind.RELATIVE)
        if self.is_name:
            return False
        following = [self.tokens[at] for at in range(one.last + 1, self.clause(one.last).stop)]
        runs_on = bool(following) and following[0].kind is Kind.WORD
        typed_alike = runs_on and self.typed(one.last).istitle() == self.typed(one.last + 1).istitle()
        if self.place is Place.ORGANISATION:
            return not self.brackets(one.first) and (typed_alike or self.kind(one.first - 1) is Kind.OF)
        if self._follows_a_kind_of_street(one.first):
            return True
        reach = 2 if one.cause is Role.GONE_AWAY and len(following) == 2 and not self.brackets(one.first) else 1
        return typed_alike and any(token.key in place_words() for token in following[:reach])

    def _follows_a_kind_of_street(self, at: int) -> bool:
        """Calle del Difunto."""
        start = self.before(at)
        opens = self.kinds(range(self.clause(at).start, max(start, 0))) <= {Kind.NUMBER}
        return start >= 0 and opens and self.tokens[start].key in address_words("leading_type")

    def _is_alone(self, one: Statement) -> bool:
        rest = self.kinds(self._clause_before(one))
        return rest | self.kinds(range(one.last + 1, self.clause(one.last).stop)) <= _OF_NO_NAME | {Kind.STOP, *HINTS}

    def _follows_name(self, at: int, titles_count: bool = False) -> bool:
        titled = titles_count and self.kind(0) is Kind.TITLE
        return at > 0 and self._name_words(at) + titled >= WORDS_IN_A_NAME[self.place]

    def _name_words(self, end: int, ignoring: set[int] | None = None) -> int:
        return sum(self.kind(at) not in _NOT_NAMES and at not in (ignoring or ()) for at in range(end))

    def _is_in_capitals(self, at: int) -> bool:
        return self.typed(at).isupper() and not self.text.isupper()

    def _is_in_small_letters(self, at: int) -> bool:
        return self.typed(at).islower() and not self.text.islower()
