"""Starts the application."""

import ctypes
import gc
import os
import signal
import sys
from importlib import import_module
from pathlib import Path

from PySide6.QtCore import QEvent, QTimer, Signal
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from workbench.core.progress import Progress
from workbench.settings.editing import from_plain
from workbench.ui.preferences import APPLICATION_NAME, Preferences
from workbench.ui.widgets.icons import application_icon
from workbench.ui.widgets.tasks import Worker
from workbench.ui.widgets.theme import apply_theme
from workbench.ui.window.error_dialog import ErrorDialog
from workbench.ui.window.main_window import MainWindow

# A repaint takes the GIL thousands of times, and waits this long each time that a worker holds it.
_SWITCH_SECONDS = 0.0001
_SLOW_IMPORTS = ("pandas", "pyqtgraph")
_MILLISECONDS_BETWEEN_FILES = 100


class Application(QApplication):
    """macOS names a file that is double-clicked, or dropped on the Dock, in an event, and not as an argument."""

    files_handed_over = Signal(list)

    def __init__(self) -> None:
        if sys.platform == "win32" and hasattr(ctypes.windll.ntdll, "wine_get_version"):
            # Wine 8 crashes when Qt asks for the accent colour, and its DirectWrite gives Qt no fonts.
            QApplication.setDesktopSettingsAware(False)
            os.environ.setdefault("QT_QPA_PLATFORM", "windows:fontengine=gdi")
        super().__init__(sys.argv[:1])
        self._files: list[Path] = []
        # Files that are opened together come one by one.
        self._pause = QTimer(self, singleShot=True, interval=_MILLISECONDS_BETWEEN_FILES)
        self._pause.timeout.connect(self._hand_over)

    def event(self, event: QEvent) -> bool:
        if not (isinstance(event, QFileOpenEvent) and event.file()):
            return super().event(event)
        self._files.append(Path(event.file()))
        self._pause.start()
        return True

    def _hand_over(self) -> None:
        if self.activeModalWidget():  # its answer is meant for the project that is open
            self._pause.start()
        else:
            files, self._files = self._files, []
            self.files_handed_over.emit(files)


def open_window(paths: list[Path]) -> int:
    """Show the window, on these lists or this project, until it is closed."""
    application = QApplication.instance() or Application()
    assert isinstance(application, QApplication)
    window = start(application)
    window.documents.open(paths)
    if isinstance(application, Application):
        application.files_handed_over.connect(window.documents.open)
    sys.excepthook = ErrorDialog(window).report
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Python's own handler never runs inside Qt's loop
    return application.exec()


def start(application: QApplication) -> MainWindow:
    sys.setswitchinterval(_SWITCH_SECONDS)
    gc.freeze()  # a full collection holds the GIL, and would otherwise walk every imported module
    application.setApplicationName(APPLICATION_NAME)
    application.setWindowIcon(application_icon())
    application.setStyle("Fusion")
    apply_theme(application, Preferences().theme)
    application.styleHints().colorSchemeChanged.connect(lambda: apply_theme(application, Preferences().theme))
    window = MainWindow()
    window.show()
    Worker(window).start(_warm_up, lambda _: window.results.key_statistics.make_chart())
    return window


def _warm_up(progress: Progress) -> None:
    """Do here what would otherwise stall the window when it is first needed."""
    from_plain({})  # builds the grammar's parser
    for name in _SLOW_IMPORTS:
        progress.check()
        import_module(name)
