//! `any-angle` and `any-angle-indexed`: shortest paths at any angle.
//!
//! Both list the visibility graph as far as their budgets go. The second then labels its corners. Where the labels do
//! not fit, as on noise, it searches the graph as the first does.

use super::budget::Budget;
use super::graph::Graph;
use super::hubs::{HubMemory, Hubs};
use super::rectangles::Rectangles;
use super::sight::is_in_sight;
use super::spot::{Spot, anchor_of};
use super::taut::TautSearch;
use crate::grid::{Anchor, Path, Point, Position, Query, Regions};
use crate::search::{Board, Counters, Index, Method, Observer, Outcome, Progress, Refusal, Workspace};

pub(crate) struct Optimal {
    pub is_indexed: bool,
}

pub(crate) struct Tables {
    anchor: Anchor,
    regions: Regions,
    pub(super) graph: Graph,
    pub(super) hubs: Option<Hubs>,
}

impl Index for Tables {
    fn bytes(&self) -> usize {
        self.regions.bytes() + self.graph.bytes() + self.hubs.as_ref().map_or(0, Hubs::bytes)
    }
}

#[derive(Default)]
pub(crate) struct Memory {
    search: TautSearch,
    hubs: HubMemory,
    line: Vec<Spot>,
}

impl Workspace for Memory {}

impl Optimal {
    pub(super) fn build(
        &self,
        board: &Board,
        mut budget: Budget,
        progress: Progress,
    ) -> Result<Tables, Refusal> {
        let anchor = anchor_of(board)?;
        let (floor, regions) = (Rectangles::new(board)?, board.regions());
        budget.bytes = budget.bytes.saturating_sub(floor.bytes() + regions.bytes());
        let share_of_graph = if self.is_indexed { 0.1 } else { 0.99 };
        let graph = Graph::new(floor, &mut budget, &|share| progress(share * share_of_graph));
        let mut hubs = None;
        if self.is_indexed && graph.is_all_listed() {
            hubs = Hubs::new(&graph, budget, &|share| {
                progress(share_of_graph + share * (0.99 - share_of_graph))
            });
        }
        Ok(Tables { anchor, regions, graph, hubs })
    }
}

impl Method for Optimal {
    type Index = Tables;
    type Workspace = Memory;

    fn index(&self, board: &Board, progress: Progress) -> Result<Tables, Refusal> {
        self.build(board, if self.is_indexed { Budget::for_index(board) } else { Budget::QUICK }, progress)
    }

    fn fit(&self, tables: &Tables, memory: &mut Memory) {
        match tables.hubs {
            Some(_) => memory.hubs.fit(&tables.graph),
            None => memory.search.fit(&tables.graph),
        }
    }

    fn search(
        &self,
        board: &Board,
        tables: &Tables,
        memory: &mut Memory,
        query: Query,
        observer: &mut impl Observer,
    ) -> Outcome {
        if !tables.regions.are_joined(query.start, query.goal) {
            return Outcome::cut_off();
        }
        let (floor, ends) =
            (&tables.graph.floor, [query.start, query.goal].map(|end| Spot::of(end, tables.anchor)));
        if query.start == query.goal || is_in_sight(floor, ends[0], ends[1]) {
            observer.expand(query.start);
            let mut path = vec![query.start, query.goal];
            path.dedup();
            return Outcome::new(Some(path), Counters::once_each(1, 1, 1));
        }
        let (line, expand) = (&mut memory.line, |spot: Spot| observer.expand(spot.cell_to_show(board)));
        line.clear();
        line.push(ends[0]);
        let counters = match &tables.hubs {
            Some(hubs) => hubs.look_up(floor, &mut memory.hubs, ends, line, expand),
            None => memory.search.run(&tables.graph, ends, line, expand),
        };
        line.push(ends[1]);
        keep_only_turns(line);
        Outcome { path: Some(path_along(line, tables.anchor)), counters }
    }
}

/// The graph leads a straight line through each corner that it touches.
fn keep_only_turns(line: &mut Vec<Spot>) {
    let (mut kept, mut before) = (1, line[0]);
    for place in 1..line.len() - 1 {
        let (here, next) = (line[place], line[place + 1]);
        let is_turn = i64::from(here.x - before.x) * i64::from(next.y - here.y)
            != i64::from(here.y - before.y) * i64::from(next.x - here.x);
        (line[kept], before) = (here, here);
        kept += usize::from(is_turn);
    }
    line.drain(kept..line.len() - 1);
}

/// `line` must turn at a corner, which is not a whole point where those are the centres.
fn path_along(line: &[Spot], anchor: Anchor) -> Path {
    match anchor {
        Anchor::TopLeftCorner => {
            Path::Whole(line.iter().map(|spot| Point::new(spot.x >> 1, spot.y >> 1)).collect())
        }
        Anchor::Centre => {
            let from_centre = |half_cells: i32| f64::from(half_cells - 1) / 2.0;
            Path::Fractional(
                line.iter().map(|spot| Position::new(from_centre(spot.x), from_centre(spot.y))).collect(),
            )
        }
    }
}
