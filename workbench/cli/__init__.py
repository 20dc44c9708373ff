"""The command line. Each command is a module with `add_arguments(parser)` and `execute(arguments) -> int`."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib.metadata import version

from workbench.cli import codes, lookup, run, window
from workbench.cli.process import tune_process
from workbench.core.errors import InputError

PROGRAM = "dedupe-workbench"
COMMANDS = {"run": run, "lookup": lookup, "codes": codes}
BAD_INPUT = 2
INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command, or open the window if the first word is not one. Returns the exit code."""
    # Arrow's own allocator keeps what it has freed, which paging could then never win back. Read on Arrow's import.
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A Hebrew file name must not fail a finished run where output goes to a log in a Western code page.
        sys.stdout.reconfigure(errors="backslashreplace")
    words = list(sys.argv[1:] if argv is None else argv)
    if words and words[0] in COMMANDS:
        name = words.pop(0)
        command = COMMANDS[name]
        if argv is None:
            tune_process()
        parser = argparse.ArgumentParser(f"{PROGRAM} {name}", description=command.__doc__)
    else:
        command, parser = window, _window_parser()
    command.add_arguments(parser)
    try:
        arguments = parser.parse_intermixed_args(words)
    except SystemExit as stop:
        return int(stop.code or 0)
    try:
        return int(command.execute(arguments))
    except InputError as error:
        print(f"{PROGRAM}: {error}", file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        print(f"{PROGRAM}: stopped", file=sys.stderr)
        return INTERRUPTED


def _window_parser() -> argparse.ArgumentParser:
    others = "".join(f"\n  {PROGRAM} {name:8} {command.__doc__}" for name, command in COMMANDS.items())
    parser = argparse.ArgumentParser(
        PROGRAM,
        description=window.__doc__,
        epilog=f"commands, each with its own --help:{others}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=version(PROGRAM))
    return parser
