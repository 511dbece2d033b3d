use std::cell::Cell;
use std::collections::BTreeSet;

use super::budget::Budget;
use super::half_point::HalfPoint;
use super::optimal::{Memory, Optimal, Paths, Tables};
use super::rectangles::Rectangles;
use super::sight::is_in_sight;
use super::sight_cache::SightCache;
use crate::algorithm::{Algorithm, Pathfinder, Promise};
use crate::grid::{Grid, Point, Query, Rules, Turning};
use crate::judge::Judge;
use crate::search::{Board, Index, Method, Progress};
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
            let line = search.line().unwrap_or_default();
            assert_eq!(
                Turning::along(&line).turns as usize,
                line.len().saturating_sub(2),
                "{algorithm}: {line:?}"
            );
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
            let [start, goal] =
                [query.start, query.goal].map(|cell| HalfPoint::of(cell, board.anchor.unwrap()));
            let due = is_legal_segment(&grid, rules, query);
            assert_eq!(is_in_sight(&floor, start, goal), due, "{rules}, {query:?}\n{grid}");
        }
    }
}

#[test]
fn the_cache_of_sight_changes_no_answer() {
    let (random, mut cache) = (&mut Random::new("cached sight", &[]), SightCache::default());
    for rules in rules_in_turn(queries() / 48) {
        let grid = random_grid(random, 30, 30, false);
        let board = Board::new(&grid, rules);
        let (floor, spot) =
            (Rectangles::new(&board).unwrap(), |cell| HalfPoint::of(cell, board.anchor.unwrap()));
        let parents = random_query(random, &grid);
        cache.forget();
        for _ in 0..400 {
            let (from, parent) =
                (random_query(random, &grid).start, random.pick(&[parents.start, parents.goal]));
            let [from, parent] = [from, parent].map(spot);
            let due = is_in_sight(&floor, from, parent);
            assert_eq!(cache.is_in_sight(&floor, from, parent), due, "{from:?}, {parent:?}\n{grid}");
        }
    }
}

/// Slopes are closest, and lengths largest, along the longest side that a grid may have.
#[test]
fn the_longest_segments_are_exact() {
    let random = &mut Random::new("long segments", &[]);
    for (width, height) in [(32_768, 4), (4, 32_768)] {
        let grid = Grid::from_weights(width, height, |_| u8::from(random.index(8000) > 0)).unwrap();
        let whole = Query::new(Point::new(0, 0), Point::new(width as i32 - 1, height as i32 - 1));
        for rules in any_angle_rules() {
            let (mut pathfinder, mut judge) = (Pathfinder::new(&grid, rules), Judge::new(&grid, rules));
            for query in [whole, random_query(random, &grid), random_query(random, &grid)] {
                let optimum = judge.optimum(query);
                for algorithm in [Algorithm::Theta, Algorithm::AnyAngle, Algorithm::AnyAngleIndexed] {
                    let search = pathfinder.find(algorithm, query.start, query.goal);
                    let judgement = judge.against(optimum, query, search.outcome.path.as_ref());
                    assert!(
                        judge.keeps(algorithm.promise(), query, &judgement),
                        "{algorithm}, {rules}, {query:?}"
                    );
                }
            }
        }
    }
}

const INDEXED: Optimal = Optimal { is_indexed: true };

/// How far a build got.
fn shape(tables: &Tables, board: &Board) -> &'static str {
    match &tables.paths {
        Paths::Searched { graph, .. } if graph.listed_edges() == 0 => "no edges",
        Paths::Searched { graph, .. } if !graph.is_all_listed() => "some edges",
        Paths::Searched { landmarks: None, .. } => "all edges",
        Paths::Searched { .. } => "landmarks",
        Paths::LookedUp { lists, .. } if lists.are_all_listed(board) => "labels and all lists",
        Paths::LookedUp { .. } => "labels and some lists",
    }
}

/// Small grids never reach the real budget.
#[test]
fn wherever_its_budget_ends_the_index_is_optimal() {
    let (random, mut memory) = (&mut Random::new("any-angle budgets", &[]), Memory::default());
    let mut shapes = BTreeSet::new();
    for rules in rules_in_turn(queries() / 12) {
        let grid = random_grid(random, 30, 30, false);
        let (board, mut judge) = (Board::new(&grid, rules), Judge::new(&grid, rules));
        let budget = Budget {
            work: random.pick(&[0, 10, 100, 100_000, 100_000, 100_000]) * board.len() as u64,
            bytes: random.pick(&[10, 30, 60, 100, 150, 200, 10_000]) * board.len(),
        };
        let tables = INDEXED.build(&board, budget, &|_| ()).unwrap();
        shapes.insert(shape(&tables, &board));
        INDEXED.fit(&tables, &mut memory);
        for _ in 0..12 {
            let query = random_query(random, &grid);
            let path = INDEXED.search(&board, &tables, &mut memory, query, &mut ()).path;
            let verdict = judge.judge_path(query, path.as_ref()).verdict;
            assert!(verdict.is_right(), "{verdict}, {}, {rules}, {query:?}\n{grid}", shape(&tables, &board));
        }
    }
    assert_eq!(shapes.len(), 6, "{shapes:?}");
}

fn pillars() -> (Grid, Rules) {
    let random = &mut Random::new("pillars", &[]);
    let grid = Grid::from_weights(48, 48, |_| u8::from(!random.percent(10))).unwrap();
    (grid, any_angle_rules().next().unwrap())
}

#[test]
fn an_index_keeps_within_its_bytes() {
    let (grid, rules) = pillars();
    let board = Board::new(&grid, rules);
    let within = |bytes| INDEXED.build(&board, Budget { work: u64::MAX, bytes }, &|_| ()).unwrap().bytes();
    let (least, most) = (within(0), within(usize::MAX / 2));
    for bytes in [2 * least, 4 * least, most / 3, most / 2, most - 1] {
        assert!((least + 1..=bytes).contains(&within(bytes)), "{bytes}");
    }
}

#[test]
fn a_build_is_the_same_each_time_and_its_progress_stays_below_the_end() {
    let ((grid, rules), last) = (pillars(), Cell::new(0.0));
    let board = Board::new(&grid, rules);
    let watch = |share: f64| assert!((last.replace(share)..1.0).contains(&share), "{share}");
    let builds = [&watch as Progress, &|_| ()].map(|progress| INDEXED.index(&board, progress).unwrap());
    assert!(last.get() > 0.5);
    assert_eq!(builds[0].bytes(), builds[1].bytes());
}

#[test]
fn an_answer_does_not_depend_on_the_queries_before_it() {
    let ((grid, rules), random) = (pillars(), &mut Random::new("history", &[]));
    let mut used = Pathfinder::new(&grid, rules);
    for Query { start, goal } in (0..100).map(|_| random_query(random, &grid)) {
        for algorithm in algorithms() {
            let search = used.find(algorithm, start, goal);
            assert_eq!(search, used.clone().find(algorithm, start, goal), "{algorithm}");
        }
    }
}

#[test]
fn the_optimal_algorithms_answer_a_cut_off_goal_without_a_search() {
    for rules in any_angle_rules() {
        let mut pathfinder = Pathfinder::new(&grid("..#/..#/##."), rules);
        for algorithm in algorithms().filter(|algorithm| algorithm.knows_regions()) {
            let search = pathfinder.find(algorithm, Point::new(0, 0), Point::new(2, 2));
            assert_eq!((search.path(), search.expansions()), (None, Some(0)), "{algorithm}");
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
