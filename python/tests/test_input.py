"""Every form of good input gives the same grid, and bad input raises what a Python user expects."""

import copy
import math
import pickle
from fractions import Fraction
from pathlib import Path

import mazebench as mb
import numpy as np
import pytest
from _mazebench import native

WALLS = np.array([[0, 0, 1], [0, 1, 0]])
GRID = mb.Grid(WALLS)
FINDER = mb.Pathfinder(GRID)
DTYPES = [bool, np.uint8, np.int16, ">i4", np.uint64, np.float16, np.float32, ">f8", np.longdouble, object]


@pytest.mark.parametrize("dtype", DTYPES)
def test_any_dtype_and_memory_order(dtype):
    table = WALLS.astype(dtype)
    for view in [table, np.asfortranarray(table), np.repeat(table, 2, axis=1)[:, ::2], table[::-1].copy()[::-1]]:
        assert (mb.Grid(view).walls == WALLS).all()
        assert (mb.Grid.from_costs(view).walls != WALLS).all()


def test_whatever_is_not_zero_is_a_wall():
    assert mb.Grid([[256, -1, 0.001, math.inf, 0]]).walls.tolist() == [[True] * 4 + [False]]


@pytest.mark.parametrize("dtype", [np.float16, np.float32, np.float64])
def test_a_float_means_the_decimal_that_it_prints_as(dtype):
    grid = mb.Grid.from_costs(np.array([[0.1, 0.1, 0.2, 25.5, 0, math.inf]], dtype))
    assert grid.costs.tolist() == [[0.1, 0.1, 0.2, 25.5, math.inf, math.inf]]
    assert mb.Pathfinder(grid).find((0, 0), (0, 2)).cost == 0.3


def test_a_short_float_that_is_exact_stays_as_it_is():
    for costs in [[4112, 8224], [16.125, 8.0625], [2.125, 0.1]]:
        assert mb.Grid.from_costs(np.array([costs], np.float16)).costs.tolist() == [costs]


def test_the_advice_on_rounding_allows_for_the_sum_of_all_costs():
    costs = np.full((2048, 2048), 1.99)
    costs[0, 0] = 4 / 3
    with pytest.raises(ValueError, match=r"round_to=0\.02"):
        mb.Grid.from_costs(costs)
    assert mb.Grid.from_costs(costs, round_to=0.02).shape == costs.shape


def test_costs_are_rounded_only_on_request():
    costs = np.random.default_rng(0).uniform(1, 10, (30, 30))
    with pytest.raises(ValueError, match=r"pass round_to=0\.05"):
        mb.Grid.from_costs(costs)
    assert np.abs(mb.Grid.from_costs(costs, round_to=0.05).costs - costs).max() <= 0.025


def test_a_grid_survives_pickling():
    grid = mb.Grid.from_costs([[Fraction(1, 2), 0, 100]])
    assert pickle.loads(pickle.dumps(grid)).costs.tolist() == [[0.5, math.inf, 100]]


def test_a_pathfinder_and_its_searches_survive_copying():
    finder = copy.deepcopy(mb.Pathfinder(GRID, moves="eight-squeeze", diagonal_cost=1.5))
    found = pickle.loads(pickle.dumps(copy.deepcopy(finder.find((0, 0), (1, 2)))))
    assert (found.path.tolist(), found.cost, found.expansions) == ([[0, 0], [0, 1], [1, 2]], 2.5, 3)
    assert not pickle.loads(pickle.dumps(FINDER.find((0, 0), (1, 2))))


def test_a_table_of_goals_is_read_by_its_rows():
    class Frame:
        def __array__(self, *_, **__):
            return np.array([[1, 2], [1, 0]])

        def __iter__(self):
            return iter(["row", "column"])

    assert FINDER.find((0, 0), Frame()).path.tolist() == [[0, 0], [1, 0]]


def test_an_empty_path_means_that_there_is_none():
    assert [mb.judge(GRID, (0, 0), goal, []).verdict for goal in [(1, 2), (1, 0)]] == ["unreachable", "missed"]


def test_cells_and_goals_take_many_forms():
    for goal in [(1, 0), [1, 0], np.array([1, 0], np.uint8), (np.int64(1), 0), {(1, 0)}, np.array([[1, 2], [1, 0]])]:
        assert FINDER.find(np.array([0, 0]), goal).path.tolist() == [[0, 0], [1, 0]]
    assert not FINDER.find((0, 0), [])
    assert FINDER.find_many([]) == []


@pytest.mark.parametrize(
    ("error", "words", "call"),
    [
        (ValueError, "2-D", lambda: mb.Grid([0, 1])),
        (ValueError, "0 cells", lambda: mb.Grid([[]])),
        (ValueError, "inhomogeneous", lambda: mb.Grid([[0, 1], [0]])),
        (ValueError, r"NaN at \(0, 1\)", lambda: mb.Grid([[0, math.nan]])),
        (ValueError, "too large", lambda: mb.Grid(np.zeros((1, 40_000)))),
        (ValueError, "cells", lambda: mb.Grid(np.broadcast_to(0.0, (10**6, 10**6)))),
        (ValueError, "masked", lambda: mb.Grid(np.ma.masked_equal(WALLS, 1))),
        (TypeError, "real numbers", lambda: mb.Grid([["#", "."]])),
        (TypeError, "real numbers", lambda: mb.Grid([[None, 1]])),
        (TypeError, "real numbers", lambda: mb.Grid.from_costs([[1j]])),
        (ValueError, "negative", lambda: mb.Grid.from_costs([[1, -math.inf]])),
        (ValueError, r"negative number at \(0, 1\)", lambda: mb.Grid.from_costs(np.array([[1, -1]], np.float32))),
        (ValueError, r"NaN at \(0, 1\)", lambda: mb.Grid.from_costs(np.array([[1, math.nan]]))),
        (ValueError, "round_to=0.005", lambda: mb.Grid.from_costs([[1, 1 / 3]])),
        (ValueError, "np.clip", lambda: mb.Grid.from_costs([[1, 9999]])),
        (ValueError, "too large", lambda: mb.Grid.from_costs(np.zeros((1, 40_000)))),
        (ValueError, "floor into wall", lambda: mb.Grid.from_costs([[0.1, 5]], round_to=1)),
        (ValueError, "above 0", lambda: mb.Grid.from_costs([[1]], round_to=0)),
        (TypeError, "expected a Grid", lambda: mb.Pathfinder(WALLS)),
        (ValueError, "move rule", lambda: mb.Pathfinder(GRID, moves="six")),
        (ValueError, "move rule", lambda: mb.Pathfinder(GRID, moves=4)),
        (TypeError, "argwhere", lambda: FINDER.distances(np.where(WALLS))),
        (TypeError, "argwhere", lambda: FINDER.distances(WALLS == 1)),
        (TypeError, "its file", lambda: mb.check(Fraction)),
        (ValueError, "diagonal cost", lambda: mb.Pathfinder(GRID, diagonal_cost=3)),
        (IndexError, r"\(2, 0\) is outside", lambda: FINDER.find((0, 0), (2, 0))),
        (IndexError, "outside", lambda: FINDER.find((-1, 0), (0, 0))),
        (IndexError, "outside", lambda: FINDER.distances([(0, 2**40)])),
        (IndexError, "outside", lambda: FINDER.find_many([[(0, 0), (9, 9)]])),
        (TypeError, "integer", lambda: FINDER.find((0.5, 0), (0, 0))),
        (TypeError, "integer", lambda: FINDER.find_many([[(0, 0), (0, 0.5)]])),
        (ValueError, "length 2", lambda: FINDER.find((0, 0), (0, 0, 0))),
        (ValueError, "shape", lambda: FINDER.find_many([(0, 0), (1, 0)])),
        (ValueError, "threads", lambda: FINDER.find_many([], threads=0)),
        (ValueError, "unknown algorithm", lambda: FINDER.find((0, 0), (1, 0), algorithm="best")),
        (ValueError, "unknown generator", lambda: mb.generate("best", 4, 4, density=0.3)),
        (ValueError, "density", lambda: mb.generate("braid", 4, 4, density=30)),
        (ValueError, "negative", lambda: mb.generate("braid", -4, 4, density=0.3)),
        (FileNotFoundError, "none.txt", lambda: mb.load("none.txt")),
        (TypeError, "--colour", lambda: mb.load(__file__, colour="red")),
        (FileNotFoundError, "none.py", lambda: mb.check("none.py:astar")),
        (TypeError, "--size", lambda: mb.run(size=8)),
        (ValueError, "empty", lambda: mb.run(sizes=[])),
        (ValueError, "unknown algorithm", lambda: mb.run(algorithms="best")),
    ],
)
def test_bad_input(error, words, call):
    with pytest.raises(error, match=words):
        call()


def test_an_algorithm_that_cannot_search_the_grid_raises():
    finder = mb.Pathfinder(mb.Grid.from_costs([[1, 5]]))
    with pytest.raises(ValueError, match="jps cannot search this grid"):
        finder.find((0, 0), (0, 1), algorithm="jps")
    with pytest.raises(ValueError, match="jps cannot search this grid"):
        finder.find_many([[(0, 0), (0, 1)]], algorithm="jps")


def test_a_panic_is_an_exception():
    with pytest.raises(BaseException, match="out of bounds"):
        native.Grid.from_walls(2, 2, b"")


def test_a_file_gives_its_ends_row_first():
    Path("level.txt").write_text("S~%\n..G\n")
    grid = mb.load(Path("level.txt"), wall="%", cost={"~": 12.5})
    assert (grid.start, grid.goal, grid.costs[0].tolist()) == ((0, 0), (1, 2), [1, 12.5, math.inf])
    with pytest.warns(UserWarning, match="less than a cell"):
        mb.load("level.txt", wall="%~", radius=0.5)


def test_a_flaw_is_told_row_first():
    judgement = mb.judge(GRID, (0, 0), (1, 2), [(0, 0), (0, 1), (0, 2)])
    assert not judgement
    assert judgement.flaw == "step 2 from (0, 1) to (0, 2) enters a wall"
