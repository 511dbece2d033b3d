"""Solvers in the style of game tutorials: node objects and plain lists."""

from bisect import insort
from dataclasses import dataclass

from protocol import CLOCKWISE, DIAGONAL_FIRST, INF, READING, offsets, serve

WALLS = set()


@dataclass(eq=False)
class Node:
    cell: tuple
    parent: "Node | None" = None
    g: float = INF
    h: float = 0
    closed: bool = False

    @property
    def f(self):
        return self.g + self.h

    def path(self):
        cells, node = [], self
        while node:
            cells.insert(0, node.cell)
            node = node.parent
        return cells


def scan(grid, start, goal, bug):
    """A* that makes a node per visit and scans the open list for the first lowest f. No terrain."""

    def is_open(x, y):
        if bug == "rows-indexed-by-x":
            return 0 <= x < len(grid.rows) and 0 <= y < len(grid.rows[0]) and grid.rows[x][y] != "#"
        return grid.is_open(x, y)

    def h(cell):
        dx, dy = offsets(cell, goal)
        return dx**2 + dy**2 if bug == "squared-euclidean" else grid.distance(cell, goal)

    if bug == "every-step-costs-one":
        grid.diagonal = 1
    open_list, closed, trail = [Node(start, g=0)], set(), []
    while open_list:
        current = min(open_list, key=lambda node: node.f)
        open_list.remove(current)
        closed.add(current.cell)
        trail.append(current.cell)
        if current.cell == goal:
            return trail if bug == "appends-every-current" else current.path()
        for cell, length in grid.moves_from(current.cell, READING, is_open):
            if cell in closed:
                continue
            g = grid.distance(start, cell) if bug == "g-is-distance-from-start" else current.g + length
            child = Node(cell, current, g, h(cell))
            twin = next((node for node in open_list if node.cell == cell), None)
            if twin is None:
                open_list.append(child)
            elif child.g < twin.g and bug != "skips-cells-already-open":
                open_list[open_list.index(twin)] = child
    return current.path() if bug == "path-to-last-node" else None


def tiles(grid, start, goal, bug):
    """A* over one lasting node per tile, with a sorted open list; ties go to the lowest h, then the newest."""
    if not grid.kept:
        grid.kept = {cell: Node(cell) for cell in grid.cells()}
    nodes = grid.kept
    for node in nodes.values():
        node.g, node.parent = INF, None
        if bug != "closed-flags-kept":
            node.closed = False

    def h(cell):
        dx, dy = offsets(cell, goal)
        if bug == "octile-counts-diagonals-twice":
            return max(dx, dy) + grid.diagonal * min(dx, dy)
        return grid.distance(cell, goal)

    if bug == "either-side-will-do":
        grid.moves = "eight-cut"
    nodes[start].g = 0
    open_list = [nodes[start]]
    while open_list:
        current = open_list.pop()
        current.closed = True
        if current.cell == goal:
            return current.path()[1:] if bug == "start-left-out" else current.path()
        for cell, cost in grid.steps(current.cell, CLOCKWISE):
            node = nodes[cell]
            if node.closed or current.g + cost >= node.g:
                continue
            if node in open_list:
                open_list.remove(node)
            node.g, node.h, node.parent = current.g + cost, h(cell), current
            node.closed = bug == "closed-when-queued"
            insort(open_list, node, key=lambda queued: (-queued.f, -queued.h))
    return None


def wall_set(grid, start, goal, bug):
    """Uniform-cost search that holds the walls in a set and sorts its frontier before every pop."""
    if not grid.kept:
        grid.kept["loaded"] = True
        if bug != "walls-never-cleared":
            WALLS.clear()
        blocked = [cell for cell in grid.cells() if not grid.is_open(*cell)]
        WALLS.update((y, x) if bug == "walls-stored-row-first" else (x, y) for x, y in blocked)

    def is_open(x, y):
        return x in range(grid.width) and y in range(grid.height) and (x, y) not in WALLS

    frontier, explored, previous = [Node(start, g=0)], set(), None
    while frontier:
        frontier.sort(key=lambda node: node.g)
        current = frontier.pop(0)
        if current.cell in explored:
            continue
        explored.add(current.cell)
        if bug == "parent-is-previous-pop":
            current.parent, previous = previous, current
        if current.cell == goal:
            return current.path()
        for cell, length in grid.moves_from(current.cell, DIAGONAL_FIRST, is_open):
            if cell not in explored:
                cost = length * grid.weight(cell)
                frontier.append(Node(cell, current, cost if bug == "queues-edge-cost" else current.g + cost))
    return None


if __name__ == "__main__":
    serve(scan, tiles, wall_set)
