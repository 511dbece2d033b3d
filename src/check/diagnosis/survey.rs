//! More answers to diagnose from, each the first on its map, within a time limit.

use std::time::{Duration, Instant};

use crate::check::cases::scattered;
use crate::check::examiner::{Examiner, Trial};
use crate::grid::Size;
use crate::judge::{Oracle, Verdict};
use crate::util::random::Random;

const BUDGET: Duration = Duration::from_millis(1500);
/// Each costs a new process.
const MOST_BREAKDOWNS: usize = 12;

/// Square grids, and then others.
pub(super) fn small_grids(examiner: &mut Examiner, only_reachable: bool) -> Vec<Trial> {
    let square = |random: &mut Random| [random.between(3, 14); 2];
    let oblong = |random: &mut Random| [random.between(2, 14), random.between(2, 14)];
    let mut trials = survey(examiner, 700, only_reachable, square);
    trials.extend(survey(examiner, 900, only_reachable, oblong));
    trials
}

/// Long and narrow, so that a local mistake is made many times on one path.
pub(super) fn long_grids(examiner: &mut Examiner) -> Vec<Trial> {
    survey(examiner, 250, true, |random| [random.between(90, 140), random.between(6, 10)])
}

fn survey(
    examiner: &mut Examiner,
    queries: usize,
    only_reachable: bool,
    sides: impl Fn(&mut Random) -> [i32; 2],
) -> Vec<Trial> {
    let (check, mut trials, mut breakdowns) = (examiner.check, Vec::new(), 0);
    let (random, clock) = (&mut Random::new("survey", &[check.seed, queries as u64]), Instant::now());
    while trials.len() < queries && breakdowns < MOST_BREAKDOWNS && !examiner.is_stuck() {
        // A solver that is slow to start has spent the budget before it has said anything.
        if clock.elapsed() > BUDGET * if trials.len() < 100 { 3 } else { 1 } {
            break;
        }
        let [width, height] = sides(random).map(|side| side as u32);
        let case = scattered(check, Size { width, height }, random);
        let is_cut_off = Oracle::new(case.grid.clone(), check.rules).optimum(case.query()).is_none();
        // Cut-off goals come last, since a solver may break down on every one.
        if !is_cut_off || !only_reachable && trials.len() > queries / 2 {
            let trial = examiner.play(&[case]);
            breakdowns += usize::from(trial.reply.is_err())
                * if trial.judgement.verdict == Verdict::Timeout { 3 } else { 1 };
            trials.push(trial);
        }
    }
    trials
}
