"""A method of a class that is given its grid as text, with the ends marked. It leaves the path in a field."""


class Maze:
    def __init__(self, text):
        self.rows = text.splitlines()
        self.start, self.exit = self.find("S"), self.find("E")
        self.path = None

    def find(self, mark):
        return next((r, row.index(mark)) for r, row in enumerate(self.rows) if mark in row)

    def solve(self):
        queue, seen = [[self.start]], {self.start}
        while queue:
            path = queue.pop(0)
            r, c = path[-1]
            if (r, c) == self.exit:
                self.path = path
                return
            for y, x in (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1):
                is_inside = 0 <= y < len(self.rows) and 0 <= x < len(self.rows[0])
                if is_inside and self.rows[y][x] != "#" and (y, x) not in seen:
                    seen.add((y, x))
                    queue.append([*path, (y, x)])
