"""Finds the duplicates. Code outside the engine imports from here alone; `pipeline.run` lists the stages.

Running. A `Batch` holds a job's lists, and remembers its stages, so keep it for the next call. `run` dedupes it.
`plan` and `choose_levels` say what the automatic settings come to, and `describe_level` what is true of a level.
A `Scope` says which rows may be paired.

Results. A `Result` is plain arrays and small records, which a project stores: see `engine.result`.

Questions about a run. `explain` says why two rows did or did not match, and `pair_details` scores many pairs. `find`
and `rows_where` pick out rows by typed words and by a condition. `why_preferred` says why a row is the select.

Expressions. `RowValues` gives a value of some rows, as text or in order, and `holds` tests them. `check_value` and
`check_condition` refuse a wrong name before any work.

Previews. `preview_key` and `preview_normalising` show the effect of a key or a rule while it is edited.

Prepared rows. `prepare_batch` gives the normalised lists and parsed `Fields` that a run reads, for the export and for
comparing editions. `names_agree` and `addressees_agree` compare whom two such rows are for.

Review. `choose_selects` and `join_strongest_first` regroup rows after decisions, as a run would. `refined_rules` learns
from `Judged` pairs. `with_state_cleared` and `changed_tables` say what an edit or a lookup file has made stale.

Match codes. `parsed_as` and `code_by` give the codes of any column's values.
"""

from workbench.engine.batch import Batch
from workbench.engine.candidates.scope import Scope
from workbench.engine.diagnostics.explain import Explanation, explain
from workbench.engine.diagnostics.find import find
from workbench.engine.diagnostics.key_preview import KeyPreview, preview_key
from workbench.engine.diagnostics.normalise_preview import BlockingPreview, RulePreview, preview_normalising
from workbench.engine.diagnostics.pair_details import pair_details
from workbench.engine.grouping.joining import join_strongest_first
from workbench.engine.grouping.ranking import why_preferred
from workbench.engine.grouping.selects import choose_selects
from workbench.engine.hits import BOTH_HALVES, Detail, Hits
from workbench.engine.levels import ADDRESS_KEY, LevelDescription, describe_level
from workbench.engine.pipeline import run
from workbench.engine.planning import choose_levels, plan
from workbench.engine.prepare.conditions import check_condition, check_value, holds, rows_where
from workbench.engine.prepare.fields import Fields
from workbench.engine.prepare.match_codes import DEFINITION_ROLES, code_by, parsed_as
from workbench.engine.prepare.normalise.edits import with_state_cleared
from workbench.engine.prepare.normalise.stage import changed_tables
from workbench.engine.prepare.prepared import Prepared, prepare_batch
from workbench.engine.prepare.row_values import RowValues
from workbench.engine.result import (
    NO_GROUP,
    NO_ROW,
    NO_SCORE,
    DoubtfulPairs,
    KeyReport,
    LargeGroup,
    LevelPlan,
    LevelResult,
    Marks,
    Model,
    Notice,
    Pairs,
    People,
    Plan,
    Reason,
    Result,
    RoleOffer,
    Status,
    in_one_group,
    with_their_groups,
)
from workbench.engine.scoring.addressees import addressees_agree, names_agree
from workbench.engine.training.refining import WRONG_DROP, Judged, automatic_rules, refined_rules

__all__ = [
    "ADDRESS_KEY",
    "BOTH_HALVES",
    "DEFINITION_ROLES",
    "NO_GROUP",
    "NO_ROW",
    "NO_SCORE",
    "WRONG_DROP",
    "Batch",
    "BlockingPreview",
    "Detail",
    "DoubtfulPairs",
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
    "Notice",
    "Pairs",
    "People",
    "Plan",
    "Prepared",
    "Reason",
    "Result",
    "RoleOffer",
    "RowValues",
    "RulePreview",
    "Scope",
    "Status",
    "addressees_agree",
    "automatic_rules",
    "changed_tables",
    "check_condition",
    "check_value",
    "choose_levels",
    "choose_selects",
    "code_by",
    "describe_level",
    "explain",
    "find",
    "holds",
    "in_one_group",
    "join_strongest_first",
    "names_agree",
    "pair_details",
    "parsed_as",
    "plan",
    "prepare_batch",
    "preview_key",
    "preview_normalising",
    "refined_rules",
    "rows_where",
    "run",
    "why_preferred",
    "with_state_cleared",
    "with_their_groups",
]
