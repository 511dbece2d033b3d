//! `right-hand`: walk up to a wall, then keep it on the right. A way of moving more than a search.

use crate::grid::Query;
use crate::search::{Board, Counters, Method, Observer, Outcome, Progress, Refusal, Workspace, grow};

const UP: usize = 0;
/// The straight directions run anticlockwise, so these are right, ahead, left and back.
const TURNS: [usize; 4] = [3, 0, 1, 2];

pub(crate) struct RightHand;

#[derive(Default)]
pub(crate) struct Memory {
    visited: Vec<bool>,
}

impl Workspace for Memory {
    fn fit(&mut self, board: &Board) {
        grow(&mut self.visited, board.len());
    }
}

impl Method for RightHand {
    type Index = ();
    type Workspace = Memory;

    fn index(&self, _: &Board, _: Progress) -> Result<(), Refusal> {
        Ok(())
    }

    fn search(
        &self,
        board: &Board,
        (): &(),
        Memory { visited }: &mut Memory,
        query: Query,
        observer: &mut impl Observer,
    ) -> Outcome {
        let (mut cell, goal) = (board.cell(query.start), board.cell(query.goal));
        let (mut facing, mut path, mut cells_expanded) = (UP, Vec::new(), 0);
        // Each step along a wall has one step before it, so a circle always closes at the first one.
        let mut first_step = None;
        loop {
            observer.expand(board.point(cell));
            path.push(board.point(cell));
            cells_expanded += u64::from(!std::mem::replace(&mut visited[cell], true));
            if cell == goal {
                break;
            }
            let is_open = |direction: &usize| board.moves[cell] >> direction & 1 == 1;
            if first_step.is_some() || !is_open(&UP) {
                let turns = if first_step.is_some() { &TURNS[..] } else { &[1, 2, 3] };
                let Some(way) = turns.iter().map(|turn| (facing + turn) % 4).find(is_open) else { break };
                if first_step == Some((cell, way)) {
                    break;
                }
                first_step.get_or_insert((cell, way));
                facing = way;
            }
            cell = board.neighbour(cell, facing);
        }
        for &point in &path {
            visited[board.cell(point)] = false;
        }
        let counters =
            Counters { expansions: (path.len() as u64).into(), cells_expanded, ..Counters::default() };
        Outcome::new((cell == goal).then_some(path), counters)
    }
}
