"""Each row's postal area, worked out once for all the rules that read it."""

from functools import partial

from workbench.core.coded import Coded
from workbench.engine.cache import derived
from workbench.engine.prepare.fields import Fields
from workbench.parsing.addresses.postcodes import postal_area


@derived
def postal_areas(fields: Fields) -> Coded:
    return fields.parsed.addresses.postcode.outward.map(partial(postal_area, locale=fields.parsed.locale))
