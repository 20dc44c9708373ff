import random
import sys

import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st
from jellyfish import levenshtein_distance

from workbench.core.errors import InputError
from workbench.core.progress import Progress
from workbench.tools.lookup import distances, join
from workbench.tools.lookup.join import LookupOptions, look_up

WORDS = st.lists(st.text("abAB cשé王", max_size=6), max_size=12)


def found(main, reference, **options):
    cells = (pa.array(values, pa.string()) for values in (main, reference))
    return list(zip(*(one.to_pylist() for one in look_up(*cells, LookupOptions(**options), Progress())), strict=True))


def brute_force(main, reference, least=0, most=0, unique=False, case_sensitive=False):
    known = [value for value in dict.fromkeys(map(str.strip, reference)) if value]
    cased = str if case_sensitive else str.lower
    rows = []
    for value in map(str.strip, main):
        measured = [(levenshtein_distance(cased(value), cased(other)), other) for other in known if value]
        near = sorted((one for one in measured if least <= one[0] <= most), key=lambda one: one[0])
        rows.append((",".join(other for _, other in near[: 1 if unique else None]), str(near[0][0]) if near else ""))
    return rows


@given(WORDS, WORDS, st.integers(0, 2), st.integers(0, 3), st.booleans(), st.booleans())
def test_the_lookup_equals_brute_force(main, reference, least, span, unique, case_sensitive):
    options = {"least": least, "most": least + span, "unique": unique, "case_sensitive": case_sensitive}
    assert found(main, reference, **options) == brute_force(main, reference, **options)


@pytest.mark.parametrize("most", [0, 1, 2, 4])
def test_it_does_so_with_many_classes_and_small_parts(monkeypatch, most):
    monkeypatch.setattr(distances, "_TEXTS_IN_A_BIN", 1)
    monkeypatch.setattr(distances, "_PAIRS_AT_ONCE", 50)
    draw = random.Random(most)
    main, reference = (["".join(draw.choices("abcdefghij", k=draw.randint(1, 6))) for _ in range(150)] for _ in "ab")
    assert found(main, reference, most=most) == brute_force(main, reference, most=most)


def test_an_accent_is_one_letter_however_it_is_encoded():
    assert found(["Jose\u0301"], ["José", "Jose"], most=1) == [("José,Jose", "0")]


@pytest.mark.parametrize("method", ["metaphone", "double_metaphone"])
def test_sounds_ignore_accents_and_never_join_blanks_numbers_or_other_scripts(method):
    main, reference = ["Müller", "", "-", "12", "Иван", "王伟"], ["Muller", "Miller", "", "?", "13", "ИВАН", "王芳"]
    assert [one[0] for one in found(main, reference, method=method)] == ["Muller,Miller", "", "", "", "ИВАН", ""]
    assert found(main[:1], reference, method=method, unique=True) == [("Muller", "MLR")]
    assert found([], reference, method=method) == [] and found(["Ann"], [], method=method) == [("", "")]


def test_double_metaphone_lists_a_value_once_with_the_code_that_matched():
    assert found(["Smith"], ["Schmidt", "Smyth"], method="double_metaphone") == [("Schmidt,Smyth", "XMT")]


@pytest.mark.skipif(sys.version_info >= (3, 14), reason="the older package does not")
@pytest.mark.parametrize(("name", "other", "code"), [("Meghan", "Megan", "MKN"), ("Hughes", "Hewes", "HS")])
def test_double_metaphone_hears_gh_as_the_published_algorithm_does(name, other, code):
    assert found([name], [other], method="double_metaphone") == [(other, code)]


@pytest.mark.parametrize("options", [{"least": 1}, {"least": -1}, {"method": "metaphone", "most": 1}])
def test_impossible_distances_are_refused(options):
    with pytest.raises(InputError, match="min"):
        LookupOptions(**options)


@pytest.mark.parametrize("limit", ["MAX_MATCHES", "MAX_MATCHING_BYTES"])
@pytest.mark.parametrize("options", [{"most": 2}, {"method": "metaphone"}])
def test_too_many_matches_are_refused(monkeypatch, limit, options):
    monkeypatch.setattr(join, limit, 2)
    with pytest.raises(InputError, match="limit"):
        found(["Ann"], ["Anne", "Anna", "An"], **options)
