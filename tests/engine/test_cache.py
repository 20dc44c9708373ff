"""A stage is repeated when what it declares changes, and can use nothing else."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from tests.engine.changes import TYPO
from tests.engine.lists import batch_of
from workbench.core.progress import Progress
from workbench.engine import run
from workbench.engine.cache import Stage, UndeclaredSetting, derived, remembered
from workbench.settings.editing import from_plain
from workbench.settings.schema import Settings


@pytest.fixture
def batch():
    return batch_of(TYPO)


def test_a_stage_is_repeated_only_for_its_own_inputs_and_settings(batch):
    @remembered(Stage(one_for_each="level", inputs=("size",), settings=("rules.{level}.minimum_score", "keys")))
    def stage(batch, level, size, settings):
        return [settings.rules.of(level).minimum_score, settings.keys.max_length, size]

    first = stage(batch, "family", 1, Settings())
    assert stage(batch, "address", 2, Settings()) == [None, 8, 2]
    assert stage(batch, "family", 1, from_plain({"speed": True, "rules.address.minimum_score": 5})) is first
    assert stage(batch, "family", 3, Settings()) == [None, 8, 3]
    assert stage(batch, "family", 3, from_plain({"rules.family.minimum_score": 5})) == [5, 8, 3]
    assert stage(batch, "family", 3, from_plain({"rules.family.minimum_score": 5, "keys.max_length": 4})) == [5, 4, 3]


@pytest.mark.parametrize(
    "use",
    [
        lambda settings: not settings.speed,
        lambda settings: settings.mode == "overlap",
        lambda settings: settings.keys.max_length > 2,
        lambda settings: "flat" in settings.rules.family.constraints,
    ],
)
def test_a_stage_cannot_use_a_setting_that_it_does_not_declare(batch, use):
    with pytest.raises(UndeclaredSetting):
        remembered(Stage(settings=("keys.exact",)))(lambda batch, settings: use(settings))(batch, Settings())


def test_a_stage_must_declare_what_the_stages_within_it_do(batch):
    inner = remembered(Stage(settings=("speed",)))(lambda batch, settings: "remembered")
    outer = remembered(Stage())(lambda batch, settings: inner(batch, settings))
    with pytest.raises(UndeclaredSetting, match="speed"):
        outer(batch, Settings())


def test_a_stage_cannot_take_an_argument_that_it_does_not_declare():
    with pytest.raises(TypeError, match="scope"):
        remembered(Stage())(lambda batch, scope, settings: None)


def test_threads_that_ask_together_share_one_derived_value(batch):
    value, together = derived(lambda batch, name: [name]), Barrier(4)

    def ask(_):
        together.wait()
        return value(batch, "one")

    with ThreadPoolExecutor(4) as pool:
        assert len(set(map(id, list(pool.map(ask, range(4)))))) == 1
    assert value(batch, "two") == ["two"]


PARSING, KEYING, SCORING = "Reading names and addresses", "Building keys", "Comparing rows"


@pytest.mark.parametrize(
    ("change", "repeated"),
    [
        ({"rules.individual.minimum_score": 120}, set()),
        ({"tightness": "tight"}, set()),
        ({"grouping.prevent_name_bridging": False}, set()),
        ({"rules.family.constraints": []}, set()),
        ({"rules.individual.weights.name.sure": 70}, {SCORING}),
        ({"names.use_equivalents": False}, {KEYING, SCORING}),
        ({"compare.phonetic": "none"}, {KEYING, SCORING}),
        ({"names.detect_inverse": False}, {PARSING, KEYING, SCORING}),
    ],
)
def test_a_rerun_repeats_only_the_stages_that_a_change_touches(batch, change, repeated):
    run(batch, Settings(), Progress())
    heard = set()
    run(batch, from_plain(change), Progress(lambda stage, done: heard.add(stage)))
    assert heard & {PARSING, KEYING, SCORING} == repeated
