//! `astar-smoothed`: the path of `astar`, without each point that a straight line can skip (Botea, Müller and
//! Schaeffer, 2004). It keeps to the side of each wall that A* chose, so it is often not the shortest.

use super::half_point::{HalfPoint, anchor_of};
use super::rectangles::Rectangles;
use super::sight::is_in_sight;
use crate::algorithm::astar::{ASTAR, Memory};
use crate::algorithm::flat::StepTable;
use crate::grid::{Anchor, Path, Point, Query};
use crate::search::{Board, Index, Method, Observer, Outcome, Progress, Refusal};

pub(crate) struct Smoothed;

pub(crate) struct Tables {
    anchor: Anchor,
    floor: Rectangles,
    steps: StepTable,
}

impl Index for Tables {
    fn bytes(&self) -> usize {
        self.floor.bytes() + self.steps.bytes()
    }
}

impl Method for Smoothed {
    type Index = Tables;
    type Workspace = Memory;

    fn index(&self, board: &Board, progress: Progress) -> Result<Tables, Refusal> {
        Ok(Tables {
            anchor: anchor_of(board)?,
            floor: Rectangles::new(board)?,
            steps: ASTAR.index(board, progress)?,
        })
    }

    fn search(
        &self,
        board: &Board,
        tables: &Tables,
        memory: &mut Memory,
        query: Query,
        observer: &mut impl Observer,
    ) -> Outcome {
        let Outcome { path, counters } = ASTAR.search(board, &tables.steps, memory, query, observer);
        Outcome::new(path.as_ref().and_then(Path::whole).map(|cells| tables.smooth(cells)), counters)
    }
}

impl Tables {
    /// Keeps a point only if the last one that was kept cannot see the next.
    fn smooth(&self, cells: &[Point]) -> Vec<Point> {
        let spot = |cell| HalfPoint::of(cell, self.anchor);
        let mut line = vec![cells[0]];
        for &[here, next] in cells[1..].array_windows() {
            if !is_in_sight(&self.floor, spot(line[line.len() - 1]), spot(next)) {
                line.push(here);
            }
        }
        line.extend(cells[1..].last());
        line
    }
}
