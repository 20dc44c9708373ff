"""Asks what an export is for and where it goes, and says first what is out of date or cannot be done."""

from collections.abc import Callable
from functools import partial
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

from workbench.core.errors import SettingError
from workbench.core.user_folders import documents_folder
from workbench.core.wording import counted
from workbench.export.layout import line_up
from workbench.export.mailing.checking import check_mailing
from workbench.export.merging.plan import plan_merge
from workbench.project.project import Project
from workbench.project.review.outstanding import overruled_stops
from workbench.settings.catalogue import catalogue
from workbench.settings.output import OUTPUT_TABLES
from workbench.ui.dialogs.export_purposes import PRINT, UPDATE, Purpose, PurposeCards, files_for, purpose_of
from workbench.ui.form.captions import problem_text
from workbench.ui.form.controls.basic import RESET_SIZE
from workbench.ui.form.draft import Draft
from workbench.ui.form.editors import editor_for
from workbench.ui.form.row import SettingRow
from workbench.ui.widgets.actions import make_button
from workbench.ui.widgets.notice import Notice
from workbench.ui.widgets.plain_text import plain_label, set_help
from workbench.ui.widgets.theme import Tone, set_look


class ExportDialog(QDialog):
    export_requested = Signal(Path, bool)  # the folder, and whether in the input's own layout
    run_requested = Signal()
    queue_requested = Signal()
    setting_requested = Signal(str)

    def __init__(
        self, parent: QWidget, project: Project, draft: Draft, purpose: Purpose | None, unanswered: int
    ) -> None:
        """With no `purpose`, it starts from the files that the settings name. `unanswered` is of the review queue."""
        super().__init__(parent)
        self.setWindowTitle("Export")
        self.setMinimumWidth(680)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._draft, self._project, self._before = draft, project, draft.settings.output
        self._suggested = _unused_folder(project)
        self._out_of_date = project.out_of_date
        self.caution, self.occupied, self.problem, self.other_channel = Notice(), Notice(), Notice(), Notice()
        if self._out_of_date:
            text = f"These results are out of date. {self._out_of_date} The files would hold the last run's results."
            self.caution.tell(text, Tone.WARNING, [("Run again", partial(self._leave, self.run_requested.emit))])
        elif unanswered:
            text = f"The review queue has {counted(unanswered, 'unanswered case')}. Each stays as the run left it."
            self.caution.tell(text, Tone.ACCENT, [("Review", partial(self._leave, self.queue_requested.emit))])
        self.folder = QLineEdit(str(self._suggested))
        set_help(self.folder, "Folder", "Where the files go. It is made if it is not there.")
        self.folder.textChanged.connect(self._check_folder)
        self.purposes, self.summary = PurposeCards(), plain_label(wrap=True)
        self.purposes.chosen.connect(self._choose_purpose)
        self.set_up_button = make_button("", self._set_up, "Close this, and show those settings", look="link")
        self.files, self.format, self.fill_blanks, self.salutations, self.client, self.job_name = (
            SettingRow(draft, editor_for(catalogue()[f"output.{name}"], draft))
            for name in ("files", "format", "fill_blanks", "salutations", "client", "job_name")
        )
        self.own_layout = QCheckBox("Write in the first list's own format")
        set_help(self.own_layout, "The input's own layout", "Keep the first list's format, separator and encoding.")
        self.own_layout.toggled.connect(self.format.setDisabled)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.export_button = buttons.addButton("Export", QDialogButtonBox.ButtonRole.AcceptRole)
        self.export_button.setDefault(True)
        buttons.accepted.connect(self._export)
        buttons.rejected.connect(self.reject)
        self._lay_out(_headline(project), buttons)
        if purpose and purpose is not purpose_of(self._before.files):
            self._choose_purpose(purpose)
        draft.updated.connect(self._follow_draft)
        self._follow_draft()
        self.folder.setFocus()

    def reject(self) -> None:
        """Looking at another purpose and cancelling leaves the choice of files as it was."""
        super().reject()
        self._draft.set("output.files", self._before.files)
        self._draft.set("output.fill_blanks", self._before.fill_blanks)

    def _lay_out(self, headline: str, buttons: QDialogButtonBox) -> None:
        heading = plain_label(headline, wrap=True)
        set_look(heading, "heading")
        summary, place, options, details = QHBoxLayout(), QHBoxLayout(), QHBoxLayout(), QVBoxLayout()
        summary.addWidget(self.summary, 1)
        summary.addWidget(self.set_up_button)
        place.addWidget(plain_label("Folder"))
        place.addWidget(self.folder)
        place.addWidget(make_button("Browse…", self._browse, "Choose the folder"))
        for widget in self.format, self.client, self.job_name, self.own_layout, self.fill_blanks, self.salutations:
            details.addWidget(widget)
        self.own_layout.setMinimumHeight(RESET_SIZE)  # as the rows around it are
        details.addStretch()
        details.setSpacing(5)
        options.setSpacing(24)
        options.addWidget(self.files, 1, Qt.AlignmentFlag.AlignTop)
        options.addLayout(details, 1)
        column = QVBoxLayout(self)
        column.setContentsMargins(16, 16, 16, 12)
        column.setSpacing(10)
        notices = self.problem, self.other_channel
        for part in self.caution, heading, self.purposes, summary, *notices, place, self.occupied, options:
            column.addLayout(part) if isinstance(part, QHBoxLayout) else column.addWidget(part)
        column.addStretch()
        column.addWidget(buttons)

    def _choose_purpose(self, purpose: Purpose) -> None:
        if purpose is PRINT:
            self.own_layout.setChecked(False)
        self._draft.set("output.files", files_for(purpose, self._draft.settings.output.files))
        if purpose_of(self._before.files) is not UPDATE:
            # A CRM deletes the drops, and with them any value that only they hold.
            self._draft.set("output.fill_blanks", purpose is UPDATE or self._before.fill_blanks)

    @Slot()
    def _follow_draft(self) -> None:
        settings = self._draft.settings
        purpose = purpose_of(settings.output.files)
        self.purposes.buttons[purpose].setChecked(True)
        self.summary.setText(purpose.summary(settings))
        self.set_up_button.setText(purpose.invitation)
        self.set_up_button.setAccessibleName(purpose.invitation)
        for row in self.client, self.job_name:
            row.setEnabled("report" in settings.output.files)
        self.own_layout.setVisible(purpose is not PRINT or self.own_layout.isChecked())
        self.salutations.setVisible(purpose is not PRINT)
        if fault := _first_fault(self._project, self._draft):
            name, text = fault
            self.problem.tell(text, Tone.DANGER, [("Show the setting", partial(self._leave_for, name))])
        self.problem.setVisible(fault is not None)
        self._check_channel(purpose)
        self._check_folder()

    def _check_channel(self, purpose: Purpose) -> None:
        assert self._project.result
        channel = self._project.result.stops.channel
        if mismatched := purpose is PRINT and channel != "post":
            text = f"The run was for {channel}, so those who refuse only post, or have gone away, are in this mailing."
            self.other_channel.tell(text, Tone.DANGER, [("Show the setting", partial(self._leave_for, "channel"))])
        self.other_channel.setVisible(mismatched)

    def _set_up(self) -> None:
        self._leave_for(purpose_of(self._draft.settings.output.files).setting)

    def _leave_for(self, setting: str) -> None:
        self._leave(partial(self.setting_requested.emit, setting))

    def _leave(self, then: Callable[[], None]) -> None:
        self.done(QDialog.DialogCode.Rejected)
        then()

    def _chosen_folder(self) -> Path:
        typed = self.folder.text().strip().strip('"')  # Windows quotes a copied path
        return self._suggested.parent / expanduser(typed)  # noqa: PTH111 (Path.expanduser raises on an unknown user)

    @Slot()
    def _check_folder(self) -> None:
        stems = dict.fromkeys([*self._draft.settings.output.files, "cleaned", "summary"])
        patterns = [f"{stem}.*" for stem in stems] + ["mailing_*.*"] * ("mailing" in stems)
        names = [name for pattern in patterns for name in glob(pattern, root_dir=self._chosen_folder())]  # noqa: PTH207
        if replaces := bool(names):
            text = (
                f"This folder already holds {', '.join(names)}. "
                "A file of the same name will be replaced, and the rest of an earlier export removed."
            )
            self.occupied.tell(text, Tone.WARNING)
        self.occupied.setVisible(replaces)
        self.export_button.setText("Export anyway" if self._out_of_date else "Replace" if replaces else "Export")
        self.export_button.setEnabled(bool(self.folder.text().strip()) and self.problem.isHidden())

    def _browse(self) -> None:
        if folder := QFileDialog.getExistingDirectory(self, "Export to", str(self._chosen_folder().parent)):
            self.folder.setText(folder)

    def _export(self) -> None:
        self.accept()
        self.export_requested.emit(self._chosen_folder(), self.own_layout.isChecked())


def _first_fault(project: Project, draft: Draft) -> tuple[str, str] | None:
    """The setting that stops the export, and why. An edit that was refused counts, since the files would ignore it."""
    assert project.review
    settings, lists = draft.settings, project.review.cells.lists
    tables = [table for table in OUTPUT_TABLES if table != "mailing" or "mailing" in settings.output.files]
    for name, problem in draft.problems.items():
        if name.partition(".")[0] in tables:
            return name, problem_text(problem, name)
    try:
        check_mailing(settings, [one.mailing for one in lists])
        plan_merge(line_up(lists), settings)
    except SettingError as fault:
        return fault.setting, problem_text(fault)
    return None


def _headline(project: Project) -> str:
    assert project.review
    counts = project.review.counts
    left_out = {"dropped": counts.drop, "suppressed": counts.suppressed, "excluded": counts.excluded}
    reasons = ", ".join(f"{number:,} {reason}" for reason, number in left_out.items() if number)
    kept = f"{counted(counts.cleaned, 'row')} kept, of {counts.rows:,}" + (f": {reasons}." if reasons else ".")
    return " ".join([kept, *(notice.text for notice in overruled_stops(project.review))])


def work_stem(project: Project) -> Path:
    """A folder and a name for what is saved from a project: beside its first list, unless that is the sample."""
    first = next((Path(one.path) for one in project.settings.sources if one.role != "suppress"), Path("lists"))
    is_elsewhere = not first.is_absolute() or first.is_relative_to(str(files("workbench.resources")))
    name = first.stem.rstrip(". ") or "cleaned"  # on Windows, a folder's name cannot end in these
    return (documents_folder() if is_elsewhere else first.parent) / name


def _unused_folder(project: Project) -> Path:
    """A new folder, so that accepting the suggestion replaces nothing."""
    endings = chain([""], (f"-{number}" for number in count(2)))
    stem = work_stem(project)
    return next(folder for ending in endings if not lexists(folder := Path(f"{stem}-deduped{ending}")))
