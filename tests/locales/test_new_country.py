"""A made-up country's file and its language's headings, put into a copy of the package, are all that it needs."""

import csv
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
LIST = """\
Nomo,Loko,Urbo,Kodo,Naskita
Zorro Ivo Brank,Lipa Vj 14,Zhvn,z1O4 ab,3/4/1970
Zor Ivo Brank,Lipa Vejo 14,Zedhaven,Z104-AB,3/4/1970
Zora Una Brank,Lipa Vejo 14,Zedhaven,Z104AB,
,Tilo Vj 2,Zedhaven,Z220 CD,
Zor Emil Tarn (forpasis),Tilo Vj 9,Zedhaven,Z220 CD,
Klan,Tilo Vj 11,Zedhaven,Z22,
"""


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    """Runs code with the copy, in a new process, since the countries are listed once at start-up."""
    folder = tmp_path_factory.mktemp("package")
    shutil.copytree(ROOT / "workbench", folder / "workbench")
    shutil.copytree(ROOT / "resources", folder / "workbench" / "resources")
    shutil.copy(Path(__file__).with_name("zz.toml"), folder / "workbench" / "resources" / "countries")
    shutil.copytree(Path(__file__).with_name("zedish"), folder / "workbench" / "resources" / "languages" / "zedish")

    def run(code, *arguments):
        command, environment = [sys.executable, "-c", code, *arguments], os.environ | {"PYTHONPATH": str(folder)}
        done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run


@pytest.fixture(scope="module")
def results(python, tmp_path_factory):
    folder = tmp_path_factory.mktemp("job")
    (folder / "list.csv").write_text(LIST)
    settings = ["levels=address", "output.files=normalised,marked", "output.salutations=true"]
    arguments = ["run", str(folder / "list.csv"), "--out", str(folder), *(f"--set={one}" for one in settings)]
    python("import sys; from workbench.cli import main; sys.exit(main(sys.argv[1:]))", *arguments)
    return folder


def column(results, stem, heading):
    with (results / f"{stem}.csv").open(encoding="utf-8-sig", newline="") as file:
        return [row[heading] for row in csv.DictReader(file)]


def test_it_is_a_nationality_in_the_settings_and_the_form_and_leaves_the_reference_as_it_is(python):
    code = """
from workbench.settings.editing import from_plain
from workbench.settings.reference import reference_page
from workbench.ui.form.captions import caption
print(from_plain({"nationality": "zz"}).nationality, from_plain({"nationality": "Zed"}).nationality, caption("zz"))
print("`zz`" not in reference_page())
"""
    assert python(code).split() == ["zz", "zz", "Zedland", "True"]


def test_it_is_detected(results):
    assert json.loads((results / "summary.json").read_text("utf-8"))["nationality"] == "zz"


@pytest.mark.parametrize(
    ("field", "wanted"),
    [
        ("Postcode", ["Z104-AB", "Z104-AB", "Z104-AB", "Z220-CD"]),
        ("PostOut", ["Z104", "Z104", "Z104", "Z220"]),
        ("Title", ["ZOR", "ZOR", "ZORA", ""]),
        ("Gender", ["M", "M", "F", ""]),
        ("Street", ["LIPA VEJO", "LIPA VEJO", "LIPA VEJO", "TILO VEJO"]),
        ("Premise", ["14", "14", "14", "2"]),
        ("Town", ["ZEDHAVEN"] * 4),
        ("BirthDate", ["19700304", "19700304", "", ""]),
    ],
)
def test_its_headings_words_and_postcodes_are_understood(results, field, wanted):
    assert column(results, "normalised", f"dedupe_{field}")[:4] == wanted


def test_its_invalid_postcodes_and_exclusions_are_noticed(results):
    assert column(results, "normalised", "dedupe_PostcodeInvalid") == ["", "", "", "", "", "true"]
    assert column(results, "marked", "dedupe_status")[4] == "excluded"


def test_its_greetings_are_used(results):
    assert column(results, "cleaned", "dedupe_addressee")[:2] == ["Zor Ivo ok Zora Una Brank", "Wonar"]
    assert column(results, "cleaned", "dedupe_salutation")[:2] == ["Hoi Zor ok Zora Brank!", "Hoi!"]
