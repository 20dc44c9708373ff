"""Settles a kind of doubt: asks for the answer, has the job run again, and tells what changed."""

from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from workbench.core.matching import Doubt
from workbench.export.doubts import doubt_setting
from workbench.settings.doubts import Answer
from workbench.ui.form.captions import ANSWER_CAPTIONS
from workbench.ui.review.session import ReviewSession
from workbench.ui.review.settle_dialog import SettleDialog, to_mail_text
from workbench.ui.widgets.notice import Notice
from workbench.ui.widgets.theme import Tone


@dataclass(frozen=True)
class _Request:
    kind: Doubt
    answer: Answer | None
    earlier_answer: Answer | None
    earlier_to_mail: int


class Settling(QObject):
    setting_proposed = Signal(str, object)  # its name and value, for a run

    def __init__(self, parent: QWidget, session: ReviewSession, notice: Notice) -> None:
        super().__init__(parent)
        self._parent, self._session, self._notice = parent, session, notice
        self._request: _Request | None = None
        self.dialog: SettleDialog | None = None

    def ask(self, kind: Doubt) -> None:
        assert self._session.project
        self.dialog = SettleDialog(self._parent, self._session.project, kind)
        self.dialog.answered.connect(partial(self._settle, kind))
        self._session.restarted.connect(self.dialog.reject)
        self.dialog.open()

    def tell_outcome(self) -> bool:
        """For new results. If they are those that an answer asked for, say what it changed, and return True."""
        request, self._request = self._request, None
        if not request or not self._session.history:
            return False
        review = self._session.review
        if review.result.settings.doubts.answer_to(request.kind) != request.answer:
            return False
        state = f"settled as “{ANSWER_CAPTIONS[request.answer].lower()}”" if request.answer else "back in the queue"
        change = to_mail_text(request.earlier_to_mail, review.counts.cleaned)
        text = f"{doubt_setting(request.kind).label}: {state}. {change}"
        self._notice.tell(text, Tone.GOOD, [("Take Back", partial(self._settle, request.kind, request.earlier_answer))])
        return True

    def _settle(self, kind: Doubt, answer: Answer | None) -> None:
        review = self._session.review
        self._request = _Request(kind, answer, review.result.settings.doubts.answer_to(kind), review.counts.cleaned)
        self.setting_proposed.emit(doubt_setting(kind).name, answer)
