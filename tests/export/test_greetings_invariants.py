"""What holds of every addressee, on seeded lists of awkward names."""

import random
import re
from collections import Counter

import numpy as np
import pytest

from workbench.export.job import FinishedJob
from workbench.export.salutations import salutations

TITLES = ["", "", "Mr", "Mrs", "Dr", "Lt Col", "Rev Dr", "Sir", "Wing Commander", "The Hon Mrs", "Prof."]
GIVEN = [
    "John",
    "Anne-Marie",
    "J",
    "J.A.",
    "Mac",
    "Thi Lan",
    "Wei Ming",
    "Xolani",
    "José",
    "Major",
    "Lee",
    "Сергей",
    "Ma",
]
SURNAMES = [
    *("Hale", "O'Neill", "van der Berg", "Ortega Ruiz", "Lloyd-Baker", "Lee", "Nguyen", "Al Hakim", "Pereira Filho"),
    *("Bishop", "St John", "Church", "Иванов", "Do", "de la Cruz y Soto", "Qwrtz", "Senior"),
]
ENDINGS = ["", "", "", "Jr", "III", "OBE", "PhD"]


def words(text):
    return Counter(re.findall(r"\w+", text.casefold()))


def doors(names):
    return [f"{name} | {number} Ash Lane, York | YO1 7HH" for number, name in names]


@pytest.mark.parametrize("layout", ["{} {} {} {}", "{0} {2}, {1} {3}", "{} | {} | {} | {}"])
def test_the_addressee_of_one_person_has_each_word_that_was_typed(job, layout):
    dice, names = random.Random(layout), []
    for _ in range(500):
        given = " ".join(dice.sample(GIVEN, dice.choice([1, 1, 2])))
        name = layout.format(dice.choice(TITLES), given, dice.choice(SURNAMES), dice.choice(ENDINGS))
        names.append(dice.choice([str, str, str.upper, str.lower])(name))
    headings = "Title | Forename | Surname | Suffix" if "|" in layout else "Name"
    rows = [f"{headings} | Address | Postcode", *doors(enumerate(names, 1))]
    done = job(("\n".join(rows), {"dedupe_within": False}), salutations=True)
    printed = done.column("cleaned", "dedupe_addressee")
    assert [pair for pair in zip(names, printed, strict=True) if words(pair[0]) != words(pair[1])] == []


@pytest.mark.parametrize("level", ["family", "address"])
def test_no_one_is_named_twice_and_any_few_rows_are_worded_as_among_the_rest(job, level):
    dice, rows, households = random.Random(level), [], []
    people = [("Mr", "Basil"), ("Mrs", "Wendy"), ("Miss", "Chloe"), ("Dr", "Owen")]
    for number in range(1, 121):
        surname = dice.choice(["Hale", "Okafor", "Tarrant", "McLeod", "van Dijk"])
        households.append(dice.sample(people, dice.choice([1, 2, 3])))
        for title, forename in households[-1]:
            copies = [f"{forename} {surname}", f"{title} {forename[0]} {surname}", f"{surname}, {forename}".upper()]
            names = [f"{title} {forename} {surname}", *dice.sample(copies, dice.choice([0, 1, 2]))]
            rows += doors((number, name) for name in names)
    dice.shuffle(rows)
    done = job("\n".join(["Name | Address | Postcode", *rows]), settings={"levels": [level]}, salutations=True)
    printed = done.column("cleaned", "dedupe_addressee")
    for address, addressee in zip(done.column("cleaned", "Address"), printed, strict=True):
        found = words(addressee)
        wanted = words(" ".join(word for person in households[int(address.split()[0]) - 1] for word in person))
        assert {word: found[word] for word in wanted} == wanted and min(map(len, found)) > 1, addressee

    finished = FinishedJob(done.lists, done.batch, done.result, done.result.marks, done.settings)
    mailed = np.flatnonzero(finished.mailed)
    for few in slice(0), slice(1), slice(3, None, 7):
        assert salutations(finished, mailed[few])[0][1].to_pylist() == printed[few]


@pytest.mark.parametrize("style", ["formal", "informal"])
def test_any_jumble_of_words_and_signs_gives_one_tidy_line(job, style):
    signs = ["&", "and", ",", "(", ")", "-", "/", "c/o", "nee", "Family", "The", "of", "Ltd", "12", "{0}", "'", "ו"]
    dice, pool = random.Random(style), [*TITLES, *GIVEN, *SURNAMES, *ENDINGS, *signs, *signs]
    cells = [" ".join(dice.choices(pool, k=dice.choice([0, 0, 1, 1, 2, 3, 5]))) for _ in range(3000)]
    rows = doors((dice.randint(1, 400), " | ".join(cells[at : at + 5])) for at in range(0, len(cells), 5))
    roles = dict(zip("ABCDE", ["title", "forename", "surname", "suffix", "full_name"], strict=True))
    settings = {"levels": ["address"], "salutations.style": style, "salutations.max_length": 30 * (style == "formal")}
    text = "\n".join(["A | B | C | D | E | Address | Postcode", *rows])
    lines = job((text, {"columns": roles}), settings=settings, salutations=True).lines("cleaned")[1:]
    assert [text for line in lines for text in line[-2:] if not text or text != " ".join(text.split())] == []
