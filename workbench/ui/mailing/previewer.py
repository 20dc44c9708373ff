"""Keeps the preview in step with the project and the settings, on workers."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal

from workbench.core.errors import InputError
from workbench.core.progress import Progress
from workbench.export.mailing.records import Records, mailing_records
from workbench.project.project import Project
from workbench.project.review.state import Review
from workbench.settings.output.mailing import Mailing
from workbench.ui.mailing.preview import preview_of
from workbench.ui.widgets.tasks import Worker

_PAUSE_MS = 150


class Previewer(QObject):
    """Envelopes are slow to make, so they are kept while only the layout or the selection changes."""

    started = Signal()
    finished = Signal(object)  # a Preview
    failed = Signal(InputError)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._project: Project | None = None
        self._review: Review | None = None
        self._wording: object = None
        self._mailing: Mailing | None = None
        self._records: Records | None = None
        self._addressing, self._laying_out = Worker(self), Worker(self)
        for worker in self._addressing, self._laying_out:
            worker.problem.connect(self.failed)
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._start)

    def follow(self, project: Project) -> None:
        """It must have been run. Nothing is done unless something that bears on the mailing has changed."""
        settings = project.settings
        wording = settings.merge, settings.output.fill_blanks, settings.salutations
        if project.review is not self._review or wording != self._wording:
            self.forget()
        if settings.mailing != self._mailing:
            self._project, self._review, self._wording = project, project.review, wording
            self._mailing = settings.mailing
            self._laying_out.cancel()
            self._pause.start()
            self.started.emit()

    def records_task(self, project: Project) -> Callable[[Progress], Records]:
        """Gives the records of the preview if they are ready, and otherwise makes them."""
        records = self._records
        return (lambda _: records) if records else project.job_task(mailing_records)

    def forget(self) -> None:
        """Stop, and give back the memory."""
        self._pause.stop()
        self._addressing.cancel()
        self._laying_out.cancel()
        self._project = self._review = self._mailing = self._records = None

    def _start(self) -> None:
        assert self._project and self._mailing
        if self._records:
            self._laying_out.start(partial(preview_of, self._records, self._mailing), self.finished.emit)
        elif not self._addressing.busy:
            self._addressing.start(self._project.job_task(mailing_records), self._take_records)

    def _take_records(self, records: Records) -> None:
        self._records = records
        self._pause.stop()
        self._start()
