// The step that all panels show, and the controls that change it.

// Steps per second, for a search of so many steps.
const SPEEDS = {
  Slow: () => 1.5,
  Medium: (steps) => Math.max(6, steps / 15),
  Fast: (steps) => Math.max(25, steps / 4),
};

class Timeline {
  constructor(onChange) {
    this.onChange = onChange;
    [this.step, this.lastStep, this.animation] = [0, 0, null];
    // After Back, a browser would put the slider where it was, without telling the script.
    this.slider = element("input", { type: "range", min: 0, autocomplete: "off", "aria-label": "Step" });
    this.slider.addEventListener("input", () => this.jumpTo(this.slider.valueAsNumber));
    this.counter = element("output", { "aria-live": "off" });
    this.speed = element("select", { "aria-label": "Speed" }, ...Object.keys(SPEEDS).map((name) => new Option(name)));
    this.speed.value = "Medium";
    this.toggle = button(".play.primary", icon("play"), "Play or pause (Space)", () => this.playOrPause());
    this.buttons = element(
      "span.group",
      {},
      button(".first", icon("first"), "First step (Home)", () => this.jumpTo(0)),
      button(".back", icon("back"), "Step back (←)", () => this.jumpTo(this.step - 1)),
      this.toggle,
      button(".forward", icon("forward"), "Step forward (→)", () => this.jumpTo(this.step + 1)),
      button(".last", icon("last"), "Last step (End)", () => this.jumpTo(this.lastStep)),
    );
  }

  // One who was looking at the results goes on seeing them.
  fit(lastStep, unit) {
    const step = this.step === this.lastStep ? lastStep : this.step;
    [this.lastStep, this.slider.max, this.unit] = [lastStep, lastStep, unit];
    this.show(step);
  }

  show(step) {
    this.slider.value = this.step = clamp(step, 0, this.lastStep);
    this.counter.value = `${this.unit} ${formatCount(this.step)} of ${formatCount(this.lastStep)}`;
  }

  jumpTo(step) {
    this.pause();
    this.show(step);
    this.onChange();
  }

  get isPlaying() {
    return this.animation !== null;
  }

  pause() {
    if (this.isPlaying) this.toggle.replaceChildren(icon("play"));
    cancelAnimationFrame(this.animation);
    this.animation = null;
  }

  playOrPause() {
    if (this.isPlaying) return this.pause();
    let [position, before] = [this.step === this.lastStep ? 0 : this.step, null];
    const advance = (now) => {
      position += (SPEEDS[this.speed.value](this.lastStep) * (now - (before ?? now))) / 1000;
      before = now;
      if (position >= this.lastStep) return this.jumpTo(this.lastStep);
      this.animation = requestAnimationFrame(advance);
      if (Math.floor(position) === this.step) return;
      this.show(Math.floor(position));
      this.onChange();
    };
    this.toggle.replaceChildren(icon("pause"));
    this.animation = requestAnimationFrame(advance);
  }
}
