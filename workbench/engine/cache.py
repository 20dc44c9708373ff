"""What each remembered stage depends on, so that a re-run repeats only what a change touches.

A stage's output is remembered by its *owner*, the function's first argument: a batch, or the fields prepared from it.
Whatever changes the owner therefore repeats the stage too. Of the settings, a stage is shown only those that its entry
below names, and using any other raises an error.
"""

import inspect
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from functools import cache, wraps
from operator import attrgetter
from threading import RLock
from typing import Any, NoReturn, ParamSpec, TypeVar

from msgspec import structs

from workbench.core.matching import Level
from workbench.core.store.pageable import keep
from workbench.core.store.store import Store
from workbench.settings.schema import Settings
from workbench.settings.section import Section

P = ParamSpec("P")
T = TypeVar("T")


@dataclass(frozen=True, kw_only=True, eq=False)
class Stage:
    """`one_for_each` and `inputs` name arguments of the stage's function, or attributes of them."""

    one_for_each: str = ""  # an output is remembered for each value of this
    inputs: tuple[str, ...] = ()  # the stage is repeated when one of these changes
    settings: tuple[str, ...] = ()  # or one of these: a setting, or a whole table. {level} is `one_for_each`.


# Owned by a batch

NORMALISED = Stage(inputs=("options", "stamps", "today"), settings=("nationality", "words", "text.consider_casing"))
PARSED = Stage(
    settings=(
        *("nationality", "channel", "words", "companies", "text.consider_casing"),
        *("names.default_gender", "names.double_barrelled_lookup", "names.process_blank_surname"),
        *("names.parse_elements", "names.detect_inverse", "names.normalised_format"),
        *("addresses.verify_postcode", "addresses.street_line", "addresses.premise_first", "addresses.lines_to_scan"),
    )
)
FIELDS = Stage(inputs=("parsed",), settings=("compare", "keys.max_length", "nationality", "words", "codes"))

# Owned by the fields

BLOCKS = Stage(settings=(*PARSED.settings, *FIELDS.settings))
FORENAME_COMPARER = Stage(settings=("names",))
NAME_COMPARER = Stage(
    one_for_each="level",
    settings=(
        *("names", "rules.{level}.name_matrix", "rules.{level}.must_match_gender"),
        *("rules.{level}.must_match_suffix", "rules.{level}.must_match_joint_names"),
        "rules.business.company_matrix",  # for rows that name no person
    ),
)
COMPANY_COMPARER = Stage(one_for_each="level", settings=("rules.{level}.company_matrix",))
ADDRESS_COMPARER = Stage(one_for_each="level", settings=("addresses", "rules.{level}.constraints"))
MOVERS = Stage(one_for_each="level", inputs=("who",))
LEARNED_WEIGHTS = Stage(one_for_each="level", settings=("names", "addresses"))
KEY = Stage(one_for_each="text", settings=("keys.allow_blank",))
SIGNATURE = Stage(one_for_each="level", inputs=("compared",), settings=("rules.{level}.post",))
CANDIDATES = Stage(
    one_for_each="level",
    inputs=("keys", "scope"),
    settings=(
        *("mode", "keys.exact", "keys.fuzzy", "keys.allow_blank", "keys.dynamic"),
        *("large_groups.max_size", "large_groups.action", "large_groups.process_all_address_keys"),
        # The automatic exact key joins only rows that would match, so it depends on how they are compared.
        *(*NAME_COMPARER.settings, *COMPANY_COMPARER.settings, *ADDRESS_COMPARER.settings, *SIGNATURE.settings),
    ),
)
_SCORED_BY = ("matcher.comparers", "matcher.model.weights", "matcher.model.floor", "matcher.outweighing")
SCORES = Stage(one_for_each="matcher.level", inputs=("candidates", *_SCORED_BY))
LEADS = Stage(one_for_each="matcher.level", inputs=SCORES.inputs)
# Suppression searches several times. Its searches take the same turns in a re-run, as long as their hits are the same.
SEARCH_FOR_HITS = Stage(
    one_for_each="turn",
    inputs=("matcher.level", "keys", "scope", *_SCORED_BY),
    settings=tuple(dict.fromkeys(name.format(level=level) for level in Level for name in CANDIDATES.settings)),
)
SEARCH_FOR_VARIANTS = Stage(one_for_each="turn", inputs=("matcher.level", "scope", *_SCORED_BY))


class UndeclaredSetting(Exception):
    """A fault in the program: a stage used a setting that its `Stage` does not name."""


class Cache:
    """An owner's remembered outputs. Their `Paged` arrays go in the store."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._outputs: dict[tuple[Hashable, ...], tuple[object, Any]] = {}
        self._locks: dict[Hashable, RLock] = {}

    def output(self, name: tuple[Hashable, ...], depends_on: object, compute: Callable[[], T]) -> T:
        """The last output of this name, if `depends_on` is as it was. Threads that ask at once share one call."""
        with self._locks.setdefault(name, RLock()):
            if name not in self._outputs or self._outputs[name][0] != depends_on:
                self._outputs.pop(name, None)  # so that the two are not held at once
                self._outputs[name] = (depends_on, compute())
                held = self._store.block_count
                keep(self._outputs[name][1], self._store)
                if self._store.block_count != held:
                    self._store.relieve()
            output: T = self._outputs[name][1]
            return output

    def keep_only(self, *stages: Stage) -> None:
        """Forget every other output. No stage may be running."""
        self._outputs = {name: held for name, held in self._outputs.items() if name[0] in stages}


def remembered(stage: Stage) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """Makes a function a stage. Its first argument is the owner, which has a `cache`.

    Raises TypeError if it has an argument that `stage` does not name, other than `settings`, `workers` or `progress`.
    """

    def decorate(compute: Callable[P, T]) -> Callable[P, T]:
        signature = inspect.signature(compute)
        owner, *others = signature.parameters
        declared = {path.partition(".")[0] for path in (stage.one_for_each, *stage.inputs)}
        if undeclared := set(others) - declared - {"settings", "workers", "progress"}:
            raise TypeError(f"The stage {compute.__name__} does not declare {', '.join(sorted(undeclared))}.")

        @wraps(compute)
        def recall(*args: P.args, **kwargs: P.kwargs) -> T:
            arguments = signature.bind(*args, **kwargs).arguments
            each = _at(stage.one_for_each, arguments) if stage.one_for_each else None
            names = _setting_names(tuple(name.format(level=each) for name in stage.settings))
            values = {name: attrgetter(name)(arguments["settings"]) for name in names}
            for value in values.values():
                if isinstance(value, _Undeclared):  # by the stage that called this one
                    value.refuse()

            def afresh() -> T:
                shown = {"settings": _only(values)} if "settings" in arguments else {}
                function: Callable[..., T] = compute
                return function(**(arguments | shown))

            held: Cache = arguments[owner].cache
            return held.output((stage, each), ([_at(path, arguments) for path in stage.inputs], values), afresh)

        return recall

    return decorate


def derived(compute: Callable[P, T]) -> Callable[P, T]:
    """A cached attribute of the first argument, which has a `cache`. Any further arguments say which one.

    It is worked out once, whichever threads ask, and so may read nothing but its arguments.
    """

    @wraps(compute)
    def recall(*args: P.args, **kwargs: P.kwargs) -> T:
        held: Cache = attrgetter("cache")(args[0])
        return held.output((compute, *args[1:], *kwargs.items()), None, lambda: compute(*args, **kwargs))

    return recall


class _Undeclared:
    """Stands in the place of a setting that a stage may not use."""

    def __init__(self, name: str) -> None:
        self._name = name

    def refuse(self, *_: object) -> NoReturn:
        raise UndeclaredSetting(f"A stage uses {self._name}. Add that to its entry in {__name__}.")

    __bool__ = __eq__ = __lt__ = __le__ = __gt__ = __ge__ = __hash__ = __index__ = __iter__ = __str__ = refuse


def _at(path: str, arguments: dict[str, Any]) -> Any:
    name, _, attribute = path.partition(".")
    return attrgetter(attribute)(arguments[name]) if attribute else arguments[name]


@cache
def _setting_names(declared: tuple[str, ...]) -> tuple[str, ...]:
    """With each table replaced by the settings in it."""

    def within(name: str) -> Iterator[str]:
        if isinstance(value := attrgetter(name)(Settings()), Section):
            for field in value.__struct_fields__:
                yield from within(f"{name}.{field}")
        else:
            yield name

    return tuple(name for one in declared for name in within(one))


def _only(values: dict[str, Any], prefix: str = "") -> Any:
    """A table of settings with these values, in which every other setting is undeclared."""
    shown, inner = {}, defaultdict[str, dict[str, Any]](dict)
    for name, value in values.items():
        field, dot, rest = name.partition(".")
        if dot:
            inner[field][rest] = value
        else:
            shown[field] = value
    for field, own in inner.items():
        shown[field] = _only(own, f"{prefix}{field}.")
    return structs.replace(_undeclared(prefix), **shown)


@cache
def _undeclared(prefix: str) -> Any:
    """The table whose settings have this prefix, with every one undeclared."""
    table: Any = attrgetter(prefix[:-1])(Settings()) if prefix else Settings()
    return type(table)(
        **{
            field: _undeclared(f"{prefix}{field}.") if isinstance(default, Section) else _Undeclared(prefix + field)
            for field, default in structs.asdict(table).items()
        }
    )
