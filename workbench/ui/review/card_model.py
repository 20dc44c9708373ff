"""The group card's table: a line for each field, with the merged record first and then each row of the group."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, QObject, Qt
from PySide6.QtGui import QColor, QFont, QIcon

from workbench.core.roles import Role
from workbench.parsing.typed_cells import is_written_date
from workbench.project.group_record import Field, GroupRecord
from workbench.project.review.cells import NAME_ORDER
from workbench.project.review.display.differences import differs
from workbench.ui.form.captions import caption
from workbench.ui.widgets.icons import icon
from workbench.ui.widgets.plain_text import plain_tip
from workbench.ui.widgets.tables import ROOT_INDEX, ModelIndex
from workbench.ui.widgets.theme import Tone, amber, colour, tint

MERGED = 0  # the column of the merged record. The row at position N is in column N + 1

_MOST_CHARACTERS, _MOST_IN_A_TIP, _LONGEST_HEADING = 200, 1500, 28
_EXTREMES = {"min": ("Lowest", "Earliest"), "max": ("Highest", "Latest")}  # of amounts, and of dates
_Role = Qt.ItemDataRole


class CardModel(QAbstractTableModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.record: GroupRecord | None = None
        self.places: list[int] = []  # the field on each line
        self._name: list[Field] = []

    def show(self, record: GroupRecord | None, *, differences_first: bool) -> None:
        """A field that no row fills is left out."""
        fields = record.fields if record else []
        parts: dict[int | None, list[int]] = {}  # a name's fields, or an address's, are of no use apart
        for place, field in enumerate(fields):
            if any(map(str.strip, field.cells)):
                parts.setdefault(None if _is_name(field) else id(field.unit), []).append(place)
        self.beginResetModel()
        self.record, self._name = record, [fields[place] for place in parts.get(None, ())]
        in_order = list(parts.values())
        if differences_first:
            in_order.sort(key=lambda places: not any(self._has_differences(fields[place]) for place in places))
        self.places = [place for places in in_order for place in places]
        self.endResetModel()

    def field(self, line: int) -> Field:
        assert self.record
        return self.record.fields[self.places[line]]

    def rowCount(self, parent: ModelIndex = ROOT_INDEX) -> int:
        return 0 if parent.isValid() else len(self.places)

    def columnCount(self, parent: ModelIndex = ROOT_INDEX) -> int:
        return 1 + len(self.record.rows) if self.record and not parent.isValid() else 0

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        if not self.record or role not in (_Role.DisplayRole, _Role.ToolTipRole):
            return None
        if orientation == Qt.Orientation.Vertical:
            field = self.field(section)
            return short_heading(field) if role == _Role.DisplayRole else plain_tip(field.column.heading)
        if section == MERGED:
            text = "As it will be exported" if self.record.is_mailed else "Not mailed"
        else:
            text = _one_line(" · ".join(self.record.titles[section - 1]))
        return text if role == _Role.DisplayRole else plain_tip(text)

    def data(self, index: ModelIndex, role: int = _Role.DisplayRole) -> Any:
        if not index.isValid():
            return None
        field, position = self.field(index.row()), index.column() - 1
        is_merged = index.column() == MERGED
        text = field.merged if is_merged else field.cells[position]
        match role:
            case _Role.DisplayRole:
                return "Cannot be merged" if is_merged and field.fault else _one_line(text)
            case _Role.ToolTipRole:
                return plain_tip("\n\n".join(filter(None, (text[:_MOST_IN_A_TIP].strip(), self.explain(index)))))
            case _Role.AccessibleDescriptionRole:
                return self.explain(index)
            case _Role.DecorationRole:
                return _merged_icon(field) if is_merged else _givers_icon(field, position)
            case _Role.BackgroundRole:
                return _merged_tint(field) if is_merged else self._rows_tint(field, position)
            case _Role.ForegroundRole if is_merged and field.fault:
                return colour(Tone.DANGER)
            case _Role.FontRole if is_merged and text != field.cells[0]:
                font = QFont()
                font.setBold(True)
                return font
        return None

    def explain(self, index: ModelIndex) -> str:
        """Where the merged value comes from or, for a row's cell, what choosing it does."""
        assert self.record
        field, position = self.field(index.row()), index.column() - 1
        if index.column() == MERGED or (field.by_hand and position in field.givers):
            return self.origin_of(field)
        if reason := self.record.why_not(field, position):
            return reason
        return f"Click, or press Enter, to use this {'whole address' if field.unit.block else 'value'}."

    def origin_of(self, field: Field) -> str:
        assert self.record
        if field.fault or not self.record.is_mailed:
            return field.fault
        givers = sorted(field.givers)
        source = f"{len(givers)} rows" if len(givers) > 1 else self.record.titles[givers[0]][1]
        if field.by_hand:
            return f"Picked by hand from {source}. Delete goes back to the rule."
        barred = " The value that you picked may no longer be used." if field.picked else ""
        return (f"{rule_of(field)}: from {source}." if rule_of(field) else "The select's own value.") + barred

    def _rows_tint(self, field: Field, position: int) -> QColor | None:
        if field.by_hand and position in field.givers:
            return tint(Tone.ACCENT, 0.16)
        if position in field.lacking:
            return tint(Tone.MUTED, 0.1)
        return amber(0.18) if self._differs(field, position) else None

    def _has_differences(self, field: Field) -> bool:
        examples = {text: position for position, text in enumerate(field.cells) if position not in field.lacking}
        return any(self._differs(field, position) for position in examples.values())

    def _differs(self, field: Field, position: int) -> bool:
        """From the select. Where one list has a name in one cell and the other in several, the wholes are compared."""
        if _is_name(field) and 0 in field.lacking:
            parts = sorted(self._name, key=lambda part: NAME_ORDER.index(part.column.role))
            text, selects = (" ".join(part.cells[row] for part in parts) for row in (position, 0))
        else:
            text, selects = field.cells[position], field.cells[0]
        return field.column.role is not Role.REF and differs(text, selects, field.column.role)


def short_heading(field: Field) -> str:
    text = _one_line(field.column.heading) or _one_line(next(iter(field.column.names.values())))
    return text if len(text) <= _LONGEST_HEADING else text[: _LONGEST_HEADING - 1] + "…"


def rule_of(field: Field) -> str:
    """A word for what decided the merged value; blank if it is simply the select's."""
    if field.by_hand:
        return "Picked"
    if field.rule in _EXTREMES:
        return _EXTREMES[field.rule][is_written_date(field.merged)]
    if field.rule and field.rule not in ("select", "first_filled"):
        return caption(field.rule)
    return "Filled" if field.givers - {0} else ""


def _is_name(field: Field) -> bool:
    """With several address blocks, each has its own name, which goes with it."""
    return field.column.role in NAME_ORDER and not field.unit.block


def _merged_icon(field: Field) -> QIcon | None:
    if field.fault or (field.picked and not field.by_hand):
        return icon("triangle-alert", Tone.DANGER if field.fault else Tone.WARNING)
    return None


def _givers_icon(field: Field, position: int) -> QIcon | None:
    if position not in field.givers or field.fault or not rule_of(field):
        return None
    return icon("pin", Tone.ACCENT) if field.by_hand else icon("check", Tone.GOOD)


def _merged_tint(field: Field) -> QColor:
    return tint(Tone.ACCENT if field.by_hand else Tone.GOOD, 0.16 if field.by_hand else 0.08)


def _one_line(text: str) -> str:
    return " ".join(text[:_MOST_CHARACTERS].split())
