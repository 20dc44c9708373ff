"""Freezes the program into a folder that needs no Python, and checks it. Under Wine, this alone is run."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from installer.notices import NOTICES
from installer.start import ROOT
from workbench.core.user_folders import HOME_VARIABLE

NAME, TITLE = "dedupe-workbench", "Dedupe Workbench"
LOGO = ROOT / "resources" / "icons" / "workbench.svg"
SAMPLE = ROOT / "resources" / "sample" / "donors.csv"


def freeze(work: Path, into: Path) -> Path:
    """Gives the program's folder. The icons and notices are left in `work`."""
    draw_icons(work)
    # From another folder, so that PyInstaller finds the installed package, which has its resources, not the source.
    options = ["--noconfirm", "--log-level=WARN", "--distpath", str(into), "--workpath", str(work / "pyinstaller")]
    recipe = ROOT / "installer" / "frozen" / "program.spec"
    subprocess.run([sys.executable, "-m", "PyInstaller", *options, recipe], cwd=work, check=True)
    program = into / NAME
    if sys.platform == "linux":
        # Python's own libraries may carry debugging symbols. Stripping a wheel's libraries can break them.
        own = [*program.glob("_internal/libpython*"), *program.glob("_internal/python*/lib-dynload/*.so")]
        subprocess.run(["strip", "--strip-debug", *own], check=True)
    shutil.copy(work / NOTICES, program)
    check(program)
    return program


def draw_icons(folder: Path) -> None:
    from PySide6.QtCore import QSize
    from PySide6.QtGui import QImageReader

    for name, side in ("icon.ico", 256), ("icon.icns", 1024):
        reader = QImageReader(str(LOGO))
        reader.setScaledSize(QSize(side, side))
        if not reader.read().save(str(folder / name)):
            sys.exit(f"Qt could not draw {name}: {reader.errorString()}")


def check(program: Path) -> None:
    """Take the sample through each output format and back, so that a part left out fails the build, not a user."""
    source = SAMPLE
    with TemporaryDirectory() as folder:
        environment = os.environ | {HOME_VARIABLE: folder}  # the builder's saved layouts must not affect the check
        for form in "xlsx", "parquet", "csv":
            command = [program / NAME, "run", source, "--out", Path(folder, form), "--set", f"output.format={form}"]
            command += [
                "--set",
                'output.files=["normalised","report"]',
                "--save-project",
                Path(folder, f"{form}.dedupe"),
            ]
            ran = subprocess.run(list(map(str, command)), capture_output=True, text=True, env=environment)
            if ran.returncode or "Warning" in ran.stderr:
                sys.exit(f"The frozen program failed its check:\n{ran.stderr}")
            source = Path(folder, form, f"cleaned.{form}")


if __name__ == "__main__":
    freeze(*map(Path, sys.argv[1:]))
