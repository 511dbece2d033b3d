//! Which of our own faulty searches a solver is most like.

use super::searching::with_a_sound_heuristic;
use super::{Cause, Explanation};
use crate::check::examiner::Trial;
use crate::check::mutant::{Estimate, Fault, Mutant};
use crate::grid::Rules;
use crate::search::Board;
use crate::util::random::Random;
use crate::util::words::{counted, percent};

const FAULTS: [Fault; 12] = [
    Fault::None,
    Fault::GoalWhenQueued,
    Fault::FirstWay,
    Fault::StaleParent,
    Fault::StalePlace,
    Fault::StaleHeap,
    Fault::StaleCost,
    Fault::LastWay,
    Fault::PreviousStep,
    Fault::ParentsEstimate,
    Fault::ListPop,
    Fault::ListPush,
];
const ESTIMATES: [Estimate; 6] = [
    Estimate::Exact,
    Estimate::Euclidean,
    Estimate::Zero,
    Estimate::Chebyshev,
    Estimate::Manhattan,
    Estimate::Squared,
];

/// How many of the likeliest mutants are tuned, and how many changes each is offered.
const TUNED: (usize, usize) = (6, 70);

/// How well a mutant stands in for the solver.
#[derive(Clone)]
pub(super) struct Fit {
    pub mutant: Mutant,
    /// Of the queries that either gets wrong, those on which both pay the same.
    pub share: f64,
    queries: usize,
    /// The logarithm of a rough chance that it would give the solver's answers.
    likelihood: f64,
    /// For each wrong answer, the share of mutants with this fault and heuristic that give it.
    kin: Vec<f64>,
}

/// Some of a solver's legal answers.
struct Sample<'a> {
    right: Vec<(Board, &'a Trial)>,
    wrong: Vec<(Board, &'a Trial)>,
}

/// Likeliest first. All of `fresh` are used, and an even part of `trials`.
pub(super) fn fits(
    trials: &[&Trial],
    fresh: &[Trial],
    rules: Rules,
    is_plausible: impl Fn(Fault, Estimate) -> bool,
) -> Vec<Fit> {
    let [right, wrong] = [(true, 240), (false, 60)].map(|(is_right, most)| {
        let is_fit = |trial: &&Trial| {
            trial.is_right == is_right
                && trial.judgement.cost.is_some()
                && (6..=400).contains(&trial.grid.size().cells())
        };
        let trials: Vec<&Trial> = trials.iter().copied().filter(is_fit).collect();
        let part = trials.iter().copied().step_by(trials.len().div_ceil(most).max(1));
        part.chain(fresh.iter().filter(is_fit)).map(|trial| (Board::new(&trial.grid, rules), trial)).collect()
    });
    let (sample, random) = (Sample { right, wrong }, &mut Random::new("mutants", &[]));
    let kinds = FAULTS.into_iter().flat_map(|fault| ESTIMATES.map(|estimate| (fault, estimate)));
    let families = kinds.filter(|&(fault, estimate)| is_plausible(fault, estimate));
    let mut fits: Vec<Fit> = families
        .filter_map(|(fault, estimate)| sample.best_of(&Mutant::family(fault, estimate, 4, random)))
        .collect();
    let sort = |fits: &mut [Fit]| fits.sort_by(|a, b| b.likelihood.total_cmp(&a.likelihood));
    sort(&mut fits);
    for fit in fits.iter_mut().take(TUNED.0) {
        for _ in 0..if fit.share < 1.0 { TUNED.1 } else { 0 } {
            if let Some(better) = sample.fit(fit.mutant.varied(random), &fit.kin, fit.likelihood) {
                *fit = better;
            }
        }
    }
    sort(&mut fits);
    fits
}

fn agrees(mutant: &Mutant, (board, trial): &(Board, &Trial)) -> bool {
    mutant.cost(board, trial.query) == trial.judgement.cost
}

impl Sample<'_> {
    fn best_of(&self, family: &[Mutant]) -> Option<Fit> {
        let (mut kin, mut ranked) = (vec![0.0; self.wrong.len()], Vec::new());
        for mutant in family {
            let agreed = self.wrong.iter().zip(&mut kin).filter(|(asked, _)| agrees(mutant, asked));
            ranked.push((
                agreed.fold(0, |count, (_, kin)| {
                    *kin += 1.0 / family.len() as f64;
                    count + 1
                }),
                *mutant,
            ));
        }
        ranked.sort_by_key(|(shared, _)| std::cmp::Reverse(*shared));
        let finalists = ranked.into_iter().take(3).filter(|(shared, _)| *shared > 0);
        finalists.fold(None, |best: Option<Fit>, (_, mutant)| {
            self.fit(mutant, &kin, best.as_ref().map_or(f64::MIN, |best| best.likelihood)).or(best)
        })
    }

    /// `None` as soon as its likelihood is under `least`.
    fn fit(&self, mutant: Mutant, kin: &[f64], least: f64) -> Option<Fit> {
        let (mut likelihood, mut shared, mut queries) = (0.0, 0, self.wrong.len());
        let mut pay = |chance: f64| {
            likelihood += chance.ln();
            (likelihood >= least).then_some(())
        };
        for (asked, kin) in self.wrong.iter().zip(kin) {
            match agrees(&mutant, asked) {
                true => shared += 1,
                // Another order of ties explains many a difference, but not an answer that no order gives.
                false => pay(0.01 + 0.4 * kin.sqrt())?,
            }
        }
        for _ in self.right.iter().filter(|asked| !agrees(&mutant, asked)) {
            queries += 1;
            pay(0.25)?;
        }
        Some(Fit {
            mutant,
            share: f64::from(shared) / queries as f64,
            queries,
            likelihood,
            kin: kin.to_vec(),
        })
    }
}

impl Fit {
    pub fn explanation(&self, rules: Rules) -> Explanation {
        let (cause, fault) = match self.mutant.fault {
            Fault::None => (Cause::OverestimatingHeuristic, "has a heuristic that can overestimate"),
            Fault::GoalWhenQueued => (Cause::EarlyStop, "stops when the goal is queued"),
            Fault::FirstWay => {
                (Cause::ClosedTooEarly, "keeps the first way to an open cell and ignores a cheaper one")
            }
            Fault::LastWay => {
                (Cause::ClosedTooEarly, "lets the latest way to an open cell replace a cheaper one")
            }
            Fault::StalePlace | Fault::StaleHeap => {
                (Cause::IncompleteUpdate, "lowers an open cell's g but leaves its place in the queue")
            }
            Fault::StaleParent => (Cause::IncompleteUpdate, "lowers an open cell's g but leaves its parent"),
            Fault::StaleCost => {
                (Cause::IncompleteUpdate, "gives an open cell a better parent but leaves its g")
            }
            Fault::PreviousStep => (Cause::WrongStepCost, "charges each step the price of the step before"),
            Fault::ParentsEstimate => (
                Cause::OverestimatingHeuristic,
                "takes h from the cell that it expands, so that h can be a step too large",
            ),
            Fault::ListPop => (
                Cause::ClosedTooEarly,
                "pushes to a heap but pops it as a list, so that cells are closed out of order",
            ),
            Fault::ListPush => (
                Cause::ClosedTooEarly,
                "pops a heap but appends to it as a list, so that cells are closed out of order",
            ),
        };
        let explanation = cause.because(format!(
            "of our faulty searches, it is most like one that {fault}. The two pay the same on {} of {} that either gets wrong.",
            percent(self.share),
            counted(self.queries, "query")
        ));
        match self.mutant.fault {
            Fault::None => with_a_sound_heuristic(explanation, rules),
            Fault::LastWay => {
                explanation.fixed_by("change an open cell's cost and parent only if the new way is cheaper.")
            }
            Fault::ParentsEstimate => {
                explanation.fixed_by("compute h from the neighbour, not from the cell that was popped.")
            }
            Fault::ListPop | Fault::ListPush => explanation.fixed_by(
                "add to the open list only with the heap's push, and take from it only with the heap's pop.",
            ),
            _ => explanation,
        }
    }
}
