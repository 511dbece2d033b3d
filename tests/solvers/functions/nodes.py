"""A* from node objects and plain lists, with cells as (row, column). $SWITCHES names its habits and bugs."""

import os

ON = set(os.environ.get("SWITCHES", "").split())
STEPS = [(r, c) for r in (-1, 0, 1) for c in (-1, 0, 1) if (r or c) and not (r and c and "four" in ON)]
if "down-left-twice" in ON:
    STEPS[-1] = (1, -1)


class Node:
    def __init__(self, position, parent, g, goal):
        self.position, self.parent, self.g = position, parent, g
        rows, columns = abs(position[0] - goal[0]), abs(position[1] - goal[1])
        if "squared" in ON:
            self.h = rows**2 + columns**2
        else:
            self.h = rows + columns if "four" in ON else max(rows, columns) + 0.4 * min(rows, columns)
        self.step = 1

    def trail(self):
        cells, node = [], self
        while node:
            cells.append(node.position)
            node = node.parent
        return cells if "reversed" in ON else cells[::-1]


def is_free(maze, row, column):
    return 0 <= row < len(maze) and 0 <= column < len(maze[0]) and maze[row][column] != 7


def children(maze, node, goal):
    row, column = node.position
    for down, right in STEPS:
        sides = is_free(maze, row + down, column) + is_free(maze, row, column + right)
        if is_free(maze, row + down, column + right) and not (down and right and sides < 2 and "no-cuts" in ON):
            step = 1.4 if down and right else 1
            child = Node((row + down, column + right), node, node.g + (node.step if "last-step" in ON else step), goal)
            child.step = step
            yield child


def search(start, goal, maze):
    open_list, closed, rounds = [Node(start, None, 0, goal)], set(), 0
    while open_list:
        node = min(open_list, key=lambda node: node.g + node.h)
        open_list.remove(node)
        closed.add(node if "no-equality" in ON else node.position)
        rounds += 1
        if "cap" in ON and rounds > 300:
            return node.trail()
        if node.position == goal:
            if "looks-at-parent" in ON:
                print("came from", node.parent.position)
            return node.trail()
        for child in children(maze, node, goal):
            if (child if "no-equality" in ON else child.position) in closed:
                continue
            rivals = [] if "no-equality" in ON else [other for other in open_list if other.position == child.position]
            if not rivals:
                open_list.append(child)
            elif child.g < rivals[0].g - 1e-9 and "first-way" not in ON:
                rivals[0].g, rivals[0].step = child.g, child.step
                if "stale-parent" not in ON:
                    rivals[0].parent = node
    return node.trail() if "partial" in ON else []
