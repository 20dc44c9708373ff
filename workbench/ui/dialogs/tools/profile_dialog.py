"""The column profile: how full each column is, its guessed role, and its commonest values and patterns."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QGridLayout, QWidget

from workbench.core.progress import Progress
from workbench.core.wording import counted
from workbench.files.loading import LoadedList
from workbench.parsing.roles.profile import Profile, profile_of
from workbench.ui.dialogs.tools.picker import Picker
from workbench.ui.form.captions import caption
from workbench.ui.widgets.plain_text import plain_label
from workbench.ui.widgets.tables import RecordTable
from workbench.ui.widgets.tasks import Worker
from workbench.ui.widgets.theme import Tone

_KEY = "In a pattern, 9 is a digit, a is a small letter and A is any other letter."


class ProfileDialog(QDialog):
    def __init__(self, parent: QWidget, lists: Sequence[LoadedList]) -> None:
        super().__init__(parent)
        self.setWindowTitle("Column Profile")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(860, 560)
        self._profiles: list[Profile] = []
        self.list = Picker("File", lists)
        self.list.column.hide()
        self.columns = RecordTable("Columns", ["Column", "Role", "Filled", "Distinct"])
        self.values = RecordTable("Commonest values", ["Commonest values", "Rows"])
        self.patterns = RecordTable("Commonest patterns", ["Commonest patterns", "Rows"])
        self.status = plain_label(tone=Tone.MUTED)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.rejected.connect(self.reject)
        grid = QGridLayout(self)
        grid.addWidget(self.list, 0, 0, 1, 2)
        grid.addWidget(self.columns, 1, 0, 2, 1)
        grid.addWidget(self.values, 1, 1)
        grid.addWidget(self.patterns, 2, 1)
        grid.addWidget(self.status, 3, 0, 1, 2)
        grid.addWidget(buttons, 3, 1, Qt.AlignmentFlag.AlignRight)
        self.worker = Worker(self)
        self.finished.connect(self.worker.cancel)
        self.finished.connect(self.list.worker.cancel)
        self.list.changed.connect(self._start)
        self.columns.currentItemChanged.connect(self._show_column)
        self._start()

    def _start(self) -> None:
        self.worker.cancel()
        self.columns.show_records([])
        self.status.setText("Profiling…" if self.list.loaded else "")
        if loaded := self.list.loaded:
            self.worker.start(partial(_profiles, loaded), partial(self._show, loaded))

    def _show(self, loaded: LoadedList, profiles: list[Profile]) -> None:
        self._profiles = profiles
        columns = zip(loaded.mailing.roles.items(), profiles, strict=True)
        self.columns.show_records([(name, caption(role), _share(one), one.distinct) for (name, role), one in columns])
        if first := self.columns.topLevelItem(0):
            self.columns.setCurrentItem(first)
        self.status.setText(f"{counted(loaded.mailing.table.num_rows, 'row')}. {_KEY}")

    def _show_column(self) -> None:
        item = self.columns.currentItem()
        profile = self._profiles[self.columns.indexOfTopLevelItem(item)] if item else None
        self.values.show_records(profile.values if profile else [])
        self.patterns.show_records(profile.patterns if profile else [])


def _profiles(loaded: LoadedList, progress: Progress) -> list[Profile]:
    profiles = []
    for column in loaded.mailing.table.slice().columns:
        progress.check()
        profiles.append(profile_of(column))
    return profiles


def _share(profile: Profile) -> str:
    """Rounded down, so that 100% means every row."""
    tenths = 1000 * profile.filled // max(profile.rows, 1)
    return "<0.1%" if profile.filled and not tenths else f"{tenths / 10:g}%"
