"""What the commands do with any-angle solvers: `python3 any_angle.py MAZEBENCH`. Needs node."""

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
LINES, SMOOTHER = FUNCTIONS / "lines.js", FUNCTIONS / "smoother.py"
MAZE = "S#.\n...\n..G\n"
# It goes round the corner of that maze's wall, counting from the corner of the grid.
PROGRAM = """
import sys
for line in sys.stdin:
    if line.startswith("query"):
        print("path 0.5 0.5 1 1 2.5 2.5", flush=True)
"""
METHOD = """
class Planner:
    def __init__(self, grid):
        self.grid = grid
    def plan(self, start, goal):
        return _search(self.grid, start, goal)
"""


class AnyAngle(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def mazebench(self, status, *words, switches=""):
        command, environment = [MAZEBENCH, *words], {**os.environ, "SWITCHES": switches}
        done = subprocess.run(command, cwd=self.folder, env=environment, capture_output=True, text=True, check=False)
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done.stderr if status == 2 else done.stdout

    def verdicts(self, function, switches):
        """The rules and the verdicts in a short run."""
        words = ["--sizes=12x9", "--mazes=1", "--jobs=1", "--algorithms=astar", "--no-charts", f"--out={switches}"]
        self.mazebench(0, "run", *words, f"--function=mine={function}", switches=switches)
        rows = csv.DictReader((self.folder / switches / "runs.csv").read_text().splitlines())
        rows = [row for row in rows if row["algorithm"] == "mine" and row["verdict"] != "unreachable"]
        return {row["moves"] for row in rows}, {row["verdict"] for row in rows}

    def test_a_run_takes_the_rules_and_habits_of_a_function(self):
        centres, legal = {"any-angle-centres"}, {"optimal", "suboptimal"}
        self.assertEqual(self.verdicts(LINES, "optimal adds-a-half no-start reversed"), (centres, {"optimal"}))
        self.assertEqual(self.verdicts(LINES, "optimal corners wall-is-0"), ({"any-angle"}, {"optimal"}))
        self.assertEqual(self.verdicts(SMOOTHER, "adds-a-half start-twice reversed"), (centres, legal))

    def test_a_path_with_gaps_is_not_taken_for_lines(self):
        [moves], _ = self.verdicts(SMOOTHER, "skips-cells")
        self.assertNotIn("any-angle", moves)

    def test_a_program_may_give_points_that_are_not_whole(self):
        (self.folder / "maze.txt").write_text(MAZE)
        (self.folder / "program.py").write_text(PROGRAM)
        words = ["maze.txt", "--algorithms=astar", f"--solver=mine='{sys.executable}' program.py"]
        self.assertRegex(self.mazebench(0, "solve", *words, "--moves=any-angle-centres"), r"  optimal, cost 2\.828")

    def test_a_failure_is_marked_saved_and_replayed(self):
        (self.folder / "class").mkdir()
        shutil.copy(SMOOTHER, self.folder / "class")
        self.mazebench(1, "check", "class", "--out=marks", switches="bresenham adds-a-half")
        self.assertIn("any-angle-centres,", (self.folder / "marks/check.csv").read_text())
        self.assertRegex((self.folder / "marks/report.html").read_text(), "through-walls.* the line of sight from")
        shutil.copy(self.folder / "marks/failures/smoother.py.txt", self.folder / "case.txt")
        report = json.loads(self.mazebench(1, "check", "--json", "--replay=case.txt", SMOOTHER, switches="bresenham"))
        self.assertRegex(report["counterexample"]["detail"], r"^segment \d from .* wall")
        self.mazebench(0, "check", "--replay=case.txt", "--promise=legal", SMOOTHER, switches="adds-a-half")
        words = ["case.txt", "--algorithms=astar", f"--function=mine={SMOOTHER}"]
        self.assertIn("illegal", self.mazebench(0, "solve", *words, switches="bresenham"))

    def test_glue_is_found_for_lines(self):
        (self.folder / "planner.py").write_text(SMOOTHER.read_text().replace("def find_path", "def _search") + METHOD)
        self.assertEqual(self.verdicts("planner.py:Planner.plan", "bresenham")[0], {"any-angle-centres"})

    def test_terrain_and_nearest_are_refused(self):
        for flag in "terrain", "nearest":
            self.assertIn(f"leave out {flag}", self.mazebench(2, "check", "--moves=any-angle", f"--{flag}", LINES))


if __name__ == "__main__":
    unittest.main()
