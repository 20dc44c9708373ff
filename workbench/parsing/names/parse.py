"""Turns the parts of personal names into the standard fields that are compared."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import pyarrow.compute as pc

from workbench.core.arrays import Ints, Mask
from workbench.core.coded import Coded, join, share, strings
from workbench.core.roles import Role
from workbench.core.store.pageable import Pageable, Paged
from workbench.parsing.names.columns import ColumnsByPart, NameOptions, read_parts
from workbench.parsing.names.forenames import FEMALE, KNOWN_BIRTHS, MALE, census, equivalents, formal_names, genders
from workbench.parsing.names.order import swapped_by_share_of_list
from workbench.parsing.names.patterns import NamePart
from workbench.parsing.text.folding import squeeze
from workbench.parsing.text.words import WordList, forms, name_words, standard_forms


@dataclass(frozen=True)
class Names(Pageable):
    """From `forename` to `partner_surname` the columns share their values, since names get swapped."""

    forename: Coded
    middle: Coded
    surname: Coded
    first_barrel: Coded
    last_barrel: Coded
    partner_forename: Coded
    partner_surname: Coded
    formal: Coded  # the commonest name that the forename may stand for
    others: Coded  # whatever else is compared, so that rows which differ in it are not taken to be identical
    title: Coded
    partner_title: Coded
    suffix: Coded
    stated_gender: Paged[Ints]  # from the title or the gender column, or the default
    gender: Paged[Ints]  # failing that, from the forename
    partner_gender: Paged[Ints]
    swapped: Paged[Mask]  # forename and surname were typed in each other's places, and have been put back

    @property
    def joint(self) -> Mask:
        return self.partner_title.filled | self.partner_forename.filled | self.partner_surname.filled

    @property
    def titled_as_wife(self) -> Mask:
        """The title is one that a woman may use with her husband's forename: Mrs John Smith."""
        return self.title.where(lambda titles: pc.is_in(titles, strings(name_words("wife_title"))))


def parse_names(columns: Mapping[Role, Coded], rows: int, options: NameOptions) -> Names:
    """The standard parts and genders of each row's name, and of any partner named with it."""
    parts = read_parts(columns, rows, options)
    forename, second_forename = _split_forename(parts[NamePart.FORENAME])
    middle = second_forename.otherwise(_split_forename(parts[NamePart.MIDDLE])[0])
    surname = parts[NamePart.SURNAME]
    if options.double_barrelled_lookup:
        last = parts[NamePart.LAST_MIDDLE]
        unknown = last.where(lambda words: pc.greater(pc.utf8_length(words), 1)) & surname.filled
        unknown &= (census().look_up(last.values)[0] < KNOWN_BIRTHS).take(last.codes)
        surname = join([last.only(unknown), surname], "-")
        middle = middle.only(~unknown | np.not_equal(*(one.codes for one in share([middle, last]))))
    first_barrel, last_barrel = _barrels(surname)
    shared = _sharing_values(
        forename=forename,
        middle=middle,
        surname=surname,
        first_barrel=first_barrel,
        last_barrel=last_barrel,
        partner_forename=_split_forename(parts[NamePart.PARTNER_FORENAME])[0],
        partner_surname=parts[NamePart.PARTNER_SURNAME].otherwise(surname.only(_has_partner(parts))),
    )
    forename, surname = shared["forename"], shared["surname"]
    swapped = swapped_by_share_of_list(forename, surname) & options.detect_inverse & ~shared["first_barrel"].filled
    shared["forename"], shared["surname"] = (
        Coded(np.where(swapped, other.codes, own.codes), own.values)
        for own, other in ((forename, surname), (surname, forename))
    )

    titles = standard_forms(options.titles)
    title, partner_title = (
        parts[part].map(lambda word: titles.get(word, word)) for part in (NamePart.TITLE, NamePart.PARTNER_TITLE)
    )
    by_forename = genders(shared["forename"].values, equivalents(options.equivalents))
    by_title = _title_genders(options.titles)
    by_word = dict.fromkeys(name_words("male"), MALE) | dict.fromkeys(name_words("female"), FEMALE)
    stated = _either(_gender_of(title, by_title), _gender_of(columns.get(Role.GENDER, Coded.blank(rows)), by_word))
    implied = by_forename.take(shared["forename"].codes)
    stated = _either(stated, (implied == 0) * np.int8(options.default_gender))
    gender = _either(stated, implied)
    partner_gender = _either(_gender_of(partner_title, by_title), by_forename.take(shared["partner_forename"].codes))
    suffixes = name_words("suffix")
    suffix = parts[NamePart.SUFFIX].map(lambda text: next((suffixes[w] for w in text.split() if w in suffixes), ""))
    return Names(
        **shared,
        others=Coded.blank(rows),
        title=title,
        partner_title=partner_title,
        suffix=suffix,
        stated_gender=stated,
        gender=gender,
        partner_gender=partner_gender,
        swapped=swapped,
        formal=formal_names(shared["forename"], equivalents(options.equivalents)),
    )


def with_partners_first(names: Names) -> Names:
    """The same names, with the two people of each joint name changed over."""
    joint = names.joint

    def pick(partner: Coded, own: Coded) -> Coded:
        return partner.only(joint).otherwise(own.only(~joint))

    def pick_shared(partner: Coded, own: Coded) -> Coded:
        return Coded(np.where(joint, partner.codes, own.codes), own.values)

    same_surname = ~joint | (names.surname.codes == names.partner_surname.codes)
    return replace(
        names,
        forename=pick_shared(names.partner_forename, names.forename),
        middle=names.middle.only(~joint),
        surname=pick_shared(names.partner_surname, names.surname),
        first_barrel=names.first_barrel.only(same_surname),
        last_barrel=names.last_barrel.only(same_surname),
        partner_forename=names.forename.only(joint),
        partner_surname=names.surname.only(joint),
        title=pick(names.partner_title, names.title),
        partner_title=names.title.only(joint),
        suffix=names.suffix.only(~joint),
        stated_gender=np.where(joint, names.partner_gender, names.stated_gender),
        gender=np.where(joint, names.partner_gender, names.gender),
        partner_gender=names.gender * joint,
    )


def _sharing_values(**columns: Coded) -> dict[str, Coded]:
    squeezed = [column.recode(squeeze(column.values)) for column in map(Coded.compact, columns.values())]
    return dict(zip(columns, share(squeezed), strict=True))


def _split_forename(forename: Coded) -> tuple[Coded, Coded]:
    """The first and second name in a forename: Anne-Marie gives Anne and Marie, and AJ gives A and J."""
    initials = "^([B-DF-HJ-NP-TVXZ])([B-DF-HJ-NP-TV-XZ])$|^([AEIOU])([BCFGJKPSTW])$"
    names = pc.replace_substring_regex(forename.values, initials, r"\1\3-\2\4")
    halves = pc.split_pattern(pc.binary_join_element_wise(names, "-", ""), "-")
    return forename.recode(pc.list_element(halves, 0)), forename.recode(pc.list_element(halves, 1))


def _barrels(surname: Coded) -> list[Coded]:
    particles = name_words("particle")

    def barrel(name: str, end: int) -> str:
        word = re.split("[ -]+", name)[end]
        return word if len(word) > 1 and word not in particles else ""

    double = surname.only(surname.where(lambda names: pc.match_substring_regex(names, "[ -]")))
    return [double.map(partial(barrel, end=end)) for end in (0, -1)]


def _has_partner(parts: ColumnsByPart) -> Mask:
    return parts[NamePart.PARTNER_TITLE].filled | parts[NamePart.PARTNER_FORENAME].filled


def _title_genders(titles: WordList) -> dict[str, int]:
    marks = {"(M)": MALE, "(F)": FEMALE}
    return {form: marks.get(line.strip()[-3:].upper(), 0) for line in titles.lines() for form in forms(line)}


def _gender_of(words: Coded, gender: Mapping[str, int]) -> Ints:
    index = pc.index_in(squeeze(words.values), strings(gender)).fill_null(len(gender))
    return np.array([*gender.values(), 0], np.int8)[index.to_numpy()].take(words.codes)


def _either(first: Ints, second: Ints) -> Ints:
    either: Ints = first + second * (first == 0)
    return either
