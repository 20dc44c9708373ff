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
        tuple[OutputFile, ...], about("Files", "The files to write. cleaned and summary.json are always written.")
    ] = (
        "marked",
        "cleaned",
        "dropped",
    )
    format: Annotated[Literal["csv", "xlsx", "parquet"], about("Format", "The format of the files.")] = "csv"
    guard_formulas: Annotated[
        bool, about("Guard formulas", "In CSV, put an apostrophe before a cell that a spreadsheet would run.")
    ] = True
    refs_only: Annotated[bool, about("Refs only", "Pair and group files hold refs, not copies of the rows.")] = False
    component_scores: Annotated[
        bool, about("Component scores", "Pairs gain each component's score; blank for exact matches.")
    ] = False
    exact_match_scores: Annotated[
        bool, about("Score exact matches", "An exact match scores the sum of the sure weights plus one, not blank.")
    ] = False
    all_exact_matches: Annotated[
        bool, about("All exact pairs", "List every pair of an exact group, not only each row with the first.")
    ] = False
    highest_scores: Annotated[bool, about("Highest scores", "Group files gain the group's highest score.")] = False
    duplicates_count: Annotated[
        bool, about("Count duplicates", "The groups file gains each group's size less one.")
    ] = False
    compare_results: Annotated[
        bool, about("Comparison details", "Pairs gain the matrix cells used and an acronym flag.")
    ] = False
    fill_blanks: Annotated[
        bool,
        about("Fill blanks", "In cleaned, fill a select's blank cells from its drops, and say where each came from."),
    ] = False
    salutations: Annotated[
        bool, about("Salutations", "cleaned gains an addressee and a salutation, which name everyone in the group.")
    ] = False
    list_count: Annotated[bool, about("Count lists", "cleaned gains the number of lists that held each addressee.")] = (
        False
    )
