// The searches of a scene side by side, at one step and under one camera.

const ZOOM_STEP = 1.6;

class Viewer {
  // `tool` draws on the map: see gestures.js. `actionsFor` gives more buttons for a panel's caption.
  constructor(root, { tool = null, actionsFor = () => [], onSelect = () => {} } = {}) {
    Object.assign(this, { root, tool, actionsFor, onSelect });
    Object.assign(this, { panels: [], selected: null, pointed: null, isAlone: false, cursor: null });
    this.timeline = new Timeline(() => this.followStep());
    this.inspector = new Inspector(this);
    this.sentence = element("p.sentence");
    this.grid = element("div.panels");
    this.legend = element("ul.legend");
    this.about = element("p.about");
    this.side = element("aside", {}, this.inspector.root);
    root.replaceChildren(this.makeControls(), this.grid, element("footer", {}, this.legend, this.about), this.side);
    root.classList.add("viewer");
    root.tabIndex = -1;
    root.addEventListener("keydown", (event) => this.key(event));
    new ResizeObserver(() => this.redraw()).observe(this.grid);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.recolour());
    this.recolour();
  }

  makeControls() {
    const { buttons, slider, counter, speed } = this.timeline;
    const zoom = element(
      "span.group.zoom",
      {},
      button(".zoom-out", icon("minus"), "Zoom out (-)", () => this.zoomBy(1 / ZOOM_STEP)),
      button(".fit", "Fit", "Fit the whole map (0)", () => this.fit()),
      button(".zoom-in", icon("plus"), "Zoom in (+)", () => this.zoomBy(ZOOM_STEP)),
    );
    return element("div.controls", {}, buttons, speed, slider, counter, zoom, this.sentence);
  }

  // `data` is the JSON of scene.rs.
  show(data) {
    const isSameSize = data.columns === this.scene?.columns && data.rows === this.scene.rows;
    this.scene = new Scene(data);
    if (!isSameSize) [this.camera, this.cursor] = [new Camera(data.columns, data.rows), null];
    const { searches, lastStep } = this.scene;
    for (const panel of this.panels.splice(searches.length)) panel.root.remove();
    while (this.panels.length < searches.length) {
      this.panels.push(new Panel(this));
      this.grid.append(this.panels.at(-1).root);
    }
    this.panels.forEach((panel, place) => panel.show(searches[place], place));
    if (!this.panels.includes(this.selected)) {
      const astar = this.panels.find((panel) => panel.search.data.name === "astar");
      this.selected = astar ?? this.panels.find((panel) => panel.search.openList) ?? this.panels[0];
    }
    if (!this.panels.includes(this.pointed)) this.pointed = this.selected;
    this.timeline.fit(lastStep, data.hasSteps ? "Step" : "Frame");
    this.legend.replaceChildren(...legendOf(this.scene));
    this.root.classList.toggle("has-frames", !data.hasSteps);
    this.draw();
  }

  get startCell() {
    return this.scene.cellAt(this.scene.start.map((part) => Math.floor(part / this.scene.data.cellsPerBlock)));
  }

  get shownPanels() {
    return this.isAlone ? [this.selected] : this.panels;
  }

  recolour() {
    this.colours = readColours(this.root);
    this.redraw();
  }

  select(panel) {
    this.selected = panel;
    this.onSelect();
    this.redraw();
  }

  toggleAlone(panel) {
    this.isAlone = !this.isAlone;
    this.select(panel);
  }

  pointAt(cell, panel) {
    if (cell === this.cursor && panel === this.pointed) return;
    [this.cursor, this.pointed] = [cell, panel];
    this.redraw();
  }

  fit() {
    this.camera.fit();
    this.redraw();
  }

  // Draws other ground and ends under the same searches, until the next `show`.
  previewGround(ground, start, goal) {
    Object.assign(this.scene, { ground, start, goal });
    this.redraw();
  }

  // Towards the cursor if there is one, or else the cell that the chosen search is expanding.
  zoomBy(factor) {
    const { camera, scene, selected } = this;
    const current = selected.step < selected.search.lastStep ? selected.search.cells[selected.step - 1] : undefined;
    const focus = this.cursor ?? current;
    camera.zoomBy(factor, camera.size.map((side) => side / 2));
    if (focus !== undefined) camera.reveal(scene.pointOf(focus));
    this.redraw();
  }

  // A single step keeps its cell in view. In playing, that would shake the picture.
  followStep() {
    const cell = this.selected.search.cells[this.timeline.step - 1];
    const isSingleStep = Math.abs(this.timeline.step - this.drawnStep) === 1 && !this.timeline.isPlaying;
    if (isSingleStep && cell !== undefined) this.camera.reveal(this.scene.pointOf(cell));
    this.draw();
  }

  key(event) {
    const { timeline } = this;
    const stepBy = (steps) => () => timeline.jumpTo(timeline.step + steps);
    // A presenter's remote control sends Page Up and Page Down.
    const action = {
      ArrowLeft: stepBy(-1),
      ArrowRight: stepBy(1),
      PageUp: stepBy(-1),
      PageDown: stepBy(1),
      Home: stepBy(-Infinity),
      End: stepBy(Infinity),
      " ": event.target.matches("button, summary, input:not([type=range])") ? null : () => timeline.playOrPause(),
      "+": () => this.zoomBy(ZOOM_STEP),
      "=": () => this.zoomBy(ZOOM_STEP),
      "-": () => this.zoomBy(1 / ZOOM_STEP),
      0: () => this.fit(),
    }[event.key];
    if (!action || !isShortcut(event) || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    action();
  }

  // Several changes in one frame are drawn once.
  redraw() {
    this.pendingFrame ??= requestAnimationFrame(() => this.draw());
  }

  draw() {
    cancelAnimationFrame(this.pendingFrame);
    this.pendingFrame = null;
    if (!this.scene) return;
    const { scene, selected, timeline } = this;
    for (const panel of this.panels) {
      panel.root.hidden = !this.shownPanels.includes(panel);
      panel.root.classList.toggle("is-selected", panel === selected);
      panel.name.ariaPressed = panel === selected;
      panel.enlarge.ariaPressed = this.isAlone;
      panel.writeCaption();
    }
    const name = element("b", {}, selected.search.data.name);
    this.sentence.ariaLive = timeline.isPlaying ? "off" : "polite";
    const words = ` ${describeStep(scene, selected.search, timeline.step)}`;
    if (this.sentence.textContent !== name.textContent + words) this.sentence.replaceChildren(name, words);
    this.inspector.showList(selected);
    this.inspector.showCell(this.pointed);
    this.arrange();
    this.root.classList.toggle("is-zoomed", this.camera.zoom > 1);
    const about = [`${scene.data.subtitle}.`, ...scene.data.notes, describeZoom(scene, this.camera.cell)];
    this.about.textContent = about.join(" ").trimEnd();
    this.shownPanels.forEach((panel) => panel.draw());
    this.drawnStep = timeline.step;
  }

  // The cells must not move under a stroke, though the legend may grow during one.
  arrange() {
    const inputs = [this.grid.clientWidth, this.grid.clientHeight, this.shownPanels.length, this.camera];
    const isSame = inputs.every((input, place) => input === this.lastLayout?.[place]);
    if (isSame || this.panels.some((panel) => panel.gestures.isDrawing)) return;
    this.lastLayout = inputs;
    const { size, fits } = layOut(this.grid, this.selected, this.shownPanels.length, this.scene);
    this.camera.size = size.map((side) => Math.max(side, 1));
    this.camera.pan([0, 0]);
    // If the panels do not all fit on the screen, the wheel must scroll.
    this.wheelZooms = fits;
  }
}

// Whether a key is free to be a shortcut, and is not typed into a field.
function isShortcut(event) {
  const isField = event.target.matches("select, input:not([type=range], [type=checkbox])");
  return !isField && !event.altKey && !event.defaultPrevented;
}

const viewers = [...document.querySelectorAll("[data-scene]")].map((root) => {
  const viewer = new Viewer(root);
  viewer.show(JSON.parse(root.dataset.scene));
  return viewer;
});
