"""What `run` and `solve` see of a function's search: `python3 cells_read.py MAZEBENCH`. Needs node."""

import csv
import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

MAZEBENCH = os.path.abspath(sys.argv.pop(1))
# `bfs` takes its neighbours in the order of the built-in one, so both read the same cells.
PYTHON = """
def bfs(grid, start, goal):
    paths, seen = [[start]], {start}
    for path in paths:
        row, column = path[-1]
        if path[-1] == goal:
            return path
        for y, x in (row - 1, column), (row, column - 1), (row + 1, column), (row, column + 1):
            if 0 <= y < len(grid) and 0 <= x < len(grid[0]) and grid[y][x] != 1 and (y, x) not in seen:
                seen.add((y, x))
                paths.append([*path, (y, x)])
def copying(grid, start, goal):
    return bfs([[cell for cell in row] for row in grid], start, goal)
def logging(grid, start, goal):
    import os
    with open(f"{os.getpid()}.log", "a") as log:
        print(type(grid[0]) is list, file=log)
    return bfs(grid, start, goal)
"""
JAVASCRIPT = """
function bfs(grid, start, goal) {
  const [paths, seen] = [[[start]], new Set([String(start)])];
  for (const path of paths) {
    const [r, c] = path.at(-1);
    if (r === goal[0] && c === goal[1]) return path;
    for (const cell of [[r - 1, c], [r, c - 1], [r + 1, c], [r, c + 1]]) {
      if (grid[cell[0]]?.[cell[1]] !== 0 || seen.has(String(cell))) continue;
      seen.add(String(cell));
      paths.push([...path, cell]);
    }
  }
}
"""
RUN = "run --generators=braid --sizes=15x9 --densities=0.3 --mazes=2 --algorithms=astar,bfs,dfs --no-charts --out=r"


class CellsRead(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (self.folder / "search.py").write_text(PYTHON)
        (self.folder / "search.js").write_text(JAVASCRIPT)
        (self.folder / "maze.txt").write_text("......#..\n.S..G.#..\n......#..\n")

    def mazebench(self, words):
        command = [MAZEBENCH, *words.split()]
        done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True, check=False)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        return " ".join(done.stdout.split())

    def column(self, algorithm):
        rows = csv.DictReader((self.folder / "r" / "runs.csv").read_text().splitlines())
        return [row["cells_read"] for row in rows if row["algorithm"] == algorithm]

    def page(self):
        return (self.folder / "r" / "report.html").read_text()

    def test_the_same_search_reads_the_same_cells_in_every_language(self):
        output = self.mazebench(f"{RUN} --function=python=search.py:bfs --function=node=search.js")
        self.assertIn("cells read", output)
        self.assertNotIn("", self.column("bfs"))
        self.assertEqual(self.column("python"), self.column("bfs"))
        self.assertEqual(self.column("node"), self.column("bfs"))
        self.assertEqual(set(self.column("dfs")), {""})

    def test_a_report_replays_a_function_without_calling_it(self):
        self.mazebench(f"{RUN} --function=mine=search.py:bfs")
        page = self.page()
        self.assertEqual(page.count("&quot;isRead&quot;:true"), 2)
        (self.folder / "search.py").unlink()
        self.mazebench("report r --no-charts")
        self.assertEqual(self.page(), page)

    def test_the_timed_process_never_gets_a_grid_that_records(self):
        self.mazebench(f"{RUN} --function=mine=search.py:logging --jobs=1")
        logs = [log.read_text().split() for log in self.folder.glob("*.log")]
        self.assertNotIn("", self.column("mine"))
        self.assertIn(["True"] * len(self.column("mine")), logs)

    def test_the_search_of_a_copy_cannot_be_seen(self):
        function = "--function=mine=search.py:copying"
        self.assertIn("The search of mine cannot be seen, because it copies", self.mazebench(f"{RUN} {function}"))
        self.assertEqual(set(self.column("mine")), {""})
        for shown in self.page(), self.mazebench(f"solve maze.txt {function}"):
            self.assertIn("mine: its search cannot be seen, because it copies", shown)

    def test_solve_draws_and_counts_what_it_read(self):
        solve = "solve maze.txt --algorithms=bfs --function=mine=search.py:bfs"
        ours, mine = (search["cells_read"] for search in json.loads(self.mazebench(f"{solve} --json")))
        self.assertEqual(mine, ours)
        output = self.mazebench(solve)
        self.assertIn(f"{mine} cells read", output)
        self.assertIn(f"Cells read, walls included: bfs {ours}; mine {mine}.", output)
        self.assertGreater(output.count("+"), self.mazebench("solve maze.txt --algorithms=bfs").count("+") * 2 - 1)


if __name__ == "__main__":
    unittest.main()
