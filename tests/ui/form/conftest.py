import pytest

from workbench.ui.form.dedupe_form import DedupeForm
from workbench.ui.form.draft import Draft


@pytest.fixture
def draft(qapp):
    return Draft()


@pytest.fixture
def form(qtbot, draft):
    form = DedupeForm(draft)
    qtbot.addWidget(form)
    with qtbot.waitActive(form):
        form.show()
        form.activateWindow()
    return form
