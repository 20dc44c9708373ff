"""Works the window as a user does."""

import csv

from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

HEADINGS = ["Ref", "Name", "Address", "Town", "Postcode"]
PEOPLE = [
    ["1", "Mr John Tarrant", "14 High Street", "York", "YO1 7HH"],
    ["2", "Mr J Tarrant", "14 High St", "York", "YO1 7HH"],
    ["3", "Mrs Wendy Okafor", "3 Mill Lane", "Leeds", "LS6 2AB"],
    ["4", "Ms Priya Nair", "27 Station Road", "Bath", "BA2 3QR"],
]


def write_list(path, rows=PEOPLE, headings=HEADINGS, **dialect):
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file, **dialect).writerows([headings, *rows])
    return path


def read_list(path):
    with path.open(newline="", encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


def type_into(edit, text):
    QTest.keyClick(edit, Qt.Key.Key_A, Qt.KeyboardModifier.ControlModifier)
    QTest.keyClick(edit, Qt.Key.Key_Delete)
    QTest.keyClicks(edit, text)


def choose(combo, text):
    index = combo.findText(text)
    assert index >= 0, text
    combo.setCurrentIndex(index)
    combo.activated.emit(index)


def press(notice, caption):
    assert notice.isVisible()
    next(button for button in notice.buttons if button.text() == caption).click()


class Operator:
    def __init__(self, qtbot, window):
        self.qtbot, self.window = qtbot, window

    @property
    def project(self):
        return self.window.workspace.project

    @property
    def news(self):
        notice = self.window.banners.news
        return notice.label.text() if notice.isVisible() else ""

    @property
    def notices(self):
        return [bar for bar in self.window.banners.notices.bars if bar.isVisible()]

    @property
    def state(self):
        notice = self.window.banners.state
        return notice.label.text() if notice.isVisible() else ""

    def wait(self):
        self.qtbot.waitUntil(lambda: self.window.workspace.is_settled, timeout=60_000)

    def drop(self, *paths):
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(path) for path in paths])
        rest = Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
        place = QPointF(600, 300)
        try:
            entering = QDragEnterEvent(place, *rest)
        except TypeError:  # older Qt takes only whole pixels, which newer Qt deprecates
            entering = QDragEnterEvent(place.toPoint(), *rest)
        QApplication.sendEvent(self.window, entering)
        QApplication.sendEvent(self.window, QDropEvent(place, *rest))
        self.wait()

    def run(self):
        self.window.commands.run.trigger()
        self.wait()

    def export(self, folder, own_layout=False):
        self.window.commands.export.trigger()
        dialog = self.window.export_dialog
        dialog.folder.setText(str(folder))
        dialog.own_layout.setChecked(own_layout)
        dialog.export_button.click()
        self.wait()
        return folder

    def control(self, name):
        return self.window.form.reveal(name).control
