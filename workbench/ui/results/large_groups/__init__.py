"""The Large Groups pane: what each key brought together, and what to do about groups that are too big."""

from workbench.ui.results.large_groups.pane import KeyStatisticsPane

__all__ = ["KeyStatisticsPane"]
