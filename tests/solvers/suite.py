"""Score `mazebench check` on faulty solvers, correct solvers and two npm packages.

Needs node. The whole suite also needs pathfinding 0.4.18 and easystarjs 0.4.4 on NODE_PATH, which
scripts/check-solvers.sh installs. Exits 1 if a target is missed.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path

from cases import CORRECT, FAULTY, FUNCTIONS, LIBRARIES

HERE = Path(__file__).resolve().parent
MAX_CELLS = 30


@dataclass
class Result:
    expected: str
    outcome: str  # pass, fail, or error if the check itself broke
    causes: tuple = ()
    cells: int = 0

    def is_as_listed(self):
        return (" ".join(sorted(self.causes)) or self.outcome) == self.expected


def split(case):
    """A case's arguments for `check`, and the words that its solver gets."""
    file, *words = case.split()
    arguments = list(takewhile(lambda word: not word.startswith("--"), words))
    flags = words[len(arguments) :]
    if not (HERE / file).exists():
        return [*flags, str(HERE / "functions" / file)], arguments
    interpreter = "node" if file.endswith(".js") else sys.executable
    return [*flags, "--", interpreter, str(HERE / file), *arguments], arguments


def check(mazebench, case, expected, seed):
    arguments, switches = split(case)
    began = time.monotonic()
    with tempfile.TemporaryDirectory() as folder:
        command = [mazebench, "check", "--json", "--seed", str(seed), *arguments]
        environment = {**os.environ, "SWITCHES": " ".join(switches)}
        done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True, check=False)
    if done.returncode in (0, 1):
        report = json.loads(done.stdout)
        rows = report["counterexample"]["rows"] if report["counterexample"] else []
        outcome = "pass" if report["passed"] else "fail"
        if expected == "fail" and outcome == "fail" and report["counterexample"]["verdict"] != "suboptimal":
            outcome = "error"  # a library that is not installed crashes, which is not the failure listed
        result = Result(expected, outcome, tuple(report["causes"]), sum(map(len, rows)))
    else:
        print(done.stderr, file=sys.stderr)
        result = Result(expected, "error")
    name = f"{case} --seed {seed}" if seed else case
    found = " ".join(result.causes) if result.outcome == "fail" else result.outcome
    line = f"{name:<84} {expected:<24} {found:<24} {result.cells or '-':>5} {time.monotonic() - began:7.1f}\n"
    print(line, end="", flush=True)  # in one piece, so that the lines of two threads do not mix
    return result


def total(label, outcomes):
    """Print how many of the outcomes are true, and return whether all are."""
    print(f"{label}: {sum(outcomes)}/{len(outcomes)}" + ("" if all(outcomes) else " (FAILED)"))
    return all(outcomes)


def one_function_for_each_other_cause():
    """The first function for each cause that no program has, and the first correct one."""
    # A check of long lines runs to its end, which is slow, and `cargo test` has one.
    covered = [*FAULTY, "not-shortest"]
    return {causes: cases[:1] for causes, cases in FUNCTIONS.items() if " " not in causes and causes not in covered}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mazebench", metavar="MAZEBENCH", help="the binary to test")
    parser.add_argument("--seeds", type=int, default=1, metavar="N", help="seeds for each correct solver (default: 1)")
    parser.add_argument("--only", default="", metavar="NAME", help="run only the cases whose name contains NAME")
    parser.add_argument("--short", action="store_true", help="run what CI runs, which needs no package")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), metavar="N", help="checks at a time")
    args = parser.parse_args()
    mazebench = shutil.which(args.mazebench)
    if mazebench is None:
        parser.error(f"cannot run {args.mazebench}")
    if args.seeds < 1 or args.jobs < 1:
        parser.error("--seeds and --jobs must be at least 1")
    if "NODE_PATH" in os.environ:  # the checks run in another folder
        os.environ["NODE_PATH"] = os.pathsep.join(map(os.path.abspath, os.environ["NODE_PATH"].split(os.pathsep)))

    def run(groups, seeds=1):
        with ThreadPoolExecutor(args.jobs) as pool:
            checks = [
                pool.submit(check, os.path.abspath(mazebench), case, expected, seed)
                for expected, cases in groups.items()
                for case in cases
                if args.only in case
                for seed in range(seeds)
            ]
        return [done.result() for done in checks]

    began = time.monotonic()
    print(f"{'name':<84} {'expected':<24} {'causes':<24} cells seconds")
    faulty = run(FAULTY)
    if args.short:
        functions = run(one_function_for_each_other_cause())
        correct, libraries = run({"pass": CORRECT[:1]}, args.seeds), []
    else:
        functions = run(FUNCTIONS)
        correct, libraries = run({"pass": CORRECT}, args.seeds), run(LIBRARIES)
    if not (faulty or correct or libraries or functions):
        parser.error(f"no case is named like {args.only!r}")
    witnesses = [result.cells for result in faulty + libraries if result.outcome == "fail"]
    print()
    targets = [
        total("programs with exactly the listed causes", [result.is_as_listed() for result in faulty]),
        total(f"witnesses of at most {MAX_CELLS} cells", [0 < cells <= MAX_CELLS for cells in witnesses]),
        total("checks of correct solvers passed", [result.outcome == "pass" for result in correct]),
        total("libraries judged as listed", [result.outcome == result.expected for result in libraries]),
        total("functions with exactly the listed causes", [result.is_as_listed() for result in functions]),
    ]
    print(f"time: {time.monotonic() - began:.0f} s")
    return 0 if all(targets) else 1


if __name__ == "__main__":
    sys.exit(main())
