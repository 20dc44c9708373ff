"""Per-key statistics, the largest groups and one-click remedies, for each level of a run."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, QTimer, Signal, Slot
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QPushButton, QSplitter, QTabWidget, QVBoxLayout, QWidget

from workbench.engine import KeyReport
from workbench.settings.schema import LargeGroups
from workbench.ui.form.captions import caption
from workbench.ui.results.large_groups.remedies import remedies, verdict
from workbench.ui.widgets.actions import make_button
from workbench.ui.widgets.notice import Notice
from workbench.ui.widgets.plain_text import set_help
from workbench.ui.widgets.tables import RecordTable

if TYPE_CHECKING:
    from workbench.ui.results.large_groups.histogram import SizeHistogram

_MOST_LISTED = 200
_CHART_DELAY_MS = 120  # so that the chart is not drawn in the same breath as a new grid


class KeyStatisticsPane(QWidget):
    rows_requested = Signal(object, str)  # rows of the batch, and what to call them
    remedy_chosen = Signal(str, object)  # a setting and its new value

    def __init__(self) -> None:
        super().__init__()
        self._reports: Sequence[KeyReport] = ()
        self._used, self._finished = LargeGroups(), False
        self.histogram: SizeHistogram | None = None
        self._chart_timer = QTimer(self, singleShot=True, interval=_CHART_DELAY_MS)
        self._chart_timer.timeout.connect(self._draw)
        self.notice = Notice()
        self.remedy_buttons: list[QPushButton] = []
        self.level = QComboBox()
        set_help(self.level, "Level", "The level whose keys are shown.")
        self.level.activated.connect(self._refresh)
        self.keys = RecordTable("Keys", ["Key", "Rows", "Blank", "Groups", "Largest", "Pairs", "Only finds"])
        self.keys.headerItem().setToolTip(5, "Pairs of rows compared")
        self.keys.headerItem().setToolTip(6, "Matches that no other key found")
        self.keys.itemSelectionChanged.connect(self._draw)
        self.groups = RecordTable("Largest groups: click one to see its rows", ["Value", "Key", "Rows", "Action"])
        self.groups.itemClicked.connect(self._request_group)
        self.groups.itemActivated.connect(self._request_group)
        for table in self.keys, self.groups:
            table.wrap_first_column()
        self.tables = QTabWidget()
        self.tables.setAccessibleName("Key statistics")
        self.tables.addTab(self.keys, "Keys")
        self.tables.addTab(self.groups, "Largest groups")
        self.tables.currentChanged.connect(self._list_groups)
        self.tables.setCornerWidget(self.level)
        self._splitter = QSplitter(childrenCollapsible=False)
        self._splitter.addWidget(self.tables)
        self._remedies = QHBoxLayout()
        self._remedies.addStretch()
        column = QVBoxLayout(self)
        column.setContentsMargins(6, 2, 6, 4)
        column.setSpacing(4)
        column.addWidget(self.notice)
        column.addLayout(self._remedies)
        column.addWidget(self._splitter, 1)
        self._refresh()

    def sizeHint(self) -> QSize:
        return QSize(800, 240)

    def show_reports(self, reports: Sequence[KeyReport], used: LargeGroups, *, finished: bool) -> None:
        """Until the run has `finished`, its rows are not the grid's, so they cannot be shown."""
        self._reports, self._used, self._finished = reports, used, finished
        if self.histogram and not finished:
            self.histogram.hide()  # it is drawn in Python, which stalls the window while the workers are busy
        self.level.clear()
        self.level.addItems([caption(report.level) for report in reports])
        worry = [(len(report.uncompared) > 0, bool(report.large_groups)) for report in reports]
        self.level.setCurrentIndex(worry.index(max(worry)) if worry else -1)
        self._refresh()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._chart_timer.start()

    def make_chart(self) -> "SizeHistogram":
        """Slow the first time, so best called while nothing else is going on."""
        if not self.histogram:
            from workbench.ui.results.large_groups.histogram import SizeHistogram

            self.histogram = SizeHistogram()
            self._splitter.addWidget(self.histogram)
            self._splitter.setSizes([640, 360])
        return self.histogram

    @property
    def has_uncompared_rows(self) -> bool:
        return bool(self._report and len(self._report.uncompared))

    @property
    def _report(self) -> KeyReport | None:
        return self._reports[self.level.currentIndex()] if self._reports else None

    @property
    def _key_order(self) -> list[int]:
        """Exact keys come last: they are long, and make no large groups."""
        keys = self._report.keys if self._report else ()
        return sorted(range(len(keys)), key=lambda place: keys[place].exact)

    @Slot()
    def _refresh(self) -> None:
        report = self._report
        self.level.setVisible(len(self._reports) > 1)
        self._splitter.setVisible(report is not None)
        self._offer_remedies()
        if report is None:
            self.notice.tell("A run shows here what each key brought together, and any group too large to compare.")
            return
        show = partial(self.rows_requested.emit, report.uncompared, "Rows never compared")
        can_show = self._finished and len(report.uncompared)
        self.notice.tell(*verdict(report, self._used), [("Show these rows", show)] if can_show else [])
        self.keys.show_records(
            [
                (
                    f"Exact: {key.key}" if key.exact else key.key,
                    *(key.rows_covered, key.blanks, key.groups, key.largest, key.comparisons),
                    "" if key.only_found is None else key.only_found,
                )
                for key in map(report.keys.__getitem__, self._key_order)
            ]
        )
        total = len(report.large_groups)
        count = f"{_MOST_LISTED} of {total:,}" if total > _MOST_LISTED else f"{total}"
        self.tables.setTabText(1, f"Largest groups ({count})")
        self._list_groups()
        self._chart_timer.start()

    @Slot()
    def _list_groups(self) -> None:
        if self._report and self.tables.currentWidget() is self.groups:
            listed = self._report.large_groups[:_MOST_LISTED]
            self.groups.show_records([(one.value, one.key, len(one.rows), caption(one.action)) for one in listed])

    def _offer_remedies(self) -> None:
        for button in self.remedy_buttons:
            button.hide()
            button.deleteLater()
        self.remedy_buttons = []
        for place, remedy in enumerate(remedies(self._report, self._used) if self._report else ()):
            choose = partial(self.remedy_chosen.emit, remedy.setting, remedy.value)
            self.remedy_buttons.append(make_button(remedy.caption, choose, f"Change {remedy.setting} and run again"))
            self._remedies.insertWidget(place, self.remedy_buttons[-1])

    @Slot()
    def _request_group(self) -> None:
        if self._report and self._finished:
            group = self._report.large_groups[self.groups.currentIndex().row()]
            self.rows_requested.emit(group.rows, f"{group.key}: {group.value}")

    @Slot()
    def _draw(self) -> None:
        """Chart the chosen key, or all the fuzzy ones."""
        if not (self._report and self._finished and self.isVisible()):
            return
        chosen = [
            self._report.keys[self._key_order[index.row()]] for index in self.keys.selectionModel().selectedRows()
        ]
        keys = chosen or [key for key in self._report.keys if not key.exact]
        chart = self.make_chart()
        chart.show_sizes(sum((Counter(key.sizes) for key in keys), Counter()), self._used)
        chart.show()
