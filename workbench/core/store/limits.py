"""How much a store may hold, and how it packs the rest."""

from dataclasses import dataclass

MEGABYTE = 1 << 20


@dataclass(frozen=True)
class Packing:
    compression: int = 0
    key_bits: int = 0


@dataclass(frozen=True)
class Limits:
    """Sizes are in bytes, and 0 is no limit."""

    block_rows: int = 65_536
    blocks_in: int = 4  # in flight while reading
    blocks_out: int = 4  # and while writing
    cache: int = 0  # of the blocks that are held as they are
    archive: Packing = Packing()
    threshold: int = 0  # of the whole process
    paging: Packing = Packing()
    paging_folder: str | None = None
    paging_limit: int = 0
