"""The one matcher. Dedupe, suppression, training and the diagnostics all get theirs from `build_matcher`."""

from dataclasses import dataclass

import numpy as np

from workbench.core.arrays import Ints, Mask
from workbench.core.matching import Level
from workbench.engine.prepare.conditions import PairFacts, holds_for_pairs
from workbench.engine.prepare.fields import Fields
from workbench.engine.result import Model
from workbench.engine.scoring import tuning
from workbench.engine.scoring.allowances import FOR_ANY_PAIR, FOR_OTHER_ADDRESSES
from workbench.engine.scoring.components import has_streets, kind_of
from workbench.engine.scoring.doubting import DOUBTS
from workbench.engine.scoring.joint_vetoes import JOINT_VETOES
from workbench.engine.scoring.judging import CONFLICT, JudgedFacts, Stretch, Verdicts
from workbench.engine.scoring.outweighing import OUTWEIGHED_THRESHOLD, OUTWEIGHED_VETOES
from workbench.engine.scoring.rule_lists import Facts
from workbench.engine.scoring.scorer import Scored, Scorer
from workbench.engine.scoring.weights import Weighting, build_model, fixed_weighting
from workbench.settings.rules import LevelRules
from workbench.settings.schema import Settings, Tightness
from workbench.settings.validation import blaming


@dataclass(frozen=True)
class VerdictRules:
    """The names of the rules behind one pair's verdict."""

    vetoes: list[str]  # that stand
    outweighing: list[str]  # that lifted a veto or waived a threshold
    conflict: str | None  # that keeps the rows out of one group
    doubts: list[str]  # that no evidence has removed


class Matcher(Scorer):
    """Scores and judges pairs of rows at one level, by one model. It is cheap to make, and threads may share it."""

    def with_model(self, model: Model) -> "Matcher":
        return Matcher(self.fields, self.level, self.settings, model)

    def weighted(self, weighting: Weighting, tightness: Tightness, rules: LevelRules) -> "Matcher":
        """With these weights, shaped by the tightness, and under the scores, weights and thresholds of `rules`."""
        return self.with_model(build_model(weighting, self.level, tightness, rules, has_streets(self.fields)))

    def judged(self, scored: Scored) -> JudgedFacts:
        return JudgedFacts(self, scored)

    def verdicts(self, scored: Scored) -> Verdicts:
        """Apply the vetoes and thresholds, less those that identifiers outweigh."""
        return JudgedFacts(self, scored).verdicts

    def deleted_by_rules(self, scored: Scored) -> Mask:
        """The pairs that the level's post-matching rules delete. Raises SettingError if a rule cannot be used."""

        def score_of(component: str | None) -> Ints:
            columns = [index for index, name in enumerate(self.components) if component in (None, kind_of(name))]
            points: Ints = scored.points[:, columns].sum(axis=1)
            return points

        holds = {"delete": np.zeros(len(scored), bool), "keep": np.zeros(len(scored), bool)}
        with blaming(f"rules.{self.level}.post"):
            for rule in self.settings.rules.of(self.level).post:
                holds[rule.action] |= holds_for_pairs(self.fields, rule.when, PairFacts(scored.a, scored.b, score_of))
        return holds["delete"] & ~holds["keep"]

    def strength(self, a: Ints, b: Ints, score: Ints) -> Ints:
        """Orders the links of a row that could join either of two groups: higher is stronger."""
        if self.names and self.description.compares_forenames:
            return score + tuning.POINTS_FOR_A_DETAIL * self.names.details_shared(a, b)
        return score

    def conflict(self, a: Ints, b: Ints, stretch: Stretch = Stretch.NONE) -> Mask:
        """Rows that are plainly not one person, family, door or firm, whatever other rows link them."""
        pairs = JudgedFacts(self, self.score(a, b))
        pairs.stretch = stretch
        return CONFLICT.holds(pairs)

    def rules_behind(self, row: int, other: int) -> VerdictRules:
        a, b = np.array([row]), np.array([other])
        pair = JudgedFacts(self, self.score(a, b))
        raised, standing = int(pair.raised_vetoes[0]), int(pair.standing_vetoes[0])
        graded = [comparer.grade(a, b) for comparer in self.comparers.values()]
        vetoes = [name for one in graded for name in one.veto_rules(standing & int(one.vetoes[0]))]
        allowances = int(pair.scored.allowances[0])
        outweighing = FOR_ANY_PAIR.rules_behind(Facts(self.evidence, a, b), allowances)
        if allowances and self.who and self.where:
            _, elsewhere = self.elsewhere(pair.scored, self.where.grade(a, b))
            outweighing += FOR_OTHER_ADDRESSES.rules_behind(elsewhere, allowances)
        outweighing += OUTWEIGHED_VETOES.rules_behind(pair, raised & ~standing)
        for threshold in pair.thresholds():
            if threshold.under_threshold[0] and OUTWEIGHED_THRESHOLD.holds(threshold)[0]:
                outweighing += OUTWEIGHED_THRESHOLD.deciding_rules(threshold)
        conflict = CONFLICT.deciding_rules(pair)[0] if CONFLICT.holds(pair)[0] else None
        kinds = int(pair.doubts[0])
        doubts = [name for one in graded for name in one.doubt_rules(kinds)] + DOUBTS.rules_behind(pair, kinds)
        return VerdictRules(vetoes + JOINT_VETOES.rules_behind(pair, standing), outweighing, conflict, doubts)


def build_matcher(fields: Fields, level: Level, settings: Settings) -> Matcher:
    """A matcher that compares as the settings say, and scores by the built-in weights at medium tightness.

    `planning.matcher_for` gives it the weights that a run uses.
    """
    model = build_model(fixed_weighting(fields, level), level, "medium", LevelRules(), has_streets(fields))
    return Matcher(fields, level, settings, model)
