"""For each setting that a run reads, another value and a list on which that changes the result."""

from dataclasses import dataclass, field, is_dataclass
from datetime import date

import numpy as np

from tests.engine.lists import AWAY, FIRMS, HOME, PEOPLE, at_home, mailing, marks_of
from workbench.core.matching import Level
from workbench.core.progress import Progress
from workbench.engine import prepare_batch
from workbench.engine.result import Status
from workbench.settings.catalogue import catalogue

SPLIT = "title|forename|middle|surname|address|postcode"
FIRM_PHONES = "company|phone|address|postcode"
BOTH = "full_name|company|address|postcode"


def the_select(result):
    return "".join("*" if status == Status.SELECT else "." for status in result.marks.status)


def to_review(result):
    level = result.levels[0]
    return "review" if level.matches.score.min() < level.plan.model.review_score else "passed"


@dataclass(frozen=True)
class Change:
    value: object
    rows: list
    before: str = "--"
    after: str = "AA"
    columns: str = PEOPLE
    beside: dict = field(default_factory=dict)
    look: object = marks_of


def joins(value, rows, columns=PEOPLE, **beside):
    return Change(value, rows, "--", "AA", columns, {name.replace("__", "."): one for name, one in beside.items()})


def parts(value, rows, columns=PEOPLE, **beside):
    return Change(value, rows, "AA", "--", columns, {name.replace("__", "."): one for name, one in beside.items()})


def at_doors(*doors, postcode="LE2 7PG"):
    return [f"Ann Lowe | {door} | {postcode}" for door in doors]


TYPO = at_home("Ann Whitlock", "Ann Whitlcok")
TWO_TYPOS = at_home("Ann Thistlewood", "Ann Thistelwoad")
SOUND_ONLY = {"compare__fuzzy": "damerau_levenshtein", "compare__max_edit_distance": 0}
EDITS_ONLY = {"compare__fuzzy": "damerau_levenshtein", "compare__phonetic": "none"}
POINTS = f"{PEOPLE}|delivery_point"
BY_POINTS = {"addresses__match_delivery_points": True}
OVERLAP = [mailing([f"Ann Lowe | {HOME}"]), mailing(["Ann Lowe | 27 Cavendish Road, Leicester |"], name="other")]
CROWD = at_home("Ann Lowe", "A Lowe", "Mrs Ann Lowe")
SKIPPED = {"large_groups.action": "skip", "large_groups.max_size": 2}
LONGER_LAST = ["Ann Lowe | 27 Cavendish Rd | LE2 7PG", f"Ann Lowe | {HOME}"]


def with_points(*points):
    doors = "27 Cavendish Road", "27 Cavendsih Road"
    return [f"Ann Lowe | {door} | LE2 7PG | {point}" for door, point in zip(doors, points, strict=True)]


def bridge(*names, columns=PEOPLE):
    return Change(False, at_home(names[0], *names, names[-1]), "2", "1", columns, look=count_groups)


def count_groups(result):
    return str(result.marks.group.max())


CHANGES = {
    "levels": joins("family", at_home("Ann Lowe", "Tom Lowe")),
    "nationality": joins("au", at_doors("3/14 George St", "Unit 3, 14 George St", postcode="2150")),
    "tightness": parts("tight", TYPO),
    "mode": Change("overlap", [mailing(TYPO), mailing([f"Raj Sethi | {AWAY}"], name="other")], "AA-", "---"),
    "speed": parts(
        True,
        ["Ann Whitlock | Rose Cottage, Mill Lane | Alton | GU34 2QG", "Ann Whitlocks | Rose Cottage | Alton |"],
        "full_name|address|town|postcode",
    ),
    "channel": Change("email", [f"Ann Lowe | {HOME} | Y"], "-", "x", f"{PEOPLE}|Do Not Email=opt_out"),
    "doubts.generation": parts("keep", at_home("Tom Lowe", "Tom Lowe Jr")),
    "doubts.surname_only": parts("keep", at_home("Mrs Lowe", "Mrs Ann Lowe")),
    "doubts.initial": parts("keep", at_home("A Lowe", "Ann Lowe")),
    "doubts.neutral_title": joins("drop", at_home("Dr Lowe", "Mrs Ann Lowe")),
    "doubts.like_forenames": joins("drop", at_home("Tim Lowe", "Tom Lowe")),
    "doubts.like_surnames": joins("drop", at_home("Tom Barker", "Amy Parker"), levels="family"),
    "doubts.renamed": joins("drop", at_home("Vale Dental | 01632 960100", "Harlow Tools | 01632 960100"), FIRM_PHONES),
    "doubts.related_organisation": joins("drop", at_home("Vale School", "Friends of Vale School"), FIRMS),
    "doubts.moved": joins("drop", [f"Ottoline Thistlewood | {number} Mill Lane | LE2 7PG" for number in (3, 58)]),
    "names.default_gender": parts("female", at_home("C Lowe", "Mr C Lowe")),
    "names.use_equivalents": parts(False, at_home("Bob Lowe", "Robert Lowe")),
    "names.double_barrelled_lookup": joins(True, at_home("Ann Zorvath Lowe", "Ann Zorvath-Lowe"), tightness="tight"),
    "names.process_blank_surname": parts(False, at_home("| Ann | Lowe | ", "| Ann | | Lowe"), SPLIT),
    "names.parse_elements": parts(False, at_home("| Mrs Ann | | Lowe", "Mrs | Ann | | Lowe"), SPLIT),
    "names.detect_inverse": parts(False, at_home("Lowe, Ann", "Ann Lowe"), tightness="tight"),
    "names.normalised_format": joins(True, at_home("LOWE,ANN,MARY", "LOWE,A"), names__detect_inverse=False),
    "names.prevent_mrs_matching_miss": joins(False, at_home("Mrs Ann Lowe", "Miss Ann Lowe")),
    "names.match_raw": parts(False, at_home("Bill Lowe", "Bilk Lowe")),
    "names.blank_name_company": joins(
        "either",
        at_home("| Buyer | Harlow Tools", "Ann Lowe | Buyer | Harlow Tools"),
        "full_name|job_title|company|address|postcode",
        levels="individual",
    ),
    "names.initial_matches_equivalent": joins(True, at_home("B Lowe", "William Lowe")),
    "names.cross_match_initial": parts(False, at_home("Paul Lowe", "Alan P Lowe"), tightness="loose"),
    "names.fuzzy_initials": parts("off", at_home("S Lowe", "F Lowe"), tightness="loose"),
    "names.initial_matches_forename": parts("approx", at_home("A Lowe", "Ann Lowe"), tightness="tight"),
    "names.fuzzy_forenames": parts(False, at_home("Tim Lowe", "Tom Lowe"), tightness="loose"),
    "companies.use_equivalents": parts(False, at_home("Harlow Mfg", "Harlow Manufacturing"), FIRMS),
    "companies.truncate": joins(4, at_home("Vale Farm Electrical Works", "Vale Farm Electronics Works"), FIRMS),
    "companies.ignore_parentheses": joins(True, at_home("Vale (Midlands) Dental", "Vale Dental"), FIRMS),
    "companies.ignore_trailing_town": joins(True, at_home("Harlow Leicester", "Harlow"), FIRMS, levels="company_only"),
    "addresses.verify_postcode": parts(
        False, ["John Smith | 3 Mill Lane LE27PG |", "John Smith | 3 Mill Lane | LE2 7PG"]
    ),
    "addresses.street_line": Change(
        2,
        ["Ty Gwyn | Heol Isaf | Cardiff", "Ty Gwyn | Heol Uchaf | Cardiff"],
        "AA",
        "--",
        "address|address|town",
    ),
    "addresses.lines_to_scan": joins(
        1, [f"| Mrs Ann Lowe | {HOME}", f"Ann Lowe | | {HOME}"], "full_name|address|address|postcode"
    ),
    "addresses.premise_first": joins(
        False, ["John Smith | Lindenweg 14 Bonn |", "John Smith | 14 Lindenweg, Bonn |"], nationality="uk"
    ),
    "addresses.match_box_and_postcode": parts(False, at_doors("PO Box 12", "PO Box 12, Dock Road")),
    "addresses.premise_ranges": parts(False, at_doors("21-25 Mill Lane", "23 Mill Lane")),
    "addresses.loose_premise": joins(True, at_doors("88 Mill Lane", "88/2 Mill Lane")),
    "addresses.ignore_premise_suffix": joins(True, at_doors("7 Mill Lane", "7b Mill Lane")),
    "addresses.match_delivery_points": parts(True, with_points("1A", "1B"), POINTS),
    "addresses.delivery_point_threshold": joins(1, with_points("1A", "1B"), POINTS, **BY_POINTS),
    "addresses.default_delivery_points": parts([], with_points("1A", "9Z"), POINTS, **BY_POINTS),
    "text.drop_excluded": Change(False, at_home("Ann Lowe (deceased)"), "x", "-"),
    "text.consider_casing": parts(False, at_home("TANAKA Ken", "Ken Tanaka"), tightness="tight"),
    "compare.phonetic": parts("none", at_home("Ann Phillips", "Ann Filips"), **SOUND_ONLY),
    "compare.forename_phonetic": parts("none", at_home("Kristopher Lowe", "Christopher Lowe"), **SOUND_ONLY),
    "compare.loose_threshold": parts(3, at_home("Ann Barton", "Ann Burton"), **SOUND_ONLY),
    "compare.fuzzy": parts("damerau_levenshtein", TWO_TYPOS, compare__phonetic="none"),
    "compare.max_edit_distance": joins(2, TWO_TYPOS, **EDITS_ONLY),
    "compare.minimum_similarity": parts(0.95, TYPO, **EDITS_ONLY),
    "words.equivalents.add": joins("Siobhan, Chevy", at_home("Siobhan Lowe", "Chevy Lowe")),
    "words.equivalents.remove": parts("Philippa, Pippa", at_home("Philippa Lowe", "Pippa Lowe")),
    "words.titles.add": joins("Provost", at_home("Provost Ann Lowe", "Ann Lowe")),
    "words.titles.remove": parts("Cllr, Councillor", at_home("Cllr Ann Lowe", "Ann Lowe")),
    "words.business_words.add": joins("Plumbing, Drains", at_home("Vale Drains", "Vale Plumbing"), FIRMS),
    "words.business_words.remove": parts("Mount, Mt", at_home("Vale Mt Dental", "Vale Mount Dental"), FIRMS),
    "words.exclusions.add": Change("In prison", at_home("Ann Lowe (in prison)"), "-", "x"),
    "words.exclusions.remove": Change("Gone away", at_home("Ann Lowe (gone away)"), "x", "-"),
    "keys.exact": joins("Postcode", at_home("Ann Lowe", "Raj Sethi")),
    "keys.fuzzy": parts("Surname", TYPO),
    "keys.allow_blank": joins(True, TYPO, keys__fuzzy="Postcode + Email"),
    "keys.max_length": joins(2, at_home("Ann Lindqvist", "Ann Lindqvisk"), keys__fuzzy="PhoneticSurname"),
    "keys.dynamic": joins(True, OVERLAP, mode="overlap", keys__fuzzy="Surname + Postcode"),
    "large_groups.max_size": Change(2, CROWD, "AAA", "---", beside={"large_groups.action": "skip"}),
    "large_groups.action": Change("cap", CROWD, "---", "AA-", beside=SKIPPED),
    "large_groups.process_all_address_keys": Change(True, CROWD, "---", "AAA", beside=SKIPPED),
    "grouping.prevent_name_bridging": bridge("John Lowe", "J Lowe", "James Lowe"),
    "grouping.prevent_prefix_bridging": bridge("Miss Ann Lowe", "Ms Ann Lowe", "Mrs Ann Lowe"),
    "grouping.prevent_company_bridging": bridge("Vale Motor Hire", "VMH", "Victoria Mill Hotel", columns=FIRMS),
    "grouping.aggressive_splitting": Change(True, at_home("John A Lowe", "J A Lowe", "James Lowe"), "AA-", "---"),
    "grouping.identify_master": Change(False, LONGER_LAST, ".*", "*.", look=the_select),
    "grouping.master_priorities": Change(
        [{"when": "empty(Town)", "score": 1}], LONGER_LAST, ".*", "*.", look=the_select
    ),
    "grouping.prefer": Change([{"lowest": "Middle"}], at_home("Ann Lowe", "Ann B Lowe"), "*.", ".*", look=the_select),
    "grouping.keep": Change(
        2, at_home("Ann Lowe", "Tom Lowe"), "*.", "**", beside={"levels": "family"}, look=the_select
    ),
    "grouping.share_drops": Change(
        True,
        [mailing(at_doors(*(f"{number} Mill Lane" for number in range(1, 21))), name=name) for name in "ab"],
        "one list",
        "both",
        look=lambda result: "both" if "*" in the_select(result)[20:] else "one list",
    ),
}

CODED = {
    "name": ("NormalisedName", "surname", at_home("Ann Lowe", "Tom Lowe"), PEOPLE),
    "company": ("Company", "first_word", at_home("Vale Dental", "Vale Motors"), FIRMS),
    "address": ("AddressKey", "street", at_doors("3 Mill Lane", "5 Mill Lane"), PEOPLE),
    "date": ("BirthDate", "year", ["Ann Lowe | 1970-03-04", "Raj Sethi | 1970-11-25"], "full_name|birth_date"),
}
for definition, (coded, token, *listed) in CODED.items():
    coarser = [{"name": token, "tokens": [token]}]
    CHANGES[f"codes.{definition}"] = joins(coarser, *listed, keys__exact=f"MATCHCODE({coded}, 85)")

# Rows that match at every level, and are identical at none.
ALIKE = [f"Ann Whitlock | Harlow Tooling | {HOME}", "Ann Whitlcok | Harlow Toolnig | 27 Cavendsih Road | LE2 7PG"]
FIRST_COMPONENT = {Level.ADDRESS: "address", Level.BUSINESS: "company", Level.COMPANY_ONLY: "company"}


def changes_of_rules(level):
    component = FIRST_COMPONENT.get(level, "name")
    no_number = [f"Ann Lowe | Harlow Tools | {road} | LE2 7PG" for road in ("3 Mill Lane North", "3 Mill Lane South")]
    return {
        "minimum_score": parts(999, ALIKE, BOTH, levels=level),
        "review_score": Change(
            999, ALIKE, "passed", "review", BOTH, {"levels": level, f"rules.{level}.review_score": 0}, to_review
        ),
        "weights": parts({component: {"likely": -99}}, ALIKE, BOTH, levels=level),
        "thresholds": parts({component: 999}, ALIKE, BOTH, levels=level),
        "name_matrix": parts({"any/any/any": "no_match"}, ALIKE, BOTH, levels=level),
        "company_matrix": parts({"any/any/any": "no_match"}, ALIKE, BOTH, levels=level),
        "must_match_gender": joins(False, at_home("Mr Kim Lowe", "Mrs Kim Lowe"), levels=level),
        "must_match_suffix": joins(False, at_home("Tom Lowe Jr", "Tom Lowe Sr"), levels=level),
        "must_match_joint_names": parts(True, at_home("Tom Lowe", "Tom and Ann Lowe"), levels=level),
        "constraints": joins(["location"], no_number, BOTH, levels=level),
        "post": parts([{"when": "not matches(Street)", "action": "delete"}], ALIKE, BOTH, levels=level),
    }


for each in Level:
    named = {f"rules.{each}.{rule}": change for rule, change in changes_of_rules(each).items()}
    CHANGES |= {name: change for name, change in named.items() if name in catalogue()}

# One list serves every normalise setting. Its last row stands for one that was added in the grid.
UNTIDY_COLUMNS = "Name=full_name|Address=address|Phone=phone|" + "|".join(
    f"{heading}=ignore" for heading in ("Land", "Dial", "Done", "Changed", "Force")
)
UNTIDY = [
    f"Ann Lowe | 3 Mill Lane | 020 7946 0018 | France | | true | {date.today()} | true",
    "A Lowe | 3 Mill Lane | | | kept | | 2001-02-03 |",
    "Una Birtle | 5 Ash Lane | 020 7946 0020 | | | | 2001-02-03 |",
    "Raj Sethi | 9 Dock Road | 020 7946 0019 | | | true | 2001-02-03 |",
]
_RULES = {"rules": [{"type": "e164", "source": "Phone", "target": "Dial"}]}
_UNDONE = _RULES | {"state_column": "Done", "all_records": False}
# Each setting's other value, and the normalise settings beside which that matters.
NORMALISE_CHANGES = {
    "active": (False, _RULES),
    "rules": ([{"type": "case", "source": "Name", "case": "upper"}], _RULES),
    "country_column": ("Land", _RULES),
    "blank_targets": (True, _RULES),
    "blocking_keys": ([{"column": "Block", "inputs": [["Forename", 3]]}], _RULES),
    "state_column": ("Done", _RULES),
    "date_column": ("When", _RULES),
    "all_records": (False, _RULES | {"state_column": "Done"}),
    "modified_column": ("Done", _RULES | {"modified_column": "Changed", "recent_days": 7}),
    "recent_days": (7, _RULES | {"modified_column": "Changed"}),
    "force_column": ("Force", _UNDONE),
    "on_create": (False, _RULES),
}


def comparable(value):
    """A result, or any part of one, in a form that `==` compares in full."""
    if is_dataclass(value):
        return {name: comparable(part) for name, part in vars(value).items() if name != "settings"}
    if isinstance(value, tuple):
        return [comparable(part) for part in value]
    return value.tolist() if isinstance(value, np.ndarray) else value


def normalised_cells(batch, settings):
    """Each list's columns after its rules. Of a time stamp, which no two runs share, only the length counts."""
    tables = [one.table.slice().to_pydict() for one in prepare_batch(batch, settings, Progress()).batch.lists]
    return [table | {"When": list(map(len, table.get("When", ())))} for table in tables]
