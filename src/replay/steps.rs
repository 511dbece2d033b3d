//! Every step of a search, with its open list. All of it is what the search told its observer.

use crate::grid::{Point, Window};
use crate::search::{Arrival, Observer, Popped, Queued, Scores};
use crate::util::big_count::BigCount;

/// A search that queues copies makes several entries for each cell, so its open list is kept for only so many steps.
const MOST_STEPS_WITH_COPIES: usize = 20_000;

/// Steps count from 1. Step 0 is the moment when only the start is queued.
///
/// A step is these calls in order: `pop`, if the search reports its pops; `expand`; and `queue` for each child.
pub(crate) struct Steps {
    window: Window,
    /// The cell that each step expanded, as its index in the window.
    pub cells: Vec<u32>,
    /// What each step took from the open list. It may end before `cells` does, and is empty if the list is not seen.
    pub taken: Vec<Taken>,
    /// In the order of their `listed_from`.
    pub entries: Vec<Entry>,
    pub has_copies: bool,
    /// For each cell, its newest entry.
    newest: Vec<Option<u32>>,
    /// What `pop` has left for the `expand` that follows it.
    popped: Option<Taken>,
}

#[derive(Clone, Copy)]
pub(crate) struct Taken {
    pub entry: u32,
    pub copies: BigCount,
}

/// A row of the open list. When the number of its copies changes, a new entry takes its place. If step 2 queues three
/// copies of a cell, step 5 takes one and step 6 the others, there are two entries:
///
/// | copies | queued_at | listed_from | listed_until |
/// |---|---|---|---|
/// | 3 | 2 | 2 | 5 |
/// | 2 | 2 | 5 | 6 |
#[derive(Clone, Copy)]
pub(crate) struct Entry {
    pub cell: u32,
    pub scores: Option<Scores>,
    pub copies: BigCount,
    /// The step that queued it, which expanded its parent.
    pub queued_at: u32,
    pub listed_from: u32,
    pub listed_until: Option<u32>,
    /// The entry before it for the same cell.
    older: Option<u32>,
}

impl Steps {
    pub fn new(window: Window) -> Self {
        Self {
            window,
            cells: Vec::new(),
            taken: Vec::new(),
            entries: Vec::new(),
            has_copies: false,
            newest: vec![None; window.size.cells()],
            popped: None,
        }
    }

    fn cell(&self, point: Point) -> u32 {
        self.window.size.index(self.window.inner(point)) as u32
    }

    /// The cell whose expansion last queued `cell`.
    pub fn parent_of(&self, cell: u32) -> Option<u32> {
        let entry = &self.entries[self.newest[cell as usize]? as usize];
        Some(self.cells[entry.queued_at.checked_sub(1)? as usize])
    }

    fn keeps_list_of(&self, step: usize) -> bool {
        !self.has_copies || step <= MOST_STEPS_WITH_COPIES
    }

    /// The cell's entry that is still on the open list, and has this f if one is given.
    fn waiting(&self, cell: u32, f: Option<f64>) -> Option<u32> {
        let mut places =
            std::iter::successors(self.newest[cell as usize], |&place| self.entries[place as usize].older);
        places.find(|&place| {
            let entry = &self.entries[place as usize];
            entry.listed_until.is_none() && (f.is_none() || f == entry.scores.map(|scores| scores.f))
        })
    }

    fn add(&mut self, entry: Entry) {
        let older = self.newest[entry.cell as usize].replace(self.entries.len() as u32);
        self.entries.push(Entry { older, ..entry });
    }
}

/// After a restart, the caller makes a new one.
impl Observer for Steps {
    fn expand(&mut self, point: Point) {
        let cell = self.cell(point);
        self.cells.push(cell);
        let step = self.cells.len();
        if let Some(taken) = self.popped.take() {
            self.taken.push(taken);
        } else if self.keeps_list_of(step)
            && let Some(entry) = self.waiting(cell, None)
        {
            self.entries[entry as usize].listed_until = Some(step as u32);
            self.taken.push(Taken { entry, copies: BigCount::ONE });
        }
        // A search without copies will skip the cell's other entries.
        while !self.has_copies
            && let Some(stale) = self.waiting(cell, None)
        {
            self.entries[stale as usize].listed_until = Some(step as u32);
        }
    }

    fn queue(&mut self, entry: &dyn Fn() -> Queued) {
        if !self.keeps_list_of(self.cells.len()) {
            return;
        }
        let Queued { point, scores, arrival } = entry();
        let (cell, step) = (self.cell(point), self.cells.len() as u32);
        let (replaced, copies) = match arrival {
            Arrival::Replaces => (self.waiting(cell, None), BigCount::ONE),
            Arrival::Joins => (None, BigCount::ONE),
            Arrival::AddsCopies { copies } => {
                self.has_copies = true;
                (self.waiting(cell, scores.map(|scores| scores.f)), copies)
            }
        };
        if let Some(replaced) = replaced {
            self.entries[replaced as usize].listed_until = Some(step);
        }
        self.add(Entry {
            cell,
            scores,
            copies,
            queued_at: step,
            listed_from: step,
            listed_until: None,
            older: None,
        });
    }

    fn pop(&mut self, entry: &dyn Fn() -> Popped) {
        let step = self.cells.len() + 1;
        if !self.keeps_list_of(step) {
            return;
        }
        let Popped { point, f, copies, copies_left } = entry();
        // An entry that the search skips is off the list already, so `expand` follows every pop that is kept.
        let Some(place) = self.waiting(self.cell(point), Some(f)) else { return };
        if copies_left != BigCount::ZERO {
            self.add(Entry { copies: copies_left, listed_from: step as u32, ..self.entries[place as usize] });
        }
        self.entries[place as usize].listed_until = Some(step as u32);
        self.popped = Some(Taken { entry: place, copies });
    }
}

#[cfg(test)]
mod tests;
