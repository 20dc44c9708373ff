"""The group card: a group's rows side by side, with the record that will be exported, and a way to pick its values."""

from collections.abc import Callable
from weakref import WeakSet

from PySide6.QtCore import QModelIndex, QPoint, Qt, QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QCheckBox, QHBoxLayout, QSizePolicy, QVBoxLayout, QWidget

from workbench.core.errors import InputError
from workbench.project.group_record import Field, GroupRecord, GroupRecords
from workbench.project.project import Project
from workbench.project.review.display.rows import Badge, badge, row_count
from workbench.project.review.state import Review, Step
from workbench.settings.output.merge import Merge
from workbench.settings.schema import Settings
from workbench.ui.form.captions import sentence
from workbench.ui.review.card_model import CardModel
from workbench.ui.review.card_table import CardTables
from workbench.ui.review.session import ReviewSession
from workbench.ui.widgets.actions import make_button
from workbench.ui.widgets.plain_text import plain_label, plain_tip, set_help
from workbench.ui.widgets.tasks import Worker
from workbench.ui.widgets.theme import Tone, set_tone

_SIDE_WIDTH = 36  # characters
_PATIENCE_MS = 200  # for which the last card stays, so that moving through groups does not flicker


class GroupCard(QWidget):
    def __init__(self, session: ReviewSession) -> None:
        super().__init__()
        self.setAccessibleName("Group card")
        self._session, self._shown = session, True
        self._row: int | None = None
        self._records: GroupRecords | None = None
        self._asked: tuple[Review, Settings, int] | None = None  # of the card on show, or on its way
        self._prepared: tuple[GroupRecords, Merge] | None = None
        self._followed = WeakSet[Project]()
        self.worker, self.model = Worker(self), CardModel(self)
        self.tables = CardTables(self.model)
        self.message, self.hint = plain_label(wrap=True, tone=Tone.MUTED), plain_label(wrap=True, tone=Tone.MUTED)
        self.use = make_button("Use Value", self._take_value, "Put the ringed value in the record (Enter)")
        self.back = make_button("Back to Rule", self._return_to_rule, "Forget the value picked for this field (Delete)")
        self.differences_first = QCheckBox("Differences first")
        self.differences_first.setChecked(True)
        set_help(self.differences_first, "Differences first", "Put the fields in which the rows differ at the top")
        self._slow = QTimer(self, singleShot=True, interval=_PATIENCE_MS)
        self._lay_out()
        self._connect()
        self._restart()

    def show_row(self, row: int | None) -> None:
        """Show the group of this row, at the level that decides select and drop."""
        self._row = row
        self._refresh()

    def set_shown(self, shown: bool) -> None:
        """For a dock, which is not hidden while another's tab is in front."""
        self._shown = shown
        self._refresh()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._refresh()

    def _lay_out(self) -> None:
        self._body = QWidget()
        side, buttons, body, whole = QVBoxLayout(), QHBoxLayout(), QHBoxLayout(self._body), QVBoxLayout(self)
        buttons.addWidget(self.use)
        buttons.addWidget(self.back)
        side.addLayout(buttons)
        side.addWidget(self.differences_first)
        side.addWidget(self.hint, 1)
        side.setContentsMargins(0, 4, 6, 0)
        self.hint.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.hint.setFixedWidth(max(_SIDE_WIDTH * self.fontMetrics().averageCharWidth(), buttons.sizeHint().width()))
        self.hint.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Ignored)
        self.hint.setAccessibleName("About this value")
        self.message.setAlignment(Qt.AlignmentFlag.AlignCenter)
        body.addWidget(self.tables, 1)
        body.addLayout(side)
        whole.addWidget(self._body)
        whole.addWidget(self.message)
        for layout in body, whole:
            layout.setContentsMargins(0, 0, 0, 0)
        self.setFocusProxy(self.tables)

    def _connect(self) -> None:
        rows = self.tables.rows
        rows.clicked.connect(self._click)
        rows.take_pressed.connect(self._take_value)
        rows.return_pressed.connect(self._return_to_rule)
        rows.selectionModel().currentChanged.connect(self._describe)
        self.tables.merged.clicked.connect(self._point_at)
        self.differences_first.toggled.connect(self._reorder)
        self._slow.timeout.connect(lambda: self._say("Merging this group…"))
        self._session.restarted.connect(self._restart)

    def _restart(self) -> None:
        if (project := self._session.project) and project not in self._followed:
            self._followed.add(project)
            project.subscribe(self._refresh)  # for changes of the settings, as well as steps
        self.worker.cancel()
        self._records = self._prepared = None
        self.show_row(None)

    def _refresh(self) -> None:
        project, row = self._session.project, self._row
        if not project or not self._session.history or row is None or row >= row_count(self._session.review):
            self._give_up("Choose a row to see its group, and the record that will be exported.")
        elif badge(self._session.review, row) is Badge.SUPPRESSOR:
            self._give_up("This is a record of a suppression list. Nothing of it is ever exported.")
        elif not self.worker.busy:
            self._merge(self._session.review, project.settings, row)

    def _merge(self, review: Review, settings: Settings, row: int) -> None:
        asked = self._asked
        if asked and asked[0] is review and asked[1] is settings and asked[2] == row:
            return
        if not self._records or not self._records.serves(review):
            self._records = GroupRecords(review)
        records = self._records
        # The first merge by a rule reads whole columns, so it is done before the card is opened.
        is_prepared = not settings.merge.columns or self._prepared == (records, settings.merge)
        if is_prepared and not (self._shown and self.isVisible()):
            return
        self._asked, self._prepared = (review, settings, row), (records, settings.merge)
        self._slow.start()
        self.worker.start(lambda _: records.of_row(review, settings, row), self._arrive, self._arrive)

    def _arrive(self, outcome: GroupRecord | InputError) -> None:
        self._slow.stop()
        if self._asked and isinstance(outcome, InputError):
            self._say(str(outcome))
        elif self._asked and isinstance(outcome, GroupRecord):
            self._show(outcome)
        self._refresh()

    def _give_up(self, message: str) -> None:
        self._asked = None
        self._slow.stop()
        self._say(message)

    def _say(self, message: str) -> None:
        self.model.show(None, differences_first=False)
        self.message.setText(message)
        self.message.show()
        self._body.hide()

    def _show(self, record: GroupRecord) -> None:
        """Within one group, the ring and the scroll bars stay where they were."""
        model, current, scrolled = self.model, self.tables.rows.currentIndex(), self.tables.scrolled
        stays = model.record and current.isValid() and set(model.record.rows) == set(record.rows)
        place = model.places[current.row()] if stays else None
        model.show(record, differences_first=self.differences_first.isChecked())
        self.message.hide()
        self._body.show()
        if place in model.places:
            self.tables.go_to(model.index(model.places.index(place), current.column()), scrolled)
        else:
            position = record.rows.index(self._row) if self._row in record.rows[1:] else min(1, len(record.rows) - 1)
            self.tables.go_to(model.index(0, 1 + position), QPoint())
        self._describe()

    def _reorder(self) -> None:
        if record := self.model.record:
            self.model.show(None, differences_first=False)
            self._show(record)

    def _describe(self) -> None:
        record, index = self.model.record, self.tables.rows.currentIndex()
        if not record or not index.isValid():
            self.hint.clear()
            self.use.setEnabled(False)
            self.back.setEnabled(False)
            return
        field = self.model.field(index.row())
        self.use.setEnabled(not record.why_not(field, index.column() - 1))
        self.back.setEnabled(bool(field.picked))
        problem = sentence(record.problem) or field.fault
        self._hint(problem or self.model.explain(index), Tone.DANGER if problem else Tone.MUTED)

    def _hint(self, text: str, tone: Tone) -> None:
        self.hint.setText(text)
        self.hint.setToolTip(plain_tip(text))
        set_tone(self.hint, tone)

    def _point_at(self, merged: QModelIndex) -> None:
        """A click on the merged record rings the value that it came from."""
        givers = self.model.field(merged.row()).givers
        self.tables.rows.setCurrentIndex(self.model.index(merged.row(), 1 + min(givers, default=0)))
        self.tables.rows.setFocus()

    def _click(self, index: QModelIndex) -> None:
        """A click that would change nothing, as when it only brings the keyboard here, decides nothing."""
        record, field = self.model.record, self.model.field(index.row())
        if record and any(
            one.fault or one.cells[index.column() - 1] != one.merged for one in record.fields_of(field.unit)
        ):
            self._take_value()

    def _take_value(self) -> None:
        position = self.tables.rows.currentIndex().column() - 1
        self._decide(
            lambda record, field: (
                None if field.by_hand and position in field.givers else record.take_value(field, position)
            )
        )

    def _return_to_rule(self) -> None:
        self._decide(lambda record, field: record.return_to_rule(field))

    def _decide(self, plan: Callable[[GroupRecord, Field], Step | None]) -> None:
        """Only on a card that is up to date: the operator must have seen what they decide on."""
        record, index = self.model.record, self.tables.rows.currentIndex()
        if not record or not index.isValid() or self.worker.busy or record.review is not self._session.review:
            return
        try:
            step = plan(record, self.model.field(index.row()))
        except InputError as refusal:
            self._hint(str(refusal), Tone.WARNING)
            return
        if step:
            self._session.take(lambda _: step)
