import pytest

from tests.engine.lists import HOME, batch_of
from workbench.core.matching import Level
from workbench.core.progress import Progress
from workbench.engine import describe_level, preview_key
from workbench.settings.schema import Settings


@pytest.mark.parametrize("level", Level)
def test_every_key_of_a_level_can_be_built(level):
    batch = batch_of(
        [f"Ann Lowe | Harlow Tools | Flat 2, {HOME} | ann@example.org"], "full_name|company|address|postcode|email"
    )
    keys = describe_level(level).keys
    for key in (*keys.across_doors, *keys.usual, *keys.in_short_lists, *keys.without_streets, *keys.split_by):
        assert preview_key(batch, Settings(), key, Progress()).statistics.rows_covered == 1, key


@pytest.mark.parametrize("level", Level)
def test_a_level_relies_only_on_what_it_compares(level):
    description = describe_level(level)
    cross_check = [description.learning.cross_check] if description.learning else []
    assert {*description.own_identifiers, *filter(None, cross_check)} <= set(description.components)
    assert description.compares_forenames or not description.group_is_one_person
