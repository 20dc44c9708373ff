"""Normalisation rules, the state that they keep, and blocking keys."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Annotated, Literal, get_args, get_type_hints

from msgspec import Meta, defstruct, structs

from workbench.core.errors import SettingError
from workbench.core.roles import Role
from workbench.settings.section import Section, about

COUNTRIES = "countries"
MAX_BLOCKING_KEYS = MAX_INPUTS = 3
MAX_INPUT_LENGTH = 99

RuleType = Literal["lookup", "e164", "postcode", "trim", "case", "replace", "standardise"]
# The options that only one type of rule reads.
RULE_OPTIONS = {"table": "lookup", "case": "case", "find": "replace", "replacement": "replace", "regex": "replace"}


class Rule(Section, frozen=True):
    type: Annotated[RuleType, about("Rule", "What the rule does to each value.")]
    source: Annotated[str, about("Read from", "The column that the rule reads.")]
    target: Annotated[
        str, about("Write to", "The column for the result, new or existing; by default, the one that is read.")
    ] = ""
    role: Annotated[
        Role | None,
        about("Match it as", "What the result counts as in matching; by default, the role that its column has."),
    ] = None
    table: Annotated[
        str, about("Table", "countries, or a file whose first column holds values and whose second holds results.")
    ] = ""
    case: Annotated[Literal["proper", "upper", "lower"], about("Case", "The capitals to give the text.")] = "proper"
    find: Annotated[str, about("Find", "The text to replace, wherever it stands in the value.")] = ""
    replacement: Annotated[str, about("Replace with", r"The new text. After a pattern, \1 is its first group.")] = ""
    regex: Annotated[bool, about("Find a pattern", "Read Find as a regular expression.")] = False

    @property
    def written(self) -> str:
        return self.target or self.source

    @property
    def file(self) -> str:
        """The path of a lookup's table, if that is a file."""
        return "" if self.table.lower() == COUNTRIES else self.table

    def __str__(self) -> str:
        return f"{self.type} of {self.source}" + (f" into {self.target}" if self.written != self.source else "")


class BlockingKey(Section, frozen=True):
    column: Annotated[str, about("Write the key to", "The column for the key.")]
    inputs: Annotated[
        tuple[tuple[str, Annotated[int, Meta(ge=1, le=MAX_INPUT_LENGTH)]], ...],
        about("Made from", "Up to three columns or fields, each with the number of its letters and digits to take."),
    ]
    strict: Annotated[bool, about("Whole keys only", "Make no key unless every part is full length or padded.")] = False
    padding: Annotated[bool, about("Pad short parts", "Fill out a short part with _. A blank one stays blank.")] = False
    complete_column: Annotated[
        str, about("Mark whole keys in", "A column that is given true where the key has all its parts.")
    ] = ""
    group_column: Annotated[
        str, about("Number the blocks in", "A column that is given one number for all the rows with the same key.")
    ] = ""

    @property
    def columns(self) -> list[str]:
        return [name for name in (self.column, self.complete_column, self.group_column) if name]


class Normalise(Section, frozen=True):
    active: Annotated[bool, about("Apply these rules", "Turn this off to match the lists as they came.")] = True
    rules: Annotated[
        tuple[Rule, ...],
        about("Rules", "Applied in order before matching. They reach the printer's file, but not the cleaned list."),
    ] = ()
    country_column: Annotated[
        str,
        about(
            "Take the country from",
            "The column that phone and postcode rules read; by default, the list's country column.",
        ),
    ] = ""
    blank_targets: Annotated[
        bool,
        about(
            "Clear the old result when a value is blank",
            "Where a rule reads a blank, empty the column that it writes to.",
        ),
    ] = False
    blocking_keys: Annotated[
        tuple[BlockingKey, ...],
        about(
            "Blocking keys", "Up to three keys made of the starts of columns. They replace the automatic fuzzy keys."
        ),
    ] = ()
    state_column: Annotated[
        str, about("Mark done rows in", "A column that is given true for each row that the rules were applied to.")
    ] = ""
    date_column: Annotated[
        str,
        about("Put the date done in", "A column that is given the time at which the rules were applied to each row."),
    ] = ""
    all_records: Annotated[
        bool,
        about("Redo rows that are marked done", "Turn this off to skip the rows that an earlier export marked done."),
    ] = True
    modified_column: Annotated[
        str, about("Date last changed is in", "The column that says when each row last changed.")
    ] = ""
    recent_days: Annotated[
        int, about("Only if changed within (days)", "1 is today or yesterday. 0 is any time.", 0, 36_500)
    ] = 0
    force_column: Annotated[
        str,
        about(
            "Always redo rows flagged in",
            "A true in this column has the row done again, whatever its mark or date. The flag is then cleared.",
        ),
    ] = ""
    on_create: Annotated[
        bool, about("Apply the rules to rows that I add", "A row added in the grid is done, whatever its mark or date.")
    ] = True
    check_on_save: Annotated[
        bool,
        about(
            "Redo a row after I edit it", "Editing a column that a rule or key reads takes away the row's done mark."
        ),
    ] = True

    def for_list(self, own: "ListNormalise | None") -> "Normalise":
        """These settings under one list's overrides."""
        given = structs.asdict(own) if own else {}
        return structs.replace(self, **{name: value for name, value in given.items() if value is not None})

    @property
    def targets(self) -> list[str]:
        return [rule.written for rule in self.rules]

    @property
    def columns(self) -> list[str]:
        """Every column that normalisation writes."""
        stamps = [self.state_column, self.date_column, self.force_column]
        keys = [name for key in self.blocking_keys for name in key.columns]
        return list(dict.fromkeys(filter(None, [*self.targets, *stamps, *keys])))


NO_RULES = Normalise()

if TYPE_CHECKING:
    ListNormalise = Normalise
else:
    # The same settings for one list, where None follows the job's.
    ListNormalise = defstruct(
        "ListNormalise",
        [
            (name, Annotated[hint | None, about(get_args(hint)[1].title, get_args(hint)[1].description)], None)
            for name, hint in get_type_hints(Normalise, include_extras=True).items()
            if name in Normalise.__struct_fields__
        ],
        bases=(Section,),
        module=__name__,
    )


def with_table_paths(options: Normalise, change: Callable[[str], str]) -> Normalise:
    if not options.rules:
        return options
    rules = tuple(structs.replace(rule, table=change(rule.file)) if rule.file else rule for rule in options.rules)
    return structs.replace(options, rules=rules)


def validate_normalise(options: Normalise, prefix: str) -> None:
    for place, rule in enumerate(options.rules):
        _validate_rule(rule, f"{prefix}.rules.{place}")
    _validate_blocking_keys(options.blocking_keys, options.targets, f"{prefix}.blocking_keys")
    for name in options.columns:
        if name.startswith("dedupe_"):
            raise SettingError(prefix, f"{name} cannot be written: names that start with dedupe_ are the outputs' own.")


def validate_row_choice(options: Normalise, prefix: str) -> None:
    if not options.all_records and not options.state_column:
        raise SettingError(f"{prefix}.all_records", "it can be off only with a state_column, which tells what is done.")
    if options.recent_days and not options.modified_column:
        raise SettingError(f"{prefix}.recent_days", "it needs a modified_column, which tells when each row changed.")


def _validate_rule(rule: Rule, name: str) -> None:
    plain = Rule(rule.type, rule.source)
    if not rule.source.strip():
        raise SettingError(f"{name}.source", "name the column that the rule reads.")
    for option, reader in RULE_OPTIONS.items():
        if rule.type != reader and getattr(rule, option) != getattr(plain, option):
            raise SettingError(f"{name}.{option}", f"only a {reader} rule has this.")
    if rule.type == "lookup" and not rule.table:
        raise SettingError(f"{name}.table", f'a lookup needs a table: "{COUNTRIES}", or a file.')
    if rule.type == "replace" and not rule.find:
        raise SettingError(f"{name}.find", "a replace rule needs the text to find.")


def _validate_blocking_keys(keys: Sequence[BlockingKey], targets: list[str], name: str) -> None:
    if len(keys) > MAX_BLOCKING_KEYS:
        raise SettingError(name, f"there may be at most {MAX_BLOCKING_KEYS} blocking keys.")
    taken = {column.casefold() for column in [*targets, *(column for key in keys for column, _ in key.inputs)]}
    for place, key in enumerate(keys):
        if not key.column.strip():
            raise SettingError(f"{name}.{place}.column", "name the column that receives the key.")
        if not 1 <= len(key.inputs) <= MAX_INPUTS:
            raise SettingError(f"{name}.{place}.inputs", f"a blocking key has 1 to {MAX_INPUTS} inputs.")
        for column in key.columns:
            if column.casefold() in taken:
                raise SettingError(f"{name}.{place}", f"a rule or key already uses {column}. Choose another name.")
            taken.add(column.casefold())
