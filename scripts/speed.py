#!/usr/bin/env python3
"""Time mazebench against the pathfinding crate on a folder of Moving AI scenarios."""

from __future__ import annotations

import argparse
import csv
import json
import statistics
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# Each of our algorithms, and the place in the peer's output of the one that it is set against.
RIVALS = {"astar": 0, "dijkstra": 1, "bfs": 2, "jps": 0}

Row = dict[str, str]


def build() -> dict[str, str]:
    """Build mazebench and the peer, and give their paths by name."""
    command = ["cargo", "build", "--release", "--bins", "--example", "peer", "--message-format", "json"]
    output = subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE, text=True).stdout
    messages = [json.loads(line) for line in output.splitlines()]
    return {m["target"]["name"]: m["executable"] for m in messages if m.get("executable")}


def run_ours(mazebench: str, scenario: Path, every: int, folder: Path) -> list[Row]:
    command = [mazebench, "run", "--scen", str(scenario), "--algorithms", ",".join(RIVALS)]
    command += ["--every", str(every), "--jobs", "1", "--no-charts", "--force", "--out", str(folder)]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    with (folder / "runs.csv").open(encoding="utf-8") as file:
        return [row for row in csv.DictReader(file) if row["optimal_cost"]]


def write_for_peer(rows: list[Row], folder: Path) -> list[Row]:
    """Write the map and queries in the one form that the peer reads. Give the rows that it can answer."""
    sets = json.loads((folder / "run.json").read_text(encoding="utf-8"))["plan"]["workload"]["files"]
    if len(sets) > 1 or not rows:
        return []
    text = Path(sets[0]["map"]["path"]).read_text(encoding="utf-8-sig")
    words = text.upper().split()
    grid = [line.replace("G", ".").replace("S", ".") for line in words[words.index("MAP") + 1 :]]
    if f"{len(grid[0])}x{len(grid)}" != sets[0]["size"]:
        return []
    rows = [row for row in rows if grid[int(row["start_y"])][int(row["start_x"])] == "."]
    header = ["type octile", f"height {len(grid)}", f"width {len(grid[0])}", "map"]
    (folder / "peer.map").write_text("\n".join(header + grid))
    line = "0 peer.map 0 0 {start_x} {start_y} {goal_x} {goal_y} 0"
    queries = [line.format_map(row) for row in rows if row["algorithm"] == "astar"]
    (folder / "peer.scen").write_text("\n".join(["version 1", *queries]))
    return rows


def run_peer(peer: str, folder: Path) -> list[int]:
    command = [peer, str(folder / "peer.map"), str(folder / "peer.scen")]
    return [int(word) for word in subprocess.check_output(command, text=True).split()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--rounds", type=int, default=5, help="the best round of each side counts")
    parser.add_argument("--every", type=int, default=1, help="take every Nth query")
    parser.add_argument("--peer", help="another build of the peer, called as PEER MAP SCEN")
    arguments = parser.parse_args()
    programs = build()

    ratios: dict[str, list[float]] = defaultdict(list)
    print("| Map | " + " | ".join(f"`{name}`" for name in RIVALS) + " | `astar` ms | `astar` expansions |")
    print("|---" + "|--:" * (len(RIVALS) + 2) + "|")
    for scenario in sorted(arguments.folder.glob("*.scen")):
        ours, theirs = [], []
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(scratch)
            for _ in range(max(arguments.rounds, 1)):
                rows = write_for_peer(run_ours(programs["mazebench"], scenario, arguments.every, folder), folder)
                if not rows:
                    break
                ours.append({n: sum(int(r["time_ns"]) for r in rows if r["algorithm"] == n) for n in RIVALS})
                theirs.append(run_peer(arguments.peer or programs["peer"], folder))
        if not ours:
            print(f"{scenario.name} is left out: the peer needs one map, unscaled, with paths", file=sys.stderr)
            continue
        best = {name: min(times[name] for times in ours) for name in RIVALS}
        for name, rival in RIVALS.items():
            ratios[name].append(min(times[rival] for times in theirs) / best[name])
        expansions = statistics.mean(int(row["expansions"]) for row in rows if row["algorithm"] == "astar")
        cells = [f"{ratios[name][-1]:.1f}×" for name in RIVALS] + [f"{best['astar'] / 1e6:.1f}", f"{expansions:,.0f}"]
        print(f"| {scenario.name.split('.')[0]} | " + " | ".join(cells) + " |", flush=True)
    if not ratios:
        sys.exit(f"{arguments.folder} holds no scenario to time")
    means = " | ".join(f"**{statistics.geometric_mean(ratios[name]):.1f}×**" for name in RIVALS)
    print(f"| Geometric mean | {means} | | |")


if __name__ == "__main__":
    main()
