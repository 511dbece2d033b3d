//! What games ask: flow fields, several goals, and goals that cannot be reached.

use mazebench::{
    Algorithm, Cause, Check, Defect, DiagonalCost, Generator, Grid, Heuristic, Judge, Maze, Moves,
    Pathfinder, Point, Rules, Ties, Verdict,
};

fn cells(grid: &Grid) -> Vec<Point> {
    let row = |y| (0..grid.width() as i32).map(move |x| Point::new(x, y));
    (0..grid.height() as i32).flat_map(row).collect()
}

/// Small grids under every move rule, each with one to three goals, which may be walls.
fn problems() -> impl Iterator<Item = (Grid, Rules, Vec<Point>)> {
    (0..48).map(|seed: usize| {
        let maze = Maze::new(Generator::Random, 11, 8, 0.4, seed as u64).unwrap();
        let grid = maze.with_terrain(seed % 8 < 4).generate();
        let goals = cells(&grid).into_iter().skip(seed % 17).step_by(31).take(1 + seed % 3).collect();
        (grid, Rules::new(Moves::ALL[seed % 4], DiagonalCost::SQRT2), goals)
    })
}

#[test]
fn distances_and_several_goals_agree_with_the_judge() {
    for (grid, rules, goals) in problems() {
        let (mut pathfinder, mut judge) = (Pathfinder::new(&grid, rules), Judge::new(&grid, rules));
        let distances = pathfinder.distances(&goals);
        for start in cells(&grid) {
            let costs = goals.iter().filter_map(|&goal| judge.judge(start, goal, None).optimal_cost());
            let least = costs.reduce(f64::min);
            assert_eq!(distances.cost(start), least.unwrap_or(f64::INFINITY), "from {start} on\n{grid}");
            assert_eq!(pathfinder.find_any(Algorithm::Hierarchy, start, &goals).cost(), least);

            let path: Vec<Point> =
                std::iter::successors(Some(start), |&at| distances.next_step(at)).collect();
            let end = path[path.len() - 1];
            match least {
                Some(_) => assert_eq!(judge.judge(start, end, Some(&path)).cost(), least),
                None => assert_eq!(path, [start]),
            }
        }
    }
}

#[test]
fn the_nearest_cell_is_the_closest_that_can_be_reached_and_then_the_cheapest() {
    for (grid, rules, goals) in problems() {
        let open = Grid::from_weights(grid.width(), grid.height(), |_| 1).unwrap();
        let closeness = Pathfinder::new(&open, rules).distances(&goals);
        let mut pathfinder = Pathfinder::new(&grid, rules);
        for start in cells(&grid).into_iter().step_by(5) {
            let rank =
                |end| Some((closeness.cost(end), pathfinder.find(Algorithm::Astar, start, end).cost()?));
            let best = cells(&grid).into_iter().filter_map(rank).min_by(|a, b| a.partial_cmp(b).unwrap());
            let search = pathfinder.find_nearest(Algorithm::Astar, start, &goals);
            let found = search.path().map(|path| closeness.cost(path[path.len() - 1])).zip(search.cost());
            assert_eq!(found, best, "from {start} on\n{grid}");
        }
    }
}

#[test]
fn ends_outside_the_grid_give_no_path() {
    let mut pathfinder = Pathfinder::new(&"..".parse().unwrap(), Rules::default());
    let (inside, outside) = (Point::new(0, 0), Point::new(i32::MAX, -1));
    for (start, goals) in [(inside, &[outside][..]), (outside, &[inside]), (inside, &[])] {
        assert_eq!(pathfinder.find_any(Algorithm::Astar, start, goals).path(), None);
        assert_eq!(pathfinder.find_nearest(Algorithm::Astar, start, goals).path(), None);
        assert_eq!(pathfinder.distances(goals).cost(start), f64::INFINITY);
    }
}

#[test]
fn a_check_holds_partial_paths_to_the_nearest_cell() {
    fn nearest(grid: &Grid, rules: Rules, start: Point, goal: Point) -> Option<Vec<Point>> {
        Pathfinder::new(grid, rules).find_nearest(Algorithm::Astar, start, &[goal]).into_path()
    }
    fn gives_up(grid: &Grid, rules: Rules, start: Point, goal: Point) -> Option<Vec<Point>> {
        Pathfinder::new(grid, rules).find(Algorithm::Astar, start, goal).into_path()
    }
    fn stays(grid: &Grid, rules: Rules, start: Point, goal: Point) -> Option<Vec<Point>> {
        gives_up(grid, rules, start, goal).or(Some(vec![start]))
    }
    let check = Check::new().nearest(true);
    check.run(nearest).assert_passed();
    for (report, verdict) in [(check.run(gives_up), Verdict::Missed), (check.run(stays), Verdict::Illegal)] {
        assert_eq!((report.causes(), report.verdict()), (vec![Cause::NotNearest], Some(verdict)), "{report}");
    }
}

#[test]
fn costs_are_exact_or_refused() {
    let row = |costs: &[f64]| Grid::from_costs(costs.len() as u32, 1, |cell| costs[cell.x as usize]);
    let grid = row(&[0.1, 0.1, 0.1 + 0.2, 25.5, 0.0, f64::INFINITY]).unwrap();
    let costs: Vec<_> = cells(&grid).into_iter().map(|cell| grid.cost(cell)).collect();
    assert_eq!(costs, [Some(0.1), Some(0.1), Some(0.3), Some(25.5), None, None]);
    for bad in [-1.0, f64::NAN, f64::NEG_INFINITY, 1.0 / 3.0, 256.0, 1e300] {
        assert!(row(&[1.0, bad]).is_err(), "{bad}");
    }
    assert!(row(&Vec::from_iter((1..=255).map(f64::from))).is_ok());
}

#[test]
fn typed_constructors_give_the_algorithms_of_those_names() {
    for (algorithm, name) in [
        (Algorithm::astar_weighted(1.25).unwrap(), "astar-weighted:1.25"),
        (Algorithm::astar_landmarks(4).unwrap(), "astar-landmarks:4"),
        (Algorithm::astar_by(Heuristic::Manhattan, Ties::Fifo), "astar-by:manhattan+fifo"),
        (Algorithm::astar_with(&[Defect::Requeue, Defect::ZeroH]), "astar-with:zero-h+requeue"),
    ] {
        assert_eq!(Ok(algorithm), name.parse());
    }
    assert!(Algorithm::astar_weighted(1.0001).is_err() && Algorithm::astar_landmarks(65).is_err());
}

#[cfg(feature = "cli")]
mod with_files {
    use mazebench::{MapFile, Point};

    use crate::common::Workdir;

    /// The floor beside the wall at 3,0 is cut off from the start.
    const POCKET: &str = "S.##.\n..##G\n";

    #[test]
    fn solve_goes_to_the_nearest_cell_that_it_can_reach() {
        let dir = Workdir::new();
        dir.write("pocket.txt", POCKET);
        assert_eq!(dir.cost("pocket.txt").0, None);
        let (cost, account) = dir.cost("pocket.txt --nearest");
        assert!(cost == Some(2.0) && account.contains("4,1 is cut off"), "{account}");
        assert_eq!(dir.cost("pocket.txt --nearest --to 3,0").0, Some(1.0));
        dir.refuses("solve pocket.txt --to 3,0", "that the start can reach is 1,0; --nearest");
        dir.refuses("solve pocket.txt --nearest --to 9,0", "outside");
    }

    #[test]
    fn a_map_file_is_read_with_the_flags_of_the_command() {
        let dir = Workdir::new();
        dir.write("level.txt", "S~%\n..G\n");
        let load = |flags: &[&str]| MapFile::load(dir.path("level.txt"), flags);
        let map = load(&["--wall", "%", "--cost", "~=12.5"]).unwrap();
        assert_eq!((map.grid().cost(Point::new(1, 0)), map.goal()), (Some(12.5), Some(Point::new(2, 1))));
        assert!(load(&[]).unwrap_err().to_string().contains("--wall"));
        assert_eq!(load(&["--walls"]).unwrap_err().to_string(), "unexpected argument '--walls' found");
    }
}
