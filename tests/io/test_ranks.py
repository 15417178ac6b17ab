import itertools
import threading

from voicear_io.ranks import map_over_ranks


def test_threads_work_side_by_side_keep_the_order_and_read_little_ahead():
    items, together = itertools.count(), threading.Barrier(3)

    def work(item):
        if item < 3:
            together.wait(timeout=60)
        return -item

    results = list(itertools.islice(map_over_ranks(work, items, threads=3), 50))
    assert results == [(item, -item) for item in range(50)]
    assert next(items) < 100
