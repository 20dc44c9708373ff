import pytest

from workbench.core.errors import SettingError
from workbench.export import pair_files

LIST = """
Ref | Name             | Address                 | Postcode
10  | Ms Helen Carrick | 14 High Street, Margate | CT23 6RF
9   | Ms Helen Carrick | 14 High Street, Margate | CT23 6RF
11  | Ms Helen Carrick | 14 High Street, Margate | CT23 6RF
12  | Ms Helen Carrack | 14 High St              | CT23 6RF
2   | Mr Otto Carrick  | 14 High Street, Margate | CT23 6RF
"""
THREE_SPELLINGS = """
Name             | Address                 | Postcode
Ms H Carrick     | 14 High St              | CT23 6RF
Ms Helen Carrick | 14 High Street, Margate | CT23 6RF
Ms Helen Carrack | 14 High St              | CT23 6RF
"""


def refs(done, stem="pairs"):
    return [(int(row[0]), int(row[1])) for row in zip(*(done.column(stem, f"ref_{end}") for end in "ab"), strict=True)]


def test_pairs_are_in_ref_order_with_their_rows(job):
    done = job(LIST, files=["pairs"])
    assert refs(done) == [(9, 10), (9, 11), (9, 12)]
    assert done.column("pairs", "match_individual") == ["exact", "exact", "fuzzy"]
    assert [bool(score) for score in done.column("pairs", "score_individual")] == [False, False, True]
    assert done.column("pairs", "Name_b")[2] == "Ms Helen Carrack"
    assert done.column("pairs", "source_a") == ["a"] * 3


def test_pairs_of_several_levels_share_their_lines(job):
    done = job(LIST, settings={"levels": ["individual", "family"]}, files=["pairs"])
    kinds = zip(done.column("pairs", "match_individual"), done.column("pairs", "match_family"), strict=True)
    by_pair = dict(zip(refs(done), kinds, strict=True))
    assert list(by_pair) == sorted(by_pair)
    assert by_pair[2, 9][0] == ""
    assert by_pair[9, 10][0] == "exact"
    assert all(family for _, family in by_pair.values())


def test_refs_only(job):
    done = job(LIST, files=["pairs", "groups", "grouped_pairs"], refs_only=True)
    for stem in "pairs", "groups", "grouped_pairs":
        assert "Carrick" not in (done.out / f"{stem}.csv").read_text()
    assert done.column("groups", "dedupe_ref") == ["9", "10", "11", "12"]


def test_all_exact_matches(job):
    assert refs(job(LIST, files=["pairs"], all_exact_matches=True)) == [(9, 10), (9, 11), (9, 12), (10, 11)]


def test_all_exact_matches_of_an_overlap_cross_the_lists(job):
    done = job(LIST, LIST, settings={"mode": "overlap"}, files=["pairs"], all_exact_matches=True)
    assert done.column("pairs", "match_individual").count("exact") == 3 * 3 + 1 + 1


def test_too_many_exact_pairs_are_refused(job, monkeypatch):
    monkeypatch.setattr(pair_files, "MOST_EXACT_PAIRS", 2)
    with pytest.raises(SettingError, match=r"all_exact_matches.* 3 pairs"):
        job(LIST, files=["pairs"], all_exact_matches=True)


def test_exact_match_scores(job):
    weights = {"name": {"sure": 70}, "address": {"sure": 40}, "postcode": {"sure": 30}}
    settings = {"rules.individual.weights": weights}
    for scored, score in (False, ""), (True, "141"):
        done = job(LIST, settings=settings, files=["pairs", "marked"], exact_match_scores=scored)
        assert done.column("pairs", "score_individual")[0] == done.column("marked", "dedupe_score")[0] == score


def test_component_scores_add_up_and_are_blank_for_exact_matches(job):
    assert "name_score_individual" not in job(LIST, files=["pairs"]).headings("pairs")
    done = job(LIST, files=["pairs"], component_scores=True)
    parts = [done.column("pairs", f"{part}_score_individual") for part in ("name", "address", "postcode")]
    assert [part[0] for part in parts] == ["", "", ""]
    assert sum(int(part[2]) for part in parts) == int(done.column("pairs", "score_individual")[2])


def test_compare_results(job):
    firms = """
    Company                         | Address            | Postcode
    International Business Machines | 3 Weir Close, Bath | BA2 6PL
    IBM                             | 3 Weir Close, Bath | BA2 6PL
    """
    assert job(firms, files=["pairs"], compare_results=True).column("pairs", "acronym_business") == ["true"]
    cells = job(LIST, files=["pairs"], compare_results=True).column("pairs", "name_cell_individual")
    assert cells[0] == ""
    assert cells[2].split("/")[1] == "equal"


def test_groups_put_the_select_first_and_give_the_lowest_and_highest_scores(job):
    done = job(THREE_SPELLINGS, files=["groups", "grouped_pairs"], highest_scores=True, duplicates_count=True)
    scores = [int(score) for score in done.column("grouped_pairs", "score_individual")]
    assert min(scores) < max(scores)
    assert done.column("groups", "dedupe_ref") == ["2", "1", "3"]
    assert done.column("groups", "dedupe_duplicates") == ["2", "2", "2"]
    for stem in "groups", "grouped_pairs":
        assert set(done.column(stem, "dedupe_group")) == {"1"}
        assert set(done.column(stem, "dedupe_base_score")) == {str(min(scores))}
        assert set(done.column(stem, "dedupe_highest_score")) == {str(max(scores))}


def test_groups_have_no_extra_columns_unasked(job):
    assert job(THREE_SPELLINGS, files=["groups"]).headings("groups")[-1] == "dedupe_base_score"
