"""Groups, and the choice of their selects."""

import re
from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta, Struct

from workbench.settings.section import Section, about
from workbench.settings.sources import Source


class MasterPriority(Struct, frozen=True, forbid_unknown_fields=True):
    when: str
    score: Annotated[int, Meta(ge=-1_000_000, le=1_000_000)]


class Preference(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A field or column, named under one of the two keys."""

    highest: str = ""
    lowest: str = ""

    @property
    def expression(self) -> str:
        """What is named, as the grammar writes it: a heading of several words needs no backticks here."""
        name = (self.highest or self.lowest).strip()
        return name if name.isidentifier() or "`" in name or re.match(r"[A-Z]+\(", name) else f"`{name}`"


class Grouping(Section, frozen=True):
    prevent_name_bridging: Annotated[
        bool,
        about("Don't join two people through an initial", "John and Jane Smith do not join through J Smith or Smith."),
    ] = True
    prevent_prefix_bridging: Annotated[
        bool, about("Don't join Miss and Mrs through Ms", "Miss and Mrs do not join through Ms.")
    ] = True
    prevent_company_bridging: Annotated[
        bool,
        about("Don't join companies through an acronym", "Two companies do not join through their shared acronym."),
    ] = True
    aggressive_splitting: Annotated[
        bool,
        about(
            "Leave an in-between row on its own",
            "A row that fits two groups stands alone instead of staying with its best side.",
        ),
    ] = False
    identify_master: Annotated[
        bool,
        about(
            "Keep the best row of each group",
            "Select by list priority, what is preferred, points, longest address, then lowest ref. Off: lowest ref.",
        ),
    ] = True
    prefer: Annotated[
        tuple[Preference, ...],
        about(
            "Prefer the row with",
            "After list priority, the select is the row with the highest or lowest value of each in turn.",
        ),
    ] = ()
    keep: Annotated[
        int,
        about(
            "People to mail from each group",
            "How many different people are mailed from each family, address or firm.",
            1,
            1000,
        ),
    ] = 1
    master_priorities: Annotated[
        tuple[MasterPriority, ...],
        about("Points for a better row", "Each condition that holds adds its score; the highest total is the select."),
    ] = (
        MasterPriority("IsOldAddress", -100),
        MasterPriority("not empty(Partner)", 20),
        MasterPriority("empty(Surname)", -12),
        MasterPriority("shortened(Premise) or shortened(Flat)", -10),
        MasterPriority("shortened(Forename)", -4),
        MasterPriority("shortened(Surname) or misspelt(Surname)", -5),
        MasterPriority("misspelt(Forename)", -5),
        MasterPriority("misspelt(Postcode)", -4),
        MasterPriority("shortened(Postcode)", -2),
        MasterPriority("misspelt(Street)", -3),
        MasterPriority("shortened(Street)", -2),
        MasterPriority("misspelt(Town) or misspelt(Building)", -2),
        MasterPriority("shortened(NormalisedCompany) or misspelt(NormalisedCompany)", -2),
        MasterPriority("unusual(Surname) or unusual(Forename)", -1),
        MasterPriority("shortened(Title)", -1),
    )
    share_drops: Annotated[
        bool,
        about(
            "Share drops evenly between equal lists",
            "Among lists of equal priority, or with none, spread the selects by a seeded draw.",
        ),
    ] = False


def list_ranks(sources: Sequence[Source], grouping: Grouping) -> list[int]:
    """Each list's place in the choice of selects, from 1. Lists that tie share a place.

    A list with no priority comes after those of priority 1, in the order given. If drops are shared, it ties with them.
    """

    def standing(place: int, source: Source) -> tuple[bool, int, int]:
        in_order = source.priority is None and not grouping.share_drops
        return source.role == "suppress", 1 if source.priority is None else source.priority, place * in_order

    standings = [standing(*one) for one in enumerate(sources, 1)]
    places = sorted(set(standings))
    return [places.index(one) + 1 for one in standings]
