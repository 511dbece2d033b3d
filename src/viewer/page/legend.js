// The legend, which explains only the marks that a scene has.

function legendOf(scene) {
  const has = (isSo) => scene.searches.some(isSo);
  const item = (kind, text, sign = "") => element("li", {}, element(`i.${kind}`, { "aria-hidden": true }, sign), text);
  const terrain = scene.data.costs.filter(({ cost }) => cost !== "1").map(({ tone, label }) => {
    const entry = item("terrain", label);
    entry.firstChild.style.setProperty("--share", `${100 * terrainShare(tone)}%`);
    return entry;
  });
  const verb = has((search) => search.data.isRead) ? "expanded or read" : "expanded";
  const items = [
    item("end", "start", "S"),
    item("end", "goal", "G"),
    item("wall", "wall"),
    ...terrain,
    item("expanded", `${verb}, early to late`, "·"),
    has((search) => search.hasRepeats) && item("again", "expanded again", "×"),
    has((search) => search.openList) && item("open", "on the open list"),
    item("path", "path"),
    has((search) => search.data.hasJumps) && item("jump", "jump over cells"),
    has((search) => search.data.flaw) && item("flaw", `first illegal ${scene.data.isAnyAngle ? "segment" : "step"}`, "!"),
  ];
  return items.filter(Boolean);
}
