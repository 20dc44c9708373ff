"""Tells a refusal that is about a record from one that is about its person, who is wanted through another record."""

from workbench.parsing.notes.sentences import IN_A_SENTENCE, Sentences
from workbench.parsing.notes.statements import Statement
from workbench.parsing.notes.vocabulary import REFUSALS, Kind


def gives_way(cell: Sentences) -> bool:
    """Merged into 40217; but not "duplicate record merged into this one", or "not a duplicate of 40217"."""
    marks = [at for at in range(len(cell)) if cell.term(at).is_other_record]
    is_the_one_kept = any(cell.term(at + 1).is_this_record or cell.kind(cell.before(at)) in REFUSALS for at in marks)
    return bool(marks) and not is_the_one_kept


def retiring_words(cell: Sentences, one: Statement) -> list[tuple[int, int]]:
    """The characters of "duplicate" beside "do not use", or beside "do not mail this record". Else none."""
    marks = [token for token in cell.tokens if token.kind is Kind.WORD and token.term.is_of_record]
    if not marks or cell.kind(one.first) not in REFUSALS:
        return []
    forbids = cell.kinds(range(one.first, one.last)) == {Kind.DO_NOT}
    if forbids and cell.term(one.last).is_of_record:
        return [(token.start, token.end) for token in marks]
    objects = [cell.tokens[at] for at in cell.clause(one.first) if cell.term(at).is_this_record]
    # "Merged into 40217, do not mail"; but "do not contact", or anything that was asked for, is the person's wish.
    is_of_sending = forbids and bool(one.channels or cell.kind(one.last) is Kind.SEND)
    sentence = range(cell.before(one.first, IN_A_SENTENCE) + 1, one.first)
    points_away = is_of_sending and any(cell.term(at).is_other_record for at in sentence)
    if Kind.REPORT in cell.kinds(range(len(cell))) or not (objects or points_away):
        return []
    return [(token.start, token.end) for token in (*marks, *objects)]
