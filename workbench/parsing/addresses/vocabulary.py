"""Tables that the address parser derives from the languages' `address_words`."""

from workbench.locales import by_reading
from workbench.locales.addresses import AddressWord
from workbench.parsing.text.words import StandardForms, address_words, ambiguous_street_types

_LONGEST_GLUED_WORD = 4  # letters: short forms lose their spaces, and whole words seldom do


@by_reading()
def words_of_kinds(*kinds: AddressWord) -> StandardForms:
    """For a word of two kinds, the later gives its standard form."""
    return {form: standard for kind in kinds for form, standard in address_words(kind).items()}


@by_reading()
def phrases(*kinds: AddressWord) -> StandardForms:
    """The listed forms of more than one word."""
    return {form: standard for form, standard in words_of_kinds(*kinds).items() if " " in form}


@by_reading()
def usual_kinds() -> frozenset[str]:
    """The types of street that are seldom part of a street's name."""
    return frozenset(words_of_kinds("street_type", "weak_street_type").values())


@by_reading()
def street_kinds() -> frozenset[str]:
    return usual_kinds() | frozenset(address_words("rare_street_type").values())


@by_reading()
def directions() -> frozenset[str]:
    return frozenset(address_words("direction").values())


@by_reading()
def long_forms() -> StandardForms:
    """The words of streets, buildings and places that are written out, each with what it stands for."""
    streets = words_of_kinds(
        "route", "street_prefix", "rare_street_type", "weak_street_type", "street_type", "direction"
    )
    forms = words_of_kinds("abbreviation", "building", "ordinal") | streets
    return {form: standard for form, standard in forms.items() if form != standard}


@by_reading()
def glued_flat_words() -> StandardForms:
    """A street's type run into a flat's word (AVESTE), each with that word."""
    endings = [*address_words("street_type"), *ambiguous_street_types()]
    short = [ending for ending in endings if len(ending) <= _LONGEST_GLUED_WORD]
    return {ending + word: word for ending in short for word in address_words("flat") if word.isalpha() and word[2:]}
