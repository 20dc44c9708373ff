"""Keyboard shortcuts are written as on Windows. On macOS, Qt takes Ctrl to mean Command, and Meta to mean Control."""

import re
import sys

from PySide6.QtGui import QKeySequence

_ON_MACOS = {
    r"Ctrl(\+(?:H|M|(?:Shift\+)?Tab))": r"Meta\1",  # with Command, these hide, minimise and change the application
    r"Alt\+\d": r"Ctrl+\g<0>",  # Option and a digit types # or @ on many keyboards
}


def key_sequence(keys: str | QKeySequence.StandardKey) -> QKeySequence:
    """These keys or, where the system has its own use for them, the nearest that are free."""
    if sys.platform == "darwin" and isinstance(keys, str):
        for taken, free in _ON_MACOS.items():
            if found := re.fullmatch(taken, keys):
                return QKeySequence(found.expand(free))
    return QKeySequence(keys)
