"""The command inside Python, and `run`."""

import json
import signal
import subprocess
import sys
import time
from pathlib import Path

import mazebench as mb
import pytest
from _mazebench import command

COMMAND = [sys.executable, command.__file__]


def call(*words):
    return subprocess.run([*COMMAND, *words], capture_output=True, text=True, check=False)


def test_it_has_its_own_name_arguments_and_statuses():
    assert call("--version").stdout == f"mazebench {mb.__version__}\n"
    refused = call("check", "--json", "--nothing")
    assert refused.returncode == 2
    assert "Usage: mazebench check" in json.loads(refused.stdout)["error"]


def test_it_starts_without_numpy():
    code = "import sys, _mazebench.command; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_it_starts_copies_of_itself_for_a_folder():
    Path("class/ann").mkdir(parents=True)
    Path("class/ann/signal.py").write_text("def astar(grid, start, goal:\n")
    call("check", "class", "--out", "marks")
    assert "SyntaxError" in Path("marks/check.csv").read_text()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signal")
def test_ctrl_c_ends_a_run():
    with subprocess.Popen(
        [*COMMAND, "run", "--mazes", "10000", "--jobs", "1", "--out", "long"],
        # A shell starts its background jobs with Ctrl-C ignored.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # noqa: PLW1509
    ) as process:
        try:
            while process.poll() is None and not Path("long/runs.csv").exists():
                time.sleep(0.01)
            process.send_signal(signal.SIGINT)
            assert process.wait(30) in (-signal.SIGINT, 130)
        finally:
            process.kill()


def test_generate_makes_the_commands_maze():
    call("generate", "--generator", "braid", "--size", "20x12", "--density", "0.3", "--seed", "1", "--out", "m.map")
    assert (mb.load("m.map").walls == mb.generate("braid", 12, 20, density=0.3, seed=1).walls).all()


def test_rows_have_numbers_and_names_stay_text():
    Path("007").mkdir()
    Path("007/=a.txt").write_text("...\n.#.\n...\n")
    run = mb.run(maps=Path("007"), algorithms=["astar", "bfs"], queries=2, moves="four", no_charts=True)
    assert run.folder == Path("results/run-1").absolute()
    assert [row["algorithm"] for row in run.rows] == ["astar", "bfs"] * 2
    row = run.rows[0]
    assert (row["set"], row["maze"], row["width"], row["seed"]) == ("007", "=a.txt", 3, None)
