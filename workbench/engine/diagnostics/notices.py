"""What the operator should know about a run, in words that hold no personal data."""

from collections.abc import Iterator, Sequence

from workbench.engine.levels import describe_level
from workbench.engine.planning import suppression_level
from workbench.engine.prepare.fields import Fields
from workbench.engine.result import LevelResult
from workbench.settings.schema import Settings


def notices(fields: Fields, levels: Sequence[LevelResult], settings: Settings) -> Iterator[str]:
    yield from fields.normalised.notices()
    yield from _incomplete_suppressors(fields, settings)
    if invalid := int(fields.parsed.addresses.postcode.invalid.sum()):
        yield f"Rows whose postcode is not valid for nationality {fields.parsed.nationality}: {invalid:,}."
    for level in levels:
        name, model = level.plan.level, level.plan.model
        if describe_level(name).compares_place and len(fields) and model.exact_score <= model.minimum_score:
            yield (
                f"No pair can reach the {name} level's minimum score with these columns, so only exact keys can "
                "match. Check the columns' roles and the minimum, or choose a level that needs no address."
            )
        if uncompared := len(level.keys.uncompared):
            yield f"Rows never compared at the {name} level, being in large groups only: {uncompared:,}."


def _incomplete_suppressors(fields: Fields, settings: Settings) -> Iterator[str]:
    batch = fields.batch
    for index, one in enumerate(batch.lists):
        if one.source.role != "suppress":
            continue
        level = suppression_level(one, batch, settings)
        needs = describe_level(level).needs
        if needs.field and not settings.keys.exact:
            filled = fields.coded(needs.field).filled[batch.starts[index] : batch.starts[index + 1]]
            if lacking := int((~filled).sum()):
                yield (
                    f"Rows of the suppression list {one.name} with no {needs.field_word}, which may suppress no one "
                    f"at the {level} level: {lacking:,}."
                )
