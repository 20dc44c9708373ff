"""A drop-down list of the columns and fields that can be named."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtGui import QStandardItemModel

from workbench.core.headings import find_heading, heading_key
from workbench.ui.form.conditions.subjects import Subject, column_subject, field_subjects
from workbench.ui.form.controls.basic import SteadyComboBox
from workbench.ui.widgets.plain_text import plain_tip

Groups = Sequence[tuple[str, Sequence[Subject]]]  # under their titles

COLUMNS_TITLE = "Columns of the lists"


def usual_subjects(headings: Sequence[str]) -> Groups:
    """A field with a column's name is told from it, since the column may be in only some of the lists."""
    fields = [
        replace(one, label=f"{one.label} (every list)") if find_heading(one.label, headings) else one
        for one in field_subjects()
    ]
    return [(COLUMNS_TITLE, list(map(column_subject, headings))), ("Read from every list", fields)]


class SubjectPicker(SteadyComboBox):
    def __init__(self, groups: Groups) -> None:
        super().__init__()
        self._subjects: list[Subject | None] = []
        groups = [(title, subjects) for title, subjects in groups if subjects]
        for title, subjects in groups:
            if len(groups) > 1:
                self._add_title(title)
            for subject in subjects:
                self._add(subject)
        self.setPlaceholderText("Choose a column")
        self.setCurrentIndex(-1)

    @property
    def subject(self) -> Subject | None:
        return self._subjects[self.currentIndex()] if self.currentIndex() >= 0 else None

    def show_subject(self, subject: Subject) -> None:
        """One that is not on offer, such as a column that has gone, is added so that it is not lost."""
        offered = [heading_key(one.text) if one else None for one in self._subjects]
        keys = [heading_key(subject.text), heading_key(column_subject(subject.heading or "").text)]
        if (place := next((offered.index(key) for key in keys if key in offered), None)) is None:
            self._add(subject)
        self.setCurrentIndex(len(offered) if place is None else place)

    def _add(self, subject: Subject) -> None:
        self._subjects.append(subject)
        self.addItem(subject.label)
        self.setItemData(self.count() - 1, plain_tip(subject.help or subject.label), Qt.ItemDataRole.ToolTipRole)

    def _add_title(self, title: str) -> None:
        self._subjects.append(None)
        self.addItem(title.upper())
        model = self.model()
        assert isinstance(model, QStandardItemModel)
        model.item(self.count() - 1).setEnabled(False)
