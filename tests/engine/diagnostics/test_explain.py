import numpy as np
import pytest

from tests.engine.lists import AWAY, FIRMS, HOME, at_home, batch_of, dedupe, mailing, suppression, why
from workbench.core.matching import Grade, Level
from workbench.core.progress import Progress
from workbench.engine.diagnostics.pair_details import pair_details

TYPO = at_home("Ann Whitlock", "Ann Whitlcok")
NO_EMAIL = [{"when": "empty(Email)", "action": "delete"}]
VERDICTS = {
    "exact key": (True, at_home("Ann Lowe", "ANN LOWE"), {}),
    "reaches the minimum": (True, TYPO, {}),
    "through other rows": (
        True,
        at_home("John Lowe", "James Lowe", "J Lowe"),
        {"grouping.prevent_name_bridging": False},
    ),
    "genders differ": (False, at_home("Mr J Lowe", "Mrs J Lowe"), {}),
    "flats differ": (False, [f"Ann Lowe | Flat {flat}, {HOME}" for flat in "12"], {}),
    "under the minimum of 999": (False, TYPO, {"rules.individual.minimum_score": 999}),
    "post-matching rule": (False, TYPO, {"rules.individual.post": NO_EMAIL}),
    "share no key": (False, TYPO, {"keys.fuzzy": "Surname"}),
    "bridge": (False, at_home("James Lowe", "J A Lowe", "John A Lowe"), {}),
    "not deduped within itself": (False, [mailing(TYPO, dedupe_within=False)], {}),
    "Matched": (True, [mailing(at_home("Ann Lowe")), suppression(at_home("Tom Lowe"), level="family")], {}),
}


@pytest.mark.parametrize("words", VERDICTS)
def test_the_verdict_names_what_decided(words):
    matched, rows, settings = VERDICTS[words]
    told = why(rows, settings)
    assert told.matched is matched
    assert words in told.verdict


def test_an_explanation_shows_the_parse_the_keys_and_each_grade():
    told = why([f"Bill Lowe | {HOME}", f"Lowe, William | {AWAY}"])
    assert ("Forename", "BILL", "WILLIAM") in told.parsed
    assert ("Premise", "27", "9") in told.parsed
    assert "Postcode" not in told.shared_keys
    assert [(one.name, one.grade) for one in told.components] == [
        ("name", Grade.LIKELY),
        ("address", Grade.NO_MATCH),
        ("postcode", Grade.NO_MATCH),
    ]
    assert "equivalent" in told.components[0].detail
    assert "Postcode" in why(TYPO).shared_keys


def test_pair_details_give_the_matrix_cell_and_the_acronym_flag():
    batch = batch_of(at_home("Vale Motor Hire", "VMH", "Vale Motor"), FIRMS)
    details = pair_details(batch, dedupe(batch), Level.BUSINESS, np.array([0, 0]), np.array([1, 2]), Progress())
    assert details.acronym.tolist() == [True, False]
    assert details.cells["company"][1].as_py() == "equal/equal/one_empty"
    assert details.total.tolist() == sum(details.scores.values()).tolist()
