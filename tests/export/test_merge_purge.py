"""What must hold for any lists, whatever the engine makes of them."""

from collections import Counter, defaultdict

from hypothesis import given, settings
from hypothesis import strategies as st

from workbench.export import TABLES

NAMES = ["Mr John Smith", "J Smith", "Mrs Jane Smith", "Mr and Mrs J Smith", "Jon Smyth", "Raj Sethi", ""]
NAMES += ["Mr John Smith (Deceased)"]
PLACES = ["14 High Street, Margate | CT23 6RF", "14 High St | CT23 6RF", "3 Weir Close, Bath | BA2 6PL"]
STATUSES = ["unique", "select", "drop", "suppressed", "excluded"]

rows = st.lists(st.tuples(st.sampled_from(NAMES), st.sampled_from(PLACES)), min_size=1, max_size=6)
levels = st.sampled_from(["individual", "family", "address", "name_only"])


def listed(name, people, **source):
    lines = [f"{name}-{number} | {person} | {place}" for number, (person, place) in enumerate(people)]
    columns = {"Ref": "ref", "Name": "full_name", "Address": "address", "Postcode": "postcode"}
    source |= {"name": name, "columns": columns, "header_row": 1}
    return "\n".join(["Ref | Name | Address | Postcode", *lines]), source


@settings(max_examples=6)
@given(rows, rows, rows, rows, levels, levels, st.sampled_from(["dedupe", "overlap"]), st.booleans())
def test_counts_balance_seeds_are_mailed_and_suppression_rows_stay_in(
    job, first, second, seeds, opt_outs, level, suppress_at, mode, within
):
    done = job(
        listed("first", first),
        listed("secret", [*opt_outs, ("Una Birtle", PLACES[2])], role="suppress", level=suppress_at),
        listed("second", second, dedupe_within=within),
        listed("seeds", seeds, role="seed", priority=9),
        settings={"levels": [level], "mode": mode, "large_groups.max_size": 4},
        files=[*TABLES, "report"],
        **dict.fromkeys(["fill_blanks", "salutations", "list_count", "all_exact_matches"], True),
    )
    summary = done.summary
    marked = Counter(zip(done.column("marked", "dedupe_source"), done.column("marked", "dedupe_status"), strict=True))
    mailed = Counter(ref.partition("-")[0] for ref in done.column("cleaned", "Ref"))
    lists = {one["name"]: one for one in summary["lists"] if one["role"] != "suppress"}
    for name, people in ("first", first), ("second", second), ("seeds", seeds):
        counts = lists[name]
        assert [counts[status] for status in STATUSES] == [marked[name, status] for status in STATUSES]
        assert counts["cleaned"] == mailed[name]
        assert len(people) == counts["rows"] == sum(counts[fate] for fate in ("cleaned", *STATUSES[2:]))
    for count in "rows", "cleaned", *STATUSES:
        assert summary[count] == sum(counts[count] for counts in lists.values())
    assert summary["files"]["dropped"] == summary["rows"] - summary["cleaned"]
    assert summary["lists"][1]["hits"] == summary["suppressed"]
    assert mailed["seeds"] == len(seeds)
    for path in done.out.iterdir():
        text = path.read_text("utf-8").lower()
        assert "secret-" not in text
        assert "birtle" not in text


@settings(max_examples=6)
@given(rows, rows, rows, levels, st.permutations([0, 1, 2]))
def test_the_order_of_equal_lists_does_not_change_the_groups(job, a, b, c, level, order):
    def groups(lists):
        done, found = job(*lists, settings={"levels": [level]}, files=["marked"]), defaultdict(set)
        for ref, group in zip(done.column("marked", "Ref"), done.column("marked", "dedupe_group"), strict=True):
            found[group or ref].add(ref)
        return {frozenset(members) for members in found.values()}

    lists = [listed("a", a), listed("b", b), listed("c", c)]
    assert groups(lists) == groups([lists[place] for place in order])
