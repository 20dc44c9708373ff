"""Where the program keeps a user's own files. Every such place comes from here, and none is created by asking.

Each system has its usual places, which must never move. `DEDUPE_WORKBENCH_HOME` names one folder to use instead.
"""

import os
import sys
from pathlib import Path

import platformdirs

HOME_VARIABLE = "DEDUPE_WORKBENCH_HOME"

_NAME = "dedupe-workbench"


def autosave_folder() -> Path:
    """Where a project is kept until the user gives it a name."""
    if home := _chosen_home():
        return home / "projects"
    if sys.platform == "darwin":  # where platformdirs would follow XDG_DATA_HOME
        return Path.home() / "Library" / "Application Support" / _NAME
    return platformdirs.user_data_path(_NAME, appauthor=False)


def preferences_path() -> Path:
    """The window's file of recent projects, saved defaults, theme and dock positions. It is where Qt would put it."""
    if home := _chosen_home():
        folder = home
    elif sys.platform == "darwin":
        folder = Path.home() / (os.environ.get("XDG_CONFIG_HOME") or ".config") / _NAME
    else:
        folder = platformdirs.user_config_path(_NAME, appauthor=False, roaming=True)
    return folder / "preferences.ini"


def layouts_path() -> Path:
    """The file of saved layouts."""
    if home := _chosen_home():
        folder = home
    elif configuration := os.environ.get("XDG_CONFIG_HOME"):  # on Windows too
        folder = Path(configuration, _NAME)
    else:
        folder = platformdirs.user_config_path(_NAME, appauthor=False)
    return folder / "layouts.json"


def log_folder() -> Path:
    """The folder of the debug log."""
    home = _chosen_home()
    return home / "logs" if home else platformdirs.user_log_path(_NAME, appauthor=False)


def documents_folder() -> Path:
    """Where to offer to open or save a file, when nothing suggests another folder."""
    if home := _chosen_home():
        return home
    documents = platformdirs.user_documents_path()
    return documents if documents.is_dir() else Path.home()


def _chosen_home() -> Path | None:
    chosen = os.environ.get(HOME_VARIABLE)
    return Path(chosen).resolve() if chosen else None
