"""Finds the path, or its length, in what a function returns."""

from __future__ import annotations

import itertools
import math
import numbers
from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Tuple, TypeVar

Cell = Tuple[int, int]
# A point of an any-angle path, which need not be whole.
Point = Tuple[float, float]
Pair = TypeVar("Pair")

# The fields in which an object or a dict may hold a cell. Glue sets the first on the nodes that it makes.
CELL_FIELDS = (["grid_cell"], ["position"], ["pos"], ["x", "y"], ["row", "col"], ["row", "column"], ["i", "j"])
# A node of a search may hold its cell in one of these.
NODE_FIELDS = ("state", "location", "point", "cell", "coords")
# The field in which a node holds the node before it has one of these in its name.
PARENT_WORDS = ("parent", "prev", "from")
# A longer result is a path, and not a path with its cost and other things beside it.
MOST_PARTS = 6


class NotAPath(Exception):
    """Its text says what was returned instead."""


def fields_of(value: Any) -> Mapping[str, Any]:
    if isinstance(value, Mapping):
        return value
    slots = [name for name in getattr(type(value), "__slots__", ()) if hasattr(value, name)]
    return getattr(value, "__dict__", {}) or {name: getattr(value, name) for name in slots}


def two_numbers_in(value: Any) -> list[Any] | None:
    if isinstance(value, (str, Mapping)) or not isinstance(value, Iterable):
        return None
    parts = list(itertools.islice(value, 3))
    return parts if len(parts) == 2 and all(isinstance(part, numbers.Real) for part in parts) else None


def pair_of(value: Any) -> Cell | None:
    parts = two_numbers_in(value)
    return (int(parts[0]), int(parts[1])) if parts and all(part % 1 == 0 for part in parts) else None


def real_pair_of(value: Any) -> Point | None:
    parts = two_numbers_in(value)
    return (float(parts[0]), float(parts[1])) if parts and all(map(math.isfinite, parts)) else None


def place_of(value: Any, read: Callable[[Any], Pair | None]) -> Pair | None:
    """The coordinates that a value holds, if `read` accepts them."""
    fields = fields_of(value)
    for names in CELL_FIELDS:
        if all(name in fields for name in names):
            return read([fields[name] for name in names]) if len(names) == 2 else place_of(fields[names[0]], read)
    if inner := [fields[name] for name in NODE_FIELDS if name in fields and fields[name] is not value]:
        return place_of(inner[0], read)
    if isinstance(value, Iterable):
        return read(value)
    # Whatever its fields are named, an object is a cell if it holds just two numbers, or just one pair.
    pairs = [field for field in fields.values() if isinstance(field, tuple) and read(field)]
    return read(pairs[0] if len(pairs) == 1 else fields.values())


def cell_of(value: Any) -> Cell | None:
    if type(value) is tuple and len(value) == 2 and type(value[0]) is type(value[1]) is int:
        return value
    return place_of(value, pair_of)


def point_of(value: Any) -> Point | None:
    return place_of(value, real_pair_of)


def is_lazy(value: Any) -> bool:
    """Whether going through it may run the user's code, as with a generator."""
    is_stored = isinstance(value, (list, tuple, deque, set, frozenset, str, Mapping)) or hasattr(value, "__array__")
    fields = getattr(value, "__dict__", {})
    is_cell = any(all(name in fields for name in names) for names in CELL_FIELDS)
    return isinstance(value, Iterable) and not is_stored and not is_cell


def of_yields(items: list[Any]) -> list[Any]:
    """A generator yields the cells of its path, or else states of its search, of which the first or last is the path."""
    is_states = len(items) > MOST_PARTS and not is_lazy(items[0]) and not point_of(items[0])
    return [items[0], items[-1]] if is_states else items


def is_map_of_parents(value: Any) -> bool:
    return isinstance(value, Mapping) and all(
        cell_of(key) and (parent is None or cell_of(parent)) for key, parent in itertools.islice(value.items(), 3)
    )


def follow(links: Mapping[Cell | None, Cell | None], first: Cell, last: Cell) -> list[Cell]:
    """Ends early where the links do. If they form a circle, it goes round once."""
    cells = [first]
    while cells[-1] != last and len(cells) <= len(links) and (following := links.get(cells[-1])):
        cells.append(following)
    return cells


def path_in_map(parents: Mapping[Any, Any], start: Cell, goal: Cell) -> list[Cell] | None:
    links = {cell_of(key): cell_of(parent) for key, parent in parents.items()}
    # Some maps lead from the start to the goal instead.
    if not links.get(goal):
        forward = follow(links, start, goal)
        return forward if forward[-1] == goal else None
    return follow(links, goal, start)[::-1]


def path_behind(node: Any) -> list[Cell] | None:
    """From the start to a node that knows its parent."""
    names = [name for name in fields_of(node) if any(word in str(name).lower() for word in PARENT_WORDS)]
    cells: dict[int, Cell] = {}
    while names and id(node) not in cells and (cell := cell_of(node)):
        cells[id(node)] = cell
        node = fields_of(node).get(names[0])
    return list(cells.values())[::-1] or None


def path_of(result: Any, takes_last: bool, ends: tuple[Cell, Cell]) -> Sequence[Point] | None:
    """The cells in a result, which may hold a cost or the visited cells beside them."""
    if "path" in fields_of(result):
        result = fields_of(result)["path"]
    if result is None or isinstance(result, (numbers.Number, str)):
        return None
    if is_map_of_parents(result):
        return path_in_map(result, *ends)
    if isinstance(result, (Mapping, set)) or not isinstance(result, Iterable):
        if path := path_behind(result):
            return path
        raise NotAPath(f"a {type(result).__name__}, which is not a list of cells")
    items = list(result)
    cells = [cell for cell in map(cell_of, items) if cell]
    if len(cells) == len(items):
        return cells
    points = [point for point in map(point_of, items) if point]
    if len(points) == len(items):
        return points
    if len(items) > MOST_PARTS:
        raise NotAPath(f"a list with {next(item for item in items if not cell_of(item))!r:.60} in it")
    parts = [item for item in items if not isinstance(item, (numbers.Number, str, Mapping, set))]
    # A list of words holds the moves, as in `(actions, cells)`.
    parts = [part for part in parts if not (isinstance(part, list) and part and isinstance(part[0], str))]
    parts = parts or list(filter(is_map_of_parents, items))
    return path_of(parts[-1 if takes_last else 0], takes_last, ends) if parts else None


def length_of(result: Any, goal: Cell) -> float | None:
    """The first number in a result, or the goal's entry in a map or a table of distances."""
    if isinstance(result, numbers.Real):
        return float(result) if not isinstance(result, bool) and math.isfinite(result) else None
    if isinstance(result, Mapping):
        return next((length_of(length, goal) for key, length in result.items() if cell_of(key) == goal), None)
    if isinstance(result, tuple):
        return next((length for part in result if (length := length_of(part, goal)) is not None), None)
    try:
        return length_of(result[goal[0]][goal[1]], goal) if not isinstance(result, str) else None
    except (TypeError, LookupError):
        return None
