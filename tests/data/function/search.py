def bfs(grid, start, goal):
    paths = [[start]]
    seen = {start}
    for path in paths:
        row, column = path[-1]
        if path[-1] == goal:
            return len(path), path[:0:-1]
        for y, x in (row + 1, column), (row - 1, column), (row, column + 1), (row, column - 1):
            if 0 <= y < len(grid) and 0 <= x < len(grid[0]) and (y, x) not in seen and grid[y][x] != "wall":
                seen.add((y, x))
                paths.append([*path, (y, x)])
    return None
