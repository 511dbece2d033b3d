// The bar at the top of the page: its tools, menus and keys.

const BRUSH_KEYS = { w: "wall", t: "terrain", e: "erase", p: "pan" };
const END_KEYS = { s: "start", g: "goal" };

const onClick = (id, action) => byId(id).addEventListener("click", reporting(action));

function closeMenus(except) {
  for (const menu of document.querySelectorAll(".menus details[open]")) {
    if (menu === except) continue;
    if (menu.contains(document.activeElement)) menu.querySelector("summary").focus();
    menu.open = false;
  }
}

// The form shows what the chosen option means.
function fillChoices(select, choices) {
  select.append(...choices.map(({ name }) => new Option(name)));
  const explain = () => {
    select.form.querySelector(".meaning").textContent = asSentence(choices[select.selectedIndex].meaning);
  };
  select.addEventListener("change", explain);
  select.closest("details").addEventListener("toggle", explain);
}

function chooseBrush(editor, brush) {
  editor.brush = document.body.dataset.brush = brush;
  for (const tool of byId("tools").querySelectorAll("button")) tool.ariaPressed = tool.value === brush;
}

function connectTools({ editor }) {
  for (const tool of byId("tools").querySelectorAll("button")) {
    tool.addEventListener("click", () => chooseBrush(editor, tool.value));
  }
  for (let weight = 2; weight <= HEAVIEST_TONE; weight++) byId("weight").add(new Option(`${weight}×`, weight));
  byId("weight").value = editor.terrainWeight;
  byId("weight").addEventListener("change", () => {
    editor.terrainWeight = Number(byId("weight").value);
    chooseBrush(editor, "terrain");
  });
  chooseBrush(editor, editor.brush);
  onClick("undo", () => editor.undo());
  onClick("redo", () => editor.redo());
  onClick("clear", () => editor.clear());
}

function connectMazeMenu({ editor }, generators) {
  const { generator, size, density, seed, terrain } = byId("generate").elements;
  const generate = reporting(async () => {
    const rules = { moves: editor.puzzle.moves, diagonal_cost: editor.puzzle.diagonalCost };
    const maze = { generator: generator.value, size: size.value, density: density.valueAsNumber, seed: seed.value };
    editor.change(await ask("generate", { ...maze, terrain: terrain.checked, rules }));
  });
  fillChoices(generator, generators);
  byId("generate").addEventListener("submit", generate);
  for (const field of [generator, terrain]) field.addEventListener("change", () => field.form.requestSubmit());
  onClick("next-seed", () => {
    seed.value = /^\d+$/.test(seed.value) ? BigInt(seed.value) + 1n : 0;
    seed.form.requestSubmit();
  });
}

function connectRulesMenu({ editor }, moveRules) {
  const { moves, diagonalCost } = byId("rules").elements;
  fillChoices(moves, moveRules);
  byId("rules").addEventListener("submit", (event) => event.preventDefault());
  const change = async () => {
    // The server refuses a bad cost before it becomes part of the puzzle.
    const rules = await ask("rules", { moves: moves.value, diagonal_cost: diagonalCost.value });
    editor.change({ moves: rules.moves, diagonalCost: rules.diagonal_cost });
  };
  byId("rules").addEventListener("change", reporting(change));
}

function connectAddMenu({ searches }, algorithms) {
  const add = async (text) => {
    const name = await ask("algorithm", text);
    searches.setAlgorithms([...searches.algorithms, name]);
    closeMenus();
  };
  for (const { name, meaning } of algorithms) {
    const choice = button("", element("b", {}, name), "", reporting(() => add(name)));
    choice.append(` ${meaning}`);
    byId("algorithms").append(choice);
  }
  byId("add-by-name").addEventListener("submit", reporting(({ target }) => add(target.elements.algorithm.value)));
}

function connectSaveMenu({ editor, viewer }) {
  onClick("save-maze", () => saveMaze(editor.puzzle));
  onClick("save-picture", () => savePicture(viewer));
  onClick("save-page", () => savePage(viewer));
  byId("save-menu").querySelector(".menu").addEventListener("click", () => closeMenus());
}

function switchTheme(viewer) {
  const { style } = document.documentElement;
  const isDark = style.colorScheme ? style.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = isDark ? "light" : "dark";
  viewer.recolour();
}

function handleKey(event, { editor, viewer }) {
  const key = event.key.toLowerCase();
  if (key === "escape") {
    closeMenus();
    hideNotice();
  }
  if (!isShortcut(event) || !viewer.scene) return;
  if (event.ctrlKey || event.metaKey) {
    if (key !== "z" && key !== "y") return;
    event.preventDefault();
    if (key === "y" || event.shiftKey) editor.redo();
    else editor.undo();
  } else if (key in BRUSH_KEYS) {
    chooseBrush(editor, BRUSH_KEYS[key]);
  } else if (key in END_KEYS && viewer.cursor !== null) {
    const point = viewer.scene.pointOf(viewer.cursor);
    if (editor.contains(point)) editor.placeEnd(END_KEYS[key], point);
  } else if (!event.target.closest(".menu")) {
    viewer.key(event);
  }
}

function connectBar(parts, choices) {
  connectTools(parts);
  connectMazeMenu(parts, choices.generators);
  connectRulesMenu(parts, choices.moves);
  connectAddMenu(parts, choices.algorithms);
  connectSaveMenu(parts);
  onClick("theme", () => switchTheme(parts.viewer));
  document.addEventListener("keydown", (event) => handleKey(event, parts));
  document.addEventListener("pointerdown", ({ target }) => closeMenus(target.closest("details")));
}

function updateBar({ puzzle, past, future }) {
  const { moves, diagonalCost } = byId("rules").elements;
  [moves.value, diagonalCost.value] = [puzzle.moves, puzzle.diagonalCost];
  [byId("undo").disabled, byId("redo").disabled] = [past.length === 0, future.length === 0];
}
