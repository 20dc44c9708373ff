"""What an export is for. Each purpose stands for a set of files, and has settings that shape them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QButtonGroup, QFrame, QHBoxLayout, QRadioButton, QVBoxLayout, QWidget

from workbench.core.wording import counted
from workbench.settings.output.files import OutputFile
from workbench.settings.schema import Settings
from workbench.ui.form.conditions.clauses import in_words
from workbench.ui.widgets.plain_text import plain_label, set_help
from workbench.ui.widgets.theme import Tone, set_look, set_tone


def _merging(settings: Settings) -> str:
    merged = [heading for heading, rule in settings.merge.columns.items() if rule != "select"]
    said = [f"Merged from the duplicates: {', '.join(merged)}."] if merged else []
    if settings.output.fill_blanks:
        said.append("Other blanks are filled." if merged else "Blanks are filled from the duplicates.")
    return " ".join(said) or "No column is set to be merged."


def _updating(settings: Settings) -> str:
    return f"{_merging(settings)} A duplicate's opt-outs pass to the record that is kept."


def _mailing(settings: Settings) -> str:
    mailing = settings.mailing
    facts = [
        counted(len(mailing.columns), "column") + " of fixed width" * mailing.fixed_width,
        f"only where {in_words(mailing.where)}" if mailing.where else "",
        f"at most {counted(mailing.quantity, 'row')}, seeds aside" if mailing.quantity else "",
        counted(len(mailing.cells), "test cell") if mailing.cells else "",
    ]
    return f"{'; '.join(filter(None, facts))}."


@dataclass(frozen=True)
class Purpose:
    title: str
    gives: str
    files: tuple[OutputFile, ...]
    summary: Callable[[Settings], str]
    invitation: str
    setting: str  # where the invitation leads


PURPOSES = CLEAN, PRINT, UPDATE = (
    Purpose(
        "Clean my list",
        "My own columns, without the duplicates or those who must not be mailed.",
        ("marked", "cleaned", "dropped"),
        _merging,
        "Choose merged values…",
        "merge.columns",
    ),
    Purpose(
        "Print a mailing",
        "One tidy file in the printer's layout, with overseas and unmailable rows apart.",
        ("cleaned", "mailing", "report"),
        _mailing,
        "Set up and preview…",
        "mailing.columns",
    ),
    Purpose(
        "Update my CRM",
        "The merged records, and for each dropped ID the one that replaces it.",
        ("marked", "cleaned", "id_map"),
        _updating,
        "Choose merged values…",
        "merge.columns",
    ),
)


def purpose_of(files: Sequence[OutputFile]) -> Purpose:
    return PRINT if "mailing" in files else UPDATE if "id_map" in files else CLEAN


def files_for(purpose: Purpose, files: Sequence[OutputFile]) -> list[OutputFile]:
    """A file that belongs to no purpose, such as the pairs, stays if it was chosen. So does the report."""
    decided = {file for one in PURPOSES for file in one.files} - {"report"}
    return list(dict.fromkeys([*purpose.files, *(file for file in files if file not in decided)]))


class _Card(QFrame):
    def __init__(self, purpose: Purpose) -> None:
        super().__init__()
        set_look(self, "card")
        self.button = QRadioButton(purpose.title)
        set_help(self.button, purpose.title, purpose.gives)
        column = QVBoxLayout(self)
        column.setSpacing(4)
        column.addWidget(self.button)
        column.addWidget(plain_label(purpose.gives, wrap=True, tone=Tone.MUTED), 1, Qt.AlignmentFlag.AlignTop)
        self.button.toggled.connect(lambda chosen: set_tone(self, Tone.ACCENT if chosen else None))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.button.setFocus()
        self.button.click()


class PurposeCards(QWidget):
    chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.buttons: dict[Purpose, QRadioButton] = {}
        group, row = QButtonGroup(self), QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        for number, purpose in enumerate(PURPOSES):
            row.addWidget(card := _Card(purpose), 1)
            group.addButton(card.button, number)
            self.buttons[purpose] = card.button
        group.idClicked.connect(lambda number: self.chosen.emit(PURPOSES[number]))
