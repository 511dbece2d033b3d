"""How `check` loads a file, and what it sees inside a function: `python3 files.py MAZEBENCH`. Needs node."""

import os
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

MAZEBENCH = os.path.abspath(sys.argv.pop(1))
PYTHON = """
import heapq
def guess(cell, goal):
    return abs(cell[0] - goal[0]) + abs(cell[1] - goal[1])
def route(grid, start, goal):
    queue, closed = [(0, 0, [start])], set()
    while queue:
        _, g, path = heapq.heappop(queue)
        row, column = here = path[-1]
        if here in closed:
            continue
        closed.add(here)
        if here == goal:
            return path
        for r, c in (row + 1, column), (row - 1, column), (row, column + 1), (row, column - 1):
            if 0 <= r < len(grid) and 0 <= c < len(grid[0]) and grid[r][c] != 1:
                heapq.heappush(queue, (g + 1 + guess((r, c), goal), g + 1, [*path, (r, c)]))
"""
JAVASCRIPT = """
function guess([r, c], goal) {
  return Math.abs(r - goal[0]) + Math.abs(c - goal[1]);
}
function route(grid, start, goal) {
  const [queue, closed] = [[{ f: 0, g: 0, at: start }], new Set()];
  while (queue.length) {
    let node = queue.sort((a, b) => b.f - a.f).pop();
    const [r, c] = node.at;
    if (closed.has(r * 1000 + c)) continue;
    closed.add(r * 1000 + c);
    if (r === goal[0] && c === goal[1]) {
      const path = [];
      for (; node; node = node.parent) path.unshift(node.at);
      return path;
    }
    for (const at of [[r + 1, c], [r - 1, c], [r, c + 1], [r, c - 1]]) {
      if (grid[at[0]]?.[at[1]] === 0) queue.push({ f: node.g + 1 + guess(at, goal), g: node.g + 1, at, parent: node });
    }
  }
  return null;
}
"""
# A case for `--replay`, which loads and calls a function as a whole check does, in a fraction of the time.
ONE_CASE = "map 3 3 four 1\n...\n##.\n...\nquery 0 0 0 2\n"


def edited(source, *pairs):
    for old, new in pairs:
        assert old in source, old
        source = source.replace(old, new)
    return source


class InAFolder(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.write("case.txt", ONE_CASE)

    def write(self, name, text):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_text(text, encoding="utf-8")

    def check(self, status, name, source, *flags):
        """All that it prints, on one line."""
        self.write(name.partition(":")[0], source)
        command = [MAZEBENCH, "check", name, *flags]
        done = subprocess.run(command, cwd=self.folder, capture_output=True, encoding="utf-8", check=False)
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return " ".join((done.stdout + done.stderr).split())

    def assert_loads(self, name, source, function="route"):
        self.assertIn(f"Checked the function {function}:", self.check(0, name, source, "--replay=case.txt"))


class Python(InAFolder):
    def test_a_package_is_imported_by_relative_and_absolute_names(self):
        self.write("game/__init__.py", "")
        self.write("game/marks.py", "WALL = 7\n")
        for line in "from ..marks import WALL", "from game.marks import WALL":
            self.write("game/search/__init__.py", "")
            self.assert_loads("game/search/a.py", line + edited(PYTHON, ("!= 1", "!= WALL")))

    def test_a_relative_import_works_in_a_folder_that_is_no_package(self):
        self.write("week 3/marks.py", "WALL = 7\n")
        self.assert_loads("week 3/a.py", "from .marks import WALL" + edited(PYTHON, ("!= 1", "!= WALL")))

    def test_the_users_modules_and_the_adapters_do_not_mix(self):
        for name in "token", "numbers", "json", "answers", "selectors":
            self.write(f"{name}.py", "WALL = 1\n")
        source = "import numbers, answers" + edited(PYTHON, ("!= 1", "!= numbers.WALL * answers.WALL"))
        self.assert_loads("a.py", edited(source, ("def route", "async def route")))

    def test_a_coroutine_is_awaited(self):
        pairs = (
            ("def route", "async def route"),
            ("        closed.add", "        await asyncio.sleep(0)\n        closed.add"),
        )
        self.assert_loads("a.py", "import asyncio" + edited(PYTHON, *pairs))

    def test_a_generator_may_yield_its_progress_and_return_its_path(self):
        self.assert_loads(
            "a.py", edited(PYTHON, ("        if here == goal", "        yield {here}\n        if here == goal"))
        )

    def test_decorators_are_seen_through(self):
        plain = "def logged(inner):\n    return lambda *values, **options: inner(*values, **options)\n"
        as_class = "class logged:\n    def __init__(self, inner):\n        self.inner = inner\n"
        as_class += "    def __call__(self, *values):\n        return self.inner(*values)\n"
        for decorator in plain, as_class:
            self.assert_loads("a.py", decorator + edited(PYTHON, ("def route", "@logged\ndef route")))

    def test_a_bound_method_is_a_function(self):
        finder = (
            "class Finder:\n    def find(self, grid, a, b):\n        return route(grid, a, b)\nfind = Finder().find\n"
        )
        self.assert_loads("a.py:find", PYTHON + finder, "find")

    def test_an_assertion_may_say_that_there_is_no_path(self):
        report = self.check(0, "a.py", PYTHON + "    assert queue, 'no path'\n", "--replay=case.txt")
        self.assertIn("where there is no path, it gives an exception", report)

    def test_a_syntax_error_is_reported_alone(self):
        report = self.check(2, "a.py", PYTHON + "if route = 1:\n    pass\n")
        self.assertRegex(report, r"^\w+: a.py:18: SyntaxError: .* if route = 1:$")
        self.write("marks.py", "WALL = = 1\n")
        report = self.check(2, "a.py", "from marks import WALL" + edited(PYTHON, ("!= 1", "!= WALL")))
        self.assertRegex(report, r"marks.py:1: SyntaxError: invalid syntax WALL = = 1$")


class JavaScript(InAFolder):
    def test_an_es_module_has_its_imports_and_its_url(self):
        self.write("marks.mjs", "export default { floor: 0 };\n")
        source = "import marks from './marks.mjs';\nawait import.meta.url;" + edited(
            JAVASCRIPT, ("=== 0", "=== marks.floor")
        )
        self.assert_loads("a.mjs", source)
        self.assert_loads("a.js", edited(source, ("function route", "export default function route")))

    def test_what_a_bundler_allows_is_loaded(self):
        self.write("marks.js", "exports.FLOOR = 0;\n")
        source = edited(JAVASCRIPT, ("=== 0", "=== FLOOR"), ("function route", "export function route"))
        self.assert_loads("a.js", "import { FLOOR } from './marks';" + source)
        self.assert_loads("a.js", "const { FLOOR } = require('./marks');" + source)

    def test_a_demonstration_that_throws_loses_no_function(self):
        for name in "a.js", "a.mjs":
            self.assert_loads(name, JAVASCRIPT + "document.title = 'A*';\n")

    def test_its_globals_are_its_own(self):
        assignments = "  rows = form = limit = say = fs = require = lines = 0;\n  while (queue"
        self.assert_loads("a.js", edited(JAVASCRIPT, ("  while (queue", assignments)))

    def test_strict_mode_is_kept(self):
        report = self.check(1, "a.js", "'use strict';" + edited(JAVASCRIPT, ("const path =", "path =")))
        self.assertIn("ReferenceError: path is not defined, at a.js:13", report)

    def test_a_demonstration_cannot_take_the_queries(self):
        self.assert_loads("a.js", JAVASCRIPT + "process.stdin.on('data', () => process.exit());\n")
        self.assert_loads("a.js", JAVASCRIPT + "console.log(require('fs').readFileSync(0, 'utf8').length);\n")

    def test_a_promise_is_awaited(self):
        pairs = (
            ("function route", "async function route"),
            ("  while (queue", "  await new Promise(setImmediate);\n  while (queue"),
        )
        self.assert_loads("a.js", edited(JAVASCRIPT, *pairs))

    def test_a_parameter_may_default_to_a_function(self):
        self.assert_loads("a.js", edited(JAVASCRIPT, ("start, goal)", "start, goal, log = (a, b) => [a, b])")))

    def test_a_syntax_error_is_reported_alone(self):
        for name in "a.js", "a.mjs":
            report = self.check(2, name, JAVASCRIPT + "let let = ;\n")
            self.assertRegex(report, rf"^\w+: {name}:23: SyntaxError: .* let let = ;$")


class Programs(InAFolder):
    def starter(self, language):
        return subprocess.run(
            [MAZEBENCH, "check", "--template", language], capture_output=True, encoding="utf-8", check=True
        ).stdout

    def test_a_starter_is_a_program_however_it_spells_its_words(self):
        for name, language in ("a.py", "python"), ("a.js", "js"):
            source = edited(self.starter(language), ('"query"', "'query'"))
            self.assertNotIn("Checked the function", self.check(0, name, source, "--replay=case.txt"))

    def test_a_starter_that_only_crashes_is_a_program(self):
        lines = [line for line in self.starter("python").splitlines() if "# optional" not in line]
        source = edited("\n".join(lines), ("queue = [", "queue = 1 / 0, ["))
        report = self.check(1, "a.py", source, "--replay=case.txt")
        self.assertIn("ZeroDivisionError", report)
        self.assertNotIn("Checked the function", report)

    def test_a_demonstration_is_no_program_and_leaves_no_file(self):
        main = 'if __name__ == "__main__":\n    import sys\n    print("query", file=open("log.txt", "w"))\n'
        for last_line in (
            "print('path', 0, 0, 1, 1)",
            "print('expanded', 12)",
            "int(sys.stdin.readline())",
            "sys.stdin.read()",
        ):
            self.assert_loads("a.py", f"{PYTHON}{main}    {last_line}\n")
        self.assertFalse((self.folder / "log.txt").exists())


class Broken(InAFolder):
    def assert_fails_with_a_witness(self, source):
        report = self.check(1, "a.py", source, "--replay=case.txt")
        self.assertIn("Checked the function route: the grid is a list of rows with 1 for a wall", report)
        self.assertIn("the right answer: path", report)
        return report

    def test_one_that_never_looks_at_a_wall(self):
        self.assertIn("illegal", self.assert_fails_with_a_witness(edited(PYTHON, (" and grid[r][c] != 1", ""))))

    def test_one_that_looks_at_some_walls(self):
        source = edited(PYTHON, ("grid[r][c] != 1", "(r != row or grid[r][c] != 1)"))
        self.assertIn("illegal", self.assert_fails_with_a_witness(source))

    def test_one_that_crashes_whenever_it_reaches_the_goal(self):
        self.assertIn("NameError", self.assert_fails_with_a_witness(edited(PYTHON, ("return path", "return trail"))))

    def test_walls_of_an_unknown_kind_are_no_fault(self):
        source = "WALL = object()" + edited(PYTHON, ("!= 1", "is not WALL"))
        self.assertIn("could not be checked", self.check(2, "a.py", source))

    def test_a_result_that_is_no_path_is_no_fault(self):
        report = self.check(2, "a.py", edited(PYTHON, ("return path", "return set(path)")))
        self.assertIn("it returned a set, which is not a list of cells", report)

    def test_a_length_is_judged_as_a_length(self):
        for result, status in ("g", 0), ("g + (g > 6)", 1):
            report = self.check(status, "a.py", edited(PYTHON, ("return path", f"return {result}")))
            self.assertIn("only the length of its path is judged", report)


class Inside(InAFolder):
    def remarks(self, name, source):
        return self.check(0, name, source).partition("Remark:")[2]

    def test_a_sound_a_star_gets_no_remark(self):
        self.assertNotRegex(self.remarks("astar.py", PYTHON), "reads|cannot be seen")

    def test_an_a_star_without_a_heuristic_reads_as_much_as_dijkstra(self):
        source = edited(JAVASCRIPT, ("guess(at, goal)", "guess(goal, goal)"))
        self.assertIn("`route` reads every cell that is nearer than the goal", self.remarks("astar.js", source))
        self.assertNotIn("reads every cell", self.remarks("astar.js", edited(source, ("route", "dijkstra"))))

    def test_cells_that_are_expanded_again_and_again(self):
        pairs = ("set()", "Counter()"), ("here in closed", "closed[here] > 50"), (".add(here)", "[here] += 1")
        source = edited(PYTHON, *pairs)
        report = self.remarks("a.py", "from collections import Counter" + source)
        self.assertRegex(report, r"It reads the cell \(\d, \d\) \d+ times")

    def test_a_copy_hides_the_search(self):
        source = edited(PYTHON, ("    while queue", "    grid = [row[:] for row in grid]\n    while queue"))
        self.assertIn("search cannot be seen", self.remarks("astar.py", source))

    def assert_quotes_an_overestimate(self, report, weight, unit):
        found = re.search(
            r"`guess` gives (\d+) from \((\d+), (\d+)\) to \((\d+), (\d+)\), where the shortest path costs (\d+)",
            report,
        )
        self.assertIsNotNone(found, report)
        value, row, column, goal_row, goal_column, cost = map(int, found.groups())
        steps = abs(row - goal_row) + abs(column - goal_column)
        self.assertEqual(value, weight * steps)
        self.assertTrue(unit * steps <= cost < value and cost % unit == 0, found[0])

    def test_an_overestimate_is_quoted(self):
        source = edited(
            PYTHON,
            (
                "return abs(cell[0] - goal[0]) + abs(cell[1] - goal[1])",
                "return 3 * sum(abs(a - b) for a, b in zip(cell, goal))",
            ),
        )
        report = self.check(1, "a.py", source)
        self.assert_quotes_an_overestimate(report, weight=3, unit=1)
        self.assertIn("at a.py:4: `return 3 * sum(", report)

    def test_an_overestimate_is_measured_in_the_cost_of_a_step(self):
        source = edited(
            JAVASCRIPT,
            ("g + 1", "g + 10"),
            ("return Math.abs(r - goal[0]) + ", "return 30 * Math.abs(r - goal[0]) + 30 * "),
        )
        self.assert_quotes_an_overestimate(self.check(1, "a.js", source), weight=30, unit=10)

    def test_a_sound_heuristic_is_not_blamed_for_its_weight(self):
        source = edited(PYTHON, ("g + 1 + guess", "g + 10 + 30 * guess"), ("g + 1,", "g + 10,"))
        report = self.check(1, "a.py", source)
        self.assertIn("overestimating-heuristic", report)
        self.assertNotIn("`guess` gives", report)


if __name__ == "__main__":
    unittest.main()
