"""How a case of the review queue or the spot check is put to the operator."""

import numpy as np

from workbench.core.matching import Doubt
from workbench.engine import NO_GROUP, NO_ROW, NO_SCORE, Status, describe_level
from workbench.project.review.cases import Cases, Kind, follows_a_drop
from workbench.project.review.display.rows import badge, list_name, row_name
from workbench.project.review.ledger import Query, Verdict
from workbench.project.review.outstanding import QUERIES
from workbench.project.review.state import Review

_LONGEST_QUOTED_ROW = 120
_LONGEST_NAME = 40
_DOUBT_QUESTIONS = {
    Doubt.GENERATION: "Is this one {}, with and without Jr or Sr?",
    Doubt.SURNAME_ONLY: "Is the one with no forename, alone or in a couple, the same {}?",
    Doubt.INITIAL: "Does the initial stand for the same {}?",
    Doubt.NEUTRAL_TITLE: "Is this one {} under two titles?",
    Doubt.LIKE_FORENAMES: "Are these like forenames the same {}?",
    Doubt.LIKE_SURNAMES: "Are these like surnames the same {}?",
    Doubt.RENAMED: "Is this the same {} under another name?",
    Doubt.RELATED_ORGANISATION: "Are these related names one organisation?",
    Doubt.MOVED: "Is this the same {} at another address?",
}


def question(review: Review, cases: Cases, index: int) -> str:
    """The question that the case with this index asks. Yes always means "the same", or "still right"."""
    kind = cases.kind[index]
    if kind == Kind.HIT and review.ledger.status[cases.b[index]] != Status.SUPPRESSOR:
        return "Is the first row the person whom the second excludes?"
    if kind == Kind.HIT:
        return f"Is this row the one on {list_name(review, int(cases.b[index]))}?"
    if kind == Kind.ROW and follows_a_drop(review, int(cases.a[index])):
        return "Should this row be mailed?"
    if kind == Kind.ROW:
        return f"Is this row still right, as {badge(review, int(cases.a[index])).lower()}?"
    wording = _DOUBT_QUESTIONS[doubt] if (doubt := cases.doubt(index)) else "Are these the same {}?"
    return wording.format(describe_level(review.plan.level).group_word)


def case_detail(review: Review, cases: Cases, index: int) -> str:
    """Why a case is in the review queue, and what an answer would do where that is not plain."""
    kind, score, minimum = cases.kind[index], int(cases.score[index]), review.plan.model.minimum_score
    if cases.again[index]:
        return _why_asked_again(review, int(cases.a[index]))
    if kind == Kind.HIT:
        hits = review.hits
        hit = np.flatnonzero((hits.row == cases.a[index]) & (hits.suppressor == cases.b[index]))[0]
        if hits.half[hit]:
            return "It fits one half of a joint name. Yes mails only the other half; No mails both."
        return f"{'A doubtful hit' if hits.applied[hit] else 'A near miss'}. Yes stops its mail; No mails it."
    rows = np.array([cases.a[index], cases.b[index]])
    joined = len(review.members(rows)) if (review.ledger.group[rows] != NO_GROUP).any() else 2
    larger = f" Yes makes one group of {joined} rows." * (joined > 2)
    if cases.doubt(index) and kind == Kind.GROUP:
        pair = " and ".join(review.cells.name(int(row))[:_LONGEST_NAME] or row_name(review, int(row)) for row in rows)
        which = f"The doubt is between {pair}. " * (joined > 2)
        return f"{which}One is dropped unless you answer No."
    if cases.doubt(index):
        return f"They stay apart until you answer.{larger or ' Yes mails only one.'}"
    if kind == Kind.GROUP:
        exact = score in (review.plan.model.exact_score, NO_SCORE)
        return "An exact match." if exact else f"Grouped: the weakest pair scores {score}; the minimum is {minimum}."
    why = f"under the minimum of {minimum}" if score < minimum else "but a rule keeps them apart"
    return f"Not grouped: they score {score}, {why}.{larger}"


def _why_asked_again(review: Review, row: int) -> str:
    ledger, cells = review.ledger, review.cells
    if (earlier := int(ledger.in_place_of[row])) == NO_ROW:
        return f"Asked again. {QUERIES[Query(ledger.query[row])][1]}."
    marks = {Verdict.DROP: "dropped", Verdict.KEEP: "kept", Verdict.SELECT: "chose as the select"}
    done = (
        [marks[mark]]
        if (mark := Verdict(ledger.verdict[earlier])) in marks
        else ["reviewed"] * bool(review.decided[earlier])
    )
    done += [f"edited ({'; '.join(cells.edits[earlier].values())})"] if earlier in cells.edits else []
    was = ", ".join(filter(None, cells.original(earlier).values()))[:_LONGEST_QUOTED_ROW]
    return f"It may not be the row that you {' and '.join(done)}: {was}."
