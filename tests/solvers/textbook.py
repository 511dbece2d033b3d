"""Solvers built from dicts, tuples and the standard queues."""

import math
from collections import deque
from heapq import heappop, heappush
from itertools import count

from protocol import CLOCKWISE, DIAGONAL_FIRST, INF, READING, STRAIGHT_FIRST, offsets, serve, trace

ROUTES = {}


def astar(grid, start, goal, bug):
    """heapq with lazy deletion; ties go to the oldest entry."""

    def h(cell):
        if bug == "manhattan":
            return sum(offsets(cell, goal))
        if bug == "h-times-terrain":
            return grid.distance(cell, goal) * grid.weight(cell)
        return grid.distance(cell, goal)

    if bug == "always-cuts-corners":
        grid.moves = "eight-squeeze"
    ticket = count()
    heap, g, parents, popped = [(0, next(ticket), start)], {start: 0}, {}, {}
    while heap or bug == "pops-empty-heap":
        cell = heappop(heap)[2]
        if cell in popped:
            continue
        popped[cell] = True
        if cell == goal:
            return list(popped) if bug == "returns-closed-list" else trace(parents, goal)
        for other, cost in grid.steps(cell, STRAIGHT_FIRST):
            if other in popped or (bug == "seen-when-pushed" and other in g):
                continue
            total = cost if bug == "g-is-last-step" else g[cell] + cost
            if total < g.get(other, INF):
                g[other], parents[other] = total, cell
                if bug == "goal-when-pushed" and other == goal:
                    return trace(parents, goal)
                heappush(heap, (total + h(other), next(ticket), other))
    return None


def dijkstra(grid, start, goal, bug):
    """heapq of (distance, cell), so ties go to the smallest x."""
    heap, best, parents = [(0, start)], {start: 0}, {start: None}
    while heap:
        so_far, cell = heappop(heap)
        if cell == goal:
            break
        if so_far > best[cell]:
            continue
        edges = grid.moves_from if bug == "ignores-terrain" else grid.steps
        for other, cost in edges(cell, READING):
            if other not in best or (bug != "never-relaxes" and so_far + cost < best[other]):
                best[other], parents[other] = so_far + cost, cell
                if bug == "goal-when-pushed" and other == goal:
                    return trace(parents, goal)
                heappush(heap, (so_far + cost, other))
    if goal not in parents and bug != "traces-unreached-goal":
        return None
    path = [goal]
    while path[-1] != start:
        path.append(parents[path[-1]])
    return path if bug == "not-reversed" else path[::-1]


def carried(grid, start, goal, bug):
    """A* whose heap entries carry their whole path; Euclidean h, scaled to stay under the diagonal's cost."""
    routes = ROUTES if bug == "route-cache-outlives-map" else grid.kept
    if (start, goal) in routes:
        return routes[start, goal]
    scale = min(1, grid.diagonal / math.sqrt(2))
    heap, done = [(0, 0, [start])], set()
    while heap:
        f, g, path = heappop(heap)
        if path[-1] == goal:
            routes[start, goal] = path
            return path
        if path[-1] in done:
            continue
        done.add(path[-1])
        for other, cost in grid.steps(path[-1], CLOCKWISE):
            total = (f if bug == "adds-step-to-f" else g) + cost
            heappush(heap, (total + scale * math.dist(other, goal), total, [*path, other]))
    return None


def bfs(grid, start, goal, bug):
    """Breadth-first search: right for four moves without terrain."""

    def is_open(x, y):
        if bug == "bounds-swapped":
            return 0 <= x < grid.height and 0 <= y < grid.width and grid.rows[y][x] != "#"
        return grid.is_open(x, y)

    queue, parents, order = deque([start]), {start: None}, []
    while queue:
        cell = queue.popleft()
        order.append(cell)
        if cell == goal:
            return order if bug == "returns-visit-order" else trace(parents, goal)
        for other, _ in grid.moves_from(cell, CLOCKWISE[::2], is_open):
            if other not in parents:
                parents[other] = cell
                queue.append(other)
    return trace(parents, goal) if bug == "goal-alone-when-cut-off" else None


def bidirectional(grid, start, goal, bug):
    """Two Dijkstra searches that take turns."""
    heaps, best, parents = ([(0, start)], [(0, goal)]), ({start: 0}, {goal: 0}), ({}, {})
    shortest, meeting = (0, start) if start == goal else (INF, None)
    side = 1
    while heaps[0] and heaps[1] and heaps[0][0][0] + heaps[1][0][0] < shortest:
        side = 1 - side
        so_far, cell = heappop(heaps[side])
        for other, cost in grid.steps(cell, DIAGONAL_FIRST, backward=side == 1):
            if so_far + cost < best[side].get(other, INF):
                best[side][other], parents[side][other] = so_far + cost, cell
                heappush(heaps[side], (so_far + cost, other))
                through = so_far + cost + best[1 - side].get(other, INF)
                if through < shortest:
                    shortest, meeting = through, other
        if bug == "stops-at-first-contact" and meeting:
            break
    if meeting is None:
        return None
    second_half = trace(parents[1], meeting)[::-1]
    return trace(parents[0], meeting) + (second_half if bug == "meeting-cell-twice" else second_half[1:])


def waypoints(grid, start, goal, _bug):
    """A* that keeps only the ends and the turning points."""
    path = astar(grid, start, goal, None)
    if path is None or len(path) < 3:
        return path
    turns = [b for a, b, c in zip(path, path[1:], path[2:]) if (a[0] + c[0], a[1] + c[1]) != (2 * b[0], 2 * b[1])]
    return [start, *turns, goal]


if __name__ == "__main__":
    serve(astar, dijkstra, carried, bfs, bidirectional, waypoints)
