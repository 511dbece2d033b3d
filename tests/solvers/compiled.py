"""Functions in C++, C# and Java: `python3 compiled.py MAZEBENCH [--all]`. Needs g++, a JDK, and Mono or dotnet.

Compiling takes most of the time, so only `--all` tries every shape in C++ and Java, and runs the slow tests.
"""

import csv
import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

MAZEBENCH = os.path.abspath(sys.argv.pop(1))
FILES = Path(__file__).resolve().parent / "compiled"
SHAPES = ["shapes.cpp:globals", "shapes.cpp:fixed_and_printed", "Shapes.java:nodes", "Shapes.java:painted"]
SHAPES += [f"Shapes.cs:{name}" for name in ("Tuples", "OutParameter", "Painted", "Fields")]
RUNS_ALL = "--all" in sys.argv
if RUNS_ALL:
    sys.argv.remove("--all")
    CPP = ("pairs", "out_parameter", "pointers", "corners", "marked", "painted", "method")
    SHAPES += [f"shapes.cpp:{name}" for name in CPP]
    SHAPES += [f"Shapes.java:{name}" for name in ("parents", "arrays", "fixed", "method")]
# A detour on a wide grid, and a goal that is cut off. A whole check would take ten times as long.
CASES = "map 5 3 four 1\n.#...\n.#.#.\n...#.\nquery 0 0 4 2\nmap 3 3 four 1\n.#.\n.#.\n.#.\nquery 0 0 2 2\n"
slow = unittest.skipUnless(RUNS_ALL, "only with --all")


class Compiled(unittest.TestCase):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder)
        shutil.copytree(FILES, self.folder, dirs_exist_ok=True)
        (self.folder / "cases.txt").write_text(CASES)
        (self.folder / "square.txt").write_text(CASES[CASES.rindex("map") :])
        (self.folder / "temporary").mkdir()

    def mazebench(self, *arguments, status, **environment):
        environment = {**os.environ, "TMPDIR": str(self.folder / "temporary"), **environment}
        done = subprocess.run(
            [MAZEBENCH, *arguments], cwd=self.folder, env=environment, capture_output=True, text=True, check=False
        )
        self.assertEqual(done.returncode, status, f"{arguments}\n{done.stdout}{done.stderr}")
        return done

    def replay(self, *arguments, status=0):
        cases = "square.txt" if "shapes.cpp:corners" in arguments else "cases.txt"
        return self.mazebench("check", "--replay", cases, *arguments, status=status)

    def edit(self, name, old, new):
        text = (self.folder / name).read_text()
        self.assertIn(old, text)
        (self.folder / name).write_text(text.replace(old, new))

    def test_each_shape_passes_and_no_build_is_left(self):
        with ThreadPoolExecutor(2) as pool:
            for shape, done in zip(SHAPES, pool.map(self.replay, SHAPES)):
                self.assertRegex(done.stdout, rf"Checked the function (\w+\.)?{shape.split(':')[1]}:")
        self.assertEqual(list((self.folder / "temporary").glob("mazebench*")), [])

    def test_the_faulty_astar_gets_its_causes(self):
        report = json.loads(self.mazebench("check", "player.cpp", "--json", status=1).stdout)
        self.assertEqual(report["function"], "Player.AStar")
        self.assertEqual(report["causes"], ["pop-trail"])

    def test_a_crash_is_a_fault_and_has_its_line(self):
        self.edit("Shapes.cs", "y >= rows || ", "")
        done = self.replay("Shapes.cs:OutParameter", status=1)
        self.assertRegex(" ".join(done.stdout.split()), r"IndexOutOfRangeException.*Shapes\.cs:\d+")

    def test_a_fault_that_may_be_our_guess_gets_no_verdict(self):
        self.edit("Shapes.cs", "_board.Tile[y, x] !=", "y > 0 && x > 0 && _board.Tile[y, x] !=")
        self.assertIn("along the edge", self.replay("Shapes.cs:Fields", status=2).stderr)

    def test_a_search_that_ends_the_program_gets_no_verdict(self):
        self.edit("Shapes.cs", "return path != null;", "if (path == null) Environment.Exit(0); return true;")
        self.assertIn("ends the program", self.replay("Shapes.cs:OutParameter", status=2).stderr)

    def test_a_draft_is_saved_completed_and_checked(self):
        self.edit("Shapes.cs", "out List<Pos> path)", "out List<Pos> path, int fuel)")
        self.edit("Shapes.cs", "return path != null;", "return path != null && path.Count < fuel;")
        refusal = self.replay("Shapes.cs:OutParameter", "--glue", "glue.cs", status=2).stderr
        self.assertIn("int fuelValue = 0; // <-- complete this line", refusal)
        self.assertRegex(self.replay("glue.cs", status=2).stderr, r"glue\.cs:\d+: .*Complete this line")
        self.edit("glue.cs", "fuelValue = 0;", "fuelValue = plenty;")
        self.assertRegex(self.replay("glue.cs", status=2).stderr, r"glue\.cs:\d+: .*plenty")
        self.edit("glue.cs", "plenty", "1000")
        self.assertIn("the glue in glue.cs", self.replay("glue.cs").stdout)

    @slow
    def test_a_failure_counts_only_within_the_size_of_the_file(self):
        report = json.loads(self.mazebench("check", "Fixed.java", "--json", status=0).stdout)
        self.assertIn("only up to its own size, 10 by 10", " ".join(report["remarks"]))
        self.assertIn("set ROWS to 32 and COLS to 32", " ".join(report["remarks"]))
        self.edit("Fixed.java", "return cell[2];", "return Math.min(cell[2], 14);")
        self.mazebench("check", "Fixed.java", status=1)

    @slow
    def test_a_search_that_measures_a_row_gets_wide_grids(self):
        self.edit("shapes.cpp", "int n = grid.size();", "int n = grid.size(), m = grid[0].size();")
        self.edit("shapes.cpp", "{n - 1, n - 1}", "{n - 1, m - 1}")
        done = self.mazebench("check", "shapes.cpp:corners", status=1)
        self.assertIn("failure found is from (0, 0) to", done.stdout)
        self.assertNotIn("only square", " ".join(done.stdout.split()))

    @slow
    def test_headers_of_one_name_keep_their_folders(self):
        headers = {"lib": "#define ROW 5\n#define COL 6\n", "more": "const int OPEN = 1;\n"}
        for folder, text in headers.items():
            (self.folder / folder).mkdir()
            (self.folder / folder / "grid.h").write_text(text + "int declared();\n")
        self.edit("shapes.cpp", headers["lib"], '#include "lib/grid.h"\n#include "more/grid.h"\n')
        self.edit("shapes.cpp", "struct Point {", "static_assert(ROW == 32 && OPEN == 1);\nstruct Point {")
        self.replay("shapes.cpp:fixed_and_printed")

    @slow
    def test_a_draft_frees_its_grid_and_resets_no_directions(self):
        self.replay("shapes.cpp:pointers", "--glue", "pointers.cpp")
        self.assertIn("Mazebench::newArray<int>(columns)", (self.folder / "pointers.cpp").read_text())
        self.edit("shapes.cpp", "int n, m, calls;", "int n, m, calls;\nint steps[2] = {0, 1};")
        self.edit("shapes.cpp", "if (calls++)", "if (calls++ + steps[0])")
        self.replay("shapes.cpp:globals", "--glue", "globals.cpp")
        self.assertNotIn("steps", (self.folder / "globals.cpp").read_text())

    @slow
    def test_gaps_in_a_path_are_not_taken_for_diagonal_moves(self):
        gaps = "if (cells.size() > 2) cells[1] = {src.first - 1, src.second};"
        self.edit("shapes.cpp", "for (Pair cell : flood(ROW", "auto cells = flood(ROW")
        self.edit("shapes.cpp", "src, dest)) {", f"src, dest);\n{gaps}\nfor (Pair cell : cells) {{")
        self.mazebench("check", "shapes.cpp:fixed_and_printed", "--glue", "glue.cpp", status=2)
        report = json.loads(self.mazebench("check", "glue.cpp", "--json", status=1).stdout)
        self.assertNotIn("missing-move", report["causes"])

    def with_a_compiler_that_hangs(self):
        compiler = self.folder / "bin" / "c++"
        compiler.parent.mkdir()
        compiler.write_text('#!/bin/sh\n[ "$1" = --version ] || { touch began; sleep 600; }\n')
        compiler.chmod(0o755)
        return f"{compiler.parent}{os.pathsep}{os.environ['PATH']}"

    @slow
    def test_a_compiler_that_hangs_is_stopped(self):
        done = self.mazebench("check", "shapes.cpp", status=2, PATH=self.with_a_compiler_that_hangs())
        self.assertIn("took over 90 seconds", done.stderr)

    def test_an_interrupt_leaves_no_build(self):
        temporary = self.folder / "temporary"
        environment = {**os.environ, "TMPDIR": str(temporary), "PATH": self.with_a_compiler_that_hangs()}
        with subprocess.Popen([MAZEBENCH, "check", "shapes.cpp"], cwd=self.folder, env=environment) as process:
            while process.poll() is None and not list(temporary.rglob("began")):
                time.sleep(0.05)
            process.send_signal(signal.SIGINT)
        self.assertEqual((process.returncode, list(temporary.iterdir())), (130, []))

    def test_a_compile_error_is_reported_alone(self):
        for name, source in [
            ("a.cpp", "\nint f() { return 1 +; }"),
            ("A.java", "class A {\nint f() { return 1 +; } }"),
            ("A.cs", "class A {\nint f() { return 1 +; } }"),
        ]:
            (self.folder / name).write_text(source)
            error = self.replay(name, status=2).stderr
            self.assertIn(f"error: {name}:2: ", error)
            self.assertIn("int f() { return 1 +; }", error)
            self.assertNotIn("glue", error)

    def test_a_missing_compiler_is_named(self):
        for name, compiler in [("shapes.cpp", "g++"), ("Shapes.java", "JDK"), ("Shapes.cs", "Mono")]:
            error = self.mazebench("check", name, status=2, PATH="").stderr
            self.assertIn(compiler, error)
            self.assertIn("put it on the PATH", error)

    def test_run_and_solve_take_a_file_from_windows(self):
        file = self.folder / "Shapes.cs"
        file.write_bytes(b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b"\r\n"))
        function = ("--function", "mine=Shapes.cs:Tuples")
        self.mazebench("generate", "--generator", "corridors", "--size", "15", "--out", "maze.txt", status=0)
        self.mazebench(
            "run", "--maps", "maze.txt", "--algorithms", "bfs", "--no-charts", "--out", "run", *function, status=0
        )
        with open(self.folder / "run" / "runs.csv", newline="") as rows:
            self.assertEqual(
                {row["verdict"] for row in csv.DictReader(rows) if row["algorithm"] == "mine"}, {"optimal"}
            )
        self.assertRegex(
            self.mazebench("solve", "maze.txt", *function, status=0).stdout, r"mine\noptimal, cost \d+ +optimal"
        )


if __name__ == "__main__":
    unittest.main()
