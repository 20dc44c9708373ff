"""What Windows, macOS and shared drives do differently, acted out on whatever system runs the tests."""

import errno
import os
import sys
import time
from collections import Counter
from datetime import UTC, datetime
from pathlib import Path

import numpy as np
import pyarrow as pa
import pytest
from PySide6.QtGui import QKeySequence

from workbench.cli import main
from workbench.core import disk
from workbench.core.errors import InputError
from workbench.core.progress import Progress
from workbench.core.store.paging_file import PagingFile
from workbench.core.store.store import Store
from workbench.files.cells import as_text
from workbench.files.writing import OutputFolder
from workbench.project.storage.staging import StagedFile, Target, Work
from workbench.settings.schema import Settings
from workbench.ui.widgets.keys import key_sequence


def export(folder, text, **options):
    with OutputFolder(folder, **options) as output:
        output.write_text("cleaned.csv", text)
    return {path.name: path.read_text() for path in folder.iterdir()}


@pytest.fixture
def scanner(monkeypatch):
    """Holds every file for the first two tries at renaming it, and at removing it."""
    tries = Counter()

    def held(action):
        def act(path, *others, **options):
            tries[action, str(path)] += 1
            if tries[action, str(path)] <= 2:
                raise PermissionError(errno.EACCES, "In use by another process")
            return action(path, *others, **options)

        return act

    monkeypatch.setattr(disk, "PAUSES_WHILE_HELD", (0, 0, 0))
    for name in "replace", "unlink":
        monkeypatch.setattr(os, name, held(getattr(os, name)))


def test_outputs_are_not_staged_in_a_folder_that_shuts_colleagues_out(tmp_path, monkeypatch):
    modes, make = [], os.mkdir
    monkeypatch.setattr(os, "mkdir", lambda path, mode=0o777: modes.append(mode) or make(path, mode))
    export(tmp_path, "new")
    assert set(modes) == {0o777}  # Windows gives a folder of mode 0o700 its own permissions, which its files keep


def test_a_folder_without_write_permission_is_tried_once(tmp_path, monkeypatch, capsys):
    (file := tmp_path / "list.csv").write_text("Name\nAl Tull\n")
    tried = []

    def refuse(path, *_, **__):
        if Path(path) == tmp_path:
            raise FileExistsError
        tried.append(path)
        raise PermissionError(errno.EACCES, "Access is denied")

    for name in "open", "mkdir":
        monkeypatch.setattr(os, name, refuse)
    for action in lambda: export(tmp_path, "new"), lambda: PagingFile(str(tmp_path)):
        with pytest.raises(InputError, match="Access is denied"):
            action()
    assert main(["run", str(file), "--out", str(tmp_path)]) == 2 and "Access is denied" in capsys.readouterr().err
    assert len([path for path in tried if tmp_path in Path(path).parents]) == 3


def test_an_export_waits_for_files_that_are_held(tmp_path, scanner):
    (tmp_path / "cleaned.csv").write_text("earlier")
    assert export(tmp_path, "new") == {"cleaned.csv": "new"}


def test_a_save_waits_for_files_that_are_held(tmp_path, scanner):
    target, work = Target(tmp_path / "appeal.dedupe"), Work(Settings())
    StagedFile.of(target, None, work, Progress()).put_in_place(work)
    StagedFile.of(target, None, work, Progress()).discard()
    assert list(tmp_path.iterdir()) == [target.path]


def test_inputs_are_told_from_outputs_on_a_drive_that_numbers_every_file_0(tmp_path, monkeypatch):
    (source := tmp_path / "list.csv").write_text("old")
    (target := tmp_path / "cleaned.csv").write_text("old")
    real = Path.stat

    def unnumbered(path, **options):
        kind, ((mode, _, *others), named_only) = real(path, **options).__reduce__()
        return kind((mode, 0, *others), named_only)

    monkeypatch.setattr(Path, "stat", unnumbered)
    assert export(tmp_path, "new", protect=[source])["cleaned.csv"] == "new"
    with pytest.raises(InputError, match="is an input"):
        export(tmp_path, "newer", protect=[tmp_path / ".." / tmp_path.name / target.name])


def test_blocks_are_in_order_of_use_within_one_tick_of_the_clock(monkeypatch):
    monkeypatch.setattr(time, "monotonic", lambda: 1.0)
    store = Store()
    first, second = store.put(np.zeros(1)), store.put(np.ones(1))
    first.get()
    assert store.blocks == [second, first]


@pytest.mark.parametrize(
    ("zone", "winter", "summer"),
    [
        ("UTC", "2024-01-31 23:30:00Z", "2024-07-31 23:30:00Z"),
        ("Europe/London", "2024-01-31 23:30:00+0000", "2024-08-01 00:30:00+0100"),
        ("-03:30", "2024-01-31 20:00:00-0330", "2024-07-31 20:00:00-0330"),
        ("Unknown/To_Arrow", "2024-01-31 23:30:00Z", "2024-07-31 23:30:00Z"),  # as every zone is on Windows
    ],
)
def test_zoned_times_are_read_without_arrows_table_of_zones(zone, winter, summer):
    moments = [datetime(2024, 1, 31, 23, 30, tzinfo=UTC), None, datetime(2024, 7, 31, 23, 30, tzinfo=UTC)]
    times = pa.array(moments, pa.timestamp("s", "UTC")).cast(pa.timestamp("s", zone))
    assert as_text(times).to_pylist() == as_text(pa.chunked_array([times])).to_pylist() == [winter, "", summer]


def test_no_shortcut_takes_keys_that_macos_keeps(monkeypatch):
    wanted = {"Ctrl+H": "Meta+H", "Ctrl+M": "Meta+M", "Ctrl+Tab": "Meta+Tab", "Alt+3": "Ctrl+Alt+3", "Ctrl+S": "Ctrl+S"}
    monkeypatch.setattr(sys, "platform", "darwin")
    assert [key_sequence(keys) for keys in wanted] == [QKeySequence(keys) for keys in wanted.values()]
    monkeypatch.setattr(sys, "platform", "win32")
    assert [key_sequence(keys) for keys in wanted] == [QKeySequence(keys) for keys in wanted]
