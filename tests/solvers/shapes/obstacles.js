// A method of a class with a size and a set of obstacles. It returns a map of parents.
class Pathfinder {
  constructor(width, height, obstacles) {
    Object.assign(this, { width, height, obstacles });
  }

  findPath(from, to) {
    const [queue, parents] = [[from], new Map([[`${from.x},${from.y}`, null]])];
    while (queue.length && !parents.has(`${to.x},${to.y}`)) {
      const cell = queue.shift();
      for (const [x, y] of [[cell.x + 1, cell.y], [cell.x - 1, cell.y], [cell.x, cell.y + 1], [cell.x, cell.y - 1]]) {
        const key = `${x},${y}`;
        if (x < 0 || y < 0 || x >= this.width || y >= this.height || this.obstacles.has(key) || parents.has(key)) continue;
        parents.set(key, cell);
        queue.push({ x, y });
      }
    }
    return parents;
  }
}

while (true) {}
