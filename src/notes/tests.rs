use super::*;
use crate::grid::{FLOOR, Grid, Point, Query, Rules, Size};
use crate::judge::Arena;
use crate::search::{Counters, Outcome};
use crate::testing::{every_rule, grid, points, random_grid, random_query};
use crate::util::random::Random;
use crate::{Algorithm, Pathfinder, Verdict};

fn counted(pathfinder: &mut Pathfinder, defects: Defects, query: Query) -> Outcome {
    pathfinder.search_with_defects(defects, query, &mut ())
}

fn counted_listing(pathfinder: &mut Pathfinder, query: Query) -> Outcome {
    pathfinder.prepare(Algorithm::AstarNotes);
    let outcome = pathfinder.search(Algorithm::AstarNotes, query, &mut ());
    let switched = counted(pathfinder, Defects::LISTING, query);
    let work = |outcome: &Outcome| {
        (Counters { expansions: Default::default(), ..outcome.counters }, outcome.counters.expansions.exact())
    };
    assert_eq!((&outcome.path, work(&outcome)), (&switched.path, work(&switched)));
    // Beyond 2^63 the two round their sums in a different order.
    assert!(
        (outcome.counters.expansions.log10().unwrap() - switched.counters.expansions.log10().unwrap()).abs()
            < 1e-9
    );
    outcome
}

#[test]
fn both_forms_give_the_results_of_the_compiled_listing() {
    let rows: Vec<&str> = include_str!("../../tests/data/astar-listing.tsv").lines().skip(1).collect();
    assert_eq!(rows.len(), 200);
    for row in rows {
        let cells: Vec<&str> = row.split('\t').collect();
        let number = |column: usize| cells[column].parse::<i32>().unwrap();
        let query = Query::new(Point::new(number(1), number(2)), Point::new(number(3), number(4)));
        let mut arena = Arena::new(grid(cells[0]), Rules::NOTES);
        let optimum = arena.optimum(query);
        let literal = arena.pathfinder.perform_listing(query, u64::MAX).unwrap();
        for Outcome { path, counters } in [literal, counted_listing(&mut arena.pathfinder, query)] {
            let path = path.unwrap();
            assert_eq!(counters.expansions.exact(), Some(number(5) as u64), "{row}");
            assert_eq!(counters.cells_expanded, number(6) as u64, "{row}");
            assert_eq!(arena.rule(query, Some(&path), optimum).verdict.name(), cells[7], "{row}");
            assert_eq!(path[..path.len().min(60)], points(cells[8]), "{row}");
        }
    }
}

#[test]
fn the_counts_on_empty_grids_hold() {
    for (side, pops, log10) in [
        (4, Some(532), 2.725912),
        (8, Some(13_416_497), 7.127639),
        (10, Some(2_244_003_838), 9.351024),
        (16, Some(11_332_537_241_539_216), 16.054327),
        (64, None, 70.119428),
        (256, None, 287.226334),
        (512, None, 576.948516),
    ] {
        let empty = Grid::filled(Size::new(side, side).unwrap(), FLOOR);
        let corners = Query::new(Point::new(0, 0), Point::new(side as i32 - 1, side as i32 - 1));
        let count = counted_listing(&mut Pathfinder::new(&empty, Rules::NOTES), corners).counters.expansions;
        assert_eq!(count.exact(), pops);
        assert!((count.log10().unwrap() - log10).abs() < 1e-6, "side {side}");
    }
}

#[test]
fn with_five_switches_on_the_counting_form_is_the_listing_pop_for_pop() {
    const BUDGET: u64 = 5_000;
    let random = &mut Random::new("two forms", &[]);
    let mut compared = 0;
    for rules in every_rule().flat_map(|rules| [rules; 250]) {
        let terrain = random.percent(20);
        let side = random.pick(&[10, 10, 10, 10, 50]);
        let grid = random_grid(random, side, side, terrain);
        let query = random_query(random, &grid);
        let mut arena = Arena::new(grid, rules);
        let count = counted_listing(&mut arena.pathfinder, query);
        let Some(literal) = arena.pathfinder.perform_listing(query, BUDGET) else {
            assert!(count.counters.expansions > BUDGET.into());
            continue;
        };
        assert_eq!(count.counters, literal.counters);
        let (trail, pops, optimum) = (count.path.unwrap(), literal.path.unwrap(), arena.optimum(query));
        assert!(pops.starts_with(&trail) && trail.len() >= pops.len().min(trail::TRAIL_LIMIT));
        assert_eq!(arena.rule(query, Some(&trail), optimum), arena.rule(query, Some(&pops), optimum));
        compared += 1;
    }
    assert!(compared > 2_500, "{compared}");
}

#[test]
fn with_no_switch_on_it_finds_the_costs_of_astar() {
    let random = &mut Random::new("no defects", &[]);
    for rules in every_rule().flat_map(|rules| [rules; 100]) {
        let grid = random_grid(random, 20, 20, false);
        let query = random_query(random, &grid);
        let mut arena = Arena::new(grid, rules);
        let optimum = arena.optimum(query);
        let astar = arena.pathfinder.find(Algorithm::Astar, query.start, query.goal);
        let path = counted(&mut arena.pathfinder, Defects::NONE, query).path;
        assert_eq!(arena.rule(query, path.as_deref(), optimum), arena.rule(query, astar.path(), optimum));
    }
}

#[test]
fn the_right_hand_solves_a_perfect_maze_and_gives_up_on_an_island() {
    let verdict = |grid: Grid, start, goal| {
        let (mut arena, query) = (Arena::new(grid, Rules::NOTES), Query::new(start, goal));
        let (search, optimum) =
            (arena.pathfinder.find(Algorithm::RightHand, start, goal), arena.optimum(query));
        arena.rule(query, search.path(), optimum).verdict
    };
    let maze = crate::Maze::new(crate::Generator::Wilson, 21, 15, 1.0, 3).unwrap().generate();
    assert_eq!(verdict(maze, Point::new(10, 6), Point::new(20, 14)), Verdict::Suboptimal);
    assert_eq!(
        verdict(grid("...../...../..#../...../....."), Point::new(2, 3), Point::new(0, 0)),
        Verdict::Missed
    );
}
