"""Judging one path."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ._arrays import as_list
from ._grid import Grid, unwrap
from ._rules import ANY_ANGLE_RULES, rule_named

if TYPE_CHECKING:
    from ._types import Cell, Points


@dataclass(frozen=True)
class Judgement:
    """A verdict and its grounds. It is true for the best possible answer: `optimal` or `unreachable`."""

    verdict: str
    cost: float | None
    optimal_cost: float | None
    flaw: str | None

    def __bool__(self) -> bool:
        return self.verdict in ("optimal", "unreachable")


def judge(
    grid: Grid,
    start: Cell,
    goal: Cell,
    path: Points | None,
    *,
    moves: str = "eight",
    diagonal_cost: str | float = "sqrt2",
) -> Judgement:
    """Judges every cell of a path from `start` to `goal`, or None or an empty path for "there is no path".

    Under an any-angle rule, straight segments join the points of `path`, and those need not be whole.
    The verdict is optimal, suboptimal, illegal, missed or unreachable. It is skipped if either end is a wall.
    """
    cells = None if path is None else as_list(path, "path")
    # The any-angle rules give an empty path a meaning of their own.
    if not cells and rule_named(moves) not in ANY_ANGLE_RULES:
        cells = None
    fields = unwrap(grid).judge(start, goal, cells, str(moves), str(diagonal_cost))
    if fields["flaw"]:
        # The judge writes its cells as x,y.
        fields["flaw"] = re.sub(r"(-?[\d.]+),(-?[\d.]+)", r"(\2, \1)", fields["flaw"])
    return Judgement(**fields)
