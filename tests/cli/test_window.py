import sys
from pathlib import Path

import pytest

from workbench.cli import main
from workbench.cli.window import SCREEN_VARIABLES


@pytest.fixture
def opened(monkeypatch):
    calls = []
    monkeypatch.setattr("workbench.ui.app.open_window", lambda paths: calls.append(paths) or 0)
    return calls


def test_files_and_the_sample_go_to_the_window(opened):
    assert main([]) == main(["a.csv", "b.csv"]) == main(["--sample"]) == 0
    assert opened[:2] == [[], [Path("a.csv"), Path("b.csv")]]
    assert opened[2][0].read_text("utf-8").startswith("Supporter No,")


def test_with_no_display_it_points_to_the_run_command(opened, monkeypatch, capsys):
    monkeypatch.setattr(sys, "platform", "linux")
    for name in SCREEN_VARIABLES:
        monkeypatch.delenv(name, raising=False)
    assert main(["--sample"]) == 2
    assert "run FILE" in capsys.readouterr().err
    assert not opened


def test_help_lists_the_commands_and_a_wrong_option_is_bad_input(capsys):
    assert main(["--help"]) == 0
    assert "dedupe-workbench run" in capsys.readouterr().out
    assert main(["run", "list.csv"]) == 2
    assert "--out" in capsys.readouterr().err
