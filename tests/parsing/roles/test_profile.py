import pyarrow as pa

from workbench.parsing.roles.profile import profile_of


def test_a_profile_counts_values_and_their_patterns():
    profile = profile_of(pa.array(["YO1 7HH", "CT23 6RF", " CT23 6RF", "", " ", "ct20 1aa", "כֹּהֵן 5", "Émé"]))
    assert (profile.rows, profile.filled, profile.distinct) == (8, 6, 5)
    assert profile.values[0] == ("CT23 6RF", 2)
    assert profile.patterns == [("AA99 9AA", 2), ("AA9 9AA", 1), ("aa99 9aa", 1), ("AAA 9", 1), ("Aaa", 1)]


def test_an_empty_column_has_an_empty_profile():
    assert profile_of(pa.array([], pa.string())).values == profile_of(pa.array([""])).patterns == []
