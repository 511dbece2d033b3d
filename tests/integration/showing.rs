//! `defects`, `solve` and the pages. `tests/browser` opens the pages in Chromium.

use image::AnimationDecoder;
use serde_json::{Value, json};

use crate::common::{Row, Workdir, having};

const MAZE: &str = "....#..\n.S..#.G\n.......\n";

#[test]
fn each_defect_has_its_own_effect_and_a_witness_that_solve_confirms() {
    let dir = Workdir::new();
    let output = dir.ok("defects --generators random --sizes 24 --mazes 10 --out d");
    assert!(output.contains("changes 0 results"), "{output}");
    let rows = dir.rows("d/defects.csv");
    assert_eq!(rows.len(), 32);
    let figure = |defects, column: &str| having(&rows, "defects", defects)[0][column].parse::<f64>().unwrap();
    for (defects, column, range) in [
        ("none", "optimal_share", 1.0..=1.0),
        ("zero-h", "optimal_share", 1.0..=1.0),
        ("zero-h", "expansions_vs_none", 4.0..=12.0),
        ("straight-g", "suboptimal_share", 0.4..=0.7),
        ("manhattan-h", "suboptimal_share", 0.08..=0.3),
        ("requeue", "optimal_share", 1.0..=1.0),
        ("requeue", "expansions_vs_none", 1.2..=3.0),
        ("pop-trail", "illegal_share", 0.5..=0.8),
        ("zero-h+straight-g+manhattan-h", "suboptimal_share", 0.4..=0.7),
        ("zero-h+straight-g+manhattan-h+requeue+pop-trail", "illegal_share", 0.95..=1.0),
    ] {
        assert!(range.contains(&figure(defects, column)), "{defects} {column} {}", figure(defects, column));
    }
    let solved = dir.ok("solve d/witnesses/manhattan-h.txt --algorithms astar-with:manhattan-h,astar --json");
    let solved: Value = serde_json::from_str(&solved).unwrap();
    assert_eq!([&solved[0]["verdict"], &solved[1]["verdict"]], ["suboptimal", "optimal"]);
}

#[test]
fn solve_prints_json() {
    let dir = Workdir::new();
    dir.write("m.txt", "S#.\n..G\n");
    let solved: Value =
        serde_json::from_str(&dir.ok("solve m.txt --json --moves four --algorithms astar")).unwrap();
    assert_eq!(solved[0]["path"], json!([[0, 0], [0, 1], [1, 1], [2, 1]]));
    assert_eq!(
        [&solved[0]["cost"], &solved[0]["optimal_cost"], &solved[0]["expansions"]],
        [&json!(3.0), &json!(3.0), &json!(4)]
    );
    dir.refuses("solve m.txt --from 1,0", "the start 1,0 is a wall");
    dir.refuses("solve m.txt --to 3,0", "outside the 3x2 grid");
    dir.refuses("solve m.txt --image m.jpg", ".svg, .png or .gif");
}

#[test]
fn in_a_pipe_solve_shows_one_plain_frame_side_by_side() {
    let dir = Workdir::new();
    dir.write("m.txt", MAZE);
    let output = dir.ok("solve m.txt --animate --algorithms astar,astar-notes");
    assert!(!output.contains('\x1b') && output.contains("! teleported to"), "{output}");
    assert!(output.lines().any(|line| line.matches('S').count() == 2), "{output}");
    let narrow = dir.command("solve m.txt", &[]).env("COLUMNS", "30").output().unwrap();
    assert!(narrow.status.success() && !narrow.stdout.is_empty());
    assert!(String::from_utf8(narrow.stdout).unwrap().lines().all(|line| line.chars().count() <= 30));
}

#[test]
fn solve_draws_pictures_in_which_names_stay_text() {
    let dir = Workdir::new();
    dir.write("a&b.txt", MAZE);
    for kind in ["svg", "png", "gif"] {
        dir.ok(&format!("solve a&b.txt --algorithms astar,bfs --image m.{kind}"));
    }
    assert!(dir.read("m.svg").contains("a&amp;b.txt"));
    assert!(image::open(dir.path("m.png")).unwrap().width() > 900);
    let gif = std::io::Cursor::new(std::fs::read(dir.path("m.gif")).unwrap());
    let frames = image::codecs::gif::GifDecoder::new(gif).unwrap().into_frames().collect_frames().unwrap();
    assert!(frames.len() > 10 && frames[0].buffer() != frames[9].buffer());
}

#[test]
fn the_page_builds_without_its_map() {
    let dir = Workdir::new();
    dir.write("a.map", "type octile\nheight 1\nwidth 3\nmap\n...\n");
    dir.write("a.scen", "version 1\n0 a.map 3 1 0 0 2 0 2\n");
    dir.ok("run --scen a.scen --out r");
    assert!(dir.read("r/report.html").contains("data-scene="));
    std::fs::remove_file(dir.path("r/maps.gz")).unwrap();
    dir.ok("report r");
    let page = dir.read("r/report.html");
    assert!(
        page.contains("cannot be replayed") && page.contains("<svg") && page.contains("mazebench run --scen")
    );
}

#[test]
fn the_witnesses_show_a_cell_expanded_twice_and_a_teleport() {
    let output = Workdir::new().ok("defects --generators random --sizes 8 --mazes 1");
    let section =
        |name: &str| output.split(&format!("== {name} ==")).nth(1).unwrap().split("==").next().unwrap();
    let requeue = section("requeue");
    assert!(requeue.contains("o expanded again") && requeue.contains("is expanded twice"), "{requeue}");
    assert!(section("pop-trail").contains("! teleported to"), "{output}");
}

#[test]
fn manhattan_is_blamed_only_where_it_overestimates() {
    let dir = Workdir::new();
    for (rules, is_blamed) in [("--moves four", false), ("--diagonal-cost 2", false), ("--moves eight", true)]
    {
        let output =
            dir.ok(&format!("defects --generators random --sizes 8 --mazes 1 {rules} --out d --force"));
        for text in [output, dir.read("d/report.html")] {
            for blame in ["is too high", "fix manhattan-h", "hides manhattan-h", "all five defects"] {
                assert_eq!(text.contains(blame), is_blamed, "{rules}: {blame}");
            }
        }
    }
}

#[test]
fn the_worst_query_is_what_its_caption_says() {
    let dir = Workdir::new();
    // jps is skipped on terrain, where bfs misses the optimum.
    for (algorithms, has_misses) in [("jps,dijkstra,astar", false), ("jps,bfs,astar", true)] {
        dir.ok(&format!(
            "run --terrain --sizes 16 --mazes 2 --algorithms {algorithms} --no-charts --out r --force"
        ));
        let rows = dir.rows("r/runs.csv");
        let is_missed = |row: &Row| {
            let is_same = |other: &&Row| (&other["maze"], &other["query"]) == (&row["maze"], &row["query"]);
            having(&rows, "verdict", "suboptimal").iter().any(is_same)
        };
        let reachable =
            having(&rows, "algorithm", "astar").into_iter().filter(|row| row["verdict"] == "optimal");
        let rank = |row: &Row| (is_missed(row), row["expansions"].parse::<u64>().unwrap());
        let worst = reachable.clone().map(rank).max().unwrap();
        let page = dir.read("r/report.html");
        let caption = page.split("The worst query</h3><p>").nth(1).unwrap().split("</p>").next().unwrap();
        let is_named =
            |row: &&Row| caption.starts_with(&format!("Query {} of {}.", row["query"], row["maze"]));
        assert_eq!(reachable.clone().find(is_named).map(rank), Some(worst), "{caption}");
        assert!(caption.contains(&format!("took astar the most expansions: {}.", worst.1)), "{caption}");
        assert!(
            caption.contains(if has_misses { ". bfs found no optimal" } else { "No algorithm missed" }),
            "{caption}"
        );
    }
}

#[test]
fn pictures_of_large_mazes_stay_small() {
    let dir = Workdir::new();
    dir.ok("generate --generator backtracker --size 64x64 --density 0.5 --out small.txt");
    dir.ok("generate --generator random --size 512x512 --density 0.3 --terrain --out large.txt");
    for (map, name, most) in [("small", "s.gif", 1e6), ("large", "l.gif", 5e6), ("large", "l.svg", 5e6)] {
        dir.ok(&format!("solve {map}.txt --json --image {name}"));
        let bytes = std::fs::metadata(dir.path(name)).unwrap().len();
        assert!((bytes as f64) < most, "{name}: {bytes}");
    }
    assert_eq!(dir.read("l.svg").matches("<image ").count(), 4);
}

#[test]
fn a_gif_ends_on_the_still_picture() {
    let dir = Workdir::new();
    dir.ok("generate --generator rooms --size 24x16 --terrain --out m.txt");
    for kind in ["png", "gif"] {
        dir.ok(&format!("solve m.txt --algorithms astar,bfs --image m.{kind}"));
    }
    let gif = std::io::Cursor::new(std::fs::read(dir.path("m.gif")).unwrap());
    let last = image::codecs::gif::GifDecoder::new(gif).unwrap().into_frames().last().unwrap().unwrap();
    let (last, still) = (last.buffer(), image::open(dir.path("m.png")).unwrap().into_rgba8());
    let differing = last.enumerate_pixels().filter(|&(x, y, pixel)| still[(2 * x, 2 * y)] != *pixel).count();
    // Only the edges of letters and lines are smoothed differently.
    assert!(differing * 12 < last.pixels().len(), "{differing} of {}", last.pixels().len());
}

#[test]
fn a_picture_that_cannot_be_written_leaves_the_old_one() {
    let dir = Workdir::new();
    dir.write("m.txt", MAZE);
    for name in ["m.svg", "m.png", "m.gif"] {
        dir.write(name, "old");
        // A folder in the draft's place fails the write, as a full disk does.
        std::fs::create_dir(dir.path(&format!("{name}.part"))).unwrap();
        dir.refuses(&format!("solve m.txt --image {name}"), name);
        assert_eq!(dir.read(name), "old");
    }
}
