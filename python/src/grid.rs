//! Making grids, and judging paths on them.

use std::path::PathBuf;

use mazebench::{Judge, MapFile, Maze, Point, Position};
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::convert::{Cell, cell_array, parse, point_in, refuse_terrain_at_any_angle, rules, value_error};

#[pyclass(frozen)]
pub struct Grid(pub mazebench::Grid);

#[derive(IntoPyObject)]
struct Loaded {
    grid: Grid,
    start: Option<(i32, i32)>,
    goal: Option<(i32, i32)>,
    warnings: Vec<String>,
}

#[derive(IntoPyObject)]
struct Judgement {
    verdict: &'static str,
    cost: Option<f64>,
    optimal_cost: Option<f64>,
    flaw: Option<String>,
}

fn index(point: Point, columns: u32) -> usize {
    point.y as usize * columns as usize + point.x as usize
}

#[pymethods]
impl Grid {
    /// `walls` has a `bool` for each cell.
    #[staticmethod]
    fn from_walls(rows: u32, columns: u32, walls: &[u8]) -> PyResult<Self> {
        let weight = |point| u8::from(walls[index(point, columns)] == 0);
        mazebench::Grid::from_weights(columns, rows, weight).map(Self).map_err(value_error)
    }

    /// `costs` has a `float32` for each cell, or a `float64` for each.
    #[staticmethod]
    fn from_costs(py: Python<'_>, rows: u32, columns: u32, costs: &[u8]) -> PyResult<Self> {
        let single = |point| f32::from_ne_bytes(costs.as_chunks().0[index(point, columns)]).into();
        let double = |point| f64::from_ne_bytes(costs.as_chunks().0[index(point, columns)]);
        let grid = py.detach(|| {
            if costs.len() == size_of::<f32>() * rows as usize * columns as usize {
                mazebench::Grid::from_costs(columns, rows, single)
            } else {
                mazebench::Grid::from_costs(columns, rows, double)
            }
        });
        grid.map(Self).map_err(value_error)
    }

    #[staticmethod]
    fn generate(
        py: Python<'_>,
        generator: &str,
        rows: u32,
        columns: u32,
        density: f64,
        seed: u64,
        terrain: bool,
    ) -> PyResult<Self> {
        let maze = Maze::new(parse(generator)?, columns, rows, density, seed).map_err(value_error)?;
        Ok(Self(py.detach(|| maze.with_terrain(terrain).generate())))
    }

    #[staticmethod]
    fn load(py: Python<'_>, path: PathBuf, flags: Vec<String>) -> PyResult<Loaded> {
        let flags: Vec<&str> = flags.iter().map(String::as_str).collect();
        let map = py.detach(|| MapFile::load(path, &flags)).map_err(value_error)?;
        let cell = |point: Point| (point.y, point.x);
        Ok(Loaded {
            grid: Self(map.grid().clone()),
            start: map.start().map(cell),
            goal: map.goal().map(cell),
            warnings: map.warnings().to_vec(),
        })
    }

    fn shape(&self) -> (u32, u32) {
        (self.0.height(), self.0.width())
    }

    /// A `float64` for each cell, which is infinite for a wall.
    fn costs<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyByteArray>> {
        cell_array(py, &self.0, |point| self.0.cost(point).unwrap_or(f64::INFINITY).to_ne_bytes())
    }

    fn judge(
        &self,
        py: Python<'_>,
        start: Cell,
        goal: Cell,
        path: Option<Vec<[f64; 2]>>,
        moves: &str,
        diagonal_cost: &str,
    ) -> PyResult<Judgement> {
        let (start, goal) = (point_in(&self.0, start)?, point_in(&self.0, goal)?);
        let rules = rules(moves, diagonal_cost)?;
        refuse_terrain_at_any_angle(&self.0, rules)?;
        let path: Option<Vec<Position>> =
            path.map(|cells| cells.into_iter().map(|[row, column]| Position::new(column, row)).collect());
        let judgement = py.detach(|| Judge::new(&self.0, rules).judge_line(start, goal, path.as_deref()));
        Ok(Judgement {
            verdict: judgement.verdict().name(),
            cost: judgement.cost(),
            optimal_cost: judgement.optimal_cost(),
            flaw: judgement.flaw(),
        })
    }
}
