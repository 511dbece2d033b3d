"""An object with neighbours, which has a size and a list of walls."""


class Field:
    def __init__(self, width, height):
        self.width, self.height = width, height
        self.walls = []

    def neighbours(self, cell):
        x, y = cell
        beside = (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)
        return [(x, y) for x, y in beside if 0 <= x < self.width and 0 <= y < self.height and (x, y) not in self.walls]


def search(graph, start, goal):
    queue, parents = [start], {start: None}
    while queue and goal not in parents:
        cell = queue.pop(0)
        for other in graph.neighbours(cell):
            if other not in parents:
                parents[other] = cell
                queue.append(other)
    return parents, len(parents)
