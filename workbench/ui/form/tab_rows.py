"""Tabs in two rows, so that every title can be read in a narrow pane."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QIcon, QKeyEvent, QShortcut
from PySide6.QtWidgets import QFrame, QStackedWidget, QTabBar, QVBoxLayout, QWidget

from workbench.ui.widgets.keys import key_sequence
from workbench.ui.widgets.theme import set_look

_STEPS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}


class _Row(QTabBar):
    """A tab bar must have a current tab, so each row ends with a hidden one for when the other row has it."""

    stepped = Signal(int)

    def __init__(self, titles: Sequence[str]) -> None:
        super().__init__(usesScrollButtons=False, expanding=True, elideMode=Qt.TextElideMode.ElideNone)
        self.setAccessibleName(", ".join(titles))
        self.other: _Row = self
        for title in titles:
            self.addTab(title)
        self.none = self.addTab("")
        self.setTabVisible(self.none, False)

    def tabSizeHint(self, index: int) -> QSize:
        return super().tabSizeHint(index).expandedTo(QTabBar.tabSizeHint(self.other, index))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        steps = _STEPS | {Qt.Key.Key_Up: -self.none, Qt.Key.Key_Down: self.none}
        if step := steps.get(Qt.Key(event.key())):
            self.stepped.emit(step)
        else:
            super().keyPressEvent(event)


class TabRows(QWidget):
    """It answers to the same names as a `QTabWidget`."""

    currentChanged = Signal(int)

    def __init__(self, pages: dict[str, QWidget]) -> None:
        super().__init__()
        titles, self._across = list(pages), len(pages) // 2
        self.rows = _Row(titles[: self._across]), _Row(titles[self._across :])
        self.rows[0].other, self.rows[1].other = self.rows[1], self.rows[0]
        self._pages = QStackedWidget()
        set_look(self._pages, "footer")
        self._pages.setFrameShape(QFrame.Shape.StyledPanel)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        for number, row in enumerate(self.rows):
            column.addWidget(row)
            row.currentChanged.connect(partial(self._choose, number))
            row.stepped.connect(self._step)
        column.addWidget(self._pages, 1)
        for page in pages.values():
            self._pages.addWidget(page)
        for keys, step in ("Ctrl+Tab", 1), ("Ctrl+Shift+Tab", -1):
            shortcut = QShortcut(key_sequence(keys), self, partial(self._step, step))
            shortcut.setContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
        self._pages.currentChanged.connect(self.currentChanged)
        self.setCurrentIndex(0)

    def currentIndex(self) -> int:
        return self._pages.currentIndex()

    def currentWidget(self) -> QWidget | None:
        return self._pages.currentWidget()

    def setCurrentWidget(self, page: QWidget) -> None:
        self.setCurrentIndex(self._pages.indexOf(page))

    def setCurrentIndex(self, index: int) -> None:
        row, place = self._place_of(index)
        had_focus = row.other.hasFocus()
        for one, wanted in (row, place), (row.other, row.other.none):
            one.blockSignals(True)
            one.setCurrentIndex(wanted)
            one.blockSignals(False)
        row.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        row.other.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        if had_focus:
            row.setFocus()
        self.setFocusProxy(row)
        self._pages.setCurrentIndex(index)

    def tabIcon(self, index: int) -> QIcon:
        row, place = self._place_of(index)
        return row.tabIcon(place)

    def setTabIcon(self, index: int, picture: QIcon) -> None:
        row, place = self._place_of(index)
        if picture.cacheKey() != row.tabIcon(place).cacheKey():
            row.setTabIcon(place, picture)
            row.other.setIconSize(row.other.iconSize())  # lays it out again, so that the rows stay in line

    def _place_of(self, index: int) -> tuple[_Row, int]:
        number, place = divmod(index, self._across)
        return self.rows[number], place

    def _choose(self, number: int, place: int) -> None:
        self.setCurrentIndex(number * self._across + place)

    def _step(self, step: int) -> None:
        self.setCurrentIndex((self.currentIndex() + step) % self._pages.count())
