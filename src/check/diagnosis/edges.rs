//! Tests for faults at the edge of the grid. Each adds walls outside the grid, which changes no right answer.

use super::outcome::Outcome;
use crate::check::cases::reachable;
use crate::check::examiner::Examiner;
use crate::check::shrink::Case;
use crate::check::trial::Trial;
use crate::grid::{BadSegment, FLOOR, Grid, Point, Query, Size, WALL};
use crate::judge::Verdict;
use crate::solver::padded_to_square;
use crate::util::random::Random;

/// Each broken answer may cost a new process.
const MOST_BROKEN: usize = 8;
/// One could be cured by chance, and a second fault may keep a few from being cured.
const FEWEST_CURED: usize = 2;
const SHARE_CURED: f64 = 0.75;

/// Walls that are added to a case.
struct Cure {
    apply: fn(&Case) -> Case,
    /// The grids on which it is tried.
    sizes: [(u32, u32); 2],
    words: &'static str,
    /// What is ruled out if it does not help.
    fault: &'static str,
}

pub(super) fn mixes_up_width_and_height(examiner: &mut Examiner, failure: &Trial) -> Outcome {
    if failure.is_square() {
        return Outcome::Open;
    }
    let cure = Cure {
        apply: |case| Case { grid: padded_to_square(&case.grid), ..case.clone() },
        sizes: [(9, 6), (6, 9)],
        words: "walls fill the grid out to a square",
        fault: "mixing up the width and the height",
    };
    try_cure(examiner, failure, &cure)
}

pub(super) fn misjudges_the_edge(examiner: &mut Examiner, failure: &Trial) -> Outcome {
    let cure = Cure {
        apply: Case::with_border,
        sizes: [(7, 7), (12, 12)],
        words: "the grid has a border of walls",
        fault: "a fault at the edge of the grid",
    };
    try_cure(examiner, failure, &cure)
}

fn try_cure(examiner: &mut Examiner, failure: &Trial, cure: &Cure) -> Outcome {
    if examiner.hang.is_some() {
        return Outcome::Open;
    }
    let kind = failure.kind();
    let is_cured = |examiner: &mut Examiner, trial: &Trial| {
        let cured = examiner.play_one(&(cure.apply)(&trial.case()));
        !cured.fails_as(kind) && !cured.is_timeout()
    };
    if !is_cured(examiner, failure) {
        // Two timeouts need not have one cause.
        return if failure.is_timeout() { Outcome::Open } else { Outcome::RuledOut(cure.fault) };
    }
    // The two kinds of query are counted apart, since a second fault may spoil all those without a path.
    let probes = [with_a_path(examiner, cure.sizes), walls_across(cure.sizes, false)];
    let Some((cured, broken)) = probes.iter().find_map(|probes| cures_most(examiner, probes, cure)) else {
        return Outcome::Open;
    };
    Outcome::with_shrunk_witness(examiner, std::slice::from_ref(failure), |examiner, trial| {
        (trial.fails_as(kind) && is_cured(examiner, trial))
            .then(|| format!("this failure goes away when {}.", cure.words))
    })
    .confirmed_by(format!("the added walls also removed {cured} of its {broken} failures on other grids."))
}

/// How many broken answers the cure mends and how many there are, if it mends enough.
fn cures_most(examiner: &mut Examiner, probes: &[Case], cure: &Cure) -> Option<(usize, usize)> {
    let mut fails = |case: &Case| is_telling(&examiner.play_one(case));
    let broken: Vec<&Case> = probes.iter().filter(|case| fails(case)).take(MOST_BROKEN).collect();
    let cured = broken.iter().filter(|case| !fails(&(cure.apply)(case))).count();
    (cured >= FEWEST_CURED && cured as f64 >= SHARE_CURED * broken.len() as f64)
        .then_some((cured, broken.len()))
}

/// Any padding raises a cap on rounds that grows with the grid, so a missed goal counts only if it is one step away.
fn is_telling(trial: &Trial) -> bool {
    let is_one_step = trial.query.start.manhattan(trial.query.goal) == 1 && trial.grid.floor() > 20;
    let leaves_the_grid = matches!(trial.bad_segment(), Some((_, BadSegment::Outside)));
    match trial.verdict() {
        Verdict::Crashed | Verdict::Timeout => true,
        Verdict::Illegal | Verdict::Missed => is_one_step || trial.bad_step().is_some() || leaves_the_grid,
        _ => false,
    }
}

fn with_a_path(examiner: &Examiner, sizes: [(u32, u32); 2]) -> Vec<Case> {
    let into_a_corner =
        |size, from| Case::single(Grid::filled(size, FLOOR), Query::new(from, Point::new(0, 0)));
    let mut cases = at_each_edge(sizes, |size| into_a_corner(size, Point::new(1, 0)));
    cases.extend(walls_across(sizes, true));
    let random = &mut Random::new("edges", &[]);
    cases.extend(sizes.into_iter().flat_map(|size| reachable(examiner.check, size, 16, random)));
    cases
}

/// A wall between the ends, which tempts a search to go round it outside the grid. The gap is at its far end.
fn walls_across(sizes: [(u32, u32); 2], has_gap: bool) -> Vec<Case> {
    at_each_edge(sizes, |size| {
        let is_wall = |Point { x, y }| y == 2 && !(has_gap && x == size.width as i32 - 1);
        let grid = Grid::from_fn(size, |cell| if is_wall(cell) { WALL } else { FLOOR });
        Case::single(grid, Query::new(Point::new(0, 0), Point::new(0, 4)))
    })
}

fn at_each_edge(sizes: [(u32, u32); 2], case: impl Fn(Size) -> Case) -> Vec<Case> {
    let cases = sizes.map(|(width, height)| case(Size { width, height }));
    (0..8).flat_map(|symmetry| cases.iter().map(move |case| case.symmetry(symmetry))).collect()
}
