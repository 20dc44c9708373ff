"""What a column's heading says about its role."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import get_args

from workbench.core.roles import Role
from workbench.locales import all_lexicons
from workbench.locales.columns import AddressKind
from workbench.parsing.text.words import comma_separated

_LONGEST_HEADING = 60
_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[^\W\d_A-Z]+")
_SPELT_OUT = {"#": "number", "1st": "first", "2nd": "second", "3rd": "third"}


@dataclass(frozen=True)
class Heading:
    role: Role
    term: str  # the known heading that it is a form of
    rank: int  # lower is the better heading for the role
    kind: str = ""  # which of a file's addresses it belongs to: mailing, billing…
    loose: bool = False  # it has other words too, so the cells must bear it out


@cache
def heading_words(key: str) -> frozenset[str]:
    """One of the lists under `[headings]`, such as `vague`, from every locale and without spaces."""
    return frozenset(_squeezed(getattr(one.headings, key) for one in all_lexicons()))


def address_kinds() -> list[str]:
    """The best to mail first; the blank one is an address whose headings name no kind."""
    first, *others = get_args(AddressKind)
    return [first, "", *others]


def _squeezed(texts: Iterable[str]) -> list[str]:
    return [entry.replace(" ", "") for entry in comma_separated(texts)]


@cache
def _terms() -> dict[str, tuple[Role, int]]:
    """Each known heading, with its role and its rank among that role's headings."""
    tables = [one.headings for one in all_lexicons()]
    by_role = {role: _squeezed(table.roles.get(role, "") for table in tables) for role in Role}
    by_role[Role.TOWN] += _squeezed(table.localities for table in tables)
    return {term: (role, rank) for role, terms in by_role.items() for rank, term in enumerate(terms)}


@cache
def _qualifiers() -> dict[str, str]:
    """Each word that may be added to a heading, with the kind of address that it names."""
    kinds = {
        word: kind
        for kind in get_args(AddressKind)
        for word in _squeezed(one.headings.addresses.get(kind, "") for one in all_lexicons())
    }
    return dict.fromkeys(heading_words("neutral"), "") | kinds


@lru_cache(maxsize=4096)
def _qualified_by(letters: str) -> str | None:
    """The kind of address that a run of qualifiers names, if any; None if it is not such a run."""
    if not letters:
        return ""
    for end in range(len(letters), 1, -1):
        if letters[:end] in _qualifiers() and (rest := _qualified_by(letters[end:])) is not None:
            return _qualifiers()[letters[:end]] or rest
    return None


@lru_cache(maxsize=4096)
def read_heading(heading: str) -> Heading | None:
    """What a heading says that its column holds; None if it is not a known one."""
    if len(heading) > _LONGEST_HEADING or "@" in heading:
        return None
    plain = "".join(one for one in unicodedata.normalize("NFKD", heading) if not unicodedata.combining(one))
    plain = re.sub(
        r"#|(?:1st|2nd|3rd)(?![a-z])", lambda found: f" {_SPELT_OUT[found[0].lower()]} ", plain, flags=re.I | re.A
    )
    words = [word.casefold() for word in _WORD.findall(plain)]
    return _known("".join(words)) or _loosely_known(words)


def _known(letters: str) -> Heading | None:
    found = []
    for start in range(len(letters)):
        if (before := _qualified_by(letters[:start])) is None:
            continue
        for end in range(start + 1, len(letters) + 1):
            term = letters[start:end]
            if term in _terms() and (after := _qualified_by(letters[end:])) is not None:
                role, rank = _terms()[term]
                # A term that could be a mere qualifier gives way: "Email address" is no address.
                standing = (term == letters, term not in _qualifiers(), role is Role.ADDRESS, len(term))
                found.append((standing, Heading(role, term, rank, before or after)))
    return max(found, key=lambda pair: pair[0])[1] if found else None


def _loosely_known(words: list[str]) -> Heading | None:
    if not set(words).isdisjoint(heading_words("foreign")):
        return None
    for length in (3, 2, 1):
        for start in range(len(words) - length, -1, -1):
            term = "".join(words[start : start + length])
            if term in _terms() and len(term) > 2 and term not in heading_words("vague"):
                role, rank = _terms()[term]
                return Heading(role, term, rank, loose=True)
    return None


def is_foreign(heading: str) -> bool:
    """Whether the heading says that the column is about someone or something else."""
    return not {word.casefold() for word in _WORD.findall(heading)}.isdisjoint(heading_words("foreign"))
