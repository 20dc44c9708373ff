"""Groups, and the choice of their selects."""

from typing import Annotated

from msgspec import Meta, Struct

from workbench.settings.section import Section, about


class MasterPriority(Struct, frozen=True, forbid_unknown_fields=True):
    when: str
    score: Annotated[int, Meta(ge=-1_000_000, le=1_000_000)]


class Preference(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A field or column, named under one of the two keys."""

    highest: str = ""
    lowest: str = ""


class Grouping(Section, frozen=True):
    prevent_name_bridging: Annotated[
        bool, about("Prevent name bridging", "John and Jane Smith do not join through J Smith or Smith.")
    ] = True
    prevent_prefix_bridging: Annotated[
        bool, about("Prevent title bridging", "Miss and Mrs do not join through Ms.")
    ] = True
    prevent_company_bridging: Annotated[
        bool, about("Prevent company bridging", "Two companies do not join through their shared acronym.")
    ] = True
    aggressive_splitting: Annotated[
        bool, about("Aggressive splitting", "A bridging row stands alone instead of staying with its best side.")
    ] = False
    identify_master: Annotated[
        bool,
        about(
            "Choose the best select",
            "Select by list priority, master priorities, longest address, then lowest ref. Off: lowest ref.",
        ),
    ] = True
    prefer: Annotated[
        tuple[Preference, ...],
        about("Prefer", "After list priority, the select is the row with the highest or lowest value of each in turn."),
    ] = ()
    keep: Annotated[int, about("People to mail", "How many different people are mailed from each group.", 1, 1000)] = 1
    master_priorities: Annotated[
        tuple[MasterPriority, ...],
        about("Master priorities", "Each condition that holds adds its score; the highest total is the select."),
    ] = (
        MasterPriority("not empty(Partner)", 5),
        MasterPriority("empty(Surname)", -2),
        MasterPriority("empty(Company)", -1),
        MasterPriority("empty(Postcode)", -1),
    )
    share_drops: Annotated[
        bool, about("Share drops", "Among lists of equal priority, spread the selects by a seeded draw.")
    ] = False
