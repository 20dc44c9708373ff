"""A virtual X screen, for programs that need one where nobody is watching."""

import subprocess
from collections.abc import Iterator
from contextlib import contextmanager

DEBIAN_TOOLS = {"Xvfb": "xvfb"}


@contextmanager
def virtual_screen() -> Iterator[str]:
    """Gives the value for DISPLAY."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1366x768x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            assert server.stdout
            if not (number := server.stdout.readline().strip()):
                raise SystemExit("Xvfb did not start.")
            yield f":{number}"
        finally:
            server.terminate()
