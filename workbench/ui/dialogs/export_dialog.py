"""Asks where to export and which files, and says first if the results are out of date."""

from glob import glob
from importlib.resources import files
from itertools import chain, count
from os.path import expanduser, lexists
from pathlib import Path

from PySide6.QtCore import Qt, Signal, Slot
from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QHBoxLayout,
    QLineEdit,
    QVBoxLayout,
    QWidget,
)

from workbench.core.user_folders import documents_folder
from workbench.core.wording import counted
from workbench.project.project import Project
from workbench.settings.catalogue import catalogue
from workbench.ui.form.controls.editors import editor_for
from workbench.ui.form.draft import Draft
from workbench.ui.form.row import SettingRow
from workbench.ui.widgets.actions import make_button
from workbench.ui.widgets.notice import Notice
from workbench.ui.widgets.plain_text import plain_label, set_help
from workbench.ui.widgets.theme import Tone, set_look


class ExportDialog(QDialog):
    export_requested = Signal(Path, bool)  # the folder, and whether in the input's own layout
    run_requested = Signal()

    def __init__(self, parent: QWidget, project: Project, draft: Draft) -> None:
        super().__init__(parent)
        self.setWindowTitle("Export")
        self.setMinimumWidth(540)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._draft = draft
        self._suggested = _unused_folder(project)
        self._out_of_date = project.out_of_date
        self.stale, self.occupied = Notice(), Notice()
        if self._out_of_date:
            text = f"These results are out of date. {self._out_of_date} The files would hold the last run's results."
            self.stale.tell(text, Tone.WARNING, [("Run again", self._run_again)])
        self.folder = QLineEdit(str(self._suggested))
        set_help(self.folder, "Folder", "Where the files go. It is made if it is not there.")
        self.folder.textChanged.connect(self._check_folder)
        self.files, self.format, self.salutations = (
            SettingRow(draft, editor_for(catalogue()[f"output.{name}"], draft))
            for name in ("files", "format", "salutations")
        )
        self.own_layout = QCheckBox("Write in the input's own layout")
        set_help(self.own_layout, "The input's own layout", "Keep the first list's format, separator and encoding.")
        self.own_layout.toggled.connect(self.format.setDisabled)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.export_button = buttons.addButton("Export", QDialogButtonBox.ButtonRole.AcceptRole)
        self.export_button.setDefault(True)
        buttons.accepted.connect(self._export)
        buttons.rejected.connect(self.reject)
        self._lay_out(_headline(project), buttons)
        draft.updated.connect(self._check_folder)
        self._check_folder()
        self.folder.setFocus()

    def _lay_out(self, headline: str, buttons: QDialogButtonBox) -> None:
        heading = plain_label(headline, wrap=True)
        set_look(heading, "heading")
        place = QHBoxLayout()
        place.addWidget(plain_label("Folder"))
        place.addWidget(self.folder)
        place.addWidget(make_button("Browse…", self._browse, "Choose the folder"))
        column = QVBoxLayout(self)
        column.setContentsMargins(16, 16, 16, 12)
        column.setSpacing(10)
        column.addWidget(self.stale)
        column.addWidget(heading)
        column.addLayout(place)
        for widget in self.occupied, self.files, self.format, self.own_layout, self.salutations:
            column.addWidget(widget)
        column.addWidget(plain_label("The Output tab has more options.", tone=Tone.MUTED))
        column.addStretch()
        column.addWidget(buttons)

    def _chosen_folder(self) -> Path:
        typed = self.folder.text().strip().strip('"')  # Windows quotes a copied path
        return self._suggested.parent / expanduser(typed)  # noqa: PTH111 (Path.expanduser raises on an unknown user)

    @Slot()
    def _check_folder(self) -> None:
        stems = dict.fromkeys([*self._draft.settings.output.files, "cleaned", "summary"])
        names = [name for stem in stems for name in glob(f"{stem}.*", root_dir=self._chosen_folder())]  # noqa: PTH207
        if replaces := bool(names):
            text = (
                f"This folder already holds {', '.join(names)}. "
                "A file of the same name will be replaced, and the rest of an earlier export removed."
            )
            self.occupied.tell(text, Tone.WARNING)
        self.occupied.setVisible(replaces)
        self.export_button.setText("Export anyway" if self._out_of_date else "Replace" if replaces else "Export")
        self.export_button.setEnabled(bool(self.folder.text().strip()))

    def _browse(self) -> None:
        if folder := QFileDialog.getExistingDirectory(self, "Export to", str(self._chosen_folder().parent)):
            self.folder.setText(folder)

    def _export(self) -> None:
        self.accept()
        self.export_requested.emit(self._chosen_folder(), self.own_layout.isChecked())

    def _run_again(self) -> None:
        self.reject()
        self.run_requested.emit()


def _headline(project: Project) -> str:
    assert project.review
    counts = project.review.counts
    left_out = {"dropped": counts.drop, "suppressed": counts.suppressed, "excluded": counts.excluded}
    reasons = ", ".join(f"{number:,} {reason}" for reason, number in left_out.items() if number)
    return f"{counted(counts.cleaned, 'row')} to mail, of {counts.rows:,}" + (f": {reasons}." if reasons else ".")


def work_stem(project: Project) -> Path:
    """A folder and a name for what is saved from a project: beside its first list, unless that is the sample."""
    first = next((Path(one.path) for one in project.settings.sources if one.role != "suppress"), Path("lists"))
    is_elsewhere = not first.is_absolute() or first.is_relative_to(str(files("workbench.resources")))
    return (documents_folder() if is_elsewhere else first.parent) / first.stem


def _unused_folder(project: Project) -> Path:
    """A new folder, so that accepting the suggestion replaces nothing."""
    endings = chain([""], (f"-{number}" for number in count(2)))
    stem = work_stem(project)
    return next(folder for ending in endings if not lexists(folder := Path(f"{stem}-deduped{ending}")))
