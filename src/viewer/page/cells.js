// The colours of the cells, as a picture with a pixel for each.

const COLOUR_NAMES = ["card", "ink", "muted", "floor", "wall", "terrain", "early", "late", "open", "ring", "path", "wrong"];
// A cell's state is 0 if the search has not reached it, then a shade by when it was expanded, and last OPEN.
const SHADES = 32;
const OPEN = SHADES + 1;
const STATES = OPEN + 1;
const HEAVIEST_TONE = 9;
// Of the usual contrast between wall and floor.
const FADED_WALL = 0.07;

// The style sheet holds the colours, so that they follow the theme and agree with the legend.
function readColours(root) {
  const probe = root.appendChild(element("i"));
  const read = (name) => {
    probe.style.color = `var(--${name})`;
    return [name, getComputedStyle(probe).color];
  };
  const colours = Object.fromEntries(COLOUR_NAMES.map(read));
  probe.remove();
  return colours;
}

const mix = (from, to, share) => from.map((part, channel) => part + (to[channel] - part) * share);
const terrainShare = (tone) => (tone <= 1 ? 0 : 0.16 + (0.6 * (tone - 1)) / (HEAVIEST_TONE - 1));

// A pixel for each tone and state.
function makePalette(colours, fadesWalls) {
  const rgb = (name) => colours[name].match(/[\d.]+/g).slice(0, 3).map(Number);
  const [floor, wall, terrain, early, late, open] = ["floor", "wall", "terrain", "early", "late", "open"].map(rgb);
  const bytes = new Uint8ClampedArray(4 * (HEAVIEST_TONE + 1) * STATES);
  for (let tone = WALL; tone <= HEAVIEST_TONE; tone++) {
    for (let state = 0; state < STATES; state++) {
      const tint = state === 0 ? floor : state === OPEN ? open : mix(early, late, state / SHADES);
      const onFloor = mix(tint, terrain, terrainShare(tone) * (state === 0 ? 1 : 0.5));
      const colour = tone === WALL ? mix(tint, wall, fadesWalls ? FADED_WALL : 1) : onFloor;
      bytes.set([...colour, 255], 4 * (tone * STATES + state));
    }
  }
  return new Uint32Array(bytes.buffer);
}

function statesAt(scene, search, step) {
  const [states, ground, expandedAt] = [new Uint8Array(scene.ground.length), scene.ground, search.expandedAt];
  const shadesPerStep = (SHADES - 1) / search.lastStep;
  for (const cell of search.openAt(step).firstOfCell.keys()) states[cell] = OPEN;
  for (let cell = 0; cell < states.length; cell++) {
    const at = expandedAt[cell];
    if (at > 0 && at <= step && ground[cell] !== WALL) states[cell] = 1 + at * shadesPerStep;
  }
  return states;
}

// A faded wall takes the state of the floor beside it, so that the searched region looks like one area.
function tintWalls(states, { ground, columns }) {
  const floor = states.slice();
  for (let cell = columns + 1; cell < states.length; cell++) {
    if (ground[cell] !== WALL) continue;
    states[cell] = floor[cell - 1] || floor[cell - columns] || floor[cell - columns - 1];
  }
}

// `sheet` is a canvas.
function paintCells(sheet, { scene, search, step, colours, fadesWalls }) {
  const [palette, states, ground] = [makePalette(colours, fadesWalls), statesAt(scene, search, step), scene.ground];
  if (fadesWalls) tintWalls(states, scene);
  const image = new ImageData(scene.columns, scene.rows);
  const pixels = new Uint32Array(image.data.buffer);
  for (let cell = 0; cell < pixels.length; cell++) pixels[cell] = palette[ground[cell] * STATES + states[cell]];
  Object.assign(sheet, { width: scene.columns, height: scene.rows });
  sheet.getContext("2d").putImageData(image, 0, 0);
}
