"""The printer's file as it will be written: its counts, its rows, and the envelope of any one."""

from collections.abc import Callable

from PySide6.QtCore import Qt, Signal, Slot
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QStackedWidget, QTabBar, QVBoxLayout, QWidget

from workbench.core.errors import InputError, SettingError
from workbench.core.progress import Progress
from workbench.core.wording import counted
from workbench.export.mailing.records import Records
from workbench.project.project import Project
from workbench.ui.dialogs.tools.table_view import ArrowView
from workbench.ui.form.captions import problem_text
from workbench.ui.mailing.envelope import Envelope
from workbench.ui.mailing.preview import VIEWS, Preview
from workbench.ui.mailing.previewer import Previewer
from workbench.ui.mailing.tally import Tally
from workbench.ui.widgets.actions import icon_button, make_button
from workbench.ui.widgets.notice import Notice
from workbench.ui.widgets.plain_text import plain_label
from workbench.ui.widgets.theme import Tone

_TALLY_WIDTH = 270


class MailingPage(QStackedWidget):
    run_requested = Signal()
    setting_requested = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._project: Project | None = None
        self._is_running = False
        self.preview: Preview | None = None
        self.waiting = plain_label(tone=Tone.MUTED)
        self.run_button = make_button("Run", self.run_requested.emit, "Find the duplicates", look="primary")
        self.notice, self.envelope, self.tally = Notice(), Envelope(), Tally()
        self.greeting, self.about, self.place = plain_label(), plain_label(tone=Tone.MUTED), plain_label()
        self.views = QTabBar(expanding=False)
        self.views.setAccessibleName("Rows to show")
        for title in VIEWS:
            self.views.addTab(title)
        self.previous_button = icon_button("arrow-left", "Previous envelope", lambda: self._step(-1))
        self.next_button = icon_button("arrow-right", "Next envelope", lambda: self._step(1))
        self.table = ArrowView("The printer's file")
        self.table.setSelectionBehavior(ArrowView.SelectionBehavior.SelectRows)
        self.table.selectionModel().currentRowChanged.connect(self._show_piece)
        self.views.currentChanged.connect(lambda: self._show_view(0))
        self._lay_out()
        self._previewer = Previewer(self)
        self._previewer.started.connect(self._show_working)
        self._previewer.finished.connect(self._show)
        self._previewer.failed.connect(self._show_problem)

    def follow(self, project: Project | None, is_running: bool) -> None:
        self._project, self._is_running = project, is_running
        if not project or not project.review or is_running:
            self._forget()
            self.waiting.setText("Running…" if is_running else "Run the job to see its envelopes and counts here.")
            self.run_button.setVisible(not is_running)
            self.setCurrentIndex(0)
        elif self.isVisible():
            self.setCurrentIndex(1)
            self._previewer.follow(project)

    def records_task(self) -> Callable[[Progress], Records] | None:
        project = self._project
        return self._previewer.records_task(project) if project and project.review and not self._is_running else None

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.follow(self._project, self._is_running)

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self._forget()

    def _lay_out(self) -> None:
        self.addWidget(before_run := QWidget())
        column = QVBoxLayout(before_run)
        column.addStretch()
        for widget in self.waiting, self.run_button:
            column.addWidget(widget, 0, Qt.AlignmentFlag.AlignHCenter)
        column.addStretch()
        # A long greeting must not widen the window.
        for label in self.greeting, self.about:
            label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        piece, top, bar = QVBoxLayout(), QHBoxLayout(), QHBoxLayout()
        piece.addWidget(self.envelope)
        piece.addWidget(self.greeting)
        self.tally.setFixedWidth(_TALLY_WIDTH)
        top.setContentsMargins(12, 12, 16, 6)
        top.setSpacing(24)
        piece.setSpacing(6)
        top.addLayout(piece, 1)
        top.addWidget(self.tally)
        bar.setContentsMargins(4, 0, 8, 0)
        bar.addWidget(self.views, 1)
        for part in self.previous_button, self.place, self.next_button:
            bar.addWidget(part)
        self.about.setContentsMargins(12, 4, 12, 4)
        self.addWidget(content := QWidget())
        column = QVBoxLayout(content)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addLayout(top)
        column.addLayout(bar)
        column.addWidget(self.table, 1)
        column.addWidget(self.notice)  # below, so that the buttons stay put when it comes and goes
        column.addWidget(self.about)
        self.setFocusProxy(self.table)

    def _forget(self) -> None:
        self._previewer.forget()
        self._show(None)

    @Slot()
    def _show_working(self) -> None:
        self.tally.setEnabled(False)
        self.about.setText("Working out the mailing…")

    def _show(self, preview: Preview | None) -> None:
        self.preview = preview
        self.tally.show_counts(preview.counts if preview else None)
        self.tally.setEnabled(True)
        if preview and preview.warnings:
            self.notice.tell(" ".join(preview.warnings), Tone.WARNING)
        else:
            self.notice.hide()
        self._show_view(self.table.currentIndex().row())

    def _show_problem(self, problem: InputError) -> None:
        self._show(None)
        name = problem.setting if isinstance(problem, SettingError) else ""
        offers = [("Show the setting", lambda: self.setting_requested.emit(name))] if name else []
        self.notice.tell(problem_text(problem), Tone.DANGER, offers)

    def _show_view(self, row: int) -> None:
        view = self.preview.views[self.views.currentIndex()] if self.preview else None
        columns, across = view.columns if view else [], self.table.horizontalScrollBar().value()
        self.table.show_columns([heading for heading, _ in columns], [cells for _, cells in columns])
        self.about.setText(view.about if view else "")
        self._go_to(min(max(row, 0), self.table.rows.rowCount() - 1))
        self.table.horizontalScrollBar().setValue(across)
        self._show_piece()

    def _step(self, step: int) -> None:
        self._go_to((self.table.currentIndex().row() + step) % self.table.rows.rowCount())

    def _go_to(self, row: int) -> None:
        across = self.table.horizontalScrollBar().value()
        self.table.setCurrentIndex(self.table.rows.index(row, 0))
        self.table.horizontalScrollBar().setValue(across)

    @Slot()
    def _show_piece(self) -> None:
        row, count = self.table.currentIndex().row(), self.table.rows.rowCount()
        for button in self.previous_button, self.next_button:
            button.setEnabled(count > 1)
        if not self.preview or row < 0:
            self.envelope.show_lines([], key_line=self.about.text() if self.preview else "")
            self.greeting.clear()
            self.place.clear()
            return
        proof = self.preview.views[self.views.currentIndex()].file.proof(row)
        lines = list(filter(None, [proof.addressee, *proof.lines]))
        longest = f"longest line {counted(max(map(len, lines), default=0), 'character')}"
        facts = [f"{proof.list_name} {proof.ref}", proof.cell and f"cell {proof.cell}", longest]
        self.envelope.show_lines(lines, self.preview.line_limit, " · ".join(filter(None, facts)))
        self.greeting.setText(f"The letter opens: {proof.salutation}")
        self.place.setText(f"{row + 1:,} of {count:,}")
