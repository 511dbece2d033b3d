//! Reading `runs.csv`.

use std::path::Path;
use std::sync::Arc;

use super::{COLUMNS, MazeInfo, Row, Table};
use crate::error::{InFile, Result};
use crate::grid::{Point, Query, Rules, Size};
use crate::judge::Verdict;
use crate::maze::{Maze, checked_density};

/// Columns that nothing is computed from, so that a user may drop them.
const OPTIONAL: [&str; 7] =
    ["detail", "published_cost", "cost_ratio", "steps", "generated", "peak_open", "clock"];

/// The place of a column in [`COLUMNS`], found at compile time.
macro_rules! at {
    ($name:literal) => {
        const { place($name) }
    };
}

const fn place(name: &str) -> usize {
    let mut place = 0;
    while !COLUMNS[place].eq_ignore_ascii_case(name) {
        place += 1;
    }
    place
}

/// Gives each row to `visit`. An error from there gets the row's line too.
pub(crate) fn read_rows(path: &Path, mut visit: impl FnMut(Row) -> Result<()>) -> Result<()> {
    let mut read = || {
        let mut table = Table::open(path, &COLUMNS, &OPTIONAL)?;
        while table.advance()? {
            visit(row(&table)?).map_err(|error| table.error(error))?;
        }
        Result::Ok(())
    };
    read().in_file(path)
}

fn maze(table: &Table) -> Result<MazeInfo> {
    let name = table.text(at!("maze")).to_owned();
    let (width, height) =
        (table.required(at!("width"), Table::whole)?, table.required(at!("height"), Table::whole)?);
    let size = Size::new(width, height).map_err(|error| table.error(error))?;
    let generated = match table.parsed(at!("generator"))? {
        None => None,
        Some(generator) => Some(Maze {
            generator,
            size,
            density: checked_density(table.required(at!("density"), Table::number)?)
                .map_err(|error| table.error(error))?,
            seed: table.required(at!("seed"), Table::whole)?,
            terrain: name.ends_with("-terrain"),
        }),
    };
    let rules = Rules::new(
        table.required(at!("moves"), Table::parsed)?,
        table.required(at!("diagonal_cost"), Table::parsed)?,
    );
    Ok(MazeInfo {
        name,
        generated,
        size,
        wall_share: table.required(at!("wall_share"), Table::number)?,
        rules,
    })
}

fn row(table: &Table) -> Result<Row> {
    let coordinate =
        |column| table.required(column, Table::whole).map(|value| value.min(Size::MAX_SIDE) as i32);
    let row = Row {
        maze: Arc::new(maze(table)?),
        number: table.required(at!("query"), Table::whole)?,
        query: Query::new(
            Point::new(coordinate(at!("start_x"))?, coordinate(at!("start_y"))?),
            Point::new(coordinate(at!("goal_x"))?, coordinate(at!("goal_y"))?),
        ),
        algorithm: table.text(at!("algorithm")).to_owned(),
        verdict: table.required(at!("verdict"), Table::parsed)?,
        detail: table.text(at!("detail")).to_owned(),
        cost: table.number(at!("cost"))?,
        optimal_cost: table.number(at!("optimal_cost"))?,
        published_cost: table.number(at!("published_cost"))?,
        steps: table.whole(at!("steps"))?,
        expansions: table.whole(at!("expansions"))?,
        log10_expansions: table.number(at!("log10_expansions"))?,
        cells_expanded: table.whole(at!("cells_expanded"))?,
        generated: table.whole(at!("generated"))?,
        peak_open: table.whole(at!("peak_open"))?,
        time_ns: table.whole(at!("time_ns"))?,
        clock: table.parsed(at!("clock"))?,
    };
    if row.maze.name.is_empty() || row.algorithm.is_empty() {
        return Err(table.error("`maze` and `algorithm` must not be empty; fill them in or remove the row"));
    }
    if matches!(row.verdict, Verdict::Optimal | Verdict::Suboptimal) != row.cost_ratio().is_some() {
        return Err(table.error(format!(
            "the verdict `{}` does not fit `cost` and `optimal_cost`; restore the row",
            row.verdict
        )));
    }
    Ok(row)
}
