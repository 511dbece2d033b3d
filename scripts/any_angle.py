#!/usr/bin/env python3
"""Time the any-angle algorithms on folders of Moving AI scenarios, against the searches on the grid."""

from __future__ import annotations

import argparse
import statistics
import sys
from collections import defaultdict
from pathlib import Path

from indexes import measure, print_header, print_row
from speed import build

# Each algorithm, and the one that it is set against. Under an any-angle rule, those two take the steps of `eight`.
RIVALS = {
    "astar-smoothed": "astar",
    "theta": "astar",
    "lazy-theta": "astar",
    "any-angle": "astar",
    "any-angle-indexed": "jps",
}
PREPARED = ["any-angle", "any-angle-indexed"]


def time_scenarios(mazebench: str, folder: Path, flags: list[str], rounds: int) -> None:
    names = ["astar", "jps", *RIVALS]
    ratios: dict[str, dict[str, float]] = defaultdict(dict)
    print_header(["µs a query", *(f"`{name}`" for name in names), *(f"Build of `{name}`" for name in PREPARED)])
    for scenario in sorted(folder.glob("*.scen")):
        figures, _ = measure(mazebench, ["--scen", str(scenario), "--algorithms", ",".join(names), *flags], rounds)
        if not figures.keys() >= set(names):
            print(f"{scenario.name} is left out: an algorithm skipped it", file=sys.stderr)
            continue
        stem = scenario.name.split(".")[0]
        for name, rival in RIVALS.items():
            ratios[name][stem] = figures[name].micros() / figures[rival].micros()
        times = [f"{figures[name].micros():,.1f}" for name in names]
        print_row([stem, *times, *(figures[name].price() for name in PREPARED)])
    if not ratios:
        sys.exit(f"{folder} holds no scenario to time")
    print_header(["Geometric mean of the ratio of times", "All maps", "Without `random*`"])
    for name, rival in RIVALS.items():
        without_noise = [ratio for stem, ratio in ratios[name].items() if not stem.startswith("random")]
        groups = [list(ratios[name].values()), without_noise]
        means = [f"{statistics.geometric_mean(group):.3f}" if group else "" for group in groups]
        print_row([f"`{name}` to `{rival}`", *means])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--moves", choices=["any-angle", "any-angle-centres"], default="any-angle")
    parser.add_argument("--rounds", type=int, default=3, help="the least time of each query counts")
    parser.add_argument("--every", type=int, default=1, help="take every Nth query")
    parser.add_argument("--mazebench", help="a program to time, in the place of a new release build")
    arguments = parser.parse_args()
    mazebench = arguments.mazebench or build()["mazebench"]
    flags = ["--moves", arguments.moves, "--every", str(arguments.every)]
    for folder in arguments.folders:
        time_scenarios(mazebench, folder, flags, arguments.rounds)


if __name__ == "__main__":
    main()
