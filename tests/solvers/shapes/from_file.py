"""It reads its maze from a file, and returns the path as letters."""


def solve(filename):
    with open(filename) as file:
        cells = {(r, c): mark for r, line in enumerate(file.read().splitlines()) for c, mark in enumerate(line)}
    start = next(cell for cell, mark in cells.items() if mark == "A")
    queue, seen = [(start, "")], {start}
    while queue:
        (r, c), moves = queue.pop(0)
        if cells[r, c] == "B":
            return moves
        for move, to in ("U", (r - 1, c)), ("D", (r + 1, c)), ("L", (r, c - 1)), ("R", (r, c + 1)):
            if cells.get(to, "#") != "#" and to not in seen:
                seen.add(to)
                queue.append((to, moves + move))
    return "no way out"
