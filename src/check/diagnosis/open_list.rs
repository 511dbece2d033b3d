//! Faults that spoil a path here and there: where the search stops, and what it does with a second way to a cell.

use super::searching::with_a_sound_heuristic;
use super::{Cause, Explanation};
use crate::check::examiner::{Examiner, Trial};
use crate::check::mutant::{Estimate, Fault, Mutant};
use crate::check::shrink::Case;
use crate::grid::{FLOOR, Grid, Point, Query, Rules, Size, WALL};
use crate::judge::{Oracle, Verdict, walk};
use crate::search::Board;
use crate::util::random::Random;
use crate::util::words::{count, counted, percent};

const FAULTS: [Fault; 9] = [
    Fault::None,
    Fault::GoalWhenQueued,
    Fault::FirstWay,
    Fault::StaleParent,
    Fault::StalePlace,
    Fault::StaleHeap,
    Fault::StaleCost,
    Fault::LastWay,
    Fault::PreviousStep,
];
const ESTIMATES: [Estimate; 6] = [
    Estimate::Exact,
    Estimate::Euclidean,
    Estimate::Zero,
    Estimate::Chebyshev,
    Estimate::Manhattan,
    Estimate::Squared,
];
/// The rows above a long field, where a lane can pass it by.
const HEADROOM: i32 = 40;

/// For a solver that no trap caught. `has_passed_traps` is false if it timed out in some of them.
pub(super) fn explain(examiner: &mut Examiner, trials: &[&Trial], has_passed_traps: bool) -> Explanation {
    let (rules, long): (_, Vec<&Trial>) =
        (examiner.rules, trials.iter().copied().filter(|trial| !trial.is_right).collect());
    if long.len() >= 12
        && long.iter().all(|trial| optimal_cells(trial) + 1 == trial.path().unwrap_or_default().len())
        && has_passed_traps
    {
        return Cause::EarlyStop.because(format!(
            "all {} of its suboptimal paths are optimal up to their last step.",
            count(long.len())
        ));
    }
    let random = &mut Random::new("fields", &[]);
    let fields: Vec<Trial> = (0..if has_passed_traps { 80 } else { 0 })
        .map(|_| examiner.play_one(&field(examiner.check.terrain, rules, random)))
        .collect();
    let fields: Vec<&Trial> = fields.iter().filter(|trial| trial.verdict() == Verdict::Suboptimal).collect();
    if fields.len() >= 5 && fields.iter().all(|trial| errs_only_in_the_middle(trial)) {
        return Cause::EarlyStop.because(format!(
            "each of its {} suboptimal paths along a narrow grid is two optimal halves that meet in the wrong place.",
            count(fields.len())
        ));
    }
    let is_plausible = |fault, estimate: Estimate| (fault == Fault::None) != estimate.is_admissible(rules);
    let fits = fits(trials, rules, is_plausible);
    let Some(best) = fits
        .iter()
        .rev()
        .max_by(|a, b| a.share.total_cmp(&b.share))
        .filter(|best| best.share >= if has_passed_traps { 0.15 } else { 0.6 })
    else {
        let untested = if has_passed_traps {
            ""
        } else {
            " It was too slow for some of the tests that tell causes apart."
        };
        return Cause::Unknown.because(format!(
            "no known cause explains its {}.{untested}",
            counted(long.len(), "suboptimal path")
        ));
    };
    if matches!(best.mutant.fault, Fault::FirstWay | Fault::StaleParent | Fault::StaleCost) {
        match believes_its_path(examiner, &fields) {
            Some(false) => {
                return Cause::IncompleteUpdate.because(
                    "it passes by a plain lane that is shorter than the path which it returns, so its g is right and its parents are out of date.",
                );
            }
            Some(true) if best.mutant.fault == Fault::StaleParent => {
                return fits
                    .iter()
                    .find(|fit| fit.mutant.fault == Fault::FirstWay)
                    .unwrap_or(best)
                    .explanation(rules);
            }
            _ => {}
        }
    }
    best.explanation(rules)
}

/// A second fault, only where a mutant with both matches the solver far better than any with a poor heuristic alone.
pub(super) fn beside_a_poor_heuristic(trials: &[&Trial], rules: Rules) -> Option<(Explanation, Vec<Trial>)> {
    let fits = fits(trials, rules, |fault, estimate| {
        matches!(fault, Fault::None | Fault::FirstWay) && !estimate.is_admissible(rules)
    });
    let [sound, faulty] = &fits[..] else { return None };
    let mended = Mutant { fault: Fault::None, ..faulty.mutant };
    let is_its_doing = |trial: &&&Trial| {
        !trial.is_right
            && mended.cost(&Board::new(&trial.grid, rules), trial.query) == trial.judgement.optimum
    };
    let shown: Vec<Trial> = trials.iter().filter(is_its_doing).map(|&trial| trial.clone()).collect();
    (faulty.share >= 0.85 && sound.share <= faulty.share - 0.25 && !shown.is_empty())
        .then(|| (faulty.explanation(rules), shown))
}

/// How well a mutant stands in for the solver.
struct Fit {
    mutant: Mutant,
    /// Of the queries that either gets wrong, those on which both pay the same.
    share: f64,
    queries: usize,
}

/// The best mutant for each fault.
fn fits(trials: &[&Trial], rules: Rules, is_plausible: impl Fn(Fault, Estimate) -> bool) -> Vec<Fit> {
    // The trials up to some wrong one are a fair sample, and mutants must be right where the solver is.
    let mut trials: Vec<&Trial> =
        trials.iter().copied().filter(|trial| (6..=400).contains(&trial.grid.size().cells())).collect();
    trials.sort_by_key(|trial| trial.number());
    let end = trials
        .iter()
        .enumerate()
        .filter(|(_, trial)| !trial.is_right)
        .nth(40)
        .map_or(trials.len(), |(place, _)| place);
    let boards = trials[..end].iter().map(|&trial| (Board::new(&trial.grid, rules), trial));
    let (right, wrong): (Vec<_>, Vec<_>) = boards.partition(|(_, trial)| trial.is_right);
    let stride = right.len().div_ceil(900).max(1);
    let agrees = |mutant: &Mutant, (board, trial): &(Board, &Trial)| {
        mutant.cost(board, trial.query) == trial.judgement.cost
    };
    let random = &mut Random::new("mutants", &[]);
    let best = |fault| {
        let mut finalists = Vec::new();
        for estimate in ESTIMATES.into_iter().filter(|&estimate| is_plausible(fault, estimate)) {
            let family = Mutant::family(fault, estimate, 4, random).into_iter();
            let mut scored: Vec<_> = family
                .map(|mutant| (wrong.iter().filter(|asked| agrees(&mutant, asked)).count(), mutant))
                .collect();
            scored.sort_by_key(|(shared, _)| std::cmp::Reverse(*shared));
            finalists.extend(scored.into_iter().take(4).filter(|(shared, _)| *shared > 0));
        }
        let fit = |(shared, mutant): (usize, Mutant)| {
            let queries = wrong.len()
                + stride * right.iter().step_by(stride).filter(|asked| !agrees(&mutant, asked)).count();
            Fit { mutant, share: shared as f64 / queries as f64, queries }
        };
        finalists.into_iter().map(fit).max_by(|a, b| a.share.total_cmp(&b.share))
    };
    FAULTS.into_iter().filter_map(best).collect()
}

impl Fit {
    fn explanation(&self, rules: Rules) -> Explanation {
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
        };
        let explanation = cause.because(format!(
            "of our faulty searches, it is most like one that {fault}. The two pay the same on {} of the {} that either gets wrong.",
            percent(self.share),
            counted(self.queries, "query")
        ));
        match self.mutant.fault {
            Fault::None => with_a_sound_heuristic(explanation, rules),
            Fault::LastWay => {
                explanation.fixed_by("change an open cell's cost and parent only if the new way is cheaper.")
            }
            _ => explanation,
        }
    }
}

/// Long and narrow, so that a local mistake has many chances on one path. The ends are its top corners.
fn field(terrain: bool, rules: Rules, random: &mut Random) -> Case {
    let size = Size { width: 70, height: 9 };
    let query = Query::new(Point::new(0, 0), Point::new(69, 0));
    let draw = || {
        let cell = |_| match random.percent(24) {
            true => WALL,
            false if terrain && random.percent(20) => 2,
            false => FLOOR,
        };
        Case::single(Grid::from_fn(size, cell), query).with_open_ends()
    };
    std::iter::repeat_with(draw)
        .find(|case| Oracle::new(case.grid.clone(), rules).optimum(query).is_some())
        .expect("there is no end to them")
}

/// Offers a lane whose cost lies between the optimum of a field and the solver's path through it. A solver whose g
/// is the cost of that path takes the lane. `None` if no field leaves room for one.
fn believes_its_path(examiner: &mut Examiner, fields: &[&Trial]) -> Option<bool> {
    let rules = examiner.rules;
    let mut offer = |trial: &&Trial| {
        let with_lane = |rise: i32, has_field: bool| {
            let cell = |Point { x, y }| match y - HEADROOM {
                0.. if has_field || [0, 69].contains(&x) && y == HEADROOM => {
                    trial.grid.cell(Point::new(x, y - HEADROOM))
                }
                up if up == -rise && x < 70 || (-rise..0).contains(&up) && [0, 69].contains(&x) => FLOOR,
                _ => WALL,
            };
            let query = Query::new(Point::new(0, HEADROOM), Point::new(69, HEADROOM));
            Case::single(Grid::from_fn(Size { width: 70, height: HEADROOM as u32 + 9 }, cell), query)
        };
        let (paid, optimum) = (trial.judgement.cost()?, trial.judgement.optimal_cost()?);
        let lane = |rise| {
            let case = with_lane(rise, false);
            Some((rise, rules.units().in_steps(Oracle::new(case.grid.clone(), rules).optimum(case.query())?)))
        };
        let (rise, lane) = (2..=HEADROOM)
            .filter_map(lane)
            .find(|&(_, lane)| optimum + 0.5 < lane)
            .filter(|&(_, lane)| lane < paid - 0.9)?;
        let answer = examiner.play_one(&with_lane(rise, true));
        let cost = answer.judgement.cost()?;
        (cost > lane - 0.01).then_some(cost < lane + 0.5)
    };
    let answers: Vec<bool> = fields.iter().filter_map(&mut offer).take(4).collect();
    (!answers.is_empty()).then(|| answers.iter().all(|&takes_the_lane| takes_the_lane))
}

fn is_optimal(trial: &Trial, part: &[Point]) -> bool {
    let ends = Query::new(part[0], part[part.len() - 1]);
    walk(&trial.grid, trial.rules, ends, part).ok()
        == Oracle::new(trial.grid.clone(), trial.rules).optimum(ends)
}

/// How many of a path's first cells are an optimal path.
fn optimal_cells(trial: &Trial) -> usize {
    let path = trial.path().unwrap_or_default();
    (1..=path.len()).collect::<Vec<_>>().partition_point(|&cells| is_optimal(trial, &path[..cells]))
}

fn errs_only_in_the_middle(trial: &Trial) -> bool {
    let path = trial.path().unwrap_or_default();
    let (first, last) = (path.len() * 3 / 10, path.len() * 7 / 10);
    let split = optimal_cells(trial);
    (first..=last + 3).contains(&split) && is_optimal(trial, &path[split..])
}
