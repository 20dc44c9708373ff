"""The built-in counts of names."""

import pyarrow as pa
from hypothesis import given, settings
from hypothesis import strategies as st

from workbench.parsing.names.forenames import FEMALE, MALE, UNKNOWN_GENDER, census
from workbench.parsing.names.tables import surname_table

FORENAMES = [
    "HARJIT",
    "NAEEM",
    "JIAHUI",
    "MINJUN",
    "THANH",
    "CHINEDU",
    "KRZYSZTOF",
    "GUADALUPE",
    "NIAMH",
    "OLWEN",
    "BJORN",
    "GIUSEPPE",
]
SURNAMES = [
    "SANDHU",
    "QURESHI",
    "TEOH",
    "PARK",
    "PHAM",
    "OKAFOR",
    "ZIELINSKA",
    "BARRAZA",
    "PRITCHARD",
    "TULLOCH",
    "LINDQVIST",
]


def test_the_tables_know_the_worlds_names_and_not_their_slips():
    assert census().look_up(pa.array(FORENAMES))[0].all()
    assert surname_table().count(pa.array(SURNAMES)).all()
    assert not census().look_up(pa.array(["DAIVD", "JONH", ""]))[0].any()
    assert census().look_up(pa.array(["OLWEN", "OWEN", "HARJIT"]))[1].tolist() == [FEMALE, MALE, UNKNOWN_GENDER]


def test_an_unknown_word_may_be_spelt_like_a_name():
    assert census().table.spelt_like_names(pa.array(["SAMIRINA", "SAMQRA", "JHNO"])).tolist() == [True, False, False]


@settings(max_examples=30, derandomize=True)
@given(
    st.lists(st.sampled_from([*SURNAMES, "PRITCHARDX", "PAR", ""]) | st.text("AEKNRSé", max_size=4)), st.integers(0, 2)
)
def test_a_word_is_found_exactly_where_the_table_has_it(words, skipped):
    table, chosen = surname_table(), pa.array(words, pa.string())[skipped:]
    found = table.names.take(table.find(chosen)).to_pylist()
    listed = set(table.names.filter(pa.compute.is_in(table.names, chosen)).to_pylist())
    assert found == [word if word in listed else "" for word in chosen.to_pylist()]
