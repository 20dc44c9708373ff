import hashlib

import pyarrow as pa
import pytest
from msgspec.structs import replace

from tests.files.lists import HEADINGS, PEOPLE, ROLES, csv_text, load, load_text, roles, rows
from tests.files.test_workbooks import workbook
from workbench.core.errors import InputError
from workbench.core.progress import Cancelled, Progress
from workbench.core.roles import Role
from workbench.core.user_folders import layouts_path
from workbench.files.layouts import delete_layout
from workbench.files.loading import list_from_table, load_list, reload_list, save_layout
from workbench.settings.sources import Source

ODD = "Kx,Zed,Qq\n?,Tull,Bath\n"
ODD_ROLES = {"Zed": Role.SURNAME, "Qq": Role.TOWN}


def test_a_list_carries_its_name_and_hash(tmp_path):
    loaded = load_text(tmp_path, csv_text())
    assert (loaded.mailing.name, loaded.sha256) == ("list", hashlib.sha256(csv_text().encode()).hexdigest())


def test_numbered_address_lines_are_used_in_their_order(tmp_path):
    loaded = load_text(tmp_path, "Address 3,Name,Address,Address 2\n")
    assert loaded.mailing.columns(Role.ADDRESS) == ["Address", "Address 2", "Address 3"]


def test_given_roles_find_their_heading_in_any_case_or_spacing(tmp_path):
    loaded = load_text(tmp_path, csv_text(), columns={"post code": Role.CUSTOM, "TOWN": Role.REF})
    assert roles(loaded) == ["ignore", "full_name", "address", "ref", "custom"]


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        ({"Adress": Role.ADDRESS}, 'no column "Adress".*Did you mean Address'),
        ({"Name": Role.SURNAME, "Town": Role.SURNAME}, 'one surname column.*"Name" and "Town"'),
    ],
)
def test_roles_that_cannot_be_are_refused(tmp_path, columns, message):
    with pytest.raises(InputError, match=message):
        load_text(tmp_path, csv_text(), columns=columns)


def test_a_tenth_custom_column_is_refused(tmp_path):
    with pytest.raises(InputError, match="10 custom columns"):
        load_text(tmp_path, ",".join("abcdefghij") + "\n", columns=dict.fromkeys("abcdefghij", Role.CUSTOM))


def test_a_change_of_role_needs_no_reading(tmp_path):
    loaded = load_text(tmp_path, csv_text())
    (tmp_path / "list.csv").unlink()
    changed = reload_list(loaded, replace(loaded.mailing.source, columns={"Town": Role.IGNORE}), Progress())
    assert roles(changed) == ["ref", "full_name", "address", "ignore", "postcode"]
    with pytest.raises(InputError, match="does not exist"):
        reload_list(loaded, replace(loaded.mailing.source, header_row=0), Progress())


def test_reading_can_be_cancelled(tmp_path):
    source = load_text(tmp_path, csv_text()).mailing.source
    progress = Progress(lambda *_: progress.cancel())
    with pytest.raises(Cancelled):
        load_list(source, progress)


def test_a_table_keeps_every_row():
    loaded = list_from_table("frame", pa.table({"Name": ["Al Tull", None], "ZIP": [2134.0, None]}), Source(""))
    assert (rows(loaded), roles(loaded)) == ([["Al Tull", "2134"], ["", ""]], ["full_name", "postcode"])


def test_a_layout_is_recognised_by_its_headings_and_can_be_overruled(tmp_path):
    save_layout("Office", load_text(tmp_path, ODD, columns=ODD_ROLES), Progress())
    next_month = "QQ;Kx;zed\nYork;?;Dray\n"
    loaded = load_text(tmp_path, next_month)
    assert (loaded.read_as.layout, roles(loaded)) == ("Office", ["town", "ignore", "surname"])
    assert roles(load_text(tmp_path, next_month, columns={"Kx": Role.TOWN})) == ["ignore", "town", "surname"]
    assert load_text(tmp_path, next_month, layout="none").read_as.layout is None
    assert roles(load_text(tmp_path, csv_text())) == ROLES
    delete_layout("office")
    assert load_text(tmp_path, next_month).read_as.layout is None


def test_a_layout_saved_by_the_first_version_is_recognised(tmp_path):
    layouts_path().write_text(
        '[{"name": "Office", "signature": ["headings", "q_z", "qa"], "columns": {"Q_Z": "surname", "QA": "town"}}]'
    )
    loaded = load_text(tmp_path, "Q_Z,QA\nTull,Bath\n")
    assert (loaded.read_as.layout, roles(loaded)) == ("Office", ["surname", "town"])


FLAGGED = "Name,Email,Email 2,Phone,Deceased,Kx\nAnn Tull,ann@example.org,at@example.org,01904 555012,Y,Donor\n"


def test_a_layout_from_before_flags_gains_them_and_further_emails(tmp_path):
    layouts_path().write_text(
        '[{"name": "Old", "signature": ["headings", "name", "email", "email2", "phone", "deceased", "kx"], "columns":'
        ' {"Name": "surname", "Email": "email", "Email 2": "ignore", "Phone": "ignore", "Deceased": "ignore"}}]'
    )
    assert roles(load_text(tmp_path, FLAGGED)) == ["surname", "email", "email", "ignore", "deceased", "ignore"]


def test_a_layout_keeps_an_ignore_that_was_chosen_and_no_other(tmp_path):
    chosen = dict.fromkeys(["deceased", "Email 2"], Role.IGNORE)
    save_layout("Office", load_text(tmp_path, FLAGGED, columns=chosen), Progress())
    save_layout("Office", load_text(tmp_path, FLAGGED), Progress())
    next_month = load_text(tmp_path, FLAGGED.replace("Donor", "Gone away"))
    assert roles(next_month) == ["full_name", "email", "ignore", "phone", "ignore", "notes"]


HOME_AND_WORK = "Name,Home Address,Home Zip,Work Address,Work Zip\n"


def test_a_layout_keeps_its_blocks_and_one_saved_without_any_gets_none(tmp_path):
    blocks = {"Home Address": 2, "Home Zip": 2, "Work Address": 1, "Work Zip": 1}
    save_layout("Office", load_text(tmp_path, HOME_AND_WORK, blocks=blocks), Progress())
    assert load_text(tmp_path, HOME_AND_WORK).mailing.blocks == blocks
    layouts_path().write_text(
        '[{"name": "Old", "signature": ["headings", "homeaddress", "workaddress"],'
        ' "columns": {"Home Address": "address", "Work Address": "address"}}]'
    )
    loaded = load_text(tmp_path, "Home Address,Work Address\n")
    assert (loaded.read_as.layout, loaded.mailing.blocks) == ("Old", {})


def test_blocks_that_cannot_be_are_refused(tmp_path):
    with pytest.raises(InputError, match='no column "Wrk Zip", which its blocks setting names'):
        load_text(tmp_path, HOME_AND_WORK, blocks={"Wrk Zip": 1})
    with pytest.raises(InputError, match=r"one postcode column.*give each its block"):
        both = dict.fromkeys(["Home Zip", "Work Zip"], Role.POSTCODE)
        load_text(tmp_path, HOME_AND_WORK, columns=both, blocks={"Work Zip": 1})


def test_a_named_layout_must_exist_and_fit(tmp_path):
    save_layout("Office", load_text(tmp_path, ODD, columns=ODD_ROLES), Progress())
    assert roles(load_text(tmp_path, "Zed,Qq\nTull,Bath\n", layout="office")) == ["surname", "town"]
    with pytest.raises(InputError, match="Did you mean Office"):
        load_text(tmp_path, ODD, layout="Ofice")
    with pytest.raises(InputError, match='no column "Zed", which the layout "Office" names'):
        load_text(tmp_path, csv_text(), layout="Office")


def test_a_layout_brings_its_widths(tmp_path):
    first = load_text(tmp_path, "001Tull    BA2 6PL\n002Birtle  YO1 7HH\n", widths=(3, 8, 7), header_row=0)
    save_layout("Mainframe", first, Progress())
    loaded = load_text(tmp_path, "003Dray    L13 4AF\n004Penhale CT2 6RF\n005Quill   BA2 6PL\n")
    assert (loaded.read_as.layout, rows(loaded)[0]) == ("Mainframe", ["003", "Dray", "L13 4AF"])


def test_a_layout_brings_its_sheet(tmp_path):
    path = workbook(tmp_path / "a.xlsx", North=[HEADINGS, *PEOPLE[:2]], South=[HEADINGS, *PEOPLE[2:]])
    save_layout("Regions", load(path, sheet="South"), Progress())
    assert rows(load(path)) == PEOPLE[2:]
    assert rows(load(path, sheet="North")) == PEOPLE[:2]


def test_damaged_layouts_are_named_and_not_overwritten(tmp_path):
    loaded = load_text(tmp_path, ODD)
    save_layout("Office", loaded, Progress())
    layouts_path().write_text("[{")
    with pytest.raises(InputError, match=r"layouts\.json cannot be read"):
        save_layout("Other", loaded, Progress())
    assert layouts_path().read_text() == "[{"
