"""The keys that describe personal names."""

import re
from typing import Literal

from workbench.locales.notes import DeathNote
from workbench.locales.tables import Re2, Table, check_groups

NameWord = Literal[
    "weak_title", "wife_title", "suffix", "weak_suffix", "honour", "weak_honour", "particle", "lower_case_particle",
    "and", "post", "noise", "male", "female", "feminine_ending", "married_title", "single_title", "man_title",
    "boy_title", "misheard_initials", "same_sound_initials", "rank_word", "honorific", "formerly", "known_as",
    "leading_name", "middle_marker", "gendered_ending", "epithet", "title_or_initial", "title_before_surname",
    "mostly_male_title", "and_or_initial", "lasting_suffix", "husbands_initial", "same_letters",
]  # fmt: skip


class NameHabits(Table, frozen=True):
    sign: Re2
    rewrites: tuple[tuple[re.Pattern, str], ...] = ()
    and_prefix: str = ""
    joined_particle: re.Pattern | None = None
    death: DeathNote | None = None
    compound_forenames: bool = False
    two_surnames: bool = False
    particle_after_forenames: bool = False
    surname_may_lead: bool = False

    def __post_init__(self) -> None:
        check_groups("joined_particle", self.joined_particle, 2)
