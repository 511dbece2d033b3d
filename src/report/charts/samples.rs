//! A maze of each generator and density.

use rayon::prelude::*;

use super::{Chart, ChartContext};
use crate::grid::{Grid, Size};
use crate::maze::Maze;
use crate::render::{Sheet, SheetRow};
use crate::report::data::grouped;

/// More cells a side would blur.
const LONGEST_SIDE: u32 = 80;
const MOST_DENSITIES: usize = 12;

pub(super) fn sheet(context: &ChartContext) -> Option<Chart> {
    let sizes = context.sizes();
    let fits = |size: &&Size| size.width.max(size.height) <= LONGEST_SIDE;
    let size = *sizes.iter().rfind(fits).or(sizes.first())?;
    let shown = Size { width: size.width.min(LONGEST_SIDE), height: size.height.min(LONGEST_SIDE) };
    let mazes =
        context.overview.data.mazes.iter().filter_map(|maze| maze.generated).filter(|maze| maze.size == size);
    let row = |(generator, mazes): (_, Vec<Maze>)| {
        let mut firsts: Vec<Maze> =
            grouped(mazes, |maze| maze.density.to_bits()).into_iter().map(|same| same.1[0]).collect();
        firsts.sort_by(|a, b| a.density.total_cmp(&b.density));
        let tile = |maze: &Maze| {
            let grid = maze.generate();
            (maze.density.to_string(), Grid::from_fn(shown, |point| grid.cell(point)))
        };
        let every = firsts.len().div_ceil(MOST_DENSITIES);
        SheetRow {
            title: format!("{generator}"),
            tiles: firsts.par_iter().step_by(every).map(tile).collect(),
        }
    };
    let rows: Vec<SheetRow> = grouped(mazes, |maze| maze.generator).into_iter().map(row).collect();
    let part = if shown == size { "The first" } else { "The top left of the first" };
    let note =
        format!("{part} {}×{} maze of each generator, with its density below it.", size.width, size.height);
    (!rows.is_empty())
        .then(|| Chart::new("mazes", Sheet { heading: context.heading("The mazes", &note), rows }))
}
