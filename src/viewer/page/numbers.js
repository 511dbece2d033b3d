// The numbers in the cells: g, h, f and the cost of terrain. The arguments are as in marks.js.

// Where each number stands, in cells from the middle of its cell.
const LABELS = {
  g: { dx: -0.41, dy: -0.3, size: 0.18, width: 0.37, textAlign: "left" },
  h: { dx: 0.41, dy: -0.3, size: 0.18, width: 0.37, textAlign: "right" },
  f: { dx: 0, dy: 0.02, size: 0.25, width: 0.62, textAlign: "center" },
  loneF: { dx: 0, dy: 0.02, size: 0.33, width: 0.76, textAlign: "center" },
  cost: { dx: 0.42, dy: 0.33, size: 0.2, width: 0.4, textAlign: "right" },
  loneCost: { dx: 0.43, dy: 0.27, size: 0.45, width: 0.8, textAlign: "right" },
};

// A blank label, on which f can be read although the path runs through it.
function drawLabelOnPath(pen, view, cell) {
  const [[x, y], side, label] = [centreOfCell(view, cell), view.camera.cell, new Path2D()];
  const [width, height] = side < SIDE_FOR.allScores ? [0.86 * side, 0.46 * side] : [0.72 * side, 0.34 * side];
  label.roundRect(x - width / 2, y - height / 2, width, height, height / 2);
  Object.assign(pen, { fillStyle: view.colours.card }).fill(label);
  stroke(pen, label, view.colours.path, clamp(side / 40, 1, 2.5));
}

function drawNumbers(pen, view) {
  const { scene, search, step, camera, colours } = view;
  const side = camera.cell;
  const route = step === search.lastStep && !scene.data.isAnyAngle ? search.route : { x: [] };
  const onPath = new Set(route.x.map((x, place) => scene.cellAt([x, route.y[place]])));
  const ends = [scene.start, scene.goal].map((end) => scene.cellAt(end));
  for (const cell of visibleCells(view)) {
    const [x, y] = centreOfCell(view, cell);
    const write = (text, { dx, dy, size, width, textAlign }) => {
      Object.assign(pen, { font: font(side * size), textAlign, textBaseline: "middle", fillStyle: colours.ink });
      pen.fillText(text, x + side * dx, y + side * dy, side * width);
    };
    const entry = side >= SIDE_FOR.f && search.openList?.hasScores ? search.entryOf(cell, step) : undefined;
    if (scene.ground[cell] > 1) write(scene.costOf(scene.ground[cell]), side < SIDE_FOR.f ? LABELS.loneCost : LABELS.cost);
    if (entry === undefined || ends.includes(cell)) continue;
    const { g, h, f } = search.openList.scoresOf(entry);
    if (onPath.has(cell)) drawLabelOnPath(pen, view, cell);
    write(formatScore(f), side < SIDE_FOR.allScores ? LABELS.loneF : LABELS.f);
    if (side < SIDE_FOR.allScores) continue;
    write(formatScore(g), LABELS.g);
    write(formatScore(h), LABELS.h);
  }
}
