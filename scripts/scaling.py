#!/usr/bin/env python3
"""Print the time per expansion of each maze size and algorithm in a run's folder."""

import csv
import sys
from collections import Counter
from pathlib import Path


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit("usage: scaling.py RUN_DIR")
    nanos: Counter[tuple[str, str]] = Counter()
    expansions: Counter[tuple[str, str]] = Counter()
    with (Path(sys.argv[1]) / "runs.csv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file):
            if row["time_ns"] and row["expansions"]:
                key = f"{row['width']}×{row['height']}", row["algorithm"]
                nanos[key] += int(row["time_ns"])
                expansions[key] += int(row["expansions"])
    sizes, algorithms = (list(dict.fromkeys(key[part] for key in nanos)) for part in (0, 1))
    print("| Size | " + " | ".join(f"`{name}`" for name in algorithms) + " |")
    print("|---" + "|--:" * len(algorithms) + "|")
    for size in sizes:
        keys = [(size, name) for name in algorithms]
        cells = [f"{nanos[key] / expansions[key]:.0f} ns" if expansions[key] else "" for key in keys]
        print(f"| {size} | " + " | ".join(cells) + " |")


if __name__ == "__main__":
    main()
