"""Look each value of a column up in a reference file, exactly, by edit distance or by sound."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from workbench.cli.terminal import progress_bar, tell


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("main", type=Path, metavar="MAIN", help="the file whose rows are written, with their matches")
    add("reference", type=Path, metavar="REFERENCE", help="the file of known values")
    add("--column", required=True, metavar="C", help="the main file's column")
    add("--reference-column", metavar="R", help="the reference file's column, if its heading differs")
    add("--out", required=True, type=Path, metavar="FILE", help="a .csv, .tsv, .xlsx or .parquet file")
    add("--method", choices=["levenshtein", "metaphone", "double_metaphone"], default="levenshtein", type=str.lower)
    add("--min", type=int, default=0, help="the least distance that matches (0)")
    add("--max", type=int, default=0, help="the greatest distance that matches (0)")
    add("--unique", action="store_true", help="keep only the nearest match")
    add("--separator", default=",", help="what goes between matches (a comma)")
    add("--case-sensitive", action="store_true", help="count a difference of case as an edit")
    add("--sheet", help="the main workbook's sheet, or archive's list")
    add("--reference-sheet", metavar="SHEET", help="the reference workbook's sheet, or archive's list")


def execute(arguments: Namespace) -> int:
    from workbench.settings.sources import Source
    from workbench.tools.lookup.join import LookupOptions
    from workbench.tools.lookup.table import lookup_table
    from workbench.tools.tables import format_for, load_with_column

    given = arguments
    options = LookupOptions(given.method, given.min, given.max, given.unique, given.separator, given.case_sensitive)
    format_for(given.out)
    with progress_bar() as progress:
        main = load_with_column(Source(str(given.main), sheet=given.sheet), given.column, progress.part(0, 0.05))
        source = Source(str(given.reference), sheet=given.reference_sheet)
        reference = load_with_column(source, given.reference_column or given.column, progress.part(0.05, 0.1))
        made = lookup_table(main, reference, options, progress.part(0.1, 0.95))
        guarded = made.write(given.out, progress.part(0.95, 1))
    tell(made.report, guarded, given.out)
    return 0
