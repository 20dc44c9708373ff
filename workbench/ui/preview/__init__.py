"""A list as it was understood, with the means to correct that."""

from workbench.ui.preview.panel import PreviewPanel

__all__ = ["PreviewPanel"]
