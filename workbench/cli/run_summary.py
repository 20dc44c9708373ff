"""What the run command says when it has finished."""

import sys
from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from workbench.cli.terminal import tell

if TYPE_CHECKING:
    from workbench.project.project import Project


def suspect_lists(project: "Project") -> list[str]:
    """A warning for each suppression file that may have been given as a list to mail, beside another."""
    from workbench.project.sources.suspects import is_suspect

    lists = [one.mailing for one in project.review.cells.lists] if project.review else []
    return [
        f"{one.name} looks like a list of people who must not be mailed, but was given as one to mail. "
        "To suppress with it, name it after --suppress."
        for one in lists
        if len(lists) > 1 and is_suspect(one)
    ]


def _listed(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{name} {count:,}" for name, count in counts.items() if count)


def _mailing_counts(summary: dict[str, Any]) -> list[str]:
    counts = "Mailing: {mailing:,}. Overseas: {overseas:,}. Unmailable: {unmailable:,}. Unselected: {unselected:,}."
    lines = [counts.format(**summary)]
    if summary["cells"]:
        lines.append(f"Pieces, with the seeds in every cell: {summary['pieces']:,} ({_listed(summary['cells'])}).")
    if summary["long_lines"]:
        lines.append(
            "Too long: {long_lines:,}, of which {still_too_long:,} still are. See long_lines.".format(**summary)
        )
    return lines


def tell_summary(summary: dict[str, Any], warnings: list[str], folder: Path) -> None:
    warnings = [*warnings, *summary["notices"]]
    if summary["bad_rows"]:
        warnings.append(f"Faulty rows kept: {summary['bad_rows']:,}. summary.json lists them.")
    for warning in warnings:
        print(f"Note: {warning}", file=sys.stderr)
    counts = (
        "Rows: {rows:,}. To mail: {cleaned:,}. Dropped: {drop:,}. Suppressed: {suppressed:,}. Excluded: {excluded:,}."
    )
    lines = [counts.format(**summary)]
    causes = Counter(summary["causes"]["excluded"]) + Counter(summary["causes"]["suppressed"])
    if causes:
        lines.append(f"Not to be mailed: {_listed(causes)}.")
    if summary["dropped_by_hand"]:
        lines.append(f"Dropped by hand, not as duplicates: {summary['dropped_by_hand']:,}.")
    if "mailing" in summary:
        lines += _mailing_counts(summary)
    if summary["in_doubt"]:
        lines.append(
            f"Rows in doubt: {summary['in_doubt']:,} ({_listed(summary['doubts'])}). "
            "See dedupe_doubt in marked, or settle a kind with --set doubts.KIND=keep or drop."
        )
    tell("\n".join(lines), summary["guarded_cells"], folder)
