import pytest
from hypothesis import given
from hypothesis import strategies as st

from workbench.core.errors import ExpressionError
from workbench.core.fields import FIELDS
from workbench.settings import expressions as ast
from workbench.settings.grammar import MAX_DEPTH, MAX_LENGTH, parse_condition, parse_key

TOWN, EMAIL = ast.Field("Town"), ast.Field("Email")


def test_a_key_has_functions_optional_fields_and_raw_columns():
    first, second, third = parse_key("upper(LEFT(surname, 3)) + [City] + `Acct ``No```").parts
    assert first == ast.KeyPart(ast.Call("UPPER", ast.Call("LEFT", ast.Field("Surname"), (3,)), ()), optional=False)
    assert second == ast.KeyPart(TOWN, optional=True)
    assert third.value.heading == "Acct `No`"


def test_every_field_can_be_named_in_any_case():
    for name in FIELDS:
        assert parse_key(name.swapcase()).parts[0].value == ast.Field(name)
        assert parse_condition(f"not empty({name.lower()})") == ast.Not(ast.Empty(ast.Field(name)))


def test_not_binds_tighter_than_and_and_and_than_or():
    town, email = ast.Empty(TOWN), ast.Empty(EMAIL)
    loose = parse_condition("empty(Town) OR NOT empty(Email) And empty(Town)")
    assert loose == ast.AnyOf((town, ast.AllOf((ast.Not(email), town))))
    assert parse_condition("not (empty(Town) or empty(Email))") == ast.Not(ast.AnyOf((town, email)))


def test_comparisons_may_be_written_as_in_sql_or_backwards():
    assert parse_condition("Town <> 'King''s Lynn'") == ast.Comparison(TOWN, "!=", "King's Lynn")
    assert parse_condition('"York" = Town') == ast.Comparison(TOWN, "==", "York")
    assert parse_condition("30 <= AddressScore", pairs=True) == ast.Comparison(ast.Score("address"), ">=", 30)


@given(st.lists(st.text(max_size=6) | st.integers(-99, 99), min_size=1, max_size=4), st.booleans())
def test_any_list_of_choices_is_read_as_written(choices, negated):
    written = ", ".join("'" + one.replace("'", "''") + "'" if isinstance(one, str) else str(one) for one in choices)
    assert parse_condition(f"Town {'NOT ' * negated}In ({written})") == ast.OneOf(TOWN, tuple(choices), negated)


@pytest.mark.parametrize("heading", ["Segment", "Income", "Notes", "Order_No", "Andover", "Score", "עיר"])
def test_a_one_word_heading_needs_no_backticks(heading):
    assert parse_key(heading).parts[0].value == ast.RawColumn(heading, 0)
    assert parse_condition(f"{heading} > 3") == ast.Comparison(ast.RawColumn(heading, 0), ">", 3)


def test_a_missing_heading_with_no_backticks_may_be_a_mistyped_field():
    bare, quoted = (parse_key(text).parts[0].value.not_among(["Name"], text) for text in ("Postcod", "`Postcod`"))
    assert bare.reason == "No list has a field or column Postcod. Did you mean Postcode?"
    assert "Postcode" not in quoted.reason


def pair_condition(text):
    return parse_condition(text, pairs=True)


# ^ marks where the error points.
FAULTS = [
    (parse_key, "^", "empty"),
    (parse_key, "Surname +^", "ends too soon"),
    (parse_key, "Surname ^Postcode", "not expected"),
    (parse_key, "Surname + ^`Account", "never closed"),
    (parse_key, "Surname ^& Town", "cannot be used"),
    (parse_key, "^UPER(Surname)", "Did you mean UPPER?"),
    (parse_key, "^LEFT(Surname)", "LEFT(field, length)"),
    (parse_key, "LEFT(Surname, ^0)", "whole number"),
    (parse_key, "SUBSTRING(Surname, 0, ^1.5)", "whole number"),
    (parse_key, "Surname + ^'X'", "field"),
    (parse_key, "[Surname ^+ Town]", "not expected"),
    (parse_condition, "^Town", "test is needed"),
    (parse_condition, "Town == ^York", "quoted"),
    (parse_condition, "Town in ('York', ^Leeds)", "quoted"),
    (parse_condition, "Town in (^)", "not expected"),
    (parse_condition, "Town in ^'York'", "not expected"),
    (parse_condition, "^'York' in (Town)", "field"),
    (pair_condition, "^Score in (1, 2)", "field"),
    (parse_condition, "(empty(Town)^", "ends too soon"),
    (parse_condition, "empty(Town) and ^matches(Town)", "post-matching"),
    (parse_condition, "^NameScore > 3", "post-matching"),
    (parse_condition, "^empty(Town, Email)", "one field"),
    (pair_condition, "Score > ^'high'", "number"),
    (pair_condition, "^print('x') == 1", "no function"),
    (pair_condition, "Town^.lower() == 'x'", "cannot be used"),
]


@pytest.mark.parametrize(("parse", "marked", "reason"), FAULTS)
def test_errors_point_at_the_place(parse, marked, reason):
    with pytest.raises(ExpressionError) as raised:
        parse(marked.replace("^", ""))
    assert raised.value.position == marked.index("^")
    assert reason in raised.value.reason


@pytest.mark.parametrize(
    ("parse", "text", "limit"),
    [
        (parse_key, "Town + " * MAX_LENGTH + "Town", MAX_LENGTH),
        (parse_key, "TRIM(" * 300 + "Town" + ")" * 300, MAX_DEPTH),
        (parse_condition, "not " * 490 + "empty(Town)", MAX_DEPTH),
    ],
    ids=["long", "deep key", "deep condition"],
)
def test_limits_are_stated(parse, text, limit):
    with pytest.raises(ExpressionError, match=f"at most {limit} "):
        parse(text)


PIECES = "Town Score empty matches LEFT not and or in ( ) [ ] + , == < 3 -1.5 'x' `y` ' ` é"


@given(st.lists(st.sampled_from(PIECES.split()), max_size=9).map(" ".join) | st.text(max_size=20))
def test_any_text_parses_or_is_refused_at_a_place_in_it(text):
    for parse in parse_key, parse_condition, pair_condition:
        try:
            assert parse(text)
        except ExpressionError as error:
            assert 0 <= error.position <= len(text)


@pytest.mark.parametrize(
    ("text", "ending"),
    [
        ("Total > 1 and Last Gift >= '01/01/2026'", "backticks: `Last Gift`"),
        ("not empty(Last Gift)", "backticks: `Last Gift`"),
        ("Joined > 01/01/2026 or Total > 2", "quotes: '01/01/2026'"),
        ("Total > £1,000", "quotes: '£1,000'"),
        ("Town == St Albans", "quotes: 'St Albans'"),
        ("Total == 1 Gifts == 2", "was not expected here"),
    ],
)
def test_a_missing_quote_or_backtick_is_shown_put_right(text, ending):
    with pytest.raises(ExpressionError) as fault:
        parse_condition(text)
    assert fault.value.reason.endswith(ending)
