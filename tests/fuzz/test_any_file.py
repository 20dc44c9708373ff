"""No damage to a file can crash its reader."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.fuzz.file_targets import FILE_TARGETS


@pytest.mark.parametrize("name", FILE_TARGETS)
@settings(max_examples=15)
@given(data=st.binary(min_size=3, max_size=18))
def test_a_damaged_file_is_read_or_refused(name, data):
    target = FILE_TARGETS[name]
    target.check(*target.make_arguments(data))
