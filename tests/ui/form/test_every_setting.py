from pathlib import Path
from typing import Annotated, Literal

import pytest
from msgspec import field, inspect
from PySide6.QtWidgets import QAbstractButton, QComboBox, QLineEdit

from tests.ui.driving import choose, type_into
from workbench.core.matching import Level
from workbench.settings.catalogue import catalogue, describe
from workbench.settings.codes import TOKENS
from workbench.settings.section import Section, about
from workbench.settings.sources import Source
from workbench.ui.form.best_record import PriorityList
from workbench.ui.form.conditions.controls import ConditionLine
from workbench.ui.form.controls import basic as controls
from workbench.ui.form.controls.entries import EntryList
from workbench.ui.form.controls.expression_lists import KeyList, RuleList
from workbench.ui.form.controls.lines import LineList
from workbench.ui.form.controls.matrix import MatrixControl
from workbench.ui.form.controls.points import PointsGrid
from workbench.ui.form.controls.word_list import WordListControl
from workbench.ui.form.mailing.layout import LayoutTable
from workbench.ui.form.mailing.selection import CellList

REFERENCE = Path(__file__).parents[3] / "docs" / "settings.md"
NEEDS = {
    "normalise.all_records": ("normalise.state_column", "Done"),
    "normalise.recent_days": ("normalise.modified_column", "Done"),
    "mailing.fixed_width": ("mailing.columns", [{"heading": "URN", "value": "Ref", "width": 9}]),
}


def change(control):
    """Give a control some other value, by the means that a user has."""
    match control:
        case controls.Switch():
            control.box.click()
        case controls.Choice():
            control.box.setCurrentIndex((control.box.currentIndex() + 1) % control.box.count())
            control.box.activated.emit(control.box.currentIndex())
        case controls.Checklist():
            list(control.boxes.values())[-1].click()
        case controls.Line():
            type_into(control.edit, other_text(control.setting))
        case PointsGrid():
            type_into(next(iter(control.cells.values())), "7")
        case KeyList() | RuleList():
            if isinstance(control, KeyList):
                control.automatic_box.click()
            control.add_button.click()
            type_into(control.lines[-1].edit, "Email" if isinstance(control, KeyList) else "empty(Town)")
        case MatrixControl():
            control.button.click()
            control.dialog.table.setCurrentCell(7, 7)
            next(one for one in control.dialog.findChildren(QAbstractButton) if one.text() == "&Sure").click()
            control.dialog.accept()
        case WordListControl():
            control.button.click()
            control.dialog.text.setPlainText("\n".join(["Zed", *control.dialog.text.toPlainText().splitlines()[1:]]))
            control.dialog.accept()
        case PriorityList():
            control.add_button.click()
            line = control.dialog.controls["when"].builder.lines[0]
            choose(line.column, "Total")
            choose(line.test, "is blank")
            control.dialog.accept()
        case ConditionLine():
            type_into(control.line.edit, "empty(Town)")
        case CellList():
            control.add_button.click()
        case LineList():
            control.add_button.click()
            choose(control.lines[0].column, "Total")
        case LayoutTable():
            control.down_button.click()
        case EntryList():
            control.add_button.click()
            entry = control.dialog.controls
            for name, text in {"source": "Country", "name": "Mine"}.items():
                if name in entry:
                    type_into(entry[name].edit, text)
            if "inputs" in entry:
                type_into(entry["inputs"].lines[0][0], "Surname")
            if "tokens" in entry:
                type_into(entry["tokens"].edit, TOKENS[control.setting.name.partition(".")[2]][0])
            control.dialog.accept()
        case _:
            pytest.fail(f"Say here how a user works a {type(control).__name__}.")


def other_text(setting):
    if isinstance(setting.kind, inspect.IntType | inspect.FloatType):
        ends = (setting.kind.le, setting.kind.ge, 7)
        return str(next(number for number in ends if number is not None and number != setting.default))
    return "7"


def test_every_setting_has_help_and_a_line_in_the_reference():
    reference = REFERENCE.read_text("utf-8")
    for setting in *catalogue().values(), *describe(Source):
        assert setting.label and setting.help.endswith("."), setting.name
        match setting.name.split("."):
            case ["rules", _, rule]:
                assert f"`rules.LEVEL.{rule}`" in reference
            case _:
                assert f"{setting.name}`" in reference


def test_every_setting_has_a_control_that_changes_it_and_resets_it(form, draft, gifts):
    for name, setting in catalogue().items():
        if name == "sources":
            continue
        if name.startswith("rules."):
            draft.set("levels", [Level(name.split(".")[1])])
        if needed := NEEDS.get(name):
            draft.set(*needed)
        row = form.reveal(name)
        assert row and row.isVisible() and not row.reset_button.isVisible(), name
        change(row.control)
        assert not draft.problems and draft.value(name) != setting.default, name
        assert row.reset_button.isVisible(), name
        row.reset_button.click()
        assert draft.value(name) == setting.default, name
        if needed:
            draft.set(needed[0], None)
        for widget in (one for kind in (QLineEdit, QComboBox, QAbstractButton) for one in row.findChildren(kind)):
            assert not widget.isVisible() or (widget.accessibleName() and widget.toolTip()), name


class Novel(Section):
    flag: Annotated[bool | None, about("Flag", "Help.")] = None
    bits: Annotated[Literal[0, 128], about("Bits", "Help.")] = 0
    share: Annotated[float, about("Share", "Help.")] = 0.5
    note: Annotated[str | None, about("Note", "Help.")] = None
    sizes: Annotated[tuple[int, ...], about("Sizes", "Help.")] = ()
    table: Annotated[dict[str, list[int]], about("Table", "Help.")] = field(default_factory=dict)


@pytest.mark.parametrize(
    ("setting", "value"), list(zip(describe(Novel), [False, 128, 0.25, "<b>", [3, 4], {"a": [1]}], strict=True))
)
def test_a_newly_declared_setting_gets_a_control_for_its_type(qtbot, setting, value):
    control = controls.control_for(setting)
    qtbot.addWidget(control)
    control.show_value(value)
    assert str(control.value()) == str(value)
