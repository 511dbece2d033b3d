//! Testing someone's solver: find a failure, shrink it, and name its cause.

mod cases;
mod counterexample;
mod coverage;
mod diagnosis;
mod examiner;
#[cfg(feature = "cli")]
mod json;
mod minimise;
mod report;
mod session;
mod shrink;
mod traps;

use std::time::{Duration, Instant};

pub use counterexample::Counterexample;
pub use diagnosis::Cause;
pub use report::Report;
pub(crate) use session::read_session;
pub(crate) use shrink::{Case, shrink};

use crate::grid::Rules;
use crate::judge::Verdict;
use crate::solver::{OnThread, Solver, Subject, Timeout};
use coverage::Coverage;
use examiner::{Examiner, Trial};

/// After the first failure the search goes on for a little, for more to shrink and to diagnose from.
const ENOUGH_FAILURES: usize = 25;
const FURTHER_SEARCH: Duration = Duration::from_secs(2);

/// Checks a [`Solver`] on thousands of seeded queries, as `mazebench check` does for a program.
///
/// ```
/// use mazebench::{Algorithm, Cause, Check, Grid, Pathfinder, Point, Rules};
///
/// // Breadth-first search finds the fewest steps, which is not the least cost when diagonals cost more.
/// fn my_solver(grid: &Grid, rules: Rules, start: Point, goal: Point) -> Option<Vec<Point>> {
///     Pathfinder::new(grid, rules).find(Algorithm::Bfs, start, goal).path().map(<[Point]>::to_vec)
/// }
///
/// let report = Check::new().run(my_solver);
/// assert_eq!(report.causes(), [Cause::DifferentRules]);
/// let failure = report.counterexample().unwrap();
/// assert!(failure.judgement().cost() > failure.judgement().optimal_cost());
///
/// let rules = Rules::new(mazebench::Moves::Eight, "1".parse()?);
/// Check::new().rules(rules).run(my_solver).assert_passed();
/// # Ok::<(), mazebench::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Check {
    rules: Rules,
    terrain: bool,
    waypoints: bool,
    seed: u64,
    timeout: Duration,
}

impl Default for Check {
    fn default() -> Self {
        Self {
            rules: Rules::default(),
            terrain: false,
            waypoints: false,
            seed: 0,
            timeout: Duration::from_secs(5),
        }
    }
}

impl Check {
    /// The default rules, no terrain, seed 0, and 5 seconds for each query.
    pub fn new() -> Self {
        Self::default()
    }

    /// The rules that the solver is given and judged by.
    pub fn rules(self, rules: Rules) -> Self {
        Self { rules, ..self }
    }

    /// Whether some grids have floor of weight 2 to 9.
    pub fn terrain(self, terrain: bool) -> Self {
        Self { terrain, ..self }
    }

    /// Whether a path may list only its turning points.
    pub fn waypoints(self, waypoints: bool) -> Self {
        Self { waypoints, ..self }
    }

    /// Decides every grid and query.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The time allowed for each query.
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout, ..self }
    }

    /// Runs the check. A clone of `solver` stands in for a fresh process.
    ///
    /// A panic is the verdict [`Verdict::Crashed`], and is not printed. A hang is [`Verdict::Timeout`]; a
    /// thread cannot be stopped, so it goes on until the program ends, and its grid is not shrunk.
    #[must_use = "look at the report, or call `assert_passed` on it"]
    pub fn run(self, solver: impl Solver + Clone + Send + 'static) -> Report {
        self.examine(&mut OnThread::new(solver))
    }

    pub(crate) fn examine(self, subject: &mut dyn Subject) -> Report {
        let mut examiner = Examiner::new(subject, self, Timeout::new(self.timeout));
        let round = Round::through(cases::all(self), &mut examiner);
        if round.failures.is_empty() {
            return Report::new(self, round, None);
        }
        let failure = minimise::failure(&mut examiner, &round);
        let diagnosis = diagnosis::diagnose(&mut examiner, &failure, &round.failures);
        Report::new(self, round, Some((failure, Some(diagnosis))))
    }

    /// Asks just these cases, and shrinks nothing.
    pub(crate) fn replay(self, subject: &mut dyn Subject, cases: Vec<Case>) -> Report {
        let mut examiner = Examiner::new(subject, self, Timeout::new(self.timeout));
        let round = Round::through(cases.into_iter(), &mut examiner);
        let failure = (!round.failures.is_empty())
            .then(|| (Counterexample::as_found(&round, &round.history, true), None));
        Report::new(self, round, failure)
    }
}

/// What asking the cases brought.
#[derive(Default)]
struct Round {
    coverage: Coverage,
    failures: Vec<Trial>,
    /// All that the solver was asked, up to its first failure.
    history: Vec<Case>,
    /// What it logged at that failure.
    log: Vec<String>,
}

impl Round {
    fn through(cases: impl Iterator<Item = Case>, examiner: &mut Examiner) -> Self {
        let (mut round, mut first_failure) = (Self::default(), None);
        for case in cases {
            examiner.load(&case.grid);
            for (place, &query) in case.queries.iter().enumerate() {
                let trial = examiner.ask(query);
                round.coverage.add(&trial, place, examiner);
                if trial.is_right() {
                    continue;
                }
                if first_failure.is_none() {
                    round
                        .history
                        .push(Case { grid: case.grid.clone(), queries: case.queries[..=place].to_vec() });
                    (round.log, first_failure) = (examiner.log(), Some(Instant::now()));
                }
                let is_costly = trial.judgement.verdict == Verdict::Timeout || !examiner.has_answered();
                round.failures.push(trial);
                if is_costly || round.failures.len() == ENOUGH_FAILURES {
                    return round;
                }
                examiner.hurry();
            }
            match first_failure {
                None => round.history.push(case),
                Some(time) if time.elapsed() > FURTHER_SEARCH => break,
                Some(_) => {}
            }
        }
        round
    }
}
