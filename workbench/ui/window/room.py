"""Gives the results the form's room when a run ends, on a screen that is too narrow for both."""

from PySide6.QtWidgets import QDockWidget, QMainWindow

_WIDE_ENOUGH_FOR_BOTH = 1750


class Room:
    def __init__(self, window: QMainWindow, form: QDockWidget) -> None:
        self._window, self._form = window, form
        self._taken = False

    def take(self) -> None:
        if not self._form.isHidden() and not self._form.isFloating() and self._window.width() < _WIDE_ENOUGH_FOR_BOTH:
            self._form.hide()
            self._taken = True

    def give_back(self) -> None:
        """A form that the operator closed stays closed."""
        if self._taken:
            self._form.show()
        self._taken = False
