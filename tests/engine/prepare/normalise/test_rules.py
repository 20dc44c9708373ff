import pytest

from workbench.core.errors import InputError
from workbench.core.progress import Progress
from workbench.engine import prepare_batch
from workbench.project.project import Project
from workbench.settings.editing import from_plain
from workbench.settings.job import job_text, load_job

ISO = {"type": "lookup", "table": "countries", "source": "Country", "target": "ISO"}
PHONE = {"type": "e164", "source": "Phone", "target": "E164"}


def one_column(job, heading, values, nationality="uk", **rule):
    text = "\n".join([f"Company|{heading}", *(f"Firm {n}|{value}" for n, value in enumerate(values))])
    rules = [{"source": heading, "target": "Out", **rule}]
    return job.run((text, {"header_row": 1}), rules=rules, settings={"nationality": nationality})["Out"]


@pytest.mark.parametrize(
    ("heading", "rule", "changes"),
    [
        ("Note", {"type": "trim"}, {"  a \t b\u00a0c ": "a b c"}),
        ("Note", {"type": "case"}, {"ANN MCLEOD-O'NEILL": "Ann McLeod-O'Neill", "MacDonald": "MacDonald"}),
        ("Note", {"type": "case", "case": "upper"}, {"éa": "ÉA"}),
        ("Note", {"type": "case", "case": "lower"}, {"ÉA": "éa"}),
        ("Note", {"type": "replace", "find": ".", "replacement": " "}, {"a.b": "a b"}),
        ("Note", {"type": "replace", "find": r"(\d+)x", "replacement": r"x\1", "regex": True}, {"12x": "x12"}),
        ("Postcode", {"type": "postcode"}, {"ct236rf": "CT23 6RF", "YO1 7HH": "YO1 7HH", "12": ""}),
        ("Address", {"type": "standardise"}, {"11-15 High St., St Ives": "11-15 HIGH STREET, SAINT IVES"}),
        ("Forename", {"type": "standardise"}, {"Bill": "WILLIAM", "Sam": "SAM"}),
        ("Email", {"type": "standardise"}, {"Ann <ANN@example.org>": "ann@example.org", "nothing": ""}),
        ("Date of Birth", {"type": "standardise"}, {"3 Apr 1971": "1971-04-03"}),
        ("Note", {"type": "standardise", "role": "company"}, {"The Apex Svcs Ltd": "APEX SERVICES"}),
        (
            "Country",
            {"type": "lookup", "table": "countries"},
            {"Wales": "GB", "u.s.a.": "US", "Deutschland": "DE", "ארה״ב": "US", "日本": "JP", "Россия": "RU"}
            | {"the Netherlands": "NL", "FRA": "FR", "St Kitts and Nevis": "KN", "Narnia": "", "N/A": "", "NA": "NA"},
        ),
        (
            "Phone",
            {"type": "e164"},
            {
                "+44 (0)20 7946 0018": "+442079460018",
                "2079460018.0": "+442079460018",
                "001 202 555 0143": "+12025550143",
            }
            | {"Tel: 020 7946 0018 ext 4": "+442079460018", "020 7946 0018/020 7946 0019": "+442079460018"}
            | {"4.42079E+11": "", "0000000000": "", "7946": "", "ask at desk": ""},
        ),
    ],
)
def test_each_type_of_rule(job, heading, rule, changes):
    assert one_column(job, heading, changes, **rule) == list(changes.values())


def test_a_zip_keeps_its_plus_four_and_regains_its_zero(job):
    assert one_column(job, "ZIP", ["2139", "021394307"], "us", type="postcode") == ["02139", "02139-4307"]


def test_the_country_column_says_how_a_phone_is_read(job):
    text = "Name|Market|Phone\nIvo Marsden|IL|03-624-5678\nUna Birtle|Narnia|020 7946 0018\nRory Pell||020 7946 0018"
    uk = {"nationality": "uk"}
    assert job.run(text, rules=[PHONE], country_column="Market", settings=uk)["E164"] == [
        "+97236245678",
        "",
        "+442079460018",
    ]
    assert job.run(text, rules=[PHONE], settings=uk)["E164"][1] == "+442079460018"


def test_a_rule_that_reads_a_phone_rules_target_waits_with_it(job):
    rules = [PHONE, {"type": "replace", "source": "E164", "find": "+", "replacement": "00"}, ISO]
    text = "Name|Country|Phone\nIvo Marsden|France|01 99 00 12 34"
    assert job.run(text, rules=rules, country_column="ISO")["E164"] == ["0033199001234"]


def test_a_value_that_cannot_be_converted_is_counted_listed_and_kept(job):
    columns = job.run("Name|Country|ISO\nIvo Marsden|France|\nUna Birtle|Narnia|XX", rules=[ISO])
    assert columns["ISO"] == ["FR", "XX"]
    assert columns["dedupe_unconverted"] == ["", "lookup of Country into ISO"]
    (rule,) = job.summary["lists"][0]["normalised"]["rules"]
    assert (rule["converted"], rule["unconverted"], rule["first_unconverted_rows"]) == (1, 1, [3])
    assert any("could not convert: 1" in notice for notice in job.summary["notices"])
    assert job.summary["cleaned"] == 2 and "Narnia" not in str(job.summary)


PEOPLE = "Name|Address|Postcode\nIvo Marsden|14 High Street|YO1 7HH\nqq qq|14 High Street|YO1 7HH"
MEND = {"type": "replace", "source": "Name", "find": "qq qq", "replacement": "Ivo Marsden"}


def test_rules_change_what_matches_but_not_what_is_mailed(job):
    assert job.run(PEOPLE, rules=[MEND])["Name"] == ["Ivo Marsden"] * 2
    assert job.statuses == ["select", "drop"] and job.read("marked")["Name"][1] == "qq qq"
    assert job.run(PEOPLE, rules=[MEND], active=False)["Name"][1] == "qq qq"
    assert job.statuses == ["unique"] * 2


@pytest.mark.parametrize(
    ("rule", "source", "settings", "matches"),
    [
        ({}, {}, {}, False),
        ({"role": "full_name"}, {}, {}, True),
        ({}, {"columns": {"Mended": "full_name"}}, {}, True),
        ({}, {}, {"keys.exact": ["`Mended` + Postcode"]}, True),
    ],
)
def test_a_target_can_have_a_role_or_be_in_a_key(job, rule, source, settings, matches):
    job.run((PEOPLE, source), rules=[{**MEND, "target": "Mended", **rule}], settings=settings)
    assert ("drop" in job.statuses) is matches
    assert "Mended" not in job.read("marked") and "Mended" not in job.read("cleaned")


def test_a_list_may_override_the_job_and_is_otherwise_read_by_role(job):
    first, other = "Name|Country\nIvo Marsden|France", "Name|Nation\nUna Birtle|Spain"
    assert job.run(first, other, rules=[ISO])["ISO"] == ["FR", "ES"]
    assert job.run(first, (other, {"normalise": {"active": False}}), rules=[ISO])["ISO"] == ["FR", ""]
    own = {"normalise": {"rules": [{"type": "case", "case": "upper", "source": "Nation", "target": "ISO"}]}}
    assert job.run(first, (other, own), rules=[ISO])["ISO"] == ["FR", "SPAIN"]


def test_a_lookup_file_is_followed_as_it_changes(job):
    table = job.write("table.csv", "Typed|Segment\nmajor donor|A\nLapsed|")
    text = "Name|Kind\nIvo Marsden|MAJOR  Donor\nUna Birtle|lapsed\nRory Pell|a\nNoa Peretz|new"
    columns = job.run(text, rules=[{"type": "lookup", "source": "Kind", "table": table}])
    assert columns["Kind"] == ["A", "", "A", "new"] and not job.project.out_of_date
    job.write("table.csv", "new|Newcomer")
    assert "table.csv has changed" in job.project.out_of_date
    assert job.again()["Kind"][3] == "Newcomer"


def test_a_jobs_tables_are_relative_to_it(job, tmp_path):
    (tmp_path / "job.toml").write_text("normalise.rules = [{type='lookup', source='A', table='t.csv'}]")
    settings = load_job(tmp_path / "job.toml")
    assert settings.normalise.rules[0].table == str(tmp_path / "t.csv")
    assert '"t.csv"' in job_text(settings, tmp_path)


def test_a_saved_project_exports_the_same_targets(job, tmp_path):
    before = job.run(
        (PEOPLE, {"normalise": {"rules": [{**MEND, "target": "Mended"}]}, "columns": {"Mended": "full_name"}})
    )
    job.project.adopt(job.project.save_task(tmp_path / "a.dedupe")(Progress()))
    Project.open(tmp_path / "a.dedupe", Progress()).export_task(tmp_path / "out")(Progress())
    assert job.read("normalised") == before


@pytest.mark.parametrize(
    ("normalise", "words"),
    [
        ({"rules": [{**ISO, "source": "Contry"}]}, "Contry.*Did you mean Country"),
        ({"rules": [{**ISO, "table": "contries"}]}, "no table contries.*Did you mean countries"),
        ({"rules": [{**ISO, "table": "missing.csv"}]}, "no table missing.csv"),
        ({"rules": [{**PHONE, "source": "Name"}], "country_column": "Where"}, "Where.*country_column"),
        ({"rules": [{"type": "replace", "source": "Name", "find": "(", "regex": True}]}, "replace of Name"),
        ({"rules": [{"type": "trim", "source": "Name", "find": "x"}]}, "only a replace rule"),
        ({"rules": [{"type": "lookup", "source": "Name"}]}, "needs a table"),
        ({"rules": [{**ISO, "target": "dedupe_ref"}]}, "dedupe_"),
        ({"all_records": False}, "state_column"),
        ({"recent_days": 1}, "modified_column"),
        ({"force_column": "Force"}, "no column .Force"),
    ],
)
def test_what_cannot_work_is_refused_before_anything_is_written(job, normalise, words):
    with pytest.raises(InputError, match=words):
        job.run("Name|Country\nIvo Marsden|France", **normalise)
    assert not (job.folder / "out").exists()


@pytest.mark.parametrize(("table", "words"), [("a|1\nA|2", "two different results"), ("a\nb", "needs two columns")])
def test_an_unusable_table_is_refused(job, table, words):
    with pytest.raises(InputError, match=words):
        job.run("Name|Country\nIvo Marsden|France", rules=[{**ISO, "table": job.write("t.csv", table)}])


def test_a_list_with_no_rows_is_normalised(job):
    key = {"column": "Block", "inputs": [["Surname", 3]], "group_column": "N"}
    assert job.run("Name|Country|Phone", rules=[ISO, PHONE], blocking_keys=[key], state_column="Done")["ISO"] == []


def test_without_rules_the_batch_is_untouched_and_with_them_it_is_remembered(job):
    job.run(PEOPLE, rules=[MEND])
    batch, settings = job.project.batch, job.project.settings
    assert prepare_batch(batch, from_plain({}), Progress()).batch is batch
    assert (
        prepare_batch(batch, settings, Progress()).batch
        is prepare_batch(batch, settings, Progress()).batch
        is not batch
    )


def test_postcodes_tell_their_own_country_when_nothing_else_does(job):
    rules = [{"type": "postcode", "source": "Notes", "target": "Tidy"}]
    assert job.run("Name|Notes\nIvo Marsden|tq95da", rules=rules)["Tidy"] == ["TQ9 5DA"]
