// The mouse, touch and keys on a panel's canvas. They pan and zoom, or work the viewer's tool if it has one.
//
// A tool has begin(point, reach, endPoint), which says whether it takes the stroke, and move(point, endPoint), end() and
// cancel(). `point` is the cell under the pointer, and `endPoint` the cell whose start or goal would be drawn nearest.

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
// In pixels: how near a pointer must be to pick up the start or the goal.
const REACH = 9;

class Gestures {
  constructor(panel, viewer) {
    [this.panel, this.viewer] = [panel, viewer];
    // The pixel of each pointer that is down.
    this.pointers = new Map();
    this.isDrawing = false;
    const on = (type, listener) => panel.canvas.addEventListener(type, listener.bind(this), { passive: false });
    on("pointerdown", this.press);
    on("pointermove", this.move);
    on("pointerup", this.release);
    on("pointercancel", this.release);
    on("pointerleave", (event) => event.pointerType === "mouse" && viewer.pointAt(null, panel));
    on("wheel", this.wheel);
    on("keydown", this.key);
    on("focus", () => viewer.pointAt(viewer.cursor ?? viewer.startCell, panel));
    // After a click, the arrow keys should still step. They move the cursor only for one who came by Tab.
    on("mousedown", (event) => event.preventDefault());
    on("contextmenu", (event) => viewer.tool && event.preventDefault());
  }

  pixelOf(event) {
    const { left, top } = this.panel.canvas.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  }

  endPointAt(pixel) {
    const { camera, scene } = this.viewer;
    return camera.nearestPoint(pixel.map((part) => part + (0.5 - scene.data.pointOffset) * camera.cell));
  }

  hover(pixel) {
    const { camera, scene } = this.viewer;
    this.viewer.pointAt(camera.isOnMap(pixel) ? scene.cellAt(camera.nearestPoint(pixel)) : null, this.panel);
  }

  press(event) {
    const [{ camera, tool, root }, pixel] = [this.viewer, this.pixelOf(event)];
    this.panel.canvas.setPointerCapture(event.pointerId);
    this.pointers.set(event.pointerId, pixel);
    root.focus({ preventScroll: true });
    this.hover(pixel);
    // A second finger means that the first was the beginning of a pinch.
    if (this.isDrawing) tool.cancel();
    const mayDraw = this.pointers.size === 1 && event.button === 0 && !event.shiftKey && camera.isOnMap(pixel);
    this.isDrawing = mayDraw && Boolean(tool?.begin(camera.nearestPoint(pixel), REACH / camera.cell, this.endPointAt(pixel)));
    if (!this.isDrawing) this.viewer.select(this.panel);
  }

  move(event) {
    const [{ camera, tool }, pixel] = [this.viewer, this.pixelOf(event)];
    const before = this.pointers.get(event.pointerId);
    this.hover(pixel);
    if (!before) return;
    this.pointers.set(event.pointerId, pixel);
    if (this.isDrawing) return tool.move(camera.nearestPoint(pixel), this.endPointAt(pixel));
    const other = [...this.pointers.values()].find((each) => each !== pixel);
    if (other) {
      const gap = ([x, y]) => Math.max(Math.hypot(x - other[0], y - other[1]), 1);
      camera.zoomBy(gap(pixel) / gap(before), pixel.map((part, axis) => (part + other[axis]) / 2));
    }
    camera.pan(pixel.map((part, axis) => (part - before[axis]) / this.pointers.size));
    this.viewer.redraw();
  }

  release(event) {
    this.pointers.delete(event.pointerId);
    if (this.isDrawing) this.viewer.tool.end();
    this.isDrawing = false;
    this.viewer.redraw();
  }

  // On a page that scrolls, the wheel alone is left to scroll it.
  wheel(event) {
    if (!event.ctrlKey && !event.metaKey && !this.viewer.wheelZooms) return;
    event.preventDefault();
    const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : 30 * event.deltaY;
    this.viewer.camera.zoomBy(2 ** (-clamp(pixels, -50, 50) / 120), this.pixelOf(event));
    this.viewer.redraw();
  }

  key(event) {
    const { scene, camera, tool, cursor, startCell } = this.viewer;
    const from = scene.pointOf(cursor ?? startCell);
    if (event.key in ARROWS) {
      const cells = event.shiftKey ? 10 : 1;
      const to = from.map((part, axis) => clamp(part + cells * ARROWS[event.key][axis], 0, camera.extent[axis] - 1));
      camera.reveal(to);
      this.viewer.redraw();
      this.viewer.pointAt(scene.cellAt(to), this.panel);
    } else if (event.key === "Enter") {
      if (tool?.begin(from, 0, from)) tool.end();
      else this.viewer.select(this.panel);
    } else {
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  }
}
