//! The check under the any-angle rules, in-process. `tests/solvers/any_angle.py` tests functions and programs.

use std::collections::{HashMap, HashSet};

use mazebench::{Cause, Check, DiagonalCost, Grid, Judge, Moves, Point, Report, Rules, Solver, Verdict};

const CORNERS: Rules = Rules::new(Moves::AnyAngle, DiagonalCost::SQRT2);
const CENTRES: Rules = Rules::new(Moves::AnyAngleCentres, DiagonalCost::SQRT2);

/// Whether a segment between two floor cells is clear.
type Sight = fn(&Grid, Point, Point) -> bool;

/// Visits every cell that the segment between two centres enters.
fn supercover(grid: &Grid, from: Point, to: Point, may_squeeze: bool) -> bool {
    let (dx, dy) = ((to.x - from.x).abs(), (to.y - from.y).abs());
    let (mut here, mut lead) = (from, dx - dy);
    while here != to {
        let next = Point::new(here.x + (to.x - from.x).signum(), here.y + (to.y - from.y).signum());
        let (across, down) = (Point::new(next.x, here.y), Point::new(here.x, next.y));
        (here, lead) = match lead {
            1.. => (across, lead - 2 * dy),
            ..0 => (down, lead + 2 * dx),
            0 if may_squeeze || grid.is_open(across) || grid.is_open(down) => (next, 2 * (dx - dy)),
            0 => return false,
        };
        if !grid.is_open(here) {
            return false;
        }
    }
    true
}

fn exact(grid: &Grid, from: Point, to: Point) -> bool {
    supercover(grid, from, to, false)
}

fn squeezing(grid: &Grid, from: Point, to: Point) -> bool {
    supercover(grid, from, to, true)
}

/// Visits one cell in each column or row, and never squeezes.
fn bresenham(grid: &Grid, from: Point, to: Point) -> bool {
    let steps = (to.x - from.x).abs().max((to.y - from.y).abs()).max(1);
    let along = |a: i32, b: i32, step: i32| a + (2 * (b - a) * step + steps).div_euclid(2 * steps);
    let cell = |step| Point::new(along(from.x, to.x, step), along(from.y, to.y, step));
    (0..steps).all(|step| exact(grid, cell(step), cell(step + 1)))
}

/// Looks at every tenth of a cell along the segment, and never squeezes.
fn sampling(grid: &Grid, from: Point, to: Point) -> bool {
    let (dx, dy) = (f64::from(to.x - from.x), f64::from(to.y - from.y));
    let samples = (10.0 * dx.hypot(dy)).ceil();
    let cell =
        |share: f64| Point::new(from.x + (share * dx).round() as i32, from.y + (share * dy).round() as i32);
    let squeezes = squeezing(grid, from, to) && !exact(grid, from, to);
    !squeezes && (0..=samples as i32).all(|sample| grid.is_open(cell(f64::from(sample) / samples)))
}

/// A breadth-first search over four moves, whose path is then pulled taut.
fn smoothed(grid: &Grid, start: Point, goal: Point, sees: Sight) -> Option<Vec<Point>> {
    let (mut queue, mut onward) = (vec![goal], HashMap::from([(goal, goal)]));
    let mut place = 0;
    while let Some(&cell) = queue.get(place).filter(|_| !onward.contains_key(&start)) {
        for (next, _) in Rules::new(Moves::Four, DiagonalCost::SQRT2).neighbours(grid, cell) {
            onward.entry(next).or_insert_with(|| {
                queue.push(next);
                cell
            });
        }
        place += 1;
    }
    let mut cells = vec![start];
    while cells[cells.len() - 1] != goal {
        cells.push(*onward.get(&cells[cells.len() - 1])?);
    }
    let furthest_in_sight =
        |&here: &usize| (here + 1..cells.len()).rfind(|&far| sees(grid, cells[here], cells[far]));
    Some(std::iter::successors(Some(0), furthest_in_sight).map(|place| cells[place]).collect())
}

fn smoother(sees: Sight) -> impl Solver + Clone + Send {
    move |grid: &Grid, _: Rules, start, goal| smoothed(grid, start, goal, sees)
}

fn legal_only(rules: Rules, solver: impl Solver + Clone + Send + 'static) -> Report {
    Check::new().rules(rules).legal_only(true).run(solver)
}

/// Without its line breaks.
fn text(report: &Report) -> String {
    report.to_string().replace('\n', " ")
}

#[test]
fn a_sound_smoother_is_legal_but_not_shortest() {
    let report = Check::new().rules(CENTRES).run(smoother(exact));
    assert_eq!(report.causes(), [Cause::NotShortest], "{report}");
    for words in ["every path was legal", "on average", "at worst", "--promise legal passes it"] {
        assert!(text(&report).contains(words), "{report}");
    }
    legal_only(CENTRES, smoother(exact)).assert_passed();
}

#[test]
fn a_careless_test_of_sight_is_shown_by_its_segment() {
    for (sees, words) in [(bresenham as Sight, "only clips the wall"), (squeezing, "enters neither wall")] {
        let report = Check::new().rules(CENTRES).run(smoother(sees));
        assert_eq!(report.causes(), [Cause::ThroughWalls], "{report}");
        assert!(text(&report).contains(words), "{report}");
        let failure = report.counterexample().unwrap();
        assert!(failure.grid().width() * failure.grid().height() <= 25, "{report}");
        let again =
            Judge::new(failure.grid(), CENTRES).judge(failure.start(), failure.goal(), failure.path());
        assert_eq!(again.verdict(), Verdict::Illegal);
    }
}

#[test]
fn close_samples_along_a_segment_do_not_pass() {
    let report = legal_only(CENTRES, smoother(sampling));
    assert_eq!(report.causes(), [Cause::ThroughWalls], "{report}");
    assert!(text(&report).contains("only clips the wall"), "{report}");
}

#[test]
fn centres_are_not_taken_for_corners() {
    let report = legal_only(CORNERS, smoother(exact));
    assert_eq!(report.causes(), [Cause::DifferentRules], "{report}");
    assert!(text(&report).contains("legal under --moves any-angle-centres"), "{report}");
}

#[test]
fn a_line_to_a_goal_that_is_cut_off_is_not_blamed_on_sight() {
    let hopeful =
        |grid: &Grid, _: Rules, start, goal| smoothed(grid, start, goal, exact).or(Some(vec![start, goal]));
    assert_eq!(legal_only(CENTRES, hopeful).causes(), [Cause::UnreachableGoal]);
}

#[test]
fn faults_that_need_no_steps_keep_their_causes() {
    let sound = |grid: &Grid, start, goal| smoothed(grid, start, goal, exact);
    let backwards = move |grid: &Grid, _: Rules, start, goal| sound(grid, goal, start);
    assert_eq!(legal_only(CENTRES, backwards).causes(), [Cause::PathFormat]);

    let panicking = move |grid: &Grid, _: Rules, start, goal| Some(sound(grid, start, goal).expect("a path"));
    assert_eq!(legal_only(CENTRES, panicking).causes(), [Cause::UnreachableGoal]);

    let mut goals = HashSet::new();
    let remembering =
        move |grid: &Grid, _: Rules, start, goal| sound(grid, start, goal).filter(|_| goals.insert(goal));
    assert_eq!(legal_only(CENTRES, remembering).causes(), [Cause::StaleState]);
}

#[test]
#[should_panic(expected = "cannot be tested on terrain")]
fn terrain_is_refused() {
    let _ = Check::new().rules(CORNERS).terrain(true).run(smoother(exact));
}
