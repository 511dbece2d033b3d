//! The check, in-process. `tests/solvers` has a wider suite of programs.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::Duration;

use mazebench::{Algorithm, Cause, Check, Grid, Moves, Pathfinder, Point, Rules, Solver, Verdict};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Bug {
    None,
    Manhattan,
    Weighted,
    Squared,
    WrongOctile,
    ShortMemory,
    FirstParent,
    GoalWhenQueued,
    StepAsG,
    FAsG,
    Pops,
    Backwards,
    OneSide,
    KeptClosed,
    PanicsWithoutPath,
    CutsCorners,
}

/// An A* in thousandths of a step, with one bug and one of two tie orders.
#[derive(Clone)]
struct Astar {
    bug: Bug,
    newest_first: bool,
    closed: HashSet<Point>,
}

impl Solver for Astar {
    fn load(&mut self, _: &Grid, _: Rules) {
        self.closed.clear();
    }

    fn solve(&mut self, grid: &Grid, rules: Rules, start: Point, goal: Point) -> Option<Vec<Point>> {
        let bug = self.bug;
        let rules =
            if bug == Bug::CutsCorners { Rules::new(Moves::EightCut, rules.diagonal_cost()) } else { rules };
        let h = |cell: Point| {
            let (dx, dy) = (i64::from(cell.x - goal.x).abs(), i64::from(cell.y - goal.y).abs());
            match bug {
                Bug::GoalWhenQueued => 0,
                Bug::Manhattan => 1000 * (dx + dy),
                Bug::Squared => 1000 * (dx * dx + dy * dy),
                Bug::WrongOctile => 1000 * dx.max(dy) + 500 * dx.min(dy),
                Bug::Weighted => 2000 * dx.max(dy) + 800 * dx.min(dy),
                _ => 1000 * dx.max(dy) + 400 * dx.min(dy),
            }
        };
        self.closed.retain(|_| bug == Bug::KeptClosed);
        let (mut open, mut best) =
            (BTreeSet::from([(h(start), 0, start)]), HashMap::from([(start, (0, None))]));
        let (mut pops, mut pushes) = (Vec::new(), 0);
        while let Some((f, _, cell)) = open.pop_first() {
            if !self.closed.insert(cell) {
                continue;
            }
            pops.push(cell);
            if cell == goal || bug == Bug::GoalWhenQueued && best.contains_key(&goal) {
                let path = std::iter::successors(Some(goal), |cell| best[cell].1).collect::<Vec<_>>();
                assert!(bug != Bug::ShortMemory || path.len() < 1000, "too deep");
                return Some(match bug {
                    Bug::Pops => pops,
                    Bug::Backwards => path,
                    _ => path.into_iter().rev().collect(),
                });
            }
            for (next, step) in rules
                .neighbours(grid, cell)
                .filter(|(next, _)| bug != Bug::OneSide || next.y < grid.width() as i32)
            {
                let g = (step * 1000.0).round() as i64
                    + if bug == Bug::StepAsG {
                        0
                    } else if bug == Bug::FAsG {
                        f
                    } else {
                        best[&cell].0
                    };
                if !self.closed.contains(&next)
                    && best.get(&next).is_none_or(|known| g < known.0 && bug != Bug::FirstParent)
                {
                    best.insert(next, (g, Some(cell)));
                    pushes += if self.newest_first { -1 } else { 1 };
                    open.insert((g + h(next), pushes, next));
                }
            }
        }
        assert!(bug != Bug::PanicsWithoutPath, "the queue ran dry");
        None
    }
}

fn astar(bug: Bug, newest_first: bool) -> Astar {
    Astar { bug, newest_first, closed: HashSet::new() }
}

#[test]
fn each_bug_is_named_whatever_the_tie_order() {
    for (bug, cause) in [
        (Bug::Manhattan, Cause::OverestimatingHeuristic),
        (Bug::Weighted, Cause::OverestimatingHeuristic),
        (Bug::Squared, Cause::OverestimatingHeuristic),
        (Bug::WrongOctile, Cause::OverestimatingHeuristic),
        (Bug::FirstParent, Cause::ClosedTooEarly),
        (Bug::GoalWhenQueued, Cause::EarlyStop),
        (Bug::StepAsG, Cause::CostNotAccumulated),
        (Bug::FAsG, Cause::CostNotAccumulated),
        (Bug::Pops, Cause::PopTrail),
        (Bug::Backwards, Cause::PathFormat),
        (Bug::OneSide, Cause::SwappedAxes),
        (Bug::KeptClosed, Cause::StaleState),
        (Bug::PanicsWithoutPath, Cause::UnreachableGoal),
        (Bug::CutsCorners, Cause::DifferentRules),
    ] {
        for newest_first in [false, true] {
            let report = Check::new().run(astar(bug, newest_first));
            assert_eq!(report.causes().first(), Some(&cause), "{bug:?}\n{report}");
        }
    }
}

#[test]
fn a_correct_solver_passes_and_is_told_what_was_covered() {
    let report = Check::new().terrain(true).run(astar(Bug::None, true));
    report.assert_passed();
    for words in [
        "not square",
        "single row",
        "start as the goal",
        "cut off",
        "corner gap",
        "terrain",
        "same map",
        "128x128",
    ] {
        assert!(report.to_string().replace('\n', " ").contains(words), "{words}: {report}");
    }
}

#[test]
fn a_panic_is_a_crash_and_a_hang_is_a_timeout() {
    let report = Check::new().run(astar(Bug::PanicsWithoutPath, true));
    assert_eq!(report.verdict(), Some(Verdict::Crashed));
    assert!(report.to_string().replace('\n', " ").contains("the queue ran dry"), "{report}");
    let hangs = |_: &Grid, _: Rules, _: Point, _: Point| loop {
        std::thread::park();
    };
    assert_eq!(Check::new().timeout(Duration::from_millis(50)).run(hangs).verdict(), Some(Verdict::Timeout));
}

#[test]
fn a_bug_on_one_small_query_in_a_thousand_is_caught_and_not_guessed_at() {
    for seed in 0..20 {
        let rare = move |grid: &Grid, rules: Rules, start: Point, goal: Point| {
            let mut hasher = DefaultHasher::new();
            (grid, start, goal).hash(&mut hasher);
            let is_small = [grid.width(), grid.height()].iter().all(|side| (3..=12).contains(side));
            let search = Pathfinder::new(grid, rules).find(Algorithm::Astar, start, goal);
            search
                .path()
                .filter(|_| !is_small || !hasher.finish().is_multiple_of(1000))
                .map(<[Point]>::to_vec)
        };
        assert_eq!(Check::new().seed(seed).run(rare).causes(), [Cause::Unknown], "seed {seed}");
    }
}

#[test]
fn a_slightly_wrong_heuristic_is_not_taken_for_other_rules() {
    for seed in 0..4 {
        let check = Check::new().rules(Rules::new(Moves::Eight, "1.4".parse().unwrap())).seed(seed);
        assert_eq!(check.run(astar(Bug::WrongOctile, true)).causes(), [Cause::OverestimatingHeuristic]);
    }
}

#[test]
fn some_path_has_over_a_thousand_cells() {
    assert_eq!(Check::new().run(astar(Bug::ShortMemory, true)).verdict(), Some(Verdict::Crashed));
}
