use super::*;
use crate::grid::{FLOOR, Grid, Point, Query, Rules, Size};
use crate::search::{Counters, Outcome};
use crate::testing::{every_rule, grid, points, random_grid, random_query};
use crate::util::random::Random;
use crate::{Algorithm, Judge, Pathfinder, Verdict};

fn contest(grid: &Grid, rules: Rules) -> (Pathfinder, Judge) {
    (Pathfinder::new(grid, rules), Judge::new(grid, rules))
}

fn counted(pathfinder: &mut Pathfinder, defects: Defects, query: Query) -> Outcome {
    pathfinder.find(Algorithm::AstarWith(defects), query.start, query.goal).outcome
}

fn counted_listing(pathfinder: &mut Pathfinder, query: Query) -> Outcome {
    let outcome = pathfinder.find(Algorithm::AstarNotes, query.start, query.goal).outcome;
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
        let (mut pathfinder, mut judge) = contest(&grid(cells[0]), Rules::NOTES);
        let optimum = judge.optimum(query);
        let literal =
            pathfinder.perform_notes(query.start, query.goal, u64::MAX).map(|search| search.outcome).unwrap();
        for Outcome { path, counters } in [literal, counted_listing(&mut pathfinder, query)] {
            let path = path.unwrap();
            assert_eq!(counters.expansions.exact(), Some(number(5) as u64), "{row}");
            assert_eq!(counters.cells_expanded, number(6) as u64, "{row}");
            assert_eq!(judge.against(optimum, query, Some(&path)).verdict.name(), cells[7], "{row}");
            assert_eq!(path.whole().unwrap()[..path.len().min(60)], points(cells[8]), "{row}");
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
        let (mut pathfinder, mut judge) = contest(&grid, rules);
        let count = counted_listing(&mut pathfinder, query);
        let Some(literal) =
            pathfinder.perform_notes(query.start, query.goal, BUDGET).map(|search| search.outcome)
        else {
            assert!(count.counters.expansions > BUDGET.into());
            continue;
        };
        assert_eq!(count.counters, literal.counters);
        let (trail, pops, optimum) = (count.path.unwrap(), literal.path.unwrap(), judge.optimum(query));
        assert!(
            pops.positions().starts_with(&trail.positions())
                && trail.len() >= pops.len().min(trail::TRAIL_LIMIT)
        );
        assert_eq!(judge.against(optimum, query, Some(&trail)), judge.against(optimum, query, Some(&pops)));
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
        let (mut pathfinder, mut judge) = contest(&grid, rules);
        let optimum = judge.optimum(query);
        let astar = pathfinder.find(Algorithm::Astar, query.start, query.goal);
        let path = counted(&mut pathfinder, Defects::NONE, query).path;
        assert_eq!(judge.against(optimum, query, path.as_ref()).cost(), astar.cost());
    }
}

#[test]
fn the_right_hand_solves_a_perfect_maze_and_gives_up_on_an_island() {
    let verdict = |grid: Grid, start, goal| {
        let (mut pathfinder, mut judge) = contest(&grid, Rules::NOTES);
        judge.judge(start, goal, pathfinder.find(Algorithm::RightHand, start, goal).path()).verdict
    };
    let maze = crate::Maze::new(crate::Generator::Wilson, 21, 15, 1.0, 3).unwrap().generate();
    assert_eq!(verdict(maze, Point::new(10, 6), Point::new(20, 14)), Verdict::Suboptimal);
    assert_eq!(
        verdict(grid("...../...../..#../...../....."), Point::new(2, 3), Point::new(0, 0)),
        Verdict::Missed
    );
}
