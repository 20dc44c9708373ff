"""How a group's rows become one record."""

from typing import Annotated, Literal

from workbench.settings.section import Section, about

MergeRule = Literal[
    "select", "first_filled", "commonest", "longest", "newest", "oldest", "min", "max", "sum", "list", "strictest"
]
# What the window calls each rule, in the order in which it offers them.
RULE_WORDS: dict[MergeRule, str] = {
    "first_filled": "Fill in if blank",
    "newest": "From the newest row",
    "oldest": "From the oldest row",
    "commonest": "The commonest",
    "longest": "The longest",
    "sum": "Add them up",
    "max": "The highest or latest",
    "min": "The lowest or earliest",
    "list": "List them all",
    "strictest": "A no beats a yes",
    "select": "The kept row's own",
}


def rule_name(rule: MergeRule) -> str:
    """For a message, whose reader may know the rule from the window or from a job file."""
    return f"“{RULE_WORDS[rule]}” ({rule})"


class Merge(Section, frozen=True):
    columns: Annotated[
        dict[str, MergeRule],
        about("Merged values", "For each column, how the kept row's value comes from all the rows of its group."),
    ] = {}
