"""Faults of the machine end in a message, never a traceback."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from workbench.cli import main, run
from workbench.project.debug_log import log_path

FULL = Path("/dev/full")
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="It needs /dev/full, or file names of any bytes")
RUN = ["run", "list.csv", "--out", "out"]
PROGRAM = "import sys; from workbench.cli import main; sys.exit(main())"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("list.csv").write_text("Name,Address\nAl Tull,3 Weir Close\nJo Tull\n")


@on_linux
def test_a_full_standard_output_is_noted():
    with FULL.open("w") as full:
        done = subprocess.run([sys.executable, "-c", PROGRAM, "--help"], stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr) == (0, "Note: Standard output cannot be written: No space left on device.\n")


def test_a_run_with_nowhere_to_print_still_writes_its_files(monkeypatch):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "w") as closed_pipe, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", closed_pipe)
        patch.setattr(sys, "stderr", None)
        assert main(RUN) == 0
    assert Path("out/cleaned.csv").exists()


@on_linux
def test_a_debug_log_on_a_full_disk_stops_the_run(capsys, monkeypatch, tmp_path):
    monkeypatch.setenv("DEDUPE_WORKBENCH_HOME", str(tmp_path))
    log_path().parent.mkdir()
    log_path().symlink_to(FULL)
    assert main([*RUN, "--set", "engine.debug_log=true"]) == 2
    said = capsys.readouterr().err
    assert "cannot be written: No space left" in said and "Traceback" not in said


@on_linux
def test_a_file_name_that_is_not_utf8_is_refused(capsys):
    name = os.fsdecode(b"caf\xe9.csv")
    Path("list.csv").rename(name)
    assert main(["run", name, "--out", "out"]) == 2
    assert "caf?.csv is not UTF-8" in capsys.readouterr().err


@pytest.mark.parametrize("error", [MemoryError(), RuntimeError("can't start new thread")])
def test_running_out_of_memory_is_explained(capsys, monkeypatch, error):
    def fail(arguments):
        raise error

    monkeypatch.setattr(run, "execute", fail)
    assert main(RUN) == 2
    assert "not enough memory" in capsys.readouterr().err


@pytest.mark.parametrize("module", ["argparse", "numpy"])
def test_ctrl_c_while_the_program_loads(module):
    press = f"""if True:
        import signal, sys
        signal.signal({signal.SIGINT}, signal.default_int_handler)
        def press(event, details):
            if event == "import" and details[0] == {module!r}:
                try:
                    signal.raise_signal({signal.SIGINT})
                except KeyboardInterrupt:
                    if details[0] == "numpy":
                        raise ImportError("as a library in C would") from None
                    raise
        sys.addaudithook(press)\n"""
    done = subprocess.run([sys.executable, "-c", press + PROGRAM, *RUN], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (130, "dedupe-workbench: stopped\n")
