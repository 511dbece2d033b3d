"""The grid, its size and the search's own tables are globals. A game loop follows."""

import time

WIDTH, HEIGHT = 4, 3
maze = [[0] * WIDTH for _ in range(HEIGHT)]
visited = [[False] * WIDTH for _ in range(HEIGHT)]
came_from = {}


def bfs(start, goal):
    queue = [start]
    visited[start[1]][start[0]] = True
    while queue and goal not in came_from:
        x, y = queue.pop(0)
        for nx, ny in (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1):
            if 0 <= nx < WIDTH and 0 <= ny < HEIGHT and not maze[ny][nx] and not visited[ny][nx]:
                visited[ny][nx] = True
                came_from[nx, ny] = (x, y)
                queue.append((nx, ny))


while True:
    time.sleep(0.1)
