"""The start page."""

from workbench.ui.start.page import StartPage

__all__ = ["StartPage"]
