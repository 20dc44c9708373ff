"""The editors of a level's weights and thresholds. An empty cell shows its automatic value in grey."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import inspect
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QLineEdit

from workbench.core.errors import InputError
from workbench.core.matching import COMPONENTS_OF, Level
from workbench.settings.catalogue import Setting, describe
from workbench.settings.rules import Weights
from workbench.ui.form.captions import caption
from workbench.ui.form.controls.basic import Control, typed_value
from workbench.ui.widgets.plain_text import plain_label, plain_tip, set_help
from workbench.ui.widgets.theme import Tone, set_tone

_CENTRE = Qt.AlignmentFlag.AlignCenter


class PointsGrid(Control):
    """Whole numbers, each at a path under the setting that starts with a component."""

    wide = True

    def __init__(self, setting: Setting) -> None:
        super().__init__(setting)
        self.grid.setSpacing(2)
        self.cells: dict[tuple[str, ...], QLineEdit] = {}
        self._labels: dict[str, QLabel] = {}

    def value(self) -> dict[str, Any]:
        points: dict[str, Any] = {}
        for (component, *grade), cell in self.cells.items():
            if (number := typed_value(cell.text(), inspect.IntType())) is not None:
                points[component] = points.get(component, {}) | {grade[0]: number} if grade else number
        return points

    def show_value(self, value: Mapping[str, Any]) -> None:
        for path, cell in self.cells.items():
            cell.setText(_text_at(value, path))

    def show_problem(self, problem: InputError | None) -> None:
        for path, cell in self.cells.items():
            at_fault = getattr(problem, "setting", "") == ".".join([self.setting.name, *path])
            set_tone(cell, Tone.DANGER if at_fault else None)
            if at_fault:
                self.setFocusProxy(cell)

    def show_automatic(self, value: Mapping[str, Any] | None) -> None:
        for path, cell in self.cells.items():
            cell.setPlaceholderText(_text_at(value or {}, path) or "–")

    def add_label(self, component: str, row: int, column: int) -> None:
        self._labels[component] = plain_label(caption(component))
        self.grid.addWidget(self._labels[component], row, column)

    def add_cell(self, path: Sequence[str], name: str, help_text: str, row: int, column: int) -> None:
        cell = self.cells[tuple(path)] = QLineEdit(alignment=_CENTRE)
        cell.setMinimumWidth(34)
        set_help(cell, name, f"{name}. {help_text}\nLeave it empty for the automatic value.")
        cell.textEdited.connect(self.edited)
        self.grid.addWidget(cell, row, column)


class WeightGrid(PointsGrid):
    def __init__(self, setting: Setting, level: Level) -> None:
        super().__init__(setting)
        for column, grade in enumerate(describe(Weights), 1):
            heading = plain_label(grade.label.replace(" ", "\n"), tone=Tone.MUTED)
            heading.setAlignment(Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignBottom)
            heading.setToolTip(plain_tip(grade.help))
            heading.setStyleSheet("font-size: 8pt")
            self.grid.addWidget(heading, 0, column)
            self.grid.setColumnStretch(column, 1)
        for row, component in enumerate(map(str, COMPONENTS_OF[level]), 1):
            self.add_label(component, row, 0)
            for column, grade in enumerate(describe(Weights), 1):
                self.add_cell((component, grade.name), f"{caption(component)}: {grade.label}", grade.help, row, column)

    def show_automatic(self, value: Mapping[str, Any] | None) -> None:
        super().show_automatic(value)
        # Components that the lists lack take no part, so their rows would only be clutter.
        used = {path[0] for path, cell in self.cells.items() if value is None or cell.text() or _text_at(value, path)}
        for component, label in self._labels.items():
            label.setHidden(component not in used)
        for path, cell in self.cells.items():
            cell.setHidden(path[0] not in used)


class ThresholdGrid(PointsGrid):
    def __init__(self, setting: Setting, level: Level) -> None:
        super().__init__(setting)
        self.grid.setHorizontalSpacing(8)
        for place, component in enumerate(map(str, COMPONENTS_OF[level])):
            row, column = divmod(place, 3)
            self.add_label(component, row, column * 2)
            self.add_cell((component,), f"{caption(component)} threshold", setting.help, row, column * 2 + 1)


def _text_at(points: Mapping[str, Any], path: Sequence[str]) -> str:
    component, *grade = path
    found = points.get(component, points.get(f"{component}1"))  # a plan numbers its custom columns
    if grade and found is not None:
        found = getattr(found, grade[0])
    return "" if found is None else str(found)
