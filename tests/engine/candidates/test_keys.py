"""Keys, their statistics and large groups."""

import pytest

from tests.engine.lists import AWAY, HOME, PEOPLE, at_home, batch_of, dedupe, mailing, marks_of, outcome, suppression
from workbench.core.errors import InputError
from workbench.core.progress import Progress
from workbench.engine.candidates import search as candidates
from workbench.engine.diagnostics.key_preview import preview_key
from workbench.engine.pipeline import run
from workbench.engine.planning import plan
from workbench.settings.editing import from_plain

ROW = [("Mrs Helen Whitlock", "Flat 2, 14 High Street, Leeds", "ls62qt", " ab-12 c ")]
VALUES = {
    "PostOut + NameKey": "LS6 WTLK H",
    "NormalisedName": "WHITLOCK HELEN",
    "AddressString": "14 HGHSTRT",
    "LOWER(LEFT(Surname, 3)) + [Premise] + [Email]": "whi 14",
    "RIGHT(Postcode, 3) + SUBSTRING(Surname, 1, 3) + RIGHT(Flat, 9)": "2QT HIT 2",
    "SOUNDEX(Surname) + METAPHONE(Forename)": "W342 HLN",
    "UPPER(PUNTRIM(`account no`))": "AB12C",
    "LEFT(LTRIM(`Account No`), 2) + RIGHT(RTRIM(`Account No`), 1) + LEFT(TRIM(`Account No`), 1)": "ab c a",
}


def preview(rows, expression, columns=PEOPLE, settings=None):
    return preview_key(batch_of(rows, columns), from_plain(settings or {}), expression, Progress())


def planned(rows, columns=PEOPLE, settings=None):
    return plan(batch_of(rows, columns), from_plain(settings or {}), Progress()).levels


def test_the_values_of_fields_and_functions():
    batch = batch_of(ROW, f"{PEOPLE}|Account No=ignore")
    assert {key: preview(batch, key).examples[0][0] for key in VALUES} == VALUES


def test_a_preview_counts_the_rows_to_mail_and_their_cost():
    rows = [*at_home("Ann Lowe", "Tom Lowe", "Amy Lowe", "Raj Sethi", "Mina Sethi", "Ivo Hale"), f"| {HOME}"]
    found = preview([mailing(rows), suppression(at_home("Ann Lowe"))], "Surname")
    assert found.examples == [("LOWE", 3), ("SETHI", 2), ("HALE", 1)]
    figures = found.statistics
    assert (figures.rows_covered, figures.blanks, figures.groups, figures.largest) == (6, 1, 2, 3)
    assert (figures.comparisons, figures.sizes) == (4, {2: 1, 3: 1})


@pytest.mark.parametrize(
    "settings", [{"keys.exact": "[Email] + [`Id`]"}, {"keys.exact": "`Id`", "keys.allow_blank": True}]
)
def test_an_all_blank_key_is_never_built(settings):
    rows = [f"{name} | | {blank}" for blank in ("", "N/A", "-", "0000") for name in ("Ann Lowe", "Raj Sethi")]
    assert outcome(rows, settings, "full_name|email|Id=ignore") == "-" * 8


def test_a_missing_column_is_blamed_on_its_setting():
    with pytest.raises(InputError, match=r"keys\.exact.*Did you mean postcode"):
        dedupe(at_home("Ann Lowe"), {"keys.exact": "`postcod`"})


def test_speed_leaves_out_three_automatic_keys():
    batch = batch_of(
        ["Ann Lowe | Ash House, 3 Mill Lane, PO Box 4, Leeds | LS6 2QT | a@example.org"], f"{PEOPLE}|email"
    )
    full, quick = (set(planned(batch, settings={"speed": speed})[0].fuzzy_keys) for speed in (False, True))
    assert full - quick == {"POBox", "PhoneticStreet + Town", "Building + Town"}
    assert quick >= {"PhoneticSurname + PhoneticStreet", "NameKey", "AddressString", "Postcode", "Email"}


@pytest.mark.parametrize(
    ("columns", "level"),
    [("full_name", "individual"), ("company|address", "business"), ("company", "company_only"), ("address", "address")],
)
def test_the_automatic_level_follows_the_columns(columns, level):
    assert [one.level for one in planned([["Harlow"] * len(columns.split("|"))], columns)] == [level]


def test_a_level_that_the_columns_cannot_support_is_refused():
    with pytest.raises(InputError, match="business level needs a company column"):
        dedupe(at_home("Ann Lowe"), {"levels": "business"})


def test_the_automatic_exact_key_needs_all_that_the_level_compares():
    rows = [f"Ann Lowe | {HOME} | {born}" for born in ("03/04/1971", "3 Apr 1971", "19/08/1998")]
    result = dedupe(rows, columns=f"{PEOPLE}|birth_date")
    assert (marks_of(result), result.levels[0].matches.exact.tolist()) == ("AA-", [True])


def test_key_statistics_come_before_matching_and_then_credit_each_key():
    rows = [*at_home("Ann Whitlock", "Ann Whitlcok"), f"Raj Sethi | {AWAY}", "R Sethi | 9 Harbour Terrace, Falmouth |"]
    heard = []
    settings = from_plain({"keys.exact": [], "keys.fuzzy": ["Postcode", "Surname", "Flat"]})
    result = run(batch_of(rows), settings, Progress(lambda stage, _: heard.append(stage)), heard.append)
    (early,) = (one for one in heard if not isinstance(one, str))
    assert heard.index(early) < heard.index("Comparing rows")
    assert [(key.rows_covered, key.blanks, key.comparisons) for key in early.keys] == [(3, 1, 1), (4, 0, 1), (0, 4, 0)]
    assert [key.only_found for key in result.levels[0].keys.keys] == [1, 1, 0]


def tower(flats):
    """Two spellings of a resident in each flat."""
    return [f"{name} | Flat {flat}, {HOME}" for flat in range(1, flats + 1) for name in ("Ann Lowe", "A Lowe")]


def test_a_large_group_is_split_until_it_fits_and_is_logged():
    result = dedupe(tower(80))
    report = result.levels[0].keys
    assert result.marks.group.tolist() == [flat for flat in range(1, 81) for _ in "ab"]
    assert ("Postcode", "LE2 7PG", 160, "split") in [(g.key, g.value, g.size, g.action) for g in report.large_groups]
    assert max(key.comparisons for key in report.keys) < 160 * 159 // 2
    assert len(report.uncompared) == 0


def test_a_capped_group_compares_its_first_rows_and_lists_the_rest():
    result = dedupe(tower(4), {"large_groups.action": "cap", "large_groups.max_size": 4})
    assert (marks_of(result), result.levels[0].keys.uncompared.tolist()) == ("AABB----", [4, 5, 6, 7])
    assert any("never compared" in notice.text for notice in result.notices)


def test_a_row_that_another_key_compares_is_not_uncompared():
    rows = [*tower(2), *at_home("Raj Sethi", "R Sethi")]
    result = dedupe(rows, {"large_groups.action": "skip", "large_groups.max_size": 3})
    assert (marks_of(result), result.levels[0].keys.uncompared.tolist()) == ("----AA", [0, 1, 2, 3])


@pytest.mark.parametrize("settings", [{}, {"keys.exact": []}])
def test_identical_rows_count_once_against_the_ceiling(settings):
    assert outcome(at_home("Ann Lowe", "A Lowe") * 150, settings) == "A" * 300


def test_a_key_over_the_budget_of_pairs_is_refused(monkeypatch):
    monkeypatch.setattr(candidates, "MAX_COMPARISONS", 20)
    with pytest.raises(InputError, match="Postcode needs 28 comparisons"):
        dedupe(tower(4), {"keys.fuzzy": "Postcode"})
