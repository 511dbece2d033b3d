"""Solvers that keep their state in arrays, and some that have no priority queue."""

from collections import defaultdict, deque
from heapq import heappop, heappush

from protocol import CLOCKWISE, DIAGONAL_FIRST, INF, READING, STRAIGHT_FIRST, serve, trace

NEIGHBOURS = {}


def flat(grid, start, goal, bug):
    """A* on flat arrays with integer costs in thousandths; ties go to the largest g."""
    width, size = grid.width, grid.width * grid.height
    stride = grid.height if bug == "stride-is-height" else width
    floor = [tile != "#" for tile in "".join(grid.rows)]

    def is_open(x, y):
        return 0 <= x < width and 0 <= y < grid.height and floor[y * stride + x]

    g = grid.kept.setdefault("g", [INF] * size) if bug == "g-array-kept" else [INF] * size
    parent, closed = [-1] * size, bytearray(size)
    source = start[1] * width + start[0]
    g[source] = 0
    heap = [(0, 0, source)]
    while heap:
        index = heappop(heap)[2]
        cell = index % width, index // width
        if cell == goal:
            path = []
            while index >= 0:
                path.append((index % width, index // width))
                index = parent[index]
            return path[::-1]
        if closed[index]:
            continue
        closed[index] = 1
        for other, length in grid.moves_from(cell, DIAGONAL_FIRST, is_open):
            to = other[1] * width + other[0]
            so_far = g[source] if bug == "adds-step-to-start-g" else g[index]
            total = so_far + round(1000 * length) * grid.weight(other)
            if not closed[to] and total < g[to]:
                g[to], parent[to] = total, index
                heappush(heap, (total + round(1000 * grid.distance(other, goal)), -total, to))
    return None


def table(grid, start, goal, bug):
    """Dijkstra as first taught: a table of distances, scanned for the nearest unvisited cell."""
    distance, parents, unvisited = {start: 0}, {}, {}
    current = start
    while current != goal:
        unvisited.pop(current, None)
        for other, cost in grid.steps(current, CLOCKWISE):
            if distance[current] + cost < distance.get(other, INF):
                distance[other], parents[other] = distance[current] + cost, current
                unvisited[other] = distance[other]
        nearest = INF
        for cell, so_far in unvisited.items():
            if so_far < nearest:
                current, nearest = cell, so_far
        if nearest == INF and bug != "loops-until-goal":
            return None
    path = trace(parents, goal)
    return [(x + 1, y + 1) for x, y in path] if bug == "counts-from-one" else path


def relaxation(grid, start, goal, bug):
    """Bellman-Ford with a first-in first-out queue and cached neighbour lists."""
    neighbours = NEIGHBOURS if bug == "neighbour-cache-outlives-map" else grid.kept
    queue, best, parents = deque([start]), {start: 0}, {}
    while queue:
        cell = queue.popleft()
        if bug == "stops-when-goal-is-reached" and goal in best:
            break
        if cell not in neighbours:
            neighbours[cell] = list(grid.steps(cell, READING))
        for other, cost in neighbours[cell]:
            if best[cell] + cost < best.get(other, INF) - 1e-9:
                best[other], parents[other] = best[cell] + cost, cell
                queue.append(other)
    return trace(parents, goal) if goal in best else None


def flow_field(grid, start, goal, bug):
    """Flood a 2D array outward from the goal, then follow its arrows from the start."""
    if bug == "query-read-row-first":
        start, goal = start[::-1], goal[::-1]
    field = [[INF] * grid.width for _ in range(grid.height)]
    field[goal[1]][goal[0]] = 0
    heap, arrows = [(0, goal)], {}
    while heap:
        so_far, cell = heappop(heap)
        for (x, y), cost in grid.steps(cell, STRAIGHT_FIRST, backward=True):
            if so_far + cost < field[y][x]:
                field[y][x], arrows[x, y] = so_far + cost, cell
                heappush(heap, (so_far + cost, (x, y)))
    if field[start[1]][start[0]] == INF:
        return None
    path = trace(arrows, start)[::-1]
    return path[:-1] if bug == "goal-left-out" else path


def buckets(grid, start, goal, bug):
    """Dial's algorithm with costs in tenths, newest first in each bucket."""
    waiting, best, parents = defaultdict(list, {0: [start]}), {start: 0}, {}
    level = 0
    while waiting:
        for cell in reversed(waiting.pop(level, [])):
            if cell == goal:
                path = trace(parents, goal)
                return [(y, x) for x, y in path] if bug == "prints-row-first" else path
            for other, cost in grid.steps(cell, CLOCKWISE):
                total = level + round(10 * cost)
                if total < best.get(other, INF):
                    best[other], parents[other] = total, cell
                    waiting[total].append(other)
        level += 1
    return None


def fringe(grid, start, goal, bug):
    """Fringe search: depth-first under a rising limit on f."""
    scale = 10 if bug == "h-in-tenths-g-in-steps" else 1
    now, g, parents, limit = [start], {start: 0}, {}, 0
    while now:
        later = {}
        while now:
            cell = now.pop()
            f = g[cell] + scale * grid.distance(cell, goal)
            if f > limit + 1e-9:
                later[cell] = f
                continue
            later.pop(cell, None)
            if cell == goal:
                return trace(parents, goal)
            for other, cost in grid.steps(cell, READING):
                if g[cell] + cost < g.get(other, INF) - 1e-9:
                    g[other], parents[other] = g[cell] + cost, cell
                    now.append(other)
        now, limit = list(later), min(later.values(), default=0)
    return None


if __name__ == "__main__":
    serve(flat, table, relaxation, flow_field, buckets, fringe)
