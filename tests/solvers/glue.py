"""Searches that need glue: `python3 glue.py MAZEBENCH [--all]`. Needs node.

Each file in shapes/ is a breadth-first search in one shape. With `--all`, each gets a whole check, and so does the
depth-first search that it becomes when it takes from the other end of its queue.
"""

import csv
import json
import os
import subprocess
import sys
import tempfile
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

MAZEBENCH = os.path.abspath(sys.argv.pop(1))
SHAPES = Path(__file__).resolve().parent / "shapes"
IS_THOROUGH = "--all" in sys.argv
if IS_THOROUGH:
    sys.argv.remove("--all")
# A detour on a wide grid and on a tall one, and a goal that is cut off.
CASES = """map 5 3 four 1\n.#...\n.#.#.\n...#.\nquery 0 0 4 2
map 3 5 four 1\n...\n##.\n...\n.##\n...\nquery 0 0 2 4
map 3 3 four 1\n.#.\n.#.\n.#.\nquery 0 0 2 2\n"""
OVER_COSTS = """
import heapq
def cheapest(grid, start, goal):
    queue, done = [(0, [start])], set()
    while queue:
        cost, path = heapq.heappop(queue)
        r, c = path[-1]
        if (r, c) == goal:
            return path
        if (r, c) not in done:
            done.add((r, c))
            for y, x in (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1):
                if 0 <= y < len(grid) and 0 <= x < len(grid[0]):
                    heapq.heappush(queue, (cost + grid[y][x], [*path, (y, x)]))
"""


def shape(name, *changes):
    source = (SHAPES / name).read_text()
    for old, new in changes:
        assert old in source, old
        source = source.replace(old, new)
    return source


class InAFolder(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (self.folder / "cases.txt").write_text(CASES)

    def mazebench(self, status, *arguments):
        """All that it prints."""
        done = subprocess.run([MAZEBENCH, *arguments], cwd=self.folder, capture_output=True, text=True, check=False)
        self.assertEqual(done.returncode, status, f"{arguments}\n{done.stdout}{done.stderr}")
        return done.stdout + done.stderr

    def check(self, status, name, source, *flags):
        """All that it prints, on one line."""
        (self.folder / name).write_text(source)
        return " ".join(self.mazebench(status, "check", name, *flags).split())

    def replay(self, status, name, source, *flags):
        return self.check(status, name, source, "--replay=cases.txt", *flags)


class Shapes(InAFolder):
    def for_each_shape(self, test):
        with ThreadPoolExecutor(2) as pool:
            list(pool.map(test, sorted(path.name for path in SHAPES.glob("*.*"))))

    def test_each_passes(self):
        def test(name):
            report = (self.check if IS_THOROUGH else self.replay)(0, name, shape(name))
            self.assertIn("it is called through glue", report, name)
            self.assertEqual("only the length" in report, name == "corners.js", name)

        self.for_each_shape(test)

    @unittest.skipUnless(IS_THOROUGH, "it needs --all")
    def test_each_fails_as_a_depth_first_search(self):
        def test(name):
            change = ("pop(0)", "pop()") if name.endswith(".py") else ("shift()", "pop()")
            if name == "corners.js":
                # Numbers that are mostly wrong might be no lengths at all, until the user saves the glue.
                self.assertIn("too few of them", self.check(2, name, shape(name, change), "--glue=glue.js"))
                report = self.mazebench(1, "check", "glue.js")
            else:
                report = self.check(1, name, shape(name, change))
            self.assertIn("suboptimal", report, name)

        self.for_each_shape(test)

    def test_a_graph_of_ours_does_not_hide_a_fault_in_the_files_own(self):
        report = self.replay(1, "a.py", shape("holder.py", ("0 <= y < self.height", "1 <= y < self.height")))
        self.assertIn("missed", report)

    def test_a_mark_that_the_search_looks_for_is_set(self):
        # Without the mark, it would search the whole grid, which hides any fault in the order of its queue.
        changes = (
            (" and goal not in came_from", ""),
            ("        for nx", "        if maze[y][x] == 9:\n            break\n        for nx"),
            ("not maze[ny][nx]", "maze[ny][nx] != 1"),
            ("while True", "if True"),
        )
        self.replay(0, "a.py", shape("globals.py", *changes), "--glue=glue.py")
        self.assertIn("world[goal[1]][goal[0]] = 9", (self.folder / "glue.py").read_text())

    def test_trying_drafts_calls_no_library_and_writes_none_of_the_users_files(self):
        report = self.check(2, "a.js", 'const fs = require("fs"), { realpathSync } = fs;')
        self.assertIn("no function or method seems to be a search", report)
        self.check(2, "a.py", "def save_path(grid):\n    print(grid, file=open('path.txt', 'w'))\n")
        self.assertFalse((self.folder / "path.txt").exists())

    def test_a_number_that_is_not_the_size_of_the_grid_is_left_alone(self):
        changes = ("ROW = 9", "ROW = 9\nQUEUE_SIZE = 900"), ("while queue", "while 0 < len(queue) < QUEUE_SIZE")
        self.assertIn("sets ROW, COL and reads what it prints", self.replay(0, "a.py", shape("printed.py", *changes)))

    def test_right_parents_do_not_excuse_a_wrong_path(self):
        source = shape("globals.py", ("\n\nwhile True:\n    time.sleep(0.1)", "    return [goal]"))
        self.assertIn("too few of them were a path", self.check(2, "a.py", source))

    def test_the_files_own_table_of_moves_is_passed(self):
        changes = (
            ("ROW = 9", "ROW = 9\nDIRECTIONS = [(1, 0), (0, 1), (0, -1), (-1, 0), (1, 1), (-1, -1), (1, -1), (-1, 1)]"),
            ("src, dest)", "src, dest, moves)"),
            ("(r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)", "[(r + down, c + right) for down, right in moves]"),
        )
        self.assertIn("illegal", self.replay(1, "a.py", shape("printed.py", *changes)))

    def test_a_likelier_search_that_gave_no_path_is_named(self):
        source = shape("holder.py") + "def a_star(graph, start, goal):\n    return search(graph, start, goal).apend()\n"
        self.assertIn("Remark: `a_star` gave no path however", self.replay(0, "a.py", source))

    def test_the_heuristic_that_the_file_passes_is_passed(self):
        source = shape("holder.py", ("start, goal)", "start, goal, heuristic)"))
        source += (
            "def euclidean(a, b): ...\ndef manhattan(a, b): ...\ndef demo(): search(Field(1, 1), 0, 0, manhattan)\n"
        )
        self.assertIn("passes `manhattan`", self.replay(0, "a.py", source))

    def test_a_size_in_a_neighbouring_module_is_set_too(self):
        (self.folder / "settings.py").write_text("ROW = 9\nCOL = 10\n")
        changes = ("ROW = 9\nCOL = 10", "import settings"), ("< ROW", "< settings.ROW"), ("< COL", "< settings.COL")
        self.replay(0, "a.py", shape("printed.py", *changes))

    def test_a_size_that_glue_cannot_set_gets_no_verdict(self):
        report = self.check(2, "a.py", shape("printed.py", ("< ROW", "< 9"), ("< COL", "< 9")))
        self.assertIn("their size is written into `if 0 <= y < 9 and", report)

    def test_what_a_shape_cannot_express_is_left_out_and_named(self):
        (self.folder / "cases.txt").write_text(CASES + "query 0 0 0 0\n")
        self.assertIn("left out 1 query, because one cell cannot be marked", self.replay(0, "a.py", shape("method.py")))


class Files(InAFolder):
    def notebook(self, *cells):
        code = [{"cell_type": "code", "source": cell.splitlines(keepends=True)} for cell in cells]
        return json.dumps({"cells": [{"cell_type": "markdown", "source": ["# Mazes"]}, *code]})

    def test_a_notebook_is_read_cell_by_cell(self):
        self.replay(0, "a.ipynb", self.notebook("%matplotlib inline\n!ls", "x = input()", shape("holder.py")))
        report = self.check(2, "a.ipynb", self.notebook("x = 1", shape("holder.py", ("while queue", "while while"))))
        self.assertIn("a.ipynb, code cell 2, line 17: SyntaxError", report)
        self.assertIn("this is no notebook", self.check(2, "a.ipynb", "{"))

    def test_a_class_may_come_from_a_file_beside_it(self):
        (self.folder / "finder.js").write_text(
            shape("obstacles.js", ("while (true) {}", "module.exports = Pathfinder;"))
        )
        self.replay(0, "a.js", 'const Pathfinder = require("./finder.js");')

    def test_a_loop_that_is_passed_over_is_named(self):
        self.assertIn("line 23 did not end", self.replay(0, "a.py", shape("globals.py")))

    def test_a_missing_module_is_reported_alone(self):
        source = "import fibheap\n" + shape("holder.py", ("[start], {", "fibheap.of(start), {"))
        self.assertRegex(self.check(2, "a.py", source), r"needs the module `fibheap`.*pip install fibheap`\.$")
        source = 'const Heap = require("fibheap");' + shape("adjacency.js", ("[[start]]", "new Heap(start)"))
        self.assertRegex(self.check(2, "a.js", source), r"needs the module `fibheap`.*npm install fibheap`.*folder\.$")


class Drafts(InAFolder):
    def test_a_draft_that_works_is_saved_and_taken(self):
        (self.folder / "out").mkdir()
        for name, glue in ("setters.py", "out/glue.py"), ("corners.js", "out/glue.js"):
            self.replay(0, name, shape(name), "--glue", glue)
            self.assertIn("PASSED", self.mazebench(0, "check", glue, "--replay=cases.txt"))
        self.assertIn("is there already", self.mazebench(2, "check", "setters.py", "--glue", "out/glue.py"))

    def test_a_draft_that_fails_has_a_line_to_complete(self):
        source = shape("holder.py", ("start, goal)", "start, goal, kit)"), ("[start], {", "kit['queue'](start), {"))
        report = self.check(2, "a.py", source, "--glue", "glue.py")
        self.assertIn("search could not be checked: it crashed with TypeError", report)
        self.assertIn("given_kit = None # <-- complete this line", report)
        self.assertIn("Line 5 is still marked", self.mazebench(2, "check", "glue.py"))
        glue = (self.folder / "glue.py").read_text().replace("= None", "= {'queue': lambda cell: [cell]}")
        self.replay(0, "glue.py", glue)


class Costs(InAFolder):
    def test_a_function_over_costs_is_checked_on_terrain(self):
        # It forgets the way so far, and goes by the cost of the last cell.
        report = self.check(1, "a.py", OVER_COSTS.replace("(cost + grid[y][x]", "(grid[y][x]"))
        self.assertIn("each cell holds the cost of entering it", report)
        self.assertIn("FAILED under moves four, with terrain", report)

    def test_terrain_is_refused_for_a_function_without_costs(self):
        self.assertIn("does not take the cost of each cell", self.check(2, "a.py", shape("holder.py"), "--terrain"))

    def test_a_run_gives_it_terrain(self):
        (self.folder / "a.py").write_text(OVER_COSTS)
        (self.folder / "b.py").write_text(shape("setters.py"))
        flags = "--sizes=8", "--mazes=2", "--moves=four", "--terrain", "--algorithms=dijkstra", "--out=run"
        self.mazebench(0, "run", *flags, "--function=a=a.py", "--function=b=b.py")
        with open(self.folder / "run" / "runs.csv") as file:
            verdicts = {(row["algorithm"], row["verdict"]) for row in csv.DictReader(file)}
        self.assertLessEqual({("a", "optimal"), ("b", "skipped")}, verdicts)
        self.assertNotIn(("a", "suboptimal"), verdicts)

    def test_a_length_alone_cannot_be_compared(self):
        (self.folder / "a.js").write_text(shape("corners.js"))
        self.assertIn("can be checked but not compared", self.mazebench(2, "run", "--function=a=a.js"))


if __name__ == "__main__":
    unittest.main()
