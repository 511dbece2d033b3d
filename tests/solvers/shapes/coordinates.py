"""As in robotics: the walls and the path are each a list of x and a list of y, and walls mark the edge of the world."""

import math


def plan(sx, sy, gx, gy, ox, oy, resolution, robot_radius):
    queue, seen = [[(sx, sy)]], {(sx, sy)}
    while queue:
        path = queue.pop(0)
        x, y = path[-1]
        if (x, y) == (gx, gy):
            return [x for x, _ in path], [y for _, y in path]
        for to in (x + resolution, y), (x - resolution, y), (x, y + resolution), (x, y - resolution):
            if to not in seen and all(math.dist(to, wall) > robot_radius for wall in zip(ox, oy)):
                seen.add(to)
                queue.append([*path, to])
    return [], []
