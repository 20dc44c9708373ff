"""Standard forms of streets, buildings, places and house numbers, worked out once for each distinct value."""

import re
from dataclasses import dataclass
from functools import cache

import pyarrow.compute as pc

from workbench.parsing.coded import Coded
from workbench.parsing.folding import plain_words
from workbench.parsing.hebrew import standard_place
from workbench.parsing.words import WordList, jobs, standard_forms


@dataclass(frozen=True)
class Streets:
    full: Coded  # NORTH MAIN STREET
    name: Coded  # MAIN
    kind: Coded  # STREET
    direction: Coded  # NORTH
    number: Coded  # the 5 of 5TH AVENUE, or the A of AVENUE A


@cache
def _long_forms() -> dict[str, str]:
    words = jobs("address_words")
    kinds = ("other", "building", "ordinal", "route", "street_prefix", "weak_street_type", "street_type", "direction")
    return {form: standard for kind in kinds for form, standard in words[kind].items()}


@cache
def _kinds() -> frozenset[str]:
    words = jobs("address_words")
    return frozenset((words["street_type"] | words["weak_street_type"]).values())


@cache
def _directions() -> frozenset[str]:
    return frozenset(jobs("address_words")["direction"].values())


def parse_streets(typed: Coded) -> Streets:
    long_forms, kinds, directions = _long_forms(), _kinds(), _directions()
    prefixes = jobs("address_words")["street_prefix"]

    def spell_out(street: str) -> str:
        words = [long_forms.get(word, word) for word in street.split()]
        last = len(words) - 1 - (len(words) > 2 and words[-1] in directions)
        if last > 0 and "SAINT" in words:  # St is Street unless a name follows
            after = [*words[1:], "ROAD"]
            words = [
                "STREET"
                if word == "SAINT" and place and (place == last or after[place] in kinds | directions)
                else word
                for place, word in enumerate(words)
            ]
        return " ".join(words[1:] if len(words) > 1 and words[0] in ("THE", "רחוב") else words)

    def take_apart(street: str) -> str:
        words, direction, kind = street.split(), "", ""
        if len(words) > 2 and words[-1] in directions:
            direction = words.pop()
        if len(words) > 1 and words[-1] in kinds:
            kind = words.pop()
        elif len(words) > 1 and words[0] in prefixes:
            kind = words.pop(0)
        if len(words) > 1 and words[0] in directions:
            direction = words.pop(0) + direction
        return f"{''.join(words)}|{kind}|{direction}"

    full = typed.map(spell_out)
    apart = full.map(take_apart)
    parts = pc.split_pattern(pc.if_else(pc.equal(apart.values, ""), "||", apart.values), "|")
    name, kind, direction = (apart.recode(pc.list_element(parts, index)) for index in range(3))
    numbered = name.only(name.where(lambda names: pc.match_substring_regex(names, r"\d|^(?:AVENUE)?[A-Z]$")))
    return Streets(full, name, kind, direction, numbered.map(lambda text: re.sub(r"\D", "", text) or text[-1:]))


def standard_name(name: str) -> str:
    """A building or a place, with abbreviations written out."""
    if "א" <= name[:1] <= "ת":
        return standard_place(name)
    long_forms = _long_forms()
    words = [long_forms.get(word, word) for word in name.split() if word != "-"]
    return " ".join(words[1:] if len(words) > 1 and words[0] == "THE" else words)


def standard_region(name: str) -> str:
    return standard_forms(WordList("regions")).get(name, name)


def standard_number(number: str) -> str:
    """014 A is 14A."""
    return re.sub(r"(?<!\d)0+(?=\d)", "", number.replace(" ", ""))


def standard_flat(flat: str) -> str:
    """Glasgow's 2-1 is 2/1; 4-B is 4B."""
    words = jobs("address_words")
    standard = words["ordinal"] | words["cardinal"] | words["storey"]
    idle = {word for job in ("flat", "floor", "block", "number_word") for word in words[job]}
    spaced = re.sub(r"(?<=\d) ?[-/] ?(?=\d)", "\n", flat).replace("#", " ")
    parts = ([standard.get(w, w) for w in plain_words(part).split() if w not in idle] for part in spaced.split("\n"))
    return "/".join(standard_number("".join(part)) for part in parts if part)
