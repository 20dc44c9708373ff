import pandas as pd
import pytest

import workbench
from workbench.core.headings import find_heading

FRAME = pd.DataFrame(
    {"Name": ["Ann Tull", "Bob Dray"], "Address": ["1 Mill Lane", "2 Oak Road"], "post_code": "BA2 6PL"}
)


def test_a_heading_finds_itself_before_its_lookalikes():
    assert find_heading("Post Code", ["post_code", "Post Code"]) == "Post Code"
    assert find_heading("POST CODE", ["post_code", "Post Code"]) == "post_code"
    assert find_heading("Post", ["post_code"]) is None


@pytest.mark.parametrize("typed", ["post code", "POSTCODE", " Post_Code "])
def test_every_setting_finds_a_heading_in_the_same_way(typed):
    by_key = workbench.dedupe(FRAME, {"keys.exact": [f"`{typed}`"]})
    assert by_key.summary["drop"] == 1
    by_columns = workbench.dedupe(FRAME, {"sources": [{"columns": {typed: "ignore"}}]})
    assert by_columns.summary["columns"]["frame"]["post_code"] == "ignore"
    rule = {"type": "trim", "source": typed, "target": "Tidy"}
    by_rule = workbench.dedupe(FRAME, {"normalise.rules": [rule], "keys.exact": ["`Tidy`"]})
    assert by_rule.summary["drop"] == 1
