"""Each parser's target, briefly. `python -m tests.fuzz` runs them at length."""

from random import Random

import pytest

from tests.fuzz.catalogue import PARSER_TARGETS


@pytest.mark.sweep
@pytest.mark.parametrize("name", PARSER_TARGETS)
def test_any_input_is_parsed_or_refused(name):
    target, random = PARSER_TARGETS[name], Random(1)
    for _ in range(20):
        target.check(*target.make_arguments(random.randbytes(random.randrange(target.most_bytes))))
