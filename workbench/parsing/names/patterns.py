"""Reads the pattern of a personal name. See `tokens` for what a pattern is."""

import re

from workbench.parsing.names.asides import set_aside
from workbench.parsing.names.classes import (
    AND,
    COMMA,
    FORENAME,
    HONOUR,
    INITIAL,
    NOISE,
    PARTICLE,
    RANK_WORD,
    SUFFIX,
    TITLE,
    WEAK_HONOUR,
    WEAK_SUFFIX,
    WEAK_TITLE,
    WORD,
    NamePart,
    Person,
    settle_letters,
    spans_of,
)
from workbench.parsing.names.customs import customs
from workbench.parsing.text.tokens import Span

_NAME_WORDS = INITIAL + FORENAME + PARTICLE + WORD + WEAK_TITLE + WEAK_SUFFIX + WEAK_HONOUR
_GIVEN_NAMES = NamePart.FORENAME, NamePart.MIDDLE, NamePart.THIRD, NamePart.FOURTH
_PARTNER = {
    NamePart.TITLE: NamePart.PARTNER_TITLE,
    NamePart.FORENAME: NamePart.PARTNER_FORENAME,
    NamePart.SURNAME: NamePart.PARTNER_SURNAME,
}


def read_full_name(pattern: str, detect_inverse: bool) -> list[Span]:
    """The parts of a whole name, such as "Mr J A Smith Jr", "Smith, John" or "John Smith and Ann Lee"."""
    typed = settle_letters(pattern)
    if customs().two_surnames:  # Sr. Ortega Ruiz has no forename; but a word that is no known surname is one
        typed = re.sub("(?<=T)w(?=p*[fnw]$)", FORENAME, typed)
    pattern, asides = set_aside(typed, whole=True)
    pattern = re.sub("^(T[^,]+),(?=T)", r"\1&", pattern)  # Mr J Smith, Mrs M Smith
    pattern = re.sub("^(-*)f(?=[-S,]*$)", r"\1w", pattern)  # alone, Taylor is a surname
    pattern = re.sub("^&(?=[fw]$)", "w", pattern)  # Or is also a forename
    places, shared = _without_endings(pattern, asides)
    comma = next((index for index, place in enumerate(places) if pattern[place] == COMMA), 0)
    comma = comma or _comma_left_out("".join(typed[place] for place in places))
    before = [place for place in places[:comma] if pattern[place] in _NAME_WORDS]
    if detect_inverse and before and AND not in pattern[: places[comma]]:
        shared |= _titles(pattern, places[:comma], names_needed=1)[0] | {NamePart.SURNAME: (before[0], before[-1] + 1)}
        people = [shared | _given_names(pattern, part) for part in _people(pattern, places[comma:])]
    else:
        parts = _people(pattern, places)
        people = [_whole_name(pattern, part) for part in parts]
        if len(people) == 2 and NamePart.SURNAME in people[1] and _lacks_surname(pattern, parts[0], people):
            people[0] = _given_names(pattern, parts[0]) | {NamePart.SURNAME: people[1][NamePart.SURNAME]}
        people[0] |= shared
    return _spans(people)


def read_given_names(pattern: str, column: NamePart = NamePart.FORENAME) -> list[Span]:
    """A title or forename column: "Mr John A", "Mr & Mrs", "John and Mary"."""
    pattern, asides = set_aside(settle_letters(pattern, column), whole=False)
    places, shared = _without_endings(pattern, asides)
    return _spans([shared | _given_names(pattern, part) for part in _people(pattern, places)])


def read_surname(pattern: str) -> list[Span]:
    """A surname column: all of it, less any title, suffix or honours."""
    # It is read as it would be after a forename.
    pattern, asides = set_aside(settle_letters(FORENAME + pattern, NamePart.SURNAME), whole=False)
    places, person = _without_endings(pattern, asides)
    if customs().particle_after_forenames and (apart := re.fullmatch("f[fw]+,?(p+)", pattern)):  # Vries, de
        places, person[NamePart.PARTICLE] = [place for place in places if place < apart.start(1)], apart.span(1)
    words = [place for place in places[1:] if pattern[place] in _NAME_WORDS] or places[1:]
    if words:
        person[NamePart.SURNAME] = words[0], words[-1] + 1
    return [(part, max(start - 1, 0), end - 1) for part, start, end in spans_of(person)]


def read_as_typed(pattern: str, part: NamePart) -> list[Span]:
    return [(part, 0, len(pattern))] if pattern else []


def _without_endings(pattern: str, asides: Person) -> tuple[list[int], Person]:
    """The places of the tokens that are not noise, honours or a suffix; and the asides with the suffix."""
    places, person = [], dict(asides)
    for place, letter in enumerate(pattern):
        names_before = sum(earlier in _NAME_WORDS for earlier in pattern[:place])
        ends_name = names_before >= 2 and bool(re.fullmatch("[SsHh,-]*", pattern[place:]))
        ends_name = ends_name and pattern[:place].rstrip(COMMA)[-1] != INITIAL
        ends_surname = names_before and letter == WEAK_SUFFIX and pattern[place + 1 : place + 2] == COMMA
        if (letter == SUFFIX and names_before) or (letter == WEAK_SUFFIX and (ends_name or ends_surname)):
            person[NamePart.SUFFIX] = place, place + 1
        elif (
            letter not in (NOISE, RANK_WORD)
            and not (letter == HONOUR and names_before)
            and not (letter == WEAK_HONOUR and ends_name)
        ):
            places.append(place)
    while places and pattern[places[-1]] in (COMMA, AND):
        places.pop()
    return places, person


def _comma_left_out(shape: str) -> int:
    """Where the forenames start in De Luca Anna, Rossi Anna Maria or García López Ana; else 0.

    A name of two words is left to the counts of each.
    """
    if not customs().surname_may_lead:
        return 0
    if customs().two_surnames:
        found = re.fullmatch("(T*(?:n|p+[fnw])p*[fnw])f(?:p*f)*", shape)
    else:
        found = re.fullmatch("(T*(?:p+[fnw]|[nw](?=ff)))f+|(p+[nw])w", shape)
    return found.end(found.lastindex) if found and found.lastindex else 0


def _people(pattern: str, places: list[int]) -> list[list[int]]:
    people: list[list[int]] = [[]]
    for place in places:
        if pattern[place] == AND:
            people.append([])
        elif pattern[place] != COMMA:
            people[-1].append(place)
    people = [person for person in people if person]
    if re.fullmatch("T&T[fi]&[fi][^T&]+", AND.join("".join(pattern[place] for place in one) for one in people)):
        first_title, (second_title, *first_names), second_names = people  # Mr & Mrs Roy & Beryl Stainton
        return [first_title + first_names, [second_title, *second_names]]
    return people[:2] or [[]]


def _titles(pattern: str, places: list[int], names_needed: int) -> tuple[Person, list[int]]:
    """The first and last of the titles, and what follows them. A weak title needs names after it."""
    count = 0
    while count < len(places) and (
        pattern[places[count]] == TITLE or (pattern[places[count]] == WEAK_TITLE and len(places) - count > names_needed)
    ):
        count += 1
    titles = places[:count] + [place for place in places[count:] if pattern[place] == TITLE]
    rest = [place for place in places[count:] if pattern[place] != TITLE]
    if not titles:
        return {}, rest
    person = {NamePart.TITLE: (len(pattern[: titles[0]].rstrip(RANK_WORD)), titles[0] + 1)}
    return person | ({NamePart.LAST_TITLE: (titles[-1], titles[-1] + 1)} if titles[1:] else {}), rest


def _given_names(pattern: str, places: list[int]) -> Person:
    person, words = _titles(pattern, places, names_needed=0)
    own = len("".join(pattern[place] for place in words).rstrip(PARTICLE))
    if customs().particle_after_forenames and own < len(words):
        person[NamePart.PARTICLE], words = (words[own], words[-1] + 1), words[:own]
    return person | _forenames(pattern, words)


def _forenames(pattern: str, words: list[int]) -> Person:
    if customs().two_surnames:  # Maria del Carmen is Maria Carmen
        words = [place for place in words if pattern[place] != PARTICLE] or words
    given = [(place, place + 1) for place in words]
    if len(words) > 1 and pattern[words[0] : words[1] + 1] == PARTICLE + FORENAME:  # La Tonya
        given[:2] = [(words[0], words[1] + 1)]
    return dict(zip(_GIVEN_NAMES, given, strict=False)) | ({NamePart.LAST_MIDDLE: given[-1]} if given[1:] else {})


def _whole_name(pattern: str, places: list[int]) -> Person:
    person, words = _titles(pattern, places, names_needed=1)
    shape = "".join(pattern[place] for place in words)
    if not shape.strip(INITIAL) or (shape == FORENAME and not person):
        return person | _forenames(pattern, words)
    if re.fullmatch("[^i]f?i+", shape):  # Smith J A, Smith John A
        return person | _forenames(pattern, words[1:]) | {NamePart.SURNAME: (words[0], words[0] + 1)}
    if customs().particle_after_forenames and re.fullmatch("[fw]i+p+", shape):  # Vries J de
        return person | _given_names(pattern, words[1:]) | {NamePart.SURNAME: (words[0], words[0] + 1)}
    start = _start_of_surname(shape, titled=bool(person))
    return person | _forenames(pattern, words[:start]) | {NamePart.SURNAME: (words[start], words[-1] + 1)}


def _start_of_surname(shape: str, titled: bool) -> int:
    if customs().two_surnames:
        # After the forenames; of which there are two at most, where two more words follow.
        first = "[fi]?" if titled else "[^p]"
        if given := re.match(f"{first}(?:p*[fi](?=(?:p*[^pi]){{2}}$)|(?:p*[fi])*)(?=.)", shape):
            return given.end()
    starts_forename = re.fullmatch("pf[if]*p*w|pi+[fw]", shape) or (len(shape) <= 2 and not titled)
    particle = shape.find(PARTICLE, 1 if starts_forename else 0)
    return particle if particle >= 0 else len(shape) - 1


def _lacks_surname(pattern: str, first: list[int], people: list[Person]) -> bool:
    """Whether the first of two people shares the second's surname: Alec in "Mr Alec and Mrs Wyn Rudge"."""
    shape = "".join(pattern[place] for place in _titles(pattern, first, names_needed=0)[1])
    if len(shape) == 1 and shape not in (INITIAL, FORENAME):
        return NamePart.FORENAME in people[1]
    return len(shape) < 2 or shape.endswith(INITIAL)


def _spans(people: list[Person]) -> list[Span]:
    first = people[0]
    if len(people) == 2:
        second = people[1]
        if NamePart.FORENAME not in first and first.get(NamePart.SURNAME) == second.get(NamePart.SURNAME):
            # In "Mr and Mrs J Smith" the J is his.
            for part in _GIVEN_NAMES:
                if part in second:
                    first[part] = second.pop(part)
        first |= {_PARTNER[part]: span for part, span in second.items() if part in _PARTNER}
    return spans_of(first)
