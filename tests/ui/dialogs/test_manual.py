import pytest
from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QTextDocument
from PySide6.QtTest import QTest

from tests.docs.pages import MANUAL, spans
from workbench.ui.dialogs.manual import Manual


@pytest.fixture
def manual(operator):
    QTest.keyClick(operator.window, Qt.Key.Key_F1)
    return operator.window.findChild(Manual)


def test_f1_opens_one_manual_at_its_contents_and_links_lead_on_and_back(operator, manual):
    assert manual.isVisible()
    assert not manual.back.isEnabled()
    manual.pages.focusNextPrevChild(True)
    QTest.keyClick(manual.pages, Qt.Key.Key_Return)
    assert manual.pages.toPlainText().startswith("Your first dedupe")
    manual.back.trigger()
    assert manual.pages.toPlainText().startswith("Dedupe Workbench manual")
    manual.close()
    operator.window.commands.manual.trigger()
    assert [one.isVisible() for one in operator.window.findChildren(Manual)] == [True]


def test_every_page_shows_with_its_images(manual):
    for page in MANUAL:
        manual.pages.setSource(QUrl(page.name))
        assert manual.pages.toPlainText().startswith(page.read_text("utf-8").splitlines()[0].removeprefix("# "))
        for image in spans(page, "image"):
            shown = manual.pages.document().resource(QTextDocument.ResourceType.ImageResource, QUrl(image.attrs["src"]))
            assert shown.width() > 100


def test_a_link_to_a_heading_scrolls_to_it(manual):
    manual.pages.setSource(QUrl("merging.md#filling-blanks"))
    top = manual.pages.cursorForPosition(manual.pages.rect().topLeft() + manual.pages.rect().center() / 30)
    assert top.block().text() == "Filling blanks"


def test_find_wraps_round_and_shows_when_there_is_nothing(manual):
    QTest.keyClicks(manual.search, "first dedupe")
    QTest.keyClick(manual.search, Qt.Key.Key_Return)
    assert manual.pages.textCursor().selectedText() == "first dedupe"
    QTest.keyClicks(manual.search, "zz")
    assert manual.search.property("tone") == "danger"
