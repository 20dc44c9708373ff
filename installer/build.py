#!/usr/bin/env python3
"""Build the self-contained program in dist/dedupe-workbench/, then this system's installer in dist/.

Needs only Python 3.11 or later: the rest is installed into build/venv.
"""

import argparse
import shutil
import subprocess
import sys
from pathlib import Path

if not __package__:
    sys.path[0] = str(Path(__file__).resolve().parent.parent)

from installer import start, wine

# Not the checkout's .venv: PyInstaller would take along any development library that pandas can use.
PYTHON = start.python_in(start.BUILD / "venv")
DEBIAN_TOOLS = {"objdump": "binutils"}
DEBIAN_TOOLS_FOR_WINDOWS = {"makensis": "nsis", "xdotool": "xdotool"}


def main(arguments: "list[str]") -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--windows", action="store_true", help="on Debian, build and try the Windows installer under Wine"
    )
    for_windows = parser.parse_args(arguments).windows
    start.require_python()
    if for_windows:
        wine.require_tools()
        start.install_debian_packages(
            start.missing_packages(window=True) + start.missing_tools(DEBIAN_TOOLS_FOR_WINDOWS)
        )
    elif sys.platform == "linux":
        start.install_debian_packages(missing_packages())
    # setuptools would otherwise pack modules that have since been deleted.
    shutil.rmtree(start.BUILD / "lib", ignore_errors=True)
    start.pip_install(PYTHON, ".[build]")
    return subprocess.call(
        [PYTHON, "-m", "installer.cross_build" if for_windows else "installer.packing"], cwd=start.ROOT
    )


def missing_packages() -> "list[str]":
    missing = start.missing_packages(window=True) + start.missing_tools(DEBIAN_TOOLS)
    # Debian's own Python keeps the library that PyInstaller needs in a package apart.
    library = f"libpython3.{sys.version_info.minor}"
    if sys.base_prefix == "/usr" and not start.can_load(f"{library}.so.1.0"):
        missing.append(library)
    return missing


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
