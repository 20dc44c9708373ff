from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.engine.lists import (
    AWAY,
    FIRMS,
    HOME,
    PEOPLE,
    at_home,
    at_own_door,
    batch_of,
    dedupe,
    mailing,
    marks_of,
    outcome,
    pairs_of,
    suppression,
)
from workbench.core.errors import InputError
from workbench.engine.hits import Detail
from workbench.engine.result import Status

HOUSEHOLD = [*at_home("Mr Owen Pryce", "O Pryce", "Mrs Carys Pryce", "Raj Sethi"), f"Mr Owen Pryce | {AWAY}"]


def screened(rows, stop, level=None, settings=None):
    return dedupe([mailing(rows), suppression(stop, level=level)], settings)


def queued(result):
    return sorted(result.hits.row[result.hits.doubtful].tolist())


@pytest.mark.parametrize(
    ("level", "wanted"), [(None, "!!---"), ("family", "!!!--"), ("address", "!!!!-"), ("name_only", "!!--!")]
)
def test_a_list_suppresses_at_its_own_level(level, wanted):
    assert marks_of(screened(HOUSEHOLD, at_home("Mr Owen Pryce"), level)) == wanted


def test_suppression_comes_before_the_select_is_chosen():
    rows = [f"Mr Owen Pryce | Ty Gwyn, {HOME}", *at_home("Mrs Carys Pryce", "Miss Nia Pryce")]
    result = screened(rows, at_home("Owen Pryce"), settings={"levels": "family"})
    assert result.marks.status.tolist() == [Status.SUPPRESSED, Status.SELECT, Status.DROP, Status.SUPPRESSOR]
    assert result.marks.cause[0] == 3


def test_a_hit_on_one_copy_suppresses_the_others():
    columns = f"{PEOPLE}|email"
    rows = [f"Owen Pryce | {HOME} | op@example.org", f"Mr O Pryce | {HOME} |", f"Carys Pryce | {HOME} | op@example.org"]
    stop = suppression(["Owen Pryce | op@example.org"], "full_name|email")
    assert outcome([mailing(rows, columns), stop]) == "!!-"


@pytest.mark.parametrize(
    ("stop", "rows"),
    [
        ("Mr Owen Pryce", ("Mr Pryce", "Mr Gareth Pryce")),
        ("Owen Pryce", ("O Pryce", "Olivia Pryce")),
        ("Mr Owen Pryce Sr", ("Mr Owen Pryce", "Mr Owen Pryce Jr")),
        ("Owen Pryce", ("Mr O Pryce", "Mrs Owen Pryce")),
        ("Mrs C Pryce", ("C Pryce", "Mr C Pryce")),
    ],
)
def test_suppression_does_not_travel_to_a_relative(stop, rows):
    assert marks_of(screened(at_home(*rows), at_home(stop))) == "!-"


def test_a_hit_that_fits_several_people_suppresses_and_queues_them_all():
    rows = at_home("Mr Owen Pryce", "Mr Oliver Pryce", "Mrs Olwen Pryce", "Mr Raj Sethi")
    result = screened(rows, at_home("Mr O Pryce", "Mr Raj Sethi"))
    assert (marks_of(result), queued(result)) == ("!!-!", [0, 1])


@pytest.mark.parametrize(
    ("joint", "stop", "half"),
    [
        ("Owen and Carys Pryce", "Mr Owen Pryce", 1),
        ("Owen and Carys Pryce", "Mrs Carys Pryce", 2),
        ("Mr & Mrs O Pryce", "Mr Owen Pryce", 1),
        ("Mr O Pryce & Ms N Tranter", "Ms Nia Tranter", 2),
        ("Emma and Liz Pryce", "Elizabeth Pryce", 2),
        ("Carys and Bill Pryce", "Mr W Pryce", 2),
    ],
)
def test_half_a_joint_name_is_still_mailed_and_is_queued(joint, stop, half):
    result = screened(at_home(joint), at_home(stop))
    assert (marks_of(result), result.hits.half.tolist(), queued(result)) == ("-", [half], [0])


def test_a_joint_name_with_both_halves_suppressed_is_not_mailed():
    assert marks_of(screened(at_home("Owen and Carys Pryce"), at_home("Owen Pryce", "Carys Pryce"))) == "!"
    rows = at_home("Carys and Owen Pryce", "Owen Pryce", "Carys Pryce", "Nia Pryce")
    assert marks_of(screened(rows, at_home("Owen and Carys Pryce"))) == "!!!-"


def test_a_joint_name_is_not_dropped_in_favour_of_the_dead():
    result = screened(at_home("Mr Owen Pryce", "Mr Owen and Mrs Carys Pryce"), at_home("Mr Owen Pryce"))
    assert marks_of(result) == "!-"


@pytest.mark.parametrize(
    "settings",
    [{"keys.exact": [], "keys.fuzzy": []}, {"large_groups.action": "skip", "large_groups.max_size": 2}],
    ids=["no keys", "skipped groups"],
)
def test_the_settings_of_the_dedupe_never_hide_a_suppression(settings):
    rows = at_home("Mr Owen Pryce", "O Pryce", "Owen Price", "Mr Pryce")
    assert marks_of(screened(rows, at_home("Owen Pryce"), settings=settings)) == "!!!!"


def test_a_list_that_is_not_deduped_is_still_screened():
    rows = at_home("Owen Pryce", "Owen Pryce", "Raj Sethi", "Raj Sethi")
    assert outcome([mailing(rows, dedupe_within=False), suppression(rows[:1] * 2)]) == "!!--"


def test_a_firm_is_suppressed_whoever_the_contact():
    rows = [
        f"{who} | {HOME}" for who in ("Ann Lowe | Harlow Tools", "Raj Sethi | Harlow Tools", "Tom Hale | Vale Dental")
    ]
    stop = suppression(at_home("Harlow Tools Ltd"), FIRMS)
    assert outcome([mailing(rows, "full_name|company|address|postcode"), stop]) == "!!-"


@pytest.mark.parametrize(
    ("row", "columns", "level"),
    [("Owen Pryce", "full_name", None), (HOME, "address|postcode", "family"), ("op@example.org", "email", None)],
)
def test_a_list_whose_columns_cannot_support_its_level_stops_the_run(row, columns, level):
    with pytest.raises(InputError, match="suppression list stop cannot be used"):
        dedupe([mailing(HOUSEHOLD), suppression([row], columns, level)])


def test_an_exclusion_that_fits_several_people_excludes_none_of_them():
    result = dedupe(at_home("O Pryce (deceased)", "Owen Pryce", "Olivia Pryce"))
    assert (marks_of(result), queued(result)) == ("x--", [1, 2])


def test_exclusion_phrases_are_whole_phrases_in_any_name_company_or_address():
    rows = """
    Owen Pryce - DECEASED | | 1 Mill Road | LE2 7PG
    Mr O Pryce | | 1 Mill Rd | LE2 7PG
    Carys Pryce | | 1 Mill Road | LE2 7PG
    Raj Sethi | | **Gone Away** 3 Mill Road | LE2 7PG
    Ann Lowe | Harlow Tools (do not mail) | 5 Mill Road | LE2 7PG
    Tom Hale (Dec'd) | | 7 Mill Road | LE2 7PG
    Bruno Mailer | Goneaways Travel | 9 Mill Road | LE2 7PG
    """
    assert outcome(rows, columns="full_name|company|address|postcode") == "xx-xxx-"


def test_a_firm_marked_not_to_be_mailed_is_excluded_whatever_contacts_the_list_holds():
    rows = [f"| Osprey Glass (do not mail) | {HOME}", f"Nia Pryce | Osprey Glass Ltd | {HOME}"]
    rows += [f"Raj Sethi (deceased) | Vale Dental | {AWAY}", f"Ann Lowe | Vale Dental | {AWAY}"]
    assert outcome(rows, {"levels": "business"}, f"full_name|{FIRMS}") == "xxx-"
    assert outcome(rows, {"levels": "individual"}, f"full_name|{FIRMS}") == "x-x-"


def test_suppression_rows_with_too_little_are_counted():
    result = screened(HOUSEHOLD, at_home("", "Raj Sethi"), "individual")
    assert marks_of(result) == "AA-!-"
    assert tuple(notice.text for notice in result.notices) == (
        "Rows of the suppression list stop with too little to match on: 1.",
    )


def test_a_post_matching_rule_cannot_cancel_a_hit():
    lists = [mailing(at_home("Mr Alec Rudge")), suppression(at_home("A Rudge"))]
    assert outcome(lists, {"rules.individual.post": [{"when": "not matches(Forename)", "action": "delete"}]}) == "!"


CONTACTS = f"{PEOPLE}|email|phone"
EDDA = f"Ms Edda Voss | {HOME} | edda@example.org | 07700 900314"
OMAR = f"Mr Omar Tull | {AWAY} | omar@example.net | 01632 960871"


def details(result):
    by = np.where(result.marks.cause < 0, np.arange(len(result.marks.cause)), result.marks.cause)
    return [Detail(one).name.lower() for one in result.stops.detail[by][result.marks.status != Status.SUPPRESSOR]]


def told(result):
    return {notice.text: notice.rows.tolist() for notice in result.notices}


def test_flags_and_notes_exclude_with_their_cause_and_say_so():
    rows = ["Ann Lowe | Y | |", "Raj Sethi | | N |", "Tom Hale | | | Gone away", "Ivy Crane | | | Husband died"]
    rows += ["Joy Pell | ? | Y |", "Kit Roe (RIP) | | |"]
    rows = [f"{HOME} | {row}" for row in rows]
    result = dedupe(rows, columns="address|postcode|full_name|Deceased=deceased|Mail OK=opt_in|Status=notes")
    assert details(result) == ["deceased", "opted_out", "gone_away", "none", "none", "deceased"]
    assert told(result) == {
        'Rows excluded as deceased by a note in the name ("rip"): 1.': [5],
        "Rows excluded as deceased by the column Deceased: 1.": [0],
        "Rows excluded as opted out by the column Mail OK: 1.": [1],
        'Rows excluded as gone away by a note in the column Status ("gone away"): 1.': [2],
        "Rows not excluded, since their note is about someone else: 1.": [3],
        "Rows not excluded, though the column Deceased says neither yes nor no: 1.": [4],
    }


def test_turning_notes_off_leaves_flags_in_force():
    rows = [f"Ann Lowe (deceased) | {HOME} | |", f"Raj Sethi | {HOME} | Y |", f"Tom Hale | {HOME} | | Died"]
    assert outcome(rows, {"text.drop_excluded": False}, f"{PEOPLE}|deceased|notes") == "-x-"


@pytest.mark.parametrize(("channel", "wanted"), [("auto", "x--x"), ("email", "-x-x"), ("phone", "--xx")])
def test_a_flag_stops_its_own_channel(channel, wanted):
    flags = {"Ann Lowe": "Y|||", "Raj Sethi": "|Y||", "Tom Hale": "||Y|", "Kit Roe": "|||Y"}
    columns = f"{PEOPLE}|Do Not Mail=opt_out|Email Opt Out=opt_out|DoNotCall=opt_out|Q7=opt_out"
    assert outcome([f"{name} | {HOME} | {row}" for name, row in flags.items()], {"channel": channel}, columns) == wanted


def test_a_note_that_names_someone_holds_for_that_person():
    cases = [
        ("Mr John Hale", "John died in May", "x"),
        ("Mrs Mary Hale", "John died in May", "-"),
        ("Mrs Mary Hale", "Mr Hale deceased", "-"),
        ("Mr J Hale", "Mr Hale deceased", "x"),
        ("Mr J Hale", "Screening shows deceased", "x"),
        ("Mr John and Mrs Mary Hale", "Mary passed away", "2"),
        ("Mr and Mrs Hale", "Husband deceased", "1"),
        ("Mr and Mrs Hale (Mrs deceased)", "", "2"),
        ("Mr and Mrs Hale", "Son died", "-"),
        ("Mr and Mrs Hale", "Deceased", "x"),
        ("John (dec'd) and Mary Hale", "Mary died 2024", "x"),
    ]
    result = dedupe(
        [f"{at_own_door(name, door)} | {note}" for door, (name, note, _) in enumerate(cases, 1)],
        None,
        f"{PEOPLE}|notes",
    )
    halves = dict(zip(result.hits.row.tolist(), result.hits.half.tolist(), strict=True))
    assert [str(halves.get(row) or mark) for row, mark in enumerate(marks_of(result))] == [case[2] for case in cases]


def test_a_family_outlives_one_of_its_members():
    assert marks_of(dedupe(at_home("Owen Pryce (deceased)", "The Pryce Family", "Mr Pryce"))) == "x-x"


def test_the_dead_half_of_a_joint_name_takes_only_his_own_copies():
    result = dedupe(
        at_home("Mr Owen (deceased) and Mrs Carys Pryce", "Mr O Pryce", "Carys Pryce", "Owen & Carys Pryce")
    )
    assert (result.marks.status == Status.EXCLUDED).nonzero()[0].tolist() == [1]
    assert dict(zip(result.hits.row.tolist(), result.hits.half.tolist(), strict=True)) == {0: 1, 1: 0, 3: 1}


@pytest.mark.parametrize(("note", "wanted"), [("deceased", "xxxx"), ("do not mail", "xxxx"), ("gone away", "xxAA")])
def test_death_and_opting_out_follow_the_person_and_gone_away_does_not(note, wanted):
    rows = [f"Edda Voss ({note}) | {HOME} | |", EDDA, f"Edda Voss | {AWAY} | edda@example.org |"]
    assert outcome([*rows, f"Edda Voss | {AWAY} | edda@example.org |"], columns=CONTACTS) == wanted


def test_a_condition_excludes_rows_of_its_own_list_and_names_its_fault():
    rows, columns = [f"Ann Lowe | {HOME} | Staff", f"Raj Sethi | {HOME} | Donor"], f"{PEOPLE}|Type=ignore"
    lists = [
        mailing([f"Tom Hale | {AWAY} | Staff"], columns, "a"),
        mailing(rows, columns, exclude_when="`Type` == 'staff'"),
    ]
    assert details(dedupe(lists)) == ["none", "condition", "none"]
    with pytest.raises(InputError, match=r"sources\.1\.exclude_when.*column Kind"):
        dedupe([lists[0], mailing(rows, columns, exclude_when="`Kind` == 'x'")])


@pytest.mark.parametrize(
    ("columns", "records", "wanted", "matched_on"),
    [
        ("email", ["EDDA@example.org", "zed@example.org"], "!-", ("email",)),
        ("phone", ["+44 1632 960871"], "-!", ("phone",)),
        ("forename|email", ["Edda | edda@example.org", "Pia | omar@example.net"], "!-", ("email",)),
        ("full_name|email", ["Edda | edda@example.org", "Tull | omar@example.net"], "!!", None),
        ("full_name|phone", ["Mrs Edda Rees | 07700 900314", "Mrs Pia Tull | 01632 960871"], "!-", None),
        ("full_name|postcode", ["Edda Voss | LE2 7PG", "Omar Tull | LE2 7PG"], "!-", ("name and postcode",)),
        ("Ref=ref", ["0417", "9"], "!-", ("ref",)),
        ("Ref=ref|full_name", ["417 | E Voss", "2 |"], "!!", ("ref",)),
        ("Ref=ref|email", ["1 | zed@example.org", "2 | pia@example.org"], "--", ("email",)),
        ("Id=ref|email", ["417 | zed@example.org", "88 |"], "--", ("email",)),
        (CONTACTS, [f"| {HOME} | |", f"| {AWAY} | pia@example.org |"], "!-", None),
    ],
)
def test_a_list_suppresses_on_whatever_it_has(columns, records, wanted, matched_on):
    result = dedupe([mailing([f"417 | {EDDA}", f"2 | {OMAR}"], f"Ref=ref|{CONTACTS}"), suppression(records, columns)])
    assert marks_of(result) == wanted
    assert matched_on is None or result.stops.matched_on == ((), matched_on)


def test_every_email_phone_and_address_of_a_row_is_tried():
    columns = f"{PEOPLE}|Ship Name=full_name|Ship To=address|Ship Zip=postcode|email|Other=email"
    rows = [f"Edda Voss | {HOME} | | {AWAY} | |", f"Omar Tull | {HOME} | Pia Roe | {AWAY} | |"]
    rows += [
        f"Raj Sethi | {HOME} | | | | a@example.org | b@example.org; raj@example.net",
        f"Kit Roe | {HOME} | | | | |",
    ]
    mail = mailing(rows, columns)
    mail = replace(mail, blocks=dict(zip(mail.roles, (0, 1, 1, 2, 2, 2), strict=False)))
    stop = suppression([f"Edda Voss | {AWAY} |", f"Pia Roe | {AWAY} |", "| | | raj@example.net"], f"{PEOPLE}|email")
    result = dedupe([mail, stop])
    assert (marks_of(result), queued(result)) == ("!-!-", [1])


@pytest.mark.parametrize(("channel", "wanted"), [("post", "!-"), ("email", "!!")])
def test_a_shared_email_stops_post_to_one_person_and_email_to_all(channel, wanted):
    rows = [f"Owen Pryce | {HOME} | pryce@example.org", f"Olwen Pryce | {HOME} | pryce@example.org"]
    lists = [mailing(rows, f"{PEOPLE}|email"), suppression(["Mr Owen Pryce | pryce@example.org"], "full_name|email")]
    assert outcome(lists, {"channel": channel}) == wanted


@pytest.mark.parametrize("settings", [{}, {"doubts.initial": "keep", "doubts.like_forenames": "drop"}])
def test_a_hit_errs_towards_one_persons_variants_and_never_towards_a_relative(settings):
    hit = "Miss Jane Holt ~ Mrs Jane Holt; Mr W Vane ~ Bill Vane; Bill Vane ~ W Vane; J Hale ~ John Hale"
    spared = "Miss J Holt ~ Mrs J Holt; Miss Holt ~ Mrs Jane Holt; Roy Gee ~ Ron Gee; Mrs W Vane ~ Mr Bill Vane"
    rows, stop = (
        [at_own_door(pair[side], door) for door, pair in enumerate(pairs_of(f"{hit}; {spared}"), 1)] for side in (0, 1)
    )
    assert marks_of(screened(rows, stop, settings=settings)) == "!!!!----"


def test_a_hit_takes_the_detail_of_its_record_and_gone_away_stays_at_its_address():
    stop = [f"{EDDA} | Deceased", f"Omar Tull | {HOME} | omar@example.net | | Gone away"]
    result = dedupe([mailing([EDDA, OMAR], CONTACTS), suppression(stop, f"{CONTACTS}|notes")])
    assert (marks_of(result), details(result)) == ("!-", ["deceased", "none"])


def test_a_hit_by_email_does_not_travel_to_a_relative():
    rows = [f"Mr O Pryce | {HOME} | op@example.org", f"Mr Oliver Pryce | {HOME} |"]
    stop = suppression(["Owen Pryce | op@example.org"], "full_name|email")
    assert outcome([mailing(rows, f"{PEOPLE}|email"), stop]) == "!-"


def test_a_record_with_only_an_address_stops_everyone_there_and_says_so():
    result = screened(HOUSEHOLD, ["| " + HOME, f"Kit Roe | {AWAY}"])
    assert marks_of(result) == "!!!!-"
    assert list(told(result)) == [
        "Rows of the suppression list stop with no name, which suppress everyone at their address: 1."
    ]


def test_the_search_is_remembered():
    batch = batch_of([mailing(HOUSEHOLD), suppression(at_home("Raj Sethi"))])
    first = dedupe(batch)
    assert dedupe(batch, {"doubts.initial": "keep", "output.salutations": True}).hits is first.hits
    assert dedupe(batch, {"rules.individual.minimum_score": 150, "grouping.keep": 2}).hits is first.hits
    assert dedupe(batch, {"tightness": "loose"}).hits is not first.hits


ODD_ROWS = st.tuples(
    st.sampled_from(
        ["", "N/A", "Mr", "J", "The Occupier", "Mr & Mrs Hale", "Ann Lowe", "A Lowe (gone away)", "???", "李"]
    ),
    st.sampled_from(["", "Leicester", "27 Cavendish Road", "Flat 2", "unknown", "PO Box 4"]),
    st.sampled_from(["", "LE2 7PG", "LE2", "0"]),
    st.sampled_from(["", "info@example.org", "none@none.com", "ann"]),
    st.sampled_from(["", "0000000000", "07700 900314"]),
)


@settings(derandomize=True, max_examples=4, deadline=None)
@given(st.lists(ODD_ROWS, min_size=10, max_size=40))
def test_a_list_suppressed_against_itself_mails_no_one(rows):
    assert set(outcome([mailing(rows, CONTACTS), suppression(rows, CONTACTS)])) <= set("!x")
