"""Turns the parts of personal names into the standard fields that are compared."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np
import pyarrow.compute as pc

from workbench.core.arrays import Ints, Mask, to_numpy
from workbench.core.coded import Coded, join, join_sparse, share, strings
from workbench.core.roles import Role
from workbench.core.store.pageable import Pageable, Paged
from workbench.locales import by_reading
from workbench.locales.names import NameWord
from workbench.parsing.names.classes import NamePart
from workbench.parsing.names.columns import ColumnsByPart, NameOptions, read_parts
from workbench.parsing.names.customs import customs
from workbench.parsing.names.forenames import FEMALE, MALE, census, formal_names, genders, word_kinds
from workbench.parsing.names.given import first_name, given_names
from workbench.parsing.names.order import family_names, swapped_by_frequency
from workbench.parsing.names.tables import surname_table
from workbench.parsing.text.folding import squeeze
from workbench.parsing.text.words import WordList, forms, name_words, standard_forms


@dataclass(frozen=True)
class Names(Pageable):
    """From `forename` to `partner_surname` the columns share their values, since names get swapped."""

    forename: Coded
    middle: Coded
    third: Coded  # given name or initial
    fourth: Coded
    known_as: Coded  # Chip, in Winston (Chip) Aldercott
    surname: Coded
    first_barrel: Coded
    last_barrel: Coded
    other_surname: Coded  # a maiden name, or a last middle name that may be the first of two surnames
    inner_surname: Coded  # that middle name, where the custom is to bear two surnames
    partner_forename: Coded
    partner_surname: Coded
    formal: Coded  # the commonest name that the forename may stand for
    rest: Coded  # a number beside the name, or a function such as Reception in its place
    others: Coded  # whatever else is compared, so that rows which differ in it are not taken to be identical
    after_surname: Coded  # where custom puts the surname first, the rest as it is to be printed: Van Minh
    title: Coded
    partner_title: Coded
    suffix: Coded
    suffix_of_either: Coded  # it stays when a joint name is changed over, as the Jr may be either person's
    stated_gender: Paged[Ints]  # from the title or the gender column, or the default
    gender: Paged[Ints]  # failing that, from the forename
    partner_gender: Paged[Ints]
    neutral_title: Paged[Mask]  # one that a man or a woman may bear
    partner_neutral_title: Paged[Mask]
    uses_husbands_name: Paged[Mask]  # Mrs John Smith
    compound_forename: Paged[Mask]  # the forename and middle name are one name, which is not shortened: Jean-Pierre
    lasting_suffix: Paged[Mask]  # one that is part of the name, and is not left off: Filho
    swapped: Paged[Mask]  # forename and surname were typed in each other's places, and have been put back

    @property
    def named(self) -> Mask:
        """The rows with a forename or a surname."""
        return self.surname.filled | self.forename.filled

    @property
    def joint(self) -> Mask:
        return self.partner_title.filled | self.partner_forename.filled | self.partner_surname.filled

    @property
    def titled_as_wife(self) -> Mask:
        """The title is one that a woman may use with her husband's forename: Mrs John Smith."""
        return _is_one_of(self.title, "wife_title")


def parse_names(columns: Mapping[Role, Coded], rows: int, options: NameOptions) -> Names:
    """The standard parts and genders of each row's name, and of any partner named with it."""
    parts = read_parts(columns, rows, options)
    surname, last = parts[NamePart.SURNAME], parts[NamePart.LAST_MIDDLE].compact()
    forename, middle, third, fourth = given_names(parts)
    births, is_word = census().births_of(last.values), to_numpy(pc.utf8_length(last.values)) > 1
    if options.double_barrelled_lookup:
        unknown = (is_word & ~word_kinds(last.values)[0]).take(last.codes) & surname.filled
        surname = join([last.only(unknown), surname], "-")
        middle, third = middle.only(~unknown | third.filled), third.only(~unknown | fourth.filled)
    inner_surname = last.only(last.look_up(is_word & (surname_table().count(last.values) >= births)))
    outer = surname.only(inner_surname.filled).compact()
    inner_surname = inner_surname.only(outer.look_up(surname_table().count(outer.values) > 0))
    first_barrel, last_barrel = _barrels(surname)
    shared = _sharing_values(
        forename=forename,
        middle=middle,
        third=third,
        fourth=fourth,
        known_as=parts[NamePart.KNOWN_AS],
        surname=surname,
        first_barrel=first_barrel,
        last_barrel=last_barrel,
        other_surname=parts[NamePart.FORMER_SURNAME].otherwise(inner_surname),
        inner_surname=inner_surname if customs().two_surnames else Coded.blank(rows),
        partner_forename=first_name(parts[NamePart.PARTNER_FORENAME]),
        partner_surname=parts[NamePart.PARTNER_SURNAME].otherwise(surname.only(_has_partner(parts))),
    )
    forename, surname = shared["forename"], shared["surname"]
    swapped = swapped_by_frequency(forename, surname) & options.detect_inverse & ~shared["first_barrel"].filled
    shared["forename"], shared["surname"] = (
        Coded(np.where(swapped, other.codes, own.codes), own.values)
        for own, other in ((forename, surname), (surname, forename))
    )

    titles = standard_forms(options.titles)
    unsure = {form: 0 for form, standard in titles.items() if standard in name_words("mostly_male_title")}
    by_title = title_genders(options.titles) | unsure
    title, partner_title = (
        parts[part].map(lambda words: " ".join(titles.get(word, word) for word in words.split(" ")))
        for part in (NamePart.TITLE, NamePart.PARTNER_TITLE)
    )
    by_forename = genders(shared["forename"].values, options.equivalents)
    stated = _either(_gender_of(title, by_title), _gender_of(parts[NamePart.LAST_TITLE], by_title))
    stated = _either(stated, _stated_genders(columns.get(Role.GENDER, Coded.blank(rows))))
    implied = by_forename.take(shared["forename"].codes)
    # In Dr and Mrs Hale, the doctor is not Mrs Hale.
    stated = _either(stated, (_is_one_of(partner_title, "wife_title") & (implied == 0)) * np.int8(MALE))
    mostly_male = [_is_one_of(one, "mostly_male_title") for one in (title, partner_title)]
    stated = _either(stated, (mostly_male[0] & (implied != FEMALE)) * np.int8(MALE))
    stated = _either(stated, (implied == 0) * np.int8(options.default_gender))
    partner_gender = _either(_gender_of(partner_title, by_title), shared["partner_forename"].look_up(by_forename))
    partner_gender = _either(partner_gender, mostly_male[1] * np.int8(MALE))
    suffixes = name_words("suffix")
    suffix = parts[NamePart.SUFFIX].map(lambda text: next((suffixes[w] for w in text.split() if w in suffixes), ""))
    rest = parts[NamePart.FUNCTION].otherwise(parts[NamePart.NUMBER])
    put_back = shared["surname"].only(swapped).compact()
    by_custom = shared["forename"].only(put_back.look_up(family_names(put_back.values)[0])).compact()
    after_surname = parts[NamePart.AFTER_SURNAME].otherwise(by_custom)
    others = [shared[part] for part in ("third", "fourth", "known_as")] + [parts[NamePart.FORMER_SURNAME], rest]
    forename_gender = shared["forename"].look_up(census().look_up(shared["forename"].values)[1])
    return Names(
        **shared,
        rest=rest,
        after_surname=after_surname.recode(squeeze(after_surname.values)),
        others=join_sparse([*others, shared["surname"].only(swapped)], " ").compact(),
        title=title,
        partner_title=partner_title,
        suffix=suffix,
        suffix_of_either=suffix,
        stated_gender=stated,
        gender=_either(stated, implied),
        partner_gender=partner_gender,
        neutral_title=title.filled & (_gender_of(title, by_title) == 0),
        partner_neutral_title=partner_title.filled & (_gender_of(partner_title, by_title) == 0),
        uses_husbands_name=_is_one_of(title, "wife_title") & (forename_gender == MALE),
        compound_forename=_is_compound(parts[NamePart.FORENAME]),
        lasting_suffix=_is_one_of(suffix, "lasting_suffix"),
        swapped=swapped,
        formal=formal_names(shared["forename"], options.equivalents),
    )


def with_partners_first(names: Names) -> Names:
    """The same names, with the two people of each joint name changed over."""
    joint = names.joint

    def pick(partner: Coded, own: Coded) -> Coded:
        return partner.only(joint).otherwise(own.only(~joint))

    def pick_shared(partner: Coded, own: Coded) -> Coded:
        return Coded(np.where(joint, partner.codes, own.codes), own.values)

    same_surname = ~joint | (names.surname.codes == names.partner_surname.codes)
    namesakes = names.forename.filled & (names.forename.codes == names.partner_forename.codes)  # a Sr and his Jr
    return replace(
        names,
        forename=pick_shared(names.partner_forename, names.forename),
        middle=names.middle.only(~joint),
        third=names.third.only(~joint),
        fourth=names.fourth.only(~joint),
        known_as=names.known_as.only(~joint),
        other_surname=names.other_surname.only(~joint),
        inner_surname=names.inner_surname.only(~joint),
        surname=pick_shared(names.partner_surname, names.surname),
        first_barrel=names.first_barrel.only(same_surname),
        last_barrel=names.last_barrel.only(same_surname),
        partner_forename=names.forename.only(joint),
        partner_surname=names.surname.only(joint),
        title=pick(names.partner_title, names.title),
        partner_title=names.title.only(joint),
        suffix=names.suffix.only(~joint),
        suffix_of_either=names.suffix_of_either.only(~namesakes),
        stated_gender=np.where(joint, names.partner_gender, names.stated_gender),
        gender=np.where(joint, names.partner_gender, names.gender),
        partner_gender=names.gender * joint,
        neutral_title=np.where(joint, names.partner_neutral_title, names.neutral_title),
        partner_neutral_title=names.neutral_title & joint,
        uses_husbands_name=names.uses_husbands_name & ~joint,
        compound_forename=names.compound_forename & ~joint,
        lasting_suffix=names.lasting_suffix & ~joint,
    )


def _sharing_values(**columns: Coded) -> dict[str, Coded]:
    used = {name: column.compact() for name, column in columns.items()}
    values = share([Coded.of(squeeze(column.values)) for column in used.values()])
    return {name: column.through(one) for (name, column), one in zip(used.items(), values, strict=True)}


def _is_one_of(column: Coded, kind: NameWord) -> Mask:
    return column.is_in(name_words(kind))


def _barrels(surname: Coded) -> list[Coded]:
    """The first and last words of the surnames that have several, but for initials and particles."""
    double = surname.only(surname.where(lambda names: pc.invert(pc.ascii_is_alpha(names)))).compact()
    double = double.recode(pc.if_else(pc.match_substring_regex(double.values, "[ -]"), double.values, ""))
    particles = strings(name_words("particle"))
    bare = pc.replace_substring_regex(double.values, f"^(?:(?:{'|'.join(name_words('particle'))}) )+", "")
    ends = (pc.replace_substring_regex(bare, rest, "") for rest in ("[ -].*", ".*[ -]"))
    return [
        double.recode(pc.if_else(pc.or_(pc.less(pc.utf8_length(words), 2), pc.is_in(words, particles)), "", words))
        for words in ends
    ]


def _has_partner(parts: ColumnsByPart) -> Mask:
    return parts[NamePart.PARTNER_TITLE].filled | parts[NamePart.PARTNER_FORENAME].filled


@by_reading(8)
def title_genders(titles: WordList) -> dict[str, int]:
    marks = {"(M)": MALE, "(F)": FEMALE}
    return {form: marks.get(line.strip()[-3:].upper(), 0) for line in titles.lines() for form in forms(line)}


def _stated_genders(column: Coded) -> Ints:
    """A word that is listed for both, as M is in Spanish, is female only where the column has another for male."""
    male, female = name_words("male").keys(), name_words("female").keys()
    by_word = dict.fromkeys(male - female, MALE) | dict.fromkeys(female - male, FEMALE)
    plain = _gender_of(column, by_word)
    if not male & female:
        return plain
    is_female = (plain == MALE).any() and not (plain == FEMALE).any()
    return _either(plain, _gender_of(column, dict.fromkeys(male & female, FEMALE if is_female else MALE)))


def _is_compound(forename: Coded) -> Mask:
    if not customs().compound_forenames:
        return np.zeros(len(forename), bool)
    return forename.matches("..-..")


def _gender_of(words: Coded, gender: Mapping[str, int]) -> Ints:
    index = pc.index_in(squeeze(words.values), strings(gender)).fill_null(len(gender))
    return words.look_up(np.array([*gender.values(), 0], np.int8)[index.to_numpy()])


def _either(first: Ints, second: Ints) -> Ints:
    either: Ints = first + second * (first == 0)
    return either
