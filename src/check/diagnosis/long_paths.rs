//! Paths that are legal but too long, and what can be said of any one of them.

use std::cell::OnceCell;

use super::outcome::Outcome;
use super::prediction::{Prediction, predict};
use crate::check::Promise;
use crate::check::examiner::Examiner;
use crate::check::trial::Trial;
use crate::grid::{Point, Query};
use crate::judge::walk;
use crate::util::words::trimmed;

pub(in crate::check) struct LongPaths {
    pub(super) long: Vec<Trial>,
    /// The legal paths that are not too long.
    pub(super) right: Vec<Trial>,
    /// Several entries of the table need it, and it takes a second or two.
    prediction: OnceCell<Option<Prediction>>,
}

impl LongPaths {
    pub fn new(long: Vec<Trial>, right: Vec<Trial>) -> Self {
        Self { long, right, prediction: OnceCell::new() }
    }

    pub(super) fn all(&self) -> impl Iterator<Item = &Trial> {
        self.long.iter().chain(&self.right)
    }

    pub(super) fn prediction(&self, examiner: &mut Examiner) -> Option<&Prediction> {
        self.prediction.get_or_init(|| predict(examiner, &self.long, &self.right)).as_ref()
    }

    /// For a cause that leaves no mark of its own on a small grid.
    pub(super) fn shown_by_any(&self, examiner: &mut Examiner) -> Outcome {
        Outcome::with_shrunk_witness(examiner, &self.long, first_loss)
    }
}

/// The tests of long paths expect shortest ones of a sound solver, so under a looser promise they rule nothing out.
pub(super) fn ruled_out(examiner: &Examiner, fault: &'static str) -> Outcome {
    if examiner.check.promise == Promise::Optimal { Outcome::RuledOut(fault) } else { Outcome::Open }
}

/// Where the path first costs more than it need.
pub(super) fn first_loss(examiner: &mut Examiner, trial: &Trial) -> Option<String> {
    if !trial.is_too_long() || trial.path().is_none() || trial.rules.moves.is_any_angle() {
        return None;
    }
    let part = &trial.cells()[..=optimal_cells(trial)];
    let (ends, units) = (ends_of(part), trial.rules.units());
    let [paid, least] = [walk(&trial.grid, trial.rules, ends, part).ok()?, trial.oracle().optimum(ends)?];
    Some(format!(
        "its path reaches {} at a cost of {}, where {} is possible.",
        examiner.spell(ends.goal),
        trimmed(units.in_steps(paid), 2),
        trimmed(units.in_steps(least), 2)
    ))
}

/// How many of a legal path's first cells are a shortest path.
pub(super) fn optimal_cells(trial: &Trial) -> usize {
    let path = trial.cells();
    (1..=path.len()).collect::<Vec<_>>().partition_point(|&cells| is_optimal(trial, &path[..cells]))
}

pub(super) fn is_optimal(trial: &Trial, part: &[Point]) -> bool {
    walk(&trial.grid, trial.rules, ends_of(part), part).ok() == trial.oracle().optimum(ends_of(part))
}

fn ends_of(part: &[Point]) -> Query {
    Query::new(part[0], part[part.len() - 1])
}
