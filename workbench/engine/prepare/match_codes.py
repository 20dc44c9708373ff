"""A value's match codes, one for each rule of a definition."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from msgspec.structs import replace

from workbench.core.arrays import first_of_each, number_rows
from workbench.core.coded import Coded
from workbench.core.progress import Progress
from workbench.core.roles import Role
from workbench.engine.batch import Batch
from workbench.engine.prepare.fields import Fields
from workbench.engine.prepare.match_code_tokens import coarsened, forename_code, token
from workbench.engine.prepare.prepared import prepare_batch
from workbench.locales import reading_as
from workbench.parsing.mailing_list import MailingList
from workbench.settings import expressions as ast
from workbench.settings.codes import CodeRule, Definition
from workbench.settings.normalise import Normalise
from workbench.settings.schema import Settings
from workbench.settings.sources import Source

DEFINITION_ROLES: dict[Definition, Role] = {
    "name": Role.FULL_NAME,
    "company": Role.COMPANY,
    "address": Role.ADDRESS,
    "date": Role.BIRTH_DATE,
}
_FIELD_DEFINITIONS: dict[str, Definition] = {
    "NormalisedName": "name",
    "Company": "company",
    "NormalisedCompany": "company",
    "AddressString": "address",
    "AddressKey": "address",
    "BirthDate": "date",
}
# Codes, in which a sound-alike is someone else.
_NEVER_COARSENED = ("Premise", "Flat", "POBox", "Post", "DeliveryPoint", "Phone", "Email", "Website", "Custom")
_SEPARATOR = "|"


def parsed_as(values: pa.Array, definition: Definition, settings: Settings, progress: Progress) -> Fields:
    """Values read by the engine's own parsers, as a list of one column."""
    mailing = MailingList("values", Source(""), pa.table({"value": values}), {"value": DEFINITION_ROLES[definition]})
    return prepare_batch(Batch([mailing]), replace(settings, normalise=Normalise()), progress).fields()


def code_by(rule: CodeRule, fields: Fields, definition: Definition, sensitivity: int) -> Coded:
    """Each row's code; blank if a token that the rule needs is. Blanks at the end are dropped, so rules share codes."""
    with reading_as(fields.parsed.locales):
        parts = [(token(fields, definition, name, sensitivity), optional) for name, optional in rule.parts]
        built = np.logical_and.reduce(
            [np.ones(len(fields), bool), *(part.filled for part, optional in parts if not optional)]
        )
        return _joined([part for part, _ in parts]).only(built)


def key_code(fields: Fields, value: ast.Value, column: Coded, sensitivity: int) -> Coded:
    """`MATCHCODE`: the code by the first rule of the definition that fits the field or column, else its sound."""
    with reading_as(fields.parsed.locales):
        definition = None
        if isinstance(value, ast.Field):
            definition = _FIELD_DEFINITIONS.get(value.name)
            if value.name in ("Forename", "Middle", "PartnerForename"):
                return forename_code(column, sensitivity, fields)
            if value.name.startswith(_NEVER_COARSENED) and not value.name.startswith("Phonetic"):
                return column
            if value.name == "Street":
                return token(fields, "address", "street", sensitivity)
        elif isinstance(value, ast.RawColumn):
            heading = value.heading.strip().casefold()
            roles = {
                role for one in fields.batch.lists for name, role in one.roles.items() if name.casefold() == heading
            }
            definition = next((name for name, role in DEFINITION_ROLES.items() if role in roles), None)
        if definition is None:
            return coarsened(column, sensitivity)
        rule = getattr(fields.coding.codes, definition)[0]
        if isinstance(value, ast.Field):
            return code_by(rule, fields, definition, sensitivity)
        distinct = parsed_as(column.values, definition, fields.coding, Progress())
        return code_by(rule, distinct, definition, sensitivity).take(column.codes)


def _joined(parts: Sequence[Coded]) -> Coded:
    numbers = number_rows([part.codes for part in parts])
    examples = first_of_each(numbers)
    text = pc.binary_join_element_wise(*(part.take(examples).text() for part in parts), _SEPARATOR)
    return Coded.of(pc.ascii_rtrim(text, _SEPARATOR)).take(numbers)
