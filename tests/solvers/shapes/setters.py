"""A class that is told of each wall, and of its ends, by a method. Its cells are small objects."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Point:
    x: int
    y: int


class Planner:
    def __init__(self, rows, cols):
        self.rows, self.cols, self.solid = rows, cols, set()

    def add_obstacle(self, x, y):
        self.solid.add(Point(x, y))

    def set_goal(self, point):
        self.there = point

    def plan(self, start):
        queue, seen = [[start]], {start}
        while queue:
            path = queue.pop(0)
            if path[-1] == self.there:
                return path
            for dx, dy in (1, 0), (-1, 0), (0, 1), (0, -1):
                to = Point(path[-1].x + dx, path[-1].y + dy)
                if 0 <= to.x < self.cols and 0 <= to.y < self.rows and to not in self.solid and to not in seen:
                    seen.add(to)
                    queue.append([*path, to])
        return []
