import pytest

from tests.ui.driving import PEOPLE, choose, press, write_list


@pytest.fixture
def identical(operator, tmp_path):
    """101 identical rows, run with no exact key and large groups skipped."""
    operator.drop(write_list(tmp_path / "same.csv", [[str(ref), *PEOPLE[0][1:]] for ref in range(101)]))
    operator.control("keys.exact").automatic_box.click()
    choose(operator.control("large_groups.action").box, "Skip")
    return operator


def charted(qtbot, pane):
    qtbot.waitUntil(lambda: bool(pane.histogram and pane.histogram.counts))
    return pane.histogram.counts


def test_the_pane_warns_of_101_identical_rows_and_shows_them(qtbot, identical):
    identical.run()
    pane = identical.window.results.key_statistics
    assert identical.project.review.counts.unique == 101
    assert not pane.visibleRegion().isEmpty()
    assert pane.notice.property("tone") == "warning" and "Never compared: 101 rows" in pane.notice.label.text()
    pane.tables.setCurrentWidget(pane.groups)
    assert charted(qtbot, pane)[100] == pane.groups.topLevelItemCount() > 0
    assert pane.groups.topLevelItem(0).text(2) == "101"
    with qtbot.waitSignal(pane.rows_requested) as uncompared:
        press(pane.notice, "Show these rows")
    with qtbot.waitSignal(pane.rows_requested) as largest:
        pane.groups.setCurrentItem(pane.groups.topLevelItem(0))
        pane.groups.itemClicked.emit(pane.groups.topLevelItem(0), 0)
    assert sorted(uncompared.args[0]) == sorted(largest.args[0]) == list(range(101))


@pytest.mark.parametrize("remedy", ["Raise the ceiling to 101 (up to", "Compare all address groups", "Split"])
def test_each_remedy_gives_one_select_and_100_drops(identical, remedy):
    identical.run()
    pane = identical.window.results.key_statistics
    next(button for button in pane.remedy_buttons if button.text().startswith(remedy)).click()
    identical.wait()
    counts = identical.project.review.counts
    assert (counts.select, counts.drop) == (1, 100)
    assert pane.notice.property("tone") != "warning" and not identical.state


def test_the_pane_stays_shut_when_warnings_are_off(identical):
    identical.control("large_groups.warn").box.click()
    identical.window.results.key_dock.close()
    identical.run()
    assert not identical.window.results.key_dock.isVisible()


def test_the_bands_are_the_histograms_categories(qtbot, identical):
    identical.window.workspace.draft.set("large_groups.bands", [8, 90])
    identical.run()
    counts = charted(qtbot, identical.window.results.key_statistics)
    assert list(counts) == [2, 3, 5, 8, 90] and counts[90] == sum(counts.values()) > 0
