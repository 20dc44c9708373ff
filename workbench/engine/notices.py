"""What the operator should know about a run, in words that hold no personal data."""

from collections.abc import Iterator, Sequence

from workbench.core.matching import Level
from workbench.engine.fields import Fields
from workbench.engine.normalise.stage import normalising_notices
from workbench.engine.result import LevelResult


def notices(fields: Fields, levels: Sequence[LevelResult]) -> Iterator[str]:
    yield from normalising_notices(fields.batch)
    if invalid := int(fields.parsed.addresses.postcode.invalid.sum()):
        yield f"Rows whose postcode is not valid for nationality {fields.parsed.nationality}: {invalid:,}."
    for level in levels:
        name, model = level.plan.level, level.plan.model
        if (
            name not in (Level.NAME_ONLY, Level.COMPANY_ONLY)
            and len(fields)
            and model.exact_score <= model.minimum_score
        ):
            yield (
                f"No pair can reach the {name} level's minimum score with these columns, so only exact keys can "
                "match. Check the columns' roles and the minimum, or choose a level that needs no address."
            )
        if uncompared := len(level.keys.uncompared):
            yield f"Rows never compared at the {name} level, being in large groups only: {uncompared:,}."
