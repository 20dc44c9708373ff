"""Rows with several blocks of name and address."""

from dataclasses import replace

from tests.engine.lists import AWAY, HOME, mailing, outcome

COLUMNS = "Name 1=full_name|Street 1=address|Code 1=postcode|Name 2=full_name|Street 2=address|Code 2=postcode"
THIRD = "4 Weir Close, Bath | BA2 6PL"


def two_blocks(*rows, **source):
    one = mailing(rows, COLUMNS, **source)
    return [replace(one, blocks={heading: int(heading[-1]) for heading in one.roles})]


def test_one_rows_second_address_may_be_anothers_only_one():
    rows = f"Ann Smith | {HOME} | Ann Smith | {AWAY}", f"A Smith | {AWAY} | | |", f"Tom Smith | {AWAY} | | |"
    assert outcome(two_blocks(*rows)) == "AA-"
    assert outcome(two_blocks(*rows, dedupe_within=False)) == "---"


def test_a_gift_joins_neither_its_senders_nor_its_recipient():
    rows = (
        f"Ann Smith | {HOME} | Raj Sethi | {AWAY}",
        f"Ann Smith | {THIRD} | Raj Sethi | {AWAY}",
        f"Raj Sethi | {AWAY} | | |",
    )
    assert outcome(two_blocks(*rows)) == "---"


def test_a_row_is_read_at_its_first_filled_block():
    assert outcome(two_blocks(f" | | | Ann Smith | {AWAY}", f"Ann Smith | {AWAY} | | |")) == "AA"


def test_a_block_that_may_name_a_relative_is_not_followed():
    assert outcome(two_blocks(f"J Smith | {HOME} | Jane Smith | {AWAY}", f"Jane Smith | {AWAY} | | |")) == "--"


def test_one_workplace_does_not_make_one_family():
    rows = f"Ann Smith | {HOME} | Ann Smith | {AWAY}", f"Tom Smith | {THIRD} | Tom Smith | {AWAY}"
    assert outcome(two_blocks(*rows), {"levels": "family"}) == "--"


def test_blocking_keys_are_built_for_every_block():
    rows = f"Ann Smith | {HOME} | Ann Smith | {AWAY}", f"A Smith | {AWAY} | | |"
    keys = {"normalise.blocking_keys": [{"column": "Key", "inputs": [["Surname", 4]]}]}
    assert outcome(two_blocks(*rows), keys) == "AA"
