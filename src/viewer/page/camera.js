// The part of the map that all panels show.

// In pixels.
const LARGEST_CELL = 150;

class Camera {
  constructor(columns, rows) {
    this.extent = [columns, rows];
    // Of a panel's canvas, in pixels.
    this.size = [1, 1];
    this.fit();
  }

  fit() {
    this.zoom = 1;
    this.centre = this.extent.map((cells) => cells / 2);
  }

  get fittedCell() {
    return Math.min(this.size[0] / this.extent[0], this.size[1] / this.extent[1], LARGEST_CELL);
  }

  // The side of a cell in pixels.
  get cell() {
    return this.fittedCell * this.zoom;
  }

  toScreen(point) {
    return point.map((part, axis) => (part - this.centre[axis]) * this.cell + this.size[axis] / 2);
  }

  toMap(pixel) {
    return pixel.map((part, axis) => (part - this.size[axis] / 2) / this.cell + this.centre[axis]);
  }

  // The first and the last point that are in view.
  get corners() {
    return [[0, 0], this.size].map((pixel) => this.nearestPoint(pixel));
  }

  nearestPoint(pixel) {
    return this.toMap(pixel).map((part, axis) => clamp(Math.floor(part), 0, this.extent[axis] - 1));
  }

  isOnMap(pixel) {
    return this.toMap(pixel).every((part, axis) => part >= 0 && part < this.extent[axis]);
  }

  // The map stays in view.
  pan(pixels) {
    this.centre = this.centre.map((part, axis) => {
      const margin = Math.min(this.size[axis] / this.cell, this.extent[axis]) / 2;
      return clamp(part - pixels[axis] / this.cell, margin, this.extent[axis] - margin);
    });
  }

  // What is under `pixel` stays there.
  zoomBy(factor, pixel) {
    const anchor = this.toMap(pixel);
    this.zoom = clamp(this.zoom * factor, 1, LARGEST_CELL / this.fittedCell);
    this.pan(this.toScreen(anchor).map((part, axis) => pixel[axis] - part));
  }

  // Pans as little as it takes to show the cell at `point` and its neighbours.
  reveal(point) {
    const pixel = this.toScreen(point.map((part) => part + 0.5));
    const margins = this.size.map((side) => Math.min(Math.max(1.5 * this.cell, side / 8), side / 2));
    this.pan(pixel.map((part, axis) => clamp(part, margins[axis], this.size[axis] - margins[axis]) - part));
  }
}
