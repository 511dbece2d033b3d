"""Run `mazebench check` on each row of a folder's expected.tsv. Exits 1 if an exit code or a cause differs."""

import argparse
import csv
import json
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

DEFAULT_FOLDER = Path(__file__).resolve().parents[3] / "shared" / "faults" / "solvers"


def check(mazebench, folder, row):
    """Prints what became of the row, and returns whether that is as expected."""
    with tempfile.TemporaryDirectory() as scratch:
        command = [mazebench, "check", "--json", "--save", f"{scratch}/failure.txt", *shlex.split(row["arguments"])]
        environment = {**os.environ, "PYTHONDONTWRITEBYTECODE": "1"}
        done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True, check=False)
    causes = json.loads(done.stdout)["causes"] if done.returncode == 1 else []
    # A row lists every exit code and cause that is allowed.
    has_true_causes = done.returncode != 1 or bool(causes) and set(causes) <= set(row["causes"].split(","))
    is_right = str(done.returncode) in row["exit"].split(",") and has_true_causes
    line = f"{'ok' if is_right else 'WRONG':<8} {row['arguments']}: exit {done.returncode} {' '.join(causes)}".rstrip()
    if not is_right:
        line += f"; expected exit {row['exit']} {row['causes']}"
    print(line.rstrip() + "\n", end="", flush=True)  # in one piece, so that the lines of two threads do not mix
    return is_right


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mazebench", metavar="MAZEBENCH", help="the binary to test")
    parser.add_argument("--folder", type=Path, default=DEFAULT_FOLDER, help="default: ../shared/faults/solvers")
    parser.add_argument("--only", default="", metavar="NAME", help="run only the rows whose arguments contain NAME")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), metavar="N", help="checks at a time")
    args = parser.parse_args()
    mazebench, table = shutil.which(args.mazebench), args.folder / "expected.tsv"
    if mazebench is None:
        parser.error(f"cannot run {args.mazebench}")
    if not table.is_file():
        parser.error(f"there is no {table}; give its folder with --folder")
    rows = csv.DictReader(table.read_text(encoding="utf-8").splitlines(), delimiter="\t", quoting=csv.QUOTE_NONE)
    rows = [row for row in rows if args.only in row["arguments"]]
    if not rows:
        parser.error(f"no row is named like {args.only!r}")
    with ThreadPoolExecutor(args.jobs) as pool:
        results = list(pool.map(lambda row: check(os.path.abspath(mazebench), args.folder, row), rows))
    print(f"{results.count(False)} of {len(rows)} rows are wrong")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
