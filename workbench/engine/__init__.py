"""Finds the duplicates. Code outside the engine imports from here alone; `pipeline.run` lists the stages."""

from workbench.core.pairwise import differ
from workbench.engine.batch import Batch
from workbench.engine.conditions import rows_where
from workbench.engine.diagnostics.addressees import addressees_agree
from workbench.engine.diagnostics.explain import Explanation, explain
from workbench.engine.diagnostics.find import find
from workbench.engine.diagnostics.key_preview import KeyPreview, preview_key
from workbench.engine.diagnostics.pair_details import pair_details
from workbench.engine.grouping.joining import join_strongest_first
from workbench.engine.grouping.selects import choose_selects
from workbench.engine.levels import ADDRESS_KEY, ONE_PERSON, LevelDescription, describe_level
from workbench.engine.pipeline import run
from workbench.engine.planning import choose_levels, plan
from workbench.engine.prepare.fields import Fields, fields_of
from workbench.engine.prepare.match_codes import DEFINITION_ROLES, code_by, parsed_as
from workbench.engine.prepare.normalise.blocking import blocking_columns
from workbench.engine.prepare.normalise.edits import with_state_cleared
from workbench.engine.prepare.normalise.preview import BlockingPreview, RulePreview, preview_normalising
from workbench.engine.prepare.normalise.stage import NormalisedBatch, changed_tables, normalised
from workbench.engine.result import (
    NO_GROUP,
    NO_ROW,
    NO_SCORE,
    Hits,
    KeyReport,
    LargeGroup,
    LevelPlan,
    LevelResult,
    Marks,
    Model,
    Pairs,
    Plan,
    Reason,
    Result,
    Status,
    in_one_group,
)
from workbench.engine.scoring.comparers.names.comparer import NameComparer
from workbench.engine.training.refining import WRONG_DROP, Judged, automatic_rules, refined_rules

__all__ = [
    "ADDRESS_KEY",
    "DEFINITION_ROLES",
    "NO_GROUP",
    "NO_ROW",
    "NO_SCORE",
    "ONE_PERSON",
    "WRONG_DROP",
    "Batch",
    "BlockingPreview",
    "Explanation",
    "Fields",
    "Hits",
    "Judged",
    "KeyPreview",
    "KeyReport",
    "LargeGroup",
    "LevelDescription",
    "LevelPlan",
    "LevelResult",
    "Marks",
    "Model",
    "NameComparer",
    "NormalisedBatch",
    "Pairs",
    "Plan",
    "Reason",
    "Result",
    "RulePreview",
    "Status",
    "addressees_agree",
    "automatic_rules",
    "blocking_columns",
    "changed_tables",
    "choose_levels",
    "choose_selects",
    "code_by",
    "describe_level",
    "differ",
    "explain",
    "fields_of",
    "find",
    "in_one_group",
    "join_strongest_first",
    "normalised",
    "pair_details",
    "parsed_as",
    "plan",
    "preview_key",
    "preview_normalising",
    "refined_rules",
    "rows_where",
    "run",
    "with_state_cleared",
]
