"""What every test shares: no display, no use of the user's own folders, and repeatable property tests."""

import builtins
import gc
import os
import sys
from contextlib import ExitStack
from pathlib import Path
from tempfile import mkdtemp

import pytest
from hypothesis import HealthCheck, settings

from tests.remembered_searches import remembered_searches
from tests.scratch_home import scratch_home
from workbench.core.user_folders import HOME_VARIABLE

os.environ["QT_QPA_PLATFORM"] = "offscreen"
if sys.platform == "win32":  # where that platform does not find the system's fonts
    os.environ.setdefault("QT_QPA_FONTDIR", str(Path(os.environ["WINDIR"], "Fonts")))
os.environ["ARROW_DEFAULT_MEMORY_POOL"] = "system"  # as in the window and the commands

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=50, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_configure(config):
    """Collection, and fixtures of wider scope than a function, come before `user_folders`."""
    whole_session = ExitStack()
    whole_session.enter_context(scratch_home())
    whole_session.enter_context(remembered_searches())
    config.add_cleanup(whole_session.close)
    _keep_to_one_core()


def _keep_to_one_core():
    """Parallel workers fill every core, and handing the GIL from one core to another is then pure cost."""
    if (worker := os.environ.get("PYTEST_XDIST_WORKER")) and hasattr(os, "sched_setaffinity"):
        cores = sorted(os.sched_getaffinity(0))
        os.sched_setaffinity(0, {cores[int(worker.removeprefix("gw")) % len(cores)]})


def pytest_collection_finish():
    """The modules and the tests themselves stay to the end, so no collection of garbage need search them."""
    gc.freeze()
    gc.set_threshold(20_000)  # a run makes thousands of objects, and frees nearly all without a search
    # PySide wraps every import, for a `__feature__` that is not used here, and Arrow imports in each conversion.
    builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)


@pytest.fixture(scope="session")
def homes(tmp_path_factory):
    """`mktemp` lists every earlier test's folder to number the next, so these are kept apart."""
    return tmp_path_factory.mktemp("homes")


@pytest.fixture(autouse=True)
def user_folders(homes, monkeypatch):
    """Each test starts with an empty folder of its own for projects, preferences, layouts and the log."""
    home = Path(mkdtemp(dir=homes))
    monkeypatch.setenv(HOME_VARIABLE, str(home))
    return home
