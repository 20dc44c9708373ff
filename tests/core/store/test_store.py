import gc
import os
import threading
import time
from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from workbench.core.progress import Progress
from workbench.core.store import store as store_module
from workbench.core.store.limits import Limits, Packing
from workbench.core.store.pageable import Pageable, Paged, keep, paged_property
from workbench.core.store.paging_file import PagingError, PagingFile
from workbench.core.store.sealing import Sealer
from workbench.core.store.store import Store
from workbench.core.store.tables import same_cells, stored
from workbench.core.store.watching import watching

NAMES = pa.table({"Name": [f"Wendy Okafor {row}" for row in range(1000)], "Town": ["Llandudno"] * 1000})
FULL = Limits(block_rows=100, threshold=1)


def written(store):
    return store.file.read(0, store.file.size)


def moved(limits, table=NAMES):
    held = stored(table, store := Store(limits))
    store.relieve()
    return store, held


def in_memory(store):
    return sum(block.value is not None for block in store.blocks)


def test_cells_that_fit_are_neither_copied_nor_written():
    store, table = moved(Limits(block_rows=100, threshold=1 << 50, cache=1 << 30))
    assert store.file is None and not any(block.pieces for block in store.blocks)
    assert table["Name"].chunk(3).buffers()[2].address == NAMES["Name"].chunk(0).buffers()[2].address


@given(
    st.lists(st.text(max_size=5), min_size=1, max_size=30),
    st.integers(1, 9),
    st.integers(0, 32),
    st.none() | st.integers(0, 32),
)
def test_a_paged_table_reads_like_the_table(cells, rows, offset, length):
    table = pa.table({"a": cells, "b": cells[::-1]})
    _, held = moved(replace(FULL, block_rows=rows, paging=Packing(1, 256)), table)
    assert held.slice(offset, length).to_pylist() == table.slice(offset, length).to_pylist()
    assert held.take(np.array([len(cells) - 1, 0])) == table.take([len(cells) - 1, 0])
    assert held.remove_column(0).add_column(1, "c", table["a"]).slice().to_pydict() == {"b": cells[::-1], "c": cells}
    assert same_cells(held, table) and not same_cells(held, table.slice(1))


def test_a_row_reads_back_only_its_own_blocks():
    store, table = moved(FULL)
    assert (len(store.blocks), in_memory(store)) == (20, 0)
    assert table.slice(250, 1).to_pylist() == [{"Name": "Wendy Okafor 250", "Town": "Llandudno"}]
    assert in_memory(store) == 2


def test_the_least_recently_used_blocks_are_archived_until_the_cache_fits():
    store = Store(Limits(cache=2500, archive=Packing(1)))
    blocks = [store.put(np.full(1000, number, np.int8)) for number in range(4)]
    blocks[0].get()
    store.relieve()
    assert [block.value is None for block in blocks] == [False, True, True, False]
    assert store.file is None and 0 < blocks[1].archived_size < 100
    assert blocks[2].get().tolist() == [2] * 1000


def test_archived_blocks_are_paged_under_the_paging_files_own_key():
    store, table = moved(Limits(block_rows=100, cache=1))
    store.set_limits(replace(FULL, paging=Packing(0, 128)))
    store.relieve()
    assert all(block.is_paged and not block.archived_size for block in store.blocks)
    assert b"Okafor" not in written(store) and table.slice() == NAMES


def test_a_block_in_use_stays_until_it_is_idle_and_is_written_once(monkeypatch):
    store, table = moved(FULL)
    size, _ = store.file.size, table["Name"]
    store.relieve()
    assert in_memory(store) == 10
    monkeypatch.setattr(store_module, "WORKING_SECONDS", 0)
    store.relieve()
    assert (in_memory(store), store.file.size) == (0, size)


def test_reading_alone_keeps_to_the_limits(monkeypatch):
    monkeypatch.setattr(store_module, "WORKING_SECONDS", 0)
    monkeypatch.setattr(store_module, "_SECONDS_BETWEEN_SWEEPS", 0)
    store, table = moved(FULL)
    for row in range(0, 1000, 100):
        table.slice(row, 1)
    assert in_memory(store) == 1


def test_the_space_of_forgotten_blocks_is_used_again():
    store, table = moved(FULL)
    store.set_limits(replace(FULL, paging_limit=store.file.size))
    for _ in range(3):
        del table
        gc.collect(0)
        table = stored(NAMES, store)
        store.relieve()
    assert table.slice() == NAMES


@given(st.lists(st.integers(-9, 40), max_size=40))
def test_extents_never_overlap(steps):
    file, held = PagingFile(None), []
    for number, step in enumerate(steps):
        if step > 0:
            held.append((data := bytes([number]) * step, file.write(data, 0)))
        elif held:
            held.pop(step % len(held))
    assert all(extent.read() == data for data, extent in held)


def test_past_the_limit_no_block_is_lost():
    table = stored(NAMES, store := Store(replace(FULL, paging_limit=10_000)))
    with pytest.raises(PagingError, match="limit"):
        store.relieve()
    assert 0 < store.file.size <= 10_000 and table.slice() == NAMES


@pytest.mark.parametrize("bits", [128, 192, 256])
def test_sealed_bytes_open_only_unaltered_and_under_their_own_key(bits):
    sealer, plain = Sealer(0, bits), pa.py_buffer(b"Wendy Okafor")
    sealed = sealer.seal(plain)
    assert len(sealer._key) * 8 == bits and sealed != sealer.seal(plain)
    assert sealer.unseal(sealed, plain.size) == plain
    for opener, data in (Sealer(0, bits), sealed), (sealer, sealed[:-1] + bytes([sealed[-1] ^ 1])):
        with pytest.raises(ValueError, match="altered"):
            opener.unseal(data, plain.size)


def test_a_damaged_paging_file_is_reported():
    store, table = moved(replace(FULL, paging=Packing(1, 256)))
    os.ftruncate(store.file._file.fileno(), 50)
    with pytest.raises(PagingError, match="cannot be read back"):
        table.slice()


@pytest.mark.parametrize("count", [1, 3])
@pytest.mark.parametrize(("step", "buffer"), [("seal", "blocks_out"), ("unseal", "blocks_in")])
def test_the_buffers_set_how_many_blocks_are_in_flight(monkeypatch, step, buffer, count):
    threads, together, original = set(), threading.Barrier(count, timeout=20), getattr(Sealer, step)

    def watched(*arguments):
        threads.add(threading.get_ident())
        together.wait()
        return original(*arguments)

    monkeypatch.setattr(Sealer, step, watched)
    _, table = moved(replace(FULL, **{buffer: count}), NAMES.select(["Name"]).slice(0, 900))
    assert len(table["Name"]) == 900 and len(threads) == count


@dataclass(frozen=True)
class Column(Pageable):
    codes: Paged[np.ndarray]
    few: Paged[np.ndarray]

    @paged_property
    def halves(self):
        return self.codes // 2, self.codes % 2


@dataclass
class Stage:
    columns: dict


def test_the_long_arrays_within_an_output_are_paged_once_each():
    store, codes = Store(FULL), np.arange(1000).reshape(-1, 2)[::2]
    first, second = Column(codes, np.arange(3)), Column(codes, np.arange(4))
    keep([Stage({"a": first}), second], store)
    assert len(first.halves) == 2
    store.relieve()
    assert (len(store.blocks), in_memory(store)) == (3, 0)
    assert second.codes is codes
    expected = codes.copy()
    del codes
    for block in store.blocks:
        block.value = None
    assert first.codes is second.codes and np.array_equal(first.codes, expected)
    assert np.array_equal(first.halves[0] * 2 + first.halves[1], expected) and not hasattr(first, "other")


def test_a_silent_stage_is_paged_too_and_fails_at_its_next_report():
    table = stored(NAMES, store := Store(replace(FULL, paging_limit=10_000)))
    with watching(store, Progress()) as progress:
        while store.file is None:
            time.sleep(0.01)
        with pytest.raises(PagingError):
            progress.report("Comparing rows", 0.5)
    assert table.slice() == NAMES
