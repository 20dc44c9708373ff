"""Makes a country's list with a known answer: relatives at one door, and namesakes next door and in the next flat."""

import random
import re
import tomllib
from dataclasses import dataclass, replace
from pathlib import Path

FACTS = tomllib.loads(Path(__file__).with_name("fictional.toml").read_text("utf-8"))


@dataclass(frozen=True)
class Person:
    title: str
    forename: str
    surname: str
    door: str  # with its numbers filled in
    street: str
    postcode: str
    town: str

    def typed(self, chance):
        """Title, forename, surname, address, postcode, town and any state, each in one of its spellings."""
        title, forename, surname, door, street = (
            chance.choice(text.split("|")) for text in (self.title, self.forename, self.surname, self.door, self.street)
        )
        postcode = self.postcode if chance.random() < 0.8 else self.postcode.replace(" ", "")
        cells = [title * (chance.random() < 0.7), forename, surname, door.format(s=street), postcode]
        cells += self.town.split("/")
        return [cell.upper() for cell in cells] if chance.random() < 0.15 else cells


def rows_of(code, addressees, seed=1):
    """Each row's addressee, by number, and its cells."""
    chance = random.Random(f"{code}{seed}")
    people = _people(FACTS[code], addressees, chance)
    rows = [(number, one.typed(chance)) for number, one in enumerate(people) for _ in range(chance.choice((1, 1, 2)))]
    chance.shuffle(rows)
    return rows


def _people(facts, addressees, chance):
    def postcode(form):
        head, tail = form[:2], form[2:]
        tail = re.sub("9(?![0-8])", lambda _: chance.choice("12345678"), tail)
        return head + re.sub("@", lambda _: chance.choice("ADEFHNPRTWX"), tail)

    towns = [re.fullmatch(r"(\S+(?: \S*[\d@]\S*)?) (.*)", town).groups() for town in facts["towns"].split(",")]
    places = [(street, form, postcode(form), town) for street in facts["streets"].split(",") for form, town in towns]
    houses = [(number, *place) for number in range(1, 150) for place in places]
    chance.shuffle(houses)
    people = []
    while len(people) < addressees:
        number, street, form, code, town = houses.pop()
        kinds = chance.choice([["house"], ["house"], ["house", "beside"], ["flat"] * 3])
        household = _household(facts, chance)
        for flat, kind in enumerate(kinds, 1):
            door = facts[kind].format(n=number, f=flat, l=chance.choice("ABC"), s="{s}")
            code = postcode(form) if facts.get("postcode_to_each_door") else code
            people += [replace(one, door=door, street=street, postcode=code, town=town) for one in household]
            household = household[:1] if chance.random() < 0.3 else _household(facts, chance)
    return people


def _household(facts, chance):
    """The forenames in one place of the two lists are alike, so a household often has both."""
    surname, men, women = chance.choice(facts["surnames"].split(",")), facts["men"].split(), facts["women"].split()
    first, second = chance.sample(range(len(men)), 2)
    hers = surname.replace(*facts.get("feminine", ("", "")))
    members = [(0, men[first], surname), (1, women[chance.choice((first, second))], hers), (0, men[second], surname)]
    chosen = chance.sample(members, chance.choice((1, 2, 2, 3)))
    return [Person(facts["titles"][sex], forename, name, "", "", "", "") for sex, forename, name in chosen]
