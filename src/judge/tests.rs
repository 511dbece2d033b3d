use super::*;
use crate::grid::{Moves, STEPS, WALL};
use crate::testing::{every_rule, grid, peer_answer, points, random_grid, random_query};
use crate::util::random::Random;

#[test]
fn the_optimum_matches_the_peer_whatever_the_hint() {
    let random = &mut Random::new("optimum", &[]);
    for rules in every_rule().flat_map(|rules| [rules; 60]) {
        let terrain = random.percent(50);
        let grid = random_grid(random, 14, 14, terrain);
        let mut oracle = GridOracle::new(grid.clone(), rules);
        for _ in 0..3 {
            let query = random_query(random, &grid);
            let (cost, steps) = peer_answer(&grid, rules, query).unzip();
            let nonsense = |judge: &mut GridOracle| {
                for _ in 0..random.index(2_000) {
                    judge.settle(Point::new(random.between(-1, 14), random.between(-1, 14)));
                }
            };
            assert_eq!(oracle.optimum_with_hint(query, nonsense), cost);
            assert!(!oracle.can_beat(query, steps.unwrap_or(999)));
            assert_eq!(oracle.can_beat(query, steps.unwrap_or(999) + 1), steps.is_some());
            assert_eq!(
                oracle.best_path(query).map(|(path, _)| walk(&grid, rules, query, &path).unwrap()),
                cost
            );
        }
    }
}

#[test]
fn each_kind_of_corrupted_path_is_rejected() {
    let random = &mut Random::new("corruption", &[]);
    let mut corrupted = 0;
    for rules in every_rule().flat_map(|rules| [rules; 100]) {
        let grid = random_grid(random, 14, 14, false);
        let query = random_query(random, &grid);
        let best = GridOracle::new(grid.clone(), rules).best_path(query);
        let Some((path, cost)) = best.filter(|best| best.0.len() > 4) else { continue };
        let judged = |grid: &Grid, path: &[Point]| {
            Judgement::of(grid, rules, query, Some(&Path::Whole(path.into())), Some(cost))
        };
        let why = |grid: &Grid, path: &[Point]| match judged(grid, path).flaw {
            Some(Flaw::Step { why, .. }) => Some(why),
            _ => None,
        };
        let at = 1 + random.index(path.len() - 2);
        let spliced = |cells: &[Point]| [&path[..at], cells, &path[at + 1..]].concat();

        assert_eq!(judged(&grid, &path).verdict, Verdict::Optimal);
        assert_eq!(Judgement::of(&grid, rules, query, None, Some(cost)).verdict, Verdict::Missed);
        assert_eq!(judged(&grid, &spliced(&[path[at], path[at - 1], path[at]])).verdict, Verdict::Suboptimal);
        assert_eq!(judged(&grid, &[]).flaw, Some(Flaw::Empty));
        assert!(matches!(judged(&grid, &path[1..]).flaw, Some(Flaw::WrongStart { .. })));
        assert!(matches!(judged(&grid, &path[..at]).flaw, Some(Flaw::WrongEnd { .. })));
        assert_eq!(why(&grid, &spliced(&[path[at]; 2])), Some(BadStep::Stays));
        assert_eq!(why(&grid, &spliced(&[Point::new(i32::MIN, i32::MAX)])), Some(BadStep::Outside));
        let far = path[at - 1].step(STEPS[random.index(8)]);
        let far = far.step(path[at - 1].toward(far));
        assert!(matches!(why(&grid, &spliced(&[far])), Some(BadStep::Jumps | BadStep::Outside)));
        let mut blocked = grid.clone();
        blocked.set(path[at], WALL);
        assert_eq!(judged(&blocked, &path).verdict, Verdict::Illegal);
        corrupted += 1;
    }
    assert!(corrupted > 300, "{corrupted}");
}

#[test]
fn each_rule_allows_its_own_diagonals() {
    let path = points("0,0 1,1");
    for (rows, allowed) in [("../..", 3), (".#/..", 2), ("../#.", 2), (".#/#.", 1)] {
        for (place, &moves) in Moves::ALL.iter().rev().enumerate() {
            let rules = Rules::new(moves, crate::DiagonalCost::SQRT2);
            let walked = walk(&grid(rows), rules, Query::new(path[0], path[1]), &path);
            assert_eq!(walked.is_ok(), place < allowed, "{rows} {moves}");
        }
    }
}
