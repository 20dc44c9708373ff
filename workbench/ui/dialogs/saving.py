"""Asks where a file is to be saved."""

from collections.abc import Mapping
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from workbench.core.errors import InputError

TABLE_KINDS = {"CSV (*.csv)": ".csv", "Excel workbook (*.xlsx)": ".xlsx"}


def ask_where_to_save(parent: QWidget, title: str, suggested: Path, kinds: Mapping[str, str]) -> Path | None:
    """`kinds` are the dialog's filters, each with its suffix. Raises InputError sooner than replace a file unasked.

    With several kinds, a typed suffix stands, since it chooses the format.
    """
    name, kind = QFileDialog.getSaveFileName(parent, title, str(suggested), ";;".join(kinds))
    if not name:
        return None
    suffix = kinds.get(kind, next(iter(kinds.values())))
    if name.lower().endswith(suffix) or (len(kinds) > 1 and Path(name).suffix):
        return Path(name)
    # The dialog asked about replacing the name as typed, not the name with its suffix.
    if (path := Path(name + suffix)).exists():
        raise InputError(f"{path} is already there. To replace it, choose it by its full name.")
    return path
