// A script for a page. Its grid is a global of its own nodes, column by column, and so are its ends.
const canvas = document.getElementById("board");
const cols = 25;
const rows = 15;
let grid = [];
let start, end;
let queue = [];

function Tile(i, j) {
  this.i = i;
  this.j = j;
  this.wall = Math.random() < 0.3;
  this.previous = undefined;
  this.addNeighbors = function (grid) {
    this.neighbors = [grid[i + 1]?.[j], grid[i - 1]?.[j], j < rows - 1 && grid[i][j + 1], grid[i][j - 1]].filter(Boolean);
  };
}

async function search() {
  queue.push(start);
  while (queue.length) {
    const tile = queue.shift();
    if (tile === end) return tile;
    canvas.getContext("2d").fillRect(tile.i, tile.j, cols, 1);
    await new Promise((resolve) => setTimeout(resolve, 50));
    for (const other of tile.neighbors) {
      if (other.wall || other.previous || other === start) continue;
      other.previous = tile;
      queue.push(other);
    }
  }
  return null;
}
