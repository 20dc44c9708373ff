from dataclasses import replace

from tests.engine.lists import mailing
from workbench.core.progress import Progress
from workbench.core.roles import Role
from workbench.engine import prepare_batch
from workbench.engine.batch import Batch
from workbench.settings.editing import from_plain


def normalised(lists, *rules):
    settings = from_plain({"normalise": {"rules": [{"type": "standardise", **rule} for rule in rules]}})
    return [one.mailing for one in prepare_batch(Batch(lists), settings, Progress()).normalised.lists]


def test_a_rule_reads_the_same_line_or_email_of_another_list_if_it_has_one():
    lists = [
        mailing(["a|b|c@example.org"], "Line 1=address|Line 2=address|Email=email"),
        mailing(["d|x|f@example.org"], "Street=address|Area=address|Mail=email"),
        mailing(["g|h@example.org"], "Where=address|EM=email"),
    ]
    done = normalised(lists, {"source": "Line 2"}, {"source": "Email", "target": "Clean"})
    assert [[cells[0].as_py() for cells in one.cells(Role.ADDRESS)] for one in done] == [["a", "B"], ["d", "X"], ["g"]]
    assert [one.table["Clean"][0].as_py().lower() for one in done] == [f"{box}@example.org" for box in "cfh"]


def test_a_target_takes_its_role_in_its_own_block_only():
    one = mailing(["a|b|c|d"], "Home=address|HT=town|Work=address|WT=town")
    one = replace(one, blocks={"Home": 1, "HT": 1, "Work": 2, "WT": 2})
    (done,) = normalised([one], {"source": "WT", "target": "Clean", "role": "town"})
    assert (done.columns(Role.TOWN), done.blocks["Clean"]) == (["HT", "Clean"], 2)
