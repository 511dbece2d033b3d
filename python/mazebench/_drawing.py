"""Pictures for notebooks. They are PNG, which a notebook shows even when it is not trusted."""

from __future__ import annotations

import base64
import html
import struct
import zlib
from typing import TYPE_CHECKING, Any

import numpy as np

from ._rules import BETWEEN_CORNERS

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from ._types import Cell, Floats

WALL, FLOOR, DEAR_FLOOR = (52, 58, 68), (246, 246, 242), (196, 164, 104)
NEAR, FAR, CUT_OFF = (255, 247, 204), (34, 120, 181), (200, 200, 200)
PATH, START, GOAL = (0, 114, 178), (0, 158, 115), (213, 94, 0)
# In pixels.
LONGEST_SIDE, LARGEST_CELL, SMALLEST_MARK = 600, 32, 7


class Picture:
    """A colour for each cell, with marks on top. A grid too large for a pixel a cell is sampled."""

    def __init__(self, shape: tuple[int, ...]) -> None:
        longest = max(shape)
        self.scale = min(LONGEST_SIDE // longest, LARGEST_CELL) or LONGEST_SIDE / longest
        self.shape = shape
        sides = [max(round(side * self.scale), 1) for side in shape]
        self.pixels = np.zeros((*sides, 3), np.uint8)

    def sample(self, table: NDArray[Any]) -> NDArray[Any]:
        """The value of the cell under each pixel."""
        rows, columns = (np.arange(pixels) * cells // pixels for pixels, cells in zip(self.pixels.shape, self.shape))
        return table[np.ix_(rows, columns)]

    def shade(self, values: Floats, low: tuple[int, ...], high: tuple[int, ...]) -> None:
        """Colours the finite values, from `low` for the least to `high` for the greatest."""
        shown = self.sample(values)
        is_finite = np.isfinite(shown)
        finite = shown[is_finite]
        if finite.size:
            shares = (finite - finite.min()) / (np.ptp(finite) or 1)
            self.pixels[is_finite] = np.add(low, np.outer(shares, np.subtract(high, low)))

    def stamp(self, cells: NDArray[Any], side: int, colour: tuple[int, ...]) -> None:
        """A square on each of `cells`, which may be fractions. What lies outside the picture is left out."""
        corners = np.round((cells + 0.5) * self.scale - side / 2).astype(np.int64)
        for offset in np.ndindex(side, side):
            spots = corners + offset
            rows, columns = spots[((spots >= 0) & (spots < self.pixels.shape[:2])).all(axis=1)].T
            self.pixels[rows, columns] = colour

    def mark(self, cells: NDArray[Any], colour: tuple[int, ...]) -> None:
        self.stamp(cells, max(int(0.6 * self.scale), SMALLEST_MARK), colour)

    def line(self, path: NDArray[Any]) -> None:
        steps = np.diff(path.astype(np.float64), axis=0)
        # A wrong path may jump across the whole picture.
        dots = int(min(np.abs(steps).max(initial=1) * self.scale, LONGEST_SIDE)) + 1
        for share in np.linspace(0, 1, dots):
            self.stamp(path[:-1] + share * steps, max(int(self.scale / 6), 2), PATH)

    def png(self) -> bytes:
        def chunk(kind: bytes, data: bytes) -> bytes:
            return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

        height, width, _ = self.pixels.shape
        header = struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)  # 8 bits each of red, green and blue
        rows = b"".join(b"\0" + row.tobytes() for row in self.pixels)  # each without a filter
        return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b"")


def grid_picture(
    costs: Floats, start: Cell | None, goal: Cell | None, path: NDArray[Any] | None = None, moves: str = "eight"
) -> Picture:
    picture = Picture(costs.shape)
    picture.pixels[:] = WALL
    picture.shade(costs, FLOOR, DEAR_FLOOR)
    # A picture counts from the centres of cells.
    shift = -0.5 if moves == BETWEEN_CORNERS else 0
    if path is not None:
        picture.line(path + shift)
    for end, colour in ((start, START), (goal, GOAL)):
        if end is not None:
            picture.mark(np.array([end]) + shift, colour)
    return picture


def distance_picture(walls: NDArray[np.bool_], costs: Floats) -> Picture:
    picture = Picture(costs.shape)
    picture.pixels[:] = CUT_OFF
    picture.pixels[picture.sample(walls)] = WALL
    picture.shade(costs, NEAR, FAR)
    picture.mark(np.argwhere(costs == 0), GOAL)
    return picture


def figure(picture: Picture, caption: str) -> str:
    data, text = base64.b64encode(picture.png()).decode(), html.escape(caption)
    return (
        '<figure style="display: inline-block; vertical-align: top; margin: 0 1em 1em 0">'
        f'<img src="data:image/png;base64,{data}" alt="{text}" style="border: 1px solid #888">'
        f"<figcaption>{text}</figcaption></figure>"
    )
