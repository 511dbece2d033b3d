// The card with a switch for each defect of the notes' A*. A switch changes the algorithm of a panel.

class DefectCard {
  constructor(defects, { viewer, searches, editor }) {
    Object.assign(this, { defects, viewer, searches, editor });
    // The place of the panel that the switches belong to, or null.
    this.place = null;
    this.title = element("b");
    this.switches = defects.map(({ name }) => element("input", { type: "checkbox", role: "switch", "aria-label": name }));
    const rows = defects.map((defect, place) => this.makeRow(defect, this.switches[place]));
    this.root = element("section.defects.card", {}, element("p.title", {}, this.title), ...rows);
  }

  makeRow({ name, story, lines }, toggle) {
    const load = button(".witness", "Load its smallest maze", "", reporting(() => this.loadWitness(name)));
    const details = element(
      "details",
      { name: "defect" },
      element("summary", {}, element("b", {}, name), element("code", {}, lines[0])),
      element("p", {}, story[0]),
      element("p", {}, element("b", {}, "Fix: "), story[1]),
      element("code.fix", {}, lines[1]),
      load,
    );
    toggle.addEventListener("change", () => {
      details.open = true;
      this.setDefects(this.defects.filter((_, place) => this.switches[place].checked).map((each) => each.name));
    });
    return element("div.defect", { "data-defect": name }, toggle, details);
  }

  // The names of an algorithm's defects, or null if it has no switches.
  defectsOf(algorithm) {
    const names = (defects) => defects.map((defect) => defect.name);
    if (algorithm === "astar-notes") return names(this.defects);
    if (algorithm === "astar-notes-patched") return names(this.defects.filter((defect) => defect.inPatched));
    if (!algorithm?.startsWith("astar-with:")) return null;
    return algorithm.split(":")[1].split("+").filter((name) => name !== "none");
  }

  // The switches follow the chosen panel if it has any, and otherwise stay where they are.
  update() {
    const { algorithms } = this.searches;
    const candidates = [this.viewer.selected?.place, this.place, ...algorithms.keys()];
    this.place = candidates.find((place) => this.defectsOf(algorithms[place])) ?? null;
    const present = this.defectsOf(algorithms[this.place]) ?? [];
    this.title.textContent = this.place === null ? "Add an A* with defects" : `Defects of ${algorithms[this.place]}`;
    this.defects.forEach(({ name }, place) => (this.switches[place].checked = present.includes(name)));
  }

  // With all five on, it is the notes' own listing. A defect that has no switch, such as max-heap, is kept.
  setDefects(names) {
    const { algorithms } = this.searches;
    const hasNoSwitch = (name) => this.defects.every((defect) => defect.name !== name);
    const others = (this.defectsOf(algorithms[this.place]) ?? []).filter(hasNoSwitch);
    const isListing = names.length === this.defects.length && others.length === 0;
    const algorithm = isListing ? "astar-notes" : `astar-with:${[...names, ...others].join("+") || "none"}`;
    if (this.place === null) this.place = algorithms.length;
    this.searches.setAlgorithms(algorithms.toSpliced(this.place, 1, algorithm));
    const panel = this.viewer.panels[this.place];
    if (panel) this.viewer.select(panel);
  }

  // The maze is the smallest for this defect alone, so the others are switched off.
  async loadWitness(defect) {
    const { moves, diagonalCost } = this.editor.puzzle;
    this.editor.change(await ask("witness", { defect, rules: { moves, diagonal_cost: diagonalCost } }));
    this.setDefects([defect]);
    this.viewer.timeline.jumpTo(Infinity);
  }
}
