//! Faults that spoil a path here and there: where the search stops, and what it does with a second way to a cell.

use super::likeness::fits;
use super::{Cause, Explanation};
use crate::check::cases::reachable;
use crate::check::examiner::{Examiner, Trial};
use crate::check::mutant::{Estimate, Fault, Mutant};
use crate::check::shrink::Case;
use crate::grid::{FLOOR, Grid, Point, Query, Rules, Size, WALL};
use crate::judge::{Oracle, Verdict, walk};
use crate::search::Board;
use crate::util::random::Random;
use crate::util::words::{count, counted};

/// The rows above a long field, where a lane can pass it by.
const HEADROOM: i32 = 40;
/// About half of the slips of any fault lie in the middle of a path, so it takes this many to rule out chance.
const MEETINGS: usize = 14;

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
    if fields.len() >= 3 && meets_too_soon(examiner, &fields, random) {
        return Cause::EarlyStop.because(format!(
            "each of {MEETINGS} suboptimal paths along a narrow grid is two optimal halves that meet in the wrong place."
        ));
    }
    // Every fault falls for some catchers. How often it errs on these tells it from the others.
    let middling = reachable(examiner.check, (14, 11), if has_passed_traps { 160 } else { 0 }, random);
    let middling: Vec<Trial> = middling.iter().map(|case| examiner.play_one(case)).collect();
    let fits = fits(trials, &middling, rules, |fault, estimate| is_plausible(fault, estimate, rules));
    let Some(best) = fits.first().filter(|best| best.share >= if has_passed_traps { 0.15 } else { 0.6 })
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

/// A heap that is out of order can fall for any trap, so this is asked before them, and needs a close likeness.
pub(super) fn misused_heap(trials: &[&Trial], rules: Rules) -> Option<Explanation> {
    let is_misuse = |fault| matches!(fault, Fault::ListPop | Fault::ListPush);
    let closest = |is_wanted: &dyn Fn(Fault) -> bool| {
        let is_kept = |fault, estimate| is_wanted(fault) && is_plausible(fault, estimate, rules);
        fits(trials, &[], rules, is_kept)
            .into_iter()
            .next()
            .filter(|fit| is_misuse(fit.mutant.fault) && fit.share >= 0.7)
    };
    // The first is the quicker to rule it out.
    closest(&is_misuse).and_then(|_| closest(&|_| true)).map(|fit| fit.explanation(rules))
}

/// With one fault: in its heuristic, or elsewhere.
fn is_plausible(fault: Fault, estimate: Estimate, rules: Rules) -> bool {
    (fault == Fault::None) != estimate.is_admissible(rules)
}

/// A second fault, only where a mutant with both matches the solver far better than any with a poor heuristic alone.
pub(super) fn beside_a_poor_heuristic(trials: &[&Trial], rules: Rules) -> Option<(Explanation, Vec<Trial>)> {
    let fits = fits(trials, &[], rules, |fault, estimate| {
        matches!(fault, Fault::None | Fault::FirstWay) && !estimate.is_admissible(rules)
    });
    let best = |fault| fits.iter().find(|fit| fit.mutant.fault == fault);
    let (sound, faulty) = (best(Fault::None)?, best(Fault::FirstWay)?);
    let mended = Mutant { fault: Fault::None, ..faulty.mutant };
    let is_its_doing = |trial: &&&Trial| {
        !trial.is_right
            && mended.cost(&Board::new(&trial.grid, rules), trial.query) == trial.judgement.optimum
    };
    let shown: Vec<Trial> = trials.iter().filter(is_its_doing).map(|&trial| trial.clone()).collect();
    let is_far_better = 1.0 - sound.share >= 0.12 + 2.0 * (1.0 - faulty.share);
    (faulty.share >= 0.85 && is_far_better && !shown.is_empty()).then(|| (faulty.explanation(rules), shown))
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
        let with_lane = |rise: i32, is_kept: &dyn Fn(Point) -> bool| {
            let cell = |Point { x, y }| match y - HEADROOM {
                0.. if is_kept(Point::new(x, y - HEADROOM)) || [0, 69].contains(&x) && y == HEADROOM => {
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
            let case = with_lane(rise, &|_| false);
            Some((rise, rules.units().in_steps(Oracle::new(case.grid.clone(), rules).optimum(case.query())?)))
        };
        let (rise, lane) = (2..=HEADROOM)
            .filter_map(lane)
            .find(|&(_, lane)| optimum + 0.5 < lane)
            .filter(|&(_, lane)| lane < paid - 0.9)?;
        // A poor heuristic would shun the lane also where the path is the only other way.
        let path = trial.path()?;
        examiner.play_one(&with_lane(rise, &|cell| path.contains(&cell))).is_right.then_some(())?;
        let answer = examiner.play_one(&with_lane(rise, &|_| true));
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

/// Asks about more fields, until there are enough long paths or one errs elsewhere.
fn meets_too_soon(examiner: &mut Examiner, long: &[&Trial], random: &mut Random) -> bool {
    let (terrain, rules) = (examiner.check.terrain, examiner.rules);
    let more = (0..400).map(|_| examiner.play_one(&field(terrain, rules, random)));
    let all =
        long.iter().copied().cloned().chain(more.filter(|trial| trial.verdict() == Verdict::Suboptimal));
    all.take(MEETINGS).take_while(errs_only_in_the_middle).count() == MEETINGS
}

fn errs_only_in_the_middle(trial: &Trial) -> bool {
    let path = trial.path().unwrap_or_default();
    let (first, last) = (path.len() * 3 / 10, path.len() * 7 / 10);
    let split = optimal_cells(trial).min(last);
    // Where they meet as a cell is queued, the steps on both sides of it may be poor.
    split >= first && is_optimal(trial, &path[split + 1..])
}
