//! The conventions of a function that returns only a length, or that searches only between corners. It cannot be
//! asked for single steps, so its conventions are those under which most of its answers are right.

use std::time::Duration;

use super::reading::{self, Reading};
use crate::check::cases::{in_scope, scattered};
use crate::check::examiner::Examiner;
use crate::check::shrink::Case;
use crate::check::trial::Trial;
use crate::check::{Check, Own};
use crate::grid::{DiagonalCost, Moves, Query, Rules, Size};
use crate::judge::{Judgement, Oracle};
use crate::solver::{Habits, LengthHabits, Scope};
use crate::util::random::Random;

/// Rules that differ only in a diagonal's cost, or in cutting corners, agree on most small grids.
const CASES: usize = 300;
/// Of the function's own time.
const MOST_TIME: Duration = Duration::from_secs(2);
const DIAGONAL_COSTS: [&str; 8] = ["sqrt2", "1", "1.4", "1.41", "1.414", "1.42", "1.5", "2"];
const WALLED_IN: &str = "#####/#S#.#/###.#/#..G#/#####";

/// Leaves the examiner with the function's habits and rules, and gives the trials.
pub(super) fn infer(examiner: &mut Examiner) -> Vec<Trial> {
    let (check, scope) = (examiner.check, examiner.scope());
    examiner.habits = Habits::default();
    let samples: Vec<Case> = reading::samples(check.seed).iter().map(|case| sample(case, scope)).collect();
    let raw = reading::ask(examiner, &samples, false);
    let mut habits = if scope.length_only { Lengths::of(&raw).habits } else { Reading::of(&raw).habits };
    // The corners of a square are the same either way, and glue takes the row first.
    habits.reads_row_first |= scope.corners_only;
    examiner.habits = Habits { empty_is_none: true, partial_is_none: true, ..habits };
    examiner.habits.length.for_no_path = length_for_no_path(examiner);

    let (random, deadline) = (&mut Random::new("agreement", &[check.seed]), examiner.work_time + MOST_TIME);
    let mut trials = Vec::new();
    while trials.len() < CASES && examiner.work_time < deadline {
        let size = Size { width: random.between(3, 9) as u32, height: random.between(3, 9) as u32 };
        trials.push(examiner.play_one(&in_scope(scattered(check, size, random), scope)));
    }
    let right = |rules| trials.iter().filter(|trial| trial.verdict_under(rules).is_right()).count();
    let scored: Vec<(usize, Rules)> = possible_rules(check).map(|rules| (right(rules), rules)).collect();
    let most = scored.iter().map(|&(right, _)| right).max().expect("some rules are possible");
    examiner.equal_rules = scored.iter().filter(|one| one.0 == most).map(|one| one.1).collect();
    examiner.rules = examiner.equal_rules.remove(0);
    trials
}

/// One of [`reading::samples`], without its border if the ends must be corners.
pub(in crate::check) fn sample(case: &Case, scope: Scope) -> Case {
    if scope.corners_only { in_scope(case.without_border(), scope) } else { case.clone() }
}

/// Likeliest first. What the user has asked for is not open.
fn possible_rules(check: Check) -> impl Iterator<Item = Rules> {
    let costs = DIAGONAL_COSTS.map(|cost| cost.parse::<DiagonalCost>().expect("it is a cost"));
    let costs = if check.own.diagonal_cost { costs.to_vec() } else { vec![check.rules.diagonal_cost] };
    let moves = if check.own.moves { Moves::ALL.to_vec() } else { vec![check.rules.moves] };
    moves.into_iter().flat_map(move |moves| {
        let count = if moves == Moves::Four { 1 } else { costs.len() };
        costs.clone().into_iter().take(count).map(move |cost| Rules::new(moves, cost))
    })
}

/// A number such as 9999, which is too large to be meant as a length on a tiny grid.
fn length_for_no_path(examiner: &mut Examiner) -> Option<f64> {
    let case = sample(&Case::drawn(WALLED_IN), examiner.scope());
    let as_written = Habits { length: LengthHabits::default(), ..examiner.habits };
    let length = examiner.with_habits(as_written, |examiner| examiner.play_one(&case).length());
    length.filter(|&length| length > case.grid.size().cells() as f64)
}

/// The way of reading some lengths that makes most of them right.
pub(in crate::check) struct Lengths {
    pub habits: Habits,
    pub right: usize,
}

impl Lengths {
    /// The trials are of [`sample`]s, and must have been asked and read with no habits.
    pub fn of(trials: &[Trial]) -> Self {
        let any_rules = Check::new().leaving(Own { habits: true, moves: true, diagonal_cost: true });
        let mut best = Self { habits: Habits::default(), right: 0 };
        for (reads_row_first, rules) in [true, false]
            .into_iter()
            .flat_map(|axes| possible_rules(any_rules).map(move |rules| (axes, rules)))
        {
            let axes = Habits { reads_row_first, writes_row_first: reads_row_first, ..Habits::default() };
            let queries: Vec<Query> = trials.iter().map(|trial| axes.query(trial.query)).collect();
            let optima: Vec<_> = std::iter::zip(trials, &queries)
                .map(|(trial, &query)| Oracle::new(trial.grid.clone(), rules).optimum(query))
                .collect();
            for length in LengthHabits::ALL {
                let is_right = |&place: &usize| {
                    let trial = &trials[place];
                    let read = trial.length().and_then(|raw| length.read(raw, &trial.grid, queries[place]));
                    read.is_some_and(|read| {
                        Judgement::of_length(read, rules, optima[place]).verdict.is_right()
                    })
                };
                let right = (0..trials.len()).filter(is_right).count();
                if right > best.right {
                    best = Self { habits: Habits { length, ..axes }, right };
                }
            }
        }
        best
    }
}
