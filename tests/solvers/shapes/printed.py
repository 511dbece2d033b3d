"""Its size is in constants, 1 is floor, and it only prints its path."""

ROW = 9
COL = 10


def search(grid, src, dest):
    queue, seen = [[tuple(src)]], {tuple(src)}
    while queue:
        path = queue.pop(0)
        r, c = path[-1]
        if (r, c) == tuple(dest):
            print("The path is", *path, sep=" -> ")
            return
        for y, x in (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1):
            if 0 <= y < ROW and 0 <= x < COL and grid[y][x] == 1 and (y, x) not in seen:
                seen.add((y, x))
                queue.append([*path, (y, x)])
    print("There is no path")
