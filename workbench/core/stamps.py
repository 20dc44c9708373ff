"""A cheap sign that a file has changed."""

from pathlib import Path

Stamp = tuple[int, int]  # a file's size, and when it was last written


def stamp_of(path: str) -> Stamp | None:
    """None if the file is missing."""
    try:
        status = Path(path).stat()
    except (OSError, ValueError):
        return None
    return status.st_size, status.st_mtime_ns
