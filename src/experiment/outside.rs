//! An outside solver as a contestant.

use std::time::Duration;

use super::contestant::{Contestant, NoReply, Reply, Stage, Work};
use crate::algorithm::Promise;
use crate::error::Error;
use crate::grid::{Point, Query, Size};
use crate::solver::{Process, Subject, Timeout, fill_in_waypoints};
use crate::store::{Clock, OutsideSolver, Preparation};
use crate::util::big_count::BigCount;

pub(super) struct Outside<'a> {
    solver: &'a OutsideSolver,
    process: Process,
    size: Size,
}

impl<'a> Outside<'a> {
    pub fn start(solver: &'a OutsideSolver) -> Result<Self, Error> {
        Ok(Self { solver, process: Process::start(&solver.command)?, size: Size { width: 0, height: 0 } })
    }
}

impl Contestant for Outside<'_> {
    fn promise(&self) -> Promise {
        Promise::Nothing
    }

    fn load(&mut self, stage: &Stage) {
        self.size = stage.grid.size();
        self.process.load(stage.grid, stage.board.rules);
    }

    fn ask(&mut self, query: Query) -> Result<Reply, NoReply> {
        let timeout = Timeout::new(Duration::from_secs_f64(self.solver.timeout_seconds));
        let answer = self.process.ask(query, timeout).map_err(|breakdown| {
            let last_words =
                self.process.log().pop().map(|line| format!("; its last output: {}", line.trim()));
            NoReply(breakdown.verdict, breakdown.detail + &last_words.unwrap_or_default())
        })?;
        let piped = (Clock::Pipe, answer.elapsed.as_nanos() as u64);
        let filled =
            |path: Vec<Point>| if self.solver.waypoints { fill_in_waypoints(&path, self.size) } else { path };
        Ok(Reply {
            path: answer.path.map(filled),
            work: Work { expansions: answer.expanded.map(BigCount::from), ..Work::default() },
            time: Some(answer.nanos.map_or(piped, |nanos| (Clock::Solver, nanos))),
        })
    }

    fn preparation(&self) -> Preparation {
        Preparation::default()
    }
}
