"""The results grid, and the ways to mark, sort and filter it."""

from workbench.ui.results.panel import ResultsPanel

__all__ = ["ResultsPanel"]
