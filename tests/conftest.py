"""What every test shares: no display, no use of the user's own folders, and repeatable property tests."""

import os
from contextlib import ExitStack

import pytest
from hypothesis import HealthCheck, settings

from tests.scratch_home import scratch_home
from workbench.core.user_folders import HOME_VARIABLE

os.environ["QT_QPA_PLATFORM"] = "offscreen"

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=50, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_configure(config):
    """Collection, and fixtures of wider scope than a function, come before `user_folders`."""
    whole_session = ExitStack()
    whole_session.enter_context(scratch_home())
    config.add_cleanup(whole_session.close)


@pytest.fixture(autouse=True)
def user_folders(tmp_path_factory, monkeypatch):
    """Each test starts with an empty folder of its own for projects, preferences, layouts and the log."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv(HOME_VARIABLE, str(home))
    return home
