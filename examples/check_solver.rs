//! Checks a Rust pathfinder in-process: `cargo run --example check_solver`.
//!
//! This one closes a cell when it is queued, and the report says so. In a `#[test]`, write
//! `Check::new().run(solver).assert_passed()`.

use std::collections::HashMap;

use mazebench::{Check, Grid, Point, Rules, Solver};

#[derive(Clone, Default)]
struct HastyDijkstra {
    parents: HashMap<Point, Option<Point>>,
}

impl Solver for HastyDijkstra {
    fn solve(&mut self, grid: &Grid, rules: Rules, start: Point, goal: Point) -> Option<Vec<Point>> {
        self.parents = HashMap::from([(start, None)]);
        let mut open = vec![(0.0, start)];
        while let Some((cost, cell)) = open.pop() {
            if cell == goal {
                let mut path: Vec<Point> =
                    std::iter::successors(Some(goal), |cell| self.parents[cell]).collect();
                path.reverse();
                return Some(path);
            }
            for (next, step) in rules.neighbours(grid, cell) {
                self.parents.entry(next).or_insert_with(|| {
                    open.insert(open.partition_point(|entry| entry.0 > cost + step), (cost + step, next));
                    Some(cell)
                });
            }
        }
        None
    }
}

fn main() {
    println!("{}", Check::new().run(HastyDijkstra::default()));
}
