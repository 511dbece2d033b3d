// What is drawn over the cells: signs, numbers, the path and its ends. Each function takes a canvas context and the
// `view` of Panel.draw.

// The least side of a cell, in pixels, at which each kind of detail is drawn.
const SIDE_FOR = { signs: 9, costs: 15, f: 30, allScores: 52 };
// More jumps than this are drawn faintly, or they would hide the map.
const MANY_JUMPS = 12;

const font = (size, weight = 500) => `${weight} ${size}px system-ui, sans-serif`;
const centreOfCell = ({ camera, scene }, cell) => camera.toScreen(scene.pointOf(cell).map((part) => part + 0.5));
// Paths and ends count in the map's own cells, even where those are drawn in blocks. A whole point is the centre of its
// cell, or under the rule any-angle its corner.
const pixelOfPoint = ({ camera, scene: { data } }, point) =>
  camera.toScreen(point.map((part) => (part + data.pointOffset) / data.cellsPerBlock));

function stroke(pen, path, strokeStyle, lineWidth) {
  // Round ends are slow to draw, and show only on a thick line.
  const [lineCap, lineJoin] = lineWidth > 4 ? ["round", "round"] : ["butt", "bevel"];
  Object.assign(pen, { strokeStyle, lineWidth, lineCap, lineJoin }).stroke(path);
}

function circle([x, y], radius, path = new Path2D()) {
  path.moveTo(x + radius, y);
  path.arc(x, y, radius, 0, 2 * Math.PI);
  return path;
}

function square([x, y], side, path = new Path2D()) {
  path.roundRect(x - side / 2, y - side / 2, side, side, side / 7);
  return path;
}

function line(from, to, path = new Path2D()) {
  path.moveTo(...from);
  path.lineTo(...to);
  return path;
}

function visibleCells({ camera, scene }) {
  const [[left, top], [right, bottom]] = camera.corners;
  const cells = [];
  for (let y = top; y <= bottom; y++) {
    for (let x = left; x <= right; x++) cells.push(scene.cellAt([x, y]));
  }
  return cells;
}

function drawGridLines(pen, { camera, colours }) {
  const [[left, top], [right, bottom]] = camera.corners;
  const lines = new Path2D();
  for (let x = left + 1; x <= right; x++) line(camera.toScreen([x, top]), camera.toScreen([x, bottom + 1]), lines);
  for (let y = top + 1; y <= bottom; y++) line(camera.toScreen([left, y]), camera.toScreen([right + 1, y]), lines);
  pen.globalAlpha = 0.55;
  stroke(pen, lines, colours.card, 1);
  pen.globalAlpha = 1;
}

// So that colour is not the only sign: a dot if expanded, a cross if expanded again, and a frame if open.
function drawSigns(pen, view) {
  const { search, step, camera, colours } = view;
  const [dots, crosses, frames, side] = [new Path2D(), new Path2D(), new Path2D(), camera.cell];
  const showsScores = side >= SIDE_FOR.f && search.openList?.hasScores;
  for (const cell of visibleCells(view)) {
    const [isOpen, isExpanded] = [search.openAt(step).firstOfCell.has(cell), search.isExpanded(cell, step)];
    if (!isOpen && !isExpanded) continue;
    const [x, y] = centreOfCell(view, cell);
    if (isOpen) square([x, y], side * (showsScores ? 0.92 : 0.62), frames);
    if (search.repeatedAt[cell] > 0 && search.repeatedAt[cell] <= step) {
      const [arm, middle] = showsScores ? [side * 0.06, y + side * 0.33] : [side * 0.13, y];
      line([x - arm, middle - arm], [x + arm, middle + arm], crosses);
      line([x - arm, middle + arm], [x + arm, middle - arm], crosses);
    } else if (isExpanded && !showsScores) {
      const radius = Math.min(side * 0.07, 3);
      dots.rect(x - radius, y - radius, 2 * radius, 2 * radius);
    }
  }
  stroke(pen, frames, colours.ring, clamp(side / 16, 1, 2));
  stroke(pen, crosses, colours.wrong, clamp(side / 18, 1, 2));
  Object.assign(pen, { fillStyle: colours.muted }).fill(dots);
}

// A search that expands few cells, as jump point search does, gets dots that show from afar.
function drawSparseDots(pen, view) {
  const { scene, search, step, colours } = view;
  if (!search.data.isSparse) return;
  const [dots, radius] = [new Path2D(), clamp(2 * view.camera.cell, 0.7, 2.5)];
  for (let cell = 0; cell < scene.ground.length; cell++) {
    if (search.isExpanded(cell, step)) circle(centreOfCell(view, cell), radius, dots);
  }
  Object.assign(pen, { fillStyle: colours.late }).fill(dots);
}

// Its rim keeps the path apart from terrain and walls of any colour.
function drawRoute(pen, view) {
  const { scene, search, camera, colours } = view;
  const [{ x, y }, steps, jumps] = [search.route, new Path2D(), new Path2D()];
  let [previous, jumpCount] = [null, 0];
  for (let place = 0; place < x.length; place++) {
    const pixel = pixelOfPoint(view, [x[place], y[place]]);
    const isLong = Math.abs(x[place] - x[place - 1]) > 1 || Math.abs(y[place] - y[place - 1]) > 1;
    const isJump = isLong && !scene.data.isAnyAngle;
    if (isJump) line(previous, pixel, jumps);
    if (isJump) jumpCount++;
    if (isJump || place === 0) steps.moveTo(...pixel);
    else steps.lineTo(...pixel);
    previous = pixel;
  }
  const isWrong = search.data.verdict === "illegal";
  const width = clamp(camera.cell * (isWrong ? 0.1 : 0.2), isWrong ? 1.2 : 2, 6);
  const hasManyJumps = jumpCount > MANY_JUMPS;
  pen.save();
  pen.globalAlpha = hasManyJumps ? 0.25 : 0.9;
  // Hundreds of dashed lines would take longer to draw than all the rest.
  pen.setLineDash(hasManyJumps ? [] : [3, 4]);
  stroke(pen, jumps, colours.wrong, hasManyJumps ? 0.9 / devicePixelRatio : clamp(camera.cell / 25, 1, 2.5));
  pen.restore();
  stroke(pen, steps, colours.card, width + 2);
  stroke(pen, steps, colours.path, width);
}

function drawBadge(pen, { colours }, pixel, radius, letter, fillStyle) {
  const disc = circle(pixel, radius);
  stroke(pen, disc, colours.card, 3);
  Object.assign(pen, { fillStyle }).fill(disc);
  Object.assign(pen, { fillStyle: colours.card, font: font(radius * 1.3, 700), textAlign: "center" });
  Object.assign(pen, { textBaseline: "alphabetic" }).fillText(letter, pixel[0], pixel[1] + radius * 0.47);
}

// A badge that would be cut off by the edge of the map is moved inwards.
function drawEnds(pen, view) {
  const { scene, camera, colours } = view;
  const radius = clamp(camera.cell * 0.42, 8, 26);
  const [least, most] = [[0, 0], camera.extent].map((corner) => camera.toScreen(corner));
  for (const [point, letter] of [[scene.start, "S"], [scene.goal, "G"]]) {
    const inside = (part, axis) => clamp(part, least[axis] + radius, most[axis] - radius);
    drawBadge(pen, view, pixelOfPoint(view, point).map(inside), radius, letter, colours.ink);
  }
}

// The badge stands beside the cell, which may also hold an end or a number.
function drawFlaw(pen, view) {
  const { search, camera, colours } = view;
  const [from, to] = search.data.flaw.map((point) => pixelOfPoint(view, point));
  const radius = clamp(camera.cell * 0.5, 10, 34);
  const mark = circle(to, radius);
  // The line leaves the middle of its first cell free, for the letter of the start.
  const [length, gap] = [Math.hypot(to[0] - from[0], to[1] - from[1]), 0.9 * radius];
  const along = (distance) => from.map((part, axis) => part + ((to[axis] - part) * distance) / length);
  if (length > radius + gap) line(along(gap), along(length - radius), mark);
  stroke(pen, mark, colours.card, 5.5);
  stroke(pen, mark, colours.wrong, 3);
  const badge = to.map((part, axis) => part + (0.75 * radius + 4) * (part < camera.size[axis] / 2 ? 1 : -1));
  drawBadge(pen, view, badge, clamp(radius * 0.5, 7, 12), "!", colours.wrong);
}

function drawFrame(pen, view, cell, colour) {
  const frame = square(centreOfCell(view, cell), Math.max(view.camera.cell, 8));
  stroke(pen, frame, view.colours.card, 4.5);
  stroke(pen, frame, colour, 2.5);
}

// An any-angle path is wrong along a segment and at a wall, and not at the point where that segment ends.
function drawWallsHit(pen, view) {
  const { scene, search, camera, colours } = view;
  const [from, to] = search.data.flaw.map((point) => pixelOfPoint(view, point));
  const centres = search.data.wallsHit.map((wall) => camera.toScreen(wall.map((part) => (part + 0.5) / scene.data.cellsPerBlock)));
  const [mark, side] = [line(from, to), Math.max(camera.cell, 12)];
  for (const centre of centres) square(centre, side, mark);
  stroke(pen, mark, colours.card, 5.5);
  stroke(pen, mark, colours.wrong, 3);
  const badge = centres[0].map((part, axis) => part + (side / 2 + 4) * (part < camera.size[axis] / 2 ? 1 : -1));
  drawBadge(pen, view, badge, clamp(side * 0.25, 7, 12), "!", colours.wrong);
}

// An arrow from a cell to its parent.
function drawParent(pen, view, cell, entry) {
  const parent = entry === undefined ? undefined : view.search.parentOf(entry);
  if (parent === undefined || view.camera.cell < SIDE_FOR.signs) return;
  const [from, to] = [cell, parent].map((each) => centreOfCell(view, each));
  const angle = Math.atan2(to[1] - from[1], to[0] - from[0]);
  const moved = ([x, y], by, turn = 0) => [x + by * Math.cos(angle + turn), y + by * Math.sin(angle + turn)];
  const side = view.camera.cell;
  const tip = moved(to, -0.3 * side);
  const arrow = line(moved(from, 0.35 * side), tip);
  for (const turn of [-0.6, 0.6]) line(tip, moved(tip, -Math.min(0.25 * side, 10), turn), arrow);
  stroke(pen, arrow, view.colours.card, 4.5);
  stroke(pen, arrow, view.colours.ink, 2);
}

function drawMarks(pen, view) {
  const { search, step, camera, colours, cursor } = view;
  const hasEnded = step === search.lastStep;
  if (camera.cell >= SIDE_FOR.signs) {
    drawGridLines(pen, view);
    drawSigns(pen, view);
  } else {
    drawSparseDots(pen, view);
  }
  if (hasEnded) drawRoute(pen, view);
  if (camera.cell >= SIDE_FOR.costs) drawNumbers(pen, view);
  const hitsWall = search.data.wallsHit?.length > 0;
  if (hasEnded && hitsWall) drawWallsHit(pen, view);
  drawEnds(pen, view);
  if (hasEnded && search.data.flaw && !hitsWall) drawFlaw(pen, view);
  const current = search.cells[step - 1];
  if (!hasEnded && current !== undefined) drawFrame(pen, view, current, colours.ink);
  if (cursor === null) return;
  drawFrame(pen, view, cursor, colours.path);
  drawParent(pen, view, cursor, search.entryOf(cursor, step));
}
