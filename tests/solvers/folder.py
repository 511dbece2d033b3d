"""Checking a folder of submissions: `python3 folder.py MAZEBENCH`."""

import csv
import json
import os
import shlex
import signal
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

MAZEBENCH = os.path.abspath(sys.argv.pop(1))
BFS = """
from collections import deque

def bfs(grid, start, goal):
    queue, seen = deque([[start]]), {start}
    while queue:
        path = queue.popleft()
        row, column = path[-1]
        if path[-1] == goal:
            return path
        for cell in (row + 1, column), (row - 1, column), (row, column + 1), (row, column - 1):
            if 0 <= cell[0] < len(grid) and 0 <= cell[1] < len(grid[0]) and cell not in seen:
                if grid[cell[0]][cell[1]] != 1:
                    seen.add(cell)
                    queue.append(path + [cell])
"""
DFS = BFS.replace("popleft", "pop")
BROKEN = BFS.replace("while queue:", "while queue")
MARKUP = "<script>alert(1)</script>\x1b[2J"
# It leaves its process id in the file $PID, and never ends.
HANGS = """
import os, time
with open(os.environ["PID"], "w") as file:
    file.write(str(os.getpid()))
def bfs(grid, start, goal):
    time.sleep(600)
"""
CLASS = {
    "Zoë Ω/lab 3/search.py": "open('notes.txt', 'w').write('spoilt')\n" + BFS,
    "Zoë Ω/lab 3/test_search.py": DFS,
    "Zoë Ω/notes.txt": "mine",
    "-depth first.py": "from handout import deque\n" + DFS.replace("from collections import deque", ""),
    "handout.py": "from collections import deque\n",
    # This would hide Python's own module from the others, if it were copied for them.
    "heapq.py": "raise SystemExit",
    "broken/astar.py": BROKEN,
    "broken/bfs.py": BFS,
    "=1+1 <img src=x>.py": f"raise ValueError({MARKUP!r})",
    "essay/report.pdf": "",
    "late.zip": "",
    ".DS_Store": "",
    "__MACOSX/._late.py": "",
}


def write_files(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def read_files(folder):
    return {str(path.relative_to(folder)): path.read_text() for path in folder.rglob("*") if path.is_file()}


def start(home, *words):
    (home / "temp").mkdir(exist_ok=True)
    environment = {**os.environ, "TMPDIR": str(home / "temp"), "PID": str(home / "pid")}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen([MAZEBENCH, "check", *words], cwd=home, env=environment, text=True, **pipes)


def check(home, status, *words):
    process = start(home, *words)
    out, errors = process.communicate()
    assert process.returncode == status, (process.returncode, out, errors)
    return out, errors


def rows_in(marks):
    with open(marks / "check.csv", newline="") as file:
        return {row["file"]: row for row in csv.DictReader(file)}


def wait_until(is_done):
    deadline = time.monotonic() + 30
    while not is_done():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def has_ended(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", pid], capture_output=True, text=True, check=False).stdout
    return state.strip()[:1] in ("", "Z")


class AClass(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.home = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        write_files(cls.home / "class", CLASS)
        (cls.home / "class/absent").mkdir()
        # More jobs than cores, so that each has to wait for a processor.
        cls.out, cls.errors = check(cls.home, 1, "class", "--out", "marks", "--jobs", "8", "--moves", "four")
        cls.rows = rows_in(cls.home / "marks")
        cls.marks = read_files(cls.home / "marks")

    def test_each_student_has_a_row_in_order(self):
        unchecked = ["'=1+1 <img src=x>.py", "absent", "broken", "essay", "handout.py", "heapq.py", "late.zip"]
        expected = {"'-depth first.py": "failed", "Zoë Ω": "passed"} | dict.fromkeys(unchecked, "not checked")
        self.assertEqual({name: row["result"] for name, row in self.rows.items()}, expected)
        self.assertEqual(list(self.rows), sorted(expected, key=lambda name: name.lstrip("'")))
        self.assertIn("9 submissions: 1 passed, 1 failed, 7 not checked.", self.out)
        self.assertIn("runs with your rights", self.errors)

    def test_remarks_say_what_was_checked_and_why_not(self):
        self.assertEqual(self.rows["Zoë Ω"]["checked"], "lab 3/search.py")
        remarks = {"absent": "empty", "broken": "Not tried: bfs.py", "essay": "no source", "late.zip": "Unpack"}
        for name, words in (remarks | {"'-depth first.py": "Uses: handout.py"}).items():
            self.assertIn(words, self.rows[name]["remarks"])

    def test_the_table_leaves_out_a_routine_remark(self):
        remark = "It gives a path where the start is a wall."
        self.assertIn(remark, self.rows["Zoë Ω"]["remarks"])
        self.assertIn(remark, self.marks[self.rows["Zoë Ω"]["feedback"]])
        self.assertNotIn(remark, self.out)
        self.assertIn("The folder is empty.", self.out)

    def test_feedback_has_the_cause_and_a_command_that_replays_it(self):
        row = self.rows["'-depth first.py"]
        feedback = self.marks[row["feedback"]]
        self.assertIn(f"Likely cause: {row['causes'].split()[0]}", feedback)
        out, _ = check(self.home, 1, *shlex.split(feedback.splitlines()[-1])[2:])
        self.assertIn("suboptimal", out)
        self.assertIn("<polyline", self.marks["report.html"])

    def test_the_text_of_students_stays_text(self):
        page = self.marks["report.html"]
        self.assertIn("&lt;img src=x&gt;", page)
        self.assertIn("&lt;script&gt;alert(1)", page)
        self.assertNotIn("<img src=x>", page)
        self.assertNotIn("<script>alert", page)
        self.assertNotIn("\x1b", self.out + self.errors + "".join(self.marks.values()))

    def test_nothing_is_changed_or_left_behind(self):
        self.assertEqual(read_files(self.home / "class"), CLASS)
        self.assertEqual(list((self.home / "temp").iterdir()), [])


class Mishaps(unittest.TestCase):
    def setUp(self):
        self.home = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def test_one_that_eats_memory_or_crashes_does_not_stop_the_rest(self):
        eats = "import time\ndef bfs(grid, start, goal):\n    food = b'x' * 300_000_000\n    time.sleep(600)\n"
        crashes = BFS.replace("    queue, seen", "    if len(grid) == 3: __import__('os')._exit(9)\n    queue, seen")
        write_files(self.home / "class", {"a.py": eats, "b.py": crashes})
        out, _ = check(self.home, 1, "class", "--memory-limit", "200", "--json")
        eater, crasher = json.loads(out)["submissions"]
        self.assertEqual([eater["result"], crasher["result"]], ["not checked", "failed"])
        self.assertIn("over 200 MB", eater["remarks"][0])

    def test_one_that_hangs_is_stopped(self):
        write_files(self.home / "class", {"a.py": HANGS})
        check(self.home, 1, "class", "--time-limit", "2")
        self.assertIn("stopped after 2 seconds", rows_in(self.home / "results/marks")["a.py"]["remarks"])
        wait_until(lambda: has_ended((self.home / "pid").read_text()))

    def test_an_interrupt_leaves_no_process_and_no_marks(self):
        write_files(self.home, {"class/a.py": HANGS, "pid": ""})
        process = start(self.home, "class", "--out", "marks")
        wait_until((self.home / "pid").read_text)
        process.send_signal(signal.SIGINT)
        process.communicate()
        self.assertEqual(process.returncode, 130)
        wait_until(lambda: has_ended((self.home / "pid").read_text()))
        self.assertEqual(read_files(self.home / "marks") | read_files(self.home / "temp"), {})

    def test_the_status_is_0_if_all_pass(self):
        write_files(self.home / "class", {"a.py": DFS})
        out, _ = check(self.home, 0, "class", "--promise", "legal", "--json")
        self.assertIs(json.loads(out)["passed"], True)

    def test_no_student_goes_missing_or_passes_through_another_file(self):
        unfinished = "def astar(grid, start, goal):\n    todo = [start]\n    while todo\n"
        files = {"a/astar.py": unfinished, "a/bfs.py": BFS, "b/pyvenv.cfg": "", "b/src/lab.py": BROKEN}
        files |= {"b/bin/astar.py": BFS, "c/pyvenv.cfg": ""}
        write_files(self.home / "class", files)
        rows = json.loads(check(self.home, 1, "class", "--json")[0])["submissions"]
        self.assertEqual([row["checked"] for row in rows], ["astar.py", "src/lab.py", None])
        self.assertEqual({row["result"] for row in rows}, {"not checked"})

    def test_only_our_own_unchanged_files_are_replaced(self):
        marks = self.home / "class/marks"
        write_files(self.home / "class", {"a.pdf": "", "b.pdf": ""})
        check(self.home, 1, "class", "--out", "class/marks")
        (self.home / "class/b.pdf").unlink()
        write_files(marks, {"grades.txt": "mine"})
        check(self.home, 1, "class", "--out", "class/marks")
        self.assertEqual(list(rows_in(marks)), ["a.pdf"])
        self.assertEqual(list(read_files(marks / "feedback")), ["a.pdf.txt"])
        self.assertEqual((marks / "grades.txt").read_text(), "mine")

        write_files(self.home, {"class/marks/check.csv": "grades", "other/report.html": "mine"})
        before = read_files(self.home)
        for out, words in ("class/marks", "has been changed"), ("other", "there already"), ("class", "holds the"):
            self.assertIn(words, check(self.home, 2, "class", "--out", out)[1])
        self.assertEqual(read_files(self.home), before)

    def test_a_refusal_is_a_json_object_too(self):
        write_files(self.home, {"a.py": BROKEN, "empty/.hidden": ""})
        refusals = {
            "a.py": "a.py",
            "missing.py": "missing.py",
            "empty": "holds no submission",
            "a.py --jobs 2": "not a folder",
            "a.py --moves nine": "nine",
        }
        for words, reason in refusals.items():
            result = json.loads(check(self.home, 2, "--json", *words.split())[0])
            self.assertIs(result["passed"], False)
            self.assertIn(reason, result["error"])


if __name__ == "__main__":
    unittest.main()
