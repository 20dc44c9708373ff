"""The kinds of case in the review queue, beside the grid."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QFrame, QHeaderView, QTreeWidget, QTreeWidgetItem, QVBoxLayout

from workbench.core.matching import Doubt
from workbench.project.review.display.topics import TopicCount
from workbench.ui.form.captions import ANSWER_CAPTIONS
from workbench.ui.widgets.actions import make_button
from workbench.ui.widgets.plain_text import plain_tip, set_help
from workbench.ui.widgets.theme import Tone, colour, set_look

SETTLE_TIP = "Give one answer for this kind of doubt, for the whole list"
_WIDEST_LINE, _MARGINS = "Related organisations 10,000", 30


class TopicList(QFrame):
    chosen = Signal(object)  # the places in the queue of the kind's cases
    clicked = Signal()
    settle_requested = Signal()

    def __init__(self) -> None:
        super().__init__()
        set_look(self, "sidebar")
        self.setFixedWidth(self.fontMetrics().horizontalAdvance(_WIDEST_LINE) + _MARGINS)
        self.topics: list[TopicCount] = []
        self.view = QTreeWidget()
        self.view.setRootIsDecorated(False)
        self.view.setAllColumnsShowFocus(True)
        self.view.setHeaderLabels(["Riskiest first", "Left"])
        self.view.headerItem().setTextAlignment(1, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.view.header().setStretchLastSection(False)
        self.view.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.view.header().setSectionResizeMode(1, QHeaderView.ResizeMode.ResizeToContents)
        set_help(
            self.view, "Kinds of case", "Choose a kind to go to its cases. In the grid, Alt+J goes to the next kind."
        )
        self.every_group = QCheckBox("Every group")
        set_help(self.every_group, "Every group", "Go on past the doubtful cases to the other groups, weakest first.")
        self.settle = make_button("Settle this kind…", self.settle_requested.emit, f"{SETTLE_TIP} (Ctrl+D)")
        column = QVBoxLayout(self)
        column.setContentsMargins(4, 0, 4, 4)
        column.setSpacing(4)
        for widget in self.view, self.every_group, self.settle:
            column.addWidget(widget)
        self.view.currentItemChanged.connect(self._take_choice)
        self.view.itemClicked.connect(self.clicked)
        self.view.itemActivated.connect(self.clicked)

    @property
    def current(self) -> TopicCount | None:
        place = self.view.currentIndex().row()
        return self.topics[place] if 0 <= place < len(self.topics) else None

    @property
    def doubt(self) -> Doubt | None:
        """The chosen kind, if it is one that can be settled."""
        return self.current.topic if self.current and isinstance(self.current.topic, Doubt) else None

    def show_topics(self, topics: list[TopicCount], case: int | None) -> None:
        """With the kind of the case at this place in the queue chosen."""
        self.view.blockSignals(True)
        if [one.topic for one in topics] != [one.topic for one in self.topics]:
            self.view.clear()
            self.view.addTopLevelItems([QTreeWidgetItem() for _ in topics])
        self.topics = topics
        for place, one in enumerate(topics):
            item = self.view.topLevelItem(place)
            assert item
            _describe(item, one)
            if (case is not None and case in one.cases) or not self.view.currentItem():
                self.view.setCurrentItem(item)
        self.view.blockSignals(False)
        self.settle.setEnabled(self.doubt is not None)

    def step(self, by: int) -> None:
        """Choose the next kind or the one before, going round at the ends."""
        if self.topics and (item := self.view.topLevelItem((self.view.currentIndex().row() + by) % len(self.topics))):
            self.view.setCurrentItem(item)

    def _take_choice(self) -> None:
        self.settle.setEnabled(self.doubt is not None)
        if self.current and self.current.cases:
            self.chosen.emit(self.current.cases)


def _describe(item: QTreeWidgetItem, one: TopicCount) -> None:
    left = f"{one.left:,}" if one.settled is None else "Settled"
    state = f"{left} left" if one.settled is None else f"Settled: {ANSWER_CAPTIONS[one.settled].lower()}"
    item.setTextAlignment(1, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
    item.setData(0, Qt.ItemDataRole.AccessibleTextRole, f"{one.title}. {state}")
    for column, text in enumerate((one.title, left)):
        item.setText(column, text)
        item.setToolTip(column, plain_tip(f"{one.title}. {state}.\n{one.help}"))
        item.setData(column, Qt.ItemDataRole.ForegroundRole, None if one.left else colour(Tone.MUTED))
