"""Every setting, declared once. The form, job files, `--set`, validation and the reference derive from this.

`None` means automatic.
"""

from typing import TYPE_CHECKING, Annotated, Literal

from msgspec import Meta

from workbench.core.matching import Level
from workbench.locales import countries
from workbench.settings.codes import Codes
from workbench.settings.doubts import Doubts
from workbench.settings.grouping import Grouping
from workbench.settings.normalise import Normalise
from workbench.settings.output.files import Output
from workbench.settings.output.mailing import Mailing
from workbench.settings.output.merge import Merge
from workbench.settings.output.salutations import Salutations
from workbench.settings.reading import Addresses, Companies, Compare, Names, Text, Words
from workbench.settings.rules import Rules
from workbench.settings.section import Section, about
from workbench.settings.sources import Source

if TYPE_CHECKING:
    Nationality = str
    NationalityChoice = str
else:  # the countries are the files present, which a type checker cannot see
    Nationality = Literal[*countries()]
    NationalityChoice = Literal["auto", Nationality]

Tightness = Literal["loose", "medium", "tight"]
KeyBits = Literal[0, 128, 192, 256]
Megabytes = Annotated[int, Meta(ge=0, le=100_000_000)]


class Keys(Section, frozen=True):
    exact: Annotated[
        tuple[str, ...] | None,
        about("Exact keys", "Rows that share one of these match without comparison, and are never split again."),
    ] = None
    fuzzy: Annotated[
        tuple[str, ...] | None, about("Fuzzy keys", "Rows that share one of these are compared and scored.")
    ] = None
    allow_blank: Annotated[
        bool, about("Allow blank fields", "Build a key even when some of its fields are blank, as if all were in [ ].")
    ] = False
    max_length: Annotated[int, about("Longest phonetic key", "Phonetic fields are cut to this length.", 1, 32)] = 8
    dynamic: Annotated[
        bool,
        about(
            "Dynamic keys",
            "In overlap mode, a row with blank fields is looked up by the filled part of each fuzzy key.",
        ),
    ] = False


class LargeGroups(Section, frozen=True):
    max_size: Annotated[
        int, about("Largest group", "A key group with more rows than this is large, and is logged.", 1, 100_000)
    ] = 100
    action: Annotated[
        Literal["split", "skip", "cap"],
        about(
            "Large groups",
            "split refines the key until the parts fit; skip ignores the group; cap compares only its first rows.",
        ),
    ] = "split"
    process_all_address_keys: Annotated[
        bool, about("Compare all address groups", "Rows that share an address string are compared however many.")
    ] = False
    warn: Annotated[bool, about("Warn of large groups", "Show the Large Groups pane when a run finds any.")] = True
    bands: Annotated[
        tuple[Annotated[int, Meta(ge=2)], ...],
        about("Size bands", "The group sizes at which the pane's categories begin."),
    ] = (50, 100, 500, 1000)


class Engine(Section, frozen=True):
    threads: Annotated[int, about("Threads", "Worker threads; 0 uses every core.", 0, 256)] = 0
    debug_log: Annotated[
        bool,
        about("Debug log", "Record each step, and the first rows of each list, in a file. It holds personal data."),
    ] = False
    block_size: Annotated[
        int, about("Block size", "The rows of a column that are archived or paged as one piece.", 1, 10_000_000)
    ] = 65_536
    input_buffer: Annotated[
        int, about("Input buffer", "How many blocks are read back from the archive or paging file at once.", 1, 64)
    ] = 4
    output_buffer: Annotated[
        int, about("Output buffer", "How many blocks are being archived, paged or written as CSV at once.", 1, 64)
    ] = 4
    cache_limit_mb: Annotated[
        Megabytes, about("Cache limit (MB)", "Blocks past this are archived in memory; 0 is no limit.")
    ] = 0
    compression: Annotated[int, about("Archive compression", "For archived blocks; 0 is none.", 0, 9)] = 1
    encryption: Annotated[KeyBits, about("Archive encryption", "The AES key size for archived blocks; 0 is none.")] = 0
    memory_threshold_mb: Annotated[
        Annotated[int, Meta(ge=1, le=100_000_000)] | None,
        about(
            "Memory threshold (MB)",
            "When the program holds more than this, blocks go to a paging file. Automatic is most of the free memory.",
        ),
    ] = None


class Paging(Section, frozen=True):
    location: Annotated[
        str | None, about("Paging folder", "Where the paging file is made. Automatic is the temporary folder.")
    ] = None
    limit_mb: Annotated[
        Megabytes, about("Paging limit (MB)", "A run that needs a larger paging file stops; 0 is no limit.")
    ] = 0
    compression: Annotated[int, about("Paging compression", "For paged blocks; 0 is none.", 0, 9)] = 1
    encryption: Annotated[
        KeyBits, about("Paging encryption", "The AES key size for paged blocks; 0 leaves them open to be read.")
    ] = 256


class Settings(Section, frozen=True):
    sources: Annotated[tuple[Source, ...], about("Lists", "The files to read.")] = ()
    levels: Annotated[
        tuple[Level, ...] | None,
        about("Levels", "What counts as a duplicate. The first level decides select and drop."),
    ] = None
    nationality: Annotated[
        NationalityChoice,
        about("Nationality", "The country of most addresses. It drives parsing and the default weights."),
    ] = "auto"
    tightness: Annotated[
        Tightness,
        about(
            "Tightness",
            "tight needs a sure name; medium a likely name and address; loose also takes a possible beside a sure.",
        ),
    ] = "medium"
    mode: Annotated[
        Literal["dedupe", "overlap"], about("Mode", "overlap matches rows only with rows of other lists.")
    ] = "dedupe"
    channel: Annotated[
        Literal["auto", "post", "email", "phone"],
        about(
            "Channel",
            "How the list will be contacted. A flag or note about another channel stops nothing. "
            "auto is post where the lists have addresses, else email, else phone.",
        ),
    ] = "auto"
    speed: Annotated[
        bool, about("Favour speed", "Leave out the keys on PO box, street and town, and building and town.")
    ] = False
    doubts: Annotated[Doubts, about("Doubts", "Settle a kind of doubtful pair for the whole list.")] = Doubts()
    names: Annotated[Names, about("Names", "Reading and comparing personal names.")] = Names()
    companies: Annotated[Companies, about("Companies", "Reading company names.")] = Companies()
    addresses: Annotated[Addresses, about("Addresses", "Reading and comparing addresses.")] = Addresses()
    text: Annotated[Text, about("Text", "Reading any text.")] = Text()
    compare: Annotated[Compare, about("Comparing", "Sound-alikes and typos.")] = Compare()
    words: Annotated[Words, about("Word lists", "Changes to the built-in word lists.")] = Words()
    rules: Annotated[Rules, about("Matching rules", "Scoring, for each level.")] = Rules()
    keys: Annotated[Keys, about("Keys", "Which rows are brought together.")] = Keys()
    large_groups: Annotated[LargeGroups, about("Large groups", "Key groups too big to compare in full.")] = (
        LargeGroups()
    )
    grouping: Annotated[Grouping, about("Grouping", "Groups and their selects.")] = Grouping()
    normalise: Annotated[Normalise, about("Normalise", "Rules that run before matching.")] = Normalise()
    codes: Annotated[Codes, about("Match codes", "The rules that give a value its match codes.")] = Codes()
    output: Annotated[Output, about("Output", "The files that are written.")] = Output()
    merge: Annotated[Merge, about("Merging", "One record from a group's rows.")] = Merge()
    mailing: Annotated[Mailing, about("Mailing file", "The file for a printer.")] = Mailing()
    salutations: Annotated[Salutations, about("Greetings", "Addressees and greetings.")] = Salutations()
    engine: Annotated[Engine, about("Engine", "Use of the computer.")] = Engine()
    paging: Annotated[Paging, about("Paging", "The file that takes blocks when memory runs short.")] = Paging()
