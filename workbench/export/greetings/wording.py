"""Words the addressee and the greeting of one kind of piece, as templates. Those who share a surname go together."""

from enum import IntEnum, auto
from functools import cache, lru_cache
from itertools import groupby
from typing import NamedTuple

from workbench.export.greetings.reading import Form
from workbench.export.greetings.templates import literal, slot
from workbench.export.greetings.words import key_of, keys_of
from workbench.locales.greetings import Gender, Greetings, Style, places_in

MOST_NAMED = 3  # more of one surname are a family; more surnames are the residents
_MOST_GREETED_BY_TITLE = 2  # "Dear Mr, Mrs and Miss Wilson" is not how anyone writes

_keys = lru_cache(maxsize=4096)(keys_of)


class Brevity(IntEnum):
    """The forms of a name, each shorter than the last."""

    IN_FULL = 0
    ONE_FORENAME = auto()
    INITIALS = auto()
    SURNAMES = auto()
    FIRST_PERSON = auto()


class Person(NamedTuple):
    """All that the wording depends on."""

    place: int
    household: int  # shared by those of one surname
    title: tuple[str, ...]
    spoken_title: tuple[str, ...]  # the words that are known as titles
    gender: Gender  # either, unless it is sure
    form: Form
    has_given: bool
    has_called: bool
    has_surname: bool
    has_full_surname: bool  # not an initial
    has_suffix: bool
    has_tail: bool
    typed_with_last: bool  # in one cell with the person before

    def has_title(self, listed: str) -> bool:
        return not _keys(listed).isdisjoint(_keys(*self.title))


class Wording:
    def __init__(self, greetings: Greetings, people: list[Person], brevity: Brevity) -> None:
        self._greetings, self._titles, self._brevity = greetings, greetings.titles, brevity
        people = [_with_gender(one, greetings) for one in people]
        people = people[:1] if brevity is Brevity.FIRST_PERSON else people
        self._households = [self._in_order(list(run)) for _, run in groupby(people, lambda one: one.household)]

    def addressee(self) -> str:
        if not self._households:
            return literal(self._greetings.occupier)
        if len(self._households) > MOST_NAMED:
            return literal(self._greetings.residents)
        each = [self._addressed(household, opens=not at) for at, household in enumerate(self._households)]
        return self._listed([name for names in each for name in names])

    def salutation(self, informal: bool) -> str | None:
        """None if there is no one to greet, or it would be a guess."""
        styles = [self._greetings.informal] * informal + [self._greetings.formal]
        if not 0 < len(self._households) <= MOST_NAMED:
            return None
        for style in styles:
            if several := self._several(style):
                return several
            each = [self._greeted(one, style, may_be_family=style is styles[-1]) for one in self._households]
            if all(each):
                greeted = [one for names in each for one in names]
                if style.women_first:
                    greeted.sort(key=lambda one: one[0] != "female")
                names = [name for _, name in greeted]
                joined = self._listed(names) if style.joiner is None else literal(style.joiner).join(names)
                template = style.salutation or self._greetings.salutation
                whole = template.format(names=joined, addressee=self.addressee())
                return whole if whole.startswith("{") else whole[0].upper() + whole[1:]
        return None

    def _in_order(self, household: list[Person]) -> list[Person]:
        turned = household[::-1]
        return turned if self._are_a_couple(turned) and not self._are_a_couple(household) else household

    def _are_a_couple(self, household: list[Person]) -> bool:
        """Whether their titles may share one surname: Mr and Mrs, but not Ms and Mrs."""
        if len(household) != 2 or not all(one.spoken_title and one.has_surname for one in household):
            return False
        first, second = household
        listed = [(one, other) for one, other in self._titles.couples if first.has_title(one) or first.has_title(other)]
        if any(first.has_title(one) and second.has_title(other) for one, other in listed):
            return True
        may_be_husband = first.gender != "female" and not first.has_title(self._titles.either)
        return may_be_husband and second.has_title(self._titles.wife) and not listed

    def _listed(self, names: list[str]) -> str:
        """A, B and C. Commas would muddle names that hold an "and" of their own."""
        between, before_last = literal(self._greetings.between), literal(self._greetings.before_last)
        between = before_last if any(before_last in name for name in names) else between
        return before_last.join(filter(None, [between.join(names[:-1]), names[-1]]))

    def _is_family(self, household: list[Person]) -> bool:
        return len(household) > MOST_NAMED or any(one.form is Form.FAMILY for one in household)

    def _addressed(self, household: list[Person], opens: bool) -> list[str]:
        first, last, family = household[0], household[-1], self._greetings.family
        titled, given = (all(getattr(one, fact) for one in household) for fact in ("title", "has_given"))
        is_couple = self._are_a_couple(household)
        too_long = self._brevity >= Brevity.SURNAMES and not is_couple
        is_muddle = len(household) > 1 and (too_long or not (titled or given))
        if family and first.has_surname and (self._is_family(household) or is_muddle):
            family = family if opens else self._greetings.further_family or family
            return [family.format(surname=_surname(self._greetings, first))]
        in_order = all(one.form is not Form.SURNAME_FIRST for one in household)
        if is_couple and in_order and self._goes_by_his_name(first, last):
            his_title = _printed(self._greetings, first.title, on_envelope=True)
            return [self._listed([his_title, self._name(first._replace(title=last.title), tail=last)])]
        as_typed = len(household) == 2 and last.typed_with_last and not last.title
        may_share = is_couple or as_typed or not any(one.title for one in household)
        has_ending = any(one.has_suffix or one.has_tail for one in household[:-1]) or (last.has_suffix and not as_typed)
        are_told_apart = given or too_long or (is_couple and first.has_given)
        if len(household) > 1 and may_share and in_order and are_told_apart and not has_ending:
            return [self._listed([*(self._name(one, surname=False) for one in household[:-1]), self._name(last)])]
        return [self._name(one) for one in household]

    def _goes_by_his_name(self, husband: Person, wife: Person) -> bool:
        """Mr and Mrs J Smith."""
        has_more = wife.has_given or wife.has_suffix or husband.has_tail
        return wife.has_title(self._titles.wife) and not husband.has_title(self._titles.with_forename) and not has_more

    def _name(self, person: Person, surname: bool = True, tail: Person | None = None) -> str:
        brevity, place, tail = self._brevity, person.place, tail or person
        given = "given" if brevity is Brevity.IN_FULL or person.form is Form.SURNAME_FIRST else "initials"
        given = "called" if given == "initials" and brevity is Brevity.ONE_FORENAME and person.has_called else given
        has_given = person.has_given and not (brevity >= Brevity.SURNAMES and person.title and person.has_surname)
        names = [slot(given if person.has_surname else "given", place)] * has_given
        if surname and person.has_surname:
            last = slot("surname", place) if names else _surname(self._greetings, person)
            names = [last, *names] if person.form is Form.SURNAME_FIRST else [*names, last]
        names += [slot("suffix", place)] * person.has_suffix
        name = " ".join(filter(None, [_printed(self._greetings, person.title, on_envelope=True), *names]))
        return name + slot("tail", tail.place) * (tail.has_tail and brevity is Brevity.IN_FULL)

    def _several(self, style: Style) -> str | None:
        people = [one for household in self._households for one in household]
        if not style.several or (len(people) == 1 and people[0].form is not Form.FAMILY):
            return None
        genders = {one.gender for one in people}
        return literal(style.several.get(genders.pop() if len(genders) == 1 else "either", style.several["either"]))

    def _greeted(self, household: list[Person], style: Style, may_be_family: bool) -> list[tuple[Gender, str]]:
        """The words for those of one surname; none if they cannot be greeted in this style."""
        first, is_couple = household[0], self._are_a_couple(household)
        too_long = self._brevity >= Brevity.SURNAMES and len(household) > 1 and not is_couple
        options = [self._forms(one, style) for one in household]
        if all(options) and not (self._is_family(household) or too_long):
            forms = [one[0] for one in options]
            by_forename = [next((form for form in one if _has_forename(form)), "") for one in options]
            words = [
                _in_form(self._greetings, form, one._replace(place=0))
                for form, one in zip(forms, household, strict=True)
            ]
            by_title = not any(map(_has_forename, forms))
            if by_title and len(set(words)) == len(household) <= _MOST_GREETED_BY_TITLE:
                # Without titles of their own, the forms stand for a man and a woman.
                shares = is_couple or not any(_has_any(form, "title", "rank") for form in forms)
                return self._together(household, forms, shares and style.joiner is None)
            if all(by_forename) and not (by_title and len(household) > _MOST_GREETED_BY_TITLE):
                return self._together(household, by_forename, style.joiner is None)
        family = self._greetings.greeted_family
        if may_be_family and family and first.has_full_surname and (len(household) > 1 or self._is_family(household)):
            return [("either", family.format(surname=_surname(self._greetings, first)))]
        return []

    def _together(self, household: list[Person], forms: list[str], shares: bool) -> list[tuple[Gender, str]]:
        names = [_in_form(self._greetings, form, one) or "" for form, one in zip(forms, household, strict=True)]
        surnames = [(" " + _surname(self._greetings, one), " " + slot("surname", one.place)) for one in household]
        if shares and all(name.endswith(ends) for name, ends in zip(names, surnames, strict=True)):
            return [(household[0].gender, self._listed([*(name.rpartition(" ")[0] for name in names[:-1]), names[-1]]))]
        return [(one.gender, name) for one, name in zip(household, names, strict=True)]

    def _forms(self, person: Person, style: Style) -> list[str]:
        own = getattr(style, person.gender) if person.gender != "either" else ()
        return [form for form in (*own, *style.either) if _in_form(self._greetings, form, person)]


@lru_cache(maxsize=4096)
def _in_form(greetings: Greetings, form: str, person: Person) -> str | None:
    """None if the person lacks something that the form needs."""
    titles = greetings.titles
    spoken = tuple(word for word in person.spoken_title if key_of(word) not in _keys(titles.unspoken))
    if spoken and key_of(spoken[0]) in _keys(titles.male, titles.female):  # Mr Major Singh
        spoken = spoken[:1]
    name = [slot("before_surname", person.place), slot("surname", person.place)]
    places = {
        "title": _printed(greetings, spoken),
        "rank": _printed(greetings, tuple(word for word in person.title if key_of(word) in _keys(titles.ranks))),
        "name": " ".join(name[:: -1 if person.form is Form.SURNAME_FIRST else 1]),
        "forename": slot("called", person.place),
        "surname": _surname(greetings, person),
        "first_surname": _surname(greetings, person, "first_surname"),
    }
    lacking = ("name", "forename") * (not person.has_called)
    lacking += ("name", "surname", "first_surname") * (not person.has_full_surname)
    places |= dict.fromkeys(lacking, "")
    if spoken and key_of(spoken[-1]) in _keys(titles.with_forename) and "title" in places_in(form):
        places |= {"title": _printed(greetings, spoken[-1:]), "surname": places["forename"]}  # Sir Hugh
    return form.format(**places) if all(places[place] for place in places_in(form)) else None


@lru_cache(maxsize=4096)
def _with_gender(person: Person, greetings: Greetings) -> Person:
    """A title of this language says more than anything else. Fr is Frau, where it is not Father."""
    genders: tuple[Gender, ...] = ("male", "female", "either")
    by_title = (one for one in genders if person.has_title(getattr(greetings.titles, one)))
    return person._replace(gender=next(by_title, person.gender))


@lru_cache(maxsize=4096)
def _printed(greetings: Greetings, title: tuple[str, ...], on_envelope: bool = False) -> str:
    titles = greetings.titles
    listed = titles.printed | titles.on_envelope if on_envelope else titles.printed
    printed = {key_of(typed): text for typed, text in listed.items()}
    return literal(" ".join(printed.get(key_of(one), one if titles.stops else one.rstrip(".")) for one in title))


def _surname(greetings: Greetings, person: Person, part: str = "surname") -> str:
    """With no forename before it."""
    return slot(f"capital_{part}" if greetings.capital_particle else part, person.place)


@cache
def _has_any(form: str, *places: str) -> bool:
    return not set(places).isdisjoint(places_in(form))


def _has_forename(form: str) -> bool:
    return _has_any(form, "name", "forename")
