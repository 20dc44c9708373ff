"""The command line. It loads nothing until it is ready for Ctrl+C."""

import sys
from collections.abc import Sequence

PROGRAM = "dedupe-workbench"
INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command, or open the window if the first word is not one. Returns the exit code."""
    try:
        from workbench.cli.commands import execute

        return execute(PROGRAM, list(sys.argv[1:] if argv is None else argv), owns_process=argv is None)
    except KeyboardInterrupt:
        print(f"{PROGRAM}: stopped", file=sys.stderr)
        return INTERRUPTED
