"""Fills a level's weight table: fixed or learned values, shaped by tightness, under the user's own."""

from dataclasses import dataclass, field

import numpy as np
from msgspec.structs import asdict, replace

from workbench.core.matching import Component, Grade, Level
from workbench.engine.levels import describe_level
from workbench.engine.prepare.fields import Fields
from workbench.engine.result import Model
from workbench.engine.scoring.components import IDENTIFIER_FIELDS, has_streets, is_id, kind_of, mapped_components
from workbench.engine.scoring.tuning import ROWS_FOR_HALF_THE_RARITY, STRONG_POINTS
from workbench.settings.rules import LevelRules, Weights
from workbench.settings.schema import Tightness

RANKED = (Grade.SURE, Grade.LIKELY, Grade.POSSIBLE, Grade.NO_MATCH)  # the grades of two filled values
POINTS_PER_BIT = 4

# Weights are in the order: sure, likely, possible, one empty, both empty, no match, most for rarity.
# Those of a name, company or street address are in the level's `scale`.
_TOWN = Weights(15, 15, 15, 0, 0, -10, 4)  # an address in lists with no streets
_POSTCODE_BESIDE_STREET, _ZIP_BESIDE_STREET = Weights(8, 4, 2, 0, 0, -6, 0), Weights(6, 4, 2, 0, 0, -6, 0)
_POSTCODE, _ZIP = Weights(50, 25, 10, 0, 0, -20, 4), Weights(25, 10, 5, 0, 0, -20, 4)
_IDENTIFIERS = {
    Component.PHONE: Weights(40, 35, 5, 0, 0, -2, 10),
    Component.EMAIL: Weights(40, 20, 5, 0, 0, -2, 10),
    Component.WEBSITE: Weights(20, 10, 0, 0, 0, -2, 10),
    Component.BIRTH_DATE: Weights(40, 25, 0, 0, 0, -20, 10),
    # Relatives who join together get consecutive numbers, so a near id says little.
    Component.CUSTOM: Weights(40, 5, 0, 0, 0, -2, 10),
}
_CONTACT_ALONE = Weights(110, 20, 5, 0, 0, -2, 0)  # in lists of nothing else, where it is the addressee
_CATEGORY = Weights(8, 2, 0, 0, 0, -2, 4)  # a custom column that is no id

_NARROWEST_NEAR_MISSES = 5  # points under the minimum


@dataclass(frozen=True)
class Weighting:
    """A level's weights before tightness and the user's own values are applied. The fields are as in `Model`."""

    weights: dict[str, Weights]
    minimum: int  # at medium tightness
    identifying: tuple[str, ...]
    personal: dict[str, int] = field(default_factory=dict)
    relatives: bool = True
    learned: bool = False


def fixed_weighting(fields: Fields, level: Level) -> Weighting:
    """The built-in weights of the components that these lists have."""
    weights = {component: _fixed_weights(fields, level, component) for component in mapped_components(fields, level)}
    share = len(fields) / (len(fields) + ROWS_FOR_HALF_THE_RARITY)
    weights = {component: replace(one, rarity=round((one.rarity or 0) * share)) for component, one in weights.items()}
    description = describe_level(level)
    identifying = [name for name in weights if is_id(fields, name) and kind_of(name) in description.own_identifiers]
    minimum = description.scale.minimum
    if weights and description.scale.allows_for_rarity:
        minimum -= next(iter(weights.values())).rarity or 0
    return Weighting(weights, minimum, tuple(identifying))


def build_model(weighting: Weighting, level: Level, tightness: Tightness, rules: LevelRules, streets: bool) -> Model:
    weights = {
        component: replace(automatic, **_set_values(rules.weights.get(kind_of(component), Weights())))
        for component, automatic in weighting.weights.items()
    }
    thresholds = _automatic_thresholds(weights, tightness, streets)
    thresholds |= {name: rules.thresholds[kind_of(name)] for name in weights if kind_of(name) in rules.thresholds}

    scale = describe_level(level).scale
    tight = scale.tight_if_learned if weighting.learned else scale.tight
    automatic = max(weighting.minimum + {"loose": scale.loose, "medium": 0, "tight": tight}[tightness], 1)
    minimum = automatic if rules.minimum_score is None else rules.minimum_score
    return Model(
        weights=weights,
        thresholds=thresholds,
        minimum_score=minimum,
        review_score=max(automatic, minimum) + scale.review if rules.review_score is None else rules.review_score,
        # The floor moves only when it must, so that trying another minimum needs no new comparisons.
        floor=min(weighting.minimum + scale.floor, minimum - _NARROWEST_NEAR_MISSES),
        identifying=weighting.identifying,
        strong=STRONG_POINTS,
        learned=weighting.learned,
        personal=weighting.personal,
        relatives=weighting.relatives,
    )


def points_table(weights: Weights) -> np.ndarray:
    """Points by `Grade`."""
    table = [weights.sure, weights.likely, weights.possible, weights.one_empty, weights.both_empty, weights.no_match]
    return np.array(table, np.int16)


def _fixed_weights(fields: Fields, level: Level, component: str) -> Weights:
    streets, fine = has_streets(fields), fields.parsed.locale.postcode.few_houses
    if component == "postcode" and streets:
        return _POSTCODE_BESIDE_STREET if fine else _ZIP_BESIDE_STREET
    if component == "postcode":
        return _POSTCODE if fine else _ZIP
    if component == "address" and not streets:
        return _TOWN
    if (
        component in ("email", "phone")
        and not {"name", "company"} & {*mapped_components(fields, level)}
        and not streets
    ):
        return _CONTACT_ALONE
    if component in IDENTIFIER_FIELDS:
        return _IDENTIFIERS[kind_of(component)] if is_id(fields, component) else _CATEGORY
    return describe_level(level).scale.weights


def _automatic_thresholds(weights: dict[str, Weights], tightness: Tightness, streets: bool) -> dict[str, int]:
    who = next((name for name in ("name", "company", "address") if name in weights), None)
    least_grade = {"loose": "possible", "medium": "likely", "tight": "sure"}[tightness]
    thresholds = dict.fromkeys(weights, 0)
    if "address" in weights and streets:
        thresholds["address"] = getattr(weights["address"], "possible" if tightness == "loose" else "likely")
    if who and (who != "address" or streets):
        thresholds[who] = getattr(weights[who], least_grade)
    return thresholds


def _set_values(weights: Weights) -> dict[str, int]:
    return {name: value for name, value in asdict(weights).items() if value is not None}
