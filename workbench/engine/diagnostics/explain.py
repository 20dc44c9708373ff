"""Why two rows did or did not match, from the same code that scored them."""

from dataclasses import dataclass

import numpy as np

from workbench.core.arrays import Ints, Mask
from workbench.core.fields import FIELDS
from workbench.core.matching import Grade, Level, Part
from workbench.core.progress import Progress
from workbench.engine.batch import Batch
from workbench.engine.candidates.keys import NO_KEY, remembered_key
from workbench.engine.candidates.scope import Scope
from workbench.engine.planning import plan_of_run, suppression_level
from workbench.engine.prepare.fields import Fields
from workbench.engine.prepare.normalise.stage import normalised
from workbench.engine.result import Hits, Result, Status, in_one_group
from workbench.engine.scoring.judging import Judge, VerdictRules, Verdicts
from workbench.engine.scoring.linking import deleted_by_rules
from workbench.engine.scoring.scorer import Scored, Scorer
from workbench.engine.scoring.vetoes import VETO_WORDS
from workbench.engine.scoring.weights import points_table
from workbench.settings.matrices import COMPANY_PARTS, NAME_PARTS

_DERIVED = {
    *("Initial", "FormalForename", "NormalisedName", "NameKey", "SortedName", "Partner"),
    *("Company", "CompanyKey", "Acronym", "AddressKey", "AddressString", "PostOut", "PostIn"),
    *(name for name in FIELDS if "Phonetic" in name),
}
_PARTS = {
    Part.EQUAL: "agrees",
    Part.SOUNDS_EQUAL: "sounds alike or is an equivalent",
    Part.APPROX: "is nearly the same",
    Part.CONTAINS: "is part of the other",
    Part.DOUBTFUL: "is alike, but may be someone else's",
    Part.ONE_EMPTY: "is missing from one row",
    Part.UNEQUAL: "differs",
}


@dataclass(frozen=True)
class ComponentScore:
    name: str
    grade: Grade
    points: int
    detail: str
    rule: str  # the name of the rule that gave the grade


@dataclass(frozen=True)
class Explanation:
    parsed: list[tuple[str, str, str]]  # field, and its value in each row
    shared_keys: list[str]
    components: list[ComponentScore]
    score: int
    minimum: int
    matched: bool
    verdict: str
    rules: VerdictRules  # for the pair on its own


def explain(batch: Batch, result: Result, level: Level, a: int, b: int, progress: Progress) -> Explanation:
    """How rows `a` and `b` compare at `level`; or, if one is in a suppression list, at that list's level."""
    batch = normalised(batch, result.settings, progress)
    suppressing = [one for one in (batch.lists[batch.list_of[row]] for row in (a, b)) if one.source.role == "suppress"]
    level = suppression_level(suppressing[0], batch, result.settings) if suppressing else level
    fields, plan = plan_of_run(batch, result, level, progress)
    if (_between(result.hits, a, b) & (result.hits.half == 2)).any():
        fields = fields.partners_first()
    scorer = Scorer(fields, level, plan.model, result.settings)
    pair = np.array([a]), np.array([b])
    components = [_component(scorer, name, *pair) for name in scorer.components]
    values = [(name, fields.coded(name).at(a), fields.coded(name).at(b)) for name in FIELDS if name not in _DERIVED]

    def shared(keys: tuple[str, ...]) -> list[str]:
        built = (remembered_key(fields, text, result.settings.keys.allow_blank) for text in keys)
        return [key.text for key in built if key.numbers[a] == key.numbers[b] != NO_KEY]

    exact, fuzzy = shared(plan.exact_keys), shared(plan.fuzzy_keys)
    matched, verdict = _verdict(fields, result, scorer, a, b, exact=bool(exact), keyed=bool(fuzzy))
    score = sum(component.points for component in components)
    parsed = [value for value in values if value[1] or value[2]]
    return Explanation(
        parsed,
        exact + fuzzy,
        components,
        score,
        plan.model.minimum_score,
        matched,
        verdict,
        Judge(scorer).rules_behind(a, b),
    )


def _component(scorer: Scorer, name: str, a: Ints, b: Ints) -> ComponentScore:
    graded = scorer.comparers[name].grade(a, b)
    grade, points = Grade(graded.grade[0]), int(scorer.points(name, graded)[0])
    details = []
    if graded.acronym is not None and graded.acronym[0]:
        details.append("one is the other's acronym")
    elif graded.parts:
        labels = list(NAME_PARTS if name == "name" else COMPANY_PARTS)
        if scorer.names and graded.parts[1][0] == Part.EQUAL and scorer.names.lacks_forename(a, b)[0]:
            labels[1] = "Initial"
        labelled = zip(labels, graded.parts, strict=True)
        details += [f"{label.lower()} {_PARTS[part[0]]}" for label, part in labelled if part[0] in _PARTS]
    if rarity := points - int(points_table(scorer.model.weights[name])[grade]):
        details.append(f"{rarity:+} for a {'rare' if rarity > 0 else 'common'} value")
    return ComponentScore(name, grade, points, "; ".join(details).capitalize(), graded.deciding_rules()[0])


def _between(hits: Hits, a: int, b: int) -> Mask:
    return np.isin(hits.row, (a, b)) & np.isin(hits.suppressor, (a, b))


def _objections(fields: Fields, scorer: Scorer, scored: Scored, verdicts: Verdicts) -> list[str]:
    """Why one pair does not match on its own."""
    reasons = [words for veto, words in VETO_WORDS.items() if verdicts.vetoes[0] & veto]
    reasons += [
        f"the {name.replace('_', ' ')} is under its threshold"
        for name, under in verdicts.under_threshold.items()
        if under[0]
    ]
    if not verdicts.reach_minimum[0]:
        reasons.append(f"the score of {scored.total[0]} is under the minimum of {scorer.model.minimum_score}")
    if not reasons and deleted_by_rules(fields, scored, scorer)[0]:
        reasons.append("a post-matching rule deletes the pair")
    return reasons


def _verdict(
    fields: Fields, result: Result, scorer: Scorer, a: int, b: int, *, exact: bool, keyed: bool
) -> tuple[bool, str]:
    """Whether the run joined the rows, and why. `exact` and `keyed` say if they share an exact or a fuzzy key."""
    pair = np.array([a]), np.array([b])
    scored = scorer.score(*pair)
    verdicts = Judge(scorer).verdicts(scored)
    reasons = _objections(fields, scorer, scored, verdicts)
    because = f"the score of {scored.total[0]} reaches the minimum of {scorer.model.minimum_score}"
    if verdicts.identified[0]:
        because += ", with strong independent evidence"

    hits = result.hits
    hit = (_between(hits, a, b) & hits.applied & (hits.row != hits.suppressor)).any()
    if hit or any(one.plan.level is scorer.level and in_one_group(one.group, *pair)[0] for one in result.levels):
        if exact:
            return True, "Matched: they share an exact key."
        if reasons:
            return True, f"Joined through other rows. On their own they would not match: {'; '.join(reasons)}."
        return True, f"Matched: {because}."
    if reasons:
        return False, f"Kept apart: {'; '.join(reasons)}."
    if max(result.marks.status[a], result.marks.status[b]) > Status.DROP:
        return False, f"They are alike ({because}), but a suppressed or excluded row joins no group."
    if not Scope.within(fields.batch, np.ones(len(fields), bool), result.settings).may_pair(*pair)[0]:
        return False, f"They are alike ({because}), but their list is not deduped within itself."
    if not keyed:
        return False, f"They are alike ({because}), but share no key, so they were never compared."
    return False, (
        f"They are alike ({because}), but were kept apart: joining them would bridge rows that clash, "
        "or the key that they share is a large group."
    )
