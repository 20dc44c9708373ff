"""The settings of one list."""

from typing import Annotated, Literal

from msgspec import Meta

from workbench.core.matching import Level
from workbench.core.roles import Role
from workbench.settings.normalise import ListNormalise
from workbench.settings.section import Section, about


class Source(Section, frozen=True):
    path: Annotated[str, about("File", "The list's file; in a job, relative to the job file.")]
    name: Annotated[
        str | None, about("Name", "What the files and the report call the list; by default, its file's name.")
    ] = None
    role: Annotated[
        Literal["mail", "suppress", "seed"],
        about(
            "Role", "A mail list is deduped. A suppress list removes those it matches. A seed list is always mailed."
        ),
    ] = "mail"
    priority: Annotated[
        Annotated[int, Meta(ge=0, le=9999)] | None,
        about("Priority", "The list with the lower number wins the select. Automatic is the order of the lists."),
    ] = None
    level: Annotated[
        Level | None,
        about("Suppress by", "What must be the same for a row to be removed, such as the person or the address."),
    ] = None
    dedupe_within: Annotated[
        bool,
        about("Find duplicates within this list", "Match this list's rows with each other, not only with other lists."),
    ] = True
    columns: Annotated[dict[str, Role], about("Column roles", "Roles by heading, where the guess is wrong.")] = {}
    blocks: Annotated[
        dict[str, Annotated[int, Meta(ge=0, le=9)]],
        about(
            "Address blocks",
            "Where a row has several names and addresses, each column's block by heading, if the guess is wrong. "
            "A row is mailed at its first filled block. 0 is a column that serves them all.",
        ),
    ] = {}
    exclude_when: Annotated[
        str | None, about("Leave out rows where", "This list's rows that meet the condition are not mailed.")
    ] = None
    sheet: Annotated[
        str | None, about("Sheet", "The workbook's sheet or the archive's list; by default, the only one with records.")
    ] = None
    delimiter: Annotated[
        str | None, about("Separator", "The character between cells, or tab; by default, found from the file.")
    ] = None
    encoding: Annotated[str | None, about("Encoding", "The text encoding; the usual ones are recognised unasked.")] = (
        None
    )
    header_row: Annotated[
        Annotated[int, Meta(ge=0)] | None,
        about("Header row", "The row of headings, from 1; 0 if there is none. By default, found from the file."),
    ] = None
    widths: Annotated[
        tuple[int, ...] | None, about("Column widths", "Read the file as fixed width, with columns this wide.")
    ] = None
    layout: Annotated[
        str | None, about("Layout", "A saved layout's name, or none; by default, one saved for the same headings.")
    ] = None
    on_bad_row: Annotated[
        Literal["keep", "stop"],
        about("Rows of the wrong length", "keep reports a row with too few or too many cells; stop refuses the file."),
    ] = "keep"
    normalise: Annotated[
        ListNormalise | None, about("Normalise", "This list's own normalise settings, where they differ.")
    ] = None
