"""The sizes past which a file is refused. Each is far above real use."""

from workbench.core.errors import InputError

MAX_COLUMNS = 2_000
MAX_CELLS = 1_000_000_000
MAX_CELL_BYTES = 1_000_000
MAX_FILE_BYTES = 8_000_000_000
MAX_UNPACKED_BYTES = 2_000_000_000
MAX_SHEET_CELLS = 60_000_000
MAX_SPARSE_SHEET_CELLS = 20_000_000  # where under a tenth are filled


class FileProblem(InputError):
    """A fault in a file, worded to follow the file's name."""

    def name_file(self, name: object) -> None:
        self.args = (f"{name} {self}",)


class SheetProblem(FileProblem):
    """A workbook or archive that can be read once one of `sheets` is chosen."""

    def __init__(self, reason: str, sheets: tuple[str, ...]) -> None:
        super().__init__(reason)
        self.sheets = sheets


def check_shape(rows: int, columns: int) -> None:
    """Refuse a table with too many columns or cells."""
    if columns > MAX_COLUMNS:
        raise FileProblem(f"has {columns:,} columns; the limit is {MAX_COLUMNS:,}.")
    if rows * columns > MAX_CELLS:
        raise FileProblem(f"has {rows:,} rows of up to {columns:,} cells; the limit is {MAX_CELLS:,} cells.")


def check_sheet(rows: int, columns: int, filled: int) -> None:
    """Refuse a sheet that reaches too far: it is held as a full rectangle, however little of it is filled."""
    check_shape(1, columns)
    most = MAX_SHEET_CELLS if filled > rows * columns / 10 else MAX_SPARSE_SHEET_CELLS
    if rows * columns > most:
        raise FileProblem(
            f"has a sheet that reaches row {rows:,} and column {columns:,}; the limit is {most:,} cells. "
            "Delete any stray cells, or save it as CSV."
        )


def check_unpacked(size: int, most: int) -> None:
    if size > most:
        raise FileProblem(f"unpacks to more than the limit of {most / 1e9:.0f} GB. Split it, or give it as plain CSV.")


def oversized_cell(place: str = "") -> FileProblem:
    return FileProblem(f"has a cell{place} that is over the limit of {MAX_CELL_BYTES:,} bytes.")


def password_protected() -> FileProblem:
    return FileProblem("is protected by a password. Save a copy without one.")
