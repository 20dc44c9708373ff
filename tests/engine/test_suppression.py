import pytest

from tests.engine.lists import AWAY, FIRMS, HOME, PEOPLE, at_home, dedupe, mailing, marks_of, outcome, suppression
from workbench.core.errors import InputError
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


def test_suppression_rows_with_no_name_are_counted():
    result = screened(HOUSEHOLD, at_home("", "Raj Sethi"))
    assert marks_of(result) == "AA-!-"
    assert tuple(notice.text for notice in result.notices) == (
        "Rows of the suppression list stop with no surname, which may suppress no one at the individual level: 1.",
    )


def test_a_post_matching_rule_cannot_cancel_a_hit():
    lists = [mailing(at_home("Mr Alec Rudge")), suppression(at_home("A Rudge"))]
    assert outcome(lists, {"rules.individual.post": [{"when": "not matches(Forename)", "action": "delete"}]}) == "!"
