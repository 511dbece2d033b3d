//! The smallest maze on which a defect shows, found by search.

use crate::algorithm::{Algorithm, Pathfinder};
use crate::check::{Case, shrink};
use crate::grid::{FLOOR, Grid, Query, Rules, Size, WALL};
use crate::judge::{Judge, Verdict};
use crate::notes::{Defect, Defects};
use crate::replay::Recording;
use crate::util::random::Random;

/// Shrinking can get stuck, so several failures are shrunk and the least is kept.
const FAILURES: usize = 60;
/// The random cases that are tried before a defect is taken to do no harm.
const ATTEMPTS: usize = 20_000;
/// A random case has sides up to this length, and about this percentage of walls.
const LONGEST_SIDE: i32 = 7;
const WALL_PERCENT: u64 = 25;

/// The search with `defect` alone, beside the search with none. `None` if it does no harm under `rules`.
pub(crate) fn witness(defect: Defect, rules: Rules, seed: u64) -> Option<Recording> {
    let random = &mut Random::new("witness", &[seed]);
    let fails = |case: &Case| shows(defect, rules, case);
    let failures = (0..ATTEMPTS).map(|_| random_case(random)).filter(fails).take(FAILURES);
    let case = failures.map(|case| shrink(case, fails)).min_by_key(Case::complexity)?;
    let mut recording = record(defect, rules, &case);
    recording.traces[0].name = format!("with {defect}");
    recording.traces[1].name = "without".into();
    Some(recording)
}

/// The first trace is of the search with `defect`, and the second of the search without it.
fn record(defect: Defect, rules: Rules, case: &Case) -> Recording {
    let algorithms = [Defects::only(defect), Defects::NONE].map(Algorithm::AstarWith);
    Recording::record(case.grid.clone(), rules, case.query(), &algorithms)
}

fn random_case(random: &mut Random) -> Case {
    let size = Size {
        width: random.between(1, LONGEST_SIDE) as u32,
        height: random.between(1, LONGEST_SIDE) as u32,
    };
    let grid = Grid::from_fn(size, |_| if random.percent(WALL_PERCENT) { WALL } else { FLOOR });
    let mut end = || size.point(random.index(size.cells()));
    Case::single(grid, Query::new(end(), end())).with_open_ends()
}

/// Whether the defect does its own kind of harm on a goal that can be reached, where a picture shows it.
fn shows(defect: Defect, rules: Rules, case: &Case) -> bool {
    let Query { start, goal } = case.query();
    let mut pathfinder = Pathfinder::new(&case.grid, rules);
    let with = pathfinder.find(Algorithm::AstarWith(Defects::only(defect)), start, goal);
    let without = pathfinder.find(Algorithm::AstarWith(Defects::NONE), start, goal);
    let judgement = Judge::new(&case.grid, rules).judge(start, goal, with.path());
    if judgement.optimum.is_none() {
        return false;
    }
    let path = with.path().unwrap_or_default();
    let expands_more = with.expansions() > without.expansions();
    match defect {
        Defect::ZeroH => expands_more,
        // One repeated cell must be all that differs, and the path must not cover it.
        Defect::Requeue => {
            let repeats_one_cell_off_the_path = || match record(defect, rules, case).traces[0].repeated[..] {
                [cell] => !path.contains(&cell),
                _ => false,
            };
            expands_more && with.path() == without.path() && repeats_one_cell_off_the_path()
        }
        // A teleport must land elsewhere than on the goal, whose letter would cover its mark.
        Defect::PopTrail => path.array_windows().any(|&[from, to]| from.chebyshev(to) > 1 && to != goal),
        _ => judgement.verdict != Verdict::Optimal,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_witness_is_tiny_fails_with_its_defect_and_passes_without() {
        for (defect, most_cells, verdict) in [
            (Defect::ZeroH, 3, Verdict::Optimal),
            (Defect::StraightG, 8, Verdict::Suboptimal),
            (Defect::ManhattanH, 12, Verdict::Suboptimal),
            (Defect::Requeue, 15, Verdict::Optimal),
            (Defect::PopTrail, 12, Verdict::Illegal),
            (Defect::MaxHeap, 6, Verdict::Suboptimal),
        ] {
            for seed in 0..5 {
                let Recording { grid, traces, .. } = witness(defect, Rules::NOTES, seed).unwrap();
                assert!(grid.size().cells() <= most_cells, "{defect}\n{grid}");
                assert_eq!(
                    [traces[0].judgement.verdict, traces[1].judgement.verdict],
                    [verdict, Verdict::Optimal]
                );
                assert!(verdict != Verdict::Optimal || traces[0].expansions > traces[1].expansions);
            }
        }
    }

    #[test]
    fn under_every_move_rule_requeue_shows_its_cell_and_pop_trail_a_teleport() {
        for &moves in crate::Moves::ALL {
            let traces = |defect| witness(defect, Rules { moves, ..Rules::NOTES }, 0).unwrap().traces;
            let requeue = traces(Defect::Requeue);
            assert_eq!([requeue[0].repeated.len(), requeue[1].repeated.len()], [1, 0], "{moves}");
            assert_eq!(requeue[0].path, requeue[1].path, "{moves}");
            let route = &traces(Defect::PopTrail)[0].route;
            assert!(route.array_windows().any(|[from, to]| from.distance(*to) >= 2.0), "{moves}");
        }
    }

    #[test]
    fn manhattan_does_no_harm_without_diagonals() {
        assert!(
            witness(Defect::ManhattanH, Rules { moves: crate::Moves::Four, ..Rules::NOTES }, 0).is_none()
        );
    }
}
