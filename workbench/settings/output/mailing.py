"""The printer's file: its layout, and who is in it."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from workbench.settings.section import Section, about


class MailingColumn(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    heading: str
    value: str
    width: Annotated[int, Meta(ge=0, le=10_000)] = 0


class MailingCell(Struct, frozen=True, forbid_unknown_fields=True):
    code: str
    share: float


ENVELOPE_FIELDS = ("Ref", "List", "Cell", "Addressee", "Salutation", *(f"Line{number}" for number in range(1, 9)))


class Mailing(Section, frozen=True):
    columns: Annotated[
        tuple[MailingColumn, ...],
        about("Columns", "Each has a heading, a value made of fields, columns and quoted text, and perhaps a width."),
    ] = tuple(MailingColumn(name, name) for name in ENVELOPE_FIELDS)
    fixed_width: Annotated[
        bool, about("Fixed width", "Write text in which each column has its width, with no separators.")
    ] = False
    max_line_length: Annotated[
        int,
        about("Longest line", "A longer line is wrapped or shortened, never cut, and listed; 0 is no limit.", 0, 1000),
    ] = 0
    where: Annotated[str | None, about("Mail only where", "A condition. The other rows are left unselected.")] = None
    quantity: Annotated[
        Annotated[int, Meta(ge=1)] | None, about("Quantity", "How many to mail, seeds aside. Automatic is all.")
    ] = None
    pick: Annotated[
        Literal["random", "nth", "first"], about("Pick", "How the quantity is taken. It is the same at every export.")
    ] = "random"
    cells: Annotated[
        tuple[MailingCell, ...], about("Test cells", "Split the mailing by these shares. Every seed is in every cell.")
    ] = ()
    file_per_cell: Annotated[bool, about("A file for each cell", "Write each cell to a file of its own.")] = False
    sort_by: Annotated[tuple[str, ...], about("Sort by", "Fields or columns; with none, the lists' own order.")] = ()
    require_postcode: Annotated[bool, about("Require a postcode", "A row with no postcode is unmailable.")] = False


def validate_mailing(mailing: Mailing) -> None:
    """The checks that need no list."""
