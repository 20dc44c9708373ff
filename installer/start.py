#!/usr/bin/env python3
"""Set up Dedupe Workbench in this checkout's .venv, then start it. Needs only Python 3.11 or later.

python3 installer/start.py               open the window on the sample
python3 installer/start.py test [ARGS]   run the tests; ARGS go to pytest
python3 installer/start.py ARGS          dedupe-workbench ARGS, such as: run list.csv --out results
"""

import ctypes
import hashlib
import importlib.util
import os
import shutil
import subprocess
import sys
import venv
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


def python_in(environment: Path) -> Path:
    return environment / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build"
VENV = ROOT / ".venv"
PYTHON = python_in(VENV)
INSTALLED = VENV / "installed.txt"
HEADLESS_COMMANDS = ("run", "lookup", "codes", "--help", "-h", "--version")
ON_EVERY_CORE = ("--numprocesses=auto", "--dist=worksteal")

# What Qt loads from the system, and the Debian package of each.
QT_LIBRARIES = {
    "libglib-2.0.so.0": "libglib2.0-0",
    "libGL.so.1": "libgl1",
    "libEGL.so.1": "libegl1",
    "libfontconfig.so.1": "libfontconfig1",
    "libdbus-1.so.3": "libdbus-1-3",
    "libxkbcommon.so.0": "libxkbcommon0",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libwayland-cursor.so.0": "libwayland-cursor0",
}


def main(arguments: "list[str]") -> int:
    require_python()
    command = arguments[0] if arguments else ""
    if sys.platform == "linux":
        install_debian_packages(missing_packages(window=command not in HEADLESS_COMMANDS))
    install_project(for_tests=command == "test")
    if command == "test":
        return subprocess.call([PYTHON, "-m", "pytest", *(arguments[1:] or ON_EVERY_CORE)], cwd=ROOT)
    return subprocess.call([PYTHON.with_name("dedupe-workbench"), *(arguments or ["--sample"])])


def require_python() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"Dedupe Workbench needs Python 3.11 or later, and this is {sys.version.split()[0]}.")


def missing_packages(window: bool) -> "list[str]":
    missing = []
    if not importlib.util.find_spec("ensurepip") and not INSTALLED.exists():
        missing.append(f"python3.{sys.version_info.minor}-venv")
    if window:
        missing += [package for library, package in QT_LIBRARIES.items() if not can_load(library)]
        if not any(Path("/usr/share/fonts").rglob("*.[ot]tf")):
            missing.append("fonts-dejavu-core")
    return missing


def missing_tools(packages: "dict[str, str]") -> "list[str]":
    """`packages` gives the Debian package of each program."""
    return [package for program, package in packages.items() if not shutil.which(program)]


def can_load(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def install_debian_packages(packages: "list[str]") -> None:
    if not packages:
        return
    names = " ".join(packages)
    if not shutil.which("apt-get"):
        say(f"If the next step fails, install your system's equivalents of these Debian packages: {names}")
        return
    as_root = [] if os.geteuid() == 0 else ["sudo"]
    advice = f"Ask an administrator to run: apt-get install {names}"
    if as_root and not shutil.which("sudo"):
        sys.exit(f"Some system packages are missing. {advice}")
    say(f"Installing system packages: {names}")
    apt = [*as_root, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq", "-o", "DPkg::Lock::Timeout=120"]
    # One unreachable source fails the update, but need not stop the install.
    subprocess.call([*apt, "update"])
    if subprocess.call([*apt, "install", "--yes", "--no-install-recommends", *packages]):
        sys.exit(f"The system packages could not be installed. {advice}")


def install_project(for_tests: bool) -> None:
    """Does nothing once done, until pyproject.toml changes or the checkout moves."""
    state = checkout_state()
    installed = INSTALLED.read_text().split() if INSTALLED.exists() and PYTHON.exists() else []
    if state in installed and ("dev" in installed or not for_tests):
        return
    pip_install(PYTHON, "--editable", ".[dev]" if for_tests else ".")
    INSTALLED.write_text(f"{state} dev" if for_tests else state)


def checkout_state() -> str:
    """Changes when an editable install would be out of date."""
    return hashlib.sha256(os.fsencode(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()


def pip_install(python: Path, *arguments: str) -> None:
    """Install into the virtual environment of that Python, making it first if need be."""
    if not python.exists() or subprocess.run([python, "-m", "pip", "--version"], capture_output=True).returncode:
        say(f"Making a virtual environment in {python.parent.parent}")
        venv.create(python.parent.parent, clear=True, symlinks=os.name != "nt", with_pip=True)
    say("Installing Python packages. The first time, this takes a minute or two.")
    # Compiling every module of every package would double the wait; Python compiles those it imports.
    pip = [str(python), "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--no-compile"]
    if subprocess.call([*pip, *arguments], cwd=ROOT):
        sys.exit("The Python packages could not be installed. Check the network connection, and run this again.")


@contextmanager
def stopping_at_a_failed_step() -> "Iterator[None]":
    try:
        yield
    except subprocess.CalledProcessError as error:
        sys.exit(f"A step failed. {error}")


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
