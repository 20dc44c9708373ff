"""Whom a note is about."""

from dataclasses import dataclass, field

from workbench.core.roles import Role
from workbench.parsing.notes.sentences import FILLERS, Sentences
from workbench.parsing.notes.statements import Statement
from workbench.parsing.notes.vocabulary import REFUSALS, Kind
from workbench.parsing.text.words import WordList, standard_forms

_LONGEST_NAME = 3
_OF_A_NAME = frozenset({Kind.WORD, Kind.TITLE})
_INTRODUCERS = frozenset({Kind.OTHER_PERSON, Kind.LATE, Kind.ESTATE})


@dataclass(frozen=True)
class Subject:
    """Someone who is the row's own person only if its name shows so."""

    at: int = field(compare=False)  # the token at which they are brought in
    words: tuple[str, ...] = ()  # those that may be their name
    title: str = ""  # in its standard form
    gender: int = 0  # of a husband or wife
    is_person: bool = False  # else the words may be no name at all: "screening deceased"
    may_be_a_firm: bool = False  # a trust may be called Estate of Norah Wick


def subject_of(cell: Sentences, statement: Statement, may_be_named: bool) -> Subject | None:
    """None where the statement is about the row's own person, as far as the cell shows."""
    at = _person_before(cell, statement)
    if at is None and cell.kind(statement.last) not in _INTRODUCERS:
        at = _relative_after(cell, statement)
    if at is not None:
        # "Son rang to say that mum has died."
        told_by_relative = any(is_informant(cell, one) for one in range(statement.first))
        is_own = told_by_relative and cell.kind(at) is Kind.RELATIVE and not cell.term(at).is_thing
        spouse = cell.tokens[at].term.gender * (cell.kind(at + 1) is not Kind.OF)
        return None if is_own else Subject(at, gender=spouse, is_person=True)
    end = cell.before(statement.first) + 1
    is_aside = not cell.is_name and cell.kind(end - 1) is Kind.DASH and bool(cell.brackets(statement.first))
    end -= is_aside
    start = cell.before(end, _OF_A_NAME) + 1
    named = range(max(start, end - _LONGEST_NAME), end)
    if is_aside:  # "Gift for Tom Hale (deceased)", but not "Legacy in Will (deceased)" or "Per Tom Hale (deceased)"
        may_be_named &= len(named) > 1 and cell.kind(start - 1) is not Kind.BY
        may_be_named &= not any(cell.typed(at).islower() for at in named[-2:])
    return named_in(cell, named) if may_be_named and named else None


def named_in(cell: Sentences, positions: range) -> Subject:
    words = tuple(cell.tokens[at].key for at in positions if cell.kind(at) is Kind.WORD)
    titles = standard_forms(WordList("titles"))
    title = next((titles[cell.tokens[at].key] for at in positions if cell.kind(at) is Kind.TITLE), "")
    return Subject(positions.start, words, title, is_person=bool(title))


def _person_before(cell: Sentences, statement: Statement) -> int | None:
    if statement.cause is not Role.DECEASED:
        at = cell.before(statement.first)
        is_subject = cell.kind(at) is Kind.RELATIVE and cell.kind(at - 1) is not Kind.AND
        return at if is_subject and not is_informant(cell, at) else None
    clause = cell.clause(statement.first)
    for at in reversed(range(clause.start, statement.first)):
        if cell.kind(at) in (Kind.REPORT, Kind.STOP) or is_informant(cell, at):
            return None
        if cell.kind(at) in (Kind.RELATIVE, Kind.OTHER_PERSON) or _introduces_another(cell, at):
            return at
    if (thing := _thing_before(cell, statement.first)) is not None:
        return thing
    if (relative := _relative_meant(cell, statement)) is not None:
        return relative
    # "Widow of John, deceased" and "Husband (John) died" carry their subject over.
    while cell.kinds(range(clause.start, min(clause.stop, statement.first))) <= _OF_A_NAME | FILLERS:
        if not (clause := cell.previous_clause(clause.start)):
            break
        at = cell.before(clause.stop, _OF_A_NAME | FILLERS)
        at = cell.before(at) if cell.kind(at) is Kind.LATE and cell.before(at) in clause else at
        opens = cell.before(at) < clause.start or cell.kind(at - 1) is Kind.AND or cell.kind(at + 1) is Kind.OF
        opens |= cell.kind(cell.next_clause(at).start) is Kind.WHO or cell.kind(cell.before(at)) in _INTRODUCERS
        opens |= bool(cell.brackets(statement.first)) and at in clause and not cell.brackets(at)
        if at in clause and clause.stop - at <= _LONGEST_NAME + 2:
            is_relative = cell.kind(at) is Kind.RELATIVE and opens and not is_informant(cell, at)
            if is_relative or cell.kind(at) is Kind.OTHER_PERSON or _introduces_another(cell, at):
                return at
    return None


def _thing_before(cell: Sentences, death: int) -> int | None:
    """Phone died; her spaniel passed away. Whatever someone owns is not that someone."""
    at = cell.before(death)
    if cell.is_name and not cell.brackets(death):
        return None
    if cell.term(at - 1).gender and cell.term(at - 2).is_thing:  # the tree she planted
        at -= 2
    if not cell.term(at).is_thing:
        start = cell.before(at + 1, {Kind.WORD})
        owners = (one for one in range(max(start, at - _LONGEST_NAME, 0), at) if _is_an_owner(cell, one))
        if (owner := next(owners, None)) is None:
            return None
        at = owner
    return None if cell.kind(cell.before(at)) in {Kind.BY, Kind.REPORT, *REFUSALS} else at


def _is_an_owner(cell: Sentences, at: int) -> bool:
    return cell.term(at).is_possessive or cell.typed(at).lower().endswith(("'s", "’s"))


def _relative_meant(cell: Sentences, statement: Statement) -> int | None:
    """Nursed her husband for years. He died in May. But "Lived with her daughter. She died" is her own death."""
    gender = cell.pronoun_before(statement.first)
    for at in reversed(range(statement.first) if gender else ()):
        term, owner = cell.term(at), cell.term(at - 1)
        is_plain = term.is_elder or (owner.is_possessive and owner.refers_to not in (0, gender))
        if cell.kind(at) is Kind.RELATIVE and gender in (term.gender, term.refers_to * is_plain):
            return None if cell.kind(at + 1) is Kind.OF or is_informant(cell, at) else at
    return None


def _introduces_another(cell: Sentences, at: int) -> bool:
    """In memory of John, unless John is the cell's own name."""
    if not cell.is_name:
        return cell.kind(at) is Kind.LATE and " " in cell.tokens[at].key
    return cell.kind(at) in _INTRODUCERS and Kind.WORD in cell.kinds(range(at)) and cell.kind(at - 1) is not Kind.AND


def _relative_after(cell: Sentences, statement: Statement) -> int | None:
    """Deceased husband; do not mail his wife; deceased (spouse)."""
    at = cell.after(statement.last)
    if at >= cell.clause(statement.last).stop and len(clause := cell.next_clause(statement.last)) == 1:
        at = clause[0]
    return at if cell.kind(at) is Kind.RELATIVE and not is_informant(cell, at) else None


def is_informant(cell: Sentences, at: int) -> bool:
    """Daughter rang; per son."""
    tells = cell.kind(cell.after(at)) is Kind.REPORT or cell.kind(cell.before(at)) is Kind.BY
    return cell.kind(at) is Kind.RELATIVE and tells
