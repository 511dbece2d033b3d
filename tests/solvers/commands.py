"""What the commands do with a plain function: `python3 commands.py MAZEBENCH`. Needs node."""

import csv
import json
import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

MAZEBENCH = os.path.abspath(sys.argv.pop(1))
FUNCTIONS = Path(__file__).resolve().parent / "functions"
BFS = """
def bfs(grid, start, goal):
    paths = [[start]]
    seen = {start}
    for path in paths:
        row, column = path[-1]
        if path[-1] == goal:
            return path
        for cell in (row + 1, column), (row - 1, column), (row, column + 1), (row, column - 1):
            if 0 <= cell[0] < len(grid) and 0 <= cell[1] < len(grid[0]) and cell not in seen:
                if grid[cell[0]][cell[1]] != 1:
                    seen.add(cell)
                    paths.append(path + [cell])
"""
# The least that a search of the functions below takes.
PAUSE_NANOS = 2_000_000
PAUSING_BFS = "import time\n" + BFS.replace("    seen =", f"    time.sleep({PAUSE_NANOS / 1e9})\n    seen =")
LAZY_PYTHON = """
def steps(grid, start, goal):
    yield from bfs(grid, start, goal) or []
def with_cost(grid, start, goal):
    return 0, steps(grid, start, goal)
def in_dict(grid, start, goal):
    return {"path": map(tuple, steps(grid, start, goal))}
class Route:
    def __init__(self, *query):
        self.query = query
    def __iter__(self):
        return steps(*self.query)
def route(grid, start, goal):
    return Route(grid, start, goal)
memory = {}
def remembering(grid, start, goal):
    key = str((grid, start, goal))
    if key not in memory:
        memory[key] = bfs(grid, start, goal)
    return memory[key]
"""
LAZY_JAVASCRIPT = """
function* steps(grid, start, goal) {
  for (const began = process.hrtime.bigint(); process.hrtime.bigint() - began < PAUSE_NANOS; );
  const [paths, seen] = [[[start]], new Set([String(start)])];
  for (const path of paths) {
    const [r, c] = path.at(-1);
    if (r === goal[0] && c === goal[1]) return yield* path;
    for (const cell of [[r + 1, c], [r - 1, c], [r, c + 1], [r, c - 1]]) {
      if (grid[cell[0]]?.[cell[1]] !== 0 || seen.has(String(cell))) continue;
      seen.add(String(cell));
      paths.push([...path, cell]);
    }
  }
}
const withCost = (grid, start, goal) => [0, steps(grid, start, goal)];
const getter = (grid, start, goal) => ({ get path() { return [...steps(grid, start, goal)]; } });
""".replace("PAUSE_NANOS", str(PAUSE_NANOS))


class Commands(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def mazebench(self, status, *words, switches=""):
        # The encoding is that of a pipe on Windows.
        environment = {**os.environ, "SWITCHES": switches, "PYTHONIOENCODING": "cp1252"}
        command = [MAZEBENCH, *words]
        done = subprocess.run(command, cwd=self.folder, env=environment, capture_output=True, text=True, check=False)
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done.stderr if status == 2 else done.stdout

    def check(self, status, source, *flags, encoding="utf-8"):
        (self.folder / "my search.py").write_text(source, encoding=encoding)
        return " ".join(self.mazebench(status, "check", "my search.py", *flags).split())

    def test_it_says_what_it_found(self):
        source = BFS.replace("!= 1", "!= 'wall'").replace("return path\n", "return len(path), path[:0:-1]\n")
        report = self.check(0, source.replace("\n", "\r\n") + "\ninput()\nprint(1 / 0)\n", encoding="utf-8-sig")
        for words in (
            "bfs",
            '"wall" for a wall',
            "(row, column)",
            "goal to the start",
            "start is left out",
            "moves four",
        ):
            self.assertIn(words, report)

    def test_a_wrapper_is_preferred_to_what_it_wraps(self):
        inner = BFS.replace("def bfs", "def a_star").replace("len(grid[0])", "WIDTH")
        wrapper = "def go(maze, a, b):\n    global WIDTH\n    WIDTH = len(maze[0])\n    return a_star(maze, a, b)\n"
        self.assertIn("the function go:", self.check(0, "WIDTH = 9\n" + inner + wrapper))

    def test_a_crash_shows_the_line_and_is_replayed(self):
        source = BFS + "    return paths[len(paths)]\n"
        report = self.check(1, source, "--save", "case.txt")
        self.assertIn("IndexError: list index out of range, at my search.py:14: `return paths[len(paths)]`", report)
        self.assertIn("Likely cause: unreachable-goal", report)
        self.check(1, source, "--replay", "case.txt")
        self.check(0, BFS, "--replay", "case.txt")

    def test_it_may_print_any_letter(self):
        self.assertIn("PASSED", self.check(0, BFS.replace("    seen =", "    print('→')\n    seen =")))

    def test_a_crash_on_a_walled_goal_is_a_remark(self):
        source = BFS.replace("    seen =", "    1 / (1 - grid[goal[0]][goal[1]])\n    seen =")
        self.assertIn("Remark: It gives no answer where the goal is a wall", self.check(0, source))

    def test_slow_is_not_wrong(self):
        source = "import time\n" + BFS.replace(
            "    seen =", "    time.sleep((len(grid) * len(grid[0]) / 2000) ** 2)\n    seen ="
        )
        self.assertRegex(self.check(0, source), "the pass holds up to .* grows faster than the grid")

    def test_refusals_say_what_to_do(self):
        self.assertIn("Put the search in a function", self.check(2, "class Finder:\n    pass\n"))
        self.assertIn("SyntaxError", self.check(2, BFS + "print 'done'\n"))
        report = self.check(2, BFS.replace("!= 1", "is not None"))
        self.assertRegex(report, r"def find_path\(grid, start, goal\):.*complete this line")

    def test_a_loop_at_the_top_level_is_passed_over(self):
        self.assertIn("line 14 did not end", self.check(0, BFS + "while True:\n    pass\n"))

    def test_a_run_races_functions_and_resumes(self):
        functions = [f"--function={name}={FUNCTIONS / name}" for name in ["heaps.py", "nodes.py", "spots.js"]]
        words = ["run", "--sizes=12x7", "--mazes=3", "--algorithms=astar", "--no-charts", "--out=r", *functions]
        self.mazebench(0, *words, switches="four reversed no-start")
        runs = self.folder / "r" / "runs.csv"
        lines = runs.read_text().splitlines(keepends=True)
        runs.write_text("".join(lines[:41]))
        self.mazebench(0, *words, "--resume", switches="four reversed no-start")
        rows = list(csv.DictReader(runs.read_text().splitlines()))
        self.assertEqual(len(rows), len(lines) - 1)
        self.assertEqual(len({row["algorithm"] for row in rows}), 4)
        self.assertEqual(
            {(row["moves"], row["verdict"]) for row in rows} - {("four", "unreachable")}, {("four", "optimal")}
        )

    def assert_whole_search_is_timed(self, functions, *flags):
        plan = ["--sizes=6", "--generators=braid", "--densities=0.3", "--mazes=1", "--algorithms=astar", *flags]
        self.mazebench(0, "run", *plan, "--no-charts", "--out=r", *(f"--function={name}={name}" for name in functions))
        rows = list(csv.DictReader((self.folder / "r" / "runs.csv").read_text().splitlines()))
        for name in functions:
            own = [row for row in rows if row["algorithm"] == name]
            self.assertEqual({row["verdict"] for row in own}, {"optimal"}, name)
            self.assertGreaterEqual(min(int(row["time_ns"]) for row in own), PAUSE_NANOS, name)

    def test_a_lazy_path_is_timed_to_its_end(self):
        (self.folder / "lazy.py").write_text(PAUSING_BFS + LAZY_PYTHON)
        (self.folder / "lazy.js").write_text(LAZY_JAVASCRIPT)
        python = [f"lazy.py:{name}" for name in ["steps", "with_cost", "in_dict", "route"]]
        self.assert_whole_search_is_timed(python + [f"lazy.js:{name}" for name in ["steps", "withCost", "getter"]])

    def test_a_repeat_is_not_answered_from_memory(self):
        (self.folder / "lazy.py").write_text(PAUSING_BFS + LAZY_PYTHON)
        self.assert_whole_search_is_timed(["lazy.py:remembering"], "--repeat=3")

    def test_an_edited_function_is_not_resumed(self):
        words = ["run", "--sizes=6", "--mazes=1", "--algorithms=astar", "--no-charts", "--out=r", "--function=f=bfs.py"]
        (self.folder / "bfs.py").write_text(BFS)
        self.mazebench(0, *words)
        (self.folder / "bfs.py").write_text(BFS + "    return None\n")
        self.assertIn("the file bfs.py of the solver f has changed", self.mazebench(2, *words, "--resume"))

    def test_a_stored_run_of_a_function_resumes(self):
        shutil.copytree(FUNCTIONS.parent.parent / "data" / "function", self.folder, dirs_exist_ok=True)
        runs = self.folder / "runs.csv"
        stored = runs.read_text().splitlines(keepends=True)
        runs.write_text("".join(stored[:3]))
        plan = "--sizes=9x6 --generators=braid --densities=0.3 --mazes=2 --algorithms=astar --function=mine=search.py"
        self.mazebench(0, "run", *plan.split(), "--no-charts", "--out=.", "--resume")
        then, now = (list(csv.DictReader(lines)) for lines in (stored, runs.read_text().splitlines()))
        kept = [column for column in then[0] if column != "time_ns"]
        self.assertEqual(*([[row[column] for column in kept] for row in rows] for rows in (then, now)))

    def test_solve_sets_its_path_beside_ours(self):
        (self.folder / "maze.txt").write_text("S.#.\n...G\n")
        (self.folder / "bfs.py").write_text(BFS)
        self.mazebench(0, "check", "--template=python", "--out=starter.py")
        self.mazebench(2, "check", "--template=python", "--out=bfs.py")
        solvers = ["--function=mine=bfs.py", f"--solver=starter={sys.executable} starter.py"]
        output = self.mazebench(0, "solve", "maze.txt", "--algorithms=astar", "--json", *solvers)
        answers = [(line["algorithm"], line["cost"]) for line in json.loads(output)]
        self.assertEqual(answers, [("astar", 4), ("starter", 4), ("mine", 4)])


if __name__ == "__main__":
    unittest.main()
