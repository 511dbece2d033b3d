// What scene.rs has recorded, and the state of a search after any step. Nothing here searches.

const WALL = 0;
// With more changes between wall and floor than this for each cell, the walls blur to grey from afar.
const BUSY_SHARE = 0.2;
// Added to a step, this sorts between that step and the next.
const JUST_AFTER = 0.5;

// A cell is its index, row by row. A point is [x, y]. On a huge map, a cell here stands for a block of the map's cells.
class Scene {
  constructor(data) {
    this.data = data;
    [this.columns, this.rows, this.start, this.goal] = [data.columns, data.rows, data.start, data.goal];
    this.ground = unpackRuns(data.ground, data.columns * data.rows);
    this.isBusy = countEdges(this.ground) > BUSY_SHARE * this.ground.length;
    this.searches = data.searches.map((search) => new Search(search, this));
    this.lastStep = Math.max(0, ...this.searches.map((search) => search.lastStep));
  }

  pointOf(cell) {
    return [cell % this.columns, Math.floor(cell / this.columns)];
  }

  cellAt([x, y]) {
    return y * this.columns + x;
  }

  // As the user counts it, on the whole map.
  nameOf(cell) {
    return this.pointOf(cell).map((part, axis) => part * this.data.cellsPerBlock + this.data.corner[axis]).join(",");
  }

  costOf(tone) {
    return this.data.costs.find((each) => each.tone === tone)?.cost ?? String(tone);
  }
}

function countEdges(ground) {
  let edges = 0;
  for (let cell = 1; cell < ground.length; cell++) {
    if ((ground[cell] === WALL) !== (ground[cell - 1] === WALL)) edges++;
  }
  return edges;
}

// Steps count from 1. A search on a large map in a report has only frames, each of many steps.
class Search {
  constructor(data, scene) {
    this.data = data;
    const [x, y] = [data.routeX, data.routeY].map((text) => unpack(text, Float64Array).map((part) => part / scene.data.routeScale));
    this.route = { x, y };
    this.cells = unpack(data.cells ?? "");
    this.openList = data.openList && new OpenList(data.openList, scene.data.costUnit);
    // For each cell, the first and the second step that expands it, or 0.
    this.expandedAt = new Int32Array(scene.ground.length);
    this.repeatedAt = new Int32Array(scene.ground.length);
    this.hasRepeats = false;
    this.lastStep = this.cells.length;
    if (data.frames) {
      const frames = unpackRuns(data.frames, scene.ground.length);
      // The frame of a wall is only there to lengthen a run.
      this.expandedAt.set(frames.map((frame, cell) => (scene.ground[cell] === WALL ? 0 : frame)));
      this.lastStep = this.expandedAt.reduce((most, frame) => Math.max(most, frame), 0);
    }
    for (let step = 1; step <= this.cells.length; step++) this.noteExpansion(step);
  }

  noteExpansion(step) {
    const cell = this.cells[step - 1];
    // An any-angle search expands points, of which several may be shown in one cell.
    const isAgain = this.expandedAt[cell] > 0 && !this.data.expandsPoints;
    if (isAgain || (this.openList?.copiesTaken?.[step - 1] ?? 1) !== 1) {
      this.repeatedAt[cell] ||= step;
      this.hasRepeats = true;
    }
    this.expandedAt[cell] ||= step;
  }

  isExpanded(cell, step) {
    return this.expandedAt[cell] > 0 && this.expandedAt[cell] <= step;
  }

  hasListAt(step) {
    return Boolean(this.openList) && step <= this.openList.taken.length;
  }

  // The entries of the open list, the next one first.
  openAt(step) {
    if (this.latest?.step !== step) {
      const entries = this.hasListAt(step) ? this.openList.at(step, this.expandedAt) : [];
      const firstOfCell = new Map(entries.toReversed().map((entry) => [this.openList.cell[entry], entry]));
      this.latest = { step, entries, firstOfCell };
    }
    return this.latest;
  }

  // The entry with which the cell was expanded, or else the one with which it waits.
  entryOf(cell, step) {
    if (!this.isExpanded(cell, step)) return this.openAt(step).firstOfCell.get(cell);
    return this.openList?.taken[this.expandedAt[cell] - 1];
  }

  // The start has none.
  parentOf(entry) {
    return this.cells[this.openList.queuedAt[entry] - 1];
  }
}

// An entry is a place in these columns. steps.rs has an example.
class OpenList {
  constructor(data, costUnit) {
    this.data = data;
    this.costUnit = costUnit;
    this.hasScores = "f" in data;
    for (const name of ["taken", "cell", "listedFrom", "listedUntil", "copies", "copiesTaken", "totalTaken"]) {
      if (name in data) this[name] = unpack(data[name]);
    }
    if (this.hasScores) this.f = unpack(data.f, Float64Array);
  }

  // Drawing a large map needs none of these three, so they are unpacked when they are first asked for.
  get g() {
    return (this.unpackedG ??= unpack(this.data.g, Float64Array));
  }

  get h() {
    return (this.unpackedH ??= unpack(this.data.h, Float64Array));
  }

  get queuedAt() {
    return (this.unpackedQueuedAt ??= unpack(this.data.queuedAt));
  }

  scoresOf(entry) {
    const [g, h, f] = [this.g, this.h, this.f].map((column) => (column[entry] / FIXED_POINT_SCALE) * this.costUnit);
    return { g, h, f };
  }

  entriesWhere(step, isWanted) {
    const entries = [];
    for (let entry = 0; entry < this.listedFrom.length && this.listedFrom[entry] <= step; entry++) {
      if (isWanted(entry)) entries.push(entry);
    }
    return entries;
  }

  // Entries with equal f stand in the order in which the search goes on to expand them.
  at(step, expandedAt) {
    const entries = this.entriesWhere(step, (entry) => this.listedUntil[entry] > step);
    if (!this.hasScores) return entries;
    const stepThatTakes = (entry) => {
      const leavesAt = this.listedUntil[entry];
      if (this.taken[leavesAt - 1] === entry) return leavesAt;
      // It leaves without being taken, so it stands behind the entry that is taken when its cell is expanded.
      const expansion = expandedAt[this.cell[entry]];
      return expansion > step ? expansion + JUST_AFTER : Number.MAX_SAFE_INTEGER;
    };
    const sign = this.data.takesHighest ? -1 : 1;
    return entries.sort(
      (a, b) => sign * (this.f[a] - this.f[b]) || stepThatTakes(a) - stepThatTakes(b) || this.cell[a] - this.cell[b],
    );
  }
}
