#!/usr/bin/env python3
"""Time the installed Python library against pyastar2d and tcod, under four moves, on Moving AI scenarios.

Each call is timed whole, up to the path in hand. The contestants take turns, and each one's best round counts.
"""

from __future__ import annotations

import argparse
import statistics
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import mazebench as mb
import numpy as np
import pyastar2d  # type: ignore[import-not-found, import-untyped, unused-ignore]
import tcod.path  # type: ignore[import-not-found, unused-ignore]

Cell = tuple[int, int]
Query = tuple[Cell, Cell]
# Gives the cells of a path.
Search = Callable[[Cell, Cell], Any]
# A round of few or quick queries is repeated, so that it lasts this long.
LEAST_SECONDS = 0.1


def from_costs(costs: Any) -> mb.Pathfinder:
    return mb.Pathfinder(mb.Grid.from_costs(costs), moves="four")


def contestants(walls: Any) -> dict[str, Search]:
    """Each is given the array that suits it best. A fresh search starts from that array, and keeps nothing."""
    weights = np.where(walls, np.inf, 1).astype(np.float32)
    costs = (~walls).astype(np.int8)
    theirs, ours = tcod.path.AStar(costs, diagonal=0), mb.Pathfinder(mb.Grid(walls), moves="four")
    ours.prepare("hierarchy")
    return {
        "pyastar2d": lambda start, goal: pyastar2d.astar_path(weights, start, goal),
        "tcod": lambda start, goal: theirs.get_path(*start, *goal),
        "tcod, fresh": lambda start, goal: tcod.path.AStar(costs, diagonal=0).get_path(*start, *goal),
        "astar": lambda start, goal: ours.find(start, goal).path,
        "astar, fresh": lambda start, goal: mb.Pathfinder(mb.Grid(walls), moves="four").find(start, goal).path,
        "astar, from costs": lambda start, goal: from_costs(weights).find(start, goal).path,
        "hierarchy": lambda start, goal: ours.find(start, goal, algorithm="hierarchy").path,
    }


def microseconds(search: Search, queries: list[Query]) -> float:
    began, calls = time.thread_time(), 0
    while time.thread_time() < began + LEAST_SECONDS:
        for start, goal in queries:
            search(start, goal)
        calls += len(queries)
    return (time.thread_time() - began) / calls * 1e6


def race(walls: Any, queries: list[Query], rounds: int) -> dict[str, float]:
    searches = contestants(walls)
    queries = [query for query in queries if query[0] != query[1] and searches["astar"](*query) is not None]
    for query in queries:
        lengths = {name: len(search(*query)) for name, search in searches.items() if not name.startswith("tcod")}
        if len(set(lengths.values())) > 1:
            raise SystemExit(f"the paths for {query} differ in length: {lengths}")
    times = [{name: microseconds(search, queries) for name, search in searches.items()} for _ in range(rounds)]
    return {name: min(one[name] for one in times) for name in searches}


def scenario(file: Path, every: int) -> tuple[Any, list[Query]]:
    rows = [[int(word) for word in line.split()[4:8]] for line in file.read_text().splitlines()[1:] if line]
    return mb.load(file.with_suffix("")).walls, [((y, x), (goal_y, goal_x)) for x, y, goal_x, goal_y in rows[::every]]


def small_maze() -> tuple[Any, list[Query]]:
    walls = mb.generate("random", 32, 32, density=0.2, seed=1).walls
    ends = np.random.default_rng(1).choice(np.argwhere(~walls), (500, 2)).tolist()
    return walls, [(tuple(start), tuple(goal)) for start, goal in ends]


def show(name: str, cells: list[str]) -> None:
    print(f"| {name} | " + " | ".join(cells) + " |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds NAME.map and NAME.map.scen")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--every", type=int, default=4, help="take every Nth query")
    arguments = parser.parse_args()

    small = race(*small_maze(), arguments.rounds)
    show("µs a query", list(small))
    print("|---" + "|--:" * len(small) + "|")
    show("32x32", [f"{value:,.1f}" for value in small.values()])
    maps = []
    for file in sorted(arguments.folder.glob("*.map.scen")):
        maps.append(race(*scenario(file, arguments.every), arguments.rounds))
        show(file.name.split(".")[0], [f"{value:,.1f}" for value in maps[-1].values()])
    for peer in ("pyastar2d", "tcod"):
        ratios = [statistics.geometric_mean(times[peer] / times[name] for times in maps) for name in small]
        show(f"Speed over {peer}, on the maps", [f"{ratio:.3g}×" for ratio in ratios])


if __name__ == "__main__":
    main()
