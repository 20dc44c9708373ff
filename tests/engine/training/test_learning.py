"""What a long list teaches the engine about itself."""

import random
from collections import Counter
from itertools import combinations

import pytest
from faker import Faker

from tests.engine.lists import FIRMS, HOME, PEOPLE, at_home, dedupe, missed, outcome, why
from workbench.core.matching import Doubt

CONTACTS = f"ref|{PEOPLE}|birth_date|email|custom"


@pytest.fixture(scope="module")
def people():
    """Forename, surname, address, postcode and birth date; each at an address of their own."""
    fake = Faker("en_GB")
    fake.seed_instance(3)
    return [
        (
            fake.first_name(),
            fake.last_name(),
            f"{number % 90 + 1} {fake.last_name()} Road, {fake.last_name()}ton",
            fake.postcode(),
            fake.date_between_dates(*map(fake.date_object().fromordinal, (706_000, 731_000))).isoformat(),
        )
        for number in range(700)
    ]


def run(rows, columns):
    """Rows start with their true entity. Returns the result, and the counts of right, wrong and missed pairs."""
    result = dedupe([[str(ref), *row[1:]] for ref, row in enumerate(rows)], columns=columns)
    groups = [group or -place - 1 for place, group in enumerate(result.marks.group.tolist())]
    truth = [row[0] for row in rows]
    right, found, true = (
        sum(size * (size - 1) // 2 for size in Counter(labels).values())
        for labels in (zip(groups, truth, strict=True), groups, truth)
    )
    return result, right, found - right, true - right


def households(people):
    """Most have an email and a number of their own. One in ten shares both with a twin or a spouse."""
    rows = []
    for number, (first, last, address, postcode, born) in enumerate(people):
        own = [address, postcode, born, f"{last}{number}@example.org", str(500_000 + number * 7)]
        rows += [[number, f"{first} {last}", *own], [number, f"{first[0]} {last}", *own]]
        if number % 10 == 0:
            own[2] = born if number % 50 == 0 else people[number - 1][4]
            rows.append([-number - 1, f"{'Zelda' if first[0] != 'Z' else 'Ulric'} {last}", *own])
    return rows


def test_relatives_stay_apart_however_seldom_the_list_shares_an_email_or_id(people):
    result, right, wrong, lost = run(households(people), CONTACTS)
    model = result.levels[0].plan.model
    assert model.learned and model.relatives and not model.personal
    assert (right, wrong, lost) == (len(people), 0, 0)


def test_an_ordinary_list_keeps_the_fixed_name_and_address_weights(people):
    learned = run(households(people), CONTACTS)[0].levels[0].plan.model
    fixed = run(households(people[:3]), CONTACTS)[0].levels[0].plan.model
    assert [learned.weights[name].sure for name in ("name", "address")] == [60, 60]
    assert learned.weights["email"].no_match < fixed.weights["email"].no_match


def test_weights_move_from_the_fixed_ones_a_little_at_a_time(people):
    rows = [[row[0], row[1], *row[4:]] for row in garbled(people)]
    lengths = 4, 80, 120, 160, 480, 520
    minimums = [
        run(rows[:count], "ref|full_name|birth_date|custom")[0].levels[0].plan.model.minimum_score for count in lengths
    ]
    assert minimums[:5] == sorted(set(minimums[:5]), reverse=True) and abs(minimums[-1] - minimums[-2]) <= 2


@pytest.mark.parametrize("default_date", [None, "2000-01-02"])
def test_couples_who_carry_one_birth_date_stay_apart_however_many(people, default_date):
    rows = [
        [f"{number} {who[:3]}", f"{who} {last}", address, postcode, default_date or born]
        for number, (_, last, address, postcode, born) in enumerate(people[:80])
        for who in ("Mrs Zelda", "Mrs Z", "Mr Ulric")
    ]
    assert run(rows, f"ref|{PEOPLE}|birth_date")[1:] == (80, 0, 0)


def garbled(people):
    """No relatives, but each copy has one field replaced by someone else's."""
    rng, rows = random.Random(1), []
    for number, person in enumerate(people):
        copy, field = list(person), rng.choice([0, 1, 2, 4])
        copy[field] = rng.choice(people)[field]
        for first, last, *rest in person, copy:
            rows.append([number, f"{first} {last}", *rest, str(500_000 + number * 7919)])
    return rows


@pytest.mark.parametrize("kept", ["birth_date", "custom"])
def test_in_a_list_with_no_relatives_one_identifier_outweighs_a_garbled_name(people, kept):
    columns = f"ref|{PEOPLE}|" + "|".join(role if role == kept else "ignore" for role in ("birth_date", "custom"))
    result, right, wrong, _ = run(garbled(people), columns)
    assert not result.levels[0].plan.model.relatives
    assert right > 0.97 * len(people) and wrong == 0


def test_a_list_with_no_addresses_learns_its_own_minimum(people):
    rows = [[row[0], row[1], *row[4:]] for row in garbled(people)]
    result, right, wrong, _ = run(rows, "ref|full_name|birth_date|custom")
    assert result.levels[0].plan.model.minimum_score < 60
    assert right > 0.97 * len(people) and wrong == 0


def test_learning_does_not_depend_on_the_order_of_the_rows(people):
    rows = [[str(ref), *row[1:]] for ref, row in enumerate(garbled(people))]
    shuffled = random.Random(2).sample(rows, len(rows))
    first, second = (dedupe(some, columns=f"ref|{PEOPLE}|birth_date|custom") for some in (rows, shuffled))
    assert first.levels[0].plan == second.levels[0].plan
    assert second.marks.group.tolist() == [first.marks.group[int(row[0])] for row in shuffled]


def test_however_long_the_list_a_firms_phone_joins_neither_two_names_nor_two_addresses(people):
    rows = []
    for number, (_, last, address, postcode, _) in enumerate(people):
        phone = f"01632 {900_000 + number * 37}"
        rows.append([number, f"{last} Tools Ltd", address, postcode, phone])
        rows.append([number, "Zenith Hardware" if number % 20 == 0 else f"{last} Tools", address, postcode, phone])
        if number % 20 == 1:
            rows.append([-number, f"{last} Tools", f"{number} Dock Parade, Hull", "HU1 1AA", phone])
    assert run(rows, f"ref|{FIRMS}|phone")[1:] == (len(people) - len(people[::20]), 0, len(people[::20]))


def test_no_fuzzy_pair_scores_as_much_as_an_exact_match(people):
    level = run(households(people), CONTACTS)[0].levels[0]
    assert level.matches.score[~level.matches.exact].max() < level.plan.model.exact_score


def test_a_swapped_name_is_put_back_so_that_its_family_is_found():
    assert (
        outcome(
            at_home("Okonedo | Michael", "Helen | Okonedo"), {"levels": "family"}, "forename|surname|address|postcode"
        )
        == "AA"
    )


@pytest.mark.parametrize(("second", "joined"), [("Jr", True), ("Sr", False)])
def test_a_missing_suffix_is_doubted_where_the_list_holds_both_generations(people, second, joined):
    rows = [
        [f"{first} {last} {suffix}", *place] for first, last, *place, _ in people[:150] for suffix in ("Jr", second)
    ]
    assert why([f"Wade Okonedo Jr | {HOME}", f"Wade Okonedo | {HOME}", *rows]).matched is joined


def test_a_row_with_no_town_or_postcode_is_placed_only_in_a_local_list(people):
    pair = ["John Smith | 27 Cavendish Road |", "John Smith | 27 Cavendish Road | LE2 7PG"]
    spread = [[f"{first} {last}", address, postcode] for first, last, address, postcode, _ in people[:250]]
    local = [[name, address, f"LE{place % 9 + 1} 1AA"] for place, (name, address, _) in enumerate(spread)]
    assert [why([*pair, *rest]).matched for rest in (spread, local)] == [False, True]


def test_an_initial_bridges_two_slips_of_one_name_but_not_two_rare_names():
    assert outcome(at_home("Courtney Vale", "C Vale", "Corutney Vale", "Kourtny Vale")) == "AAAA"
    assert outcome(at_home("Harjit Gill", "H Gill", "Harjot Gill")).count("A") == 2


def test_garbled_street_words_are_forgiven():
    streets = "9001 Hubright Cir ~ 9001 Hubright Kir; 1906 S Main Ln ~ 1906 Sowth Main Lane; 15 10th Ave ~ 15 10thh Ave"
    assert not missed(streets, lambda street, _: f"Wade Okonedo | {street}, Dayton, OH | 45402")


def test_slips_in_legal_forms_and_short_words_are_forgiven():
    names = "Serco Limitd ~ Serco Ltd; Hale ad Finch Lettings ~ Hale & Finch Lettings; Talbots Lwa ~ Talbots Law"
    assert not missed(names, columns=FIRMS)


def test_a_name_held_inside_another_is_in_doubt_however_long_the_list(people):
    pair = at_home("Little Hands Nursery", "Northgate Community Trust - Little Hands Nursery")
    others = [[f"{last} Tools", address, postcode] for _, last, address, postcode, _ in people]
    assert {why(some, columns=FIRMS).doubts for some in (pair, pair + others)} == {Doubt.RELATED_ORGANISATION}


def test_two_common_surnames_are_not_one_name_without_an_address():
    forenames = ["".join(letters).title() for letters in combinations("bcdfgklmnp", 5)]
    rows = [f"{name} {surname}" for name, surname in zip(forenames[::9], ["Hall", "Hill"] * 14, strict=True)]
    pair = ["Barnaby Hall", "Barnaby Hill"]
    assert [why(some, {"levels": "name_only"}, "full_name").matched for some in (pair, pair + rows)] == [False, False]
