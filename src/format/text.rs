//! Grids as text: `#` is a wall, `.` is floor, `2`-`9` is heavier floor, and `S` and `G` mark the ends.

use std::fmt;
use std::str::FromStr;

use super::source::numbered_lines;
use crate::error::{Error, Result, bail};
use crate::grid::{FLOOR, Grid, Point, Query, Size, WALL};

pub(crate) struct TextGrid {
    pub grid: Grid,
    pub start: Option<Point>,
    pub goal: Option<Point>,
}

impl TextGrid {
    pub fn parse(text: &str) -> Result<Self> {
        let rows: Vec<_> = numbered_lines(text).filter(|line| !line.1.trim().is_empty()).collect();
        let width = rows.first().map_or(0, |row| row.1.trim().chars().count());
        let size = Size::new(width as u64, rows.len() as u64)?;
        let (mut cells, mut start, mut goal) = (Vec::new(), None, None);
        for (y, (number, row)) in rows.into_iter().enumerate() {
            if row.trim().chars().count() != width {
                bail!("line {number}: the row is not {width} cells long, as the first is");
            }
            for (x, mark) in row.trim().chars().enumerate() {
                let here = Some(Point::new(x as i32, y as i32));
                cells.push(match mark {
                    '#' => WALL,
                    '2'..='9' => mark as u8 - b'0',
                    '.' | 'S' | 'G' => FLOOR,
                    _ => bail!("line {number}: unknown mark {mark:?}; use # . 2-9 S or G"),
                });
                match mark {
                    'S' => start = here,
                    'G' => goal = here,
                    _ => {}
                }
            }
        }
        Ok(Self { grid: Grid::from_cells(size, cells), start, goal })
    }
}

/// `S` and `G` hide the weight of their cells.
pub(crate) fn write_text(grid: &Grid, ends: Option<Query>) -> String {
    let mut text = String::with_capacity(grid.size().cells() + grid.height() as usize);
    for point in grid.points() {
        text.push(match grid.cell(point) {
            _ if ends.is_some_and(|ends| ends.start == point) => 'S',
            _ if ends.is_some_and(|ends| ends.goal == point) => 'G',
            WALL => '#',
            FLOOR => '.',
            weight => char::from(b'0' + weight),
        });
        if point.x as u32 + 1 == grid.width() {
            text.push('\n');
        }
    }
    text
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&write_text(self, None))
    }
}

impl FromStr for Grid {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Ok(TextGrid::parse(text)?.grid)
    }
}
