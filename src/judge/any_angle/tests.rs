use crate::grid::{Anchor, DiagonalCost, Moves, Point, Position, Query, Rules};
use crate::judge::{Judge, Verdict};
use crate::testing::any_angle::{BruteForce, any_angle_rules, is_legal_segment};
use crate::testing::{grid, positions, random_grid, random_query};
use crate::util::random::Random;

/// The verdict on a line whose ends are its query's, or its flaw.
fn judged(moves: Moves, rows: &str, line: &str) -> String {
    let line = positions(line);
    let (start, goal) = (line[0].rounded(), line[line.len() - 1].rounded());
    let judgement =
        Judge::new(&grid(rows), Rules::new(moves, DiagonalCost::SQRT2)).judge_line(start, goal, Some(&line));
    judgement.flaw().unwrap_or(judgement.verdict.to_string())
}

#[test]
fn the_optimum_is_that_of_brute_force() {
    let random = &mut Random::new("any-angle optimum", &[]);
    for rules in any_angle_rules().flat_map(|rules| [rules; 300]) {
        let grid = random_grid(random, 9, 9, false);
        let (brute_force, mut judge) = (BruteForce::new(&grid, rules), Judge::new(&grid, rules));
        for _ in 0..8 {
            let query = random_query(random, &grid);
            let line = judge.oracle.best_path(query).map(|(path, _)| path.positions());
            let judgement = judge.judge_line(query.start, query.goal, line.as_deref());
            let (found, due) = (judgement.optimal_cost(), brute_force.shortest(query));
            let agree = found.zip(due).map_or(found == due, |(found, due)| (found - due).abs() < 1e-7);
            assert!(
                agree && judgement.verdict.is_right(),
                "{rules}, {query:?}: {judgement:?}, not {due:?}\n{grid}"
            );
        }
    }
}

#[test]
fn a_segment_is_legal_just_where_a_plain_test_says_so() {
    let (random, mut legal) = (&mut Random::new("segments", &[]), 0);
    for rules in any_angle_rules().flat_map(|rules| [rules; 1500]) {
        let grid = random_grid(random, 8, 8, false);
        let query = random_query(random, &grid);
        if query.start != query.goal {
            let verdict = Judge::new(&grid, rules)
                .judge(query.start, query.goal, Some(&[query.start, query.goal]))
                .verdict;
            let is_legal = is_legal_segment(&grid, rules, query);
            assert_eq!(
                verdict,
                if is_legal { Verdict::Optimal } else { Verdict::Illegal },
                "{rules}, {query:?}\n{grid}"
            );
            legal += usize::from(is_legal);
        }
    }
    assert!((1000..2500).contains(&legal), "{legal}");
}

#[test]
fn a_flaw_names_its_segment_and_its_wall() {
    for (rows, line, due) in [
        ("..../.#../....", "0,0 3,2", "segment 1 from 0,0 to 3,2 crosses the wall at 1,1"),
        (
            "..../.#../.#../....",
            "0,0 0,2 3,2",
            "segment 2 from 0,2 to 3,2 runs between the walls at 1,1 and 1,2",
        ),
        (
            ".#./...",
            "0,0 2,0",
            "segment 1 from 0,0 to 2,0 runs between the wall at 1,0 and the edge of the grid",
        ),
        (
            ".#/#.",
            "0,0 1,1",
            "segment 1 from 0,0 to 1,1 squeezes between the corners of the walls at 1,0 and 0,1",
        ),
        ("../..", "0,0 -0.5,0 1,1", "segment 1 from 0,0 to -0.5,0 leaves the grid"),
        ("../..", "0,0 NaN,0 1,1", "segment 1 from 0,0 to NaN,0 leaves the grid"),
        ("../..", "1,1 1,1", "segment 1 from 1,1 to 1,1 has no length"),
        ("../..", "0,0 0.005,0 1,0", "segment 1 from 0,0 to 0.005,0 is shorter than 0.01"),
        ("../..", "0.25,0 1,0", "the path begins at 0.25,0, not at the start 0,0"),
        ("../..", "0,0 1,0.25", "the path ends at 1,0.25, not at the goal 1,0"),
    ] {
        assert_eq!(judged(Moves::AnyAngle, rows, line), due);
    }
}

#[test]
fn a_line_may_touch_a_gap_and_the_far_edges_of_the_grid() {
    assert_eq!(judged(Moves::AnyAngle, "..#/..#/##.", "0,0 2,2 1,0"), "suboptimal");
    assert_eq!(judged(Moves::AnyAngle, "../..", "0,0 2,0 2,2 1,1"), "suboptimal");
}

#[test]
fn rounding_is_no_flaw_but_a_ten_millionth_of_a_cell_is() {
    // The straight line grazes the top right corner of the wall, at 3,1.
    let rows = "......./..#..../.......";
    assert_eq!(judged(Moves::AnyAngle, rows, "0,0 1,0.3333333333333333 5,1.6666666666666667 6,2"), "optimal");
    assert!(judged(Moves::AnyAngle, rows, "0,0 3,1.0000001 6,2").contains("crosses the wall at 2,1"));
    assert_eq!(judged(Moves::AnyAngle, rows, "0,0 3,0.9999 6,2"), "optimal");
    assert_eq!(judged(Moves::AnyAngle, rows, "0,0 3,0.99 6,2"), "suboptimal");
}

#[test]
fn between_centres_a_shortest_line_turns_at_the_corners_of_walls() {
    let rows = ".../.#./...";
    assert_eq!(judged(Moves::AnyAngleCentres, rows, "0,0 1.5,0.5 2,2"), "optimal");
    assert_eq!(judged(Moves::AnyAngleCentres, rows, "0,0 2,0 2,2"), "suboptimal");
    assert!(judged(Moves::AnyAngleCentres, rows, "0,0 1,1 2,2").ends_with("crosses the wall at 1,1"));
}

#[test]
fn a_line_between_centres_may_count_from_the_corner_of_the_grid() {
    let mut judge = Judge::new(&grid(".../.#./..."), Rules::new(Moves::AnyAngleCentres, DiagonalCost::SQRT2));
    let line = positions("0.5,0.5 2,1 2.5,2.5");
    assert_eq!(judge.judge_line(Point::new(0, 0), Point::new(2, 2), Some(&line)).verdict, Verdict::Optimal);
}

#[test]
fn the_longest_segments_are_exact() {
    let mut wide = crate::Grid::from_weights(32_768, 3, |_| 1).unwrap();
    let query = Query::new(Point::new(0, 0), Point::new(32_767, 2));
    let line = [query.start, query.goal].map(Position::from);
    // The line passes above the point 16383,1 by one part in 32,767.
    for (wall, is_legal) in [(Point::new(16_382, 1), true), (Point::new(16_383, 0), false)] {
        wide.set(wall, 0);
        assert_eq!(
            wide.floor_for_lines(Anchor::TopLeftCorner).follow(query, &line, |_| ()).is_ok(),
            is_legal
        );
    }
}

#[test]
fn terrain_is_not_judged() {
    assert_eq!(judged(Moves::AnyAngle, ".3.", "0,0 2,0"), "skipped");
}
