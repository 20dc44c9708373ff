import pyarrow as pa
import pytest

from tests.files.lists import HEADINGS, PEOPLE, ROLES, load_text, notes, roles, rows, write
from workbench.core.errors import InputError

WIDTHS = (6, 20, 26, 12, 8)


def laid_out(records):
    return "".join("".join(map(str.ljust, row, WIDTHS)) + "\r\n" for row in records)


@pytest.mark.parametrize("records", [[HEADINGS, *PEOPLE], PEOPLE], ids=["header", "none"])
def test_columns_are_found_unasked(tmp_path, records):
    loaded = load_text(tmp_path, laid_out(records))
    assert (loaded.read_as.widths, rows(loaded), roles(loaded)) == (WIDTHS, PEOPLE, ROLES)


def test_given_widths_cut_columns_that_touch_and_keep_any_overhang(tmp_path):
    loaded = load_text(tmp_path, '001"Al Tull\n002Jo\n003Una Birtle\n', widths=(3, 8), header_row=0)
    assert rows(loaded) == [["001", '"Al Tull', ""], ["002", "Jo", ""], ["003", "Una Birt", "le"]]
    assert notes(loaded.bad_rows) == {3: "has 3 cells, not 2"}


def test_padded_cells_between_separators_are_not_fixed_width(tmp_path):
    text = "".join("|".join(map(str.ljust, row, WIDTHS)) + "\n" for row in (HEADINGS, *PEOPLE))
    assert load_text(tmp_path, text).read_as.delimiter == "|"


def test_its_own_layout_gives_back_the_same_bytes(tmp_path):
    content = laid_out([HEADINGS, *PEOPLE]).encode("cp1252")
    loaded = load_text(tmp_path, content)
    assert write(tmp_path, loaded.mailing.table, loaded.read_as).read_bytes() == content


def test_a_value_is_never_cut_to_fit(tmp_path):
    loaded = load_text(tmp_path, laid_out([HEADINGS, *PEOPLE]))
    with pytest.raises(InputError, match='7 characters in column "Ref", which is 6 wide'):
        write(tmp_path, pa.table({"Ref": ["1234567"]}), loaded.read_as)
