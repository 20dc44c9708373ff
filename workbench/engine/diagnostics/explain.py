"""Why two rows did or did not match, from the same code that scored them."""

from dataclasses import dataclass

import numpy as np

from workbench.core.arrays import Mask
from workbench.core.fields import FIELDS
from workbench.core.matching import Doubt, Grade, Level, Part
from workbench.core.progress import Progress
from workbench.engine.batch import Batch
from workbench.engine.candidates.keys import NO_KEY, remembered_key
from workbench.engine.candidates.scope import Scope
from workbench.engine.candidates.search import choose_keys
from workbench.engine.hits import Hits
from workbench.engine.planning import level_plan, matcher_of_run
from workbench.engine.prepare.prepared import prepare_batch
from workbench.engine.result import Result, Status, in_one_group
from workbench.engine.scoring.allowances import ALLOWANCE_WORDS
from workbench.engine.scoring.judging import Verdicts
from workbench.engine.scoring.matcher import Matcher, VerdictRules, build_matcher
from workbench.engine.scoring.scorer import Scored
from workbench.engine.scoring.vetoes import VETO_WORDS
from workbench.engine.scoring.weights import points_table
from workbench.engine.suppression.lists import suppression_level
from workbench.locales import reading_as
from workbench.settings.matrices import COMPANY_PARTS, NAME_PARTS

_DERIVED = {
    *("Initial", "FormalForename", "NormalisedName", "NameKey", "SortedName", "Partner"),
    *(
        "Company",
        "CompanyKey",
        "CompanyWords",
        "Acronym",
        "AnyPhone",
        "AnyEmail",
        "AddressKey",
        "AddressString",
        "PostOut",
        "PostIn",
    ),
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
    doubts: Doubt  # likewise


def explain(batch: Batch, result: Result, level: Level, a: int, b: int, progress: Progress) -> Explanation:
    """How rows `a` and `b` compare at `level`; or, if one is in a suppression list, at that list's level."""
    fields, settings = prepare_batch(batch, result.settings, progress).fields(), result.settings
    with reading_as(fields.parsed.locales):
        lists = (fields.batch.lists[fields.batch.list_of[row]] for row in (a, b))
        suppressing = [one for one in lists if one.source.role == "suppress"]
        level = suppression_level(suppressing[0], fields.batch, settings) if suppressing else level
        matcher = matcher_of_run(fields, result, level, progress)
        plan = result.plan_at(level) or level_plan(matcher, choose_keys(fields, level, settings))
        if (_between(result.hits, a, b) & (result.hits.half == 2)).any():
            fields = fields.partners_first()
            matcher = build_matcher(fields, level, settings).with_model(plan.model)
        pair = np.array([a]), np.array([b])
        scored = matcher.score(*pair)
        components = [_component(matcher, name, scored) for name in matcher.components]
        values = [(name, fields.coded(name).at(a), fields.coded(name).at(b)) for name in FIELDS if name not in _DERIVED]

        def shared(keys: tuple[str, ...]) -> list[str]:
            built = (remembered_key(fields, text, settings) for text in keys)
            return [key.text for key in built if key.numbers[a] == key.numbers[b] != NO_KEY]

        exact, fuzzy = shared(plan.exact_keys), shared(plan.fuzzy_keys)
        matched, verdict = _verdict(result, matcher, a, b, exact=bool(exact), keyed=bool(fuzzy))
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
            matcher.rules_behind(a, b),
            Doubt(int(matcher.judged(scored).doubts[0])),
        )


def _component(matcher: Matcher, name: str, scored: Scored) -> ComponentScore:
    a, b = scored.a, scored.b
    graded = matcher.comparers[name].grade(a, b)
    grade, points = Grade(graded.grade[0]), int(matcher.points(name, graded)[0])
    details = []
    if graded.acronym is not None and graded.acronym[0]:
        details.append("one is the other's acronym")
    elif graded.parts:
        labels = list(NAME_PARTS if name == "name" else COMPANY_PARTS)
        if matcher.names and graded.parts[1][0] == Part.EQUAL and matcher.names.lacks_forename(a, b)[0]:
            labels[1] = "Initial"
        labelled = zip(labels, graded.parts, strict=True)
        details += [f"{label.lower()} {_PARTS[part[0]]}" for label, part in labelled if part[0] in _PARTS]
    if rarity := points - int(points_table(matcher.model.weights[name])[grade]):
        details.append(f"{rarity:+} for a {'rare' if rarity > 0 else 'common'} value")
    if allowed := int(scored.points[0, matcher.components.index(name)]) - points:
        reasons = (words for one, words in ALLOWANCE_WORDS.items() if scored.allowances[0] & one)
        details.append(f"{allowed:+} for {' and '.join(reasons)}")
    return ComponentScore(name, grade, points + allowed, "; ".join(details).capitalize(), graded.deciding_rules()[0])


def _between(hits: Hits, a: int, b: int) -> Mask:
    return np.isin(hits.row, (a, b)) & np.isin(hits.suppressor, (a, b))


def _objections(matcher: Matcher, scored: Scored, verdicts: Verdicts) -> list[str]:
    """Why one pair does not match on its own."""
    settled = Doubt(int(matcher.judged(scored).doubts[0])) & matcher.settings.doubts.settled_as("keep")
    if verdicts.matched[0]:
        return ["a post-matching rule deletes the pair"] * bool(matcher.deleted_by_rules(scored)[0])
    reasons = [f"doubts.{kind.word} is set to keep" for kind in settled]
    reasons += [words for veto, words in VETO_WORDS.items() if verdicts.vetoes[0] & veto]
    reasons += [
        f"the {name.replace('_', ' ')} is under its threshold"
        for name, under in verdicts.under_threshold.items()
        if under[0]
    ]
    if not verdicts.reach_minimum[0]:
        reasons.append(f"the score of {scored.total[0]} is under the minimum of {matcher.model.minimum_score}")
    return reasons


def _verdict(result: Result, matcher: Matcher, a: int, b: int, *, exact: bool, keyed: bool) -> tuple[bool, str]:
    """Whether the run joined the rows, and why. `exact` and `keyed` say if they share an exact or a fuzzy key."""
    pair = np.array([a]), np.array([b])
    scored = matcher.score(*pair)
    verdicts = matcher.verdicts(scored)
    reasons = _objections(matcher, scored, verdicts)
    because = f"the score of {scored.total[0]} reaches the minimum of {matcher.model.minimum_score}"
    if verdicts.identified[0]:
        because += ", with strong independent evidence"
    if verdicts.matched[0] and not (verdicts.allowed[0] and verdicts.reach_minimum[0]):
        because = "their kind of doubt is set to drop"

    hits = result.hits
    hit = (_between(hits, a, b) & hits.applied & (hits.row != hits.suppressor)).any()
    if hit or any(one.plan.level is matcher.level and in_one_group(one.group, *pair)[0] for one in result.levels):
        if exact:
            return True, "Matched: they share an exact key."
        if reasons and hit:
            return (
                True,
                f"Matched, since a suppression needs less than a duplicate. For a duplicate, {'; '.join(reasons)}.",
            )
        if reasons:
            return True, f"Joined through other rows. On their own they would not match: {'; '.join(reasons)}."
        return True, f"Matched: {because}."
    if reasons:
        return False, f"Kept apart: {'; '.join(reasons)}."
    if max(result.marks.status[a], result.marks.status[b]) > Status.DROP:
        return False, f"They are alike ({because}), but a suppressed or excluded row joins no group."
    if not Scope.within(matcher.fields.batch, np.ones(len(matcher.fields), bool), result.settings).may_pair(*pair)[0]:
        return False, f"They are alike ({because}), but their list is not deduped within itself."
    if not keyed:
        return False, f"They are alike ({because}), but share no key, so they were never compared."
    return False, (
        f"They are alike ({because}), but were kept apart: joining them would bridge rows that clash, "
        "or the key that they share is a large group."
    )
