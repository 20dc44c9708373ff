import re
from datetime import date, datetime, time, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from workbench.files.formats.workbooks.number_formats import displayed_text, without_loss


@pytest.mark.parametrize(
    ("value", "code", "text"),
    [
        (417.0, "General", "417"),
        (447700900123.0, "General", "447700900123"),
        (0.1 + 0.2, "General", "0.3"),
        (1e16, "General", "10000000000000000"),
        (True, "General", "TRUE"),
        (2134, "00000", "02134"),
        (21341234, r"00000\-0000", "02134-1234"),
        (12345678, "000-00-0000", "012-34-5678"),
        (5550100, r"[<=9999999]###\-####;\(###\)\ ###\-####", "555-0100"),
        (2025550100, r"[<=9999999]###\-####;\(###\)\ ###\-####", "(202) 555-0100"),
        (123456789, r'0#"."##"."##"."##"."##', "01.23.45.67.89"),
        (7700900123, r"\0General", "07700900123"),
        (2134, "0#### ######", "0 2134"),
        (42, '"ID-"0000', "ID-0042"),
        (1234.5, "[$£-809]#,##0.00", "£1,234.50"),
        (-1234.5, "#,##0.00;[Red](#,##0.00)", "(1,234.50)"),
        (-5, '"£"0', "-£5"),
        (0, '_-* #,##0_-;-* #,##0_-;_-* "-"_-;_-@_-', "-"),
        (2.675, "0.00", "2.675"),
        (0.5, "#.##", ".5"),
        (0.256, "0.0%", "25.6%"),
        (1234567, "#,##0,", "1234567"),
        (12345, "0.00E+00", "12345"),
        (7, ";;;", "7"),
        (7, "@", "7"),
        (date(1980, 6, 9), "dd/mm/yyyy", "09/06/1980"),
        (date(1980, 6, 9), "m/d/yy;@", "6/9/1980"),
        (date(1980, 6, 9), r"[$-F800]dddd\,\ mmmm\ dd\,\ yyyy", "Monday, June 09, 1980"),
        (date(1980, 6, 9), "General", "1980-06-09"),
        (29381, "d-mmm-yy", "9-Jun-1980"),
        (datetime(2024, 1, 31, 15, 4, 59, 999_999), "yyyy-mm-dd h:mm AM/PM", "2024-01-31 3:05 PM"),
        (time(9, 5, 7), "mm:ss", "09:05:07"),
        (timedelta(hours=30), "[h]:mm", "30:00"),
        (25.75, '"£"#,##0', "£25.75"),
        (25.5, '"£"#,##0_)', "£25.50"),
        (0.256, "0%", "25.6%"),
        (-5, "0;[Red]0", "-5"),
        (0.4, "#", ".4"),
        (1, '"Yes";"Yes";"No"', "Yes"),
        (5, '"Yes";"Yes";"No"', "5"),
        (date(1929, 6, 9), "d-mmm", "1929-06-09"),
        (date(1929, 6, 9), "mmm-yy", "1929-06-09"),
        (date(1929, 6, 9), "dddd", "1929-06-09"),
        (datetime(2024, 1, 31, 9, 30), "dd/mm/yyyy", "31/01/2024 09:30:00"),
        (datetime(2024, 1, 31, 9, 30), "h:mm", "2024-01-31 09:30:00"),
        (time(9, 30), "h:mm", "9:30"),
        (1, "dd/mm/yyyy", "01/01/1900"),
        (61, "dd/mm/yyyy", "01/03/1900"),
        (0.5 + 1.25 / 86400, r"h:mm:ss.00 a/p\%", "12:00:01.25 P%"),
        (1e12, "dd/mm/yyyy", "1000000000000"),
    ],
)
def test_a_value_reads_as_the_sheet_shows_it_but_loses_nothing(value, code, text):
    assert displayed_text(value, code) == text


@settings(max_examples=400)
@given(st.floats() | st.datetimes(), st.text('0#?.,;%E+-"\\_*[]<=$@/ymdhs9', max_size=12))
def test_no_format_fails(value, code):
    assert isinstance(displayed_text(value, code), str)


@given(
    st.integers(1, 10**12),
    st.integers(0, 3),
    st.sampled_from(["0", "0.0", "#,##0", '"£"#,##0.00', "0.00E+00", "0%", "#,##0,,", "# ?/?", "000-0000", ";;;"]),
)
def test_no_format_hides_a_digit(digits, decimals, code):
    assert str(digits).rstrip("0") in re.sub(r"\D", "", displayed_text(digits / 10**decimals, code))


@pytest.mark.parametrize(
    ("shown", "value", "text"),
    [
        ("02134", "2134", "02134"),
        ("1.234,50 €", "1234.5", "1.234,50 €"),
        ("£26", "25.75", "25.75"),
        ("USD 26", "25.75", "25.75"),
        ("4.48E+11", "447700900123", "447700900123"),
        ("###", "1980", "1980"),
        ("09/06/1980", "1980-06-09", "09/06/1980"),
        ("09/06/1980", "29381", "09/06/1980"),
        ("9 June 1980", "29381", "9 June 1980"),
        ("9-Jun", "1929-06-09", "1929-06-09"),
        ("09/06/29", "1929-06-09T00:00:00", "1929-06-09"),
        ("Jun 1929", "1929-06-09", "1929-06-09"),
    ],
)
def test_a_cell_stored_as_shown_gives_way_to_its_value_if_it_hides_some(shown, value, text):
    assert without_loss(shown, value) == text
