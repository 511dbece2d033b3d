"""The names in our annotations. They exist only for a type checker."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence
    from typing import Any, TypeAlias

    import numpy as np
    from numpy.typing import NDArray

    Cell: TypeAlias = Sequence[int | np.integer[Any]] | NDArray[np.integer[Any]]
    Cells: TypeAlias = Iterable[Cell]
    Points: TypeAlias = Iterable[Sequence[float] | NDArray[Any]]
    Floats: TypeAlias = NDArray[np.float64]
    Integers: TypeAlias = NDArray[np.int32]
