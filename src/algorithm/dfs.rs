//! `dfs`: depth-first, as the recursive form of textbooks goes. Its stack is the path so far.

use crate::grid::{Query, directions};
use crate::search::{Board, Counters, Labels, Method, Observer, Outcome, Progress, Refusal, Workspace};

pub(super) struct Dfs;

#[derive(Default)]
pub(super) struct Memory {
    /// 0 for a cell that has been entered.
    entered: Labels<u32>,
    stack: Vec<u32>,
}

impl Workspace for Memory {
    fn fit(&mut self, board: &Board) {
        self.entered.fit(board.len());
    }
}

impl Method for Dfs {
    type Index = ();
    type Workspace = Memory;

    fn index(&self, _: &Board, _: Progress) -> Result<(), Refusal> {
        Ok(())
    }

    fn search(
        &self,
        board: &Board,
        (): &(),
        Memory { entered, stack }: &mut Memory,
        query: Query,
        observer: &mut impl Observer,
    ) -> Outcome {
        let (mut next, goal) = (Some(board.cell(query.start)), board.cell(query.goal));
        let (mut expansions, mut deepest) = (0, 0);
        entered.forget(0);
        stack.clear();
        let path = loop {
            if let Some(cell) = next {
                entered.set(cell, 0);
                stack.push(cell as u32);
                observer.expand(board.point(cell));
                (expansions, deepest) = (expansions + 1, deepest.max(stack.len()));
            } else {
                stack.pop();
            }
            let Some(cell) = stack.last().map(|&cell| cell as usize) else { break None };
            if cell == goal {
                break Some(stack.iter().map(|&cell| board.point(cell as usize)).collect());
            }
            let mut neighbours =
                directions(board.moves[cell]).map(|direction| board.neighbour(cell, direction));
            next = neighbours.find(|&neighbour| entered.get(neighbour) != 0);
        };
        Outcome::new(path, Counters::once_each(expansions, expansions, deepest))
    }
}
