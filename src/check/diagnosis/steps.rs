//! Tests for steps that the rules do not allow, and for one that they allow and the search never takes.

use std::collections::HashSet;

use super::outcome::Outcome;
use crate::check::cases::{reachable, scattered};
use crate::check::examiner::Examiner;
use crate::check::trial::Trial;
use crate::grid::{Moves, Point, Rules, Size};
use crate::judge::{BadStep, Oracle, Verdict, walk};
use crate::util::random::Random;
use crate::util::words::count;

/// One or two such paths could be some other fault's by chance.
const ENOUGH: usize = 3;
/// A path of straight lines is seldom much longer than the best one of steps.
const MOST_SLACK: f64 = 1.3;

pub(super) fn repeats_a_cell(examiner: &mut Examiner, failure: &Trial) -> Outcome {
    Outcome::with_shrunk_witness(examiner, std::slice::from_ref(failure), |examiner, trial| {
        let [repeated, _] = trial.cells().array_windows().find(|[from, to]| from == to)?;
        let mut cells = trial.cells().to_vec();
        cells.dedup();
        walk(&trial.grid, trial.rules, trial.query, &cells).ok().filter(|_| !trial.starts_at_goal())?;
        Some(format!("its path is legal, except that it lists {} twice in a row.", examiner.spell(*repeated)))
    })
}

pub(super) fn returns_what_it_visited(examiner: &mut Examiner, failure: &Trial) -> Outcome {
    let goes_astray = failure.bad_step().is_some() || failure.bad_segment().is_some();
    if !goes_astray || failure.is_cut_off() {
        return Outcome::Open;
    }
    let paths = more_paths(examiner);
    let jumping = paths.iter().filter(|trial| trial.jumps()).count();
    if jumping < ENOUGH || !paths.iter().all(grows_from_the_start) {
        return Outcome::Open;
    }
    Outcome::with_shrunk_witness(examiner, &paths, |_, trial| {
        let evidence = "its path jumps, yet each cell on it is next to some earlier one, as in a list of the cells that a search visited.";
        (trial.jumps() && !trial.is_cut_off() && grows_from_the_start(trial)).then(|| evidence.into())
    })
    .confirmed_by(format!("all {} of its paths on other grids grow in that way, and {jumping} of them jump.", paths.len()))
}

pub(super) fn cuts_across_cells(examiner: &mut Examiner, failure: &Trial) -> Outcome {
    if !failure.jumps() || failure.is_cut_off() {
        return Outcome::Open;
    }
    let paths = more_paths(examiner);
    let slanting = paths.iter().filter(|trial| slanting_line(trial).is_some()).count();
    if slanting < ENOUGH || !paths.iter().all(is_taut) {
        return Outcome::Open;
    }
    Outcome::with_shrunk_witness(examiner, &paths, |examiner, trial| {
        let [from, to] = slanting_line(trial).filter(|_| is_taut(trial))?.map(|cell| examiner.spell(cell));
        Some(format!("it goes from {from} to {to} in one line, which follows no row, column or diagonal."))
    })
    .confirmed_by(format!(
        "{slanting} of its {} paths on other grids have such a line, and none makes a detour.",
        paths.len()
    ))
}

pub(super) fn takes_a_forbidden_diagonal(examiner: &mut Examiner, failure: &Trial) -> Outcome {
    let is_such_a_path = |trial: &Trial| {
        matches!(trial.bad_step(), Some(BadStep::Diagonal | BadStep::Corner))
            && trial.verdict_under(Rules::NOTES) != Verdict::Illegal
    };
    if !is_such_a_path(failure) || more_paths(examiner).iter().any(Trial::jumps) {
        return Outcome::Open;
    }
    Outcome::with_shrunk_witness(examiner, std::slice::from_ref(failure), |_, trial| {
        is_such_a_path(trial)
            .then(|| format!("it takes a diagonal step that --moves {} forbids.", trial.rules.moves))
    })
}

/// For a search that spreads by one rule, and traces its path by a looser one.
pub(super) fn never_searches_between_corners(examiner: &mut Examiner, failure: &Trial) -> Outcome {
    let needs_a_gap = |trial: &Trial| {
        let without_gaps = Rules { moves: Moves::Four, ..trial.rules };
        !trial.is_cut_off() && Oracle::new(trial.grid.clone(), without_gaps).optimum(trial.query).is_none()
    };
    let is_missed = |trial: &Trial| trial.verdict() == Verdict::Missed;
    if !is_missed(failure) || !needs_a_gap(failure) {
        return Outcome::Open;
    }
    let random = &mut Random::new("gaps", &[]);
    let cases: Vec<_> =
        (0..300).map(|_| scattered(examiner.check, Size::square(7), random).with_border()).collect();
    let trials = examiner.play_each(&cases);
    if trials.iter().any(|trial| is_missed(trial) != needs_a_gap(trial)) {
        return Outcome::Open;
    }
    Outcome::with_shrunk_witness(examiner, std::slice::from_ref(failure), |_, trial| {
        let evidence =
            "the only way here passes between two walls that touch at a corner, and it finds no path.";
        (is_missed(trial) && needs_a_gap(trial)).then(|| evidence.into())
    })
    .confirmed_by(format!(
        "on {} other grids, it missed exactly the {} goals that lie behind such a gap.",
        count(trials.len()),
        count(trials.iter().filter(|trial| is_missed(trial)).count())
    ))
}

fn more_paths(examiner: &mut Examiner) -> Vec<Trial> {
    let cases = reachable(examiner.check, (9, 9), 30, &mut Random::new("jumps", &[]));
    let mut trials = examiner.play_each(&cases);
    trials.retain(|trial| !trial.cells().is_empty());
    trials
}

fn slanting_line(trial: &Trial) -> Option<[Point; 2]> {
    trial.cells().array_windows().copied().find(|&[from, to]| {
        let (dx, dy) = from.span(to);
        dx != dy && dx.min(dy) > 0
    })
}

/// Whether each cell after the start is a step from some earlier one, as in the order of any search.
fn grows_from_the_start(trial: &Trial) -> bool {
    let mut seen = HashSet::from([trial.query.start]);
    for &cell in trial.cells() {
        let touches = || Rules::NOTES.neighbours(&trial.grid, cell).any(|(next, _)| seen.contains(&next));
        if !(seen.contains(&cell) || trial.grid.is_open(cell) && touches()) {
            return false;
        }
        seen.insert(cell);
    }
    true
}

/// Whether it joins the ends, and measured in straight lines is not much longer than the best way by steps.
fn is_taut(trial: &Trial) -> bool {
    let length = |&[from, to]: &[Point; 2]| (from.span(to).0 as f64).hypot(from.span(to).1 as f64);
    let best = trial.judgement_under(Rules::MOVING_AI).optimal_cost();
    let cells = trial.cells();
    (cells.first(), cells.last()) == (Some(&trial.query.start), Some(&trial.query.goal))
        && best.is_some_and(|best| cells.array_windows().map(length).sum::<f64>() < MOST_SLACK * best)
}
