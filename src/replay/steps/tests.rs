use std::collections::{BTreeMap, BTreeSet};

use super::{Entry, MOST_STEPS_WITH_COPIES, Steps};
use crate::algorithm::Algorithm;
use crate::grid::{DiagonalCost, FLOOR, Grid, Moves, Path, Point, Query, Rules, Size};
use crate::notes::{Defect, Defects};
use crate::replay::Recording;
use crate::testing::{random_grid, random_query};
use crate::util::big_count::BigCount;
use crate::util::random::Random;

/// The searches count in whole units, and the reference in floating point.
fn is_close(a: f64, b: f64) -> bool {
    (a - b).abs() < 1e-6
}

/// Random grids under each move rule and three diagonal costs, half of them with terrain.
fn cases() -> Vec<(Grid, Rules, Query)> {
    let (random, mut cases) = (&mut Random::new("steps", &[]), Vec::new());
    for &moves in Moves::ALL {
        for diagonal in [DiagonalCost::NOTES, DiagonalCost::SQRT2, DiagonalCost::tenths(10)] {
            for round in 0..20 {
                let grid = random_grid(random, 12, 12, round % 2 == 0);
                let query = random_query(random, &grid);
                cases.push((grid, Rules::new(moves, diagonal), query));
            }
        }
    }
    cases
}

fn open_after(steps: &Steps, step: usize) -> Vec<&Entry> {
    let is_open = |entry: &&Entry| {
        entry.listed_from <= step as u32 && entry.listed_until.is_none_or(|end| end > step as u32)
    };
    steps.entries.iter().filter(is_open).collect()
}

fn f_of(entry: &Entry) -> f64 {
    entry.scores.map_or(0.0, |scores| scores.f)
}

fn octile(grid: &Grid, rules: Rules, from: Point, to: Point) -> f64 {
    let (dx, dy) = from.span(to);
    let diagonal = if rules.moves == Moves::Four { 2.0 } else { rules.diagonal_cost.value() };
    (dx.abs_diff(dy) as f64 + diagonal * dx.min(dy) as f64) * f64::from(grid.lightest())
}

/// A textbook A* that takes only its choice among equal f from `steps`, and must agree with it after each step.
fn follow(steps: &Steps, grid: &Grid, rules: Rules, query: Query, h: impl Fn(Point) -> f64) {
    let point = |cell: u32| grid.size().point(cell as usize);
    // Each open cell's g and parent.
    let mut open = BTreeMap::from([(query.start, (0.0, None))]);
    let mut closed = BTreeSet::new();
    for step in 0..=steps.cells.len() {
        if step > 0 {
            assert!(!closed.contains(&query.goal), "it goes on past the goal");
            let cell = point(steps.cells[step - 1]);
            let (g, _) = open.remove(&cell).expect("an expanded cell was open");
            assert!(open.iter().all(|(&other, &(other_g, _))| other_g + h(other) > g + h(cell) - 1e-6));
            let taken = steps.entries[steps.taken[step - 1].entry as usize];
            assert!(point(taken.cell) == cell && is_close(taken.scores.unwrap().g, g));
            closed.insert(cell);
            for (next, cost) in rules.neighbours(grid, cell).filter(|_| cell != query.goal) {
                let is_better = open.get(&next).is_none_or(|&(known, _)| g + cost < known - 1e-6);
                if is_better && !closed.contains(&next) {
                    open.insert(next, (g + cost, Some(cell)));
                }
            }
        }
        let shown = open_after(steps, step);
        let mut cells: Vec<Point> = shown.iter().map(|entry| point(entry.cell)).collect();
        cells.sort();
        assert_eq!(cells, Vec::from_iter(open.keys().copied()), "step {step}, {rules}\n{grid}");
        for entry in shown {
            let (cell, scores) = (point(entry.cell), entry.scores.unwrap());
            let (g, parent) = open[&cell];
            assert!(is_close(scores.g, g) && is_close(scores.h, h(cell)) && is_close(scores.f, g + h(cell)));
            assert_eq!(entry.queued_at.checked_sub(1).map(|step| point(steps.cells[step as usize])), parent);
        }
    }
    assert!(open.is_empty() || closed.contains(&query.goal), "it stops early");
}

#[test]
fn every_step_of_astar_and_dijkstra_agrees_with_a_textbook_search() {
    let mut checked = 0;
    for (grid, rules, query) in cases() {
        let algorithms = [Algorithm::Astar, Algorithm::AstarWith(Defects::NONE), Algorithm::Dijkstra];
        let traces = Recording::step_by_step(&grid, rules, query, &algorithms).traces;
        for (algorithm, trace) in algorithms.into_iter().zip(traces) {
            let (steps, has_h) = (trace.steps.unwrap(), algorithm != Algorithm::Dijkstra);
            let h = |cell| if has_h { octile(&grid, rules, cell, query.goal) } else { 0.0 };
            follow(&steps, &grid, rules, query, h);
            checked += steps.cells.len();
        }
    }
    assert!(checked > 3000, "{checked}");
}

#[test]
fn every_search_takes_the_head_of_its_list_and_its_steps_add_up_to_its_expansions() {
    let switched = Defects::LISTING.combinations().map(Algorithm::AstarWith);
    let algorithms: Vec<Algorithm> = Algorithm::ALL.iter().copied().chain(switched).collect();
    let mut with_list = BTreeSet::new();
    for (grid, rules, query) in cases().into_iter().step_by(5) {
        for trace in Recording::step_by_step(&grid, rules, query, &algorithms).traces {
            let Some(steps) = trace.steps.filter(|steps| !steps.entries.is_empty()) else { continue };
            assert_eq!(steps.taken.len(), steps.cells.len(), "{}", trace.name);
            for (step, taken) in steps.taken.iter().enumerate() {
                let (open, entry) = (open_after(&steps, step), &steps.entries[taken.entry as usize]);
                assert_eq!(entry.cell, steps.cells[step], "{}", trace.name);
                assert!(open.iter().all(|other| f_of(other) >= f_of(entry)), "{}", trace.name);
                assert!(entry.scores.is_some() || std::ptr::eq(open[0], entry), "{}", trace.name);
            }
            let pops = steps.taken.iter().fold(BigCount::ZERO, |sum, taken| sum + taken.copies);
            assert_eq!(Some(pops), trace.expansions, "{}", trace.name);
            with_list.insert(trace.name);
        }
    }
    for name in ["bfs", "astar-notes", "greedy", "jps", "jps-plus", "astar-by:euclidean", "astar-landmarks:8"]
    {
        assert!(with_list.contains(name), "{name}");
    }
}

#[test]
fn the_steps_of_the_listing_are_its_literal_pops() {
    let grid: Grid = "....\n.#..\n....\n....".parse().unwrap();
    let query = Query::new(Point::new(0, 0), Point::new(3, 3));
    let algorithms = [Algorithm::AstarNotes, Algorithm::AstarWith(Defects::only(Defect::PopTrail))];
    for trace in Recording::step_by_step(&grid, Rules::NOTES, query, &algorithms).traces {
        let (steps, mut pops) = (trace.steps.unwrap(), Vec::new());
        for (&cell, taken) in steps.cells.iter().zip(&steps.taken) {
            pops.extend(vec![grid.size().point(cell as usize); taken.copies.exact().unwrap() as usize]);
        }
        assert_eq!(Some(Path::Whole(pops)), trace.path);
    }
}

#[test]
fn max_heap_keeps_its_whole_list_and_takes_the_highest_f_on_it() {
    let algorithms = [Algorithm::AstarWith(Defects::only(Defect::MaxHeap))];
    let steps_on = |grid: &Grid, rules, query| {
        Recording::step_by_step(grid, rules, query, &algorithms).traces.remove(0).steps.unwrap()
    };
    for (grid, rules, query) in cases() {
        let steps = steps_on(&grid, rules, query);
        for (step, taken) in steps.taken.iter().enumerate() {
            let f = f_of(&steps.entries[taken.entry as usize]);
            assert!(open_after(&steps, step).into_iter().all(|other| f_of(other) <= f));
        }
    }
    let corridor = Grid::filled(Size::new(25_000, 1).unwrap(), FLOOR);
    let steps = steps_on(&corridor, Rules::NOTES, Query::new(Point::new(0, 0), Point::new(24_999, 0)));
    assert!(steps.taken.len() == steps.cells.len() && steps.taken.len() > MOST_STEPS_WITH_COPIES);
}
