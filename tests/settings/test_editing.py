import pytest
from hypothesis import given
from hypothesis import strategies as st

from workbench.core.errors import InputError, SettingError
from workbench.settings.catalogue import catalogue
from workbench.settings.editing import from_plain, get_value, to_plain, with_assignment, with_value
from workbench.settings.schema import Settings

ACCEPTED = {
    "levels=family": ("family",),
    'levels=["individual","family"]': ("individual", "family"),
    "levels=individual, family": ("individual", "family"),
    "tightness = LOOSE": "loose",
    "speed=True": True,
    "engine.debug_log=on": True,
    "names.fuzzy_initials=false": "off",
    "nationality=GB": "uk",
    "levels=auto": None,
    "keys.exact=automatic": None,
    "paging.location=auto": "auto",
    "rules.individual.minimum_score=80.0": 80,
    "rules.family.must_match_gender=false": False,
    "rules.name_only.constraints=[]": (),
    "large_groups.max_size=200": 200,
    "compare.minimum_similarity=1": 1.0,
    "keys.fuzzy=PostOut + NameKey": ("PostOut + NameKey",),
    "keys.exact=[]": (),
    "rules.individual.weights.name.sure=70": 70,
    "rules.family.thresholds.address=0": 0,
}
REFUSED = {
    "tightness": "NAME=VALUE",
    "tightnes=loose": "Did you mean tightness?",
    "max_size=5": "Did you mean large_groups.max_size?",
    "names.use_equivalent=false": "Did you mean names.use_equivalents?",
    "rules.indvidual.minimum_score=5": "Did you mean rules.individual.minimum_score?",
    "rules.individual.weights.name.shure=5": "sure",
    "tightness=lose": "Did you mean loose?",
    "tightness.name=loose": "tightness",
    "names=true": "table",
    "speed=maybe": "true or false",
    "large_groups.max_size=0": "from 1",
    "large_groups.max_size=2.5": "whole number",
    "large_groups.max_size=inf": "whole number",
    "large_groups.max_size=true": "whole number",
    "compare.minimum_similarity=nan": "number",
    "levels=[]": "at least one",
    "levels=family,family": "only once",
    "levels=[family]": "quotes",
    "sources.0.priority=2": "sources",
    "sources=[{role='seed'}]": "path",
    "sources=[{path='a.csv', level='family'}]": "suppress",
    "keys.fuzzy=UPER(Surname)": "Did you mean UPPER?",
    "rules.address.must_match_joint_names=true": "never compares",
    "rules.address.weights.name.sure=5": "never compares",
    "rules.individual.name_matrix={'equal/equal'='sure'}": "not a cell",
    "rules.individual.post=[{when='matches(Town)', action='drop'}]": "delete",
    "grouping.master_priorities=[{when='matches(Town)', score=1}]": "post-matching",
}


@pytest.mark.parametrize(("assignment", "wanted"), ACCEPTED.items())
def test_assignments_take_toml_or_a_bare_word(assignment, wanted):
    assert get_value(with_assignment(Settings(), assignment), assignment.partition("=")[0].strip()) == wanted


@pytest.mark.parametrize(("assignment", "words"), REFUSED.items())
def test_a_bad_assignment_says_what_is_wrong(assignment, words):
    with pytest.raises(InputError) as raised:
        with_assignment(Settings(), assignment)
    assert words in str(raised.value)


def test_a_change_keeps_the_others_and_none_undoes_it():
    before = from_plain({"tightness": "loose", "sources": [{"path": "a.csv"}, {"path": "b.csv"}]})
    for name, value in ("rules.family.weights.name.sure", 70), ("sources.1.priority", 3), ("speed", True):
        changed = with_value(before, name, value)
        assert (get_value(changed, name), changed.tightness, len(changed.sources)) == (value, "loose", 2)
        assert with_value(changed, name, None) == before


def test_dotted_and_nested_names_mix():
    mixed = from_plain({"names.match_raw": False, "names": {"use_equivalents": False}})
    assert to_plain(mixed) == {"names": {"use_equivalents": False, "match_raw": False}}
    assert from_plain(to_plain(mixed, defaults=True)) == mixed


def test_optional_fields_and_allow_blank_are_not_used_together():
    with pytest.raises(SettingError, match="allow_blank") as raised:
        with_value(from_plain({"keys.exact": ["Email + [Town]"]}), "keys.allow_blank", True)
    assert raised.value.setting == "keys.exact"


def test_choices_come_in_their_declared_order():
    assert catalogue()["tightness"].choices == ("loose", "medium", "tight")
    assert catalogue()["nationality"].choices[:3] == ("auto", "uk", "us")
    assert catalogue()["rules.family.constraints"].choices[:2] == ("location", "premise")
    assert catalogue()["levels"].choices[:2] == ("individual", "name_only")
    assert catalogue()["rules.family.name_matrix"].choices == ()


PLAIN = st.recursive(
    st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["name", "when", "x"]), inner),
    max_leaves=4,
)


@given(st.sampled_from(list(catalogue())), PLAIN)
def test_any_value_is_kept_faithfully_or_refused_in_words(name, value):
    try:
        settings = with_value(Settings(), name, value)
    except SettingError as error:
        assert error.setting.startswith(name)
    else:
        assert from_plain(to_plain(settings)) == settings


def test_a_lookup_may_name_its_table_as_a_file():
    settings = from_plain({"normalise.rules": [{"type": "lookup", "source": "Branch", "file": "branches.csv"}]})
    assert settings.normalise.rules[0].table == "branches.csv"
