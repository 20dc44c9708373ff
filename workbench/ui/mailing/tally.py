"""The mailing's counts, from the rows of the cleaned list to the pieces that are printed."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLabel, QWidget

from workbench.export.mailing.counts import Counts
from workbench.ui.widgets.plain_text import plain_label, plain_tip
from workbench.ui.widgets.theme import Tone, set_look

_LABELS = ("Cleaned list", "Not selected", "Overseas", "Unmailable", "Extra copies of seeds", "Pieces to print")
_MOST_CELLS, _LONGEST_CODE = 8, 16


class Tally(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Counts")
        self.figures: dict[str, QLabel] = {}
        self._labels: dict[str, QLabel] = {}
        self.detail = plain_label(wrap=True, tone=Tone.MUTED)
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(4)
        for place, text in enumerate(_LABELS):
            self._labels[text], self.figures[text] = plain_label(text), plain_label()
            self.figures[text].setAlignment(Qt.AlignmentFlag.AlignRight)
            grid.addWidget(self._labels[text], place, 0)
            grid.addWidget(self.figures[text], place, 1)
        for widget in self._labels[_LABELS[-1]], self.figures[_LABELS[-1]]:
            set_look(widget, "heading")
        grid.addWidget(self.detail, len(_LABELS), 0, 1, 2)
        grid.setRowStretch(len(_LABELS) + 1, 1)

    def show_counts(self, counts: Counts | None) -> None:
        for figure in self.figures.values():
            figure.clear()
        self.detail.clear()
        for widget in self._labels[_LABELS[-2]], self.figures[_LABELS[-2]]:
            widget.setVisible(bool(counts and counts.seed_copies))
        if not counts:
            return
        taken = [f"− {count:,}" if count else "0" for count in (counts.unselected, counts.overseas, counts.unmailable)]
        figures = f"{counts.cleaned:,}", *taken, f"+ {counts.seed_copies:,}", f"{counts.pieces:,}"
        for label, text in zip(self.figures.values(), figures, strict=True):
            label.setText(text)
        cells = [f"{code[:_LONGEST_CODE]}:\N{NO-BREAK SPACE}{count:,}" for code, count in counts.cells.items()]
        shown = " · ".join(cells[:_MOST_CELLS]) + " …" * (len(cells) > _MOST_CELLS)
        seeds = f"Seeds{' in each cell' if cells else ''}: {counts.seeds:,}" if counts.seeds else ""
        self.detail.setText("\n".join(filter(None, [shown and f"By cell, {shown}", seeds])))
        self.detail.setToolTip(plain_tip("\n".join(cells)))
