"""The settings for reading and comparing names, companies and addresses: the Advanced tab."""

from typing import Annotated, Literal

from workbench.settings.rules import Score
from workbench.settings.section import Section, about

Phonetic = Literal["strict", "loose", "dynamic", "soundex", "none"]


class Names(Section, frozen=True):
    default_gender: Annotated[
        Literal["unknown", "male", "female"],
        about("Gender if unknown", "The gender assumed when title and forename do not tell (C Smith)."),
    ] = "unknown"
    use_equivalents: Annotated[bool, about("Match nicknames", "Bill may be William.")] = True
    double_barrelled_lookup: Annotated[
        bool, about("Find double-barrelled names", "An unknown middle name is read as the first half of the surname.")
    ] = False
    process_blank_surname: Annotated[
        bool, about("Look elsewhere for a missing surname", "With no surname, look for it in the other name columns.")
    ] = True
    parse_elements: Annotated[
        bool,
        about(
            "Sort out titles typed in name columns",
            "Find titles and middle names in split columns (Mr John as a forename).",
        ),
    ] = True
    detect_inverse: Annotated[bool, about("Read “Smith, John” as surname first", "Read Smith, John as John Smith.")] = (
        True
    )
    normalised_format: Annotated[
        bool, about("Names come as SURNAME,FORENAME", "Names arrive as SURNAME,FORENAME,MIDDLE, with no titles.")
    ] = False
    prevent_mrs_matching_miss: Annotated[bool, about("Keep Mrs and Miss apart", "Mrs never matches Miss.")] = True
    match_raw: Annotated[
        bool,
        about("Compare names as typed", "Also compare a short form as typed, not only as the names it stands for."),
    ] = True
    blank_name_company: Annotated[
        Literal["off", "either", "both"],
        about("Blank names at one company", "When either or both names are blank, score on job title and company."),
    ] = "off"
    initial_matches_equivalent: Annotated[
        bool, about("Match a nickname's initial", "B Smith may be Rebecca (Becky) Smith. It grades likely.")
    ] = False
    cross_match_initial: Annotated[
        bool, about("Match a forename with a middle initial", "Richard Smith is a possible for John R Smith.")
    ] = True
    fuzzy_initials: Annotated[
        Literal["full", "initials_only", "off"],
        about("Misheard initials", "M and N, S and F, G and J are possibles. full also takes M for Neil."),
    ] = "full"
    initial_matches_forename: Annotated[
        Literal["equal", "approx", "contains"],
        about("Initial against forename", "How B compares with Bob. approx and contains lower it from sure."),
    ] = "equal"
    fuzzy_forenames: Annotated[
        bool,
        about(
            "Match forenames that differ slightly",
            "Two different known forenames, such as Ron and Roy, may match fuzzily.",
        ),
    ] = True


class Companies(Section, frozen=True):
    use_equivalents: Annotated[
        bool, about("Standardise business words", "Svcs and Services are one word, in names and keys.")
    ] = True
    truncate: Annotated[
        int,
        about(
            "Cut later words to (letters)",
            "In names of over three words, cut words after the second to this. 0 is off.",
            0,
            30,
        ),
    ] = 0
    ignore_parentheses: Annotated[
        bool, about("Ignore brackets", "Bracketed words are left out of keys and comparison.")
    ] = False
    ignore_trailing_town: Annotated[
        bool, about("Ignore the town at the end of a name", "The row's town is left off the end of its company name.")
    ] = False


class Addresses(Section, frozen=True):
    verify_postcode: Annotated[
        bool,
        about(
            "Repair and check postcodes", "Repair their format, find them inside address lines and flag invalid ones."
        ),
    ] = True
    street_line: Annotated[
        int,
        about(
            "Street is on address line",
            "The address line that holds the street when nothing marks it. 0 finds it.",
            0,
            9,
        ),
    ] = 0
    lines_to_scan: Annotated[
        int,
        about("Address lines to search for a name", "Take a missing personal name from this many address lines.", 0, 2),
    ] = 0
    premise_first: Annotated[
        bool | None, about("Number before street", "Whether the house number comes before the street's name.")
    ] = None
    match_box_and_postcode: Annotated[
        bool, about("Match box and postcode", "The same PO box and postcode is a sure address.")
    ] = True
    premise_ranges: Annotated[bool, about("Match a house number with its range", "13 lies in 11-15.")] = True
    loose_premise: Annotated[
        bool, about("Allow slips in house numbers", "88 matches 88/2, and 41 matches 14; 88 never matches 887.")
    ] = False
    ignore_premise_suffix: Annotated[bool, about("Treat 12 and 12a as one house", "12 matches 12a.")] = False
    match_delivery_points: Annotated[
        bool,
        about(
            "Keep different delivery points apart",
            "Different delivery points block a pair whose address is under the threshold.",
        ),
    ] = False
    delivery_point_threshold: Annotated[
        Score | None,
        about(
            "Score that overrides delivery points", "The address score that overrides delivery points: the sure weight."
        ),
    ] = None
    default_delivery_points: Annotated[
        tuple[str, ...], about("Unknown delivery points", "Codes that mean that the delivery point is not known.")
    ] = ("9U", "9V", "9W", "9X", "9Y", "9Z")


class Text(Section, frozen=True):
    drop_excluded: Annotated[
        bool,
        about(
            "Leave out rows noted Deceased or Gone away",
            "Exclude a row that says Deceased, Gone away or the like, and its other copies.",
        ),
    ] = True
    consider_casing: Annotated[
        bool,
        about("Take capitals as a clue", "In mixed case, capitals mark initials (AJ Smith) or a surname (TANAKA Ken)."),
    ] = True


class Compare(Section, frozen=True):
    phonetic: Annotated[
        Phonetic,
        about("Sound-alikes", "strict keeps vowels; loose drops them; dynamic is strict for short words only."),
    ] = "dynamic"
    forename_phonetic: Annotated[
        Literal["same", Phonetic], about("Sound-alike forenames", "Another method, for forenames.")
    ] = "same"
    loose_threshold: Annotated[
        int, about("Ignore vowels from (syllables)", "The number of syllables from which dynamic goes loose.", 1, 9)
    ] = 2
    fuzzy: Annotated[
        Literal["adaptive", "damerau_levenshtein"],
        about("Typos", "adaptive allows more edits in longer words; damerau_levenshtein uses the next two settings."),
    ] = "adaptive"
    max_edit_distance: Annotated[int, about("Most typos in a word", "Edits allowed by damerau_levenshtein.", 0, 9)] = 1
    minimum_similarity: Annotated[
        float,
        about("Least share of letters right", "The share of letters that damerau_levenshtein needs unchanged.", 0, 1),
    ] = 0.5


class WordChanges(Section, frozen=True):
    add: Annotated[tuple[str, ...], about("Added", "Lines added to the built-in list.")] = ()
    remove: Annotated[tuple[str, ...], about("Removed", "Lines taken out of the built-in list.")] = ()


class Words(Section, frozen=True):
    equivalents: Annotated[WordChanges, about("Nicknames", "A name, then its other forms: William, Bill, Will.")] = (
        WordChanges()
    )
    titles: Annotated[
        WordChanges, about("Titles", "A title, its other forms, then any gender in brackets: Mr, Mister (M).")
    ] = WordChanges()
    business_words: Annotated[WordChanges, about("Business words", "A word, then its other forms: Services, Svcs.")] = (
        WordChanges()
    )
    exclusions: Annotated[
        WordChanges, about("Do-not-mail phrases", "A phrase that says that a row must not be mailed.")
    ] = WordChanges()
