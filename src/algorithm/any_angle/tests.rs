use super::rectangles::Rectangles;
use super::sight::is_in_sight;
use super::spot::Spot;
use crate::algorithm::{Algorithm, Pathfinder, Promise};
use crate::grid::{Point, Query, Rules};
use crate::judge::Judge;
use crate::search::Board;
use crate::testing::any_angle::{BruteForce, any_angle_rules, is_legal_segment};
use crate::testing::{grid, random_grid, random_query};
use crate::util::random::Random;

fn algorithms() -> impl Iterator<Item = Algorithm> {
    Algorithm::ALL.iter().copied().filter(|algorithm| algorithm.is_any_angle())
}

/// Set `MAZEBENCH_QUERIES` for a longer run.
fn queries() -> usize {
    std::env::var("MAZEBENCH_QUERIES").map_or(9_600, |count| count.parse().unwrap())
}

fn rules_in_turn(count: usize) -> impl Iterator<Item = Rules> {
    Vec::from_iter(any_angle_rules()).into_iter().cycle().take(count)
}

/// Holds every algorithm to its promise, and gives the length of each optimal one's path.
fn optimal_lengths(pathfinder: &mut Pathfinder, judge: &mut Judge, query: Query) -> Vec<Option<f64>> {
    let (optimum, mut lengths) = (judge.optimum(query), Vec::new());
    for algorithm in algorithms() {
        pathfinder.prepare(algorithm).unwrap();
        let search = pathfinder.find(algorithm, query.start, query.goal);
        let judgement = judge.against(optimum, query, search.outcome.path.as_ref());
        let is_kept = judge.keeps(algorithm.promise(), query, &judgement);
        assert!(is_kept, "{algorithm}, {query:?}, {search:?}, {judgement:?}\n{}", judge.grid());
        if query.start == query.goal {
            assert_eq!(search.path(), Some(&[query.start][..]), "{algorithm}");
        }
        if algorithm.promise() == Promise::OptimalAtAnyAngle {
            lengths.push(search.cost());
        } else {
            assert!(search.outcome.path.is_none_or(|path| path.whole().is_some()), "{algorithm}");
        }
    }
    lengths
}

#[test]
fn on_small_grids_the_optimal_algorithms_and_the_judge_agree_with_brute_force() {
    let random = &mut Random::new("any-angle, small", &[]);
    let mut pathfinder = Pathfinder::new(&grid("."), Rules::NOTES);
    for rules in rules_in_turn(queries() / 24) {
        let grid = random_grid(random, 10, 10, false);
        let (brute_force, mut judge) = (BruteForce::new(&grid, rules), Judge::new(&grid, rules));
        pathfinder.load(&grid, rules);
        for _ in 0..24 {
            let query = random_query(random, &grid);
            let (due, mut lengths) =
                (brute_force.shortest(query), optimal_lengths(&mut pathfinder, &mut judge, query));
            lengths.push(judge.judge(query.start, query.goal, None).optimal_cost());
            for length in lengths {
                let agree =
                    length.zip(due).map_or(length == due, |(length, due)| (length - due).abs() < 1e-7);
                assert!(agree, "{rules}, {query:?}: {length:?}, not {due:?}\n{grid}");
            }
        }
    }
}

#[test]
fn on_larger_grids_every_algorithm_keeps_its_promise() {
    let random = &mut Random::new("any-angle, large", &[]);
    let mut pathfinder = Pathfinder::new(&grid("."), Rules::NOTES);
    for rules in rules_in_turn(queries() / 96) {
        let (widest, tallest) = random.pick(&[(24, 24), (24, 24), (150, 6), (6, 150), (60, 60)]);
        let grid = random_grid(random, widest, tallest, false);
        let mut judge = Judge::new(&grid, rules);
        pathfinder.load(&grid, rules);
        for _ in 0..24 {
            optimal_lengths(&mut pathfinder, &mut judge, random_query(random, &grid));
        }
    }
}

#[test]
fn a_spot_is_in_sight_just_where_the_segment_is_legal() {
    let random = &mut Random::new("sight", &[]);
    for rules in rules_in_turn(queries() / 8) {
        let grid = random_grid(random, 9, 9, false);
        let board = Board::new(&grid, rules);
        let floor = Rectangles::new(&board).unwrap();
        for query in (0..16).map(|_| random_query(random, &grid)).filter(|query| query.start != query.goal) {
            let [start, goal] = [query.start, query.goal].map(|cell| Spot::of(cell, board.anchor.unwrap()));
            let due = is_legal_segment(&grid, rules, query);
            assert_eq!(is_in_sight(&floor, start, goal), due, "{rules}, {query:?}\n{grid}");
        }
    }
}

#[test]
fn open_floor_is_crossed_in_one_segment() {
    let ends = [Point::new(0, 0), Point::new(6, 2)];
    for rules in any_angle_rules() {
        let mut pathfinder = Pathfinder::new(&grid("......./......./......."), rules);
        for algorithm in algorithms() {
            assert_eq!(pathfinder.find(algorithm, ends[0], ends[1]).path(), Some(&ends[..]), "{algorithm}");
        }
    }
}

#[test]
fn the_rules_of_a_grid_are_refused_with_the_flags_to_use() {
    let mut pathfinder = Pathfinder::new(&grid("..."), Rules::MOVING_AI);
    for algorithm in algorithms() {
        let message = pathfinder.prepare(algorithm).unwrap_err().to_string();
        assert!(message.ends_with("--moves any-angle or --moves any-angle-centres"), "{message}");
    }
}
