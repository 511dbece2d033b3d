"""Grids: from arrays, from files and from the maze generators."""

from __future__ import annotations

import contextlib
import os
import warnings
from typing import TYPE_CHECKING, Any

import numpy as np
from _mazebench import native

from ._arrays import advice_on_rounding, as_costs, as_decimals, as_table, is_float_array, rounded
from ._drawing import figure, grid_picture
from ._flags import as_flags, refusal

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

    from ._types import Floats


class Grid:
    """A rectangle of walls and floor. It is a copy of its array, and never changes."""

    __slots__ = ("_goal", "_native", "_start")

    def __init__(self, walls: ArrayLike) -> None:
        """`walls` is a 2-D array or nested lists, in which true or non-zero is a wall."""
        table = as_table(walls, "walls")
        rows, columns = table.shape
        self._native = native.Grid.from_walls(rows, columns, table.astype(bool, copy=False).tobytes())
        self._start: tuple[int, int] | None = None
        self._goal: tuple[int, int] | None = None

    @staticmethod
    def from_costs(costs: ArrayLike, *, round_to: float | None = None) -> Grid:
        """From the cost of a straight step into each cell. 0 and infinity are walls.

        Each cost must have at most 6 decimals, and all must be multiples of one unit, up to 255 times that unit.
        Other costs raise ValueError, unless `round_to` gives a unit to round them to.
        """
        if round_to is None and is_float_array(costs):
            # Finding out what is wrong with an array takes longer than a search, so that waits until it is refused.
            with contextlib.suppress(ValueError):
                return from_floats(costs)
        exact = as_decimals(as_costs(costs))
        used = exact if round_to is None else rounded(exact, round_to)
        try:
            return from_floats(used)
        except ValueError as error:
            raise ValueError(f"{error}. {advice_on_rounding(exact)}") from None

    @property
    def shape(self) -> tuple[int, int]:
        """The numbers of rows and of columns."""
        return self._native.shape()

    @property
    def costs(self) -> Floats:
        """A new array of the costs that searches use. A wall's is infinite."""
        return np.ndarray(self.shape, np.float64, self._native.costs())

    @property
    def walls(self) -> NDArray[np.bool_]:
        """A new array that is true for each wall."""
        return np.isinf(self.costs)

    @property
    def start(self) -> tuple[int, int] | None:
        """The start that the grid's file marks, if any."""
        return self._start

    @property
    def goal(self) -> tuple[int, int] | None:
        """The goal that the grid's file marks, if any."""
        return self._goal

    def __reduce__(self) -> tuple[Any, ...]:
        return unpickle, (self.costs, self._start, self._goal)

    def __repr__(self) -> str:
        return f"<Grid of shape {self.shape}, {self.walls.mean():.0%} walls>"

    def _repr_html_(self) -> str:
        return figure(grid_picture(self.costs, self._start, self._goal), repr(self)[1:-1])


def wrap(inner: native.Grid, start: tuple[int, int] | None = None, goal: tuple[int, int] | None = None) -> Grid:
    grid = Grid.__new__(Grid)
    grid._native, grid._start, grid._goal = inner, start, goal
    return grid


def from_floats(costs: Any) -> Grid:
    rows, columns = costs.shape
    return wrap(native.Grid.from_costs(rows, columns, costs.tobytes()))


def unwrap(grid: Grid) -> native.Grid:
    if not isinstance(grid, Grid):
        raise TypeError(f"expected a Grid, not {type(grid).__name__}; use Grid(walls) or Grid.from_costs(costs)")
    return grid._native


def unpickle(costs: Floats, start: tuple[int, int] | None, goal: tuple[int, int] | None) -> Grid:
    return wrap(Grid.from_costs(costs)._native, start, goal)


def load(path: str | os.PathLike[str], **flags: object) -> Grid:
    """Reads a map in any format that `mazebench solve` does, with its flags: `layer="Walls"`, `cost={"~": 5}`.

    If the file may have been misread, it gives a UserWarning.
    """
    # This raises the OSError that says why a file cannot be read.
    open(os.fspath(path), "rb").close()
    words = as_flags(flags)
    try:
        loaded = native.Grid.load(os.fspath(path), words)
    except ValueError as error:
        raise refusal(str(error)) from None
    for warning in loaded["warnings"]:
        warnings.warn(f"{os.fspath(path)}: {warning}", stacklevel=2)
    return wrap(loaded["grid"], loaded["start"], loaded["goal"])


def generate(generator: str, rows: int, columns: int, *, density: float, seed: int = 0, terrain: bool = False) -> Grid:
    """The maze that `mazebench generate` makes. `density` is the share of walls, and `terrain` adds dearer floor."""
    if min(rows, columns, seed) < 0:
        raise ValueError("rows, columns and seed must not be negative")
    return wrap(native.Grid.generate(generator, rows, columns, density, seed, terrain))
