// It returns only the number of cells on the way between the corners of a square.
const shortestPath = (grid) => {
  const [n, queue] = [grid.length, [[0, 0, 1]]];
  grid[0][0] = 1;
  while (queue.length) {
    const [r, c, cells] = queue.shift();
    if (r === n - 1 && c === n - 1) return cells;
    for (const [y, x] of [[r + 1, c], [r - 1, c], [r, c + 1], [r, c - 1]]) {
      if (y < 0 || x < 0 || y >= n || x >= n || grid[y][x]) continue;
      grid[y][x] = 1;
      queue.push([y, x, cells + 1]);
    }
  }
  return -1;
};
