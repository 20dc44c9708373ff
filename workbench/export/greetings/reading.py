"""Finds the parts of a name in the pattern of its words. The parser says which words are the surname and the forename.

Every other word is placed by its class and position. A name with a word that has no place is not understood.
"""

from dataclasses import dataclass, field
from enum import IntEnum, auto
from itertools import groupby, pairwise

from workbench.core.roles import Role
from workbench.export.greetings.asides import split_tail, without_asides, without_note
from workbench.export.greetings.pattern import (
    ENDINGS,
    IN_GIVEN_NAMES,
    IN_NO_NAME,
    IN_SURNAMES,
    IN_TITLES,
    INITIALS,
    KNOWN,
    LIKE_SURNAMES,
    TITLES,
    Parse,
    Word,
    found_in,
    leading,
)
from workbench.export.greetings.words import Kind


class Form(IntEnum):
    NO_NAME = 0
    AS_TYPED = auto()  # not understood
    FAMILY = auto()
    PERSON = auto()
    SURNAME_FIRST = auto()  # a person who writes it so


class Part(IntEnum):
    TITLE = 0
    GIVEN = auto()  # all the forenames and initials
    CALLED = auto()  # the one by which the person is greeted
    BEFORE_SURNAME = auto()  # in a greeting, where that is more: João Pereira, of João Pereira Filho
    SURNAME = auto()
    FIRST_SURNAME = auto()  # where there may be two
    SUFFIX = auto()
    TAIL = auto()  # OBE; and Family; c/o Mr Dunn


Person = dict[Part, list[Word]]


@dataclass(frozen=True)
class Reading:
    form: Form
    from_full_name: bool = False  # and not from the columns of its parts
    people: list[Person] = field(default_factory=list)
    is_firm: bool = False


class _NotUnderstoodError(Exception):
    pass


def read_name(words: list[Word], parse: Parse) -> Reading:
    titles, suffix, full = (
        [one for one in words if one.column is role] for role in (Role.TITLE, Role.SUFFIX, Role.FULL_NAME)
    )
    parts = [one for one in words if one.column in (Role.FORENAME, Role.MIDDLE, Role.SURNAME)]
    from_full = bool(full) and found_in(full) >= found_in(parts)
    name = full if from_full else parts
    if not name or any(one.kind == Kind.EMAIL for one in name):
        return Reading(Form.NO_NAME)
    if all(one.is_spare(Kind.TITLE, Kind.AND, Kind.NUMBER, Kind.DASH) for one in name):
        return Reading(Form.NO_NAME)
    name = [one for _, cell in groupby(name, lambda one: one.column) for one in without_asides(list(cell))]
    if not name:
        return Reading(Form.NO_NAME)
    if family := _family([one for one in titles if one.kind == Kind.FAMILY] + name):
        return Reading(Form.FAMILY, from_full, [{Part.SURNAME: family}])
    try:
        people = _people(without_asides(titles), name, parse)
    except _NotUnderstoodError:
        return Reading(Form.AS_TYPED, from_full, is_firm=any(one.kind in (Kind.FIRM, Kind.POST) for one in name))
    first = people[0]
    _add_suffix_column(first, without_asides(suffix), from_full)
    given, surname = first[Part.GIVEN], first[Part.SURNAME]
    leads = parse.surname_leads and len(people) == 1 and given and surname and surname[0].place < given[0].place
    if leads:
        first[Part.CALLED] = given[not given[0].is_forename :]  # less Van or Thi
        first[Part.BEFORE_SURNAME] = given
    return Reading(Form.SURNAME_FIRST if leads else Form.PERSON, from_full, people)


def _add_suffix_column(person: Person, words: list[Word], from_full_name: bool) -> None:
    """It may hold a generation, letters, a second surname or a second title. What the name has is not repeated."""
    if words and words[0].is_spare(Kind.TITLE):
        person[Part.TITLE] = person[Part.TITLE] + words * (not (from_full_name and len(person[Part.TITLE]) > 1))
        return
    surname = leading(words, lambda one: one.is_surname or one.kind in {*KNOWN, Kind.PARTICLE})
    if surname and person[Part.SURNAME] and not from_full_name:
        person[Part.FIRST_SURNAME] = person[Part.SURNAME]
        person[Part.SURNAME] = person[Part.SURNAME] + surname
    for part, kinds in (Part.SUFFIX, {Kind.SUFFIX, Kind.INITIAL}), (Part.TAIL, {*ENDINGS, Kind.WORD} - {Kind.SUFFIX}):
        person[part] = person[part] or [one for one in words[len(surname) :] if one.kind in kinds]


def _family(name: list[Word]) -> list[Word]:
    """The surname in The Pardew Family."""
    rest = [one for one in name if one.kind != Kind.FAMILY and not one.is_spare(Kind.BEFORE_TITLE, Kind.COMMA)]
    if not any(one.kind == Kind.FAMILY for one in name) or not all(one.kind in IN_SURNAMES for one in rest):
        return []
    return rest if len([one for one in rest if one.kind != Kind.PARTICLE]) == 1 else []


def _people(titles: list[Word], name: list[Word], parse: Parse) -> list[Person]:
    name, tail = split_tail(name)
    if _is_out_of_order(name, parse):
        raise _NotUnderstoodError
    name = without_note(name, parse)
    while name and name[-1].kind in (Kind.COMMA, Kind.AND) and not name[-1].is_parsed:
        name = name[:-1]
    if parse.has_title and not titles and not _title(name, parse):  # Roe, Jean, Mrs
        titles = leading(reversed(name), lambda one: one.is_spare(Kind.TITLE, Kind.AND))[::-1]
        titles = [] if titles and titles[0].kind == Kind.AND else titles
        name = name[: len(name) - len(titles)]
    each_title, each_name = _each(titles, parse), _each(name, parse)
    if max(len(each_title), len(each_name)) != 1 + parse.is_joint:
        raise _NotUnderstoodError
    people = [_person(words, parse, shares=place + 1 < len(each_name)) for place, words in enumerate(each_name)]
    if len(people) < len(each_title):
        people.append({part: [] for part in Part})
    for person, title in zip(people, each_title, strict=False):
        if not (parse.repeats_title and people[0][Part.TITLE]):
            person[Part.TITLE][:0] = [one for one in title if one.kind not in (Kind.NOISE, Kind.POST, Kind.COMMA)]
    people[-1][Part.TAIL] += tail
    if len(people) == 2:
        _share(people[0], people[1], parse)
    for person in people:
        _check(person, parse)
    return people


def _is_out_of_order(name: list[Word], parse: Parse) -> bool:
    """The parser puts the surname first in "John S" and in "John, Mary and Tom Smith", which is doubtful."""
    first, *rest = [one for one in name if one.kind not in TITLES or one.is_parsed] or name
    if not (rest and first.is_surname and not first.is_forename and first.kind == Kind.FORENAME):
        return False
    is_list = parse.is_joint and rest[0].kind == Kind.COMMA and rest[-1].is_spare(*LIKE_SURNAMES)
    return is_list or all(one.kind in INITIALS and one.column is first.column for one in rest)


def _each(words: list[Word], parse: Parse) -> list[list[Word]]:
    """The words of each person. A column of middle names holds the first one's."""
    joins = [at for at, one in enumerate(words) if one.is_spare(Kind.AND)]
    if parse.is_joint and not joins:  # Mr J Smith, Mrs M Smith; Ana y Luis
        pairs = enumerate(pairwise(words))
        joins = [at for at, (one, after) in pairs if one.kind == Kind.COMMA and after.is_spare(Kind.TITLE)][-1:]
        joins = joins or [at for at, one in enumerate(words) if at and one.is_spare(Kind.AND_OR_INITIAL)][:1]
    each = [words[start + 1 : end] for start, end in zip([-1, *joins], [*joins, len(words)], strict=True)]
    middle = [one for later in each[1:] for one in later if one.column is Role.MIDDLE]
    return [each[0] + middle, *([one for one in later if one not in middle] for later in each[1:])]


def _person(words: list[Word], parse: Parse, shares: bool) -> Person:
    """`shares` says that another person follows, whose surname may be this one's too."""
    title = _title(words, parse)
    words = words[len(title) :]
    start, end = _surname_span(words, shares)
    before, surname, after = words[:start], words[start:end], words[end:]
    if surname and not before:  # Smith, Mr John A Jr
        after = after[len(leading(after, lambda one: one.kind == Kind.COMMA)) :]
        title = title + _title(after, parse)
        before = [one for one in after if one not in title]
        end = len(before) - len(leading(reversed(before), lambda one: one.is_spare(*ENDINGS, Kind.COMMA)))
        before, after = before[:end], before[end:]
    elif surname and any(one.is_spare(Kind.SUFFIX, Kind.COMMA) and one.column is surname[0].column for one in before):
        raise _NotUnderstoodError  # Hugh Lowe, 3rd Baron Emly
    endings = [one for one in before[1:] if one.is_spare(Kind.SUFFIX, Kind.LETTERS)]
    endings += [one for one in before[:1] if surname and surname[0].place < one.place and one.is_spare(Kind.SUFFIX)]
    given = [one for one in before if one not in endings and one.kind != Kind.COMMA]
    if given and given[0].kind in {*INITIALS, Kind.FORENAME}:  # the name is whole, so a comma brings in a remark
        after = leading(after, lambda one: one.kind in {*ENDINGS, Kind.COMMA} or not _follows_comma(one, after))
    endings += [one for one in after if one.kind != Kind.COMMA]
    if not all(one.kind in ENDINGS or one.kind == Kind.INITIAL for one in endings):
        raise _NotUnderstoodError
    while surname and given[1:] and given[-1].kind == Kind.PARTICLE and not given[-1].is_forename:  # Vries, Jan de
        surname.insert(0, given.pop())
    return {
        Part.TITLE: title,
        Part.GIVEN: given,
        Part.CALLED: (called := _called(given)),
        Part.BEFORE_SURNAME: given if called and any(one.is_spare(*LIKE_SURNAMES) for one in given) else [],
        Part.SURNAME: surname,
        Part.FIRST_SURNAME: _first_surname(given, surname),
        Part.SUFFIX: [one for one in endings if one.kind == Kind.SUFFIX],
        Part.TAIL: [one for one in endings if one.kind != Kind.SUFFIX],
    }


def _follows_comma(word: Word, words: list[Word]) -> bool:
    return any(one.kind == Kind.COMMA and one.place < word.place for one in words)


def _title(words: list[Word], parse: Parse) -> list[Word]:
    """All that leads up to the last title before the name: The Very Revd, Sales Director Mr, Dr. med."""
    spare = leading(words, lambda one: not one.is_parsed and one.kind != Kind.COMMA)
    kinds = IN_TITLES if parse.has_title or parse.is_joint else {Kind.BEFORE_TITLE}
    opening = len(leading(spare, lambda one: one.kind in IN_TITLES))
    ends = (at + 1 for at, one in enumerate(spare) if one.kind in kinds and (one.kind != Kind.SUFFIX or at < opening))
    title = spare[: max(ends, default=0)]
    between = spare[len(title) :]
    if title and between and words[len(spare) : len(spare) + 1] and words[len(spare)].is_forename:
        return spare if all(one.kind in (Kind.WORD, Kind.PERHAPS_LETTERS) for one in between) else title
    return title


def _surname_span(words: list[Word], shares: bool) -> tuple[int, int]:
    """The parser's surname, with the words on either side that belong to it."""
    marked = [at for at, one in enumerate(words) if one.is_surname]
    forename = next((at for at, one in enumerate(words) if one.is_forename), None)
    if forename in marked and (shares or len(marked) > 1):  # Thomas Thomas; Lee and Mary Lee
        marked.remove(forename)
    if not marked:
        return len(words), len(words)
    start, end = marked[0], marked[-1] + 1
    if forename is not None and start < forename < end - 1:
        is_inverted = any(one.kind == Kind.COMMA for one in words[start:forename])
        start, end = (start, max(at for at in marked if at < forename) + 1) if is_inverted else (end - 1, end)
    whole_cell = words[start].column is Role.SURNAME and (
        forename is None or words[forename].column is not Role.SURNAME
    )
    while start and not words[start - 1].is_forename:
        word = words[start - 1]
        # Ortega y Gasset, and Pereira Filho
        joins_two = word.kind in INITIALS and start > 2 and words[start - 2].is_spare(Kind.FIRST_SURNAME)
        joins_two |= words[start].kind == Kind.AFTER_SURNAME and word.kind in IN_SURNAMES
        in_cell = word.kind in IN_SURNAMES and whole_cell and word.column is Role.SURNAME
        if not (in_cell or joins_two or word.kind == Kind.PARTICLE or (start > 1 and word.kind == Kind.FIRST_SURNAME)):
            break
        start -= 1
    more = leading(words[end:], lambda one: one.is_spare(*IN_SURNAMES))
    before_comma = any(one.kind == Kind.COMMA for one in words[end + len(more) : end + len(more) + 1])
    return start, end + len(more) * (start > 0 or before_comma or forename is None)


def _called(given: list[Word]) -> list[Word]:
    named = [one for one in given if one.kind not in {*INITIALS, Kind.PERHAPS_LETTERS, Kind.LETTERS}]
    if len(named) > 1 and named[0].kind == Kind.PARTICLE and named[1].is_forename:
        return named[:2] if named[0].is_forename else named[1:2]  # La Tonya; Van Minh
    return [one for one in named if one.is_forename][:1] or named[:1]


def _first_surname(given: list[Word], surname: list[Word]) -> list[Word]:
    adjoins = given[1:] and surname and given[-1].column is surname[0].column and given[-1].place < surname[0].place
    if adjoins and given[-1].is_spare(Kind.NAME, Kind.FIRST_SURNAME):
        return given[-1:]
    first = surname[: len(leading(surname, lambda one: one.kind == Kind.PARTICLE)) + 1]
    if 1 < len(first) < len(surname) and first[-1].kind == Kind.FORENAME:  # María del Carmen Gil Ruiz
        return _first_surname([], surname[len(first) :]) or surname[len(first) :]
    return first if len(first) < len(surname) else []


def _share(first: Person, second: Person, parse: Parse) -> None:
    """Gives two people the surname that only one was typed with. In "Mr and Mrs J Smith Jr", the J and Jr are his."""
    if not parse.partner_has_forename and not first[Part.GIVEN]:
        for part in Part.GIVEN, Part.CALLED, Part.BEFORE_SURNAME, Part.SUFFIX:
            first[part], second[part] = second[part], first[part]
    for person, other in (first, second), (second, first):
        if not person[Part.SURNAME]:
            person |= {part: other[part] for part in (Part.SURNAME, Part.FIRST_SURNAME)}


def _check(person: Person, parse: Parse) -> None:
    """Refuses what is more likely a firm, a post or a phrase."""
    title, given, surname = person[Part.TITLE], person[Part.GIVEN], person[Part.SURNAME]
    name, is_titled = given + surname, any(one.kind in IN_TITLES - {Kind.BEFORE_TITLE} for one in title)
    looks_personal = is_titled or any(one.kind in {*INITIALS, Kind.FORENAME} for one in given[:1])
    if (
        not name
        or (parse.has_surname and not surname)
        or (title and not is_titled and title[0].column is not Role.TITLE and not looks_personal)
        or any(one.kind in IN_NO_NAME for one in title + name)
        or not all(one.is_parsed or one.kind in IN_GIVEN_NAMES for one in name)
        or (not is_titled and any(one.is_spare(Kind.BEFORE_TITLE) for one in given[1:]))
        or (not looks_personal and any(one.kind in (Kind.FIRM_OR_SURNAME, Kind.POST) for one in name))
    ):
        raise _NotUnderstoodError
