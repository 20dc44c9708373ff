"""What the lookup and match-code dialogs share: a form, a run on a worker, a table of results and Save As."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Slot
from PySide6.QtWidgets import QDialog, QFormLayout, QHBoxLayout, QProgressBar, QVBoxLayout, QWidget

from workbench.core.errors import InputError
from workbench.core.progress import Progress
from workbench.tools.tables import ToolResult
from workbench.ui.dialogs.saving import TABLE_KINDS, ask_where_to_save
from workbench.ui.dialogs.tools.table_view import ArrowView
from workbench.ui.form.captions import caption
from workbench.ui.form.controls.basic import SteadyComboBox
from workbench.ui.preferences import Preferences
from workbench.ui.widgets.actions import make_button
from workbench.ui.widgets.plain_text import plain_label, set_help
from workbench.ui.widgets.tasks import Worker
from workbench.ui.widgets.theme import Tone, set_tone

Task = Callable[[Progress], ToolResult]
_KINDS = TABLE_KINDS | {"Parquet (*.parquet)": ".parquet"}


class ToolDialog(QDialog):
    def __init__(self, parent: QWidget, title: str, help_text: str, stem: str) -> None:
        """`stem` is the suggested name of the saved file."""
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(860, 620)
        self.made: ToolResult | None = None
        self._stem = stem
        self.form = QFormLayout()
        self.results = ArrowView("Results")
        self.status = plain_label(wrap=True)
        self._bar = QProgressBar(maximum=1000, textVisible=False)
        self._bar.setAccessibleName("Progress")
        self._bar.setFixedWidth(140)
        self.run_button = make_button("&Run", self.run, "Work out the results", icon_name="play", look="primary")
        self.run_button.setDefault(True)
        self.worker = Worker(self)
        self.stop_button = make_button("S&top", self.worker.stop, "Stop the work under way")
        self.save_button = make_button("&Save As…", self._ask_to_save, "Write the results to a file")
        self.worker.problem.connect(lambda problem: self._say(str(problem), Tone.DANGER))
        self.worker.stopped.connect(lambda: self._say("Stopped.", Tone.MUTED))
        self.worker.progressed.connect(self._show_progress)
        self.worker.busy_changed.connect(self._follow_work)
        self.finished.connect(self._stop_workers)
        self._lay_out(help_text)
        self._follow_work()

    def task(self) -> Task:
        """Raises InputError if the form is not complete."""
        raise NotImplementedError

    def show_made(self, made: ToolResult) -> None:
        self.results.show_columns(made.headings, made.table.columns)

    @Slot()
    def forget_results(self) -> None:
        """The form has changed, so what is on show must not be saved as if it were its outcome."""
        self.worker.cancel()
        self.made = None
        self.results.show_columns((), ())
        self._say("", None)
        self._follow_work()

    def run(self) -> None:
        self.forget_results()
        try:
            self.worker.start(self.task(), self._take)
        except InputError as problem:
            self._say(str(problem), Tone.DANGER)

    def _lay_out(self, help_text: str) -> None:
        buttons = QHBoxLayout()
        buttons.addWidget(self.status, 1)
        close = make_button("Close", self.reject, "Close this window")
        for widget in self._bar, self.stop_button, self.run_button, self.save_button, close:
            buttons.addWidget(widget)
        column = QVBoxLayout(self)
        column.addWidget(plain_label(help_text, wrap=True, tone=Tone.MUTED))
        column.addLayout(self.form)
        column.addWidget(self.results, 1)
        column.addLayout(buttons)

    def _take(self, made: ToolResult) -> None:
        self.made = made
        self.show_made(made)
        self._say(made.report, None)
        self._follow_work()

    def _ask_to_save(self) -> None:
        suggested = Preferences().folder / f"{self._stem}.csv"
        try:
            path = ask_where_to_save(self, "Save the results", suggested, _KINDS)
        except InputError as problem:
            self._say(str(problem), Tone.DANGER)
            return
        if path and self.made:
            self.worker.start(partial(self.made.write, path), lambda _: self._say(f"Written to {path}", Tone.GOOD))

    def _show_progress(self, stage: str, done: float) -> None:
        self._say(f"{stage}…", Tone.MUTED)
        self._bar.setValue(round(done * self._bar.maximum()))

    def _follow_work(self) -> None:
        self._bar.setValue(0)
        self._bar.setVisible(self.worker.busy)
        self.stop_button.setVisible(self.worker.busy)
        self.save_button.setEnabled(self.made is not None and not self.worker.busy)

    def _stop_workers(self) -> None:
        for worker in self.findChildren(Worker):
            worker.cancel()

    def _say(self, text: str, tone: Tone | None) -> None:
        self.status.setText(text)
        set_tone(self.status, tone)


def choice_box(name: str, help_text: str, choices: tuple[str, ...]) -> SteadyComboBox:
    """Each item's data is its word."""
    box = SteadyComboBox()
    box.setSizeAdjustPolicy(SteadyComboBox.SizeAdjustPolicy.AdjustToContents)
    for choice in choices:
        box.addItem(caption(choice), choice)
    set_help(box, name, help_text)
    return box


def side_by_side(*parts: QWidget | str) -> QHBoxLayout:
    row = QHBoxLayout()
    for part in parts:
        row.addWidget(plain_label(part) if isinstance(part, str) else part)
    row.addStretch()
    return row
