"""Find: looks through every list for one typed name or address, allowing for misspellings."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHBoxLayout, QHeaderView, QLineEdit, QTreeWidgetItem, QVBoxLayout, QWidget

from workbench.core.arrays import Ints
from workbench.core.wording import counted
from workbench.project.review.display.rows import is_in_grid, row_summary
from workbench.project.review.display.views import rows_like
from workbench.ui.review.session import ReviewSession
from workbench.ui.widgets.actions import make_button
from workbench.ui.widgets.plain_text import plain_label, set_help
from workbench.ui.widgets.tables import RecordTable
from workbench.ui.widgets.tasks import Worker
from workbench.ui.widgets.theme import Tone

_MOST_SHOWN = 50
_HINT = "Misspellings and nicknames are found too."


class FindPane(QWidget):
    row_chosen = Signal(int)

    def __init__(self, session: ReviewSession) -> None:
        super().__init__()
        self._session, self._rows = session, list[int]()
        self.worker = Worker(self)
        self.text = QLineEdit(placeholderText="Bill Smith, 14 High St, LS1 4AP", clearButtonEnabled=True)
        set_help(self.text, "Name or address", "Type a name, an address or both, and press Enter.")
        self.note = plain_label(_HINT, tone=Tone.MUTED, wrap=True)
        self.found = RecordTable("Rows found", ["Row", "List", "Ref", "Status"])
        self.found.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        row = QHBoxLayout()
        row.addWidget(self.text, 1)
        row.addWidget(make_button("Find", self._find, "Look through every list", icon_name="user-search"))
        row.addWidget(self.note, 1)
        column = QVBoxLayout(self)
        column.setContentsMargins(6, 4, 6, 4)
        column.addLayout(row)
        column.addWidget(self.found)
        self.setFocusProxy(self.text)
        self.text.returnPressed.connect(self._find)
        self.found.itemActivated.connect(self._choose)
        self.worker.problem.connect(lambda problem: self.note.setText(str(problem)))
        session.restarted.connect(self._restart)
        session.stepped.connect(self._list)

    def _restart(self) -> None:
        self.worker.cancel()
        self.setEnabled(self._session.history is not None)
        self._rows = []
        self.found.clear()
        self.note.setText(_HINT)

    def _find(self) -> None:
        if text := self.text.text().strip():
            review, batch = self._session.review, self._session.batch
            self.note.setText("Looking…")
            self.worker.start(lambda progress: rows_like(review, batch, text, progress), self._show)

    def _show(self, rows: Ints) -> None:
        self._rows = rows[:_MOST_SHOWN].tolist()
        more = f"; these are the best {_MOST_SHOWN}" if len(rows) > _MOST_SHOWN else ""
        self.note.setText(
            f"{counted(len(rows), 'row')} found{more}. Enter goes to one." if len(rows) else "No row is like that."
        )
        self._list()
        if (best := self.found.topLevelItem(0)) and self.text.hasFocus():
            self.found.setCurrentItem(best)
            self.found.setFocus()

    def _list(self) -> None:
        summaries = (row_summary(self._session.review, row) for row in self._rows)
        self.found.show_records([(one.text, one.list_name, one.ref, one.badge.value) for one in summaries])

    def _choose(self, item: QTreeWidgetItem) -> None:
        row = self._rows[self.found.indexOfTopLevelItem(item)]
        if not is_in_grid(self._session.review, row):
            self.note.setText("That suppression record stops no row, so it is not in the grid.")
        else:
            self.row_chosen.emit(row)
