#!/usr/bin/env python3
"""Run the tests in another environment, which is set up under build/. ARGS go to pytest.

python3 installer/retest.py windows [ARGS]    with Windows Python under Wine, on Debian
python3 installer/retest.py minimums [ARGS]   with each dependency at the oldest version that pyproject.toml allows
"""

import argparse
import subprocess
import sys
import venv
from pathlib import Path

if not __package__:
    sys.path[0] = str(Path(__file__).resolve().parent.parent)

from installer import start, uv, wine

_MOST_SECONDS_FOR_A_TEST = 300


def under_wine(arguments: list[str]) -> int:
    wine.require_tools()
    with wine.running_wine("wine-tests") as windows:
        if (
            not (installed := windows.folder / "installed.txt").exists()
            or installed.read_text() != start.checkout_state()
        ):
            windows.install_project("dev", editable=True)
            installed.write_text(start.checkout_state())
        # On Windows a timeout ends the whole process. With the tests in a worker, pytest starts another and goes on.
        guard = "--numprocesses=1", f"--timeout={_MOST_SECONDS_FOR_A_TEST}", "--max-worker-restart=20"
        return windows.call_python("-m", "pytest", *guard, *arguments)


def at_minimums(arguments: list[str]) -> int:
    if sys.platform == "linux":
        start.install_debian_packages(start.missing_packages(window=True))
    folder = start.BUILD / "minimums"
    venv.create(folder, clear=True, symlinks=sys.platform != "win32")
    python = start.python_in(folder)
    uv.install("--python", python, "--resolution=lowest-direct", "--only-binary=:all:", "--requirements=pyproject.toml")
    # The test tools declare no minimums. What is installed already stays as it is.
    uv.install("--python", python, "--editable=.[dev]")
    return subprocess.call([python, "-m", "pytest", *(arguments or start.ON_EVERY_CORE)], cwd=start.ROOT)


ENVIRONMENTS = {"windows": under_wine, "minimums": at_minimums}


def parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("environment", choices=ENVIRONMENTS)
    parser.add_argument("arguments", nargs=argparse.REMAINDER, metavar="ARGS")
    return parser


if __name__ == "__main__":
    chosen = parser().parse_args()
    start.require_python()
    with start.stopping_at_a_failed_step():
        sys.exit(ENVIRONMENTS[chosen.environment](chosen.arguments))
