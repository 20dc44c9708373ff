"""Keeps tests, benchmarks and screenshots away from the user's own projects, preferences, layouts and log."""

import os
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from workbench.core.user_folders import HOME_VARIABLE


@contextmanager
def scratch_home():
    """An empty folder that this process, and any that it starts, uses in place of the user's."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as home, patch.dict(os.environ, {HOME_VARIABLE: home}):
        yield Path(home).resolve()
