"""Costs, distances and nearest cells, held to scipy's Dijkstra on a graph that is built here from the rules."""

import itertools
import math

import mazebench as mb
import numpy as np
import pytest
from scipy.sparse import lil_array
from scipy.sparse.csgraph import dijkstra

OPEN_SIDES_NEEDED = {"four": 3, "eight": 2, "eight-cut": 1, "eight-squeeze": 0}
PALETTES = [[1], [1, 2, 9], [0.5, 1, 5, 20], np.arange(1, 256) / 100]


class Problem:
    def __init__(self, moves, palette, seed):
        self.random = np.random.default_rng(seed)
        shape = self.random.integers(2, 14, 2)
        costs = self.random.choice(palette, shape).astype(float)
        costs[self.random.random(shape) < self.random.choice([0.1, 0.3, 0.45])] = math.inf
        costs[0, 0] = palette[0]
        self.costs, self.cells = costs, list(np.ndindex(costs.shape))
        self.rules = {"moves": moves, "diagonal_cost": [math.sqrt(2), 1.4, 1][seed % 3]}
        self.grid = mb.Grid(np.isinf(costs)) if len(palette) == 1 else mb.Grid.from_costs(costs)
        self.finder = mb.Pathfinder(self.grid, **self.rules)
        # Indexed by the start's row and column, and then the goal's.
        self.least = self.all_pairs(costs)

    def all_pairs(self, costs):
        is_open, graph = np.isfinite(costs), lil_array((costs.size, costs.size))
        for (a, here), (b, there) in itertools.permutations(enumerate(self.cells), 2):
            if math.dist(here, there) < 2 and is_open[here] and is_open[there]:
                open_sides = int(is_open[here[0], there[1]]) + int(is_open[there[0], here[1]])
                if math.dist(here, there) == 1:
                    graph[a, b] = costs[there]
                elif open_sides >= OPEN_SIDES_NEEDED[self.rules["moves"]]:
                    graph[a, b] = costs[there] * self.rules["diagonal_cost"]
        least = dijkstra(graph.tocsr()).reshape(costs.shape * 2)
        least[~is_open] = math.inf
        return least

    def some_cells(self, count):
        return [self.cells[place] for place in self.random.integers(len(self.cells), size=count)]


@pytest.fixture(
    scope="module", params=list(enumerate(itertools.product(OPEN_SIDES_NEEDED, PALETTES, range(3)))), ids=lambda p: p[0]
)
def problem(request):
    seed, (moves, palette, _) = request.param
    return Problem(moves, palette, seed)


def cost_of(found):
    return found.cost if found else math.inf


def test_costs(problem):
    algorithms = ["astar", "dijkstra", "astar-bidirectional", "astar-landmarks:4", "hierarchy"]
    if np.isin(problem.costs, [1, math.inf]).all():
        algorithms += ["jps", "jps-plus"]
    for algorithm, start, goal in itertools.product(algorithms, problem.some_cells(4), problem.some_cells(4)):
        found = problem.finder.find(start, goal, algorithm=algorithm)
        assert cost_of(found) == pytest.approx(problem.least[start + goal], rel=1e-12)
        if found:
            assert mb.judge(problem.grid, start, goal, found.path, **problem.rules).verdict == "optimal"


def test_distances_and_next_steps(problem):
    goals = problem.some_cells(3)
    least = np.min([problem.least[(..., *goal)] for goal in goals], axis=0)
    field = problem.finder.distances(goals)
    np.testing.assert_allclose(field.costs, least, rtol=1e-12)
    for cell in problem.cells:
        step = tuple(field.next_step[cell])
        if least[cell] in (0, math.inf):
            assert step == (-1, -1)
        else:
            walked = mb.judge(problem.grid, cell, step, [cell, step], **problem.rules)
            assert walked.cost + least[step] == pytest.approx(least[cell], rel=1e-12)


def test_several_goals(problem):
    for start in problem.some_cells(8):
        goals = problem.some_cells(4)
        least = min(problem.least[start + goal] for goal in goals)
        assert cost_of(problem.finder.find(start, goals)) == pytest.approx(least, rel=1e-12)


def test_nearest(problem):
    start, on_open_floor = (0, 0), problem.all_pairs(np.ones(problem.costs.shape)).round(9)
    reachable = [cell for cell in problem.cells if problem.least[start + cell] < math.inf]
    for goal in problem.some_cells(8):
        best = min((on_open_floor[cell + goal], problem.least[start + cell]) for cell in reachable)
        found = problem.finder.find(start, goal, nearest=True)
        assert (on_open_floor[(*found.path[-1], *goal)], found.cost) == pytest.approx(best)
