"""The match codes of a list's column."""

from workbench.core.progress import Progress
from workbench.files.loading import LoadedList
from workbench.settings.schema import Settings
from workbench.tools.match_codes.clusters import CodeOptions, cluster_codes
from workbench.tools.tables import ToolResult, reading_faults, with_blank_values


def codes_table(
    chosen: tuple[LoadedList, str], options: CodeOptions, settings: Settings, progress: Progress
) -> ToolResult:
    """One line for each row and code. The list comes with the name of its column."""
    loaded, column = with_blank_values(chosen[0]), chosen[1]
    found = cluster_codes(loaded.mailing.table[column], options, settings, progress)
    report = (
        f"Rows read: {loaded.mailing.table.num_rows:,}. Rows with a code: {found.rows_coded:,}. "
        f"Clusters: {found.clusters:,}, of which {found.shared_clusters:,} hold several rows. {reading_faults(loaded)}"
    )
    return ToolResult(found.table, tuple(found.table.column_names), report, (loaded.mailing.source.path,))
