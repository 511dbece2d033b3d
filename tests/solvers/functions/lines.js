// Any-angle searches, with cells as [x, y]. $SWITCHES names their habits and bugs.
"use strict";

const ON = new Set((process.env.SWITCHES ?? "").split(" "));
const STEPS = [[1, 0], [0, 1], [-1, 0], [0, -1], [1, 1], [-1, 1], [-1, -1], [1, -1]];
// Where in its cell a whole point lies.
const OFFSET = ON.has("corners") ? 0 : 0.5;
const HAIR = 1e-6;

const isOpen = (grid, x, y) => grid[Math.floor(y)]?.[Math.floor(x)] === (ON.has("wall-is-0") ? 1 : 0);
const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

// Two walls meet there at their corners, between two floor cells.
function isGap(grid, x, y) {
  if (x % 1 || y % 1) return false;
  const [a, b, c, d] = [[-1, -1], [0, -1], [-1, 0], [0, 0]].map(([dx, dy]) => isOpen(grid, x + dx, y + dy));
  return a === d && b === c && a !== b;
}

// It looks at each crossing of a grid line, and at the stretch from there to the next.
function sees(grid, from, to) {
  const [[x, y], [dx, dy]] = [from.map((part) => part + OFFSET), [to[0] - from[0], to[1] - from[1]]];
  const shares = [0, 1];
  for (const [first, span] of [[x, dx], [y, dy]]) {
    for (let line = Math.floor(Math.min(first, first + span)) + 1; line < Math.max(first, first + span); line++) shares.push((line - first) / span);
  }
  shares.sort((a, b) => a - b);
  const at = (share) => [x + share * dx, y + share * dy].map((part) => Math.round(part / HAIR) / (1 / HAIR));
  const touchesFloor = ([a, b]) => isOpen(grid, a, b) || isOpen(grid, a - HAIR * !dx, b - HAIR * !dy);
  // An end on a gap belongs to the cell below it and to its right.
  if ((isGap(grid, x, y) && (dx < 0 || dy < 0)) || (isGap(grid, x + dx, y + dy) && (dx > 0 || dy > 0))) return false;
  return shares.slice(1).every((share, place) => {
    if (share < 1 && isGap(grid, ...at(share)) && !ON.has("squeezes")) return false;
    return share === shares[place] || touchesFloor(at((share + shares[place]) / 2));
  });
}

// The points at which a shortest line can turn.
function wallCorners(grid) {
  const corners = [];
  for (let y = 1; y < grid.length; y++) {
    for (let x = 1; x < grid[0].length; x++) {
      const floor = [[-1, -1], [0, -1], [-1, 0], [0, 0]].filter(([dx, dy]) => isOpen(grid, x + dx, y + dy));
      if (floor.length === 3) corners.push([x - OFFSET, y - OFFSET]);
    }
  }
  return corners;
}

function written(node) {
  let line = [];
  for (; node; node = node.parent) line.unshift(node.point);
  if (ON.has("adds-a-half")) line = line.map(([x, y]) => [x + 0.5, y + 0.5]);
  if (ON.has("no-start")) line.shift();
  return ON.has("reversed") ? line.reverse() : line;
}

// Theta*. With `optimal`, it is A* over the corners of walls that see each other.
function thetaStar(grid, start, goal) {
  const corners = ON.has("optimal") ? [goal, ...wallCorners(grid)] : null;
  const [queue, best, closed] = [[{ point: start, g: 0, f: 0 }], new Map(), new Set()];
  const key = ([x, y]) => 4096 * y + 2 * x;
  while (queue.length) {
    const node = queue.pop();
    if (closed.has(key(node.point))) continue;
    closed.add(key(node.point));
    if (distance(node.point, goal) === 0) return written(node);
    for (const point of corners ?? STEPS.map(([dx, dy]) => [node.point[0] + dx, node.point[1] + dy])) {
      // A line that turns on a gap could pass through it.
      if (isGap(grid, point[0] + OFFSET, point[1] + OFFSET) && distance(point, goal) > 0 && !ON.has("squeezes")) continue;
      if (closed.has(key(point)) || !sees(grid, node.point, point)) continue;
      const parent = node.parent && sees(grid, node.parent.point, point) ? node.parent : node;
      const g = parent.g + distance(parent.point, point);
      if (g >= best.get(key(point))) continue;
      best.set(key(point), g);
      const f = g + distance(point, goal);
      queue.splice(queue.findLastIndex((other) => other.f >= f) + 1, 0, { point, parent, g, f });
    }
  }
  return null;
}
