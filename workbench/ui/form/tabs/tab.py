"""What the form's tabs have in common: a scrolling page of settings under headings, built when first shown."""

from collections.abc import Iterable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QLabel, QScrollArea, QVBoxLayout, QWidget

from workbench.settings.catalogue import Setting
from workbench.ui.form.draft import Draft
from workbench.ui.form.editors import editor_for
from workbench.ui.form.row import SettingRow
from workbench.ui.widgets.plain_text import plain_label
from workbench.ui.widgets.theme import Tone, set_look


class Page(QScrollArea):
    def __init__(self, draft: Draft) -> None:
        super().__init__(widgetResizable=True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._draft = draft
        self.rows: list[SettingRow] = []
        self.headings: dict[str, QLabel] = {}
        self.column = QVBoxLayout()
        self.column.setSpacing(5)
        content = QWidget()
        outer = QVBoxLayout(content)
        outer.setContentsMargins(12, 8, 6, 10)
        outer.addLayout(self.column)
        outer.addStretch()
        self.setWidget(content)

    def add_heading(self, text: str) -> None:
        heading = self.headings[text] = plain_label(text)
        set_look(heading, "section")
        self.column.addWidget(heading)

    def add_note(self, text: str) -> QLabel:
        self.column.addWidget(note := plain_label(text, wrap=True, tone=Tone.MUTED))
        return note

    def add_rows(self, settings: Iterable[Setting]) -> None:
        for setting in settings:
            self.rows.append(SettingRow(self._draft, editor_for(setting, self._draft)))
            self.column.addWidget(self.rows[-1])
            self.rows[-1].show()  # now, not at the next event, so that it can take the focus

    def add_sections(self, settings: Iterable[Setting]) -> None:
        """Add rows under the headings of their tables."""
        for setting in settings:
            if setting.section not in self.headings:
                self.add_heading(setting.section)
            self.add_rows([setting])

    def row_for(self, name: str) -> SettingRow | None:
        """The row that edits a setting, or a part of one."""
        return next((row for row in self.rows if f"{name}.".startswith(f"{row.setting.name}.")), None)

    def reveal(self, name: str) -> SettingRow | None:
        """Scroll to a setting's row, and give it the focus."""
        if row := self.row_for(name):
            self.ensureWidgetVisible(row)
            row.setFocus()
        return row


class Tab(QWidget):
    """A tab that lists its settings by section. It is built when first shown, which keeps start-up quick."""

    def __init__(self, draft: Draft, settings: Sequence[Setting]) -> None:
        super().__init__()
        self.draft, self.settings = draft, settings
        self.column = QVBoxLayout(self)
        self.column.setContentsMargins(0, 0, 0, 0)
        self.column.setSpacing(0)

    def setVisible(self, visible: bool) -> None:
        if visible:
            self.ensure_built()
        super().setVisible(visible)

    def ensure_built(self) -> None:
        if not self.column.count():
            self.build()

    def build(self) -> None:
        self.add_page().add_sections(self.settings)

    def add_page(self) -> Page:
        self.page = Page(self.draft)
        self.column.addWidget(self.page, 1)
        return self.page

    def reveal(self, name: str) -> SettingRow | None:
        return self.page.reveal(name)
