from dataclasses import replace

from tests.engine.lists import PEOPLE, at_own_door, dedupe, mailing
from workbench.core.roles import Role
from workbench.engine.result import RoleOffer
from workbench.settings.sources import Source

ORDINARY = {
    "Order No": ["17", "4", "9", "31", "2", "8"],
    "Key": ["A10023", "A10871", "A10440", "A19002", "A10777", "A13120"],
    "Seq": ["1", "2", "3", "4", "5", "6"],
    "Gave": ["5.00", "12.50", "£20", "£5", "7.25", "9.00"],
    "When": [f"2024-0{month}-11" for month in range(1, 7)],
    "Source": ["Web", "Post", "Web", "Fair", "Post", "Web"],
    "Known as": ["Ann Hale", "Mrs Hale", "A Hale", "Ann Hale", "Annie Hale", "Ann Hale"],
    "Same": ["North", "NORTH", "South", "", "East", "N/A"],
}


def offers(columns, given=None):
    rows = [
        f"{at_own_door('Ann Hale', row // 2 + 1)}|{'|'.join(cells[row] for cells in columns.values())}"
        for row in range(6)
    ]
    first = mailing([at_own_door("Rory Pell", 90)], name="first")
    second = mailing(rows, PEOPLE + "".join(f"|{name}=ignore" for name in columns))
    second = replace(second, source=Source("list.csv", columns=given or {}))
    return [notice for notice in dedupe([first, second]).notices if notice.offer]


def test_only_the_column_that_tells_matched_rows_apart_is_named_with_its_rows():
    (notice,) = offers(ORDINARY | {"Mooring": ["A", "C", "B", "B", "14", "207"]})
    assert (notice.offer, notice.rows.tolist()) == (RoleOffer(1, "Mooring", Role.KEEP_APART), [1, 2, 5, 6])
    assert '"Mooring"' in notice.text


def test_a_column_that_the_user_ignores_is_left_alone():
    assert not offers({"Mooring": ["A", "C", "B", "D", "14", "207"]}, {"mooring": Role.IGNORE})
