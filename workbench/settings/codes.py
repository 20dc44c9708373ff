"""The definitions of match codes: which tokens each rule combines, and its weight."""

from typing import Annotated, Literal

from workbench.core.errors import SettingError
from workbench.core.wording import suggest
from workbench.settings.section import Section, about

Definition = Literal["name", "company", "address", "date"]
LOWEST_SENSITIVITY, USUAL_SENSITIVITY, HIGHEST_SENSITIVITY = 50, 85, 95
MAX_RULES = 12

TOKENS: dict[Definition, tuple[str, ...]] = {
    "name": ("surname", "forename", "initial", "middle", "suffix", "gender", "either_order"),
    "company": ("name", "first_word", "first_two_words", "acronym", "numbers"),
    "address": ("street", "door", "flat", "postcode", "town"),
    "date": ("year", "day_and_month"),
}


class CodeRule(Section, frozen=True):
    name: Annotated[str, about("Rule", "What the output calls the rule.")]
    tokens: Annotated[
        tuple[str, ...], about("Tokens", "The parts that make the code, in order. One in [ ] may be blank.")
    ]
    weight: Annotated[float, about("Weight", "A code's score is this times the sensitivity.", 0, 1)] = 1.0

    @property
    def parts(self) -> list[tuple[str, bool]]:
        """Each token, and whether it may be blank."""
        return [(token.strip("[] ").lower(), token.lstrip().startswith("[")) for token in self.tokens]


class Codes(Section, frozen=True):
    name: Annotated[tuple[CodeRule, ...], about("Name rules", "Each rule gives a personal name one match code.")] = (
        CodeRule("whole name", ("[surname]", "[forename]", "[suffix]", "[middle]"), 1.0),
        CodeRule("no middle name", ("surname", "forename", "[suffix]"), 0.9),
        CodeRule("either order", ("either_order", "[suffix]"), 0.8),
        CodeRule("initial", ("surname", "initial", "[suffix]"), 0.6),
    )
    company: Annotated[tuple[CodeRule, ...], about("Company rules", "Each rule gives a company one match code.")] = (
        CodeRule("whole name", ("name", "[numbers]"), 1.0),
        CodeRule("first two words", ("first_two_words", "[numbers]"), 0.7),
        CodeRule("acronym", ("acronym", "[numbers]"), 0.5),
    )
    address: Annotated[tuple[CodeRule, ...], about("Address rules", "Each rule gives an address one match code.")] = (
        CodeRule("whole address", ("[street]", "[door]", "[flat]", "[postcode]", "[town]"), 1.0),
        CodeRule("no town", ("[street]", "door", "[flat]", "postcode"), 0.9),
        CodeRule("first line", ("[street]", "door", "[flat]"), 0.7),
        CodeRule("no flat", ("street", "door"), 0.5),
    )
    date: Annotated[tuple[CodeRule, ...], about("Date rules", "Each rule gives a date one match code.")] = (
        CodeRule("whole date", ("year", "day_and_month"), 1.0),
    )


def validate_codes(codes: Codes) -> None:
    for definition, known in TOKENS.items():
        name, rules = f"codes.{definition}", getattr(codes, definition)
        if not 1 <= len(rules) <= MAX_RULES:
            raise SettingError(name, f"a definition has 1 to {MAX_RULES} rules.")
        for place, rule in enumerate(rules):
            if not rule.tokens:
                raise SettingError(f"{name}.{place}.tokens", "a rule needs at least one token.")
            for token, _ in rule.parts:
                if token not in known:
                    reason = f"{token[:100]!r} is not one of {', '.join(known)}.{suggest(token, known)}"
                    raise SettingError(f"{name}.{place}.tokens", reason)
