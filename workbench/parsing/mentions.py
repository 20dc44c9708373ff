"""Finds the people whom a name cell mentions beyond a couple: those of a longer list, and whoever follows c/o."""

import re
from collections.abc import Collection

from workbench.core.coded import strings
from workbench.core.roles import Role
from workbench.locales import by_reading
from workbench.parsing.names.forenames import census, equivalents
from workbench.parsing.notes.placing import Place
from workbench.parsing.notes.reading import read_notes
from workbench.parsing.notes.vocabulary import vocabulary, word_key
from workbench.parsing.text.phonetics import spelling_key
from workbench.parsing.text.words import WordList, address_words, name_words, standard_forms

Name = tuple[str, str]  # a forename and a surname, as they are parsed

_FEWEST_IN_A_LIST = 3


@by_reading()
def sign_of_mentions() -> str:
    """An RE2 pattern that every such cell has."""
    return f"(?i){_care_of()}|(?:,|{_and()}).+(?:{_and()})"


def without_mentions(cell: str, stopped: Collection[Name], nicknames: WordList) -> str:
    """Less the stopped, and any of a list whom the cell says have died. Someone is always left."""
    name, *host = re.split(f"(?i){_care_of()}", cell, maxsplit=1)
    words = _name_words(host[0]) if host else []
    is_cut = bool(name) and len(words) > 1 and bool(_meant([(words[0], words[-1])], stopped, nicknames))
    return _without_members(name, stopped, nicknames) + ("" if is_cut else cell[len(name) :])


def _without_members(name: str, stopped: Collection[Name], nicknames: WordList) -> str:
    """Tom, Ann and Sue May. Those who have only a forename share the last one's surname."""
    parts = re.split(f"(?i)(,?(?:{_and()})|,)", name)
    members = [one.strip() for one in parts[::2]]
    if len(members) < _FEWEST_IN_A_LIST:
        return name
    readings = [read_notes(one, Place.NAME_PART, vocabulary()) for one in members]
    words = [_name_words(one.rest) for one in readings]
    if not all(words) or len(words[-1]) < 2 or not census().births_of(strings(one[0] for one in words)).all():
        return name
    gone = _meant([(own[0], (own if own[1:] else words[-1])[-1]) for own in words], stopped, nicknames)
    kept = [
        place
        for place, reading in enumerate(readings)
        if place not in gone and not any(note.cause is Role.DECEASED and not note.subject for note in reading.notes)
    ]
    if len(kept) in (0, len(members)):
        return name
    left = [members[place] for place in kept]
    if len(words[kept[-1]]) == 1:
        left[-1] += f" {readings[-1].rest.split()[-1]}"
    return f" {parts[-2].strip(', ')} ".join(filter(None, [", ".join(left[:-1]), left[-1]]))


def _meant(names: list[Name], stopped: Collection[Name], nicknames: WordList) -> set[int]:
    """The places of the names that are stopped. Ann stands for Anne only where Anne herself is not among them."""
    stands_for = equivalents(nicknames).stands_for

    def are_forms(one: str, other: str) -> bool:
        is_short = one in stands_for.get(other, ()) or other in stands_for.get(one, ())
        return is_short or spelling_key(one) == spelling_key(other)

    found: set[int] = set()
    for forename, surname in stopped:
        kin = {place: given for place, (given, family) in enumerate(names) if family == surname}
        exact = [place for place, given in kin.items() if given == forename]
        found.update(exact or (place for place, given in kin.items() if are_forms(given, forename)))
    return found


def _name_words(text: str) -> list[str]:
    titles = standard_forms(WordList("titles"))
    return [key for key in map(word_key, text.partition("(")[0].split()) if key and key not in titles]


@by_reading()
def _and() -> str:
    return "|".join(["&", *(f" {re.escape(word)} " for word in name_words("and"))])


@by_reading()
def _care_of() -> str:
    forms = "|".join(form.replace(" ", "[ /.]+") for form in address_words("care_of"))
    return f"[ ,(-]+(?:{forms})[.:]? "
