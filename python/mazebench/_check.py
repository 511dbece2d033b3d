"""`mazebench check`, and its report."""

from __future__ import annotations

import html
import json
import os
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from ._drawing import figure, grid_picture
from ._flags import as_flags, run_command
from ._grid import Grid
from ._pickling import write_as_file

if TYPE_CHECKING:
    from numpy.typing import NDArray

HOW_TO_WRAP = "Check a function of (grid, start, goal) that returns the cells of a path, or None if there is none."


@dataclass(frozen=True, eq=False)
class Counterexample:
    """The smallest failure that was found. Its cells are (row, column), however the solver writes them."""

    grid: Grid
    start: tuple[int, int]
    goal: tuple[int, int]
    path: NDArray[Any] | None
    optimal_path: NDArray[Any] | None
    moves: str

    def _repr_html_(self) -> str:
        figures = []
        for name, path in (("your solver", self.path), ("the right answer", self.optimal_path)):
            picture = grid_picture(self.grid.costs, self.start, self.goal, path, self.moves)
            figures.append(figure(picture, f"{name}: no path" if path is None else name))
        return "".join(figures)


class Report:
    """What `check` gives. It is true if the solver passed, and prints as the command's text."""

    def __init__(self, result: dict[str, Any]) -> None:
        self._result = result

    @property
    def passed(self) -> bool:
        """Whether every answer was right."""
        return bool(self._result["passed"])

    @property
    def causes(self) -> list[str]:
        """The likely causes, such as `early-stop`. Fix the first one first."""
        return list(self._result["causes"])

    @property
    def counterexample(self) -> Counterexample | None:
        """The smallest failure of the first cause."""
        failure = self._result["counterexample"]
        if failure is None:
            return None
        costs = [[int(mark) for mark in row.replace("#", "0").replace(".", "1")] for row in failure["rows"]]
        start, goal = ((y, x) for x, y in (failure["start"], failure["goal"]))
        path, optimal_path = row_first(failure["path"]), row_first(failure["optimal_path"])
        return Counterexample(Grid.from_costs(costs), start, goal, path, optimal_path, self._result["moves"])

    def assert_passed(self) -> None:
        """Raises AssertionError with the whole report if the check failed."""
        __tracebackhide__ = True
        if not self.passed:
            raise AssertionError(repr(self))

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return str(self._result["report"])

    def _repr_html_(self) -> str:
        failure = self.counterexample
        return (failure._repr_html_() if failure else "") + f"<pre>{html.escape(repr(self))}</pre>"


def row_first(path: list[list[float]] | None) -> NDArray[Any] | None:
    if path is None:
        return None
    is_whole = all(isinstance(part, int) for point in path for part in point)
    return np.array([(y, x) for x, y in path], np.int32 if is_whole else np.float64).reshape(-1, 2)


def check(solver: Callable[..., Any] | str | os.PathLike[str], **flags: object) -> Report:
    """Tests a function, a FILE or a FILE:FUNCTION, with the flags of `mazebench check`: `moves="four"`, `timeout=1`.

    The solver runs in another process, which is stopped if it hangs. A solver that cannot be called raises ValueError.
    """
    with tempfile.TemporaryDirectory(prefix="mazebench-") as scratch:
        folder = Path(scratch).resolve()
        # The command would otherwise leave a failure under results/.
        if flags.get("save") is None and flags.get("replay") is None:
            flags["save"] = folder / "failure.txt"
        if callable(solver):
            return check_function(solver, flags, folder)
        return check_target(existing_file(os.fspath(solver)), flags)


def check_target(target: str, flags: dict[str, object]) -> Report:
    return Report(json.loads(run_command(["check", "--json", *as_flags(flags), target]).stdout))


def check_function(function: Callable[..., Any], flags: dict[str, object], folder: Path) -> Report:
    if isinstance(function, type) or flags.get("glue") is not None:
        raise TypeError("a class, or a search that needs glue, is checked from its file; pass the path of that file")
    target = write_as_file(function, folder)
    try:
        return check_target(target, flags)
    except ValueError as error:
        file = target.rpartition(":")[0]
        if not str(error).startswith(file):
            raise
        # The later paragraphs are about glue for that file, which is about to be removed.
        fault = str(error)[len(file) :].lstrip(": ").split("\n\n")[0]
        raise ValueError(f"{fault}\n\n{HOW_TO_WRAP}") from None


def existing_file(target: str) -> str:
    file = target if os.path.exists(target) else target.rpartition(":")[0] or target
    # This raises the OSError that says why a file cannot be read.
    open(file, "rb").close()
    return os.path.join(os.curdir, target) if target.startswith("-") else target
