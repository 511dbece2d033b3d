//! The any-angle rules, in the library and in `run` and `solve`.

use mazebench::{Algorithm, DiagonalCost, Grid, Judge, Moves, Pathfinder, Point, Position, Rules, Verdict};
use serde_json::{Value, json};

use crate::common::Workdir;

const CORNERS: Rules = Rules::new(Moves::AnyAngle, DiagonalCost::SQRT2);
const CENTRES: Rules = Rules::new(Moves::AnyAngleCentres, DiagonalCost::SQRT2);
const PILLAR: &str = "S....\n..#..\n....G\n";

fn line(text: &str) -> Vec<Position> {
    let points = text.split(' ').filter(|&point| point != "-");
    points.map(|point| point.parse::<Point>().unwrap().into()).collect()
}

fn solve(dir: &Workdir, flags: &str) -> Value {
    serde_json::from_str(&dir.ok(&format!("solve {flags} --json"))).unwrap()
}

#[test]
fn each_case_of_the_competitions_rule_holds() {
    let rows: Vec<Vec<&str>> = include_str!("../data/any-angle-cases.tsv")
        .lines()
        .skip(1)
        .map(|row| row.split('\t').collect())
        .collect();
    assert_eq!(rows.len(), 15);
    for row in rows {
        let [name, cells, sx, sy, gx, gy, _, cost, optimal, invalid, _] = row[..] else { panic!("{row:?}") };
        let grid: Grid = cells.replace('/', "\n").replace('@', "#").parse().unwrap();
        let [start, goal] = [[sx, sy], [gx, gy]].map(|end| end.join(",").parse().unwrap());
        let is_due = |found: Option<f64>| {
            found.map_or("none".into(), |found| format!("{found:.7}")) == {
                cost.parse().map_or(cost.into(), |cost: f64| format!("{cost:.7}"))
            }
        };
        let mut judge = Judge::new(&grid, CORNERS);
        let judgement = judge.judge_line(start, goal, Some(&line(optimal)));
        assert!(judgement.verdict().is_right() && is_due(judgement.optimal_cost()), "{name}: {judgement:?}");
        if invalid != "-" {
            assert_eq!(
                judge.judge_line(start, goal, Some(&line(invalid))).verdict(),
                Verdict::Illegal,
                "{name}"
            );
        }
        for algorithm in [Algorithm::AnyAngle, Algorithm::AnyAngleIndexed] {
            assert!(is_due(Pathfinder::new(&grid, CORNERS).find(algorithm, start, goal).cost()), "{name}");
        }
    }
}

#[test]
fn a_line_between_centres_also_gives_the_cells_that_it_crosses() {
    let grid: Grid = "...\n##.\n...".parse().unwrap();
    let (start, goal) = (Point::new(0, 0), Point::new(0, 2));
    let search = Pathfinder::new(&grid, CENTRES).find(Algorithm::AnyAngle, start, goal);
    let due = [(0.0, 0.0), (1.5, 0.5), (1.5, 1.5), (0.0, 2.0)].map(|(x, y)| Position::new(x, y));
    assert_eq!(search.line().unwrap(), due);
    assert_eq!(search.cost(), Some(1.0 + 2.0 * 2.5f64.sqrt()));
    assert_eq!(search.path().unwrap(), ["0,0", "1,0", "2,1", "1,2", "0,2"].map(|cell| cell.parse().unwrap()));
}

#[test]
fn the_nearest_of_several_goals_is_chosen_by_the_length_of_the_line() {
    // From cell to cell, the first goal costs 12.07 and the second 12.
    let (grid, goals) = (Grid::from_weights(13, 6, |_| 1).unwrap(), [Point::new(10, 5), Point::new(12, 0)]);
    let end = |rules| {
        let search = Pathfinder::new(&grid, rules).find_any(Algorithm::Astar, Point::new(0, 0), &goals);
        search.path().unwrap().last().copied()
    };
    assert_eq!([end(CORNERS), end(Rules::new(Moves::Eight, DiagonalCost::SQRT2))], goals.map(Some));
}

#[test]
fn solve_gives_lines_and_their_turns() {
    let dir = Workdir::new();
    dir.write("m.txt", PILLAR);
    let answers = solve(&dir, "m.txt --moves any-angle-centres");
    let names: Vec<&Value> = answers.as_array().unwrap().iter().map(|answer| &answer["algorithm"]).collect();
    assert_eq!(names, ["astar", "astar-smoothed", "theta", "any-angle"]);
    assert_eq!((&answers[0]["verdict"], &answers[3]["verdict"]), (&json!("suboptimal"), &json!("optimal")));
    assert_eq!((&answers[3]["turns"], &answers[3]["turn_degrees"]), (&json!(1), &json!(33.69)));
    assert!(answers[3]["path"][1] == json!([2.5, 0.5]) || answers[3]["path"][1] == json!([1.5, 1.5]));

    let picture = dir.ok("solve m.txt --moves any-angle --algorithms any-angle");
    assert!(picture.contains("S *") && !picture.contains("teleported"), "{picture}");
    let picture = dir.ok("solve m.txt --moves any-angle-centres --algorithms astar-with:pop-trail+zero-h");
    assert!(picture.contains("* X *") && picture.contains("crosses the wall at 2,1"), "{picture}");
    let on_the_grid = &solve(&dir, "m.txt --algorithms theta")[0];
    assert!(
        on_the_grid["verdict"] == "skipped"
            && on_the_grid["detail"].to_string().contains("--moves any-angle")
    );
}

#[test]
fn a_run_shows_how_much_longer_the_paths_of_the_grid_are() {
    let dir = Workdir::new();
    let output = dir.ok("run --suite any-angle --sizes 24 --densities 0.2 --mazes 1 --queries 10 --out r");
    let rows = dir.rows("r/runs.csv");
    let verdicts = |name: &str| {
        Vec::from_iter(rows.iter().filter(|row| row["algorithm"] == name).map(|row| &row["verdict"][..]))
    };
    assert!(
        rows.iter()
            .all(|row| row["moves"] == "any-angle" && row["turns"].is_empty() == row["cost"].is_empty())
    );
    assert!(
        verdicts("astar").contains(&"suboptimal") && !verdicts("any-angle-indexed").contains(&"suboptimal")
    );
    assert!(
        output.contains("The shape of the paths")
            && dir.read("r/report.html").contains("The shape of the paths")
    );
}

#[test]
fn a_path_from_cell_to_cell_has_turns_too() {
    let dir = Workdir::new();
    dir.write("m.txt", "S..\n##.\nG..\n");
    dir.ok("run --maps m.txt --queries 1 --moves four --algorithms astar --no-charts --out r");
    let (row, summary) = (&dir.rows("r/runs.csv")[0], &dir.rows("r/summary.csv")[0]);
    assert_eq!([&row["turns"], &row["turn_degrees"], &summary["turn_degrees_median"]], ["2", "180", "180"]);
}

#[test]
fn a_published_length_counts_only_if_it_is_of_an_any_angle_path() {
    let dir = Workdir::new();
    dir.write("a.map", "type octile\nheight 2\nwidth 3\nmap\n...\n...\n");
    for (length, published) in [("2.236067977", "2.236067977"), ("2.41421356", "")] {
        dir.write("a.scen", format!("version 1\n0\ta.map\t3\t2\t0\t0\t2\t1\t{length}\n"));
        dir.ok("run --scen a.scen --moves any-angle --algorithms theta --no-charts --force --out r");
        assert_eq!(dir.rows("r/runs.csv")[0]["published_cost"], published);
    }
}

#[test]
fn terrain_is_refused() {
    let dir = Workdir::new();
    dir.write("m.txt", "S3G\n");
    for (command, source) in [
        ("solve m.txt", "m.txt"),
        ("play --no-open m.txt", "m.txt"),
        ("run --maps m.txt", "m.txt"),
        ("run --terrain", "--terrain"),
    ] {
        dir.refuses(
            &format!("{command} --moves any-angle"),
            &format!("{source}: an any-angle path costs its length"),
        );
    }
    dir.refuses("defects --moves any-angle", "choose a move rule such as --moves eight");
    let error = Pathfinder::new(&".3.".parse().unwrap(), CORNERS).prepare(Algorithm::Astar).unwrap_err();
    assert!(error.to_string().contains("terrain"));
}

#[test]
fn the_ends_on_a_ros_map_may_be_in_metres() {
    let dir = Workdir::new();
    dir.write("room.pgm", [&b"P5 60 40 255\n"[..], &[254; 2400]].concat());
    let write_yaml = |origin: &str| {
        let keys = "image: room.pgm\nresolution: 0.05\nfree_thresh: 0.196\noccupied_thresh: 0.65";
        dir.write("room.yaml", format!("{origin}\n{keys}\n"));
    };
    let ends = |flags: &str| {
        let path = &solve(&dir, &format!("room.yaml --moves any-angle-centres --algorithms theta {flags}"))
            [0]["path"];
        path.clone()
    };
    for origin in [
        "origin: [-2.15, -1, 0]",
        "origin: [-2.15,\n  -1.0, 0.0]  # x, y, yaw",
        "origin:\n- -2.15\n- -1\n- 0",
    ] {
        write_yaml(origin);
        assert_eq!(ends("--from -2.0m,0.5m --to 0.84m,-1m"), json!([[3, 9], [59, 39]]), "{origin}");
    }
    assert_eq!(ends("--from 3,4 --to 0m,0m"), json!([[3, 4], [43, 19]]));
    dir.refuses(
        "solve room.yaml --from 0m,0m --to 0.85m,0m",
        "measures 3 by 2 m from its bottom left corner at -2.15m,-1m",
    );
    dir.refuses("solve room.yaml --from 0.5,0m --to 1,1", "you may write metres");

    // The map is turned a quarter to the left, so its rows run along y.
    write_yaml("origin: [0, 0, 1.5707963267948966]");
    assert_eq!(ends("--from -0.01m,0.01m --to -0.01m,2.99m"), json!([[0, 39], [59, 39]]));
    write_yaml("");
    dir.refuses("solve room.yaml --from 0m,0m --to 1,1", "add a line `origin: [X, Y, YAW]`");
    dir.write("m.txt", PILLAR);
    dir.refuses("solve m.txt --from 0m,0m", "the size of a cell is not known");
}
