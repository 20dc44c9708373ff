"""The settings of one list."""

from typing import Annotated, Literal

from workbench.core.matching import Level
from workbench.core.roles import Role
from workbench.settings.section import Section, about


class Source(Section):
    path: Annotated[str, about("File", "The list's file; in a job, relative to the job file.")]
    name: Annotated[str | None, about("Name", "What outputs call the list; by default, its file's name.")] = None
    role: Annotated[
        Literal["mail", "suppress", "seed"],
        about("Role", "mail is deduped; suppress removes the rows it matches; seed is always mailed."),
    ] = "mail"
    priority: Annotated[int, about("Priority", "The list with the lower number wins the select.", 0, 9999)] = 1
    level: Annotated[Level | None, about("Level", "The level at which a suppression list matches.")] = None
    dedupe_within: Annotated[
        bool, about("Dedupe within", "Match this list's rows with each other, not only with other lists.")
    ] = True
    columns: Annotated[dict[str, Role], about("Column roles", "Roles by heading, where the guess is wrong.")] = {}
