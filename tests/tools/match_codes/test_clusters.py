from itertools import combinations, pairwise

import pandas as pd
import pyarrow as pa
import pytest

import workbench
from workbench.core.errors import InputError
from workbench.core.progress import Progress
from workbench.settings.editing import from_plain
from workbench.tools.match_codes.clusters import CodeOptions, cluster_codes

VALUES = {
    "name": [
        "John Smith",
        "Jon Smith",
        "John Smyth",
        "John Smoth",
        "Joan Smith",
        "John Smithers",
        "Ann Lee",
        "דוד כהן",
    ],
    "company": ["Apex Dental Ltd", "Apex Dentall", "Apeks Dental", "Apex Dentil", "Apex Dental Care", "Apex Denture"],
    "address": ["14 High Street", "14 High St", "14 High Road", "14 Hygh Street", "14 Highbury Road", "15 High Street"],
    "date": ["3/4/1971", "1971-03-04", "3/4/1871", "3/4/1975", "19/8/1988"],
}


def lines(values, definition="name", settings=(), **options):
    cells = pa.array(values, pa.string())
    return cluster_codes(
        cells, CodeOptions(definition, **options), from_plain(dict(settings)), Progress()
    ).table.to_pylist()


def sharing(found):
    return {(a["row"], b["row"]) for a, b in combinations(found, 2) if a["cluster"] == b["cluster"]}


@pytest.mark.sweep
@pytest.mark.parametrize("definition", VALUES)
def test_falling_sensitivity_only_adds_matches(definition):
    steps = [sharing(lines(VALUES[definition], definition, sensitivity=level)) for level in range(95, 49, -5)]
    assert all(finer <= coarser for finer, coarser in pairwise(steps))
    assert steps[0] < steps[-1]


@pytest.mark.parametrize(
    ("definition", "a", "b", "best"),
    [
        ("name", "Mr Bill Smyth", "SMITH, William", 85),
        ("name", "John A Smith", "John Smith", 76.5),
        ("name", "Hale Marsden", "Marsden Hale", 68),
        ("name", "John Smith", "Joan Smith", 51),
        ("name", "John Smith", "Mary Smith", None),
        ("name", "John Smith Jr", "John Smith Sr", None),
        ("name", "דָּוִד כֹּהֵן", "דויד כהן", 85),
        ("name", "王伟", "王芳", None),
        ("company", "The Apex Svcs Co", "APEX SERVICES LTD", 85),
        ("company", "International Business Machines", "I.B.M.", 42.5),
        ("company", "Studio 54", "Studio 55", None),
        ("address", "14 High St, York YO1 7HH", "14 High Street", 59.5),
        ("address", "Flat 2, 14 High St", "Flat 3, 14 High St", 42.5),
        ("address", "14 High Street", "15 High Street", None),
        ("date", "03/04/1971", "04/03/1971", 85),
        ("date", "03/04/1971", "03/04/1972", None),
    ],
)
def test_the_score_at_which_two_values_meet(definition, a, b, best):
    found = lines([a, b], definition)
    met = [min(float(x["score"]), float(y["score"])) for x, y in combinations(found, 2) if x["code"] == y["code"]]
    assert max(met, default=None) == best


def test_a_row_may_be_in_two_clusters():
    assert sharing(lines(["Howard Lewis", "Lewis Howard", "H Lewis"])) == {(1, 2), (1, 3)}


@pytest.mark.parametrize("aggregate", [None, "mean", "min"])
@pytest.mark.parametrize("definition", VALUES)
def test_blanks_have_no_code(definition, aggregate):
    assert lines(["", "  ", "N/A"], definition, aggregate=aggregate) == lines([], definition, aggregate=aggregate) == []


RULES = [
    {"name": "whole", "tokens": ["surname", "forename", "[middle]"], "weight": 1},
    {"name": "short", "tokens": ["surname", "forename"], "weight": 0.5},
    {"name": "initial", "tokens": ["surname", "initial"], "weight": 0.25},
]


@pytest.mark.parametrize(
    ("aggregate", "over", "scores"),
    [
        ("min", "record", ["20", "20"]),
        ("max", "record", ["80", "40"]),
        ("mean", "record", ["50", "30"]),
        ("min", "cluster", ["20", "20"]),
        ("max", "cluster", ["80", "80"]),
        ("mean", "cluster", ["40", "40"]),
    ],
)
def test_aggregation_merges_clusters_with_the_same_members(aggregate, over, scores):
    names, options = ["John Smith", "John A Smith"], {"settings": {"codes.name": RULES}, "sensitivity": 80}
    assert [(one["row"], one["rule"], one["cluster"]) for one in lines(names, **options)] == [
        *[(1, "whole", 1), (1, "initial", 2)],
        *[(2, "whole", 3), (2, "short", 1), (2, "initial", 2)],
    ]
    merged = lines(names, aggregate=aggregate, over=over, **options)
    assert [(one["row"], one["cluster"]) for one in merged] == [(1, 1), (2, 2), (2, 1)]
    assert [one["score"] for one in merged if one["cluster"] == 1] == scores


@pytest.mark.parametrize(
    ("key", "settings", "drops"),
    [
        ("MATCHCODE(NormalisedName, 95)", {}, 0),
        ("MATCHCODE(NormalisedName, 85)", {}, 1),
        ("MATCHCODE(`Name`, 85)", {}, 1),
        ("MATCHCODE(Surname, 85)", {}, 2),
        ("MATCHCODE(Forename, 85)", {}, 1),
        ("MATCHCODE(Email, 50)", {}, 0),
        ("MATCHCODE(NormalisedName, 85)", {"codes.name": [{"name": "family", "tokens": ["surname"]}]}, 2),
    ],
)
def test_a_match_code_as_a_key(key, settings, drops):
    frame = pd.DataFrame({"Name": ["Bill Smith", "William Smyth", "Ann Smith"]})
    frame["Email"] = [f"smith.{letter}@example.org" for letter in "abc"]
    assert workbench.dedupe(frame, {"keys.exact": [key], "keys.fuzzy": [], **settings}).summary["drop"] == drops


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"codes.name": [{"name": "x", "tokens": ["surnam"]}]}, "Did you mean surname"),
        ({"codes.name": [{"name": "x", "tokens": ["surname"], "weight": 2}]}, "from 0"),
        ({"codes.date": []}, "1 to 12 rules"),
        ({"keys.fuzzy": ["MATCHCODE(Surname, 99)"]}, "from 50 to 95"),
    ],
)
def test_bad_settings_are_refused(settings, words):
    with pytest.raises(InputError, match=words):
        from_plain(settings)
