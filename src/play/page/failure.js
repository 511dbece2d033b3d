// The card that runs `check` on the user's solvers, and loads the failure that it finds.

class FailureCard {
  constructor({ viewer, searches, editor }) {
    Object.assign(this, { viewer, searches, editor, subject: null });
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

  // A result is about one version of a solver and one puzzle, and goes when either changes.
  update() {
    if (!this.subject) return;
    const { solver, version, puzzle } = this.subject;
    if (solver.version === version && this.editor.puzzle === puzzle) return;
    this.subject = null;
    this.say();
  }

  async find(solver, trigger) {
    const { name, place, version } = solver;
    [trigger.disabled, this.subject] = [true, null];
    this.say(["", `Checking ${name} on thousands of grids…`]);
    try {
      const answer = await ask("findFailure", { puzzle: this.editor.puzzle, solver: place });
      if (solver.version !== version) throw new Error("its file was saved meanwhile. Try again.");
      if (answer.puzzle) this.load(answer, place);
      else this.sayPassed(answer, name);
      this.result.append(...answer.remarks.map((remark) => element("p.remark", {}, remark)));
    } catch (error) {
      this.say(["It could not be checked: ", error.message]);
    }
    [trigger.disabled, this.subject] = [false, { solver, version: solver.version, puzzle: this.editor.puzzle }];
  }

  sayPassed({ queries, rules, hasOtherRules }, name) {
    const caveat = hasOtherRules ? " Those are the rules that it plays by, and its panel is judged by others." : "";
    this.say(["Passed: ", `${name} gave ${counted(queries, "right answer")} under ${rules}.${caveat}`]);
  }

  load({ puzzle, finding }, place) {
    this.editor.change(puzzle);
    this.viewer.select(this.viewer.panels[this.searches.algorithms.length + place]);
    this.viewer.timeline.jumpTo(Infinity);
    if (!finding) return this.say(["It failed on this maze. ", "The cause is not one that mazebench knows."]);
    const cause = finding.cause.replaceAll("-", " ");
    this.say(["Likely cause: ", cause], ["Evidence: ", finding.evidence], ["Usual fix: ", finding.fix]);
  }
}
