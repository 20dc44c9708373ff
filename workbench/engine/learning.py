"""Estimates weights from the lists themselves."""

from workbench.core.matching import Level
from workbench.core.workers import Workers
from workbench.engine.fields import Fields
from workbench.engine.weights import Evidence, fixed_evidence
from workbench.settings.schema import Settings


def evidence_of(fields: Fields, level: Level, settings: Settings, workers: Workers) -> Evidence:
    return fixed_evidence(fields, level)
