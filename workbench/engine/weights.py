"""Fills a level's weight table: fixed or learned values, shaped by tightness, under the user's own."""

from dataclasses import dataclass, field

import numpy as np
import pyarrow.compute as pc
from msgspec.structs import asdict, replace

from workbench.core.matching import Component, Level
from workbench.engine.components import IDENTIFIER_FIELDS, has_streets, kind_of, mapped_components
from workbench.engine.fields import Fields
from workbench.engine.result import Model
from workbench.settings.rules import LevelRules, Weights
from workbench.settings.schema import Tightness

POINTS_PER_BIT = 4
SMALL_LIST = 500  # under this many rows, a list's own frequencies say too little
STRONG = 75  # more than any one identifier gives, until the list shows that it is not shared

_WHO_OR_WHERE = Weights(60, 50, 35, 0, 0, -30, 4)
_ALONE = Weights(100, 90, 70, 0, 0, -30, 0)
_IDENTIFIERS = {
    Component.PHONE: Weights(40, 35, 5, 0, 0, -2, 10),
    Component.EMAIL: Weights(40, 20, 5, 0, 0, -2, 10),
    Component.WEBSITE: Weights(20, 10, 0, 0, 0, -2, 10),
    Component.BIRTH_DATE: Weights(40, 25, 0, 0, 0, -20, 10),
    # Relatives who join together get consecutive numbers, so a near id says little.
    Component.CUSTOM: Weights(40, 5, 0, 0, 0, -2, 10),
}
_CATEGORY = Weights(8, 2, 0, 0, 0, -2, 4)  # a custom column that is no id


@dataclass(frozen=True)
class Evidence:
    """A level's weights before tightness and the user's own values are applied."""

    weights: dict[str, Weights]
    minimum: int  # at medium tightness
    identifying: tuple[str, ...]
    personal: dict[str, int] = field(default_factory=dict)
    relatives: bool = True
    learned: bool = False


def fixed_evidence(fields: Fields, level: Level) -> Evidence:
    components, streets = mapped_components(fields, level), has_streets(fields)
    alone = level in (Level.NAME_ONLY, Level.COMPANY_ONLY, Level.ADDRESS)
    # A British or Canadian postcode is a few houses; a ZIP is a district.
    fine = fields.parsed.nationality in ("uk", "ca", "il")

    def weights_of(component: str) -> Weights:
        if component == "postcode" and streets:
            return Weights(8 if fine else 6, 4, 2, 0, 0, -6, 0)
        if component == "postcode":
            return Weights(50, 25, 10, 0, 0, -20, 4) if fine else Weights(25, 10, 5, 0, 0, -20, 4)
        if component == "address" and not streets:
            return Weights(15, 15, 15, 0, 0, -10, 4)
        if component in IDENTIFIER_FIELDS:
            return _IDENTIFIERS[kind_of(component)] if holds_ids(fields, component) else _CATEGORY
        return _ALONE if alone else _WHO_OR_WHERE

    weights = {component: weights_of(component) for component in components}
    if len(fields) < SMALL_LIST:
        weights = {component: replace(one, rarity=0) for component, one in weights.items()}
    # People share phones and emails with their households. Firms have their own.
    own = (Component.BIRTH_DATE, Component.CUSTOM) if level is Level.INDIVIDUAL else ()
    ids = [name for name in components if name in IDENTIFIER_FIELDS and holds_ids(fields, name)]
    identifying = [name for name in ids if kind_of(name) in own or level is Level.BUSINESS]
    # A likely name at a likely address is enough, unless both are common.
    rarity = max((one.rarity or 0 for one in list(weights.values())[:1]), default=0)
    return Evidence(weights, 90 if alone else 100 - rarity, tuple(identifying))


def build_model(evidence: Evidence, level: Level, tightness: Tightness, rules: LevelRules, streets: bool) -> Model:
    weights = {
        component: replace(automatic, **_set_values(rules.weights.get(kind_of(component), Weights())))
        for component, automatic in evidence.weights.items()
    }
    who = next((name for name in ("name", "company", "address") if name in weights), None)
    least_grade = {"loose": "possible", "medium": "likely", "tight": "sure"}[tightness]
    thresholds = dict.fromkeys(weights, 0)
    if "address" in weights and streets:
        thresholds["address"] = getattr(weights["address"], "possible" if tightness == "loose" else "likely")
    if who and (who != "address" or streets):
        thresholds[who] = getattr(weights[who], least_grade)
    thresholds |= {name: rules.thresholds[kind_of(name)] for name in weights if kind_of(name) in rules.thresholds}

    alone = level in (Level.NAME_ONLY, Level.COMPANY_ONLY, Level.ADDRESS)
    step = {"loose": -20 if alone else -5, "medium": 0, "tight": 10 if evidence.learned or alone else 5}[tightness]
    automatic = max(evidence.minimum + step, 1)
    minimum = automatic if rules.minimum_score is None else rules.minimum_score
    review = max(automatic, minimum) + (5 if alone else 10) if rules.review_score is None else rules.review_score
    # The floor moves only when it must, so that trying another minimum needs no new comparisons.
    floor = evidence.minimum - (10 if alone else 20)
    floor = floor if minimum >= floor + 5 else minimum - 5
    return Model(
        weights,
        thresholds,
        minimum,
        review,
        floor,
        evidence.identifying,
        STRONG,
        evidence.learned,
        evidence.personal,
        evidence.relatives,
    )


def points_table(weights: Weights) -> np.ndarray:
    """Points by `Grade`."""
    table = [weights.sure, weights.likely, weights.possible, weights.one_empty, weights.both_empty, weights.no_match]
    return np.array(table, np.int16)


def _set_values(weights: Weights) -> dict[str, int]:
    return {name: value for name, value in asdict(weights).items() if value is not None}


def holds_ids(fields: Fields, component: str) -> bool:
    """False for a custom column of words, such as occupations."""
    if kind_of(component) is not Component.CUSTOM:
        return True
    values = fields.coded(IDENTIFIER_FIELDS[component]).values
    numbered = fields.memo.get(("ids", component), lambda: pc.match_substring_regex(values, r"(?:\d.*){3}").true_count)
    return bool(numbered * 2 >= len(values) - 1)
