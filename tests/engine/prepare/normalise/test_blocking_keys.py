import pytest

from workbench.core.errors import InputError

LIST = """Forename|Surname|Address|Postcode
Mei|Li|14 High Street|CT23 6RF
Mei|Li|14 High St|ct236rf
Una|O'Birtle|1 Ash Lane|
Una|O'Birtle|1 Ash Lane|N/A"""
NO_EXACT = {"keys.exact": []}


def key(**options):
    inputs = [["Surname", 4], ["Postcode", 3]]
    return {"column": "Block", "inputs": inputs, "complete_column": "Whole", "group_column": "Number", **options}


@pytest.mark.parametrize(
    ("options", "blocks", "complete"),
    [
        ({}, ["LICT2", "OBIR"], True),
        ({"padding": True}, ["LI__CT2", "OBIR"], True),
        ({"strict": True}, ["", ""], False),
        ({"strict": True, "padding": True}, ["LI__CT2", ""], True),
    ],
)
def test_only_complete_keys_bring_rows_together(job, options, blocks, complete):
    columns = job.run(LIST, blocking_keys=[key(**options)], settings=NO_EXACT)
    assert columns["Block"][1:3] == blocks
    assert columns["Whole"] == [str(complete).lower()] * 2 + ["false"] * 2
    assert columns["Number"] == ["1" * complete] * 2 + [""] * 2
    assert job.statuses.count("drop") == complete


def test_blocking_keys_replace_the_automatic_ones_and_have_statistics(job):
    second = {"column": "Door", "inputs": [["Address", 5]]}
    job.run(LIST, blocking_keys=[key(), second], settings=NO_EXACT)
    figures = [(one["key"], one["rows_covered"], one["groups"]) for one in job.summary["levels"][0]["keys"]]
    assert figures == [("`Block`", 2, 1), ("`Door`", 4, 2)]
    job.run(LIST, blocking_keys=[key()], settings={**NO_EXACT, "keys.fuzzy": ["Surname"]})
    assert [one["key"] for one in job.summary["levels"][0]["keys"]] == ["`Block`", "Surname"]


def test_a_list_left_out_of_normalisation_is_still_compared(job):
    other = "Name|Address|Post Code\nMs Mei Li|14 High Street|CT23 6RF", {"normalise": {"active": False}}
    assert job.run(LIST, other, blocking_keys=[key()], settings=NO_EXACT)["Block"][4] == "LICT2"
    assert job.statuses.count("drop") == 2


def test_blocking_keys_never_hide_a_suppression(job):
    stop = "Name|Address|Postcode\nMei Li|14 High Street|CT23 6RF", {"role": "suppress"}
    job.run(LIST, stop, blocking_keys=[key(strict=True)])
    assert job.statuses[:2] == ["suppressed"] * 2


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ([key(inputs=[["Surnme", 4]])], "Surnme.*Did you mean Surname"),
        ([key(inputs=[["Email", 4]])], "no column .Email"),
        ([key(inputs=[["Surname", 0]])], "from 1"),
        ([key(inputs=[["Surname", 1]] * 4)], "1 to 3 inputs"),
        ([{"column": name, "inputs": [["Surname", 1]]} for name in "ABCD"], "at most 3"),
        ([key(), key()], "already uses Block"),
    ],
)
def test_a_bad_key_is_refused(job, keys, words):
    with pytest.raises(InputError, match=words):
        job.run(LIST, blocking_keys=keys)
