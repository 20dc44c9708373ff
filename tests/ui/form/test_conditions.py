import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.ui.driving import choose, type_into
from workbench.ui.form.conditions.clauses import Clause, Clauses, in_words, joined_values, read_clauses
from workbench.ui.form.conditions.subjects import column_subject

TEXT = st.text("ab'\"`, <&é", min_size=1, max_size=8).filter(lambda text: text == text.strip())


@pytest.fixture
def condition(form, gifts):
    control = form.reveal("sources.0.exclude_when").control
    control.button.click()
    return control


def offered(box):
    return [box.itemText(place) for place in range(box.count())]


@settings(max_examples=60, derandomize=True, deadline=None)
@given(TEXT, TEXT, st.lists(TEXT, min_size=1, max_size=3), st.booleans())
def test_any_heading_and_value_is_read_back_as_it_was_built(heading, value, values, any_will_do):
    column = column_subject(heading)
    built = Clauses((Clause(column, "!=", value), Clause(column, "in", joined_values(values))), any_will_do)
    assert read_clauses(built.expression) == built


@pytest.mark.parametrize(
    ("expression", "words"),
    [
        ("not empty(Partner)", "Partner is filled in"),
        (
            "`Last Gift` >= '2026-01-01' and Total < 100",
            "Last Gift is on or after 2026-01-01 and Total is less than 100",
        ),
        ("not contains(Status, 'lapsed') or IsNew", "Status does not contain lapsed or IsNew"),
        ("shortened(Surname) or misspelt(Surname)", "Surname is shortened or is misspelt"),
        ("empty(LEFT(Town, 2))", "empty(LEFT(Town, 2))"),
    ],
)
def test_a_condition_is_put_in_words_where_it_can_be(expression, words):
    assert in_words(expression) == words


def test_the_comparisons_suit_the_columns_cells(condition):
    line = condition.dialog.builder.lines[0]
    for column, first in ("Total", "is at least"), ("Last Gift", "is on or after"), ("Status", "is"):
        choose(line.column, column)
        assert line.test.currentText() == first
    assert offered(line.value) == ["<b>O'Neil</b>", "Active", "Lapsed, twice"]


def test_a_condition_is_built_and_counted_with_no_typing(qtbot, condition, draft):
    builder = condition.dialog.builder
    choose(builder.lines[0].column, "Status")
    choose(builder.lines[0].test, "is one of")
    for value in "Lapsed, twice", "<b>O'Neil</b>":
        choose(builder.lines[0].value, value)
    qtbot.waitUntil(lambda: builder.verdict.text() == "Holds for 2 of 3 rows.")
    builder.add_button.click()
    choose(builder.lines[1].column, "Total")
    choose(builder.lines[1].value, "£1,250.00")
    choose(builder.joiner, "Any one of these will do")
    condition.dialog.accept()
    wanted = "`Status` in ('Lapsed, twice', '<b>O''Neil</b>') or `Total` >= '£1,250.00'"
    assert draft.settings.sources[0].exclude_when == wanted
    condition.button.click()
    assert [line.test.currentText() for line in condition.dialog.builder.lines] == ["is one of", "is at least"]


@pytest.mark.parametrize(("typed", "reason"), [("", "Give a value"), ("lots", "not an amount")])
def test_an_unfinished_test_keeps_the_dialog_open(condition, draft, typed, reason):
    builder = condition.dialog.builder
    choose(builder.lines[0].column, "Total")
    type_into(builder.lines[0].edit, typed)
    condition.dialog.accept()
    assert condition.dialog.isVisible() and reason in builder.verdict.text()
    assert draft.settings.sources[0].exclude_when is None


def test_an_expression_that_lines_cannot_say_stays_typed(condition, draft):
    builder, expression = condition.dialog.builder, "empty(Town) and (Total > 5 or Total < 1)"
    builder.typing.click()
    type_into(builder.typed, expression)
    builder.typing.click()
    assert builder.typing.isChecked() and "stays typed" in builder.verdict.text()
    condition.dialog.accept()
    assert draft.settings.sources[0].exclude_when == expression
