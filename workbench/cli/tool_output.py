"""What a command prints when it has finished."""

import sys
from pathlib import Path


def tell(report: str, guarded: int, path: Path) -> None:
    if guarded:
        print(f"Note: Cells given an apostrophe, so that no spreadsheet runs them: {guarded:,}.", file=sys.stderr)
    print(f"{report}\nWritten to {path}")
