import subprocess
import sys

OPEN_AND_QUIT = """
import sys
from PySide6.QtCore import QTimer
from PySide6.QtGui import QFileOpenEvent
from workbench.ui.app import Application
from workbench.cli import main
from workbench.ui.window.main_window import MainWindow

def look():
    window = next(one for one in application.topLevelWidgets() if isinstance(one, MainWindow))
    print(window.isVisible(), window.windowTitle().split()[1])
    for name in sys.argv[1:]:  # as macOS does
        application.sendEvent(application, QFileOpenEvent(name))
    application.files_handed_over.connect(lambda _: leave(window))

def leave(window):
    print(*(source.path[-5:] for source in window.workspace.project.settings.sources))
    window.close()

print([name for name in ("pandas", "pyqtgraph") if name in sys.modules])
application = Application()
QTimer.singleShot(0, look)
sys.exit(main(["--sample"]))
"""


def test_the_window_opens_on_the_sample_before_slow_imports_takes_files_from_the_system_and_quits(tmp_path):
    files = [tmp_path / "a.csv", tmp_path / "b.csv"]
    for file in files:
        file.write_text("Name\nAl Tull\n")
    done = subprocess.run([sys.executable, "-c", OPEN_AND_QUIT, *files], capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stdout.splitlines()) == (0, ["[]", "True (donors.csv)", "a.csv b.csv"])
    assert "Traceback" not in done.stderr
