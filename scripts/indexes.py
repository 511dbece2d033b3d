#!/usr/bin/env python3
"""Time the methods that precompute: on folders of Moving AI scenarios, and then on ever larger generated mazes."""

from __future__ import annotations

import argparse
import csv
import os
import statistics
import subprocess
import sys
import tempfile
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from speed import build

# Each method, and the one without such an index that it is set against.
RIVALS = {"hierarchy": "jps", "jps-plus": "jps", "astar-landmarks:8": "astar"}
# Generator, density and whether it has terrain.
MAZES = [("caverns", 0.4, False), ("random", 0.1, False), ("caverns", 0.4, True)]


@dataclass
class Figures:
    """Of one algorithm on one map, from every round."""

    query_nanos: dict[str, list[int]] = field(default_factory=lambda: defaultdict(list))
    build_nanos: list[int] = field(default_factory=list)
    index_bytes: int = 0

    def micros(self) -> float:
        # The least time of a query leaves out the rounds in which the system interrupted it.
        return statistics.mean(min(times) for times in self.query_nanos.values()) / 1e3

    def price(self) -> str:
        return f"{min(self.build_nanos) / 1e9:.2f} s, {self.index_bytes / 1e6:.1f} MB"


def read(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


def measure(mazebench: str, flags: list[str], rounds: int) -> tuple[dict[str, Figures], float]:
    """Run one map, each round in a new process. Give the figures of those that answered, and the peak megabytes."""
    figures: dict[str, Figures] = defaultdict(Figures)
    with tempfile.TemporaryDirectory() as folder:
        command = [mazebench, "run", "--suite", "indexed", *flags, "--jobs", "1", "--no-charts", "--force"]
        for _ in range(max(rounds, 1)):
            process = subprocess.Popen([*command, "--out", folder], stdout=subprocess.DEVNULL)
            _, status, usage = os.wait4(process.pid, 0)
            if status:
                sys.exit(f"{' '.join(command)} failed")
            for row in read(Path(folder, "runs.csv")):
                if row["time_ns"]:
                    figures[row["algorithm"]].query_nanos[row["query"]].append(int(row["time_ns"]))
            for row in read(Path(folder, "preparation.csv")):
                if row["algorithm"] in figures:
                    figures[row["algorithm"]].build_nanos.append(int(row["prepare_ns"]))
                    figures[row["algorithm"]].index_bytes = int(row["index_bytes"])
    return dict(figures), usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6


def print_row(cells: list[str]) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


def print_header(cells: list[str]) -> None:
    print()
    print_row(cells)
    print("|---" + "|--:" * (len(cells) - 1) + "|")


def time_scenarios(mazebench: str, folder: Path, rounds: int, every: int) -> None:
    gains: dict[str, list[float]] = defaultdict(list)
    against = [f"`{name}` over `{rival}`" for name, rival in RIVALS.items()]
    print_header(["Map", *against, "`hierarchy` query", "Its build and index"])
    for scenario in sorted(folder.glob("*.scen")):
        figures, _ = measure(mazebench, ["--scen", str(scenario), "--every", str(every)], rounds)
        if not RIVALS.keys() <= figures.keys():
            print(f"{scenario.name} is left out: a method skipped it", file=sys.stderr)
            continue
        for name, rival in RIVALS.items():
            gains[name].append(figures[rival].micros() / figures[name].micros())
        cells = [f"{gains[name][-1]:.1f}×" for name in RIVALS] + [f"{figures['hierarchy'].micros():.1f} µs"]
        print_row([scenario.name.split(".")[0], *cells, figures["hierarchy"].price()])
    if not gains:
        sys.exit(f"{folder} holds no scenario to time")
    print_row(["Geometric mean", *(f"**{statistics.geometric_mean(gains[name]):.1f}×**" for name in RIVALS), "", ""])


def time_growth(mazebench: str, largest: int) -> None:
    print_header(["Maze", "Side", "Build and index", "Peak memory", "Query", "Over `astar`", "Over `jps`"])
    for generator, density, terrain in MAZES:
        for side in (side for side in (256, 512, 1024, 2048) if side <= largest):
            flags = ["--generators", generator, "--densities", str(density), "--sizes", str(side), "--mazes", "1"]
            flags += ["--moves", "eight", "--diagonal-cost", "sqrt2", "--algorithms", "astar,jps,hierarchy"]
            flags += ["--terrain"] if terrain else []
            figures, peak = measure(mazebench, flags, 1 if side > 512 else 3)
            cells = ["`skipped`", "", "", "", ""]
            if own := figures.get("hierarchy"):
                cells = [own.price(), f"{peak:,.0f} MB", f"{own.micros():,.1f} µs"]
                rivals = [figures.get(name) for name in ("astar", "jps")]
                cells += [f"{rival.micros() / own.micros():,.1f}×" if rival else "" for rival in rivals]
            print_row([f"`{generator}` {density}{' with terrain' * terrain}", str(side), *cells])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="*")
    parser.add_argument("--rounds", type=int, default=3, help="the least time of each query counts")
    parser.add_argument("--every", type=int, default=1, help="take every Nth query")
    parser.add_argument("--largest", type=int, default=2048, help="the longest side of a generated maze; 0 for none")
    parser.add_argument("--mazebench", help="a program to time, in the place of a new release build")
    arguments = parser.parse_args()
    mazebench = arguments.mazebench or build()["mazebench"]
    for folder in arguments.folders:
        time_scenarios(mazebench, folder, arguments.rounds, arguments.every)
    if arguments.largest:
        time_growth(mazebench, arguments.largest)


if __name__ == "__main__":
    main()
