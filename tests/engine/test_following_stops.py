"""A stop reaches every copy of its person, and no one else."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.engine.lists import AWAY, HOME, PEOPLE, at_home, at_own_door, dedupe, mailing, marks_of, outcome, suppression
from workbench.core.arrays import connected
from workbench.core.pairwise import pair_keys
from workbench.engine.result import Status

WORK = "4 Mill Lane, Otley | LS21 1AB"
EMAILS = f"{PEOPLE}|email"


def fates(result):
    """For each mail row: x stopped, 1 or 2 that half stopped, ? mailed and queued, - mailed."""
    marks = ["-"] * int((result.marks.status != Status.SUPPRESSOR).sum())
    hits = result.hits
    for row, half, applied in zip(hits.row, hits.half, hits.applied, strict=True):
        marks[row] = "?" if not applied else str(half or "x")
    return "".join(marks)


def households(cases):
    """Each case's names, split by ;, live at a door of their own."""
    rows = [at_own_door(name, 10 * door) for door, names in enumerate(cases, 1) for name in names.split(";")]
    marks = iter(fates(dedupe(rows)))
    return {names: "".join(next(marks) for _ in names.split(";")) for names in cases}


def with_two_blocks(rows, more):
    mail = mailing(rows, f"{PEOPLE}|Other Name=full_name|Other Address=address|Other Postcode=postcode|{more}")
    return replace(mail, blocks=dict(zip(mail.roles, (0, 1, 1, 2, 2, 2), strict=False)))


def test_only_the_rows_that_could_be_someone_else_are_spared():
    cases = {
        "Mary Hale (deceased); Mary Hale; Mrs Hale; Miss M Hale": "xx??",
        "Mr John Voss (deceased); Mr John Voss; Mr John Voss Jr; Mr John Voss Sr": "xx??",
        "J Tull (deceased); J Tull; John Tull; Jane Tull": "xx??",
        "Mr J Roe (deceased); J Roe; Mr John Roe; Mr James Roe": "xx??",
        "John and Mary Pell (do not mail); John and Mary Pell; John Pell; Mary Pell; Kit Pell": "xxxx-",
        "Mr and Mrs Crane (deceased); Mr and Mrs Crane; Mr Crane; Mrs Crane": "xx??",
    }
    assert households(cases) == cases


def test_each_half_of_a_joint_name_keeps_its_own_cause():
    cases = {
        "John Hale (deceased) and Mary Hale (deceased); John Hale; Mary Hale; John and Mary Hale": "xxxx",
        "John (deceased) and Mary Voss; John and Mary (deceased) Voss": "xx",
        "John (deceased) and Mary Tull; Mary (deceased) and John Tull": "xx",
        "Ann (deceased) and Zoe Roe; Zoe (deceased) and Ann Roe": "xx",
        "John (deceased) and Mary Pell; John (deceased) and Mary Pell; Mary Pell": "11-",
        "John (deceased) and Mary Crane; J Crane; Mrs Crane": "1x-",
        "Mr John Lowe (deceased); J Lowe; Mr and Mrs Lowe; Mrs Lowe": "xx1-",
    }
    assert households(cases) == cases


@pytest.mark.parametrize(
    ("flags", "wanted"), [("Y | |", "xxx?"), ("| Y |", "xxxx"), ("Y | Y |", "xxxx"), ("| | Y", "xxxx")]
)
def test_a_flag_on_the_whole_row_does_not_hide_a_dead_half(flags, wanted):
    rows = [f"John (deceased) and Mary Hale | {HOME} | jh@example.org | {flags}", f"John Hale | {HOME} | | | |"]
    rows += [f"John Hale | {AWAY} | jh@example.org | | |", f"Mary Hale | {HOME} | | | |"]
    marks = fates(dedupe(rows, columns=f"{EMAILS}|deceased|opt_out|gone_away"))
    assert marks == wanted


def test_a_stop_is_followed_from_copy_to_copy_even_through_a_row_that_has_gone_away():
    rows = [f"John Hale (deceased) | {HOME} |", f"John Hale (gone away) | {HOME} | jh@example.org"]
    rows += [f"John Hale | {AWAY} | jh@example.org", f"John Hale | {AWAY} | hale7@example.net"]
    rows += [f"John Hale | {WORK} | hale7@example.net", f"John and Mary Hale | {WORK} |", f"Mary Hale | {WORK} |"]
    assert fates(dedupe(rows, columns=EMAILS)) == "xxxxx1-"


@pytest.mark.parametrize("record", ["John Hale | jh@example.org", "| jh@example.org"])
def test_a_stop_does_not_pass_through_an_initial_to_a_relative(record):
    rows = [f"John Hale | {HOME} | jh@example.org", f"J Hale | {HOME} | hale7@example.net"]
    rows += [f"J Hale | {AWAY} | hale7@example.net", f"Jane Hale | {AWAY} |"]
    rows += [f"J Hale | {WORK} | jh@example.org", f"Jasper Hale | {WORK} |"]
    assert outcome([mailing(rows, EMAILS), suppression([record], "full_name|email")]) == "!!!-!-"


def test_a_further_block_leads_to_copies_but_not_to_colleagues_or_givers():
    rows = [f"John Smith | {HOME} | | {WORK} | js77@example.org", f"John Smith | {WORK} | | | |"]
    rows += [f"Mr Smith | {AWAY} | | {WORK} |", f"Ann Lowe | {AWAY} | John Smith | {HOME} |"]
    result = dedupe([with_two_blocks(rows, "email"), suppression(["js77@example.org"], "email")])
    assert marks_of(result) == "!!--"


def test_a_hit_on_a_further_block_that_may_be_someone_else_is_only_queued():
    rows = [f"Mr Smith | {HOME} | | {WORK} | Y", f"Mr Peter Smith | {AWAY} | | {WORK} |"]
    rows += [f"Mary Lee | {AWAY} | | | | Y", f"John Hale | {HOME} | Mary Lee | {AWAY} |"]
    rows += [f"Omar Tull | {HOME} | | {WORK} |"]
    assert fates(dedupe([with_two_blocks(rows, "deceased"), suppression([f"O Tull | {WORK}"])])) == "x?x?x"


@pytest.mark.parametrize(
    ("role", "father", "son"), [("birth_year", "1940", "1975"), ("age", "86", "51"), ("keep_apart", "A", "B")]
)
def test_what_keeps_two_people_apart_in_a_dedupe_keeps_a_stop_from_passing(role, father, son):
    rows = [f"John Hale | {HOME} | 01632 960871 | {cells}" for cells in (f"{father} | Y", f"{son} |", f"{father} |")]
    assert outcome(rows, columns=f"{PEOPLE}|phone|{role}|deceased") == "x-x"


@pytest.mark.parametrize(("role", "contact"), [("phone", "01632 960871"), ("email", "info@example.org")])
def test_a_shared_line_or_mailbox_takes_whole_forenames_to_reach_another_address(role, contact):
    rows = [f"John Smith (deceased) | {HOME}", f"Mr Smith | {WORK}", f"John Smith | {AWAY}"]
    assert outcome([f"{row} | {contact}" for row in rows], columns=f"{PEOPLE}|{role}") == "x-x"


def test_another_employer_spares_an_initial_but_not_a_whole_name():
    rows = [f"{name} | {HOME} | {firm}" for name, firm in (("John Smith DNM", "Apex"), ("John Smith", "Zenith Dental"))]
    assert outcome([*rows, f"J Smith | {HOME} | Vale Glass"], columns=f"{PEOPLE}|company") == "xx-"


def test_neither_tightness_nor_a_raised_minimum_weakens_a_stop():
    lists = [mailing(at_home("William Hale RIP", "Bill Hale", "Liz Voss")), suppression(at_home("Elizabeth Voss"))]
    assert outcome(lists, {"tightness": "tight", "rules.individual.minimum_score": 999}) == "xx!"


def test_rows_of_one_list_with_one_ref_and_one_name_are_one_person():
    rows = [f"A1 | John Smith (deceased) | {HOME}", f"A1 | J Smith | {AWAY}", f"A1 | Mary Smith | {AWAY}"]
    rows += [f"A2 | Ann Brown (gone away) | {HOME}", f"A2 | Ann Brown | {AWAY}"]
    rows += [f"0 | David Jones (deceased) | {HOME}", f"0 | David Jones | {AWAY}"]
    rows += [f"A3 | Paul Green | {HOME}", f"A3 | Paul Green | {AWAY}"]
    other = mailing([f"A1 | John Smith | {WORK}"], f"ref|{PEOPLE}", "other")
    lists = [mailing(rows, f"ref|{PEOPLE}"), other, suppression(at_home("Paul Green"))]
    assert outcome(lists) == "xx-x-x-!!-"


COPIES = st.tuples(
    st.sampled_from(["John", "Mr John", "John", "J", "Mr", "Jane", "Mrs Jane", "Mary"]),
    st.integers(0, 3),  # the address
    st.integers(0, 4),  # the email
    st.sampled_from([""] * 7 + ["deceased", "do not mail", "listed"]),
)
SURNAMES = ("Hale", "Smith", "Voss", "Tull", "Pryce", "Brown", "Sethi", "Crane")


@settings(derandomize=True, max_examples=3, deadline=None)
@given(st.lists(st.lists(COPIES, min_size=4, max_size=10), min_size=len(SURNAMES), max_size=len(SURNAMES)))
def test_no_one_is_mailed_who_would_have_shared_a_group_with_a_stopped_row_beyond_doubt(families):
    rows, notes, names = [], [], []
    for family, (surname, copies) in enumerate(zip(SURNAMES, families, strict=True)):
        for given_name, place, box, note in copies:
            name = given_name.split()[-1]
            email = f"{surname}{box}{len(name)}{name[-1]}@example.org" if box < 2 else ""
            rows.append(
                f"{given_name} {surname} | {family + 1} {(HOME, AWAY, WORK, HOME)[place].partition(' ')[2]} | {email}"
            )
            notes.append(note)
            names.append(name)
    plain = dedupe(rows, columns=EMAILS)
    listed = [row for row, note in zip(rows, notes, strict=True) if note == "listed"]
    noted = mailing([f"{row} | {note}" for row, note in zip(rows, notes, strict=True)], f"{EMAILS}|notes")
    stopped = dedupe([noted, suppression(listed, EMAILS)]).marks.status[: len(rows)] > Status.DROP

    links, doubts, group = plain.levels[0].matches, plain.levels[0].doubts, plain.levels[0].group
    sure = ~np.isin(pair_keys(links.a, links.b), pair_keys(doubts.a, doubts.b)) & (group[links.a] == group[links.b])
    person = connected(len(rows), links.a[sure], links.b[sure])
    assert [rows[row] for row in np.flatnonzero(np.isin(person, person[stopped]) & ~stopped)] == []
