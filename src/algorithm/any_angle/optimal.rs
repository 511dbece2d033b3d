//! `any-angle` and `any-angle-indexed`: shortest paths at any angle.
//!
//! Both list the visibility graph as far as their budgets go, and the first searches it. The second gives the corners
//! hub labels, and then lists the corners in sight of each cell. Where the labels do not fit, as on noise, it searches
//! the graph too, with landmarks.

use super::access::AccessLists;
use super::budget::Budget;
use super::graph::Graph;
use super::half_point::{HalfPoint, anchor_of};
use super::hubs::{HubMemory, Hubs};
use super::landmarks::Landmarks;
use super::rectangles::Rectangles;
use super::sight::is_in_sight;
use super::taut::TautSearch;
use crate::grid::{Anchor, Path, Point, Position, Query, Regions};
use crate::search::{Board, Counters, Index, Method, Observer, Outcome, Progress, Refusal, Workspace};

/// One part in so many of the work is kept from the labels, in case they do not fit.
const RESERVE_FOR_LANDMARKS: u64 = 5;

pub(crate) struct Optimal {
    pub is_indexed: bool,
}

pub(crate) struct Tables {
    anchor: Anchor,
    regions: Regions,
    pub(super) paths: Paths,
}

/// Where paths come from.
pub(super) enum Paths {
    Searched { graph: Graph, landmarks: Option<Landmarks> },
    LookedUp { floor: Rectangles, hubs: Hubs, lists: AccessLists },
}

impl Paths {
    fn floor(&self) -> &Rectangles {
        match self {
            Self::Searched { graph, .. } => &graph.floor,
            Self::LookedUp { floor, .. } => floor,
        }
    }
}

impl Index for Tables {
    fn bytes(&self) -> usize {
        let paths = match &self.paths {
            Paths::Searched { graph, landmarks } => {
                graph.bytes() + landmarks.as_ref().map_or(0, Landmarks::bytes)
            }
            Paths::LookedUp { hubs, lists, .. } => hubs.bytes() + lists.bytes(),
        };
        self.regions.bytes() + self.paths.floor().bytes() + paths
    }
}

#[derive(Default)]
pub(crate) struct Memory {
    search: TautSearch,
    hubs: HubMemory,
    line: Vec<HalfPoint>,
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
        // These two are needed whatever they take. On a huge map they still leave something for the rest.
        budget.bytes -= (floor.bytes() + regions.bytes()).min(budget.bytes / 2);
        let stage = |from: f64, to: f64| move |share: f64| progress(from + share * (to - from));
        let graph = Graph::new(floor, &mut budget, &stage(0.0, if self.is_indexed { 0.1 } else { 0.99 }));
        if !self.is_indexed || !graph.is_all_listed() {
            return Ok(Tables { anchor, regions, paths: Paths::Searched { graph, landmarks: None } });
        }
        // The labels take the place of the graph, so they can have its bytes.
        let for_landmarks = Budget { work: budget.work / RESERVE_FOR_LANDMARKS, ..budget };
        budget = Budget { work: budget.work - for_landmarks.work, bytes: budget.bytes + graph.bytes() };
        let hubs = Hubs::new(&graph, &mut budget, &stage(0.1, 0.7));
        let paths = match hubs {
            Some(hubs) => {
                budget.work += for_landmarks.work;
                let lists = AccessLists::new(board, anchor, &graph.floor, &mut budget, &stage(0.7, 0.99));
                Paths::LookedUp { floor: graph.floor, hubs, lists }
            }
            None => Paths::Searched { landmarks: Landmarks::new(&graph, for_landmarks), graph },
        };
        Ok(Tables { anchor, regions, paths })
    }
}

impl Method for Optimal {
    type Index = Tables;
    type Workspace = Memory;

    fn index(&self, board: &Board, progress: Progress) -> Result<Tables, Refusal> {
        self.build(board, if self.is_indexed { Budget::for_index(board) } else { Budget::QUICK }, progress)
    }

    fn fit(&self, tables: &Tables, memory: &mut Memory) {
        match &tables.paths {
            Paths::Searched { graph, .. } => memory.search.fit(graph),
            Paths::LookedUp { floor, .. } => memory.hubs.fit(floor),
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
        let ends = [query.start, query.goal].map(|end| HalfPoint::of(end, tables.anchor));
        if query.start == query.goal || is_in_sight(tables.paths.floor(), ends[0], ends[1]) {
            observer.expand(query.start);
            let mut path = vec![query.start, query.goal];
            path.dedup();
            return Outcome::new(Some(path), Counters::once_each(1, 1, 1));
        }
        let (line, expand) = (&mut memory.line, |spot: HalfPoint| observer.expand(spot.cell_to_show(board)));
        line.clear();
        line.push(ends[0]);
        let counters = match &tables.paths {
            Paths::Searched { graph, landmarks } => {
                memory.search.run(graph, landmarks.as_ref(), ends, line, expand)
            }
            Paths::LookedUp { floor, hubs, lists } => {
                hubs.look_up(floor, lists, &mut memory.hubs, ends, line, expand)
            }
        };
        line.push(ends[1]);
        keep_only_turns(line);
        Outcome { path: Some(path_along(line, tables.anchor)), counters }
    }
}

/// The graph leads a straight line through each corner that it touches. Each point is written and only turns are kept,
/// because a branch would often be mispredicted.
fn keep_only_turns(line: &mut Vec<HalfPoint>) {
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
fn path_along(line: &[HalfPoint], anchor: Anchor) -> Path {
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
