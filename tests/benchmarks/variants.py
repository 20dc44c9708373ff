"""Every optional setting, changed one at a time. Switches and choices come from the schema."""

from typing import NamedTuple

from msgspec.inspect import BoolType

from workbench.settings.catalogue import catalogue

TRIM = {"normalise.rules": [{"type": "trim", "source": "Surname"}]}
PAIR_FILES = {"output.files": ["marked", "dropped", "pairs", "groups"]}
MAILING = {"output.files": ["mailing"]}
ARCHIVING = {"engine.cache_limit_mb": 20}
PAGING = {"engine.memory_threshold_mb": 300}
RULES = [
    {"type": "trim", "source": "Surname"},
    {"type": "case", "source": "Surname"},
    {"type": "replace", "source": "Address 1", "find": "Rd$", "replacement": "Road", "regex": True},
    {"type": "standardise", "source": "Address 1"},
    {"type": "postcode", "source": "Postcode"},
    {"type": "e164", "source": "Phone"},
    {"type": "lookup", "source": "County", "target": "Nation", "table": "countries"},
]

# What to try where the schema does not list the choices.
VALUES = {
    "companies.truncate": [4],
    "addresses.street_line": [1],
    "addresses.lines_to_scan": [2],
    "addresses.premise_first": [False],
    "addresses.delivery_point_threshold": [20],
    "addresses.default_delivery_points": [["9Z"]],
    "compare.loose_threshold": [1],
    "compare.max_edit_distance": [2],
    "compare.minimum_similarity": [0.8],
    "words.equivalents.add": [["Margaret, Daisy"]],
    "words.titles.add": [["Skipper"]],
    "words.business_words.add": [["Joinery, Jnry"]],
    "words.exclusions.add": [["Moved abroad"]],
    "rules.individual.minimum_score": [60],
    "rules.individual.review_score": [150],
    "rules.individual.weights": [{"name": {"likely": 50}}],
    "rules.individual.thresholds": [{"name": 0}],
    "rules.individual.name_matrix": [{"equal/unequal/any": "possible"}],
    "rules.individual.constraints": [[], ["location", "no_empty_premise"]],
    "rules.individual.post": [[{"when": "not matches(Town)", "action": "delete"}]],
    "rules.business.company_matrix": [{"equal/equal/unequal": "likely"}],
    "keys.exact": [["Email"]],
    "keys.fuzzy": [
        ["PostOut + SOUNDEX(Surname)", "UPPER(LEFT(Surname, 3)) + Street"],
        ["MATCHCODE(Surname, 85) + Postcode"],
    ],
    "keys.max_length": [4],
    "large_groups.max_size": [200],
    "large_groups.bands": [[10, 20]],
    "grouping.master_priorities": [[{"when": "not empty(Email)", "score": 10}]],
    "grouping.prefer": [[{"highest": "Email"}]],
    "grouping.keep": [2],
    "merge.columns": [{"Surname": "commonest", "Phone": "first_filled", "Email": "list", "County": "longest"}],
    "mailing.columns": [[{"heading": "Name", "value": "Addressee"}, {"heading": "Code", "value": "'A1'"}]],
    "mailing.max_line_length": [25],
    "mailing.where": ["not empty(Email)"],
    "mailing.quantity": [8000],
    "mailing.cells": [[{"code": "A", "share": 1}, {"code": "B", "share": 3}]],
    "mailing.sort_by": [["Postcode", "Surname"]],
    "salutations.fallback": ["Dear Friend"],
    "salutations.max_length": [20],
    "normalise.rules": [[rule] for rule in RULES],
    "normalise.blocking_keys": [[{"column": "Block", "inputs": [["Surname", 4], ["Postcode", 5]]}]],
    "normalise.country_column": ["County"],
    "normalise.state_column": ["Done"],
    "normalise.date_column": ["Done on"],
    "engine.threads": [1],
    "engine.block_size": [8192],
    "engine.input_buffer": [1],
    "engine.output_buffer": [1],
    "engine.cache_limit_mb": [20],
    "engine.compression": [0, 6],
    "engine.encryption": [256],
    "engine.memory_threshold_mb": [300],
    "paging.limit_mb": [100_000],
    "paging.compression": [0, 6],
    "paging.encryption": [0],
}

# The settings beside which one has an effect. It is timed against a run that has those alone.
NEEDS = {
    "addresses.delivery_point_threshold": {"addresses.match_delivery_points": True},
    "addresses.default_delivery_points": {"addresses.match_delivery_points": True},
    "compare.max_edit_distance": {"compare.fuzzy": "damerau_levenshtein"},
    "compare.minimum_similarity": {"compare.fuzzy": "damerau_levenshtein"},
    "keys.allow_blank": {"keys.fuzzy": ["Postcode + Surname", "Street + Premise + Town"]},
    "normalise.country_column": {"normalise.rules": [{"type": "e164", "source": "Phone"}]},
    "normalise.all_records": TRIM | {"normalise.state_column": "Done"},
    "grouping.keep": {"levels": ["family"]},
    **{name: MAILING for name in catalogue() if name.startswith(("mailing.", "salutations."))},
    "mailing.pick": MAILING | {"mailing.quantity": 8000},
    "mailing.file_per_cell": MAILING | {"mailing.cells": VALUES["mailing.cells"][0]},
    "mailing.fixed_width": MAILING | {"mailing.columns": [{"heading": "Name", "value": "Addressee", "width": 200}]},
    **{f"engine.{name}": ARCHIVING for name in ("block_size", "input_buffer", "compression", "encryption")},
    **{f"paging.{name}": PAGING for name in ("limit_mb", "compression", "encryption")},
    **{f"normalise.{name}": TRIM for name in ("active", "blank_targets", "state_column", "date_column")},
    **{
        f"output.{name}": PAIR_FILES
        for name in [
            "refs_only",
            "component_scores",
            "exact_match_scores",
            "all_exact_matches",
            "highest_scores",
            "duplicates_count",
            "compare_results",
        ]
    },
}

# Timed in other sections, or with no bearing on a run of one generated list.
ELSEWHERE = (
    *("sources", "levels", "mode", "keys.dynamic", "grouping.share_drops", "codes.", "paging.location"),
    *("output.client", "output.job_name"),
    *(f"normalise.{name}" for name in ("modified_column", "recent_days", "force_column", "on_create", "check_on_save")),
)
FOR_COMPANIES = ("companies.", "rules.business.", "words.business_words.", "grouping.prevent_company_bridging")


class Variant(NamedTuple):
    name: str
    value: object
    kind: str  # of list
    beside: dict


def variants():
    for name, setting in catalogue().items():
        kind = "business" if name.startswith(FOR_COMPANIES) else "uk"
        beside = NEEDS.get(name, {}) | ({"levels": ["business"]} if kind == "business" else {})
        for value in _values(setting):
            yield Variant(name, value, kind, beside)


def untried():
    """The settings that nothing above gives a value."""
    return [name for name, setting in catalogue().items() if _is_tried_here(name) and not _values(setting)]


def _is_tried_here(name):
    repeats_another = name.endswith(".remove") or (name.startswith("rules.") and ".individual." not in name)
    return name in VALUES or not (repeats_another or name.startswith(ELSEWHERE))


def _values(setting):
    if not _is_tried_here(setting.name):
        return []
    if setting.name in VALUES:
        return VALUES[setting.name]
    if isinstance(setting.kind, BoolType):
        return [not setting.default]
    if isinstance(setting.default, tuple):
        return [[*setting.default, choice] for choice in setting.choices if choice not in setting.default]
    return [choice for choice in setting.choices if choice != setting.default]
