"""The main window: it lays out the parts and passes messages between them."""

from pathlib import Path
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QEvent, QMimeData, QSize, Qt, Slot
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDragLeaveEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QDockWidget, QMainWindow, QMessageBox, QStackedWidget, QVBoxLayout, QWidget

from workbench.core.errors import InputError
from workbench.engine import Notice
from workbench.settings.schema import Settings
from workbench.ui.dialogs.export_dialog import ExportDialog
from workbench.ui.dialogs.export_purposes import PRINT
from workbench.ui.form.dedupe_form import DedupeForm
from workbench.ui.mailing.page import MailingPage
from workbench.ui.preferences import APPLICATION_NAME, Preferences
from workbench.ui.results.browser import Mode
from workbench.ui.widgets.plain_text import plain_label
from workbench.ui.widgets.tasks import Worker
from workbench.ui.widgets.theme import Theme, Tone, apply_theme
from workbench.ui.window.banners import Banners
from workbench.ui.window.commands import Commands
from workbench.ui.window.documents import Documents
from workbench.ui.window.preview_page import PreviewPage
from workbench.ui.window.reruns import Reruns
from workbench.ui.window.results_page import ResultsPage
from workbench.ui.window.room import Room
from workbench.ui.window.run_bar import RunBar
from workbench.ui.window.start_page import StartPage
from workbench.ui.window.suppression_offers import SuppressionOffers
from workbench.ui.window.workspace import Activity, Workspace

_FIRST_SIZE = QSize(1500, 900)


class MainWindow(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.setAcceptDrops(True)
        self.preferences = Preferences()
        self.workspace = Workspace(self)
        self.documents = Documents(self, self.workspace, self.preferences)
        self.form = DedupeForm(self.workspace.draft)
        self.form_dock = QDockWidget("Settings")
        self.form_dock.setObjectName("form")
        self._room = Room(self, self.form_dock)
        self.banners = Banners(self.workspace)
        # First, so that a suppression file is never offered as a newer copy of a list to mail.
        self._suppression_offers = SuppressionOffers(self.workspace, self.banners.lists)
        self._reruns = Reruns(self.workspace, self.preferences, self.banners.news)
        self.start = StartPage()
        self.preview = PreviewPage(self.workspace, self.form.lists)
        self.results = ResultsPage(self.workspace)
        self.mailing = MailingPage()
        self.workspace.draft.records_task = self.mailing.records_task
        self.pages = QStackedWidget()
        self.commands = Commands(self, self.workspace, self.documents, self.form, self.form_dock, self.results)
        self.commands.themes[self.preferences.theme].setChecked(True)
        self._saved_in = plain_label(tone=Tone.MUTED)
        self._saved_in.setContentsMargins(0, 0, 6, 0)
        self._remembered: Path | None = None
        self._has_exported = False  # this project, since it was opened
        self._lay_out()
        self._connect_commands()
        self._connect_parts()
        self._built_in_layout = self.saveState(), self.results.saveState()
        if not self.restoreGeometry(self.preferences.layout("geometry")) and self.size() != _FIRST_SIZE:
            self.setWindowState(Qt.WindowState.WindowMaximized)  # a small screen has no room to spare
        self.restoreState(self.preferences.layout("window"))
        self.results.restoreState(self.preferences.layout("results"))
        self._take_project()
        self._follow_project()

    def run(self) -> None:
        if self.workspace.draft.problems:
            self.banners.tell_run_refused()
            self.reveal_setting(next(iter(self.workspace.draft.problems)))
        elif self.commands.run.isEnabled():
            self.workspace.run()

    def ask_to_export(self) -> None:
        if self.workspace.project and self.commands.export.isEnabled():
            settings, plain = self.workspace.draft.settings, Settings()
            is_set_up = settings.mailing != plain.mailing and settings.output.files == plain.output.files
            for_print = self.pages.currentWidget() is self.mailing or (is_set_up and not self._has_exported)
            purpose = PRINT if for_print else None
            unanswered = self.results.panel.unanswered
            self.export_dialog = ExportDialog(self, self.workspace.project, self.workspace.draft, purpose, unanswered)
            self.export_dialog.queue_requested.connect(self._show_queue)
            self.export_dialog.setting_requested.connect(self.reveal_setting)
            self.export_dialog.export_requested.connect(self.workspace.export)
            self.export_dialog.run_requested.connect(self.run)
            self.export_dialog.open()

    def ask_to_reset(self) -> None:
        question = "Put every setting back to its built-in default? The lists and your decisions stay."
        if QMessageBox.question(self, "Reset all settings", question) == QMessageBox.StandardButton.Yes:
            self.workspace.apply(replace(Settings(), sources=self.workspace.draft.settings.sources))

    def show_preview(self) -> None:
        self._room.give_back()
        self.pages.setCurrentWidget(self.preview)
        self.commands.show_preview.setChecked(True)

    @Slot()
    def show_results(self) -> None:
        if self.pages.currentWidget() is self.mailing:
            self._room.take()  # the Mailing tab is of no use beside the results
        self.pages.setCurrentWidget(self.results)
        self.commands.show_results.setChecked(True)

    def show_mailing(self) -> None:
        self.show_form_tab("Mailing")

    def show_form_tab(self, title: str) -> None:
        self.form_dock.show()
        self.form.setCurrentWidget(self.form.tabs[title])
        self.form.setFocus()
        self._follow_form_tab()

    def reveal_setting(self, name: str) -> None:
        self.form_dock.show()
        self.form.reveal(name)
        self._follow_form_tab()

    def choose_theme(self, theme: Theme) -> None:
        self.preferences.theme = theme
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        apply_theme(application, theme)

    def reset_layout(self) -> None:
        self.restoreState(self._built_in_layout[0])
        self.results.restoreState(self._built_in_layout[1])
        self.results.panel.columns.arranger.reset()
        self.form_dock.setVisible(self.workspace.project is not None)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if _dropped_files(event.mimeData()) and not self.workspace.is_writing:
            # Accepting a proposed move would tell a file manager to delete the file.
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()
            self.start.show_drag(True)

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        self.start.show_drag(False)

    def dropEvent(self, event: QDropEvent) -> None:
        self.start.show_drag(False)
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        self.documents.open(_dropped_files(event.mimeData()), add=True)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():
            self.banners.refresh()  # a list may have been edited or moved meanwhile

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.workspace.is_writing:
            question = f"{self.workspace.activity.value} has not finished. Stop it and quit?"
            if QMessageBox.question(self, APPLICATION_NAME, question) != QMessageBox.StandardButton.Yes:
                event.ignore()
                return
        self.preferences.save_layout("geometry", self.saveGeometry())
        self.preferences.save_layout("window", self.saveState())
        self.preferences.save_layout("results", self.results.saveState())
        self.workspace.close()
        self.results.panel.shut_down()
        for worker in self.findChildren(Worker):
            worker.cancel()

    def _lay_out(self) -> None:
        for page in self.start, self.preview, self.results, self.mailing:
            self.pages.addWidget(page)
        centre = QWidget()
        column = QVBoxLayout(centre)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(self.banners)
        column.addWidget(self.pages, 1)
        self.setCentralWidget(centre)
        self.form_dock.setWidget(self.form)
        self.addDockWidget(Qt.DockWidgetArea.LeftDockWidgetArea, self.form_dock)
        do = self.commands
        steps = [
            do.open,
            do.save,
            None,
            do.show_form,
            do.show_preview,
            do.run,
            do.show_results,
            do.show_mailing,
            do.export,
        ]
        self.run_bar = RunBar(self.workspace, steps, do.run, do.cancel)
        self.addToolBar(self.run_bar)
        self.statusBar().addPermanentWidget(self._saved_in)
        self.resize((self.screen().availableSize() * 0.9).boundedTo(_FIRST_SIZE))

    def _connect_commands(self) -> None:
        commands = self.commands
        commands.run_requested.connect(self.run)
        commands.export_requested.connect(self.ask_to_export)
        commands.settings_reset_requested.connect(self.ask_to_reset)
        commands.preview_requested.connect(self.show_preview)
        commands.results_requested.connect(self.show_results)
        commands.mailing_requested.connect(self.show_mailing)
        commands.form_tab_requested.connect(self.show_form_tab)
        commands.layout_reset_requested.connect(self.reset_layout)
        commands.notices_requested.connect(self.banners.notices.show_all)
        commands.theme_chosen.connect(self.choose_theme)
        commands.show_preview.triggered.connect(lambda: self.preview.panel.table.setFocus())
        commands.show_results.triggered.connect(lambda: self.results.panel.setFocus())

    def _connect_parts(self) -> None:
        workspace, documents, lists = self.workspace, self.documents, self.form.lists
        workspace.replaced.connect(self._take_project)
        workspace.changed.connect(self._follow_project)
        self.results.warned.connect(self.show_results)
        workspace.run_finished.connect(self._show_new_results)
        workspace.exported.connect(self._note_export)
        workspace.failed.connect(self._show_unreadable_list)
        documents.told.connect(self.banners.news.tell)
        documents.list_opened.connect(self._reruns.consider)
        documents.mail_lists_added.connect(self._suppression_offers.consider)
        self._suppression_offers.roles_set.connect(lists.put_in_order)
        self.start.files_requested.connect(lambda: documents.ask_to_open(add=True))
        self.start.sample_requested.connect(documents.open_sample)
        self.start.recent_chosen.connect(lambda path: documents.open([path]))
        lists.add_requested.connect(documents.ask_for_lists)
        lists.relink_requested.connect(documents.ask_to_relink)
        lists.preview_requested.connect(self.show_preview)
        self.form.currentChanged.connect(self._follow_form_tab)
        self.mailing.run_requested.connect(self.run)
        self.mailing.setting_requested.connect(self.reveal_setting)
        self.banners.run_requested.connect(self.run)
        self.banners.export_requested.connect(self.ask_to_export)
        self.banners.relink_requested.connect(documents.ask_to_relink)
        self.banners.setting_requested.connect(self.reveal_setting)
        self.banners.notices.rows_requested.connect(self._show_rows)
        self.banners.notices.all_rows_requested.connect(self._show_all_rows)
        self.results.panel.filters.limit_changed.connect(self.banners.notices.forget_rows)
        self.results.panel.setting_proposed.connect(self._run_with_value)
        self.results.panel.run_requested.connect(self.run)
        self.results.panel.settings_proposed.connect(self._run_with)
        self.results.key_statistics.remedy_chosen.connect(self._run_with_value)

    @Slot()
    def _take_project(self) -> None:
        project, self._has_exported = self.workspace.project, False
        self._room.give_back()
        self.form_dock.setVisible(project is not None)
        self.form.setCurrentIndex(0)
        if project and project.result:
            self.show_results()
            self._room.take()
        else:
            self.show_preview()

    @Slot()
    def _follow_project(self) -> None:
        project = self.workspace.project
        sources = project.settings.sources if project else ()
        path = project.path if project else None
        is_named = bool(project and path and not project.is_automatic)
        if path and path != self._remembered:
            self._remembered = path
            self.preferences.remember(path)
        name = path.stem if path and is_named else f"Untitled ({Path(sources[0].path).name})" if sources else ""
        self.setWindowTitle(f"{name} – {APPLICATION_NAME}" if name else APPLICATION_NAME)
        self._saved_in.setText(f"Saved in {path.name}" if path and is_named else "Saved as you work" if path else "")
        self.form.lists.show_loaded(project.lists if project else ())
        self.mailing.follow(project, self.workspace.activity is Activity.RUNNING)
        if not sources:
            self.start.show_recent(self.documents.recent())
            self.pages.setCurrentWidget(self.start)
            self.start.setFocus()
        elif self.pages.currentWidget() is self.start:
            self.show_preview()

    @Slot()
    def _follow_form_tab(self) -> None:
        """The Mailing tab brings its preview, which stays until another page is asked for."""
        if self.form.currentWidget() is self.form.tabs["Mailing"] and self.commands.show_mailing.isEnabled():
            self.pages.setCurrentWidget(self.mailing)
            self.commands.show_mailing.setChecked(True)

    def _note_export(self) -> None:
        self._has_exported = True

    def _show_new_results(self) -> None:
        if self.pages.currentWidget() is self.mailing:
            return
        self.show_results()
        # Not if the user went on editing the form during the run: their next letter would overwrite a cell.
        draft = self.workspace.draft
        if draft.settings == self.workspace.running_settings and not draft.problems:
            self.results.panel.setFocus()
            self._room.take()

    def _show_unreadable_list(self, problem: InputError, activity: Activity) -> None:
        project = self.workspace.project
        if project and activity is Activity.RUNNING:
            unreadable = [index for index, loaded in enumerate(project.lists) if isinstance(loaded, InputError)]
            if unreadable:
                self.form.lists.choose(unreadable[0])
                self.show_preview()

    def _show_rows(self, notice: Notice) -> None:
        self.show_results()
        self.results.panel.show_rows(notice.rows, "The rows of a notice")
        if notice.offer:
            self.results.panel.show_column(notice.offer.list_index, notice.offer.column)

    def _show_queue(self) -> None:
        self.show_results()
        self.results.panel.enter(Mode.QUEUE)

    def _show_all_rows(self) -> None:
        self.show_results()
        self.results.panel.filters.clear()

    def _run_with(self, settings: Settings) -> None:
        self.workspace.apply(settings)
        self.run()

    def _run_with_value(self, name: str, value: Any) -> None:
        self.workspace.draft.set(name, value)
        self.run()


def _dropped_files(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]
