"""A control for each type of value that the schema can declare."""

import json
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

import msgspec
from msgspec import inspect
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QGridLayout, QLineEdit, QWidget

from workbench.core.errors import InputError
from workbench.settings.catalogue import Setting, unwrap
from workbench.ui.form.captions import blank_caption, caption, choice_caption
from workbench.ui.widgets.plain_text import set_help
from workbench.ui.widgets.theme import Tone, set_tone

CONTROL_WIDTH = 170
RESET_SIZE = 22


class Control(QWidget):
    """Edits one setting. It checks nothing that the schema checks."""

    edited = Signal()
    wide = False  # whether it goes under its label, not beside it

    def __init__(self, setting: Setting) -> None:
        super().__init__()
        self.setting = setting
        self.grid = QGridLayout(self)
        self.grid.setContentsMargins(0, 0, 0, 0)
        self.grid.setSpacing(4)

    def value(self) -> Any:
        """What the control holds; None for the default. Raises InputError if that is not a value at all."""
        raise NotImplementedError

    def show_value(self, value: Any) -> None:
        raise NotImplementedError

    def show_automatic(self, value: Any) -> None:
        """Show what the automatic choice comes to, or None if that is not known."""

    def show_problem(self, problem: InputError | None) -> None:
        """Mark the place of the fault."""

    def fill_with(self, field: QWidget) -> None:
        set_help(field, self.setting.label, self.setting.help)
        self.grid.addWidget(field, 0, 0)
        self.setFocusProxy(field)


class SteadyComboBox(QComboBox):
    """A combo box that lets the wheel scroll the form, so that scrolling past it changes no setting."""

    def __init__(self) -> None:
        super().__init__(minimumContentsLength=4, maxVisibleItems=20)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class Switch(Control):
    def __init__(self, setting: Setting) -> None:
        super().__init__(setting)
        self.box = QCheckBox(setting.label)
        self.box.clicked.connect(self.edited)
        self.fill_with(self.box)

    def value(self) -> bool:
        return self.box.isChecked()

    def show_value(self, value: bool) -> None:
        self.box.setChecked(value)


class Choice(Control):
    def __init__(self, setting: Setting, choices: Sequence[Any], words: Callable[[Any], str] | None = None) -> None:
        super().__init__(setting)
        self._values = [None, *choices] if setting.can_be_automatic else list(choices)
        self.box = SteadyComboBox()
        self.box.addItems([words(value) if words else choice_caption(setting.name, value) for value in self._values])
        self.box.activated.connect(self.edited)
        self.fill_with(self.box)

    def value(self) -> Any:
        return self._values[self.box.currentIndex()]

    def show_value(self, value: Any) -> None:
        self.box.setCurrentIndex([str(one) for one in self._values].index(str(value)))

    def show_automatic(self, value: Any) -> None:
        if self._values[0] == "auto":
            known = value and self.value() == "auto"
            self.box.setItemText(0, f"Auto: {caption(value)}" if known else caption("auto"))


class Checklist(Control):
    wide = True

    def __init__(self, setting: Setting, always: str = "") -> None:
        """`always` is a choice that holds whether or not the value names it."""
        super().__init__(setting)
        self._always = always
        self.boxes = {choice: QCheckBox(choice_caption(setting.name, choice)) for choice in setting.choices}
        for place, (choice, box) in enumerate(self.boxes.items()):
            set_help(box, f"{setting.label}: {box.text()}", setting.help)
            box.setEnabled(choice != always)
            box.clicked.connect(self.edited)
            self.grid.addWidget(box, *divmod(place, 2))
        self.setFocusProxy(next(iter(self.boxes.values())))

    def value(self) -> list[str]:
        return [choice for choice, box in self.boxes.items() if box.isChecked()]

    def show_value(self, value: Sequence[str] | None) -> None:
        for choice, box in self.boxes.items():
            box.setChecked(choice in (value or ()) or choice == self._always)


class Line(Control):
    """Text or a number. A number that is out of range is marked, where a spin box would silently change it."""

    def __init__(self, setting: Setting) -> None:
        super().__init__(setting)
        self.edit = QLineEdit()
        self.edit.textEdited.connect(self.edited)
        self.fill_with(self.edit)
        self.show_automatic(None)

    def value(self) -> Any:
        return typed_value(self.edit.text(), self.setting.kind)

    def show_value(self, value: Any) -> None:
        means_blank = value is None or (value == self.setting.default and blank_caption(self.setting.name))
        self.edit.setText("" if means_blank else str(value))

    def show_automatic(self, value: Any) -> None:
        automatic = "Automatic" if value is None else f"Auto: {value}"
        usual = automatic if self.setting.can_be_automatic else str(self.setting.default or "")
        self.edit.setPlaceholderText(blank_caption(self.setting.name) or usual)

    def show_problem(self, problem: InputError | None) -> None:
        set_tone(self.edit, Tone.DANGER if problem else None)


class CommaLine(Line):
    def value(self) -> Any:
        assert isinstance(self.setting.kind, inspect.VarTupleType)
        kind = unwrap(self.setting.kind.item_type)
        items = [typed_value(item, kind) for item in self.edit.text().split(",") if item.strip()]
        return items or (None if self.setting.can_be_automatic else [])

    def show_value(self, value: Sequence[Any] | None) -> None:
        self.edit.setText(", ".join(map(str, value or ())))

    def show_automatic(self, value: Any) -> None:
        self.edit.setPlaceholderText("Automatic" if self.setting.can_be_automatic else "None")


class JsonLine(Line):
    """For a nested value that has no editor of its own."""

    wide = True

    def value(self) -> Any:
        try:
            return json.loads(self.edit.text().strip() or "null")
        except (ValueError, RecursionError) as error:
            raise InputError(f"This is not JSON: {error}.") from None

    def show_value(self, value: Any) -> None:
        self.edit.setText(msgspec.json.encode(value).decode() if value else "")


def typed_value(text: str, kind: inspect.Type) -> Any:
    """A number where one is wanted and was typed; otherwise the text, for the schema to judge."""
    with suppress(ValueError):
        if isinstance(kind, inspect.IntType):
            return int(text)
        if isinstance(kind, inspect.FloatType):
            return float(text)
    return text.strip() or None


def control_for(setting: Setting) -> Control:
    match setting.kind:
        case inspect.BoolType():
            return Choice(setting, (True, False)) if setting.can_be_automatic else Switch(setting)
        case inspect.VarTupleType() if setting.choices:
            return Checklist(setting)
        case _ if setting.choices:
            return Choice(setting, setting.choices)
        case inspect.IntType() | inspect.FloatType() | inspect.StrType():
            return Line(setting)
        case inspect.VarTupleType(item) if isinstance(unwrap(item), inspect.IntType | inspect.StrType):
            return CommaLine(setting)
    return JsonLine(setting)
