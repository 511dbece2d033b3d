"""A breadth-first search whose path is pulled taut, with cells as (row, column). $SWITCHES names its habits and bugs."""

import os
from itertools import pairwise

ON = set(os.environ.get("SWITCHES", "").split())
KEPT = set()


def bresenham(a, b):
    steps = max(abs(b[0] - a[0]), abs(b[1] - a[1]), 1)
    return [tuple(p + (2 * (q - p) * step + steps) // (2 * steps) for p, q in zip(a, b)) for step in range(steps + 1)]


def bounding_box(a, b):
    rows, columns = (range(min(p, q), max(p, q) + 1) for p, q in zip(a, b))
    return [(row, column) for row in rows for column in columns]


def pulled(grid, cells):
    cells_between = bresenham if "bresenham" in ON else bounding_box
    line = cells[:1]
    for cell, following in pairwise(cells[1:]):
        if any(grid[row][column] == "#" for row, column in cells_between(line[-1], following)):
            line.append(cell)
    return line + cells[1:][-1:]


def written(grid, cells):
    if "skips-cells" in ON:
        return cells[:-1:3] + cells[-1:]
    if "ends-only" in ON:
        return cells[:1] + cells[1:][-1:]
    line = pulled(grid, cells)
    if "adds-a-half" in ON:
        line = [(row + 0.5, column + 0.5) for row, column in line]
    if "start-twice" in ON and len(line) > 1:
        line.insert(0, line[0])
    return line[::-1] if "reversed" in ON else line


def find_path(grid, start, goal):
    paths, seen = [[start]], KEPT if "keeps-seen" in ON else set()
    seen.add(start)
    for path in paths:
        row, column = path[-1]
        if path[-1] == goal:
            return written(grid, path)
        for cell in (row + 1, column), (row, column + 1), (row - 1, column), (row, column - 1):
            is_inside = 0 <= cell[0] < len(grid) and 0 <= cell[1] < len(grid[0])
            if is_inside and cell not in seen and grid[cell[0]][cell[1]] != "#":
                seen.add(cell)
                paths.append([*path, cell])
    return None
