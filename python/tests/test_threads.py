"""Threads share a Pathfinder, and run while it works."""

import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import mazebench as mb
import numpy as np
import pytest

GRID = mb.generate("braid", 96, 80, density=0.3, seed=1)
QUERIES = np.random.default_rng(0).choice(np.argwhere(~GRID.walls), (1200, 2))


def test_threads_and_find_many_give_the_answers_of_one_thread():
    alone = mb.Pathfinder(GRID)
    costs = [alone.find(*query).cost for query in QUERIES]
    shared = mb.Pathfinder(GRID)
    with ThreadPoolExecutor(8) as threads:
        assert list(threads.map(lambda query: shared.find(*query, algorithm="hierarchy").cost, QUERIES)) == costs
    for threads in (None, 1, 3):
        assert [found.cost for found in shared.find_many(QUERIES, threads=threads)] == costs


@pytest.mark.parametrize(
    "work",
    [
        lambda finder: finder.find(*QUERIES[0], algorithm="dijkstra"),
        lambda finder: finder.prepare("hierarchy"),
        lambda finder: finder.distances(QUERIES[0]),
        lambda finder: finder.find_many(QUERIES[:8]),
    ],
)
def test_work_releases_the_gil(work):
    """Python is told never to switch threads by itself, so the other thread runs only if the work lets go."""
    finder, may_run, has_run = mb.Pathfinder(GRID), threading.Event(), []
    other = threading.Thread(target=lambda: has_run.append(may_run.wait()))
    usual = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        other.start()
        may_run.set()
        for _ in range(1_000_000):
            work(finder)
            if has_run:
                break
        assert has_run
    finally:
        sys.setswitchinterval(usual)
        other.join()
