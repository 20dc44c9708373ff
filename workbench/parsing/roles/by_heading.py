"""What a column's heading says about its role."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import get_args

from workbench.core.roles import NAME_ROLES, STREET_ROLES, Role
from workbench.locales import by_reading, lexicons_in_use
from workbench.locales.columns import AddressKind
from workbench.parsing.heading_languages import LONGEST_HEADING, reading_heading, words_of
from workbench.parsing.text.words import comma_separated

_LONGEST_RUN = 8
_ASIDE = re.compile(r"\(.*?\)|\[.*?\]")


@dataclass(frozen=True)
class Heading:
    role: Role
    term: str  # the known heading that it is a form of
    rank: int  # lower is the better heading for the role
    kind: str = ""  # which of a file's addresses it belongs to: mailing, billing…
    stem: str = ""  # its unknown words, such as the CnBio of CnBio_Org_Name

    @property
    def loose(self) -> bool:
        """Whether it has unknown words, so that the cells or its neighbours must bear it out."""
        return bool(self.stem)


@by_reading()
def heading_words(key: str) -> frozenset[str]:
    """One of the lists under `[headings]`, such as `vague`, from every locale and without spaces."""
    return frozenset(_squeezed(getattr(one.headings, key) for one in lexicons_in_use()))


def address_kinds() -> list[str]:
    """The best to mail first; the blank one is an address whose headings name no kind."""
    first, *others = get_args(AddressKind)
    return [first, "", *others]


def _squeezed(texts: Iterable[str]) -> list[str]:
    return [entry.replace(" ", "") for entry in comma_separated(texts)]


@by_reading()
def _terms() -> dict[str, tuple[Role, int]]:
    """Each known heading, with its role and its rank among that role's headings."""
    tables = [one.headings for one in lexicons_in_use()]
    by_role = {role: _squeezed(table.roles.get(role, "") for table in tables) for role in Role}
    by_role[Role.TOWN] += _squeezed(table.localities for table in tables)
    return {term: (role, rank) for role, terms in by_role.items() for rank, term in enumerate(terms)}


@by_reading()
def _qualifiers() -> dict[str, str]:
    """Each word that may be added to a heading, with the kind of address that it names."""
    kinds = {
        word: kind
        for kind in get_args(AddressKind)
        for word in _squeezed(one.headings.addresses.get(kind, "") for one in lexicons_in_use())
    }
    return dict.fromkeys(heading_words("neutral") | heading_words("people"), "") | kinds


def _main_kind(kinds: Iterable[str]) -> str:
    """A "Business Mailing Address" is for mailing, but an "Other Mailing Address" comes last."""
    named = sorted(filter(None, kinds), key=address_kinds().index)
    return address_kinds()[-1] if address_kinds()[-1] in named else next(iter(named), "")


@by_reading(4096)
def _qualified_by(letters: str) -> str | None:
    """The kind of address that a run of qualifiers names, if any; None if it is not such a run."""
    if not letters:
        return ""
    for end in range(len(letters), 1, -1):
        if letters[:end] in _qualifiers() and (rest := _qualified_by(letters[end:])) is not None:
            return _main_kind((_qualifiers()[letters[:end]], rest))
    return None


def read_heading(heading: str) -> Heading | None:
    """What a heading says that its column holds; None if no part of it is known, or it is about something else."""
    with reading_heading(heading):
        read = read_any_heading(heading)
        return None if read is None or is_foreign(read.stem) else read


@by_reading(4096)
def read_any_heading(heading: str) -> Heading | None:
    """The same, whoever it is about: "Parent Address" is an address, with the stem "parent"."""
    if len(heading) > LONGEST_HEADING or "@" in heading:
        return None
    if whole := _known(words_of(heading)):
        return whole
    # "Address Line 2/District/Neighborhood" and "Zip (optional)" say what they are at the start.
    bare = _ASIDE.sub(" ", heading) if not is_foreign(heading, "strangers") else heading
    first, _, alternatives = bare.partition("/")
    if not is_foreign(alternatives, "strangers") and (opening := _known(words_of(first))):
        return replace(opening, kind=opening.kind or kind_of(heading.removeprefix(first)))
    return _loosely_known(words_of(bare)) or _known_after_initials(words_of(bare))


def _known(words: list[str]) -> Heading | None:
    """The words as one known term among qualifiers, however they are spaced."""
    letters, found = "".join(words), []
    for start in range(len(letters)):
        if (before := _qualified_by(letters[:start])) is None:
            continue
        for end in range(start + 1, len(letters) + 1):
            term = letters[start:end]
            stands_out = len(term) > 2 or term in (*words, letters)  # the ST of "Post" does not
            if term in _terms() and stands_out and (after := _qualified_by(letters[end:])) is not None:
                role, rank = _terms()[term]
                # A term that could be a mere qualifier gives way: "Email address" is no address.
                is_party = term in heading_words("parties")  # and a "Ship To Name" is a name
                standing = (term == letters, not is_party, term not in _qualifiers(), role is Role.ADDRESS, len(term))
                own = _qualifiers().get(term, "") if role in (Role.FULL_NAME, Role.ADDRESS, Role.EMAIL) else ""
                found.append((standing, Heading(role, term, rank, _main_kind((before, after, own)))))
    return max(found, key=lambda pair: pair[0])[1] if found else None


def _loosely_known(words: list[str]) -> Heading | None:
    """The last run of words that is a known heading, and the longest of those."""
    for end in range(len(words), 0, -1):
        for start in range(max(end - _LONGEST_RUN, 0), end):
            known = _known(words[start:end])
            # FIRST is a forename in OWNER_FIRST, but not in "First Contact Result".
            ends_a_name = known and known.role in (Role.FORENAME, Role.SURNAME) and end == len(words)
            if known and (known.term not in heading_words("vague") or ends_a_name):
                others = " ".join(words[:start] + words[end:])
                return replace(known, kind=known.kind or kind_of(others), stem=others)
    return None


def _known_after_initials(words: list[str]) -> Heading | None:
    """RCITY and MZIP, as files with short headings tell their addresses apart."""
    for length in (1, 2) if len(words) == 1 else ():
        known = _known([words[0][length:]])
        if known and known.role in (*STREET_ROLES, Role.TOWN, Role.POSTCODE, Role.FORENAME, Role.SURNAME):
            return replace(known, stem=words[0][:length])
    return None


def of_a_second_person(headings: Mapping[str, str]) -> set[str]:
    """The columns of someone whom the row also names: altcontactphone, beside altcontactsurname."""
    letters = {name: "".join(words_of(heading)) for name, heading in headings.items()}
    found: set[str] = set()
    for opening in heading_words("second_people"):
        rests = {name: one.removeprefix(opening) for name, one in letters.items() if one.startswith(opening)}
        if any((read := _known([rest])) and read.role in NAME_ROLES for rest in rests.values()):
            found.update(rests)
    return found


def kind_of(heading: str) -> str:
    """The kind of address that any of the heading's words names."""
    return _main_kind(_qualifiers().get(word, "") for word in words_of(heading))


@by_reading(4096)
def is_foreign(heading: str, *keys: str) -> bool:
    """Whether the heading says that the column is about someone else (`strangers`) or something else (`foreign`)."""
    words = words_of(heading)
    words += [word.removesuffix("s") for word in words]
    # In "spousesname" and "FAXNUM" it is joined to the rest.
    words += [
        word[:end].removesuffix("s")
        for word in words
        for end in range(3, len(word) - 1)
        if word[end:] in _terms() or word[end:] in heading_words("endings")
    ]
    return any(not heading_words(key).isdisjoint(words) for key in keys or ("strangers", "foreign"))
