from pathlib import Path

import pytest

from workbench.core.errors import InputError
from workbench.settings.editing import from_plain
from workbench.settings.job import job_text, load_job


def test_paths_are_relative_to_the_job_as_notepad_saves_it(tmp_path):
    job = tmp_path / "job.toml"
    job.write_bytes("\ufefflevels = ['family']\r\n[[sources]]\r\npath = 'lists/dönors.csv'\r\n".encode())
    settings = load_job(job)
    assert settings.levels == ("family",)
    assert Path(settings.sources[0].path) == tmp_path / "lists" / "dönors.csv"


def test_a_saved_job_holds_only_changes_and_loads_as_it_was(tmp_path):
    settings = from_plain(
        {
            "sources": [
                {"path": str(tmp_path / "a.csv"), "columns": {"Cust. Nm": "full_name"}},
                {"path": str(tmp_path.parent / "b.csv"), "role": "suppress", "level": "family"},
            ],
            "keys.exact": [],
            "rules.individual.weights.name.sure": 70,
            "rules.individual.name_matrix": {"equal/approx/any": "possible"},
            "rules.individual.post": [{"when": "Town == 'O''Fallon'", "action": "keep"}],
            "grouping.master_priorities": [],
        }
    )
    text = job_text(settings, tmp_path)
    assert '"a.csv"' in text
    assert "tightness" not in text
    (tmp_path / "job.toml").write_text(text, encoding="utf-8")
    assert load_job(tmp_path / "job.toml") == settings


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (None, "cannot be read"),
        ("speed = true".encode("utf-16"), "UTF-8"),
        (b"speed = true\ntightness = loose", "line 2"),
        (b'[[sources]]\npath = "C:\\Users\\list.csv"', "single quotes"),
        (b"[[sources]]\npath = 'a.csv'\ntightness = 'loose'", "above the first [[sources]]"),
        (b"[[sources]]\npath = 'a.csv'\nprioirty = 2", "Did you mean priority?"),
        (b"[[sources]]\npath = 'a.csv'\ncolumns = { Nm = 'fullname' }", "Did you mean full_name?"),
    ],
)
def test_a_bad_job_is_named_with_its_fault(tmp_path, content, words):
    job = tmp_path / "spring.toml"
    if content:
        job.write_bytes(content)
    with pytest.raises(InputError, match=r"spring\.toml") as raised:
        load_job(job)
    assert words in str(raised.value)


def test_a_list_to_mail_may_restate_the_level_of_the_job(tmp_path):
    (job := tmp_path / "job.toml").write_text("levels = ['family']\n[[sources]]\npath = 'a.csv'\nlevel = 'family'")
    assert load_job(job).levels == ("family",)
