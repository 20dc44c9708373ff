"""Times with a zone, as text. Arrow could do it, but on Windows it has no table of the zones."""

from datetime import UTC, datetime, timedelta, tzinfo

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
# Python's dates run from the year 1 to 9999, and a zone may add or take a day.
_FIRST_MINUTE, _LAST_MINUTE = -1_035_590_000, 4_223_368_000


def zoned_text(times: pa.Array | pa.ChunkedArray) -> pa.Array | pa.ChunkedArray:
    """What the zone's clocks showed, then how far they were from UTC."""
    zone, unit = _zone(times.type.tz), times.type.unit
    ticks, a_second = times.cast(pa.int64()), int(np.timedelta64(1, "s") // np.timedelta64(1, unit))
    minutes = (np.asarray(ticks.fill_null(0)) // (60 * a_second)).clip(_FIRST_MINUTE, _LAST_MINUTE)
    distinct, places = np.unique(minutes, return_inverse=True)
    moments = [(_EPOCH + timedelta(minutes=minute)).astimezone(zone) for minute in distinct.tolist()]
    ahead = np.array([(moment.utcoffset() or timedelta()).total_seconds() for moment in moments], np.int64)
    _, firsts, kinds = np.unique(ahead, return_index=True, return_inverse=True)
    endings = pa.array(["Z" if zone is UTC else f"{moments[first]:%z}"[:5] for first in firsts], pa.string())
    clocks = pc.add(ticks, pa.array(ahead[places] * a_second)).cast(pa.timestamp(unit)).cast(pa.string())
    return pc.binary_join_element_wise(clocks, endings.take(kinds[places]), "")


def _zone(name: str) -> tzinfo:
    """An unknown zone's times are given in UTC, which is how they are stored."""
    try:
        return UTC if name == "UTC" else pa.scalar(0, pa.timestamp("s", name)).as_py().tzinfo
    except (LookupError, ValueError, OSError):
        return UTC
