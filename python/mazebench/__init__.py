"""Fast grid pathfinding, and a checker for your own pathfinder. Every cell is (row, column)."""

from _mazebench import native as _native

from ._check import Counterexample, Report, check
from ._grid import Grid, generate, load
from ._judge import Judgement, judge
from ._pathfinder import Distances, Pathfinder, Search
from ._run import Run, run

__version__: str = _native.VERSION
__all__ = [
    "Counterexample",
    "Distances",
    "Grid",
    "Judgement",
    "Pathfinder",
    "Report",
    "Run",
    "Search",
    "check",
    "generate",
    "judge",
    "load",
    "run",
]
