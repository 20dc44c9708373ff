"""Each row's postal area, worked out once for all the rules that read it."""

from functools import partial

from workbench.core.arrays import flags_at
from workbench.core.coded import Coded
from workbench.engine.cache import derived
from workbench.engine.prepare.fields import Fields
from workbench.parsing.addresses.postcodes import postal_area


@derived
def postal_areas(fields: Fields) -> Coded:
    outward = fields.parsed.addresses.postcode.outward
    areas = outward.map(partial(postal_area, locale=fields.parsed.locale))
    for locale, rows in fields.parsed.rows_by_locale.items():
        if locale.postcode.area_digits != fields.parsed.locale.postcode.area_digits:
            own = outward.only(flags_at(rows, len(outward))).map(partial(postal_area, locale=locale))
            areas = own.otherwise(areas)
    return areas
