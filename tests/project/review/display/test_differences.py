import pytest
from hypothesis import given
from hypothesis import strategies as st

from workbench.core.roles import Role
from workbench.project.review.display.differences import differing_words, differs


@pytest.mark.parametrize(
    ("text", "other", "role", "expected"),
    [
        ("SP107HT", "sp10 7ht", Role.POSTCODE, False),
        ("3 Weir Cl, SP107HT", "3 Weir Cl SP10 7HT", Role.ADDRESS, False),
        ("01632 286479", "01632286479", Role.PHONE, False),
        ("O'Hale", "OHALE", Role.SURNAME, False),
        ("£1,200.00", "£1200.00", Role.IGNORE, False),
        ("Y", "yes", Role.OPT_IN, False),
        ("Y", "N", Role.OPT_IN, True),
        ("Y", "N", Role.IGNORE, True),
        ("Y", "", Role.DECEASED, True),
        ("1/12 Weir Close", "11/2 Weir Close", Role.ADDRESS, True),
        ("£1.50", "£150", Role.IGNORE, True),
    ],
)
def test_what_counts_as_a_difference(text, other, role, expected):
    assert differs(text, other, role) == differs(other, text, role) == expected


@pytest.mark.parametrize(
    ("text", "other", "words"),
    [
        ("3 Weir Cl, SP107HT", "3 Weir Close, SP10 7HT", ["Cl"]),
        ("3 Weir Close, SP10 7HT", "3 Weir Cl, SP107HT", ["Close"]),
        ("1/12 Weir Close", "11/2 Weir Close", ["1", "12"]),
    ],
)
def test_only_the_words_that_differ_are_picked_out(text, other, words):
    assert [text[start:end] for start, end in differing_words(text, other)] == words


@given(st.text("abE1 ,-'é", max_size=20), st.sampled_from(Role))
def test_case_and_outer_spaces_never_count(text, role):
    assert not differs(text, f" {text.upper()} ", role) and not differing_words(text, text.upper())
