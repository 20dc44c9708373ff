"""The printer's file: its layout, and who is in it."""

import math
from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta, Struct

from workbench.core.errors import ExpressionError, SettingError
from workbench.core.headings import heading_key
from workbench.settings import expressions as ast
from workbench.settings.grammar import parse_condition, parse_value
from workbench.settings.section import Section, about


class MailingColumn(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    heading: str
    value: str
    width: Annotated[int, Meta(ge=0, le=10_000)] = 0


class MailingCell(Struct, frozen=True, forbid_unknown_fields=True):
    code: str
    share: float


LINE_FIELDS = tuple(f"Line{number}" for number in range(1, 9))
ENVELOPE_FIELDS = ("Ref", "List", "Cell", "Addressee", "Salutation", *LINE_FIELDS)
# What the mailing's expressions may name, beside the parsed fields and the lists' columns.
MAILING_FIELDS: dict[str, str] = {
    "Ref": "The row's reference, or else its number in its list",
    "List": "The name of the list that the row came from",
    "Cell": "The code of the row's test cell",
    "Addressee": "The name on the envelope",
    "Salutation": "The letter's greeting",
    **{name: f"Line {number} of the address, below the addressee" for number, name in enumerate(LINE_FIELDS, 1)},
    "IsNew": "True for an addressee that the previous edition of the lists lacked",
}
MOST_CELLS = 200


class Mailing(Section, frozen=True):
    columns: Annotated[
        tuple[MailingColumn, ...],
        about("Columns", "Each has a heading, a value made of fields, columns and quoted text, and perhaps a width."),
    ] = tuple(MailingColumn(name, name) for name in ENVELOPE_FIELDS)
    fixed_width: Annotated[
        bool, about("Fixed width", "Write text in which each column has its width, with no separators or headings.")
    ] = False
    max_line_length: Annotated[
        int,
        about(
            "Longest address line",
            "A longer line is wrapped or shortened, never cut, and listed; 0 is no limit.",
            0,
            1000,
        ),
    ] = 0
    where: Annotated[str | None, about("Mail only where", "A condition. The other rows are left unselected.")] = None
    quantity: Annotated[
        Annotated[int, Meta(ge=1)] | None,
        about("How many to mail", "Seeds and overseas rows are extra. Automatic is all."),
    ] = None
    pick: Annotated[
        Literal["random", "nth", "first"],
        about("Take them", "At random, evenly spaced, or from the top. The same rows are taken at every export."),
    ] = "random"
    cells: Annotated[
        tuple[MailingCell, ...],
        about("Test cells", "Split the mailing in proportion to these shares. Every seed is in every cell."),
    ] = ()
    file_per_cell: Annotated[bool, about("A file for each cell", "Write each cell to a file of its own.")] = False
    sort_by: Annotated[tuple[str, ...], about("Sort by", "Fields or columns; with none, the lists' own order.")] = ()
    require_postcode: Annotated[
        bool, about("Set aside rows with no postcode", "An inland row with no postcode is unmailable.")
    ] = False


def validate_mailing(mailing: Mailing) -> None:
    """The checks that need no list."""
    if not mailing.columns:
        raise SettingError("mailing.columns", "the mailing file needs at least one column.")
    _check_distinct("mailing.columns", "column", "heading", [column.heading for column in mailing.columns])
    for column in mailing.columns:
        if mailing.fixed_width and not column.width:
            raise SettingError("mailing.columns", f"a fixed-width file needs a width for {column.heading}.")
    if len(mailing.cells) > MOST_CELLS:
        raise SettingError("mailing.cells", f"there may be at most {MOST_CELLS} cells.")
    _check_distinct("mailing.cells", "cell", "code", [cell.code for cell in mailing.cells])
    for cell in mailing.cells:
        if not 0 < cell.share < math.inf:
            raise SettingError("mailing.cells", f"the share of {cell.code} is {cell.share:g}, and must be above 0.")
    for setting, expression, source in sources_in(mailing):
        if setting == "mailing.where" and field_named(source, expression) == "Cell":
            raise SettingError(setting, "rows are given their cells after they are chosen, so it cannot test Cell.")


def sources_in(mailing: Mailing) -> Iterator[tuple[str, str, ast.Field | ast.RawColumn]]:
    """Each field or column that is named, with its setting and expression. Raises SettingError for a malformed one."""
    each = {
        "mailing.columns": [column.value for column in mailing.columns],
        "mailing.where": [mailing.where] if mailing.where and mailing.where.strip() else [],
        "mailing.sort_by": mailing.sort_by,
    }
    for setting, expressions in each.items():
        for text in expressions:
            try:
                parsed = parse_condition(text) if setting == "mailing.where" else parse_value(text)
            except ExpressionError as error:
                raise SettingError(setting, str(error)) from error
            yield from ((setting, text, ast.source_of(value)) for value in ast.values_in(parsed))


def field_named(source: ast.Field | ast.RawColumn, expression: str) -> str:
    """Which of `MAILING_FIELDS` it is; blank for none."""
    if isinstance(source, ast.Field) or not source.is_bare(expression):
        return ""
    return next((name for name in MAILING_FIELDS if heading_key(name) == heading_key(source.heading)), "")


def _check_distinct(setting: str, thing: str, part: str, names: list[str]) -> None:
    seen = set()
    for name in names:
        if not name.strip():
            raise SettingError(setting, f"every {thing} needs a {part}.")
        if name.strip().casefold() in seen:
            raise SettingError(setting, f"two {thing}s have the {part} {name}.")
        seen.add(name.strip().casefold())
