"""The window's commands, their menus, and when each can be used."""

from collections.abc import Iterable
from functools import partial
from importlib.metadata import version

from PySide6.QtCore import QObject, Signal, Slot
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QDockWidget, QMainWindow, QMenu, QMessageBox

from workbench.ui.dialogs.manual import Manual
from workbench.ui.dialogs.shortcuts_dialog import ShortcutsDialog
from workbench.ui.form.dedupe_form import DedupeForm
from workbench.ui.preferences import APPLICATION_NAME
from workbench.ui.widgets.actions import make_action
from workbench.ui.widgets.icons import icon
from workbench.ui.widgets.plain_text import plain_caption
from workbench.ui.widgets.theme import Theme
from workbench.ui.window.documents import Documents
from workbench.ui.window.results_page import ResultsPage
from workbench.ui.window.tools_menu import ToolCommands
from workbench.ui.window.workspace import Activity, Workspace

_CARD_KEYS = ("Use This Value\tEnter", "Back to the Rule\tDelete")  # which are in no menu


class Commands(QObject):
    """A command acts on the parts that it is given, and asks by a signal for what only the window can do."""

    run_requested = Signal()
    export_requested = Signal()
    settings_reset_requested = Signal()
    preview_requested = Signal()
    results_requested = Signal()
    mailing_requested = Signal()
    form_tab_requested = Signal(str)  # its title
    layout_reset_requested = Signal()
    notices_requested = Signal()
    theme_chosen = Signal(object)

    def __init__(
        self,
        window: QMainWindow,
        workspace: Workspace,
        documents: Documents,
        form: DedupeForm,
        form_dock: QDockWidget,
        results: ResultsPage,
    ) -> None:
        super().__init__(window)
        self._window, self._workspace, self._documents = window, workspace, documents
        self._form, self._form_dock, self._results = form, form_dock, results
        self._make_file_commands()
        self._make_job_commands()
        self._make_view_commands()
        self.menus: dict[str, QMenu] = {}
        self._make_menus()
        workspace.changed.connect(self.refresh)
        workspace.draft.updated.connect(self.refresh)
        self.refresh()

    @Slot()
    def refresh(self) -> None:
        workspace = self._workspace
        project, free = workspace.project, not workspace.is_writing
        has_lists, idle = bool(project and project.settings.sources), workspace.activity is Activity.IDLE
        for action in self.open, self.add_list, self.add_suppression, self.load_job, self._recent.menuAction():
            action.setEnabled(free)
        for action in self.samples:
            action.setEnabled(free)
        for action in self.new, self.reset_settings:
            action.setEnabled(project is not None and free)
        for action in self.save_job, self.save_defaults:
            action.setEnabled(project is not None and not workspace.draft.problems)
        for action in self.show_preview, self.show_results, self.show_mailing, self.relink, *self._window_panes:
            action.setEnabled(has_lists)
        for action in self.show_tabs:
            action.setEnabled(project is not None)
        for action in self.save, self.save_as:
            action.setEnabled(has_lists and idle)
        self.run.setEnabled(has_lists and free and workspace.activity is not Activity.OPENING)
        self.show_notices.setEnabled(project is not None and project.result is not None)
        self.export.setEnabled(idle and project is not None and project.result is not None)

    def _make_file_commands(self) -> None:
        window, files, make = self._window, self._documents, partial(make_action, self)
        self.new = make("&New Project", self._workspace.close, icon_name="file-plus", keys="Ctrl+N")
        self.open = make(
            "&Open…", files.ask_to_open, icon_name="folder-open", keys="Ctrl+O", tip="Open lists, a project or a job"
        )
        self.add_list = make("&Add Lists…", files.ask_for_lists, icon_name="list-plus", keys="Ctrl+L")
        self.add_suppression = make(
            "Add S&uppression Lists…", partial(files.ask_for_lists, "suppress"), icon_name="ban", keys="Ctrl+Shift+L"
        )
        self.relink = make(
            "Replace the &List's File…",
            lambda: files.ask_to_relink(self._form.lists.current),
            tip="Use a moved or newer file for the chosen list, keeping its settings and your decisions",
        )
        self.save = make(
            "&Save", files.save_project, icon_name="save", keys="Ctrl+S", tip="Give the project a name and a place"
        )
        self.save_as = make("Sa&ve As…", files.save_project_as, keys="Ctrl+Shift+S")
        self.load_job = make("Load &Job…", files.ask_for_job, tip="Take the settings from a job file")
        self.save_job = make("Save Jo&b…", files.save_job, tip="Write the settings as a job for the command line")
        self.export = make(
            "&Export…", self.export_requested.emit, icon_name="download", keys="Ctrl+E", tip="Write the cleaned list"
        )
        # On Linux, a text field takes Ctrl+E for itself.
        self.export.setShortcuts([QKeySequence("Ctrl+E"), QKeySequence("Ctrl+Shift+E")])
        self.quit = make("&Quit", window.close, keys="Ctrl+Q")
        self.samples = [
            make("Try the &Sample", files.open_sample),
            make("Try a &Merge/Purge", partial(files.open_sample, True)),
        ]

    def _make_job_commands(self) -> None:
        files, make = self._documents, partial(make_action, self)
        self.run = make("&Run", self.run_requested.emit, keys="F5", tip="Find the duplicates")
        self.run.setShortcuts([QKeySequence("F5"), QKeySequence("Ctrl+R")])
        self.run.setIcon(icon("play", None))
        self.run.setIconVisibleInMenu(False)
        self.cancel = make("&Cancel", self._workspace.cancel, icon_name="x", keys="Esc", tip="Stop the work under way")
        self.save_defaults = make("Save Settings as My &Defaults", files.save_defaults, tip="For new projects")
        self.forget_defaults = make("&Forget My Defaults", files.forget_defaults)
        self.reset_settings = make("Reset &All Settings…", self.settings_reset_requested.emit, icon_name="rotate-ccw")

    def _make_view_commands(self) -> None:
        make = partial(make_action, self)
        self.show_preview = make(
            "&Columns",
            self.preview_requested.emit,
            icon_name="columns-3",
            keys="Ctrl+1",
            tip="See what each column holds",
        )
        self.show_results = make(
            "&Results", self.results_requested.emit, icon_name="list-checks", keys="Ctrl+2", tip="Review the groups"
        )
        self.show_mailing = make(
            "&Mailing", self.mailing_requested.emit, icon_name="mail", keys="Ctrl+M", tip="Lay out the printer's file"
        )
        self.show_notices = make(
            "All &Notices", self.notices_requested.emit, keys="Ctrl+3", tip="Show all that the last run had to say"
        )
        pages, themes = QActionGroup(self), QActionGroup(self)
        for action in self.show_preview, self.show_results, self.show_mailing:
            pages.addAction(action).setCheckable(True)
        self.show_tabs = [
            make(f"{title} Settings", partial(self.form_tab_requested.emit, title), keys=f"Alt+{number}")
            for number, title in enumerate(self._form.tabs, 1)
        ]
        self.themes = {theme: make(f"&{theme.title()}", partial(self.theme_chosen.emit, theme)) for theme in Theme}
        for action in self.themes.values():
            themes.addAction(action).setCheckable(True)
        self.show_form = self._form_dock.toggleViewAction()
        self.show_form.setShortcut("Ctrl+B")
        self.show_form.setMenuRole(QAction.MenuRole.NoRole)  # by its name, macOS would take it for the preferences
        self.show_form.setIcon(icon("panel-left"))
        self.show_form.setIconVisibleInMenu(False)
        self.show_form.setToolTip("Show or hide the lists and settings (Ctrl+B)")
        self._window_panes = [dock.toggleViewAction() for dock in (self._form_dock, *self._results.docks)]

    def _make_menus(self) -> None:
        window, grid, make = self._window, self._results.panel, partial(make_action, self)
        self._recent = QMenu("Open &Recent", window)
        self._recent.aboutToShow.connect(self._list_recent)
        themes = QMenu("&Theme", window)
        themes.addActions(list(self.themes.values()))
        self._add_menu(
            "&File",
            [self.new, self.open, self._recent.menuAction()],
            [self.add_list, self.add_suppression, self.relink],
            [self.save, self.save_as, self.load_job, self.save_job],
            [self.export, *grid.extracts.exports.actions()],
            [self.quit],
        )
        for action in *grid.edit_actions, *grid.mark_actions, *grid.review_actions:
            action.triggered.connect(self.results_requested)  # so that nothing is changed out of sight
        self._add_menu("&Edit", grid.edit_actions)
        self._add_menu(
            "Ded&upe",
            [self.run, self.cancel, grid.tuning.go_back],
            [self.save_defaults, self.forget_defaults, self.reset_settings],
        )
        self._add_menu("&Mark", grid.mark_actions)
        self._add_menu("&Review", grid.review_actions)
        self._add_menu(
            "&View",
            [self.show_preview, self.show_results, self.show_mailing, self.show_notices],
            self.show_tabs,
            self._window_panes,
            [make("Reset &Layout", self.layout_reset_requested.emit), themes.menuAction()],
        )
        self.tools = ToolCommands(window, self._workspace)
        self._add_menu("&Tools", [self.tools.profile], [self.tools.lookup, self.tools.codes])
        self.list_shortcuts = make("&Keyboard Shortcuts", self._show_shortcuts, icon_name="keyboard", keys="Ctrl+/")
        self.manual = make("&Manual", self._show_manual, icon_name="book-open", keys="F1")
        self._add_menu("&Help", [self.manual, self.list_shortcuts], self.samples, [make("&About", self._show_about)])

    def _add_menu(self, title: str, *groups: Iterable[QAction]) -> None:
        menu = self.menus[title.replace("&", "")] = self._window.menuBar().addMenu(title)
        for group in groups:
            menu.addSeparator()
            menu.addActions(list(group))

    def _list_recent(self) -> None:
        self._recent.clear()
        for path, caption in self._documents.recent().items():
            choose = partial(self._documents.open, [path])
            self._recent.addAction(make_action(self._recent, plain_caption(caption), choose, tip=str(path)))
        if self._recent.isEmpty():
            self._recent.addAction("Nothing yet").setEnabled(False)

    def _show_manual(self) -> None:
        (self._window.findChild(Manual) or Manual(self._window)).bring_up()

    def _show_shortcuts(self) -> None:
        card = QMenu("Group card")
        for text in _CARD_KEYS:
            card.addAction(text)
        ShortcutsDialog(self._window, [*self.menus.values(), card]).show()

    def _show_about(self) -> None:
        QMessageBox.about(
            self._window,
            f"About {APPLICATION_NAME}",
            f"{APPLICATION_NAME} {version('dedupe-workbench')}\n\nA free, offline workbench that cleans mailing lists."
            "\n\nBuilt with Qt for Python (LGPL) and Lucide icons (ISC).",
        )
