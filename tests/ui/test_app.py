import subprocess
import sys

OPEN_AND_QUIT = """
import sys
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication
import workbench.ui.app
from workbench.cli import main
from workbench.ui.window.main_window import MainWindow

def look():
    window = next(one for one in application.topLevelWidgets() if isinstance(one, MainWindow))
    print(window.isVisible(), window.windowTitle().split()[1])
    window.close()

print([name for name in ("pandas", "pyqtgraph") if name in sys.modules])
application = QApplication([])
QTimer.singleShot(0, look)
sys.exit(main(["--sample"]))
"""


def test_the_window_opens_on_the_sample_before_slow_imports_and_quits_cleanly():
    done = subprocess.run([sys.executable, "-c", OPEN_AND_QUIT], capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stdout.splitlines()) == (0, ["[]", "True (donors.csv)"])
    assert "Traceback" not in done.stderr
