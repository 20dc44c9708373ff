"""What the form's tabs have in common."""

from collections.abc import Sequence

from PySide6.QtWidgets import QVBoxLayout, QWidget

from workbench.settings.catalogue import Setting
from workbench.ui.form.draft import Draft
from workbench.ui.form.row import SettingRow
from workbench.ui.form.tabs.page import Page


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
