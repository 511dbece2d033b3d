// One search: its caption, its canvas and its notes.

// A sign and a class for each verdict. Any other is a failure.
const VERDICT_LOOKS = {
  optimal: ["✓", "good"],
  unreachable: ["✓", "good"],
  suboptimal: ["▲", "poor"],
  skipped: ["–", "plain"],
  pending: ["", "plain"],
};
// Below this side of a cell in pixels, the walls of a busy map are faded.
const SIDE_FOR_BUSY_WALLS = 2.5;

class Panel {
  constructor(viewer) {
    this.viewer = viewer;
    this.name = button(".name", "", "", () => viewer.select(this));
    this.verdict = element("span.verdict");
    this.work = element("span.work");
    this.actions = element("span.actions");
    this.enlarge = button(".quiet.enlarge", icon("enlarge"), "Show this panel alone", () => viewer.toggleAlone(this));
    this.canvas = element("canvas", { tabindex: 0, role: "application" });
    this.notes = element("p.notes");
    this.log = element("pre.log");
    const facts = element("span.facts", {}, this.verdict, this.work);
    const caption = element("figcaption", {}, this.name, facts, this.actions, this.enlarge);
    this.root = element("figure.panel", {}, caption, element("div.map", {}, this.canvas, this.log), this.notes);
    this.sheet = element("canvas");
    this.gestures = new Gestures(this, viewer);
  }

  show(search, place) {
    const { name, log = "" } = search.data;
    if (name !== this.search?.data.name || place !== this.place) {
      this.name.textContent = name;
      this.name.title = `Follow the steps of ${name}`;
      this.canvas.ariaLabel = `The search of ${name}. The arrow keys move from cell to cell.`;
      this.actions.replaceChildren(...this.viewer.actionsFor(name, place));
    }
    this.log.textContent = log;
    [this.search, this.place] = [search, place];
  }

  // A search that has ended stays at its last step while the others go on.
  get step() {
    return Math.min(this.viewer.timeline.step, this.search.lastStep);
  }

  writeCaption() {
    const { search, step } = this;
    const hasEnded = step === search.lastStep;
    const [sign, look] = hasEnded ? (VERDICT_LOOKS[search.data.verdict] ?? ["✕", "bad"]) : VERDICT_LOOKS.pending;
    Object.assign(this.verdict, { className: `verdict ${look}`, textContent: hasEnded ? search.data.result : "searching" });
    this.verdict.dataset.sign = sign;
    this.work.textContent = hasEnded ? search.data.work : describeProgress(search, step);
    // The judge counts the steps of the path, which are not those of the slider.
    const notes = hasEnded ? search.data.notes.map((note) => asSentence(note.replace(/^step /, "path step "))) : [];
    const { isBackward, isRead, pathLeavesParents } = search.data;
    if (search.openList?.copies && search.hasRepeats) notes.push("Copies of a cell that it takes in a row are one step.");
    if (isBackward) notes.push("It searches from G to S, so its g counts from G.");
    if (isRead) notes.push("The reads are those of a second call with the same query.");
    if (hasEnded && pathLeavesParents) notes.push("Its path does not follow the parents shown, as it stores none. The cost is the same.");
    this.notes.textContent = this.notes.title = notes.join(" ");
  }

  draw() {
    const { scene, camera, colours, cursor } = this.viewer;
    const fadesWalls = scene.isBusy && camera.cell < SIDE_FOR_BUSY_WALLS;
    const view = { scene, search: this.search, step: this.step, camera, colours, cursor, fadesWalls };
    // Panning and pointing leave the cells as they are.
    const inputs = [scene.ground, view.search, view.step, colours, fadesWalls];
    if (inputs.some((input, place) => input !== this.painted?.[place])) paintCells(this.sheet, view);
    this.painted = inputs;

    const [width, height] = camera.size.map((side) => Math.round(side * devicePixelRatio));
    if (width !== this.canvas.width || height !== this.canvas.height) Object.assign(this.canvas, { width, height });
    const pen = this.canvas.getContext("2d");
    pen.reset();
    pen.scale(devicePixelRatio, devicePixelRatio);
    // Without smoothing, a wall that is thinner than a pixel could vanish.
    pen.imageSmoothingEnabled = fadesWalls || camera.cell * devicePixelRatio < 2;
    pen.imageSmoothingQuality = "medium";
    const [first, last] = camera.corners;
    const cells = last.map((part, axis) => part + 1 - first[axis]);
    pen.drawImage(this.sheet, ...first, ...cells, ...camera.toScreen(first), ...cells.map((count) => count * camera.cell));
    drawMarks(pen, view);
  }
}
