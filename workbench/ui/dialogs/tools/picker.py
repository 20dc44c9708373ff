"""Chooses a file, from the project's lists or from disk, and one of its columns."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QFileDialog, QHBoxLayout, QVBoxLayout, QWidget

from workbench.core.errors import InputError
from workbench.files.limits import SheetProblem
from workbench.files.loading import LoadedList, load_list
from workbench.settings.sources import Source
from workbench.ui.dialogs.file_filters import LIST_FILTER
from workbench.ui.form.controls.basic import SteadyComboBox
from workbench.ui.preferences import Preferences
from workbench.ui.widgets.actions import make_button
from workbench.ui.widgets.plain_text import plain_label, set_help
from workbench.ui.widgets.tasks import Worker
from workbench.ui.widgets.theme import Tone


class Picker(QWidget):
    changed = Signal()

    def __init__(self, name: str, lists: Sequence[LoadedList], first: int = 0) -> None:
        """It starts on `lists[first]`, if there is one."""
        super().__init__()
        self._name = name
        self._files: list[LoadedList | Source] = list(lists)
        self.loaded: LoadedList | None = None
        self.file, self.sheet, self.column = SteadyComboBox(), SteadyComboBox(), SteadyComboBox()
        self.file.setPlaceholderText("Choose a file")
        self.file.addItems([Path(one.mailing.source.path).name for one in lists])
        self.file.setCurrentIndex(first if first < len(lists) else -1)
        self.sheet.setPlaceholderText("Choose a sheet")
        self.headed = QCheckBox("Headings")
        set_help(self.file, name)
        set_help(self.sheet, f"{name}: sheet")
        set_help(self.column, f"{name}: column")
        set_help(self.headed, f"{name}: headings", "The file has a row of headings.")
        self.problem = plain_label(wrap=True, tone=Tone.DANGER)
        self.file.activated.connect(self._show_file)
        self.sheet.activated.connect(lambda: self._read_again(sheet=self.sheet.currentText(), header_row=None))
        self.headed.clicked.connect(lambda headed: self._read_again(header_row=int(headed)))
        self.column.activated.connect(self.changed)
        self.worker = Worker(self)
        self.worker.problem.connect(self._show_problem)
        self._lay_out()
        self._show_file()

    @property
    def chosen(self) -> tuple[LoadedList, str] | None:
        return (self.loaded, self.column.currentText()) if self.loaded else None

    def choose_column(self, name: str) -> None:
        if (place := self.column.findText(name)) >= 0:
            self.column.setCurrentIndex(place)

    def open(self, path: Path) -> None:
        self._files.append(Source(str(path)))
        self.file.addItem(path.name)
        self.file.setCurrentIndex(len(self._files) - 1)
        self._show_file()

    def _lay_out(self) -> None:
        row = QHBoxLayout()
        row.addWidget(self.file, 3)
        self.browse_button = make_button("Browse…", self._browse, f"{self._name}: choose a file")
        row.addWidget(self.browse_button)
        row.addWidget(self.sheet, 2)
        row.addWidget(self.column, 2)
        row.addWidget(self.headed)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addLayout(row)
        column.addWidget(self.problem)

    def _browse(self) -> None:
        if name := QFileDialog.getOpenFileName(self, self._name, str(Preferences().folder), LIST_FILTER)[0]:
            self.open(Path(name))

    def _read_again(self, **options: object) -> None:
        held = self._files[self.file.currentIndex()]
        source = held.mailing.source if isinstance(held, LoadedList) else held
        self._files[self.file.currentIndex()] = replace(source, columns={}, **options)
        self._show_file()

    def _show_file(self) -> None:
        self.worker.cancel()
        held = self._files[self.file.currentIndex()] if self.file.currentIndex() >= 0 else None
        self.loaded = loaded = held if isinstance(held, LoadedList) else None
        wanted = self.column.currentText()
        self.problem.hide()
        self.column.clear()
        self.column.setPlaceholderText("Reading…" if isinstance(held, Source) else "")
        self.column.addItems(list(loaded.mailing.roles) if loaded else [])
        self.column.setCurrentIndex(max(self.column.findText(wanted), 0))
        self.headed.setEnabled(loaded is not None and loaded.read_as.header_row is not None)
        self.headed.setChecked(loaded is not None and loaded.read_as.header_row != 0)
        self._offer_sheets(loaded.read_as.sheets if loaded else (), loaded.read_as.sheet if loaded else None)
        if isinstance(held, Source):
            self.worker.start(partial(load_list, held), self._take)
        self.changed.emit()

    def _take(self, loaded: LoadedList) -> None:
        self._files[self.file.currentIndex()] = loaded
        self._show_file()

    def _show_problem(self, problem: InputError) -> None:
        self.column.setPlaceholderText("")
        self.problem.setText(str(problem))
        self.problem.show()
        self._offer_sheets(problem.sheets if isinstance(problem, SheetProblem) else (), None)

    def _offer_sheets(self, sheets: Sequence[str], chosen: str | None) -> None:
        self.sheet.clear()
        self.sheet.addItems(list(sheets))
        self.sheet.setCurrentIndex(self.sheet.findText(chosen or ""))
        self.sheet.setVisible(len(sheets) > 1)
