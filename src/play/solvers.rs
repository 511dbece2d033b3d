//! The user's solvers. The command line names them, and a request can only pick one by its place.

use std::fs;
use std::path::PathBuf;
use std::sync::Mutex;

use serde_json::{Value, json};

use super::puzzle::Puzzle;
use crate::check::{Check, Own, Report, read_session};
use crate::error::{Error, Result};
use crate::experiment::{History, add_solver};
use crate::solver::Subject;
use crate::store::OutsideSolver;
use crate::util::random::fingerprint;
use crate::viewer::{replay_of, scene};

/// Reads the solver at a place again, after its files have changed.
type Reload<'a> = &'a (dyn Fn(usize) -> Result<OutsideSolver> + Sync);

pub(crate) struct Solvers<'a> {
    watched: Vec<Watched>,
    reload: Reload<'a>,
    /// The rules that `check` may take from a function.
    own: Own,
    /// The latest failure. It may show only after its history, so that is asked first on this puzzle.
    failure: Mutex<(Puzzle, History)>,
}

struct Watched {
    name: String,
    files: Vec<PathBuf>,
    /// With the version of the files that it was loaded from.
    loaded: Mutex<(String, Result<OutsideSolver>)>,
}

/// It changes when one of the files is saved.
fn version(files: &[PathBuf]) -> String {
    let stamp = |file| fs::metadata(file).map(|facts| (facts.modified().ok(), facts.len())).ok();
    let stamps: Vec<_> = files.iter().map(stamp).collect();
    format!("{:x}", fingerprint(format!("{stamps:?}").as_bytes()))
}

impl<'a> Solvers<'a> {
    pub fn new(
        solvers: Vec<OutsideSolver>,
        reload: Reload<'a>,
        own: Own,
        failure: (Puzzle, History),
    ) -> Self {
        let watch = |solver: OutsideSolver| {
            let files: Vec<PathBuf> = solver.files.iter().flatten().map(|file| file.path.clone()).collect();
            Watched { name: solver.name.clone(), loaded: Mutex::new((version(&files), Ok(solver))), files }
        };
        Self { watched: solvers.into_iter().map(watch).collect(), reload, own, failure: Mutex::new(failure) }
    }

    pub(super) fn names(&self) -> Vec<&str> {
        self.watched.iter().map(|watched| watched.name.as_str()).collect()
    }

    pub(super) fn versions(&self) -> Vec<String> {
        self.watched.iter().map(|watched| version(&watched.files)).collect()
    }

    fn current(&self, place: usize) -> Result<OutsideSolver> {
        let Some(watched) = self.watched.get(place) else {
            return Err(Error::new("there is no such solver; name yours with --function or --solver"));
        };
        let mut loaded = watched.loaded.lock().expect("no holder panics");
        let now = version(&watched.files);
        if loaded.0 != now {
            *loaded = (now, (self.reload)(place));
        }
        loaded.1.as_ref().cloned().map_err(Error::new)
    }

    /// The solver's panel. Each search has a process of its own, so that no stroke affects the next.
    pub(super) fn search(&self, place: usize, puzzle: &Puzzle) -> Result<Value> {
        let solver = self.current(place)?;
        let history = match &*self.failure.lock().expect("no holder panics") {
            (failed, history) if failed == puzzle => history.clone(),
            _ => History::default(),
        };
        let mut recording = puzzle.record(&[]);
        let asides = add_solver(&mut recording, &solver, &history, &puzzle.grid, puzzle.query)?;
        let mut search = scene(&replay_of(&recording))["searches"][0].take();
        search["log"] = json!([asides.warnings, asides.log].concat().join("\n"));
        Ok(search)
    }

    /// Runs `check`. The answer has the smallest failure and its cause, or no puzzle if the solver passed.
    pub(super) fn find_failure(&self, place: usize, puzzle: &Puzzle) -> Result<Value> {
        let report = self.check(&self.current(place)?, puzzle)?;
        let facts = report.json();
        let mut answer = json!({ "queries": facts["queries"], "rules": report.rules.to_string() });
        answer["remarks"] = facts["remarks"].clone();
        let Some(session) = report.session() else { return Ok(answer) };
        let (cases, rules) = read_session(&session)?;
        let (history, grid, query) = History::split(cases);
        let failed = Puzzle::new(grid, query, rules)?;
        answer["puzzle"] = json!(failed);
        if facts["findings"][0]["counterexample"] == facts["counterexample"] {
            answer["finding"] = facts["findings"][0].clone();
        }
        *self.failure.lock().expect("no holder panics") = (failed, history);
        Ok(answer)
    }

    fn check(&self, solver: &OutsideSolver, puzzle: &Puzzle) -> Result<Report> {
        let mut process = solver.start()?;
        let check = Check::new().rules(puzzle.rules).waypoints(solver.waypoints);
        Ok(match solver.function {
            None => check.terrain(puzzle.grid.has_terrain()).examine(&mut process),
            Some(_) if process.scope().costs => check.leaving(self.own).examine_with_costs(&mut process),
            Some(_) => check.leaving(self.own).examine(&mut process),
        })
    }
}
