// An object of functions that is only exported. It takes a graph that makes its own nodes, and two of those.
(function () {
  function Graph(gridIn) {
    this.grid = gridIn.map((row, x) => row.map((weight, y) => ({ x, y, weight })));
  }

  Graph.prototype.neighbors = function ({ x, y }) {
    return [this.grid[x - 1]?.[y], this.grid[x + 1]?.[y], this.grid[x][y - 1], this.grid[x][y + 1]].filter((node) => node?.weight);
  };

  const finder = {
    search(graph, start, end) {
      const [queue, seen] = [[[start]], new Set([start])];
      while (queue.length) {
        const path = queue.shift();
        if (path.at(-1) === end) return path.slice(1);
        for (const node of graph.neighbors(path.at(-1))) if (!seen.has(node) && seen.add(node)) queue.push([...path, node]);
      }
      return [];
    },
  };
  module.exports = { finder, Graph };
})();
