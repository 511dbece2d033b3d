"""The any-angle rules, row first."""

import math
import pickle

import mazebench as mb
import pytest

GRID = mb.Grid([[0, 0, 0, 0], [1, 1, 0, 0], [0, 0, 0, 0]])


@pytest.mark.parametrize(
    ("moves", "line", "length"),
    [
        ("any-angle", [[0, 0], [1, 2], [2, 2], [2, 0]], math.sqrt(5) + 3),
        ("any-angle-centres", [[0, 0], [0.5, 1.5], [1.5, 1.5], [2, 0]], math.sqrt(10) + 1),
    ],
)
def test_the_shortest_line_is_found_and_judged(moves, line, length):
    finder = mb.Pathfinder(GRID, moves=moves)
    for algorithm in ["any-angle", "any-angle-indexed"]:
        found = pickle.loads(pickle.dumps(finder.find((0, 0), (2, 0), algorithm=algorithm)))
        assert found.path.tolist() == line and found.cost == pytest.approx(length)
    assert mb.judge(GRID, (0, 0), (2, 0), found.path, moves=moves).verdict == "optimal"
    on_the_grid = finder.find((0, 0), (2, 0)).path
    assert mb.judge(GRID, (0, 0), (2, 0), on_the_grid, moves=moves).verdict == "suboptimal"


def test_a_flaw_names_its_segment_and_its_wall_row_first():
    judgement = mb.judge(GRID, (0, 0), (2, 0), [(0, 0), (0.25, 1), (2, 0)], moves="any-angle-centres")
    assert judgement.flaw == "segment 2 from (0.25, 1) to (2, 0) crosses the wall at (1, 1)"
    assert mb.judge(GRID, (0, 0), (0, 1), [(0, 0), (0, 0.5), (0, 1)]).verdict == "illegal"


def test_what_has_no_meaning_at_any_angle_raises():
    swamp = mb.Grid.from_costs([[1, 5]])
    with pytest.raises(ValueError, match="costs its length"):
        mb.Pathfinder(swamp, moves="any-angle")
    with pytest.raises(ValueError, match="costs its length"):
        mb.judge(swamp, (0, 0), (0, 1), None, moves="any-angle")
    with pytest.raises(ValueError, match="flow field"):
        mb.Pathfinder(GRID, moves="any-angle").distances((0, 0))
    with pytest.raises(ValueError, match="theta cannot search"):
        mb.Pathfinder(GRID).find((0, 0), (2, 0), algorithm="theta")
