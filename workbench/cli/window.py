"""Open the window, on lists or a project if any are named."""

import os
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from workbench.core.errors import InputError

SCREEN_VARIABLES = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("paths", nargs="*", type=Path, metavar="FILE", help="lists to open, or one .dedupe project")
    parser.add_argument("--sample", action="store_true", help="open the fictional sample list")


def execute(arguments: Namespace) -> int:
    # Qt would abort, with a message about plugins.
    if sys.platform == "linux" and not any(map(os.environ.get, SCREEN_VARIABLES)):
        raise InputError("There is no display for the window. To work without one: dedupe-workbench run FILE --out DIR")

    from workbench.project.sources.sample import sample_settings
    from workbench.ui.app import open_window

    sample = [Path(source.path) for source in sample_settings().sources] if arguments.sample else []
    return open_window([*sample, *arguments.paths])
