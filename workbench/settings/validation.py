"""The checks that types alone cannot make."""

from collections.abc import Iterator
from contextlib import contextmanager

from workbench.core.errors import ExpressionError, SettingError
from workbench.core.matching import COMPONENTS_OF, Level
from workbench.settings.codes import validate_codes
from workbench.settings.grammar import parse_condition, parse_key, parse_value
from workbench.settings.matrices import cell_index
from workbench.settings.normalise import validate_normalise, validate_row_choice
from workbench.settings.output.mailing import validate_mailing
from workbench.settings.rules import LevelRules, rule_applies
from workbench.settings.schema import Keys, Settings

MAX_KEYS = 30


def validate(settings: Settings) -> None:
    if settings.levels is not None and (not settings.levels or len(set(settings.levels)) < len(settings.levels)):
        raise SettingError("levels", "name at least one level, and each only once.")
    for index, source in enumerate(settings.sources):
        if source.role != "suppress" and source.level not in (None, Level.INDIVIDUAL, *(settings.levels or ())):
            raise SettingError(f"sources.{index}.level", 'only a list with role = "suppress" has a level of its own.')
    _validate_keys(settings.keys)
    validate_codes(settings.codes)
    validate_mailing(settings.mailing)
    own = {f"sources.{index}.normalise": one.normalise for index, one in enumerate(settings.sources) if one.normalise}
    for name, overrides in {"normalise": None, **own}.items():
        validate_normalise(options := settings.normalise.for_list(overrides), name)
        # Every list may name its own state column, and then the job need not.
        if overrides or not own or len(own) < len(settings.sources):
            validate_row_choice(options, name)
    for priority in settings.grouping.master_priorities:
        with blaming("grouping.master_priorities"):
            parse_condition(priority.when)
    for preference in settings.grouping.prefer:
        if bool(preference.highest.strip()) == bool(preference.lowest.strip()):
            raise SettingError("grouping.prefer", "each entry names a field or column as either highest or lowest.")
        with blaming("grouping.prefer"):
            parse_value(preference.expression)
    for level in Level:
        _validate_rules(level, settings.rules.of(level))


@contextmanager
def blaming(setting: str) -> Iterator[None]:
    """Report a bad expression as a fault of this setting. The `ExpressionError` stays as its cause."""
    try:
        yield
    except ExpressionError as error:
        raise SettingError(setting, str(error)) from error


def _validate_keys(keys: Keys) -> None:
    for name, texts in ("keys.exact", keys.exact or ()), ("keys.fuzzy", keys.fuzzy or ()):
        if len(texts) > MAX_KEYS:
            raise SettingError(name, f"there may be at most {MAX_KEYS} keys.")
        for text in texts:
            with blaming(name):
                key = parse_key(text)
            if keys.allow_blank and any(part.optional for part in key.parts):
                raise SettingError(
                    name, f"{text} has a field in [ ] while keys.allow_blank is on. Use one or the other."
                )


def _validate_rules(level: Level, rules: LevelRules) -> None:
    prefix, defaults = f"rules.{level}", LevelRules()
    for name in rules.__struct_fields__:
        # Turning off what is never applied asks for nothing that the level cannot do.
        if not rule_applies(level, name) and (value := getattr(rules, name)) and value != getattr(defaults, name):
            raise SettingError(f"{prefix}.{name}", f"the {level} level never compares this.")
    for name in "weights", "thresholds":
        for component in getattr(rules, name):
            if component not in COMPONENTS_OF[level]:
                raise SettingError(f"{prefix}.{name}.{component}", f"the {level} level never compares this.")
    for rule in rules.post:
        with blaming(f"{prefix}.post"):
            parse_condition(rule.when, pairs=True)
    for name in "name_matrix", "company_matrix":
        for cell in getattr(rules, name):
            try:
                cell_index(cell)
            except ValueError as error:
                raise SettingError(f"{prefix}.{name}", str(error)) from None
