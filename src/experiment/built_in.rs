//! A built-in algorithm as a contestant.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::{Duration, Instant};

use super::Building;
use super::contestant::{Contestant, NoReply, Reply, Stage, Work, timed};
use super::shelf::Built;
use crate::algorithm::{Algorithm, Promise};
use crate::grid::{Grid, Point, Query, Size};
use crate::judge::Verdict;
use crate::search::{Counters, Prepared, Refusal, Workspaces};
use crate::store::{Clock, Plan, Preparation};

/// A build that has taken this long shows its progress.
const SLOW_BUILD: Duration = Duration::from_millis(300);

pub(super) struct BuiltIn<'a> {
    algorithm: Algorithm,
    notes_budget: u64,
    building: Building<'a>,
    /// The thread's.
    workspaces: Rc<RefCell<Workspaces>>,
    prepared: Result<Prepared, Refusal>,
    preparation: Preparation,
}

impl<'a> BuiltIn<'a> {
    pub fn new(
        algorithm: Algorithm,
        plan: &Plan,
        workspaces: Rc<RefCell<Workspaces>>,
        building: Building<'a>,
    ) -> Self {
        let (prepared, preparation) = (Err("it has no grid"), Preparation::default());
        let mut built_in =
            Self { algorithm, notes_budget: plan.notes_budget, building, workspaces, prepared, preparation };
        // The first search of a process also pages in its code, which would make it the worst query of the run.
        let grid = Grid::from_fn(Size { width: 5, height: 5 }, |point| (point != Point::new(2, 2)).into());
        built_in.load(&Stage::new(&grid, plan.rules, None));
        let _ = built_in.ask(Query::new(Point::new(0, 0), Point::new(4, 4)));
        built_in
    }

    fn build(&self, stage: &Stage) -> Built {
        let clock = Instant::now();
        let show = |share: f64| {
            if clock.elapsed() > SLOW_BUILD {
                (self.building)(self.algorithm, share);
            }
        };
        let (prepared, nanos) = timed(|| self.algorithm.prepare(&stage.board, &show));
        show(1.0);
        (prepared, stage.board_nanos + nanos)
    }
}

impl Contestant for BuiltIn<'_> {
    fn promise(&self) -> Promise {
        self.algorithm.promise()
    }

    fn load(&mut self, stage: &Stage) {
        // Two grids' indexes are never held at once.
        self.prepared = Err("it has no grid");
        let (prepared, nanos) = match stage.shelf {
            Some(shelf) => shelf.get_or_build(self.algorithm, || self.build(stage)),
            None => self.build(stage),
        };
        self.preparation = prepared.as_ref().map_or(Preparation::default(), |prepared| {
            // A workspace outlives the grid and may serve several algorithms, so it is charged to none.
            prepared.reserve(&mut self.workspaces.borrow_mut());
            Preparation { nanos: Some(nanos), index_bytes: Some(prepared.index_bytes() as u64) }
        });
        self.prepared = prepared;
    }

    fn ask(&mut self, query: Query) -> Result<Reply, NoReply> {
        let prepared = self.prepared.as_ref().map_err(|&reason| NoReply(Verdict::Skipped, reason.into()))?;
        let workspaces = &mut *self.workspaces.borrow_mut();
        let (mut outcome, nanos) = timed(|| prepared.search(workspaces, query));
        let mut nanos = Some(nanos).filter(|_| !prepared.only_counts());
        if nanos.is_none()
            && outcome.counters.expansions <= self.notes_budget.into()
            && let (Some(performed), time) = timed(|| prepared.perform(query, self.notes_budget))
        {
            (outcome, nanos) = (performed, Some(time));
        }
        let Counters { expansions, cells_expanded, generated, peak_open } = outcome.counters;
        let work =
            Work { expansions: Some(expansions), cells_expanded: Some(cells_expanded), generated, peak_open };
        Ok(Reply { path: outcome.path, work, time: nanos.map(|nanos| (Clock::Harness, nanos)) })
    }

    fn preparation(&self) -> Preparation {
        self.preparation
    }
}
