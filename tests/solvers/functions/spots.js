// A* on a grid of objects with a sorted array, and cells as {x, y}. $SWITCHES names its habits and bugs.
const on = new Set((process.env.SWITCHES ?? "").split(" "));
const steps = [[0, -1], [1, 0], [0, 1], [-1, 0]];
if (!on.has("four")) steps.push([1, -1], [1, 1], [-1, 1], [-1, -1]);
if (on.has("never-left")) steps.splice(3, 1);

function estimate(a, b) {
  const [dx, dy] = [Math.abs(a.x - b.x), Math.abs(a.y - b.y)];
  return on.has("four") || on.has("manhattan") ? dx + dy : Math.hypot(dx, dy);
}

function price(dx, dy) {
  return dx && dy && !(on.has("cheap-diagonal") && dx === dy) ? Math.SQRT2 : 1;
}

function route(spot) {
  const path = [{ x: spot.x, y: spot.y }];
  if (on.has("adds-start") && !spot.parent) path.push(path[0]);
  while ((spot = spot.parent)) path.unshift({ x: spot.x, y: spot.y });
  return on.has("no-start") ? path.slice(1) : path;
}

export function findPath(world, from, to) {
  const spots = world.map((row, y) => row.map((isWall, x) => ({ x, y, isWall, g: Infinity })));
  const open = [Object.assign(spots[from.y][from.x], { g: 0, f: 0 })];
  for (let rounds = 0; open.length && !(on.has("cap") && rounds > 1000); rounds++) {
    const spot = open.sort((a, b) => b.f - a.f).pop();
    if (spot.x === to.x && spot.y === to.y) return route(spot);
    spot.isClosed = !on.has("closes-nothing");
    for (const [dx, dy] of steps) {
      const next = spots[spot.y + dy]?.[spot.x + dx];
      if (!next || next.isWall || next.isClosed) continue;
      const [g, isOpen] = [spot.g + price(dx, dy), open.includes(next)];
      if (g < next.g - 1e-9) {
        Object.assign(next, { g, parent: spot });
        if (!(isOpen && on.has("stale-f"))) next.f = g + estimate(next, to);
      } else if (!isOpen) {
        next.f += 1;
      }
      if (!isOpen) open.push(next);
    }
  }
  if (on.has("throws")) throw new Error("no path");
  return null;
}
