//! Faults of the search itself.

use super::conventions::{all_fit, is_cheapest};
use super::{Cause, Finding, survey};
use crate::check::examiner::{Examiner, Trial};
use crate::check::traps::{self, Trap};
use crate::grid::{Moves, Point, Query, Rules};
use crate::judge::{BadStep, Flaw, Oracle, Verdict, walk};
use crate::util::words::{count, trimmed};

/// Whether each cell after the start is a step from some earlier one, as in the order of any search.
fn grows_from_the_start(trial: &Trial, rules: Rules) -> bool {
    let mut seen = std::collections::HashSet::from([trial.query.start]);
    trial.path().is_some_and(|path| {
        let touches = |seen: &std::collections::HashSet<Point>, cell| {
            rules.neighbours(&trial.grid, cell).any(|(next, _)| seen.contains(&next))
        };
        path.iter().all(|&cell| {
            seen.contains(&cell) || trial.grid.is_open(cell) && touches(&seen, cell) && seen.insert(cell)
        })
    })
}

pub(super) fn pop_trail(wrong: &[&Trial], rules: Rules) -> Option<Finding> {
    let reachable = || wrong.iter().filter(|trial| trial.judgement.optimum.is_some());
    let jumps = reachable()
        .filter(|trial| matches!(trial.judgement.flaw, Some(Flaw::Step { why: BadStep::Jumps, .. })))
        .count();
    let evidence = format!(
        "{} of its paths jump, yet each cell on them is next to some earlier one: they read as the cells that a search visited, in order.",
        count(jumps)
    );
    (jumps >= 3 && reachable().all(|trial| grows_from_the_start(trial, rules)))
        .then(|| Cause::PopTrail.because(evidence))
}

/// For a solver whose paths are legal but too long.
pub(super) fn long_paths(examiner: &mut Examiner, trials: &[Trial]) -> Option<Finding> {
    let wrong = || trials.iter().filter(|trial| !trial.is_right() && trial.judgement.optimum.is_some());
    if wrong().next().is_none() || wrong().any(|trial| trial.judgement.verdict != Verdict::Suboptimal) {
        return None;
    }
    let rules = examiner.check.rules;
    if sums_its_estimates(trials, rules) {
        return Some(Cause::CostNotAccumulated.because("each of its paths is the cheapest if h is added to the cost at every step, as when g is taken from the popped f."));
    }
    let winding = "it follows a winding corridor that merely stays near the ends, so the length so far counts for nothing";
    let open = "it goes far wrong on a grid with no walls, where a poor heuristic or an early stop would cost next to nothing";
    let lure = "of two separate corridors it takes the longer, which heads for the goal at once, yet it is not led down a winding one";
    let mut tests = vec![
        (traps::winding(), Cause::CostNotAccumulated, winding),
        (traps::open_field(), Cause::CostNotAccumulated, open),
        (traps::diagonal_lure(), Cause::OverestimatingHeuristic, lure),
        (traps::straight_lure(), Cause::OverestimatingHeuristic, lure),
        (traps::oblique_lure(200), Cause::OverestimatingHeuristic, lure),
    ];
    if examiner.check.terrain {
        tests.push((traps::heavy_lure(false), Cause::CostNotAccumulated, "it takes any detour to shun one heavy cell beside the goal, so the cost so far counts for nothing"));
        tests.push((
            traps::heavy_lure(true),
            Cause::OverestimatingHeuristic,
            "it shuns a heavy cell only when that is far from the goal, as if terrain scaled h",
        ));
    }
    for (trap, cause, words) in tests {
        if let Some(costs) = falls_for(examiner, trap) {
            return Some(cause.because(format!("{words} ({costs}).")));
        }
    }
    let long = survey::long_grids(examiner);
    local_fault(
        &wrong()
            .chain(&long)
            .filter(|trial| trial.judgement.verdict == Verdict::Suboptimal)
            .collect::<Vec<_>>(),
        rules,
    )
}

/// The two costs, if the solver takes the long way both as the trap is and upside down.
fn falls_for(examiner: &mut Examiner, trap: Trap) -> Option<String> {
    let units = examiner.check.rules.units();
    let mut costs = trap.both_ways().into_iter().map(|trap| {
        let trial = (!examiner.is_stuck()).then(|| examiner.play(std::slice::from_ref(&trap.case)))?;
        let (cost, optimum) =
            (units.in_steps(trial.judgement.cost?), units.in_steps(trial.judgement.optimum?));
        trap.catches(trial.path()?, cost - optimum)
            .then(|| format!("cost {} where {} is possible", trimmed(cost, 1), trimmed(optimum, 1)))
    });
    costs.next()?.and_then(|_| costs.next()?)
}

fn sums_its_estimates(trials: &[Trial], rules: Rules) -> bool {
    let diagonal = if rules.moves == Moves::Four { 2.0 } else { rules.diagonal_cost.value() };
    let estimates: [&dyn Fn(f64, f64) -> f64; 4] =
        [&|dx, dy| dx.max(dy) + (diagonal - 1.0) * dx.min(dy), &f64::hypot, &f64::max, &|dx, dy| dx + dy];
    estimates.into_iter().any(|estimate| {
        all_fit(trials, |trial| {
            is_cheapest(trial, rules, |_, to, length| {
                let (dx, dy) = to.span(trial.query.goal);
                length * f64::from(trial.grid.cell(to)) + estimate(dx as f64, dy as f64)
            })
        })
    })
}

/// An early stop spoils a path in one place. Closing too early does so anywhere, and often.
fn local_fault(long: &[&Trial], rules: Rules) -> Option<Finding> {
    let shapes: Vec<Shape> = long.iter().map(|trial| shape(trial, rules)).collect();
    let (all, scattered) =
        (count(long.len()), shapes.iter().filter(|&&shape| shape == Shape::SeveralPlaces).count());
    let on_long_grids = long.iter().filter(|trial| trial.grid.width() > 50).count();
    match scattered {
        _ if long.len() < 4 => None,
        0 if shapes.iter().all(|&shape| shape == Shape::LastStep) => Some(Cause::EarlyStop.because(format!("all {all} of its suboptimal paths are optimal up to their last step."))),
        0 if on_long_grids >= 5 => Some(Cause::EarlyStop.because(format!("each of its {all} suboptimal paths, however far it goes, is two optimal halves that meet in the wrong place."))),
        _ if long.iter().all(|trial| has_no_shortcut(trial, rules)) => Some(Cause::ClosedTooEarly.because(format!(
            "it chooses rightly between separate corridors, so g and h seem sound. Where ways merge it keeps the first: in {all} suboptimal paths, each cell follows the first path cell that touches it."
        ))),
        _ => None,
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Shape {
    LastStep,
    OnePlace,
    SeveralPlaces,
}

/// Where a legal path that is too long goes wrong.
fn shape(trial: &Trial, rules: Rules) -> Shape {
    let (path, mut judge) = (trial.path().unwrap_or_default(), Oracle::new(trial.grid.clone(), rules));
    let mut is_optimal = |part: &[Point]| {
        let ends = Query::new(part[0], part[part.len() - 1]);
        walk(&trial.grid, rules, ends, part).ok() == judge.optimum(ends)
    };
    let optimal_cells =
        (1..=path.len()).collect::<Vec<_>>().partition_point(|&cells| is_optimal(&path[..cells]));
    match &path[optimal_cells..] {
        [] | [_] => Shape::LastStep,
        rest if is_optimal(rest) => Shape::OnePlace,
        _ => Shape::SeveralPlaces,
    }
}

/// A cell's first finder is expanded before any later cell of the path, so no earlier one can touch it.
fn has_no_shortcut(trial: &Trial, rules: Rules) -> bool {
    let path = trial.path().unwrap_or_default();
    let touches = |from: Point, to: Point| {
        from.span(to).0.max(from.span(to).1) <= 1 && rules.allows(&trial.grid, from, to)
    };
    (2..path.len()).all(|place| !path[..place - 1].iter().any(|&earlier| touches(earlier, path[place])))
}
