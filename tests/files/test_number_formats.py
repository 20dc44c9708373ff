from datetime import date, datetime, time, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from workbench.files.number_formats import displayed_text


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
        (2.675, "0.00", "2.68"),
        (0.5, "#.##", ".5"),
        (0.256, "0.0%", "25.6%"),
        (1234567, "#,##0,", "1,235"),
        (12345, "0.00E+00", "1.23E+04"),
        (7, ";;;", "7"),
        (7, "@", "7"),
        (date(1980, 6, 9), "dd/mm/yyyy", "09/06/1980"),
        (date(1980, 6, 9), "m/d/yy;@", "6/9/80"),
        (date(1980, 6, 9), r"[$-F800]dddd\,\ mmmm\ dd\,\ yyyy", "Monday, June 09, 1980"),
        (date(1980, 6, 9), "General", "1980-06-09"),
        (29381, "d-mmm-yy", "9-Jun-80"),
        (datetime(2024, 1, 31, 15, 4, 59, 999_999), "yyyy-mm-dd h:mm AM/PM", "2024-01-31 3:05 PM"),
        (time(9, 5, 7), "mm:ss", "05:07"),
        (timedelta(hours=30), "[h]:mm", "30:00"),
        (1e12, "dd/mm/yyyy", "1000000000000"),
    ],
)
def test_a_value_reads_as_the_sheet_shows_it(value, code, text):
    assert displayed_text(value, code) == text


@settings(max_examples=400)
@given(st.floats() | st.datetimes(), st.text('0#?.,;%E+-"\\_*[]<=$@/ymdhs9', max_size=12))
def test_no_format_fails(value, code):
    assert isinstance(displayed_text(value, code), str)
