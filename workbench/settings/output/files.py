"""The settings of the output files."""

from typing import Annotated, Literal

from workbench.settings.section import Section, about

OutputFile = Literal[
    "marked",
    "cleaned",
    "dropped",
    "mailing",
    "id_map",
    "groups",
    "pairs",
    "grouped_pairs",
    "large_groups",
    "uncompared",
    "normalised",
    "report",
]


class Output(Section, frozen=True):
    files: Annotated[
        tuple[OutputFile, ...],
        about("Files", "The files to write. The cleaned list and a summary of the counts are always written."),
    ] = (
        "marked",
        "cleaned",
        "dropped",
    )
    format: Annotated[Literal["csv", "xlsx", "parquet"], about("Format", "The format of the files.")] = "csv"
    guard_formulas: Annotated[
        bool,
        about(
            "Stop cells running as formulas", "In CSV, put an apostrophe before a cell that a spreadsheet would run."
        ),
    ] = True
    refs_only: Annotated[
        bool,
        about("Refs only, not whole rows", "The files of pairs and groups hold each row's ref in place of its cells."),
    ] = False
    component_scores: Annotated[
        bool,
        about(
            "Add the score of each part",
            "Show what the name, the address and the rest scored. It is blank for exact matches.",
        ),
    ] = False
    exact_match_scores: Annotated[
        bool, about("Give exact matches a score", "In place of a blank, the sum of the sure weights plus one.")
    ] = False
    all_exact_matches: Annotated[
        bool,
        about(
            "List every pair of exact matches", "List every pair of an exact group, not only each row with the first."
        ),
    ] = False
    highest_scores: Annotated[
        bool, about("Add each group's highest score", "One more column in the files of groups.")
    ] = False
    duplicates_count: Annotated[
        bool,
        about(
            "Add each group's number of duplicates", "One more column in the groups file: the group's size less one."
        ),
    ] = False
    compare_results: Annotated[
        bool,
        about(
            "Add how names were compared",
            "Show how each part of a pair's names agreed, and whether an acronym was used.",
        ),
    ] = False
    fill_blanks: Annotated[
        bool,
        about(
            "Fill the remaining blanks from the duplicates",
            "A kept row's blank cells are filled from its dropped copies. A column says where each came from.",
        ),
    ] = False
    salutations: Annotated[
        bool,
        about(
            "Add an addressee and a greeting",
            "Two more columns in the cleaned list, worded as set under Greetings on the Mailing tab.",
        ),
    ] = False
    list_count: Annotated[
        bool,
        about(
            "Add how many lists each was on",
            "One more column in the cleaned list, for finding those who are on several lists.",
        ),
    ] = False
    client: Annotated[str, about("Client", "Whom the job is for. It heads the report.")] = ""
    job_name: Annotated[str, about("Job name", "The job's name or number. It heads the report.")] = ""
