// Solvers in the style of browser games. Run as `node games.js SOLVER [BUG]`; without a bug each is correct.
const { serve, weight } = require("./protocol");

const [name, bug] = process.argv.slice(2);
const OPEN_SIDES_NEEDED = { four: 3, eight: 2, "eight-cut": 1, "eight-squeeze": 0 };

function* steps(grid, x, y) {
  const at = (i, j) => weight(grid.rows[j]?.[i] ?? "#");
  const needed = OPEN_SIDES_NEEDED[bug === "always-eight-neighbours" ? "eight-squeeze" : grid.moves];
  for (let i = x - 1; i <= x + 1; i++) {
    for (let j = y - 1; j <= y + 1; j++) {
      if ((i === x && j === y) || !at(i, j)) continue;
      if (i === x || j === y) yield [i, j, at(i, j)];
      else if (!!at(i, y) + !!at(x, j) >= needed) yield [i, j, at(i, j) * grid.diagonal];
    }
  }
}

// A* on a 2D array of spots, one expansion a frame; ties go to the last lowest f.
function sketch(grid, start, goal) {
  const spots = grid.rows.map((row, y) => [...row].map((_, x) => ({ x, y, g: Infinity })));
  const h = ({ x, y }) => {
    const [dx, dy] = [Math.abs(x - goal[0]), Math.abs(y - goal[1])];
    return bug === "manhattan" ? dx + dy : Math.max(dx, dy);
  };
  const openSet = [Object.assign(spots[start[1]][start[0]], { g: 0, f: 0 })];
  const closedSet = new Set();
  for (;;) {
    if (openSet.length === 0) {
      if (bug === "waits-for-open-set") continue;
      return null;
    }
    const current = openSet.reduce((best, spot) => (spot.f <= best.f ? spot : best));
    openSet.splice(openSet.indexOf(current), 1);
    closedSet.add(current);
    if (current === spots[goal[1]][goal[0]]) {
      const path = [];
      for (let spot = current; spot; spot = spot.previous) path.unshift(spot);
      return (bug === "returns-closed-set" ? [...closedSet] : path).map(({ x, y }) => [x, y]);
    }
    for (const [x, y, cost] of steps(grid, current.x, current.y)) {
      const spot = spots[y][x];
      const g = bug === "g-is-last-step" ? cost : current.g + cost;
      if (closedSet.has(spot) || g >= spot.g) continue;
      if (!openSet.includes(spot)) openSet.push(spot);
      else if (bug === "open-spots-not-updated") continue;
      Object.assign(spot, { g, f: g + h(spot), previous: current });
    }
  }
}

// Dijkstra with string keys and a queue that is sorted before every pop.
const queue = [];
function keyed(grid, start, goal) {
  if (bug !== "queue-not-emptied") queue.length = 0;
  const settled = new Set();
  queue.push({ cost: 0, path: [start] });
  while (queue.length > 0) {
    const { cost, path } = queue.sort((a, b) => b.cost - a.cost).pop();
    const cell = path.at(-1);
    if (`${cell}` === `${goal}`) return path;
    if (settled.has(`${cell}`)) continue;
    settled.add(`${cell}`);
    for (const [x, y, step] of steps(grid, ...cell)) {
      if (settled.has(`${x},${y}`)) continue;
      const longer = [...path, [x, y]];
      if (bug === "goal-among-neighbours" && `${x},${y}` === `${goal}`) return longer;
      queue.push({ cost: cost + step, path: longer });
    }
  }
  return null;
}

serve({ sketch, keyed }[name]);
