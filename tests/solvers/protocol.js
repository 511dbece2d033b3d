// The line protocol for the JavaScript solvers. `solve(grid, start, goal)` returns an array of [x, y], or null.
const readline = require("readline");

exports.serve = function (solve) {
  let grid;
  readline.createInterface({ input: process.stdin }).on("line", (line) => {
    if (grid && grid.rows.length < grid.height) {
      grid.rows.push(line);
      return;
    }
    const [kind, ...words] = line.split(" ");
    if (kind === "map") {
      grid = { width: +words[0], height: +words[1], moves: words[2], diagonal: +words[3], rows: [] };
    } else {
      const [sx, sy, gx, gy] = words.map(Number);
      const path = solve(grid, [sx, sy], [gx, gy]);
      console.log(path ? ["path", ...path.flat()].join(" ") : "none");
    }
  });
};

// The cost multiplier of a tile, or 0 for a wall.
exports.weight = (tile) => (tile === "#" ? 0 : Number(tile) || 1);
