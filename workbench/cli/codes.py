"""Give each value of a column its match codes, and cluster the rows that share one."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from workbench.cli.terminal import progress_bar, tell
from workbench.core.errors import InputError


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("path", type=Path, metavar="FILE", help="the list")
    add("--column", required=True, metavar="C", help="the column to code")
    add("--definition", required=True, choices=["name", "company", "address", "date"], type=str.lower)
    add("--out", required=True, type=Path, metavar="FILE", help="a .csv, .tsv, .xlsx or .parquet file")
    add("--sensitivity", type=int, default=85, help="from 50 to 95; lower gives coarser codes (85)")
    add("--aggregate", choices=["min", "max", "mean"], help="merge clusters that have the same members")
    add("--over", choices=["record", "cluster"], help="what the scores are aggregated over (record)")
    add("--job", type=Path, metavar="JOB.toml", help="a file of settings, such as your own rules")
    add("--set", action="append", default=[], metavar="NAME=VALUE", help="change a setting, such as nationality=us")
    add("--sheet", help="the workbook's sheet, or archive's list")


def execute(arguments: Namespace) -> int:
    from workbench.settings.editing import with_assignment
    from workbench.settings.job import load_job
    from workbench.settings.schema import Settings
    from workbench.settings.sources import Source
    from workbench.tools.match_codes.clusters import CodeOptions
    from workbench.tools.match_codes.table import codes_table
    from workbench.tools.tables import format_for, load_with_column

    if arguments.over and not arguments.aggregate:
        raise InputError("--over says how to aggregate, so it needs --aggregate min, max or mean.")
    options = CodeOptions(arguments.definition, arguments.sensitivity, arguments.aggregate, arguments.over or "record")
    settings = load_job(arguments.job) if arguments.job else Settings()
    for assignment in arguments.set:
        settings = with_assignment(settings, assignment)
    format_for(arguments.out)
    with progress_bar() as progress:
        source = Source(str(arguments.path), sheet=arguments.sheet)
        chosen = load_with_column(source, arguments.column, progress.part(0, 0.1))
        made = codes_table(chosen, options, settings, progress.part(0.1, 0.8))
        guarded = made.write(arguments.out, progress.part(0.8, 1))
    tell(made.report, guarded, arguments.out)
    return 0
