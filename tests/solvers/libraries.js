// Adapters for two npm packages, found through NODE_PATH. Run as `node libraries.js FINDER`.
const { serve, weight } = require("./protocol");

const DIAGONAL_MOVEMENT = {
  four: "Never",
  eight: "OnlyWhenNoObstacles",
  "eight-cut": "IfAtMostOneObstacle",
  "eight-squeeze": "Always",
};

const pathfinding = (finder, heuristic) => (grid, start, goal) => {
  const PF = require("pathfinding");
  const walls = grid.rows.map((row) => [...row].map((tile) => +(tile === "#")));
  const diagonalMovement = PF.DiagonalMovement[DIAGONAL_MOVEMENT[grid.moves]];
  const search = new PF[finder]({ diagonalMovement, heuristic: PF.Heuristic[heuristic] });
  const path = search.findPath(...start, ...goal, new PF.Grid(walls));
  return path.length > 0 ? path : null;
};

function easystar(grid, start, goal) {
  const search = new (require("easystarjs").js)();
  const floors = [1, 2, 3, 4, 5, 6, 7, 8, 9];
  search.setGrid(grid.rows.map((row) => [...row].map(weight)));
  search.setAcceptableTiles(floors);
  for (const tile of floors) search.setTileCost(tile, tile);
  if (grid.moves !== "four") search.enableDiagonals();
  search.enableSync();
  let found;
  search.findPath(...start, ...goal, (path) => (found = path));
  while (found === undefined) search.calculate();
  return found && found.map(({ x, y }) => [x, y]);
}

const find = {
  astar: pathfinding("AStarFinder"),
  dijkstra: pathfinding("DijkstraFinder"),
  jump_point: pathfinding("JumpPointFinder"),
  jump_point_octile: pathfinding("JumpPointFinder", "octile"),
  bi_dijkstra: pathfinding("BiDijkstraFinder"),
  easystar,
}[process.argv[2]];

// The packages have their own conventions for a start that is the goal.
serve((grid, start, goal) => (`${start}` === `${goal}` ? [start] : find(grid, start, goal)));
