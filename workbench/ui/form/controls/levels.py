"""The editor of the levels: which are run, and which of them decides select and drop."""

from collections.abc import Sequence

from PySide6.QtWidgets import QHBoxLayout

from workbench.settings.catalogue import Setting
from workbench.ui.form.captions import caption
from workbench.ui.form.controls.basic import CONTROL_WIDTH, RESET_SIZE, Checklist, SteadyComboBox
from workbench.ui.form.tables import describe_table
from workbench.ui.widgets.plain_text import plain_label, set_help


class LevelList(Checklist):
    def __init__(self, setting: Setting) -> None:
        super().__init__(setting)
        self._order: list[str] = []
        self._automatic: Sequence[str] = ()
        self._is_automatic = True
        self.first = SteadyComboBox()
        set_help(self.first, "Deciding level", "This level decides select and drop. The others only number groups.")
        self.first.activated.connect(self._put_first)
        self._first_label = plain_label("Select and drop by")
        row = QHBoxLayout()
        row.setContentsMargins(0, 0, RESET_SIZE + 3, 0)
        row.addWidget(self._first_label, 1)
        row.addWidget(self.first)
        self.first.setFixedWidth(CONTROL_WIDTH)
        self.grid.addLayout(row, self.grid.rowCount(), 0, 1, 2)
        for level, box in self.boxes.items():
            set_help(box, f"{caption(level)} level", describe_table(f"rules.{level}").help)
            box.clicked.disconnect()
            box.clicked.connect(self._tick)

    def value(self) -> list[str]:
        return self._order

    def show_value(self, value: Sequence[str] | None) -> None:
        self._is_automatic = value is None
        self._order = [str(level) for level in (self._automatic if value is None else value)]
        super().show_value(self._order)
        for level, box in self.boxes.items():
            box.setText(caption(level) + (" (auto)" if self._is_automatic and box.isChecked() else ""))
        self.first.clear()
        self.first.addItems([caption(level) for level in self._order])
        for widget in self.first, self._first_label:
            widget.setVisible(len(self._order) > 1)

    def show_automatic(self, value: Sequence[str] | None) -> None:
        if self._is_automatic and (value or ()) != self._automatic:
            self._automatic = value or ()
            self.show_value(None)

    def _tick(self) -> None:
        ticked = super().value()
        if self._is_automatic:
            # Left ticked, the automatic level would still decide, and ticking Family would mail everyone in one.
            ticked = [level for level in ticked if level not in self._order] or ticked
        self._choose([level for level in dict.fromkeys([*self._order, *ticked]) if level in ticked])

    def _put_first(self, place: int) -> None:
        self._choose(list(dict.fromkeys([self._order[place], *self._order])))

    def _choose(self, levels: list[str]) -> None:
        self.show_value(levels)
        self.edited.emit()
