import numpy as np
import pytest

from workbench.core.progress import Cancelled, Progress
from workbench.core.workers import thread_pool


def test_blocks_come_back_in_order_and_fill_their_part_of_the_progress():
    heard = []
    with thread_pool(3, Progress(lambda *report: heard.append(report))) as workers:
        assert workers.part(0.5, 1).map(str, range(4), "Counting") == ["0", "1", "2", "3"]
    assert heard == [("Counting", done) for done in (0.625, 0.75, 0.875, 1)]


def test_cancelling_a_task_stops_its_parts():
    progress = Progress()
    part = progress.part(0, 0.5).part(0, 0.5)
    progress.cancel()
    with pytest.raises(Cancelled), thread_pool(1, part) as workers:
        workers.map(str, range(4))


def test_a_blocks_error_reaches_the_caller():
    with pytest.raises(ValueError, match="two"), thread_pool(2, Progress()) as workers:
        workers.map(int, ["1", "two"])


def test_the_largest_blocks_start_first_and_still_come_back_in_order():
    started = []
    with thread_pool(1, Progress()) as workers:
        outputs = workers.map(lambda block: started.append(block) or block, ["b", "ccc", "aa"], size=len)
    assert (started, outputs) == (["ccc", "aa", "b"], ["b", "ccc", "aa"])


@pytest.mark.parametrize(("count", "chunks"), [(0, 1), (100, 1), (101, 2), (450, 5)])
def test_pairs_are_split_into_as_few_chunks_as_will_hold_them(count, chunks):
    pairs = np.arange(2 * count).reshape(2, count)
    with thread_pool(2, Progress()) as workers:
        split = workers.split(pairs, 100)
    assert len(split) == chunks
    assert np.array_equal(np.hstack(split), pairs)


def test_work_submitted_during_a_stream_does_not_wait_for_all_of_it():
    started = []
    with thread_pool(1, Progress()) as workers:
        stream = workers.stream(lambda chunk: started.append(chunk) or chunk, range(6))
        first = next(stream)
        workers.executor.submit(started.append, "other")
        assert [first, *stream] == [0, 1, 2, 3, 4, 5]
    assert started == [0, 1, "other", 2, 3, 4, 5]
