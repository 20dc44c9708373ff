"""Chooses a command and words its faults. Each is a module with `add_arguments(parser)` and `execute(arguments)`."""

import argparse
import io
import os
import sys
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from workbench.cli import codes, lookup, run, window
from workbench.cli.process import stopping_cleanly, tune_process, warm_heap
from workbench.cli.terminal import forgiving_streams
from workbench.core.errors import InputError, is_lack_of_memory

COMMANDS: dict[str, Any] = {"run": run, "lookup": lookup, "codes": codes}
BAD_INPUT = 2
_OUT_OF_MEMORY = "There is not enough memory for this. Close other programs, or lower engine.memory_threshold_mb."


def execute(program: str, words: list[str], owns_process: bool) -> int:
    """The exit code. `owns_process` is false when another Python program is the caller."""
    # Arrow's own allocator keeps what it has freed, which paging could then never win back. Read on Arrow's import.
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A Hebrew file name must not fail a finished run where output goes to a log in a Western code page.
        sys.stdout.reconfigure(errors="backslashreplace")
    is_tuned = owns_process and bool(words) and words[0] in COMMANDS
    if is_tuned:
        tune_process()
        warm_heap(map(Path, words[1:]))  # any that are files
    with forgiving_streams():
        try:
            with stopping_cleanly() if is_tuned else nullcontext():
                return _run(program, words)
        except InputError as error:
            message = str(error)
        except Exception as error:
            if not is_lack_of_memory(error):
                raise
            message = _OUT_OF_MEMORY
        print(f"{program}: {message}", file=sys.stderr)
        return BAD_INPUT


def _run(program: str, words: list[str]) -> int:
    if words and words[0] in COMMANDS:
        name, *words = words
        command = COMMANDS[name]
        parser = argparse.ArgumentParser(f"{program} {name}", description=command.__doc__)
    else:
        command, parser = window, _window_parser(program)
    command.add_arguments(parser)
    try:
        arguments = parser.parse_intermixed_args(words)
    except SystemExit as stop:
        return int(stop.code or 0)
    # A stray byte in a path is the reader's to refuse, since an output folder may have one.
    for assignment in getattr(arguments, "set", ()):
        if (shown := assignment.encode(errors="replace").decode()) != assignment:
            raise InputError(f"--set {shown} is not UTF-8 text.")
    return int(command.execute(arguments))


def _window_parser(program: str) -> argparse.ArgumentParser:
    from importlib.metadata import version

    others = "".join(f"\n  {program} {name:8} {command.__doc__}" for name, command in COMMANDS.items())
    parser = argparse.ArgumentParser(
        program,
        description=window.__doc__,
        epilog=f"commands, each with its own --help:{others}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=version(program))
    return parser
