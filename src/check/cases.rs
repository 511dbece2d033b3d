//! The grids and queries of a check, small ones first.

use super::shrink::Case;
use super::{Check, traps};
use crate::grid::{FLOOR, Grid, HEAVIEST, Point, Query, Size, WALL};
use crate::judge::Oracle;
use crate::maze::{Endpoints, Generator, Maze, Queries};
use crate::util::random::Random;

/// Each is asked from its first cell to its last.
const OPENING: [&str; 10] =
    ["../..", "..", "./.", ".", ".#.", "./#/.", ".#/..", ".#/#.", ".../...", ".../.#./..."];

/// The shortest and longest side, and the number of grids. Most are small: that is where bugs show per second
/// spent. Scattered walls find far more than perfect mazes do.
const ROUNDS: [(i32, i32, usize); 5] =
    [(1, 4, 250), (2, 6, 1200), (3, 9, 2400), (3, 12, 3200), (13, 30, 120)];
const LARGE: [(u32, u32); 8] =
    [(300, 4), (3, 280), (48, 64), (64, 40), (64, 64), (100, 70), (60, 110), (128, 128)];

pub(super) fn all(check: Check) -> impl Iterator<Item = Case> {
    let opening = OPENING.iter().map(|rows| {
        let grid: Grid = rows.replace('/', "\n").parse().expect("a grid");
        let last = grid.size().point(grid.size().cells() - 1);
        Case::single(grid, Query::new(Point::default(), last))
    });
    let mut random = Random::new("check", &[check.seed]);
    let sides = ROUNDS
        .into_iter()
        .flat_map(|(shortest, longest, grids)| std::iter::repeat_n((shortest, longest), grids));
    let scattered = sides.map(move |(shortest, longest)| {
        let mut side = || random.between(shortest, longest) as u32;
        let size = Size { width: side(), height: side() };
        small(check, size, &mut random)
    });
    let large = (0..).zip(LARGE).map(move |(place, size)| large(check, place, size));
    // An h that is only a little too large seldom shows on scattered walls.
    let lures = traps::oblique_lure(63).both_ways().map(|trap| trap.case);
    opening.chain(scattered).chain(large).chain(lures).chain([snake()])
}

/// A path of over 1,000 cells, which is too deep for recursion in Python.
fn snake() -> Case {
    let is_floor = |Point { x, y }| y % 2 == 0 || x == if y % 4 == 1 { 47 } else { 0 };
    let grid =
        Grid::from_fn(Size { width: 48, height: 47 }, |cell| if is_floor(cell) { FLOOR } else { WALL });
    Case::single(grid, Query::new(Point::new(0, 0), Point::new(0, 46)))
}

fn small(check: Check, size: Size, random: &mut Random) -> Case {
    let mut case = scattered(check, size, random);
    if random.percent(30) {
        obstruct(check, &mut case, random);
    }
    for _ in 0..random.pick(&[0, 0, 0, 0, 1, 1, 1, 4]) {
        let last = case.query();
        let fresh = Query::new(floor_cell(&case.grid, random), floor_cell(&case.grid, random));
        let related = [
            last,
            Query::new(last.goal, last.start),
            Query::new(last.start, fresh.goal),
            Query::new(fresh.start, last.goal),
        ];
        case.queries.push(if random.percent(40) { random.pick(&related) } else { fresh });
    }
    case
}

/// Scattered walls, and one query whose ends tend to be far apart.
pub(super) fn scattered(check: Check, size: Size, random: &mut Random) -> Case {
    let walls = random.pick(&[0, 10, 15, 20, 25, 30, 35, 45]);
    let (heavy, heaviest) =
        if check.terrain { (random.pick(&[0, 15, 40, 90]), random.pick(&[2, 4, HEAVIEST])) } else { (0, 2) };
    let grid = Grid::from_fn(size, |_| match random.percent(walls) {
        true => WALL,
        false if random.percent(heavy) => random.between(2, heaviest.into()) as u8,
        false => FLOOR,
    });
    let tries = random.pick(&[1, 1, 4]);
    let mut cell = || size.point(random.index(size.cells()));
    let query =
        (0..tries).map(|_| Query::new(cell(), cell())).max_by_key(|query| query.start.manhattan(query.goal));
    Case::single(grid, query.expect("there is a try")).with_open_ends()
}

/// Walls across the best path leave ways round on either side that cost nearly the same.
fn obstruct(check: Check, case: &mut Case, random: &mut Random) {
    for _ in 0..random.between(1, 3) {
        let best = Oracle::new(case.grid.clone(), check.rules).best_path(case.query());
        if let Some((path, _)) = best.filter(|(path, _)| path.len() > 2) {
            case.grid.set(random.pick(&path[1..path.len() - 1]), WALL);
        }
    }
}

fn floor_cell(grid: &Grid, random: &mut Random) -> Point {
    random.pick(&grid.points().filter(|&point| grid.is_open(point)).collect::<Vec<_>>())
}

fn large(check: Check, place: u64, (width, height): (u32, u32)) -> Case {
    let generators = [Generator::Random, Generator::Rooms, Generator::Backtracker, Generator::Caves];
    let density = if width.min(height) < 10 { 0.05 } else { [0.25, 0.35, 0.45, 0.3][place as usize % 4] };
    let seed = check.seed.wrapping_mul(8).wrapping_add(place);
    let grid = Maze {
        generator: generators[place as usize % 4],
        size: Size { width, height },
        density,
        seed,
        terrain: check.terrain,
    }
    .generate();
    let queries = Queries::new(seed, &grid, check.rules.moves);
    let queries = vec![
        queries.get(Endpoints::Corners, place),
        queries.get(Endpoints::Random, 0),
        queries.get(Endpoints::Random, 1),
    ];
    Case { grid, queries }
}
