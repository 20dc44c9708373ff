"""A run's notices, each with a way to its rows or to mend it. Only the first is shown until the rest are asked for."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt, Signal, Slot
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QScrollArea, QVBoxLayout, QWidget

from workbench import engine
from workbench.core.wording import counted
from workbench.project.review.outstanding import notices_of
from workbench.ui.form.captions import caption
from workbench.ui.widgets.notice import Notice, Offer
from workbench.ui.widgets.theme import Tone
from workbench.ui.window.workspace import Workspace

_TALLEST_IN_LINES = 9


def _has_remedy(notice: engine.Notice) -> bool:
    return bool(notice.offer or notice.channel)


class RunNotices(QScrollArea):
    rows_requested = Signal(object)  # the notice
    all_rows_requested = Signal()
    run_requested = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(widgetResizable=True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setAccessibleName("Notices")
        self._workspace = workspace
        self._notices: list[engine.Notice] = []
        self._dismissed: set[str] = set()  # a notice that the next run repeats stays dismissed
        self._followed: engine.Notice | None = None  # the one whose rows the grid is limited to
        self._unfolded = False
        self.bars: list[Notice] = []
        self.setWidget(content := QWidget())
        self._column = QVBoxLayout(content)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.setSpacing(1)
        workspace.replaced.connect(self._dismissed.clear)
        for signal in workspace.replaced, workspace.run_finished:
            signal.connect(self._take_notices)
        self.hide()

    def show_all(self) -> None:
        """Dismissed ones too."""
        self._dismissed.clear()
        self._fold(unfolded=True)

    def forget_rows(self) -> None:
        """The grid no longer shows a notice's rows."""
        if self._followed:
            self._followed = None
            self._show()

    def heightForWidth(self, width: int) -> int:
        return min(self._column.totalHeightForWidth(width), _TALLEST_IN_LINES * self.fontMetrics().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _fit(self) -> None:
        self.setFixedHeight(max(self.heightForWidth(self.width()), 0))

    @Slot()
    def _take_notices(self) -> None:
        review = self._workspace.project and self._workspace.project.review
        self._notices, self._followed = [], None
        if review:
            # An offer means that the results may be wrong, and decisions that need attention come next.
            of_run = {one.text for one in review.result.notices}
            self._notices = sorted(notices_of(review), key=lambda one: (not _has_remedy(one), one.text in of_run))
        self._fold(unfolded=False)

    def _fold(self, *, unfolded: bool) -> None:
        self._unfolded = unfolded
        self._show()

    def _show(self) -> None:
        notices = [one for one in self._notices if one.text not in self._dismissed]
        shown = notices if self._unfolded else notices[:1]
        while len(self.bars) < len(shown):
            self.bars.append(bar := Notice(closable=True))
            bar.dismissed.connect(partial(self._dismiss, bar))
            self._column.addWidget(bar)
        for bar in self.bars[len(shown) :]:
            bar.hide()
        for bar, notice in zip(self.bars, shown, strict=False):
            offers = self._offers(notice)
            if notice is notices[0] and len(notices) > 1:
                fold = "Show Fewer" if self._unfolded else counted(len(notices) - 1, "More Notice")
                offers.append((fold, partial(self._fold, unfolded=not self._unfolded)))
            bar.tell(notice.text, Tone.WARNING if _has_remedy(notice) else Tone.ACCENT, offers)
        self.setVisible(bool(shown))
        self._fit()

    def _offers(self, notice: engine.Notice) -> list[Offer]:
        offers: list[Offer] = []
        if notice.offer:
            offers.append((f"Use as “{caption(notice.offer.role)}” and Run", partial(self._give_role, notice.offer)))
        if notice.channel:
            offers.append((f"Run for {caption(notice.channel)}", partial(self._run_for, notice.channel)))
        if notice is self._followed:
            offers.append(("Back to All Rows", self.all_rows_requested.emit))
        elif len(notice.rows):
            offers.append((f"Show {counted(len(notice.rows), 'Row')}", partial(self._follow, notice)))
        return offers

    def _follow(self, notice: engine.Notice) -> None:
        self.rows_requested.emit(notice)
        self._followed = notice
        self._show()

    def _dismiss(self, bar: Notice) -> None:
        self._dismissed.add(bar.label.text())
        self._show()

    def _run_for(self, channel: str) -> None:
        self._workspace.draft.set("channel", channel)
        self.run_requested.emit()

    def _give_role(self, offer: engine.RoleOffer) -> None:
        """The lists may have been moved or removed since the run, so the list is sought by its file."""
        project = self._workspace.project
        assert project and project.result
        ran = project.result.settings.sources[offer.list_index]
        self._workspace.set_sources(
            [
                replace(one, columns={**one.columns, offer.column: offer.role})
                if (one.path, one.sheet) == (ran.path, ran.sheet)
                else one
                for one in self._workspace.draft.settings.sources
            ]
        )
        self.run_requested.emit()
