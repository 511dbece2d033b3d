// How many panels stand in a row, and the size of their canvases. All lengths are in pixels.

const NARROWEST_CANVAS = 165;
const LOWEST_CANVAS = 140;
const TALLEST_CANVAS = 520;
// On a page that scrolls, a canvas is wide enough if it reaches either of these.
const AMPLE_CANVAS = 380;
const AMPLE_CELL = 12;

// Arranges `count` panels in `grid`. Gives the size of a canvas, and whether all are in view without scrolling.
function layOut(grid, { root, canvas }, count, scene) {
  const style = getComputedStyle(grid);
  const gap = parseFloat(style.gap);
  // The style sheet sets --fills where the viewer has a height of its own.
  const fills = style.getPropertyValue("--fills") !== "";
  const apply = ({ columns, hasCaptionBeside }, height) => {
    grid.style.setProperty("--columns", columns);
    grid.style.setProperty("--canvas-height", `${height}px`);
    grid.classList.toggle("has-caption-beside", hasCaptionBeside);
  };
  const room = grid.clientHeight + gap;
  // The room that a caption takes depends on the width of its panel, so each arrangement is tried and measured.
  const measure = (columns, hasCaptionBeside = false) => {
    apply({ columns, hasCaptionBeside }, TALLEST_CANVAS);
    const frame = gap + root.offsetHeight - canvas.offsetHeight + 1;
    const height = Math.floor(room / Math.ceil(count / columns) - frame);
    return { columns, hasCaptionBeside, width: canvas.clientWidth, height };
  };
  const layout = (fills ? fillingLayout : scrollingLayout)(count, scene, measure);
  apply(layout, layout.height);
  const { width, height } = canvas.getBoundingClientRect();
  return { size: [width, height], fits: fills && grid.scrollHeight <= grid.clientHeight + 1 };
}

// The arrangement with the largest cells.
function fillingLayout(count, scene, measure) {
  const cell = ({ width, height }) => Math.min(width / scene.columns, height / scene.rows);
  let best = measure(1);
  for (let columns = 1; columns <= count; columns++) {
    for (const layout of [measure(columns), measure(columns, true)]) {
      if (layout.width >= NARROWEST_CANVAS && cell(layout) > cell(best)) best = layout;
    }
  }
  return { ...best, height: Math.max(best.height, LOWEST_CANVAS) };
}

function scrollingLayout(count, scene, measure) {
  const isAmple = ({ width }) =>
    width >= NARROWEST_CANVAS && (width >= AMPLE_CANVAS || width / scene.columns >= AMPLE_CELL);
  let columns = count;
  while (columns > 1 && !isAmple(measure(columns))) columns--;
  // Four panels look better as two rows of two than as three and one.
  const layout = measure(Math.ceil(count / Math.ceil(count / columns)));
  const height = Math.round(scene.rows * Math.min(layout.width / scene.columns, LARGEST_CELL / 2));
  return { ...layout, height: clamp(height, LOWEST_CANVAS / 2, TALLEST_CANVAS) };
}
