"""Installs with uv, which unlike pip can choose packages for another system, or the oldest that are allowed."""

import shutil
import subprocess
import sys
from pathlib import Path

from installer import start

_PYTHON = start.python_in(start.BUILD / "uv")


def install(*arguments: str | Path) -> None:
    """`uv pip install`, in the checkout."""
    if not shutil.which("uv", path=_PYTHON.parent):
        start.pip_install(_PYTHON, "uv")
    if subprocess.call([_PYTHON, "-m", "uv", "pip", "install", "--quiet", *arguments], cwd=start.ROOT):
        sys.exit("The Python packages could not be installed.")
