import os
import subprocess
import sys
from pathlib import Path

import platformdirs
import pytest
from platformdirs import macos, unix, windows

from workbench.core.user_folders import (
    HOME_VARIABLE,
    autosave_folder,
    documents_folder,
    layouts_path,
    log_folder,
    preferences_path,
)

SYSTEMS = {"linux": unix.Unix, "darwin": macos.MacOS, "win32": windows.Windows}
WINDOWS_FOLDERS = {"CSIDL_LOCAL_APPDATA": "Local", "CSIDL_APPDATA": "Roaming", "CSIDL_PERSONAL": "Documents"}
USUAL = {
    "linux": [
        ".local/share/dedupe-workbench",
        ".config/dedupe-workbench/preferences.ini",
        ".config/dedupe-workbench/layouts.json",
        ".local/state/dedupe-workbench/log",
    ],
    "darwin": [
        "Library/Application Support/dedupe-workbench",
        ".config/dedupe-workbench/preferences.ini",
        "Library/Application Support/dedupe-workbench/layouts.json",
        "Library/Logs/dedupe-workbench",
    ],
    "win32": [
        "Local/dedupe-workbench",
        "Roaming/dedupe-workbench/preferences.ini",
        "Local/dedupe-workbench/layouts.json",
        "Local/dedupe-workbench/Logs",
    ],
}


def places():
    return [autosave_folder(), preferences_path(), layouts_path(), log_folder()]


@pytest.fixture(params=SYSTEMS)
def system(request, monkeypatch, tmp_path):
    """The name of a simulated system, whose user lives in `tmp_path`."""
    if os.name == "nt" and request.param != "win32":
        pytest.skip("Windows cannot simulate POSIX paths")
    for name in [name for name in os.environ if name.startswith("XDG_")]:
        monkeypatch.delenv(name)
    for name in "HOME", "USERPROFILE":
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.setattr(sys, "platform", request.param)
    monkeypatch.setattr(platformdirs, "PlatformDirs", SYSTEMS[request.param])
    monkeypatch.setattr(windows, "get_win_folder", lambda name: str(tmp_path / WINDOWS_FOLDERS[name]))
    return request.param


def test_the_usual_places_never_move(system, tmp_path, monkeypatch):
    monkeypatch.setenv(HOME_VARIABLE, "")
    assert places() == [tmp_path / place for place in USUAL[system]]
    assert documents_folder() == tmp_path and not any(tmp_path.iterdir())
    (tmp_path / "Documents").mkdir()
    assert documents_folder() == tmp_path / "Documents"


def test_the_xdg_variables_move_only_what_they_do_on_that_system(system, tmp_path, monkeypatch):
    monkeypatch.delenv(HOME_VARIABLE)
    for name in "XDG_DATA_HOME", "XDG_CONFIG_HOME":
        monkeypatch.setenv(name, str(tmp_path / "xdg"))
    moved = [place.is_relative_to(tmp_path / "xdg") for place in places()[:3]]
    assert moved == [system == "linux", system != "win32", True]


def test_one_variable_moves_everything_on_every_system(system, user_folders, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    assert {place.parent for place in places()} == {user_folders} == {documents_folder()}
    assert len(set(places())) == 4


def test_the_usual_places_are_those_that_qt_gives(monkeypatch):
    monkeypatch.delenv(HOME_VARIABLE)
    from PySide6.QtCore import QSettings, QStandardPaths

    data = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericDataLocation)
    store = QSettings(QSettings.Format.IniFormat, QSettings.Scope.UserScope, "dedupe-workbench", "a name not in use")
    assert autosave_folder() == Path(data, "dedupe-workbench")
    assert preferences_path().parent == Path(store.fileName()).parent


def test_a_subprocess_inherits_the_folder(user_folders):
    code = "from workbench.core.user_folders import autosave_folder; print(autosave_folder())"
    assert Path(subprocess.check_output([sys.executable, "-c", code], text=True).strip()).parent == user_folders


@pytest.fixture(scope="session")
def home_before_any_test():
    return os.environ.get(HOME_VARIABLE)


def test_fixtures_of_wider_scope_have_a_scratch_home_too(home_before_any_test, user_folders):
    assert Path(home_before_any_test).is_dir() and Path(home_before_any_test) != user_folders
