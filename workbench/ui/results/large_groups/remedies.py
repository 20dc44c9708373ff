"""What large groups meant for a run, and the changes of setting that would deal with them."""

from dataclasses import dataclass
from typing import Any

from workbench.core.wording import counted
from workbench.engine import ADDRESS_KEY, KeyReport
from workbench.settings.catalogue import catalogue
from workbench.settings.schema import LargeGroups
from workbench.ui.widgets.theme import Tone

_FATES = {"split": "split into smaller ones", "skip": "skipped", "cap": "compared only in part"}


@dataclass(frozen=True)
class Remedy:
    caption: str
    setting: str
    value: Any


def verdict(report: KeyReport, used: LargeGroups) -> tuple[str, Tone]:
    cut_short = [group for group in report.large_groups if group.action != "compare"]
    if not report.large_groups:
        return f"No key group is over the ceiling of {used.max_size:,} rows.", Tone.GOOD
    if not cut_short:
        return f"Every group over the ceiling of {used.max_size:,} rows was compared in full.", Tone.GOOD
    text = f"{counted(len(cut_short), 'key group')} over the ceiling of {used.max_size:,} rows: {_FATES[used.action]}."
    if len(report.uncompared):
        return f"{text} Never compared: {counted(len(report.uncompared), 'row')}.", Tone.WARNING
    return f"{text} Every row was still compared through some key.", Tone.ACCENT


def remedies(report: KeyReport, used: LargeGroups) -> list[Remedy]:
    cut_short = [group for group in report.large_groups if group.action != "compare"]
    if not cut_short:
        return []
    found = []
    ceiling, pairs = max(group.size for group in cut_short), sum(group.pairs for group in cut_short)
    if ceiling <= getattr(catalogue()["large_groups.max_size"].kind, "le", ceiling):
        caption = f"Raise the ceiling to {ceiling:,} (up to {counted(pairs, 'more comparison')})"
        found.append(Remedy(caption, "large_groups.max_size", ceiling))
    if any(ADDRESS_KEY.lower() in group.key.lower() for group in cut_short) and not used.process_all_address_keys:
        found.append(Remedy("Compare all address groups", "large_groups.process_all_address_keys", True))
    if used.action != "split":
        found.append(Remedy("Split large groups", "large_groups.action", "split"))
    return found
