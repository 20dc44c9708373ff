"""Tells the words of a note from the same words in the name of a person, firm or place."""

from workbench.core.coded import strings
from workbench.locales import by_reading
from workbench.parsing.names.forenames import KNOWN_BIRTHS, census
from workbench.parsing.notes.sentences import Sentences
from workbench.parsing.notes.vocabulary import Kind, word_key
from workbench.parsing.text.words import address_words, ambiguous_street_types, cell_words

_LONGEST_BARREL = 4  # Died may be half of a surname, but Deceased is not
_SHORTEST_ACRONYM = 3


def is_double_barrelled(cell: Sentences, at: int) -> bool:
    """Died-Smith and Smith-Died, but not DIED-Smith or SMITH-DIED."""
    token, typed = cell.tokens[at], cell.typed(at)
    if len(typed) > _LONGEST_BARREL:
        return False
    if cell.kind(at + 1) is Kind.WORD and cell.text[token.end : cell.tokens[at + 1].start] == "-":
        return typed.istitle() == cell.typed(at + 1).istitle()
    follows = cell.kind(at - 1) is Kind.WORD and cell.text[cell.tokens[at - 1].end : token.start] == "-"
    return follows and typed.istitle() and cell.kind(at + 1) is not Kind.NUMBER


def is_own_acronym(cell: Sentences, at: int) -> bool:
    """The RTS of Royal Tarvin Society (RTS)."""
    letters = cell.tokens[at].key
    if len(letters) < _SHORTEST_ACRONYM or cell.kind(0) is Kind.TITLE:
        return False
    others = [token for token in cell.tokens if token is not cell.tokens[at] and token.key[:1].isalpha()]
    main = [token for token in others if token.kind not in (Kind.OF, Kind.AND, Kind.FILLER)]
    return any(letters in "".join(word[0] for one in words for word in one.key.split()) for words in (others, main))


def names_a_firm(cell: Sentences, positions: range) -> bool:
    return any(cell.kind(at) in (Kind.WORD, Kind.BODY) and cell.tokens[at].key in _firm_words() for at in positions)


def names_a_person(cell: Sentences, positions: range) -> bool:
    """Whether these tokens have a title, or are a known forename or an initial and then more."""
    words = [cell.tokens[at].key for at in positions if cell.kind(at) is Kind.WORD]
    if not words or names_a_firm(cell, positions):
        return False
    if cell.kinds(positions) & {Kind.TITLE, Kind.LATE} or any(_is_initial(cell, at) for at in positions[:-1]):
        return True
    return len(words) > 1 and _is_forename(words[0])


def is_a_forename(cell: Sentences, at: int) -> bool:
    return cell.kind(at) is Kind.WORD and _is_forename(cell.tokens[at].key)


def is_a_bare_name(cell: Sentences, is_whole: bool) -> bool:
    """One person's, with no office or remark: Ivy Crane or "Crane, Ivy"; but not "Ivy Crane, Organist"."""
    every = range(len(cell))
    if not len(cell) or names_a_firm(cell, every) or cell.kinds(every) & {Kind.AND, Kind.DASH, Kind.NUMBER, Kind.BODY}:
        return False
    clauses = sum(cell.kind(at) is Kind.COMMA for at in every[:-1]) + 1
    if clauses > 1:
        given = cell.clause(0).stop + 1
        is_given = _is_initial(cell, given) or cell.kind(given) is Kind.TITLE or _is_forename(cell.tokens[given].key)
        return is_whole and clauses == 2 and is_given and not names_a_person(cell, cell.clause(0))
    return not is_whole or names_a_person(cell, every)


def _is_initial(cell: Sentences, at: int) -> bool:
    return len(key := cell.tokens[at].key) == 1 and key.isalpha()


def _is_forename(key: str) -> bool:
    return bool(census().births_of(strings([key]))[0] >= KNOWN_BIRTHS)


@by_reading()
def place_words() -> frozenset[str]:
    return frozenset({*address_words("street_type"), *address_words("building"), *ambiguous_street_types()})


@by_reading()
def _firm_words() -> frozenset[str]:
    """Those that are no one's surname."""
    return frozenset(map(word_key, cell_words("companies") - cell_words("company_surnames")))
