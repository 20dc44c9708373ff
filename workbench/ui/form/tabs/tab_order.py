"""Tab order for a form whose controls come and go. Qt puts each new control last in the whole window."""

from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import cast

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLayout, QScrollArea, QTabWidget, QWidget


def chain_as_laid_out(root: QWidget) -> None:
    for before, after in pairwise(_stops_in(root)):
        QWidget.setTabOrder(before, after)


def _stops_in(part: QWidget | QLayout | None) -> Iterator[QWidget]:
    if isinstance(part, QLayout):
        places = list(range(part.count()))
        if isinstance(part, QGridLayout):
            places.sort(key=cast("Callable[[int], tuple[int, ...]]", part.getItemPosition))
        for item in filter(None, map(part.itemAt, places)):
            yield from _stops_in(item.widget() or item.layout())
    elif isinstance(part, QTabWidget):
        yield part.tabBar()
        yield from _stops_in(part.currentWidget())
    elif isinstance(part, QScrollArea):
        yield from _stops_in(part.widget())
    elif part and part.focusPolicy() & Qt.FocusPolicy.TabFocus:
        yield part
    elif part:
        yield from _stops_in(part.layout())
