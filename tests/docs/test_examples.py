import pytest

from tests.docs.pages import each_page
from tests.docs.reader import Reader
from tests.ui.driving import Operator
from workbench.core.errors import InputError
from workbench.ui.window.main_window import MainWindow


@pytest.fixture
def reader(tmp_path, monkeypatch, qtbot):
    def open_and_close(paths):
        window = MainWindow()
        qtbot.addWidget(window)
        window.show()
        operator = Operator(qtbot, window)
        window.documents.open(paths)
        operator.wait()
        if paths:
            assert operator.project, operator.news
            assert not [loaded for loaded in operator.project.lists if isinstance(loaded, InputError)]
        window.close()
        return 0

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("workbench.ui.app.open_window", open_and_close)
    return Reader()


@pytest.mark.sweep
@each_page
def test_every_example_works(page, reader):
    reader.follow(page)


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("sh", "dedupe-workbench run missing.csv --out results"),
        ("sh", "dedupe-workbench missing.csv"),
        ("sh", "python3 installer/build.py --quickly"),
        ("sh", "python -m tests.benchmarks.missing"),
        ("", "Rows: 3,000"),
        ("toml", "tightnes = 'loose'"),
        ("python", "import workbench; workbench.missing"),
    ],
)
def test_a_wrong_example_fails(reader, language, text):
    with pytest.raises((AssertionError, AttributeError, SystemExit)):
        reader.try_example(language, text)
