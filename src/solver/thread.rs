//! A Rust solver, on a thread of its own so that a panic or a hang is a verdict.

use std::cell::RefCell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;

use super::work_clock::{Role, WorkClock};
use super::{Answer, Breakdown, Figures, Subject, Timeout};
use crate::grid::{Grid, Path, Point, Query, Rules};
use crate::judge::Verdict;

/// A pathfinder to be checked by [`Check`](crate::Check).
///
/// A function or closure with the arguments of [`Self::solve`] is a solver too.
pub trait Solver {
    /// Called before the first query on each grid.
    fn load(&mut self, grid: &Grid, rules: Rules) {
        let _ = (grid, rules);
    }

    /// A cheapest path from `start` to `goal`, both included, or `None` if there is no path. Both ends are floor.
    fn solve(&mut self, grid: &Grid, rules: Rules, start: Point, goal: Point) -> Option<Vec<Point>>;
}

impl<F: FnMut(&Grid, Rules, Point, Point) -> Option<Vec<Point>>> Solver for F {
    fn solve(&mut self, grid: &Grid, rules: Rules, start: Point, goal: Point) -> Option<Vec<Point>> {
        self(grid, rules, start, goal)
    }
}

/// A query, with its map if that is new.
type Request = (Option<(Grid, Rules)>, Query);
/// A path, or a panic's message.
type Response = Result<Option<Vec<Point>>, String>;

pub(crate) struct OnThread<S> {
    /// Never asked anything, so that each clone is fresh.
    original: S,
    running: Option<SolverThread>,
    map: Option<(Grid, Rules)>,
    has_sent_map: bool,
}

struct SolverThread {
    requests: Sender<Request>,
    responses: Receiver<Response>,
    clock: WorkClock,
}

thread_local! {
    /// `Some` on a solver's thread, where it holds the latest panic.
    static PANIC: RefCell<Option<String>> = const { RefCell::new(None) };
}

/// Shrinking repeats a panic hundreds of times, and the report shows it once. Other threads panic as before.
fn record_panics_quietly() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |panic| match PANIC.try_with(|latest| latest.borrow().is_some()) {
            Ok(true) => PANIC.set(Some(format!("it {panic}").replace('\n', " "))),
            _ => usual(panic),
        }));
    });
    PANIC.set(Some("it panicked".into()));
}

fn serve(mut solver: impl Solver, requests: Receiver<Request>, responses: Sender<Response>) {
    record_panics_quietly();
    let mut map = None;
    for (new_map, Query { start, goal }) in requests {
        let response = panic::catch_unwind(AssertUnwindSafe(|| {
            map = new_map.inspect(|(grid, rules)| solver.load(grid, *rules)).or(map.take());
            map.as_ref().and_then(|(grid, rules)| solver.solve(grid, *rules, start, goal))
        }));
        if responses.send(response.map_err(|_| PANIC.take().unwrap_or_default())).is_err() {
            return;
        }
    }
}

impl SolverThread {
    fn start(solver: impl Solver + Send + 'static) -> Self {
        let (requests, inbox) = channel();
        let (outbox, responses) = channel();
        let mut clock = WorkClock::new(None);
        // As much stack as a main thread, for recursive solvers.
        let builder = thread::Builder::new().stack_size(8 << 20);
        clock.spawn(Role::Solver, builder, || serve(solver, inbox, outbox));
        Self { requests, responses, clock }
    }
}

impl<S> OnThread<S> {
    pub fn new(original: S) -> Self {
        Self { original, running: None, map: None, has_sent_map: false }
    }
}

impl<S: Solver + Clone + Send + 'static> Subject for OnThread<S> {
    fn restart(&mut self) {
        self.running = None;
    }

    fn load(&mut self, grid: &Grid, rules: Rules) {
        (self.map, self.has_sent_map) = (Some((grid.clone(), rules)), false);
    }

    fn ask(&mut self, query: Query, timeout: Timeout) -> Result<Answer, Breakdown> {
        let mut running = self.running.take().unwrap_or_else(|| {
            self.has_sent_map = false;
            SolverThread::start(self.original.clone())
        });
        let map = if std::mem::replace(&mut self.has_sent_map, true) { None } else { self.map.clone() };
        let deadline = running.clock.start(timeout.per_query);
        // If its thread is gone, no response comes.
        let _ = running.requests.send((map, query));
        match running.clock.receive(&running.responses, deadline).ok() {
            Some(Ok(path)) => {
                let answer = Answer::new(path.map(Path::Whole), Figures::new(), running.clock.read());
                self.running = Some(running);
                Ok(answer)
            }
            Some(Err(panic)) => Err(Breakdown::new(Verdict::Crashed, panic)),
            None => Err(Breakdown::new(
                Verdict::Timeout,
                format!("no answer in {:?}: it may be in an endless loop", timeout.per_query),
            )),
        }
    }

    fn log(&mut self) -> Vec<String> {
        Vec::new()
    }

    fn can_be_stopped(&self) -> bool {
        false
    }
}
