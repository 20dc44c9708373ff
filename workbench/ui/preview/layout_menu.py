"""The button that saves, applies and deletes layouts."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QInputDialog, QMenu, QPushButton

from workbench.core.errors import InputError
from workbench.files.layouts import NO_LAYOUT, delete_layout, saved_layouts
from workbench.files.loading import LoadedList, save_layout
from workbench.ui.widgets.plain_text import plain_caption, set_help
from workbench.ui.widgets.tasks import Worker


class LayoutButton(QPushButton):
    layout_chosen = Signal(object)  # a name, NO_LAYOUT, or None for whichever fits
    saved = Signal(str)
    problem = Signal(InputError)

    def __init__(self) -> None:
        super().__init__("Layout", autoDefault=False)
        set_help(self, "Layout", "Save these roles and file options, to be used for every file with the same columns.")
        self._loaded: LoadedList | None = None
        self._worker = Worker(self)
        self._worker.problem.connect(self.problem)
        self._menu = QMenu(self)
        self._menu.aboutToShow.connect(self._fill_menu)
        self.setMenu(self._menu)

    def show_list(self, loaded: LoadedList | None) -> None:
        self._loaded = loaded

    def save(self, name: str) -> None:
        if self._loaded:
            self._worker.start(partial(save_layout, name, self._loaded), lambda _: self.saved.emit(name.strip()))

    @property
    def _in_use(self) -> str | None:
        return self._loaded.read_as.layout if self._loaded else None

    def _fill_menu(self) -> None:
        self._menu.clear()
        self._add(self._menu, "Save as a layout…", self._ask_name, enabled=self._loaded is not None)
        try:
            names = sorted((layout.name for layout in saved_layouts()), key=str.casefold)
        except InputError as error:
            self.problem.emit(error)
            return
        self._menu.addSeparator()
        for text, name in [("No layout", None), *zip(names, names, strict=True)]:
            chosen = partial(self.layout_chosen.emit, name or NO_LAYOUT)
            self._add(self._menu, text, chosen, checked=self._loaded is not None and name == self._in_use)
        if names:
            self._menu.addSeparator()
            doomed = self._menu.addMenu("Delete")
            for name in names:
                self._add(doomed, name, partial(self._delete, name))

    def _add(
        self, menu: QMenu, text: str, slot: Callable[[], object], enabled: bool = True, checked: bool | None = None
    ) -> None:
        action = menu.addAction(plain_caption(text))
        action.triggered.connect(lambda: slot())
        action.setEnabled(enabled)
        action.setCheckable(checked is not None)
        action.setChecked(bool(checked))

    def _ask_name(self) -> None:
        assert self._loaded
        dialog = QInputDialog(self)
        dialog.setWindowTitle("Save as a layout")
        dialog.setLabelText("Files with the same columns will be read this way.\n\nName:")
        dialog.setTextValue(self._in_use or self._loaded.mailing.name)
        dialog.textValueSelected.connect(self.save)
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()

    def _delete(self, name: str) -> None:
        in_use = name == self._in_use
        self._worker.start(
            lambda _: delete_layout(name), lambda _: self.layout_chosen.emit(NO_LAYOUT) if in_use else None
        )
