//! A clock that stands still while a solver waits for a processor, so that a busy machine changes no verdict.
//!
//! It shows a solver's work time: how long it ran, and how long it clearly slept or was blocked. Where the system does
//! not tell who waited, it is the wall clock.

use std::collections::BTreeMap;
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::scheduler::{Thread, Times};

/// Less time than this, in which nothing ran and nothing waited to run, is the cost of pipes and of waking up.
const SHORTEST_SLEEP: Duration = Duration::from_millis(2);
/// Reading every thread of a Java program takes longer than a short search. So between two such surveys, only the
/// threads that were active in the last one are read.
const SURVEY_INTERVAL: Duration = Duration::from_millis(50);
/// How often something that cannot be waited for is looked at.
const POLL_INTERVAL: Duration = Duration::from_millis(1);

pub(super) struct WorkClock {
    /// The solver's process, if it has one.
    process: Option<u32>,
    threads: BTreeMap<Thread, Account>,
    last_survey: Option<Instant>,
    started: Instant,
    /// Those of the thread that asks the solver. `None` where the system does not tell them.
    asker_at_start: Option<Times>,
    /// How far the work time was behind the wall clock at the last reading.
    lag: Duration,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Role {
    #[default]
    Solver,
    /// A thread of ours that carries the solver's input or output.
    Pipe,
}

#[derive(Default)]
struct Account {
    role: Role,
    at_start: Times,
    at_last_survey: Times,
    latest: Times,
    is_dormant: bool,
    has_ended: bool,
}

/// The times since the clock was started.
#[derive(Clone, Copy)]
pub(super) struct Reading {
    pub elapsed: Duration,
    pub work: Duration,
    /// How long the solver's busiest thread waited for a processor.
    pub queued: Duration,
}

/// A work time, counted from the start of the clock.
#[derive(Clone, Copy)]
pub(super) struct Deadline(Duration);

impl WorkClock {
    pub fn new(process: Option<u32>) -> Self {
        Self {
            process,
            threads: BTreeMap::new(),
            last_survey: None,
            started: Instant::now(),
            asker_at_start: Times::of_current_thread(),
            lag: Duration::ZERO,
        }
    }

    /// For a process that began after the clock did, so that none of its work is missed.
    #[cfg(feature = "cli")]
    pub fn follow(&mut self, process: u32) {
        self.process = Some(process);
    }

    /// Starts a thread whose waits stop the clock too.
    pub fn spawn(
        &mut self,
        role: Role,
        builder: thread::Builder,
        work: impl FnOnce() + Send + 'static,
    ) -> JoinHandle<()> {
        let (sender, receiver) = channel();
        let handle = builder.spawn(move || {
            let _ = sender.send(Thread::current());
            work();
        });
        if let Ok(Some(thread)) = receiver.recv() {
            self.threads.insert(thread, Account { role, ..Account::default() });
        }
        handle.expect("a thread can be started")
    }

    /// Sets the clock to zero, and gives the deadline at `limit`.
    pub fn start(&mut self, limit: Duration) -> Deadline {
        // The last query may have ended without a reading, and its work must not be charged to this one.
        self.update_active_threads();
        self.threads.retain(|_, account| !account.has_ended);
        for account in self.threads.values_mut() {
            account.at_start = account.latest;
        }
        self.lag = Duration::ZERO;
        self.asker_at_start = Times::of_current_thread();
        self.started = Instant::now();
        Deadline(limit)
    }

    /// The deadline at `limit` from now.
    pub fn deadline_in(&mut self, limit: Duration) -> Deadline {
        Deadline(self.read().work + limit)
    }

    pub fn read(&mut self) -> Reading {
        self.read_at(self.started.elapsed())
    }

    /// The next message. Nothing comes after the deadline, however many messages there are.
    pub fn receive<T>(&mut self, messages: &Receiver<T>, deadline: Deadline) -> Result<T, RecvTimeoutError> {
        while let Some(left) = self.time_left(deadline) {
            match messages.recv_timeout(left) {
                Err(RecvTimeoutError::Timeout) => {}
                result => return result,
            }
        }
        Err(RecvTimeoutError::Timeout)
    }

    /// The first result that `ready` gives within `limit`.
    pub fn wait_until<T>(&mut self, limit: Duration, mut ready: impl FnMut() -> Option<T>) -> Option<T> {
        let deadline = self.deadline_in(limit);
        loop {
            match ready() {
                None if self.time_left(deadline).is_some() => thread::sleep(POLL_INTERVAL),
                result => return result,
            }
        }
    }

    /// The least time on the wall clock until the deadline, or `None` if it has passed.
    fn time_left(&mut self, Deadline(deadline): Deadline) -> Option<Duration> {
        let elapsed = self.started.elapsed();
        if elapsed < deadline + self.lag {
            return Some(deadline + self.lag - elapsed);
        }
        if self.read_at(elapsed).work >= deadline {
            self.let_queued_threads_run();
            if self.read_at(elapsed).work >= deadline {
                return None;
            }
        }
        Some(POLL_INTERVAL)
    }

    /// Linux counts a wait for a processor only when it ends, so waiting threads must run before a timeout is declared.
    fn let_queued_threads_run(&self) {
        if self.asker_at_start.is_none() {
            return;
        }
        for (thread, account) in &self.threads {
            while thread.is_runnable() && thread.times() == Some(account.latest) {
                thread::sleep(POLL_INTERVAL);
            }
        }
    }

    fn read_at(&mut self, elapsed: Duration) -> Reading {
        let asker = match (Times::of_current_thread(), self.asker_at_start) {
            (Some(now), Some(at_start)) => now.since(at_start),
            _ => return Reading { elapsed, work: elapsed, queued: Duration::ZERO },
        };
        self.update_active_threads();
        let mut work = work_time(elapsed, asker, &self.spent());
        // What looks like sleep may be the wait of a thread that was not read.
        let may_have_slept = work > longest_run(&self.spent());
        if may_have_slept || self.last_survey.is_none_or(|last| last.elapsed() > SURVEY_INTERVAL) {
            self.survey();
            // A survey also finds what was done before the start, so it may only lower the time.
            work = work.min(work_time(elapsed, asker, &self.spent()));
        }
        self.lag = elapsed - work;

        let of_solver = self.threads.values().filter(|account| account.role == Role::Solver);
        let busiest = of_solver.map(Account::spent).max_by_key(|times| times.running).unwrap_or_default();
        // A part of a wait may be from before the start.
        let queued = busiest.queued.min(elapsed.saturating_sub(busiest.running));
        Reading { elapsed, work, queued }
    }

    fn spent(&self) -> Vec<Times> {
        self.threads.values().map(Account::spent).collect()
    }

    fn update_active_threads(&mut self) {
        for (thread, account) in self.threads.iter_mut().filter(|(_, account)| !account.is_dormant) {
            account.update(thread);
        }
    }

    /// Finds new threads, and reads them all.
    fn survey(&mut self) {
        if let Some(process) = self.process {
            for thread in Thread::all_under(process) {
                self.threads.entry(thread).or_default();
            }
        }
        for (thread, account) in &mut self.threads {
            account.update(thread);
            account.is_dormant = account.latest == account.at_last_survey;
            account.at_last_survey = account.latest;
        }
        self.last_survey = Some(Instant::now());
    }
}

impl Account {
    fn update(&mut self, thread: &Thread) {
        match thread.times() {
            Some(times) => self.latest = times,
            None => self.has_ended = true,
        }
    }

    fn spent(&self) -> Times {
        self.latest.since(self.at_start)
    }
}

/// The work in `elapsed`, during which the asking thread and the other `threads` spent these times.
///
/// Threads that work side by side also wait side by side, so the sum of their waits is too much to take off. The work
/// is then that of the busiest.
fn work_time(elapsed: Duration, asker: Times, threads: &[Times]) -> Duration {
    let running = longest_run(threads).min(elapsed);
    let queued = asker.queued + threads.iter().map(|times| times.queued).sum::<Duration>();
    let not_queued = elapsed.saturating_sub(queued);
    if not_queued >= running + SHORTEST_SLEEP { not_queued } else { running }
}

fn longest_run(threads: &[Times]) -> Duration {
    threads.iter().map(|times| times.running).max().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// All in microseconds. Each thread is its time running and its time queued.
    fn work(elapsed: u64, asker_queued: u64, threads: &[(u64, u64)]) -> u128 {
        let times = |(running, queued)| Times {
            running: Duration::from_micros(running),
            queued: Duration::from_micros(queued),
        };
        let threads: Vec<Times> = threads.iter().copied().map(times).collect();
        work_time(Duration::from_micros(elapsed), times((0, asker_queued)), &threads).as_micros()
    }

    #[test]
    fn a_quick_answer_costs_its_processor_time_whoever_waited() {
        assert_eq!(work(400, 0, &[(300, 0), (10, 0)]), 300);
        assert_eq!(work(4400, 0, &[(300, 4000), (10, 0)]), 300);
        assert_eq!(work(12_400, 6000, &[(300, 0), (10, 6000)]), 300);
    }

    #[test]
    fn sleep_is_charged_without_the_waits_around_it() {
        assert_eq!(work(20_300, 0, &[(300, 0)]), 20_300);
        assert_eq!(work(29_300, 3000, &[(300, 6000)]), 20_300);
    }

    #[test]
    fn threads_add_up_when_they_take_turns_and_not_when_they_work_side_by_side() {
        assert_eq!(work(60_000, 0, &[(10_000, 20_000); 2]), 20_000);
        assert_eq!(work(30_000, 0, &[(10_000, 20_000); 2]), 10_000);
        assert_eq!(work(10_000, 0, &[(10_000, 0); 2]), 10_000);
    }

    #[test]
    fn a_deadline_comes_in_silence_and_in_a_flood_of_messages() {
        let mut clock = WorkClock::new(None);
        let (sender, messages) = channel();
        let limit = Duration::from_millis(5);
        let deadline = clock.start(limit);
        assert_eq!(clock.receive(&messages, deadline), Err(RecvTimeoutError::Timeout));

        let deadline = clock.start(limit);
        while sender.send(()).is_ok() && clock.receive(&messages, deadline).is_ok() {}
        assert!(clock.read().elapsed >= limit);
    }
}
