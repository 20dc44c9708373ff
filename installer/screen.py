"""A virtual X screen, for programs that need one where nobody is watching."""

import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

DEBIAN_TOOLS = {"Xvfb": "xvfb"}
# In a process of its own, since Qt ends one whose screen goes away.
_TAKE_PICTURE = """
import sys
from PySide6.QtGui import QGuiApplication
QGuiApplication([]).primaryScreen().grabWindow(0).save(sys.argv[1])
"""


@contextmanager
def virtual_screen() -> Iterator[str]:
    """Gives the value for DISPLAY."""
    # Large enough that the window does not ask to be maximised, which takes a window manager.
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1920x1080x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            assert server.stdout
            if not (number := server.stdout.readline().strip()):
                sys.exit("Xvfb did not start.")
            yield f":{number}"
        finally:
            server.terminate()


def has_window(display: str, title: str) -> bool:
    """`title` is a regular expression."""
    return _with_window(display, title).returncode == 0


def press(display: str, title: str, keys: str) -> None:
    # With no window manager, nothing else gives a window the keyboard.
    _with_window(display, title, "windowfocus", "--sync", "sleep", "1", "key", "--window=0", keys).check_returncode()


def picture(display: str) -> bytes:
    """The whole screen, as a PNG file."""
    with TemporaryDirectory() as folder:
        file = Path(folder, "screen.png")
        subprocess.run([sys.executable, "-c", _TAKE_PICTURE, file], env=_on(display), check=True)
        return file.read_bytes()


def is_still(display: str) -> bool:
    before = picture(display)
    time.sleep(3)
    return picture(display) == before


def _with_window(display: str, title: str, *actions: str) -> subprocess.CompletedProcess[bytes]:
    command = ["xdotool", "search", "--onlyvisible", "--name", title, *actions]
    return subprocess.run(command, env=_on(display), capture_output=True)


def _on(display: str) -> dict[str, str]:
    return os.environ | {"DISPLAY": display, "QT_QPA_PLATFORM": "xcb", "LC_ALL": "C.UTF-8"}
