"""Which control edits which setting. A setting that is not named here gets the control for its type."""

from workbench.core.matching import Level
from workbench.settings.catalogue import Setting, catalogue
from workbench.ui.form.best_record import MergeList, PreferenceList, PriorityList
from workbench.ui.form.captions import ANSWER_CAPTIONS
from workbench.ui.form.conditions.controls import ListCondition
from workbench.ui.form.controls.basic import Checklist, Choice, Control, control_for
from workbench.ui.form.controls.code_rules import CodeRuleList
from workbench.ui.form.controls.expression_lists import KeyList, RuleList
from workbench.ui.form.controls.levels import LevelList
from workbench.ui.form.controls.matrix import MatrixControl
from workbench.ui.form.controls.normalise_controls import (
    FOLLOWS,
    BlockingKeyList,
    ColumnLine,
    FollowingLine,
    NormaliseRuleList,
)
from workbench.ui.form.controls.points import ThresholdGrid, WeightGrid
from workbench.ui.form.controls.word_list import WordListControl
from workbench.ui.form.draft import Draft
from workbench.ui.form.mailing.layout import LayoutTable
from workbench.ui.form.mailing.selection import CellList, MailingCondition, SortList
from workbench.ui.form.tables import describe_table


def row_name(name: str) -> str:
    """The name of the row that edits a setting. A word list's additions and removals share one."""
    return ".".join(name.split(".")[:2]) if name.startswith("words.") else name


def form_settings() -> list[Setting]:
    """One setting for each row of the form, in the order declared."""
    names = dict.fromkeys(map(row_name, catalogue()))
    return [catalogue().get(name) or describe_table(name) for name in names if name != "sources"]


def editor_for(setting: Setting, draft: Draft) -> Control:
    match setting.name.split("."):
        case ["levels"]:
            return LevelList(setting)
        case ["doubts", _]:
            return Choice(setting, setting.choices, ANSWER_CAPTIONS.__getitem__)
        case ["sources", index, "exclude_when"]:
            return ListCondition(setting, draft, int(index))
        case ["mailing", "where"]:
            return MailingCondition(setting, draft)
        case ["keys", "exact" | "fuzzy"]:
            return KeyList(setting, draft)
        case ["grouping", "master_priorities"]:
            return PriorityList(setting, draft)
        case ["grouping", "prefer"]:
            return PreferenceList(setting, draft)
        case ["merge", "columns"]:
            return MergeList(setting, draft)
        case ["mailing", "columns"]:
            return LayoutTable(setting, draft)
        case ["mailing", "cells"]:
            return CellList(setting, draft)
        case ["mailing", "sort_by"]:
            return SortList(setting, draft)
        case ["output", "files"]:
            return Checklist(setting, always="cleaned")
        case [*_, "normalise", "rules"]:
            return NormaliseRuleList(setting, draft)
        case [*_, "normalise", "blocking_keys"]:
            return BlockingKeyList(setting, draft)
        case [*outer, "normalise", name] if name.endswith("_column"):
            return ColumnLine(setting, draft, FOLLOWS if outer else "None")
        case ["sources", _, "normalise", "recent_days"]:
            return FollowingLine(setting)
        case ["codes", _]:
            return CodeRuleList(setting, draft)
        case ["words", _]:
            return WordListControl(setting)
        case ["rules", _, "post"]:
            return RuleList(setting, draft)
        case ["rules", level, "weights"]:
            return WeightGrid(setting, Level(level))
        case ["rules", level, "thresholds"]:
            return ThresholdGrid(setting, Level(level))
        case ["rules", level, "name_matrix" | "company_matrix" as matrix]:
            return MatrixControl(setting, Level(level), matrix.removesuffix("_matrix"))
    return control_for(setting)
