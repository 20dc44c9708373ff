from pathlib import Path

import openpyxl
import pytest

from workbench.cli import main


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("main.csv").write_text("Name,VALUE\nJon Smith,007\nAnn Lee,=1+1\n,x\n")
    Path("known.csv").write_text("word\nJohn Smith\n")


def text_of(name):
    return Path(name).read_text("utf-8-sig").replace('"', "").splitlines()


LOOKUP = "lookup main.csv known.csv --column name --reference-column word --max 1"
CODES = "codes main.csv --column Name --definition name"


def test_lookup_writes_every_row_once_and_reports(capsys):
    assert main(f"{LOOKUP} --out o.csv".split()) == 0
    assert text_of("o.csv") == [
        "Name,earlier_VALUE,MATCHING,VALUE",
        "Jon Smith,007,John Smith,1",
        "Ann Lee,'=1+1,,",
        ",x,,",
    ]
    assert "Rows read: 3. Rows matched: 1. Errors: 0." in capsys.readouterr().out


def test_a_blank_value_in_a_file_of_one_column_keeps_its_row():
    Path("main.csv").write_text('Name\n""\nJon Smith\n\nAnn Lee\n\n')
    assert main(f"{LOOKUP} --out o.csv".split()) == 0
    assert text_of("o.csv")[1:] == [",,", "Jon Smith,John Smith,1", ",,", "Ann Lee,,"]
    assert main(f"{CODES} --out o.csv".split()) == 0
    assert {line[0] for line in text_of("o.csv")[1:]} == {"2", "4"}


def test_codes_follow_the_users_rules(capsys):
    rules = "codes.name=[{name='family',tokens=['surname'],weight=0.5}]"
    assert main([*f"{CODES} --sensitivity 95 --out o.csv --set".split(), rules]) == 0
    assert text_of("o.csv") == [
        "row,code,rule,score,cluster,value",
        "1,SMITH,family,47.5,1,Jon Smith",
        "2,LEE,family,47.5,2,Ann Lee",
    ]
    assert "Rows read: 3. Rows with a code: 2." in capsys.readouterr().out


@pytest.mark.parametrize("command", [LOOKUP, CODES])
def test_the_outputs_name_chooses_its_format(command):
    for name in "o.xlsx", "new/o.TSV", "o.parquet":
        assert main(f"{command} --out {name}".split()) == 0
    assert "Jon Smith" in [cell.value for cell in openpyxl.load_workbook("o.xlsx").active[2]]
    assert "Jon Smith" in text_of("new/o.TSV")[1].split("\t")
    assert Path("o.parquet").read_bytes().startswith(b"PAR1")


@pytest.mark.parametrize(
    ("command", "words"),
    [
        (f"{LOOKUP} --out known.csv", "is an input"),
        (f"{CODES} --out main.csv", "is an input"),
        (f"{LOOKUP} --out o.pdf", "must end in"),
        (f"{LOOKUP} --min 2 --out o.csv", "min is 2 and max is 1"),
        ("lookup main.csv known.csv --column Name --out o.csv", 'known.csv has no column "Name"'),
        ("lookup main.csv gone.csv --column Name --out o.csv", "gone.csv"),
        (f"{CODES} --sensitivity 40 --out o.csv", "from 50 to 95"),
        (f"{CODES} --over cluster --out o.csv", "needs --aggregate"),
    ],
)
def test_bad_input_is_refused_and_nothing_is_written(capsys, command, words):
    before = {path: path.read_bytes() for path in Path().glob("*.*")}
    assert main(command.split()) == 2
    assert words in capsys.readouterr().err
    assert {path: path.read_bytes() for path in Path().glob("*.*")} == before
