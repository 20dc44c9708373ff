"""The notices above the list or grid: what has just happened, and what needs attention."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QUrl, Signal, Slot
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QVBoxLayout, QWidget

from workbench.core.errors import InputError, SettingError
from workbench.core.wording import counted
from workbench.project.review.state import Review
from workbench.ui.form.captions import guarded_text, problem_text
from workbench.ui.widgets.notice import Notice, Offer
from workbench.ui.widgets.theme import Tone
from workbench.ui.window.run_notices import RunNotices
from workbench.ui.window.workspace import Activity, Workspace


class Banners(QWidget):
    run_requested = Signal()
    export_requested = Signal()
    relink_requested = Signal(int)
    setting_requested = Signal(str)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._run_refused = False
        self._exported: tuple[Review | None, str] = None, ""  # what the files hold, and the news of them
        self.news = Notice(closable=True)
        self.state = Notice()  # stays for as long as it is true
        self.lists = Notice(closable=True)  # about a list's role, so a run does not clear it
        self.notices = RunNotices(workspace)
        self.notices.run_requested.connect(self.run_requested)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(1)
        for widget in self.state, self.lists, self.news, self.notices:
            column.addWidget(widget)
        for signal in workspace.replaced, workspace.run_started:
            signal.connect(self.news.hide)
        for signal in workspace.changed, workspace.draft.updated:
            signal.connect(self.refresh)
        workspace.changed.connect(self._tell_export_overtaken)
        workspace.failed.connect(self._tell_failure)
        workspace.cancelled.connect(self._tell_cancelled)
        workspace.exported.connect(self._tell_exported)

    def tell_run_refused(self) -> None:
        """Said only now, because every expression is faulty while it is half typed."""
        self._run_refused = True
        self.refresh()

    @Slot()
    def refresh(self) -> None:
        self._run_refused &= bool(self._workspace.draft.problems)
        text, tone, offers = self._attention()
        if not text:
            self.state.hide()
        elif self.state.isHidden() or text != self.state.label.text():
            self.state.tell(text, tone, offers)

    def _attention(self) -> tuple[str, Tone, Sequence[Offer]]:
        project, run = self._workspace.project, ("Run again", self.run_requested.emit)
        if self._run_refused:
            text = "A setting on the form cannot be used. Correct it or reset it before you run."
            return text, Tone.DANGER, [("Show me", self._show_first_problem)]
        if not project or self._workspace.activity is Activity.RUNNING:
            return "", Tone.ACCENT, ()
        for index, change in project.changed_files():
            path, relink = project.settings.sources[index].path, partial(self.relink_requested.emit, index)
            if change == "missing":
                return f"{path} has been moved or deleted.", Tone.WARNING, [("Find it…", relink)]
            if project.result:
                text = f"{path} has changed since the last run. Your decisions carry over to the next."
                return text, Tone.WARNING, [run, ("Use another file…", relink)]
        if project.out_of_date:
            return f"These results are out of date. {project.out_of_date}", Tone.WARNING, [run]
        return "", Tone.ACCENT, ()

    def _show_first_problem(self) -> None:
        self.setting_requested.emit(next(iter(self._workspace.draft.problems)))

    def _tell_failure(self, problem: InputError, activity: Activity) -> None:
        offers: list[Offer] = []
        if isinstance(problem, SettingError) and activity is Activity.RUNNING:
            offers.append(("Show me", partial(self.setting_requested.emit, problem.setting)))
        elif activity is Activity.EXPORTING:
            offers.append(("Export…", self.export_requested.emit))
        self.news.tell(problem_text(problem), Tone.DANGER, offers)

    def _tell_cancelled(self, activity: Activity) -> None:
        wrote = activity in (Activity.EXPORTING, Activity.SAVING)
        self.news.tell(f"{activity.value} was cancelled. Nothing was {'written' if wrote else 'changed'}.")

    def _tell_exported(self, folder: Path, summary: dict[str, Any]) -> None:
        show = partial(QDesktopServices.openUrl, QUrl.fromLocalFile(folder))
        text = f"Exported to {folder}: {_to_mail_text(summary)}."
        if too_long := summary.get("still_too_long"):
            text += f" Still too long for the layout: {counted(too_long, 'value')}; see long_lines."
        if doubted := summary["in_doubt"]:
            text += f" Still in doubt: {counted(doubted, 'row')}."
        if guarded := summary["guarded_cells"]:
            text += f" {guarded_text(guarded)}"
        self.news.tell(text, Tone.WARNING if too_long else Tone.GOOD, [("Open the folder", show)])
        assert self._workspace.project
        self._exported = self._workspace.project.review, text

    @Slot()
    def _tell_export_overtaken(self) -> None:
        project, (review, text) = self._workspace.project, self._exported
        if review and not (project and project.review is review):
            self._exported = None, ""
            if self.news.isVisible() and self.news.label.text() == text:
                offer = "Export…", self.export_requested.emit
                self.news.tell(
                    "The exported files do not hold the changes that you have made since.", Tone.WARNING, [offer]
                )


def _to_mail_text(summary: dict[str, Any]) -> str:
    if "pieces" not in summary:
        return f"{counted(summary['cleaned'], 'row')} to mail, of {summary['rows']:,}"
    words = {"overseas": "overseas", "unmailable": "unmailable", "unselected": "not selected"}
    apart = [f"{summary[key]:,} {word}" for key, word in words.items() if summary[key]]
    return ", ".join([f"{counted(summary['pieces'], 'piece')} for the printer", *apart])
