//! The grids and queries of a check, small ones first.

use super::shrink::Case;
use super::{Check, hard_cases, slivers, traps};
use crate::grid::{FLOOR, Grid, HEAVIEST, Moves, Point, Query, Rules, Size, WALL};
use crate::judge::Oracle;
use crate::maze::{Endpoints, Generator, Maze, Queries};
use crate::solver::{Scope, across};
use crate::util::random::Random;

/// Each kind of query first comes on a roomy grid, where no other fault can be taken for it. A start that is walled
/// in comes before one with room to move, since a hang on only the second has another cause.
const OPENING: [&str; 14] = [
    "...../...../..S../...../.....",
    "...../.###./.#S#./.###./....G",
    "####./#S.#./####./...../....G",
    "S..../...../..###/..#../..#.G",
    "S./.G",
    "SG",
    "S/G",
    "S",
    "S#G",
    "S/#/G",
    "S#/.G",
    "S#/#G",
    "S../..G",
    "S../.#./..G",
];

/// The shortest and longest side, and the number of grids. Most are small: that is where bugs show per second
/// spent. Scattered walls find far more than perfect mazes do.
const ROUNDS: [(i32, i32, usize); 5] =
    [(1, 4, 250), (2, 6, 1200), (3, 9, 2400), (3, 12, 3200), (13, 30, 120)];
const LARGE: [(u32, u32); 8] =
    [(300, 4), (3, 280), (48, 64), (64, 40), (64, 64), (100, 70), (60, 110), (128, 128)];

/// How many of the core cases it takes to reach the end of the opening.
pub(super) const OPENING_CASES: usize = 3 * 16 + OPENING.len();

/// What every solver is asked, however slow it is. `rules` are those that it plays by.
pub(super) fn core(check: Check, rules: Rules) -> Vec<Case> {
    let random = &mut Random::new("core", &[check.seed]);
    let mut cases: Vec<Case> =
        [(7, 7), (9, 6), (6, 9)].into_iter().flat_map(|sides| reachable(check, sides, 16, random)).collect();
    cases.extend(OPENING.map(Case::drawn));
    cases.extend((0..150).map(|_| small(check, rules, (3, 9), random)));
    cases.extend(hard_cases::all(rules));
    cases.extend([8, 11, 16].into_iter().flat_map(|side| [open_field(side), flood(side)]));
    cases
}

/// Thousands more. The sizes are mixed, so that the first of them are as good a sample as all.
pub(super) fn bulk(check: Check, rules: Rules) -> impl Iterator<Item = Case> {
    let mut random = Random::new("check", &[check.seed]);
    let mut sides: Vec<_> =
        ROUNDS.into_iter().flat_map(|(shortest, longest, grids)| vec![(shortest, longest); grids]).collect();
    (1..sides.len()).for_each(|last| sides.swap(last, random.index(last + 1)));
    sides.into_iter().map(move |sides| small(check, rules, sides, &mut random))
}

/// With more and more floor.
pub(super) fn large(check: Check, rules: Rules) -> Vec<Case> {
    let mut cases: Vec<Case> =
        (0..).zip(LARGE).map(|(place, size)| generated(check, rules, place, size)).collect();
    // An h that is only a little too large seldom shows on scattered walls.
    cases.extend([0, 3].map(|symmetry| traps::oblique_lure(63).symmetry(symmetry).case));
    cases.push(traps::meeting(rules.moves).case);
    // A path of over 1,000 cells is too deep for recursion in Python.
    cases.push(snake(Size { width: 48, height: 47 }));
    cases.extend([23, 32, 45, 64, 90].map(flood));
    if let Some(anchor) = rules.moves.anchor() {
        cases.extend(slivers::cases(anchor, check.seed));
    }
    cases.sort_by_key(|case| case.grid.floor());
    cases
}

/// The nearest case that a function with this scope can be given.
pub(super) fn in_scope(case: Case, scope: Scope) -> Case {
    if !scope.corners_only {
        return case;
    }
    let side = case.grid.width().min(case.grid.height());
    let size = if scope.square_only { Size::square(side) } else { case.grid.size() };
    Case::single(Grid::from_fn(size, |cell| case.grid.cell(cell)), across(size)).with_open_ends()
}

/// Scattered walls, with ends that are some way apart and joined under every rule.
pub(super) fn reachable(
    check: Check,
    (width, height): (u32, u32),
    count: usize,
    random: &mut Random,
) -> Vec<Case> {
    let is_fit = |case: &Case| {
        let query = case.query();
        query.start.manhattan(query.goal) >= u64::from(width.max(height) / 2)
            && Oracle::new(case.grid.clone(), Rules { moves: Moves::Four, ..check.rules })
                .optimum(query)
                .is_some()
    };
    std::iter::repeat_with(|| scattered(check, Size { width, height }, random))
        .filter(is_fit)
        .take(count)
        .collect()
}

fn open_field(side: u32) -> Case {
    let far = Point::new(side as i32 - 1, side as i32 - 1);
    Case::single(Grid::filled(Size::square(side), FLOOR), Query::new(Point::new(0, 0), far))
}

/// The goal is walled in, so every other cell must be expanded.
fn flood(side: u32) -> Case {
    let mut case = open_field(side);
    let goal = case.query().goal;
    [(-1, 0), (-1, -1), (0, -1)].into_iter().for_each(|step| case.grid.set(goal.step(step), WALL));
    case
}

/// One corridor that takes up every second row.
pub(super) fn snake(size: Size) -> Case {
    let (right, bottom) = (size.width as i32 - 1, (size.height as i32 - 1) / 2 * 2);
    let is_floor = |Point { x, y }| y % 2 == 0 || x == if y % 4 == 1 { right } else { 0 };
    let grid = Grid::from_fn(size, |cell| if is_floor(cell) { FLOOR } else { WALL });
    Case::single(
        grid,
        Query::new(Point::new(0, 0), Point::new(if bottom % 4 == 0 { right } else { 0 }, bottom)),
    )
}

fn small(check: Check, rules: Rules, (shortest, longest): (i32, i32), random: &mut Random) -> Case {
    let size = Size {
        width: random.between(shortest, longest) as u32,
        height: random.between(shortest, longest) as u32,
    };
    let mut case = scattered(check, size, random);
    if random.percent(30) {
        obstruct(rules, &mut case, random);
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
fn obstruct(rules: Rules, case: &mut Case, random: &mut Random) {
    for _ in 0..random.between(1, 3) {
        let best = Oracle::best_cells(&case.grid, rules, case.query());
        if let Some(path) = best.filter(|path| path.len() > 2) {
            case.grid.set(random.pick(&path[1..path.len() - 1]), WALL);
        }
    }
}

fn floor_cell(grid: &Grid, random: &mut Random) -> Point {
    random.pick(&grid.points().filter(|&point| grid.is_open(point)).collect::<Vec<_>>())
}

fn generated(check: Check, rules: Rules, place: u64, (width, height): (u32, u32)) -> Case {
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
    let queries = Queries::new(seed, &grid, rules.moves);
    let queries = vec![
        queries.get(Endpoints::Corners, place),
        queries.get(Endpoints::Random, 0),
        queries.get(Endpoints::Random, 1),
    ];
    Case { grid, queries }
}
