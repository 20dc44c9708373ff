import pytest

from workbench.parsing.notes.placing import Place
from workbench.parsing.notes.reading import read_notes
from workbench.parsing.notes.vocabulary import Channel, vocabulary


def stops_post(remark):
    notes = read_notes(remark, Place.NOTES, vocabulary()).notes
    return any(note.channels & Channel.POST and not (note.subject and note.subject.is_person) for note in notes)


@pytest.mark.parametrize(
    "remark",
    [
        "Removed from do not mail list",
        "Taken off the suppression list 2023",
        "Removed from DNM",
        "Do not mail 2019. Removed from the do not mail list 2022",
        "Opted out 2019; opt-out withdrawn 2021",
        "Previously gone away, new address confirmed",
        "Formerly gone away, now traced",
        "Opted out then opted back in 2023",
        "Originally unsubscribed, later resubscribed",
        "Executor for deceased",
        "Executor of the deceased",
    ],
)
def test_a_stop_that_is_undone_or_is_someone_elses_stops_no_one(remark):
    assert not stops_post(remark)


@pytest.mark.parametrize(
    "remark",
    [
        "Removed from mailing list",
        "Remove from list",
        "Taken off the list, do not mail",
        "Taken off do not mail",
        "Taken off as deceased",
        "Taken off list deceased",
        "Do not remove from do not mail list",
        "Removed from do not mail list in error",
        "Removed from do not call list. Do not mail",
        "Removed from do not mail list, then opted out",
        "Opted in then opted out",
        "Previously gone away",
        "Estate of the deceased",
        "Letter from executor of the deceased",
    ],
)
def test_a_stop_stands_unless_it_is_plainly_undone(remark):
    assert stops_post(remark)
