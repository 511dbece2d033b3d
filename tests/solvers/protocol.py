"""The line protocol and grid helpers that the Python solvers share.

A solver is a function `(grid, start, goal, bug)` that returns a list of cells or None. It is correct when `bug` is
None; each bug name switches on one mistake. Run one as `python3 FILE SOLVER [BUG]`.
"""

import sys

CLOCKWISE = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)]
READING = [(dx, dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1) if dx or dy]
STRAIGHT_FIRST = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)]
DIAGONAL_FIRST = STRAIGHT_FIRST[::-1]
OPEN_SIDES_NEEDED = {"four": 3, "eight": 2, "eight-cut": 1, "eight-squeeze": 0}
INF = float("inf")


class Grid:
    def __init__(self, rows, moves, diagonal):
        self.rows, self.moves, self.diagonal = rows, moves, diagonal
        self.width, self.height = len(rows[0]), len(rows)
        self.kept = {}  # whatever a solver keeps for as long as this map lasts

    def cells(self):
        return [(x, y) for y in range(self.height) for x in range(self.width)]

    def is_open(self, x, y):
        return 0 <= x < self.width and 0 <= y < self.height and self.rows[y][x] != "#"

    def weight(self, cell):
        tile = self.rows[cell[1]][cell[0]]
        return int(tile) if tile.isdigit() else 1

    def moves_from(self, cell, order, is_open=None):
        """Yield each neighbour with the length of the step, terrain aside."""
        is_open = is_open or self.is_open
        x, y = cell
        for dx, dy in order:
            if not is_open(x + dx, y + dy):
                continue
            if not (dx and dy):
                yield (x + dx, y + dy), 1
            elif is_open(x + dx, y) + is_open(x, y + dy) >= OPEN_SIDES_NEEDED[self.moves]:
                yield (x + dx, y + dy), self.diagonal

    def steps(self, cell, order, backward=False):
        """Yield each neighbour with the cost of stepping to it, or from it if `backward`."""
        for other, length in self.moves_from(cell, order):
            yield other, length * self.weight(cell if backward else other)

    def distance(self, a, b):
        """The cost from a to b on an empty grid."""
        dx, dy = offsets(a, b)
        return dx + dy if self.moves == "four" else max(dx, dy) + (self.diagonal - 1) * min(dx, dy)


def offsets(a, b):
    return abs(a[0] - b[0]), abs(a[1] - b[1])


def trace(parents, cell):
    """The path from the cell that has no parent to `cell`."""
    path = []
    while cell is not None:
        path.append(cell)
        cell = parents.get(cell)
    return path[::-1]


def serve(*solvers):
    solve = {solver.__name__: solver for solver in solvers}[sys.argv[1]]
    bug = sys.argv[2] if len(sys.argv) > 2 else None
    for line in sys.stdin:
        kind, *words = line.split()
        if kind == "map":
            grid = Grid([next(sys.stdin).strip() for _ in range(int(words[1]))], words[2], float(words[3]))
        else:
            sx, sy, gx, gy = map(int, words)
            path = solve(grid, (sx, sy), (gx, gy), bug)
            print("none" if path is None else " ".join(["path", *(f"{x} {y}" for x, y in path)]), flush=True)
