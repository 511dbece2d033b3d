// The card that runs `check` on the user's solvers, and loads the failure that it finds.

class FailureCard {
  constructor({ viewer, searches, editor }) {
    Object.assign(this, { viewer, searches, editor });
    this.result = element("div.finding", { role: "status" });
    const rows = searches.solvers.map((solver) => {
      const find = button(".primary.find-failure", "Find a failure", "", reporting(() => this.find(solver, find)));
      return element("p.title", {}, element("b", {}, solver.name), find);
    });
    this.root = element("section.failure.card", {}, ...rows, this.result);
  }

  say(...lines) {
    const paragraph = ([label, text]) => element("p", {}, element("b", {}, label), text);
    this.result.replaceChildren(...lines.map(paragraph));
  }

  async find({ name, place }, trigger) {
    trigger.disabled = true;
    this.say(["", `Checking ${name} on thousands of grids…`]);
    try {
      const answer = await ask("findFailure", { puzzle: this.editor.puzzle, solver: place });
      if (answer.puzzle) this.load(answer, place);
      else this.say(["Passed: ", `${name} gave ${counted(answer.queries, "right answer")} under ${answer.rules}.`]);
      this.result.append(...answer.remarks.map((remark) => element("p.remark", {}, remark)));
    } catch (error) {
      this.say(["It could not be checked: ", error.message]);
    }
    trigger.disabled = false;
  }

  load({ puzzle, finding }, place) {
    this.editor.change(puzzle);
    this.viewer.select(this.viewer.panels[this.searches.algorithms.length + place]);
    this.viewer.timeline.jumpTo(Infinity);
    if (!finding) return this.say(["It failed on this maze. ", "The cause is not one that mazebench knows."]);
    this.say(["Likely cause: ", finding.cause], ["Evidence: ", finding.evidence], ["Usual fix: ", finding.fix]);
  }
}
