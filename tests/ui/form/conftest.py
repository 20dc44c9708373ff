import pytest

from tests.ui.driving import write_list
from workbench.core.progress import Progress
from workbench.engine import Batch
from workbench.files.loading import load_list
from workbench.settings.sources import Source
from workbench.ui.form.dedupe_form import DedupeForm
from workbench.ui.form.draft import Draft


@pytest.fixture
def draft(qapp):
    return Draft()


@pytest.fixture
def gifts(draft, tmp_path):
    """Gives the draft a list with amounts, dates and codes."""
    rows = [
        ["Mr John Tarrant", "14 High Street", "YO1 7HH", "£1,250.00", "03/02/2026", "Active"],
        ["Mrs Wendy Okafor", "3 Mill Lane", "LS6 2AB", "£9.50", "25/12/2019", "Lapsed, twice"],
        ["Ms Priya Nair", "27 Station Road", "BA2 3QR", "", "", "<b>O'Neil</b>"],
    ]
    path = write_list(tmp_path / "gifts.csv", rows, ["Name", "Address", "Postcode", "Total", "Last Gift", "Status"])
    draft.set("sources", [source := Source(str(path))])
    draft.loaded = [load_list(source, Progress())]
    draft.set_lists(Batch([draft.loaded[0].mailing]), None)


@pytest.fixture
def form(qtbot, draft):
    form = DedupeForm(draft)
    qtbot.addWidget(form)
    with qtbot.waitActive(form):
        form.show()
        form.activateWindow()
    return form
