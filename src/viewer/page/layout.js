// How many panels stand in a row, and the size of their canvases. All lengths are in pixels.

const NARROWEST_PANEL = 165;
const LOWEST_CANVAS = 140;
const TALLEST_CANVAS = 520;
// On a page that scrolls, a panel is wide enough if it reaches either of these.
const AMPLE_PANEL = 380;
const AMPLE_CELL = 12;

// `frame` is what a panel needs around its canvas, with the gap to the next.
function canvasWidth(columns, { width, frame }) {
  return Math.floor(width / columns - frame.width);
}

// The arrangement with the largest cells, where all panels must fit in `room.height`.
function fillingLayout(count, scene, room) {
  const layouts = Array.from({ length: count }, (_, place) => {
    const [columns, rows] = [place + 1, Math.ceil(count / (place + 1))];
    const size = [canvasWidth(columns, room), Math.floor(room.height / rows - room.frame.height)];
    return { columns, size, cell: Math.min(size[0] / scene.columns, size[1] / scene.rows) };
  });
  const wideEnough = layouts.filter(({ columns, size }) => columns === 1 || size[0] >= 1.4 * NARROWEST_PANEL);
  const { columns, size } = wideEnough.reduce((best, layout) => (layout.cell > best.cell ? layout : best));
  return { columns, size: [size[0], Math.max(size[1], LOWEST_CANVAS)] };
}

function scrollingLayout(count, scene, room) {
  const isAmple = (width) => width >= NARROWEST_PANEL && (width >= AMPLE_PANEL || width / scene.columns >= AMPLE_CELL);
  let columns = count;
  while (columns > 1 && !isAmple(canvasWidth(columns, room))) columns--;
  // Four panels look better as two rows of two than as three and one.
  columns = Math.ceil(count / Math.ceil(count / columns));
  const width = canvasWidth(columns, room);
  const height = Math.round(scene.rows * Math.min(width / scene.columns, LARGEST_CELL / 2));
  return { columns, size: [width, clamp(height, LOWEST_CANVAS / 2, TALLEST_CANVAS)] };
}
