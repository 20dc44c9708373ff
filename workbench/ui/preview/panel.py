"""The preview: how a file was read, its first rows, and a role over each column."""

from itertools import pairwise
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QHBoxLayout, QScrollArea, QSizePolicy, QVBoxLayout, QWidget

from workbench.core.errors import InputError
from workbench.core.roles import CONTACT_ROLES, MAX_CUSTOM_COLUMNS, NAME_ROLES, STREET_ROLES, Role
from workbench.core.wording import counted
from workbench.files.formats.fixed_width import column_starts
from workbench.files.grid import ReadAs
from workbench.files.layouts import FILE_OPTIONS
from workbench.files.limits import FileProblem, SheetProblem
from workbench.files.loading import LoadedList
from workbench.files.reading import first_lines
from workbench.settings.sources import Source
from workbench.ui.preview import ruler
from workbench.ui.preview.choices import with_role
from workbench.ui.preview.layout_menu import LayoutButton
from workbench.ui.preview.options import FIXED_WIDTH, FileOptions
from workbench.ui.preview.row_notes import RowNotesDialog
from workbench.ui.preview.table import PREVIEW_ROWS, PreviewTable
from workbench.ui.widgets.actions import make_button
from workbench.ui.widgets.notice import Notice
from workbench.ui.widgets.plain_text import plain_label, set_help
from workbench.ui.widgets.theme import Tone, set_look

_MATCHABLE = NAME_ROLES | STREET_ROLES | CONTACT_ROLES | {Role.COMPANY}
_BLOCKS_HELP = "Show which block of name and address each column is in, where a row has several, such as home and work."
_FORMATS = {
    "xlsx": "Excel workbook",
    "xls": "Excel 97–2003",
    "xlsb": "Excel binary workbook",
    "ods": "OpenDocument",
    "html": "Web page",
    "xml": "XML spreadsheet",
    "vcard": "vCard",
    "dbf": "dBase",
    "parquet": "Parquet",
}


class PreviewPanel(QWidget):
    """Shows one list. It changes no setting itself: it emits `source_changed`, and is then given the list again."""

    source_changed = Signal(Source)

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._source = Source("")
        self._loaded: LoadedList | None = None
        self.title = plain_label()
        set_look(self.title, "heading")
        self.summary = plain_label(tone=Tone.MUTED)
        self.summary.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.notes = make_button("", self._list_notes, "List the ragged and skipped rows.", look="link")
        self.options = FileOptions()
        self.reset = make_button("Reset", self._reset, "Forget these changes, and guess the options and roles again.")
        self.blocks = QCheckBox("Show address blocks")
        set_help(self.blocks, "Show address blocks", _BLOCKS_HELP)
        self.layouts = LayoutButton()
        self.notice = Notice()
        self.ruler = ruler.Ruler()
        self._ruler_area = QScrollArea()
        self._ruler_area.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._ruler_area.setWidget(self.ruler)
        self._ruler_area.setFocusProxy(self.ruler)
        self._ruler_area.setBackgroundRole(self.palette().ColorRole.Base)
        self._ruler_help = plain_label(ruler.HELP, wrap=True, tone=Tone.MUTED)
        self.table = PreviewTable()
        self._lay_out()
        self._show_ruler(None)

        self.options.chosen.connect(self._choose_option)
        self.table.roles.role_chosen.connect(self._choose_role)
        self.table.roles.block_chosen.connect(self._choose_block)
        self.blocks.toggled.connect(self.table.show_blocks)
        self.ruler.widths_chosen.connect(lambda widths: self._choose_option("widths", tuple(widths)))
        self.ruler.caret_moved.connect(lambda x: self._ruler_area.ensureVisible(x, 0))
        self.layouts.layout_chosen.connect(self._reset)
        self.layouts.saved.connect(self._tell_saved)
        self.layouts.problem.connect(lambda error: self.notice.tell(str(error), Tone.DANGER))

    def show_list(self, loaded: LoadedList) -> None:
        self._show(loaded.mailing.source, loaded, loaded.read_as)
        table, read_as, blocks = loaded.mailing.table, loaded.read_as, loaded.mailing.block_numbers
        facts = [
            _FORMATS.get(read_as.format),
            counted(table.num_rows, "row")
            + (f" (first {PREVIEW_ROWS:,} shown)" if table.num_rows > PREVIEW_ROWS else ""),
            counted(len(table.column_names), "column"),
            f"{len(blocks)} address blocks" if len(blocks) > 1 else None,
            read_as.layout and f'layout "{read_as.layout}"',
        ]
        self.summary.setText(" · ".join(filter(None, facts)))
        notes = {"ragged row": loaded.bad_rows, "skipped row": loaded.skipped_rows}
        self.notes.setText(", ".join(counted(len(rows), noun) for noun, rows in notes.items() if rows))
        self.notes.setAccessibleName(self.notes.text())
        self.notes.setVisible(bool(self.notes.text()))
        if _MATCHABLE.isdisjoint(loaded.mailing.supplies):
            self.notice.tell(
                "No name, company or address column was found. If there is one, choose its role over the column.",
                Tone.WARNING,
            )
        elif loaded.bad_rows:
            first = loaded.bad_rows[0]
            text = f"Row {first.row:,} {first.reason}. Such rows are kept, but their cells may be wrong."
            self.notice.tell(text, Tone.WARNING)

    def show_problem(self, source: Source, error: InputError) -> None:
        """The options stay, since one of them is often the cure."""
        earlier = self._loaded.read_as if self._loaded and self._source.path == source.path else None
        if isinstance(error, SheetProblem):
            read_as = ReadAs("xlsx", sheets=error.sheets)
        elif earlier or isinstance(error, FileProblem) or source != Source(source.path):
            chosen = {one: getattr(source, one) for one in FILE_OPTIONS if getattr(source, one) is not None}
            read_as = replace(earlier or ReadAs("delimited"), **chosen)
        else:
            read_as = ReadAs("table")
        self._show(source, None, read_as)
        self.summary.clear()
        self.notes.hide()
        guessed = replace(source, columns={}, blocks={})
        offers = [("Guess the roles", lambda: self._ask(guessed))] if source != guessed else []
        self.notice.tell(str(error), Tone.WARNING if isinstance(error, SheetProblem) else Tone.DANGER, offers)

    def _lay_out(self) -> None:
        heading, controls = QHBoxLayout(), QHBoxLayout()
        heading.addWidget(self.title)
        heading.addWidget(self.summary, 1)
        heading.addWidget(self.notes)
        heading.addWidget(self.blocks)
        controls.addWidget(self.options, 1)
        for button in self.reset, self.layouts:
            controls.addWidget(button, 0, Qt.AlignmentFlag.AlignBottom)
        column = QVBoxLayout(self)
        column.addLayout(heading)
        column.addLayout(controls)
        for widget in self.notice, self._ruler_area, self._ruler_help:
            column.addWidget(widget)
        column.addWidget(self.table, 1)

    def _show(self, source: Source, loaded: LoadedList | None, read_as: ReadAs) -> None:
        has_blocks = bool(loaded and loaded.mailing.blocks)
        self.blocks.setChecked(has_blocks or (self.blocks.isChecked() and source.path == self._source.path))
        self.blocks.setVisible(loaded is not None)
        self._source, self._loaded = source, loaded
        self.title.setText(
            self.title.fontMetrics().elidedText(Path(source.path).name, Qt.TextElideMode.ElideMiddle, 320)
        )
        self.options.show_options(source, read_as)
        self.reset.setEnabled(source != self._afresh(None))
        self.layouts.show_list(loaded)
        self.table.show_list(loaded)
        self.notice.hide()
        self._show_ruler(read_as if loaded else None)

    def _show_ruler(self, read_as: ReadAs | None) -> None:
        if read_as and read_as.widths and read_as.encoding:
            lines = first_lines(self._source.path, read_as.encoding, self._source.sheet)
            self.ruler.show_lines(lines[max((read_as.header_row or 0) - 1, 0) :], read_as.widths)
            bar = self._ruler_area.horizontalScrollBar().sizeHint().height()
            self._ruler_area.setFixedHeight(self.ruler.height() + bar + 2)
        for widget in self._ruler_area, self._ruler_help:
            widget.setVisible(bool(read_as and read_as.widths))

    def _ask(self, source: Source) -> None:
        # A second change, made before the first has been read, builds on it.
        self._source = source
        self.source_changed.emit(source)

    def _choose_option(self, name: str, value: object) -> None:
        source = self._source
        if value == FIXED_WIDTH and name == "delimiter":
            source = replace(source, delimiter=None, widths=self._first_widths())
        else:
            source = replace(source, **{name: value} | ({"widths": None} if name == "delimiter" else {}))
        # Roles go by heading, and the other options change the headings.
        same_headings = name == "on_bad_row" or (name == "encoding" and "".join(source.columns).isascii())
        if name == "sheet":
            source = replace(source, header_row=None)
        self._ask(source if same_headings else replace(source, columns={}, blocks={}))

    def _first_widths(self) -> tuple[int, ...]:
        lines = first_lines(
            self._source.path, (self._loaded and self._loaded.read_as.encoding) or "utf-8", self._source.sheet
        )
        edges = [0, *column_starts("\n".join(lines)), max([1, *map(len, lines)])]
        return tuple(max(end - start, 1) for start, end in pairwise(edges))

    def _choose_role(self, column: str, chosen: str) -> None:
        assert self._loaded
        role, roles = Role(chosen), self._loaded.mailing.roles
        if role is roles[column]:
            return
        if role is Role.CUSTOM and len(self._loaded.mailing.columns(role)) >= MAX_CUSTOM_COLUMNS:
            self.table.roles.show_list(self._loaded.mailing)
            self.notice.tell(f"A list can have {MAX_CUSTOM_COLUMNS} custom columns. Ignore one first.", Tone.WARNING)
            return
        self._ask(with_role(self._source, self._loaded.mailing, column, role))

    def _choose_block(self, column: str, block: int) -> None:
        assert self._loaded
        mailing = self._loaded.mailing
        if block != mailing.blocks.get(column, 0):
            self._ask(with_role(self._source, mailing, column, mailing.roles[column], block))

    def _afresh(self, layout: str | None) -> Source:
        return replace(
            self._source, columns={}, blocks={}, layout=layout, on_bad_row="keep", **dict.fromkeys(FILE_OPTIONS)
        )

    def _reset(self, layout: str | None = None) -> None:
        self._ask(self._afresh(layout))

    def _tell_saved(self, name: str) -> None:
        self.notice.tell(f'Saved the layout "{name}". Files with the same columns will be read this way.', Tone.GOOD)

    def _list_notes(self) -> None:
        if self._loaded:
            RowNotesDialog(self._loaded, self).open()
