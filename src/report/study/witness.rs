//! The smallest maze on which a defect shows, found by search.

use crate::algorithm::{Algorithm, Pathfinder};
use crate::check::{Case, shrink};
use crate::grid::{FLOOR, Grid, Query, Rules, Size, WALL};
use crate::judge::Judge;
use crate::judge::Verdict;
use crate::notes::{Defect, Defects};
use crate::replay::{Recording, jumps};
use crate::util::random::Random;

/// Shrinking can get stuck, so several failures are shrunk and the least is kept.
const FAILURES: usize = 60;
const ATTEMPTS: usize = 20_000;

/// The search with `defect` alone, beside the search with none. `None` if it does no harm under `rules`.
pub(crate) fn witness(defect: Defect, rules: Rules, seed: u64) -> Option<Recording> {
    let random = &mut Random::new("witness", &[seed]);
    let fails = |case: &Case| shows(defect, rules, case);
    let failures = (0..ATTEMPTS).map(|_| random_case(random)).filter(fails).take(FAILURES);
    let case = failures.map(|case| shrink(case, fails)).min_by_key(Case::complexity)?;
    let mut recording = record(defect, rules, &case);
    (recording.traces[0].name, recording.traces[1].name) = (format!("with {defect}"), "without".into());
    Some(recording)
}

fn record(defect: Defect, rules: Rules, case: &Case) -> Recording {
    let algorithms = [Defects::only(defect), Defects::NONE].map(Algorithm::AstarWith);
    Recording::record(case.grid.clone(), rules, case.query(), &algorithms)
}

fn random_case(random: &mut Random) -> Case {
    let size = Size { width: random.between(1, 7) as u32, height: random.between(1, 7) as u32 };
    let grid = Grid::from_fn(size, |_| if random.percent(25) { WALL } else { FLOOR });
    let mut end = || size.point(random.index(size.cells()));
    Case::single(grid, Query::new(end(), end())).with_open_ends()
}

/// Whether the defect does its own kind of harm on a goal that can be reached, where a picture shows it.
fn shows(defect: Defect, rules: Rules, case: &Case) -> bool {
    let (mut pathfinder, Query { start, goal }) = (Pathfinder::new(&case.grid, rules), case.query());
    let [with, without] = [Defects::only(defect), Defects::NONE]
        .map(|on| pathfinder.find(Algorithm::AstarWith(on), start, goal));
    let judgement = Judge::new(&case.grid, rules).judge(start, goal, with.path());
    let path = with.path().unwrap_or_default();
    match defect {
        _ if judgement.optimum.is_none() => false,
        Defect::ZeroH => with.expansions() > without.expansions(),
        // The repeated cell must be all that differs, and the path must not cover it.
        Defect::Requeue => {
            with.expansions() > without.expansions()
                && with.path() == without.path()
                && matches!(record(defect, rules, case).traces[0].repeated[..], [cell] if !path.contains(&cell))
        }
        // The goal's letter would cover the mark of a landing.
        Defect::PopTrail => jumps(path).any(|(_, [_, landing])| *landing != goal),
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
            assert!(jumps(&traces(Defect::PopTrail)[0].route).next().is_some(), "{moves}");
        }
    }

    #[test]
    fn manhattan_does_no_harm_without_diagonals() {
        assert!(
            witness(Defect::ManhattanH, Rules { moves: crate::Moves::Four, ..Rules::NOTES }, 0).is_none()
        );
    }
}
