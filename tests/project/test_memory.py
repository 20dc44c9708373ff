"""The engine's and the paging settings, through whole runs."""

import gc
import logging
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import workbench
from tests.benchmarks.generated.lists import make_list
from tests.project.jobs import HEADINGS, ROWS, Job, write
from workbench.cli import main
from workbench.core.errors import InputError
from workbench.core.progress import Progress
from workbench.core.store import store as store_module
from workbench.files.formats import delimited_output
from workbench.project.debug_log import log_path
from workbench.project.memory import limits_of
from workbench.project.project import Project
from workbench.settings.editing import from_plain
from workbench.settings.output.files import Output

PAGED = {"engine.memory_threshold_mb": 1, "engine.block_size": 16}
BULKY = [[*row[:5], np.random.default_rng(seed).bytes(60_000).hex()] for seed, row in enumerate(ROWS * 3)]


def job(folder, settings, rows=ROWS):
    path = write(folder / "donors.csv", rows)
    return Job(folder, Project(from_plain({"sources": [{"path": str(path)}], **settings})))


def paged_bytes(folder, settings):
    done = job(folder, PAGED | settings).run()
    return done.project.store.file.read(0, done.project.store.file.size)


def command(path, out, settings):
    return ["run", str(path), "--out", str(out), *(f"--set={name}={value}" for name, value in settings.items())]


@pytest.mark.parametrize("kind", ["uk", "business"])
def test_every_file_is_the_same_however_the_blocks_are_held(tmp_path, monkeypatch, kind):
    monkeypatch.setattr(store_module, "WORKING_SECONDS", 0)
    make_list(kind, 400, path := tmp_path / "list.csv", 1)
    files = [*Output().files, "groups", "pairs", "normalised"]
    wanted = {"output.files": sorted(set(files)), "output.fill_blanks": "true", "output.salutations": "true"}
    outputs = []
    for number, settings in enumerate([{}, PAGED | {"engine.block_size": 150, "engine.output_buffer": 1}]):
        assert main(command(path, tmp_path / str(number), wanted | settings)) == 0
        outputs.append({file.name: file.read_bytes() for file in (tmp_path / str(number)).glob("*.csv")})
    assert outputs[0] == outputs[1] and len(outputs[0]) >= 6


def test_a_paged_project_is_reviewed_rerun_saved_and_opened(tmp_path):
    paged = job(tmp_path, PAGED, ROWS * 2).run()
    blocks = paged.project.store.blocks
    assert any(block.is_paged and isinstance(block.get(), np.ndarray) for block in blocks)
    groups, cells = paged.groups(), paged.review.cells
    assert list(cells.row(16).values()) == ROWS[4]
    assert paged.set("paging.compression", 3).project.out_of_date == ""
    paged.set("tightness", "tight").run().set("tightness", "medium").run().save()
    assert paged.reopened().run().groups() == groups == job(tmp_path, {}, ROWS * 2).run().groups()


def test_a_frame_is_paged_too(tmp_path):
    frame = pd.DataFrame(ROWS, columns=HEADINGS)
    assert workbench.dedupe(frame, PAGED).marked.equals(workbench.dedupe(frame).marked)
    with pytest.raises(InputError, match=r"paging\.location"):
        workbench.dedupe(frame, {"paging.location": str(tmp_path / "missing")})


def test_while_the_lists_fit_nothing_is_moved_and_no_cipher_is_loaded(tmp_path):
    store = job(tmp_path, {}).run().project.store
    assert store.blocks and store.file is None and not any(block.pieces for block in store.blocks)
    script = "import sys; from workbench.cli import main; main(sys.argv[1:]); sys.exit('cryptography' in sys.modules)"
    subprocess.run([sys.executable, "-c", script, *command(tmp_path / "donors.csv", tmp_path / "out", {})], check=True)


def test_the_automatic_threshold_is_most_of_the_free_memory():
    assert 0.5 < limits_of(from_plain({})).threshold / store_module.memory_within_reach() < 0.95


@pytest.mark.parametrize(
    "settings", [{}, {"paging.compression": 0}, {"paging.compression": 0, "paging.encryption": 128}]
)
def test_a_paging_file_holds_no_readable_text(tmp_path, settings):
    held = paged_bytes(tmp_path, settings)
    assert len(held) > 500 and b"\x28\xb5\x2f\xfd" not in held, "the start of a Zstandard frame"
    assert not any(cell.encode() in held for row in ROWS for cell in row if len(cell) > 4)


def test_without_encryption_it_does_and_compression_makes_it_smaller(tmp_path):
    plain = paged_bytes(tmp_path, {"paging.compression": 0, "paging.encryption": 0})
    assert b"Mrs Wendy Okafor" in plain
    assert len(paged_bytes(tmp_path, {"paging.compression": 9, "paging.encryption": 0})) < len(plain) * 0.8


def test_blocks_past_the_cache_limit_are_archived_as_the_settings_say(tmp_path):
    def archive(compression, bits):
        settings = {"engine.cache_limit_mb": 1, "engine.compression": compression, "engine.encryption": bits}
        done = job(tmp_path, settings, BULKY).run()
        assert done.project.store.file is None
        return b"".join(piece.place for block in done.project.store.blocks for piece in block.pieces)

    plain, note = archive(0, 0), BULKY[0][5].encode()
    assert note in plain and note not in archive(0, 192)
    assert len(archive(5, 0)) < len(plain) * 0.6


def test_the_block_size_sets_the_number_of_blocks(tmp_path):
    for size, count in (16, 3), (20, 2):
        project = job(tmp_path, {"engine.block_size": size}, ROWS * 3).run().project
        assert project.lists[0].mailing.table["Name"].num_chunks == count


def test_the_buffers_reach_the_store_and_the_writer(tmp_path, monkeypatch):
    sizes, pool = set(), delimited_output.ThreadPoolExecutor
    monkeypatch.setattr(delimited_output, "ThreadPoolExecutor", lambda size: sizes.add(size) or pool(size))
    done = job(tmp_path, {"engine.input_buffer": 2, "engine.output_buffer": 7}).run()
    done.export()
    assert (done.project.store.limits.blocks_in, done.project.store.limits.blocks_out, sizes) == (2, 7, {7})


def test_passing_the_paging_limit_stops_the_command_and_changes_no_file(tmp_path, capsys):
    path, out = write(tmp_path / "donors.csv", BULKY), tmp_path / "out"
    limited = PAGED | {"paging.limit_mb": 1}
    assert main([*command(path, out, limited), "--save-project", str(tmp_path / "job.dedupe")]) == 2
    assert "limit of 1 MB" in capsys.readouterr().err and list(tmp_path.iterdir()) == [path]
    assert main(command(path, out, limited | {"paging.limit_mb": 9})) == 0


def test_passing_the_limit_in_an_export_keeps_the_earlier_files_and_the_results(tmp_path):
    done = job(tmp_path, {"engine.block_size": 16}, BULKY).run()
    (out := tmp_path / "out").mkdir()
    (out / "marked.csv").write_text("earlier")
    with pytest.raises(InputError, match=r"paging\.limit_mb"):
        done.set("engine.memory_threshold_mb", 1).set("paging.limit_mb", 1).export()
    assert [file.read_text() for file in out.iterdir()] == ["earlier"]
    assert [row["Notes"] for row in done.set("paging.limit_mb", 0).export()] == [row[5] for row in BULKY]


def test_a_paging_folder_that_is_missing_is_refused_before_the_run(tmp_path, capsys):
    assert main(command(write(tmp_path / "donors.csv"), tmp_path / "out", {"paging.location": tmp_path / "gone"})) == 2
    assert "paging.location" in capsys.readouterr().err


def test_no_paging_file_is_left_after_a_kill(tmp_path):
    (folder := tmp_path / "paging").mkdir()
    script = f"""
from pathlib import Path
from tests.project.test_memory import PAGED, job
done = job(Path({str(tmp_path)!r}), PAGED | {{"paging.location": {str(folder)!r}}}).run()
print(done.project.store.file.size, flush=True)
input()
"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "cwd": Path(__file__).parents[2]}
    with subprocess.Popen([sys.executable, "-c", script], **pipes) as process:
        assert int(process.stdout.readline()) > 0
        if sys.platform == "linux":
            assert any(file.readlink().parent == folder for file in Path(f"/proc/{process.pid}/fd").iterdir())
        process.kill()
    assert not list(folder.iterdir())


def test_by_default_nothing_is_logged(tmp_path, user_folders, monkeypatch, caplog, capfd):
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    with caplog.at_level(logging.DEBUG):
        assert main(command(write(tmp_path / "donors.csv"), tmp_path / "out", PAGED)) == 0
    gc.collect()  # on Windows, the paging file has a name until it is closed
    assert not [path for folder in (user_folders, scratch) for path in folder.rglob("*") if path.is_file()]
    said = caplog.text + "".join(capfd.readouterr())
    assert not any(cell in said for row in ROWS for cell in row[1:3])


def test_the_debug_log_records_the_data_and_each_step_as_it_happens(tmp_path, caplog):
    logged, seen = job(tmp_path, PAGED | {"engine.debug_log": True}), []
    logged.project.run_task(lambda keys: seen.append(log_path().read_text()))(Progress())
    assert all(text in seen[0] for text in ("Mrs Wendy Okafor", "12 rows", "Stage: Building keys", "Paged"))
    assert "The run ended" not in seen[0] and "The run ended" in log_path().read_text()
    assert "Okafor" not in caplog.text
    assert sys.platform == "win32" or not log_path().parent.stat().st_mode & 0o077


def test_the_debug_log_records_a_failure_and_stops_when_turned_off(tmp_path):
    logged = job(tmp_path, {"engine.debug_log": True, "levels": ["business"]})
    with pytest.raises(InputError):
        logged.run()
    assert "needs a company column" in (text := log_path().read_text())
    logged.set("engine.debug_log", False).set("levels", None).run()
    assert log_path().read_text() == text
