"""The set-up script's decisions. The programs that it would run are recorded instead."""

import subprocess
import sys

import pytest

from installer import start


@pytest.fixture
def commands(tmp_path, monkeypatch):
    (tmp_path / "pyproject.toml").write_text("one")
    (tmp_path / "python").touch()
    for name, place in ("ROOT", ""), ("PYTHON", "python"), ("INSTALLED", "installed.txt"), ("VENV", ".venv"):
        monkeypatch.setattr(start, name, tmp_path / place)
    ran = []
    monkeypatch.setattr(subprocess, "call", lambda command, **_: ran.append(" ".join(map(str, command))) or 0)
    monkeypatch.setattr(subprocess, "run", lambda command, **_: subprocess.CompletedProcess(command, 0))
    monkeypatch.setattr(sys, "platform", "darwin")
    return ran


def installs(commands):
    return [command.split()[-1] for command in commands if "pip install" in command]


def test_packages_are_installed_once_and_again_when_the_project_changes(commands):
    for arguments in [], ["run", "a.csv"], ["test"], ["test"], []:
        assert start.main(arguments) == 0
    assert installs(commands) == [".", ".[dev]"]
    assert commands[1].endswith("dedupe-workbench --sample")
    assert commands[2].endswith("dedupe-workbench run a.csv")
    (start.ROOT / "pyproject.toml").write_text("two")
    start.main([])
    assert installs(commands) == [".", ".[dev]", "."]


def test_a_failed_install_is_not_remembered_as_done(commands, monkeypatch):
    monkeypatch.setattr(subprocess, "call", lambda command, **_: 1)
    with pytest.raises(SystemExit, match="could not be installed"):
        start.main([])
    assert not start.INSTALLED.exists()


def test_on_debian_only_the_window_needs_qts_libraries(commands, monkeypatch):
    monkeypatch.setattr(sys, "platform", "linux")
    monkeypatch.setattr(start, "can_load", lambda library: library != "libEGL.so.1")
    monkeypatch.setattr("shutil.which", lambda program: program)
    monkeypatch.setattr("os.geteuid", lambda: 1000, raising=False)
    start.main(["run", "a.csv"])
    assert not any("libegl1" in command for command in commands)
    start.main([])
    [install] = [command for command in commands if "libegl1" in command]
    assert install.startswith("sudo ")
    assert "libgl1" not in install
