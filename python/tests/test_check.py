"""`check` on live functions and on files."""

import functools
import linecache
import threading
from collections import deque
from pathlib import Path

import mazebench as mb
import pytest


def bfs(grid, start, goal, ending="none"):
    paths, queue = {start: [start]}, deque([start])
    while queue:
        row, column = here = queue.popleft()
        if here == goal:
            return paths[goal]
        for r, c in ((row + 1, column), (row - 1, column), (row, column + 1), (row, column - 1)):
            if 0 <= r < len(grid) and 0 <= c < len(grid[0]) and grid[r][c] != "<b>" and (r, c) not in paths:
                paths[r, c] = [*paths[here], (r, c)]
                queue.append((r, c))
    if ending == "nearest":
        return paths[min(paths, key=lambda cell: abs(cell[0] - goal[0]) + abs(cell[1] - goal[1]))]
    if ending == "last":
        return paths[here]
    raise LookupError("no path")


def test_partial_paths_are_held_to_the_nearest_cell():
    mb.check(functools.partial(bfs, ending="nearest"), nearest=True).assert_passed()

    def careless(grid, start, goal):
        return bfs(grid, start, goal, "last")

    report = mb.check(careless, nearest=True, save="failure.txt")
    assert report.causes == ["not-nearest"]
    failure = report.counterexample
    right = mb.Pathfinder(failure.grid, moves="four").find(failure.start, failure.goal, nearest=True)
    assert failure.path[-1].tolist() != right.path[-1].tolist()
    assert not mb.check(careless, nearest=True, replay="failure.txt")
    with pytest.raises(AssertionError, match="closer to the goal"):
        report.assert_passed()
    # The report quotes the solver's mark for a wall.
    assert "<b>" in repr(report) and "<b>" not in report._repr_html_()


def test_a_function_of_a_notebook_is_quoted_where_it_crashes():
    cell = """
import functools
@functools.lru_cache(None)
def share(count):
    return 1 / count
def find_path(grid, start, goal):
    share(len(grid) - 1)
    return bfs(grid, start, goal) if grid[start[0]][start[1]] != "<b>" else None
"""
    # This is how IPython runs a cell.
    linecache.cache["<cell-1>"] = (len(cell), None, cell.splitlines(keepends=True), "<cell-1>")
    names = {"__name__": "__main__", "bfs": functools.partial(bfs, ending="last")}
    exec(compile(cell, "<cell-1>", "exec"), names)  # noqa: S102
    assert "cell.py:5: `return 1 / count`" in " ".join(repr(mb.check(names["find_path"])).split())
    assert not list(Path().iterdir())


def test_a_solver_that_hangs_is_stopped():
    def hangs(grid, start, goal):
        while start == goal:
            pass
        return bfs(grid, start, goal)

    assert mb.check(hangs, timeout=0.05).causes == ["start-is-goal"]


def test_what_cannot_be_checked_raises():
    lock = threading.Lock()
    with pytest.raises(TypeError, match="cannot be sent"):
        mb.check(lambda grid, start, goal: lock)
    Path("empty.py").write_text("")
    with pytest.raises(ValueError, match=r"empty\.py"):
        mb.check(Path("empty.py"))
