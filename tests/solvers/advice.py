"""Whether the advice of `check` works: `python3 advice.py MAZEBENCH`.

For each cause, one fault is put into a sound A*. The check must name that cause alone, and its fix must have the quoted
words. The source is then changed as those words say, and must pass.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import unittest
from functools import cache
from pathlib import Path

MAZEBENCH = os.path.abspath(sys.argv.pop(1))
SOUND = """
import heapq
import math

STEPS = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)]

def heuristic(cell, goal):
    dx, dy = abs(cell[0] - goal[0]), abs(cell[1] - goal[1])
    return math.hypot(dx, dy)

def neighbours(grid, cell):
    width, height = len(grid[0]), len(grid)
    for dx, dy in STEPS:
        x, y = cell[0] + dx, cell[1] + dy
        if 0 <= x < width and 0 <= y < height and grid[y][x] != 1:
            yield (x, y), math.hypot(dx, dy)

def way_back(parents, cell):
    path = [cell]
    while path[-1] in parents:
        path.append(parents[path[-1]])
    return path[::-1]

def find_path(grid, start, goal):
    queue, g, parents, closed = [(0, start)], {start: 0}, {}, {}
    while queue:
        cell = heapq.heappop(queue)[1]
        if cell in closed:
            continue
        closed[cell] = True
        if cell == goal:
            return way_back(parents, goal)
        for other, step in neighbours(grid, cell):
            total = g[cell] + step
            if other not in closed and total < g.get(other, math.inf) - 1e-9:
                g[other], parents[other] = total, cell
                heapq.heappush(queue, (total + heuristic(other, goal), other))
    return None
"""
PUSH = "heapq.heappush(queue, (total + heuristic(other, goal), other))"
RETURN = "return way_back(parents, goal)"
BOUNDS = "0 <= x < width and 0 <= y < height"
IS_CHEAPER = "other not in closed and total < g.get(other, math.inf) - 1e-9"
# With eight moves, the mistakes of a faulty heap often cannot be foretold, and its cause is then `unknown`.
FOUR_MOVES = {", (1, 1), (-1, 1), (-1, -1), (1, -1)": ""}
NODES = """
class Node:
    def __init__(self, cell):
        self.cell, self.f = cell, 0
    def __lt__(self, other):
        return self.f < other.f
"""


def edited(source, edits):
    for old, new in edits.items():
        assert source.count(old) == 1, old
        source = source.replace(old, new)
    return source


@cache
def check(source, *flags):
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "search.py").write_text(source)
        command = [MAZEBENCH, "check", "--json", *flags, "search.py:find_path"]
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    assert done.returncode in (0, 1), done.stderr
    return json.loads(done.stdout)


class Advice(unittest.TestCase):
    def diagnose(self, cause, faults, words, *flags):
        """Put the faults in, and give the finding."""
        self.source = edited(SOUND, faults)
        report = check(self.source, *flags)
        self.assertEqual(report["causes"], [cause])
        self.assertIn(words, report["findings"][0]["fix"])
        return report["findings"][0]

    def assert_mended_by(self, edits, *flags):
        self.assertEqual(check(edited(self.source, edits), *flags)["causes"], [])

    def test_through_walls(self):
        self.diagnose("through-walls", {" and grid[y][x] != 1": ""}, "skip a neighbour that is a wall")
        self.assert_mended_by({BOUNDS: BOUNDS + " and grid[y][x] != 1"})

    def test_incomplete_path(self):
        faults = {"while path[-1] in parents": "if path[-1] in parents"}
        self.diagnose("incomplete-path", faults, "follow parents from the goal all the way to the start")
        self.assert_mended_by({"if path[-1] in parents": "while path[-1] in parents"})

    def test_path_format(self):
        self.diagnose("path-format", {RETURN: RETURN + " + [goal] * (start != goal)"}, "give every cell once")
        self.assert_mended_by({" + [goal] * (start != goal)": ""})

    def test_different_rules(self):
        finding = self.diagnose("different-rules", {}, "check under them", "--moves", "eight")
        self.assert_mended_by({}, *finding["evidence"][finding["evidence"].index("--moves") :].split())

    def test_missing_move(self):
        self.diagnose("missing-move", {"(-1, 1), (-1, -1)": "(1, 1), (-1, -1)"}, "list each direction once")
        self.assert_mended_by({"(1, 1), (1, 1)": "(1, 1), (-1, 1)"})

    def test_stale_state(self):
        faults = {"parents, closed = [(0, start)], {start: 0}, {}, {}": "parents = [(0, start)], {start: 0}, {}"}
        faults["import math\n"] = "import math\nclosed = {}\n"
        self.diagnose("stale-state", faults, "reset costs, parents, closed flags and the queue for each query")
        self.assert_mended_by({"    while queue:": "    closed.clear()\n    while queue:"})

    def test_swapped_axes(self):
        faults = {"len(grid[0]), len(grid)": "len(grid), len(grid[0])"}
        self.diagnose("swapped-axes", faults, "the number of rows is the height")
        self.assert_mended_by({"len(grid), len(grid[0])": "len(grid[0]), len(grid)"})

    def test_wrong_bounds(self):
        self.diagnose("wrong-bounds", {BOUNDS: "x < width and y < height"}, f"test {BOUNDS} before")
        self.assert_mended_by({"x < width and y < height": BOUNDS})

    def test_start_is_goal(self):
        self.diagnose("start-is-goal", {"cell == goal": "cell == goal != start"}, "return that one cell at once")
        self.assert_mended_by({"    while queue:": "    if start == goal:\n        return [start]\n    while queue:"})

    def test_unreachable_goal(self):
        self.diagnose("unreachable-goal", {"while queue": "while True"}, "stop when the queue is empty")
        self.assert_mended_by({"while True": "while queue"})

    def test_repeated_expansion(self):
        relaxed = f"            if {IS_CHEAPER}:\n"
        faults = {relaxed: f"            {PUSH}\n{relaxed}", "if cell in closed": "if cell in g.values()"}
        self.diagnose("repeated-expansion", faults, "skip both a popped cell and a neighbour that is in it")
        skip = "            if other in closed:\n                continue\n"
        self.assert_mended_by({"in g.values()": "in closed", "            total =": skip + "            total ="})

    def test_pop_trail(self):
        self.diagnose("pop-trail", {RETURN: "return list(closed)"}, "follow parents back from the goal")
        self.assert_mended_by({"return list(closed)": RETURN})

    def test_any_angle(self):
        smoothing = "return [start, goal] if start != goal and not any(map(any, inside(grid, start, goal))) else "
        inside = "def inside(grid, a, b):\n    (x, X), (y, Y) = map(sorted, zip(a, b))\n"
        inside += "    return [row[x : X + 1] for row in grid[y : Y + 1]]\n"
        faults = {RETURN: smoothing + "way_back(parents, goal)", "def way_back": inside + "def way_back"}
        self.diagnose("any-angle", faults, "with its smoothing or line-of-sight step off", "--moves", "eight-squeeze")
        self.assert_mended_by({smoothing: "return "})

    def test_lines_through_walls_and_long_lines(self):
        # It goes straight if the cells that it samples are floor. Otherwise it takes four moves.
        samples = "((round(x + (X - x) * t / 8), round(y + (Y - y) * t / 8)) for t in range(9))"
        sees = (
            f"def sees(grid, a, b):\n    (x, y), (X, Y) = a, b\n    return not any(grid[j][i] for i, j in {samples})\n"
        )
        smoothing = "return [start, goal] if start != goal and sees(grid, start, goal) else way_back(parents, goal)"
        faults = {**FOUR_MOVES, RETURN: smoothing, "def way_back": sees + "def way_back"}
        self.diagnose("through-walls", faults, "at every cell that a segment enters")
        box = "((i, j) for i in range(min(x, X), max(x, X) + 1) for j in range(min(y, Y), max(y, Y) + 1))"
        self.diagnose("not-shortest", {**faults, samples: box}, "--promise legal passes it")
        self.assert_mended_by({}, "--promise", "legal")

    def test_gives_up(self):
        self.diagnose("gives-up", {"while queue": "while queue and len(closed) < 200"}, "with no cap on rounds")
        self.assert_mended_by({" and len(closed) < 200": ""})

    def test_cost_not_accumulated(self):
        self.diagnose("cost-not-accumulated", {"g[cell] + step": "step"}, "the expanded cell's g plus the cost")
        self.assert_mended_by({"total = step": "total = g[cell] + step"})
        self.assert_mended_by({}, "--promise", "legal")

    def test_wrong_step_cost(self):
        faults = {"(x, y), math.hypot(dx, dy)": "(x, y), 2 if dy and not dx else math.hypot(dx, dy)"}
        self.diagnose("wrong-step-cost", faults, "1 if it is straight and the diagonal cost if not")
        self.assert_mended_by({"2 if dy and not dx else math.hypot(dx, dy)": "math.sqrt(2) if dx and dy else 1"})

    def test_overestimating_heuristic(self):
        finding = self.diagnose("overestimating-heuristic", {"return math.hypot(dx, dy)": "return dx + dy"}, "use h =")
        formula = re.search(r"use h = (.*)\. Do not", finding["fix"])[1]
        self.assert_mended_by({"return dx + dy": f"return {formula}"})

    def test_a_weight_above_the_promise(self):
        faults = {"return math.hypot(dx, dy)": "return 3 * math.hypot(dx, dy)"}
        self.diagnose("overestimating-heuristic", faults, "a weight above 1.2", "--promise", "1.2")
        self.assert_mended_by({"return 3 *": "return 1.2 *"}, "--promise", "1.2")

    def test_early_stop(self):
        stop = f"                if other == goal:\n                    {RETURN}\n"
        faults = {"return math.hypot(dx, dy)": "return 0", f"                {PUSH}": f"{stop}                {PUSH}"}
        self.diagnose("early-stop", faults, "when it is popped, not when it is queued")
        self.assert_mended_by({stop: ""})

    def test_closed_too_early(self):
        self.diagnose(
            "closed-too-early", {IS_CHEAPER: "other not in g"}, "On a cheaper way to a queued cell, set its g"
        )
        self.assert_mended_by({"other not in g": IS_CHEAPER})

    def test_incomplete_update(self):
        """The heap holds nodes that are changed, so pushing one again does not help."""
        push = "node = nodes.setdefault(other, Node(other)); node.f = total + heuristic(other, goal); "
        faults = {
            "def find_path(grid, start, goal):": NODES + "def find_path(grid, start, goal):\n    nodes = {}",
            **FOUR_MOVES,
            "return math.hypot(dx, dy)": "return dx + dy",
            "[(0, start)]": "[Node(start)]",
            "(queue)[1]": "(queue).cell",
            PUSH: push + "heapq.heappush(queue, node)",
        }
        self.diagnose("incomplete-update", faults, "push a new entry such as (f, cell)")
        self.assert_mended_by(
            {"[Node(start)]": "[(0, start)]", "(queue).cell": "(queue)[1]", "(queue, node)": "(queue, (node.f, other))"}
        )

    def test_queue_out_of_order(self):
        faults = {**FOUR_MOVES, "heapq.heappop(queue)": "queue.pop(0)"}
        self.diagnose("queue-out-of-order", faults, "only with the heap's pop")
        self.assert_mended_by({"queue.pop(0)": "heapq.heappop(queue)"})


if __name__ == "__main__":
    unittest.main()
