"""`check` on live functions and on files."""

import functools
import linecache
import sys
import threading
import types
from collections import deque
from pathlib import Path

import mazebench as mb
import pytest

# A whole check takes seconds, so most of these tests replay one query. The manual's example runs a whole one.
ONE_CELL = "map 1 1 four 1\n.\nquery 0 0 0 0\n"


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


def test_a_replay_holds_a_partial_path_to_the_nearest_cell():
    Path("failure.txt").write_text("map 3 2 four 1\n..#\n..#\nquery 0 0 2 0\n")
    flags = {"nearest": True, "replay": "failure.txt"}
    mb.check(functools.partial(bfs, ending="nearest"), **flags).assert_passed()

    report = mb.check(lambda grid, start, goal: bfs(grid, start, goal, "last"), **flags)
    failure = report.counterexample
    assert (failure.goal, failure.path[-1].tolist(), failure.optimal_path[-1].tolist()) == ((0, 2), [1, 1], [0, 1])
    with pytest.raises(AssertionError, match=r"\(0, 1\) is closer to the goal"):
        report.assert_passed()
    # The report quotes the solver's mark for a wall.
    assert "<b>" in repr(report) and "<b>" not in report._repr_html_()


def test_a_function_of_a_notebook_is_quoted_where_it_crashes(monkeypatch, tmp_path):
    cell = """
import functools
@functools.lru_cache(None)
def share(count):
    return 1 / count
def find_path(grid, start, goal):
    share(len(grid) - 1)
    return bfs(grid, start, goal)
"""
    # This is how IPython runs a cell.
    linecache.cache["<cell-1>"] = (len(cell), None, cell.splitlines(keepends=True), "<cell-1>")
    names = {"__name__": "__main__", "bfs": bfs}
    exec(compile(cell, "<cell-1>", "exec"), names)  # noqa: S102
    monkeypatch.setitem(sys.modules, "__main__", types.ModuleType("__main__"))
    monkeypatch.chdir(Path(__file__).parent)
    failure = tmp_path / "failure.txt"
    failure.write_text(ONE_CELL)
    report = mb.check(names["find_path"], replay=failure)
    assert "cell.py:5: `return 1 / count`" in " ".join(repr(report).split())


def test_a_solver_that_hangs_is_stopped():
    def hangs(grid, start, goal):
        while len(grid) == 1:
            pass
        return bfs(grid, start, goal)

    Path("failure.txt").write_text(ONE_CELL)
    assert "timeout" in repr(mb.check(hangs, timeout=0.5, replay="failure.txt"))


def test_what_cannot_be_checked_raises():
    lock = threading.Lock()
    with pytest.raises(TypeError, match="cannot be sent"):
        mb.check(lambda grid, start, goal: lock)
    with pytest.raises(ValueError, match=r"Check a function of \(grid, start, goal\)") as refusal:
        mb.check(lambda grid, start, goal: None)
    assert "glue" not in str(refusal.value) and ".py" not in str(refusal.value)
    Path("empty.py").write_text("")
    with pytest.raises(ValueError, match=r"empty\.py"):
        mb.check(Path("empty.py"))
