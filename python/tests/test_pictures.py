"""What a notebook shows."""

import mazebench as mb
import numpy as np
import pytest
from mazebench import _drawing


def test_each_thing_is_drawn_in_its_own_cell():
    grid = mb.Grid([[0, 0, 0], [1, 1, 0]])
    path = mb.Pathfinder(grid).find((0, 0), (1, 2)).path
    picture = _drawing.grid_picture(grid.costs, (0, 0), (1, 2), path)
    centres = picture.pixels[16::32, 16::32].tolist()
    assert [[tuple(colour) for colour in row] for row in centres] == [
        [_drawing.START, _drawing.PATH, _drawing.PATH],
        [_drawing.WALL, _drawing.WALL, _drawing.GOAL],
    ]


@pytest.mark.parametrize("walls", [[[0]], [[1]], np.zeros((1, 5000)), np.zeros((700, 3))])
def test_any_shape_gives_a_small_picture(walls):
    grid = mb.Grid(walls)
    finder, corner = mb.Pathfinder(grid), np.subtract(grid.shape, 1)
    for thing in (grid, finder.find((0, 0), corner), finder.distances(corner)):
        assert "data:image/png" in thing._repr_html_()
        assert len(thing._repr_html_()) < 10_000
