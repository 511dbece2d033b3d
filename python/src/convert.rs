//! Cells, arrays and errors, between Python and Rust.

use std::str::FromStr;

use mazebench::{Error, Grid, Moves, Point, Rules};
use pyo3::exceptions::{PyIndexError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

/// A row and a column.
pub type Cell = [i64; 2];

pub fn value_error(error: Error) -> PyErr {
    PyValueError::new_err(error.to_string())
}

pub fn parse<T: FromStr<Err = Error>>(name: &str) -> PyResult<T> {
    name.parse().map_err(value_error)
}

pub fn rules(moves: &str, diagonal_cost: &str) -> PyResult<Rules> {
    Ok(Rules::new(parse(moves)?, parse(diagonal_cost)?))
}

pub fn refuse_terrain_at_any_angle(grid: &Grid, rules: Rules) -> PyResult<()> {
    let mut cells =
        (0..grid.height() as i32).flat_map(|y| (0..grid.width() as i32).map(move |x| Point::new(x, y)));
    if !Moves::ALL.contains(&rules.moves()) && cells.any(|cell| grid.weight(cell) > Some(1)) {
        return Err(PyValueError::new_err(
            "an any-angle path costs its length, so it cannot cross cells with costs; use Grid(walls), or moves=\"eight\"",
        ));
    }
    Ok(())
}

pub fn point_in(grid: &Grid, [row, column]: Cell) -> PyResult<Point> {
    let (rows, columns) = (grid.height(), grid.width());
    if (0..rows.into()).contains(&row) && (0..columns.into()).contains(&column) {
        return Ok(Point::new(column as i32, row as i32));
    }
    Err(PyIndexError::new_err(format!(
        "({row}, {column}) is outside a grid of shape ({rows}, {columns}); a cell is (row, column)"
    )))
}

pub fn points_in(grid: &Grid, cells: Vec<Cell>) -> PyResult<Vec<Point>> {
    cells.into_iter().map(|cell| point_in(grid, cell)).collect()
}

/// The bytes of the row and the column, as two `int32`.
pub fn cell_bytes(point: Point) -> [u8; 8] {
    let ([a, b, c, d], [e, f, g, h]) = (point.y.to_ne_bytes(), point.x.to_ne_bytes());
    [a, b, c, d, e, f, g, h]
}

/// Eight bytes for each cell of `grid`. They are worked out without the GIL.
pub fn cell_array<'py>(
    py: Python<'py>,
    grid: &Grid,
    item: impl Fn(Point) -> [u8; 8] + Sync,
) -> PyResult<Bound<'py, PyByteArray>> {
    let (width, height) = (grid.width() as usize, grid.height() as usize);
    PyByteArray::new_with(py, 8 * width * height, |bytes| {
        py.detach(|| {
            for (y, row) in (0..).zip(bytes.as_chunks_mut().0.chunks_mut(width)) {
                (0..).zip(row).for_each(|(x, slot)| *slot = item(Point::new(x, y)));
            }
        });
        Ok(())
    })
}
