"""The settings of scoring, one set for each level: the Matching Rules tab."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from workbench.core.matching import COMPONENTS_OF, Component, Level, compares_forenames, compares_place
from workbench.settings.section import Section, about

Constraint = Literal["location", "premise", "flat", "directional", "numeric_street", "building", "no_empty_premise"]
MatrixGrade = Literal["sure", "likely", "possible", "no_match"]
MAX_POINTS, MAX_SCORE = 999, 9999
Points = Annotated[int, Meta(ge=-MAX_POINTS, le=MAX_POINTS)]
Score = Annotated[int, Meta(ge=0, le=MAX_SCORE)]


class Weights(Section, frozen=True):
    """One component's points for each grade. The fields follow the order of `Grade`."""

    sure: Annotated[Points | None, about("Sure", "Points when it agrees.")] = None
    likely: Annotated[Points | None, about("Likely", "Points when it nearly agrees.")] = None
    possible: Annotated[Points | None, about("Possible", "Points when it may agree.")] = None
    one_empty: Annotated[Points | None, about("One empty", "Points when one row lacks it.")] = None
    both_empty: Annotated[Points | None, about("Both empty", "Points when both rows lack it.")] = None
    no_match: Annotated[Points | None, about("No match", "Points when it clashes.")] = None
    rarity: Annotated[
        Annotated[int, Meta(ge=0, le=99)] | None,
        about("Rarity", "The most points gained for a rare value, or lost for a common one."),
    ] = None


class PostRule(Struct, frozen=True, forbid_unknown_fields=True):
    when: str
    action: Literal["keep", "delete"]


class LevelRules(Section, frozen=True):
    minimum_score: Annotated[Score | None, about("Minimum score", "A pair matches at or above this score.")] = None
    review_score: Annotated[
        Score | None, about("Review score", "Groups whose weakest pair is under this go to the review queue.")
    ] = None
    weights: Annotated[
        dict[Component, Weights], about("Weights", "Points for each component and grade: weights.name.sure = 70.")
    ] = {}
    thresholds: Annotated[
        dict[Component, Points],
        about("Thresholds", "The least weight that a component must give: thresholds.name = 50. 0 is none."),
    ] = {}
    name_matrix: Annotated[
        dict[str, MatrixGrade],
        about("Name matrix", 'Grades by surname/forename/middle: "equal/approx/any" = "possible".'),
    ] = {}
    company_matrix: Annotated[
        dict[str, MatrixGrade],
        about("Company matrix", 'Grades by first word/second/the rest: "equal/equal/unequal" = "likely".'),
    ] = {}
    must_match_gender: Annotated[bool, about("Must match gender", "Known and different genders never match.")] = True
    must_match_suffix: Annotated[
        bool, about("Must match suffix", "Jr never matches Sr. A missing suffix matches either.")
    ] = True
    must_match_joint_names: Annotated[
        bool, about("Must match joint names", "Mr and Mrs J Smith does not match Mr J Smith.")
    ] = False
    constraints: Annotated[
        tuple[Constraint, ...],
        about(
            "Constraints",
            "location: the postcode, or street and town, must agree. no_empty_premise: both rows need a number, "
            "building or box. The others must not differ where both rows have one.",
        ),
    ] = ("location", "premise", "flat", "directional", "numeric_street", "building")
    post: Annotated[
        tuple[PostRule, ...],
        about("Post-matching rules", "A delete that holds removes a matching pair, unless a keep holds too."),
    ] = ()


class Rules(Section, frozen=True):
    individual: Annotated[LevelRules, about("Individual", "One person at one address.")] = LevelRules()
    name_only: Annotated[LevelRules, about("Name only", "One personal name anywhere.")] = LevelRules()
    family: Annotated[LevelRules, about("Family", "One surname at one address.")] = LevelRules()
    address: Annotated[LevelRules, about("Address", "One door, whoever lives there.")] = LevelRules()
    business: Annotated[LevelRules, about("Business", "One company at one address.")] = LevelRules()
    company_only: Annotated[LevelRules, about("Company only", "One company anywhere.")] = LevelRules()

    def of(self, level: Level) -> LevelRules:
        rules: LevelRules = getattr(self, level)
        return rules


def rule_applies(level: Level, rule: str) -> bool:
    """False for a field of `LevelRules` about something that the level never compares."""
    match rule:
        case "name_matrix":
            return Component.NAME in COMPONENTS_OF[level]
        case "company_matrix":
            return Component.COMPANY in COMPONENTS_OF[level]
        case "must_match_gender" | "must_match_suffix" | "must_match_joint_names":
            return compares_forenames(level)
        case "constraints":
            return compares_place(level)
    return True
