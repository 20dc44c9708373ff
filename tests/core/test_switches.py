from concurrent.futures import ThreadPoolExecutor

import pytest

from workbench.core.switches import Switch, rule_names, switched_off

EXAMPLE = Switch("example.rule")


def test_a_rule_is_off_in_every_thread_until_the_outermost_block_ends():
    with switched_off(EXAMPLE.name), ThreadPoolExecutor(1) as pool:
        with switched_off(EXAMPLE.name):
            assert not pool.submit(lambda: EXAMPLE.on).result()
        assert not EXAMPLE.on
    assert EXAMPLE.on


def test_a_failure_switches_the_rule_back_on():
    with pytest.raises(KeyError), switched_off(EXAMPLE.name):
        raise KeyError
    assert EXAMPLE.on


def test_a_mistyped_or_repeated_name_is_refused():
    assert EXAMPLE.name in rule_names()
    with pytest.raises(ValueError, match=r"No rule is named example\.rul\."), switched_off(EXAMPLE.name, "example.rul"):
        pass
    assert EXAMPLE.on
    with pytest.raises(ValueError, match="Two rules"):
        Switch(EXAMPLE.name)
