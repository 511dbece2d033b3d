// Numbers and steps in words.

// A negative count is a logarithm, for a count that is too large to write out.
function formatCount(count) {
  if (count >= 0) return count.toLocaleString("en-US");
  const [digits, carry] = (10 ** ((-count / FIXED_POINT_SCALE) % 1)).toExponential(1).split("e");
  const exponent = String(Math.floor(-count / FIXED_POINT_SCALE) + Number(carry));
  return `${digits}×10${[...exponent].map((digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[digit]).join("")}`;
}

const counted = (count, one, many = `${one}s`) => `${formatCount(count)} ${count === 1 ? one : many}`;
const formatScore = (score) => String(Number(score < 1 ? score.toPrecision(3) : score.toFixed(2)));
const asSentence = (clause) => `${clause[0].toUpperCase()}${clause.slice(1)}.`;

// The work that a search has done before its last step.
function describeProgress(search, step) {
  if (search.data.frames) return "";
  if (search.data.isRead) return `${counted(step, "cell")} read`;
  if (!search.openList?.totalTaken || step === 0) return counted(step, "expansion");
  return search.hasListAt(step) ? counted(search.openList.totalTaken[step - 1], "expansion") : counted(step, "step");
}

// What follows the name of the search in a sentence.
function describeStep(scene, search, step) {
  const { result, frames, isRead } = search.data;
  if (search.lastStep === 0) return `has no steps to show: ${result}.`;
  if (frames) return step < search.lastStep ? "is searching." : `has ended: ${result}.`;
  if (step > search.lastStep) return `ended at step ${formatCount(search.lastStep)}: ${result}.`;
  if (step === 0) {
    if (!search.openList) return "has not begun.";
    return `begins with only ${scene.nameOf(search.openList.cell[0])} on its open list.`;
  }
  const cell = search.cells[step - 1];
  if (isRead) return `reads ${scene.ground[cell] === WALL ? "the wall" : "the floor"} at ${scene.nameOf(cell)} for the first time.`;
  if (search.data.expandsPoints) return `expands a point of the cell ${scene.nameOf(cell)}.`;
  if (!search.hasListAt(step)) return `expands ${scene.nameOf(cell)}.`;
  const { isBackward, stopsOnArrival } = search.data;
  const [taken, isLast] = [describeTaken(scene, search, step), step === search.lastStep];
  if (isLast && stopsOnArrival && cell === scene.cellAt(isBackward ? scene.start : scene.goal)) {
    return `takes ${taken}, and stops, because ${isBackward ? "it has come from the goal to the start" : "that is the goal"}.`;
  }
  const ending = isLast && search.openAt(step).entries.length === 0 ? " Its list is empty, so it stops." : "";
  return `takes ${taken}, and ${describeChildren(search.openList, step)}.${ending}`;
}

function describeTaken(scene, search, step) {
  const [list, cell] = [search.openList, search.cells[step - 1]];
  const copies = list.copiesTaken?.[step - 1] ?? 1;
  const again = search.expandedAt[cell] < step ? " again" : "";
  const what = `${copies === 1 ? "" : `${formatCount(copies)} copies of `}${scene.nameOf(cell)}${again}`;
  if (!list.hasScores) return `${what}, which has waited longest`;
  const { g, h, f } = list.scoresOf(list.taken[step - 1]);
  const rank = list.data.takesHighest ? "highest" : "lowest";
  return `${what}, whose f of ${formatScore(f)} is the ${rank} (g ${formatScore(g)}, h ${formatScore(h)})`;
}

function describeChildren(list, step) {
  const children = list.entriesWhere(step, (entry) => list.queuedAt[entry] === step && list.listedFrom[entry] === step);
  const before = list.entriesWhere(step - 1, (entry) => list.listedUntil[entry] >= step);
  const counts = { fresh: 0, cheaper: 0, copied: 0 };
  for (const child of children) {
    const older = before.filter((entry) => list.cell[entry] === list.cell[child]);
    if (older.length === 0) counts.fresh++;
    else if (older.some((entry) => list.f[entry] === list.f[child]) && list.copies) counts.copied++;
    else counts.cheaper++;
  }
  const clauses = [
    counts.fresh > 0 && `queues ${counted(counts.fresh, "new cell")}`,
    counts.cheaper > 0 && `finds a cheaper way to ${counted(counts.cheaper, "cell")}`,
    counts.copied > 0 && `adds more copies of ${counted(counts.copied, "waiting cell")}`,
  ];
  return new Intl.ListFormat("en").format(clauses.filter(Boolean)) || "queues nothing";
}

// What the reader must know of cells that are drawn `side` pixels wide.
function describeZoom(scene, side) {
  if (scene.isBusy && side < SIDE_FOR_BUSY_WALLS) return "Zoom in to see the walls.";
  if (side < SIDE_FOR.f || !scene.searches.some((search) => search.openList?.hasScores)) return "";
  return side < SIDE_FOR.allScores ? "Cells show f." : "Cells show g and h above f.";
}

function describeCell(scene, search, cell, step) {
  const tone = scene.ground[cell];
  if (tone === WALL) return "a wall";
  const cost = scene.costOf(tone) === "1" ? "" : `; costs ${scene.costOf(tone)}×`;
  const verb = search.data.isRead ? "read" : "expanded";
  if (search.isExpanded(cell, step)) {
    return `${verb} in ${search.data.frames ? "frame" : "step"} ${formatCount(search.expandedAt[cell])}${cost}`;
  }
  if (search.lastStep === 0) return `floor${cost}`;
  if (!search.hasListAt(step)) return `not ${verb}${cost}`;
  return `${search.openAt(step).firstOfCell.has(cell) ? "on the open list" : "not queued"}${cost}`;
}
