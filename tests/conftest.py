"""What every test shares: no display, no use of the user's own folders, and repeatable property tests."""

import os

import pytest
from hypothesis import HealthCheck, settings

os.environ["QT_QPA_PLATFORM"] = "offscreen"

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=50, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def user_folders(tmp_path_factory, monkeypatch):
    """Each test starts with empty preferences and data folders of its own."""
    from PySide6.QtCore import QSettings

    home = tmp_path_factory.mktemp("home")
    for name in "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME", "XDG_STATE_HOME", "XDG_RUNTIME_DIR":
        monkeypatch.setenv(name, str(home))
    # Windows and macOS ignore those variables, and would use the registry or a plist.
    QSettings.setDefaultFormat(QSettings.Format.IniFormat)
    for form in QSettings.Format.IniFormat, QSettings.Format.NativeFormat:
        QSettings.setPath(form, QSettings.Scope.UserScope, str(home))
    return home
