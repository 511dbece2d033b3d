// The cell under the pointer, and the open list of the chosen search.

const MOST_ROWS = 40;
const TERMS =
  "g is the cost so far, and h the estimate of the rest. The open list holds the cells that wait, in the order of " +
  "their f. An expansion takes one from the list and queues its neighbours, of which it is then the parent.";

class Inspector {
  constructor(viewer) {
    this.viewer = viewer;
    this.cell = element("div.cell", { role: "status" });
    this.title = element("p.title");
    this.table = element("table");
    this.remark = element("p.remark");
    const list = element("div.open-list", { tabindex: 0, role: "region", "aria-label": "Open list" }, this.table, this.remark);
    const terms = element("details.terms", {}, element("summary", {}, "What g, h, f and expansion mean"), TERMS);
    this.root = element("section.inspector.card", {}, this.title, list, this.cell, terms);
    list.addEventListener("pointerover", ({ target }) => {
      const cell = target.closest("[data-cell]")?.dataset.cell;
      if (cell) viewer.pointAt(Number(cell), viewer.selected);
    });
    list.addEventListener("pointerleave", () => viewer.pointAt(null, viewer.selected));
  }

  showCell({ search, step }) {
    const { scene, cursor } = this.viewer;
    this.cell.classList.toggle("is-pointed", cursor !== null);
    if (cursor === null) return this.cell.replaceChildren(element("p.remark", {}, "Point at a cell to see its values."));
    const state = ` in ${search.data.name}: ${describeCell(scene, search, cursor, step)}`;
    const [entry, values] = [search.entryOf(cursor, step), []];
    if (entry !== undefined) {
      const scores = search.openList.hasScores ? Object.entries(search.openList.scoresOf(entry)) : [];
      values.push(...scores.map(([name, score]) => [name, formatScore(score)]), ["parent", this.parentName(search, entry)]);
    }
    const chips = values.map(([name, value]) => element("span", {}, `${name} `, element("b", {}, value)));
    const heading = element("p", {}, element("b", {}, scene.nameOf(cursor)), state);
    this.cell.replaceChildren(heading, element("p.values", {}, ...chips));
  }

  parentName(search, entry) {
    const parent = search.parentOf(entry);
    return parent === undefined ? "none" : this.viewer.scene.nameOf(parent);
  }

  // The heading of each column, and its text for an entry.
  columnsOf(search) {
    const list = search.openList;
    const columns = { cell: (entry) => this.viewer.scene.nameOf(list.cell[entry]) };
    for (const name of list.hasScores ? ["g", "h", "f"] : []) {
      columns[name] = (entry) => formatScore(list.scoresOf(entry)[name]);
    }
    if (list.copies) columns.copies = (entry) => formatCount(list.copies[entry]);
    columns.parent = (entry) => this.parentName(search, entry);
    return columns;
  }

  showList({ search, step }) {
    if (this.listed?.search === search && this.listed.step === step) return;
    this.listed = { search, step };
    const [list, { entries }] = [search.openList, search.openAt(step)];
    const order = list?.hasScores ? list.data.formula : "oldest first";
    const summary = search.hasListAt(step) ? `${counted(entries.length, "entry", "entries")}, ${order}` : "";
    this.title.replaceChildren(element("b", {}, `Open list of ${search.data.name}`), element("span", {}, summary));
    this.remark.textContent = this.remarkOn(search, step);
    this.table.classList.toggle("is-crowded", Boolean(list?.copies) || this.viewer.scene.columns > 100);
    this.table.classList.toggle("has-next", step < search.lastStep);
    if (entries.length === 0) return this.table.replaceChildren();
    const columns = this.columnsOf(search);
    const headings = Object.keys(columns).map((name) => element(`th.of-${name}`, { scope: "col" }, name));
    const rows = entries.slice(0, MOST_ROWS).map((entry) => {
      const cells = Object.entries(columns).map(([name, text]) => element(`td.of-${name}`, {}, text(entry)));
      const kind = list.queuedAt[entry] === step ? "tr.is-new" : "tr";
      return element(kind, { "data-cell": list.cell[entry] }, ...cells);
    });
    this.table.replaceChildren(element("thead", {}, element("tr", {}, ...headings)), element("tbody", {}, ...rows));
  }

  remarkOn(search, step) {
    if (!search.openList) return "No open list is recorded for this search.";
    if (!search.hasListAt(step)) {
      const steps = formatCount(search.openList.taken.length);
      return `Its copies can multiply exponentially, so the list and the repeats are drawn only for the first ${steps} steps.`;
    }
    const { length } = search.openAt(step).entries;
    if (length > MOST_ROWS) return `And ${formatCount(length - MOST_ROWS)} more.`;
    return length === 0 ? "The list is empty." : "";
  }
}
