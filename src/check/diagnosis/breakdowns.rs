//! Crashes, hangs, missed goals and illegal paths. Most are told apart by changing the case until it works.

use std::collections::HashSet;

use super::{Cause, Explanation};
use crate::check::cases::{reachable, snake};
use crate::check::examiner::{Examiner, Trial, padded_to_square};
use crate::check::shrink::Case;
use crate::grid::{FLOOR, Grid, Point, Query, Rules, Size};
use crate::judge::{BadStep, Flaw, Oracle, Verdict};
use crate::util::random::Random;
use crate::util::words::{count, counted};

/// For a wrong answer other than a long path, which a fresh process gives too.
pub(in crate::check) fn explain(examiner: &mut Examiner, trial: &Trial) -> Explanation {
    if trial.verdict() == Verdict::Timeout {
        return hang(trial);
    }
    if trial.reply.as_ref().is_err_and(|breakdown| breakdown.is_garbled) && !trial.is_cut_off() {
        return Cause::PathFormat.because("what it printed is not `path` and then whole numbers in pairs.");
    }
    if let Some(explanation) = width_for_height(examiner, trial).or_else(|| edges(examiner, trial)) {
        return explanation;
    }
    let explanation = match (trial.bad_step(), trial.judgement.flaw) {
        _ if trial.is_still() => {
            let mut others = ["..../.S../..../....", "##./#S./..."].map(Case::drawn).into_iter();
            others.any(|case| !examiner.play_one(&case).is_right).then(|| {
                Cause::StartIsGoal
                    .because("it fails where the start is the goal. The path is then that one cell.")
            })
        }
        (_, Some(Flaw::Empty)) if trial.is_cut_off() => Some(
            Cause::PathFormat
                .because("it gives a path without cells where there is no path.")
                .fixed_by("answer `none`."),
        ),
        (Some(BadStep::Diagonal | BadStep::Corner), _)
            if trial.verdict_under(Rules::NOTES) != Verdict::Illegal =>
        {
            Some(
                Cause::DifferentRules
                    .because(format!("it takes a diagonal step that --moves {} forbids.", trial.rules.moves)),
            )
        }
        _ if trial.is_cut_off() => {
            Some(Cause::UnreachableGoal.because("there is no path here, and it does not say so."))
        }
        (Some(BadStep::Jumps | BadStep::Stays), _) => jumps(examiner, trial),
        (None, None | Some(Flaw::Empty | Flaw::WrongEnd { .. })) => gives_up(examiner, trial),
        _ => None,
    };
    explanation.unwrap_or_else(|| Cause::Unknown.because("no known cause explains this answer."))
}

/// A start that is walled in is asked about before any other cut-off goal.
pub(in crate::check) fn hang(trial: &Trial) -> Explanation {
    let floor = counted(trial.grid.floor(), "floor cell");
    if trial.is_still() {
        Cause::StartIsGoal.because("it hangs where the start is the goal.")
    } else if trial.rules.neighbours(&trial.grid, trial.query.start).next().is_none() {
        Cause::UnreachableGoal
            .because("it hangs even where the start is walled in, so that nothing is left to search.")
    } else if trial.is_cut_off() {
        Cause::RepeatedExpansion.because(format!("it stops at once where the start is walled in, but with room to move it did not get through {floor}."))
    } else {
        Cause::RepeatedExpansion.because(format!(
            "it did not get through {floor}, so it must come to the same ones again and again."
        ))
    }
}

/// One step along each edge, into each corner.
fn steps_into_corners(size: Size) -> Vec<Case> {
    let along = |goal| Case::single(Grid::filled(size, FLOOR), Query::new(goal, Point::new(0, 0)));
    let cases = [Point::new(1, 0), Point::new(0, 1)].map(along);
    (0..4).flat_map(|symmetry| cases.iter().map(move |case| case.symmetry(symmetry))).collect()
}

/// Words for how many of the cases go wrong as they are, if `cure` makes nearly all of those right. A cap on rounds
/// that grows with the grid is cured by any padding, so a missed goal counts only if it is one step away.
fn cured(
    examiner: &mut Examiner,
    trial: &Trial,
    sizes: &[(u32, u32)],
    cure: fn(&Case) -> Case,
) -> Option<String> {
    let (check, random) = (examiner.check, &mut Random::new("cure", &[]));
    let mut cases: Vec<Case> =
        sizes.iter().flat_map(|&(width, height)| steps_into_corners(Size { width, height })).collect();
    cases.extend(sizes.iter().flat_map(|&sides| reachable(check, sides, 16, random)).chain([trial.case()]));
    let is_telling = |trial: &Trial| {
        let has_walked_badly = matches!(trial.bad_step(), Some(BadStep::Wall | BadStep::Outside));
        let is_one_step = trial.query.start.manhattan(trial.query.goal) == 1 && trial.grid.floor() > 20;
        trial.is_broken() && (has_walked_badly || is_one_step || trial.verdict() == Verdict::Crashed)
    };
    let broken: Vec<&Case> =
        cases.iter().filter(|case| is_telling(&examiner.play_one(case))).take(8).collect();
    let remaining = broken.iter().filter(|case| is_telling(&examiner.play_one(&cure(case)))).count();
    (broken.len() >= 2 && 4 * remaining <= broken.len())
        .then(|| format!("{} of {} queries that it gets wrong", broken.len() - remaining, broken.len()))
}

fn width_for_height(examiner: &mut Examiner, trial: &Trial) -> Option<Explanation> {
    let pad = |case: &Case| Case { grid: padded_to_square(&case.grid), ..case.clone() };
    if trial.is_square() || examiner.play_one(&pad(&trial.case())).kind() == trial.kind() {
        return None;
    }
    let cases = cured(examiner, trial, &[(9, 6), (6, 9)], pad)?;
    Some(
        Cause::SwappedAxes
            .because(format!("filling the grid out to a square with walls mends {cases}, so width and height are mixed up."))
            .fixed_by("the number of rows is the height, and the length of a row the width. Test the row against the first and the column against the second, in the bounds and in every table."),
    )
}

fn edges(examiner: &mut Examiner, trial: &Trial) -> Option<Explanation> {
    if examiner.play_one(&trial.case().with_border()).kind() == trial.kind() {
        return None;
    }
    let cases = cured(examiner, trial, &[(7, 7)], Case::with_border)?;
    Some(Cause::WrongBounds.because(format!("a border of walls round the grid mends {cases}.")))
}

fn gives_up(examiner: &mut Examiner, trial: &Trial) -> Option<Explanation> {
    let (best, _) = Oracle::new(trial.grid.clone(), trial.rules).best_path(trial.query)?;
    // A crash on a short way has some other cause.
    let is_deep = |detail: &str| {
        best.len() > 300 || ["RecursionError", "call stack"].iter().any(|words| detail.contains(words))
    };
    if trial.reply.as_ref().is_err_and(|breakdown| !is_deep(&breakdown.detail)) {
        return None;
    }
    // A cap bites again on a mirror image, or on the longest way that such a grid can hold.
    let others = (1..8).map(|symmetry| trial.case().symmetry(symmetry)).chain([snake(trial.grid.size())]);
    others.filter(|case| *case != trial.case()).find(|case| examiner.play_one(case).is_broken())?;
    let mut nearer = std::iter::successors(Some((best.len() - 1) / 2), |steps| Some(steps / 2))
        .take_while(|&steps| steps > 0);
    let reaches = |&steps: &usize| {
        !examiner.play_one(&Case::single(trial.grid.clone(), Query::new(best[0], best[steps]))).is_broken()
    };
    let evidence = match nearer.find(reaches) {
        Some(steps) => format!("on one grid, it gave no whole path to a goal {} steps away, yet it reached a cell {} along the same way.", count(best.len() - 1), counted(steps, "step")),
        None if !examiner.play_one(&trial.case().with_border().with_border().with_border()).is_broken() => {
            "it gives no whole path here, yet it does once walls make the grid larger, as with a cap on rounds that depends on the size.".into()
        }
        None => return None,
    };
    Some(Cause::GivesUp.because(evidence))
}

fn jumps(examiner: &mut Examiner, trial: &Trial) -> Option<Explanation> {
    let cases = reachable(examiner.check, (9, 9), 30, &mut Random::new("jumps", &[]));
    let trials: Vec<Trial> =
        cases.iter().map(|case| examiner.play_one(case)).chain([trial.clone()]).collect();
    let paths = || trials.iter().filter_map(|trial| Some((trial, trial.path()?)));
    let has_step = |test: fn(u64, u64) -> bool| {
        paths()
            .filter(|(_, path)| path.array_windows().any(|[a, b]| test(a.span(*b).0, a.span(*b).1)))
            .count()
    };
    let (jumping, oblique) =
        (has_step(|dx, dy| dx.max(dy) > 1), has_step(|dx, dy| dx != dy && dx.min(dy) > 0));
    if jumping == 0 {
        Some(Cause::PathFormat.because("it lists a cell twice in a row."))
    } else if paths().all(|(trial, path)| grows_from_the_start(trial, path)) {
        Some(Cause::PopTrail.because(format!(
            "{} of its paths jump, yet each cell on them is next to some earlier one: they read as the cells that a search visited, in order.",
            count(jumping)
        )))
    } else if oblique >= 3 && paths().all(|(trial, path)| is_taut(trial, path)) {
        Some(Cause::AnyAngle.because(format!(
            "{} of its paths are straight lines at any angle between cells that are not neighbours.",
            count(oblique)
        )))
    } else {
        None
    }
}

/// Whether each cell after the start is a step from some earlier one, as in the order of any search.
fn grows_from_the_start(trial: &Trial, path: &[Point]) -> bool {
    let mut seen = HashSet::from([trial.query.start]);
    let touches = |seen: &HashSet<Point>, cell| {
        Rules::NOTES.neighbours(&trial.grid, cell).any(|(next, _)| seen.contains(&next))
    };
    path.iter().all(|&cell| {
        seen.contains(&cell) || trial.grid.is_open(cell) && touches(&seen, cell) && seen.insert(cell)
    })
}

/// Whether it ends at the goal, and measured in straight lines is not much longer than the best way by steps.
fn is_taut(trial: &Trial, path: &[Point]) -> bool {
    let length = |[a, b]: &[Point; 2]| (a.span(*b).0 as f64).hypot(a.span(*b).1 as f64);
    let best = Oracle::new(trial.grid.clone(), Rules::MOVING_AI)
        .optimum(trial.query)
        .map(|cost| Rules::MOVING_AI.units().in_steps(cost));
    path.last() == Some(&trial.query.goal)
        && best.is_some_and(|best| path.array_windows().map(length).sum::<f64>() < 1.3 * best)
}
