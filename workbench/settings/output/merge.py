"""How a group's rows become one record."""

from typing import Annotated, Literal

from workbench.settings.section import Section, about

MergeRule = Literal[
    "select", "first_filled", "commonest", "longest", "newest", "oldest", "min", "max", "sum", "list", "strictest"
]


class Merge(Section, frozen=True):
    columns: Annotated[
        dict[str, MergeRule],
        about("Merged values", "For each column, how the kept row's value comes from all the rows of its group."),
    ] = {}
