//! `run --entry`, with the stand-in `tests/solvers/entry.sh`.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process};

use crate::common::{Row, Workdir, having};

const ENTRY: &str = concat!("--entry=it=", env!("CARGO_MANIFEST_DIR"), "/tests/solvers/entry.sh");
const RUN: &str = "run --scen field.scen --algorithms astar --no-charts";
/// The stand-in's condition for the query numbered 23.
const ON_23: &str = "[ $sx,$sy = 2,3 ]";

/// A field with a wall at x = 7, and so many queries. Query 0 stays where it is, and query 1 has no path.
fn field(queries: usize) -> Workdir {
    let dir = Workdir::new();
    dir.write("field.txt", ".......#.\n".repeat(10));
    let mut scenario = String::from("version 1\n");
    for number in 0..queries {
        let goal = if number == 1 { "8 0" } else { "0 0" };
        scenario += &format!("0 field.txt 9 10 {} {} {goal} 0\n", number % 7, number / 7 % 10);
    }
    dir.write("field.scen", scenario);
    std::fs::create_dir(dir.path("temp")).unwrap();
    dir
}

fn command(dir: &Workdir, flags: &str, settings: &[(&str, &str)]) -> Command {
    let mut command = dir.command(&format!("{RUN} {flags}"), &[ENTRY]);
    command.envs(settings.iter().copied()).env("TMPDIR", dir.path("temp")).env("LOG", dir.path("log"));
    command
}

/// The entry's rows, and what the run said on stderr.
#[track_caller]
fn race(dir: &Workdir, flags: &str, settings: &[(&str, &str)]) -> (Vec<Row>, String) {
    let output = command(dir, &format!("--out r {flags}"), settings).output().unwrap();
    let stderr = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success(), "{stderr}");
    assert_eq!(files_in(dir, "temp"), 0);
    (having(&dir.rows("r/runs.csv"), "algorithm", "it").into_iter().cloned().collect(), stderr)
}

fn files_in(dir: &Workdir, folder: &str) -> usize {
    std::fs::read_dir(dir.path(folder)).unwrap().count()
}

fn wrong(rows: &[Row]) -> Vec<&Row> {
    rows.iter().filter(|row| !["optimal", "unreachable"].contains(&row["verdict"].as_str())).collect()
}

#[test]
fn an_entry_of_each_track_is_judged_and_gives_its_times_and_its_index() {
    for (track, flags) in [("classic", "--baseline it"), ("any-angle", "--moves any-angle")] {
        let dir = field(40);
        let (rows, stderr) = race(&dir, flags, &[("TRACK", track), ("FAULT", "echo logging; printf more")]);
        assert!(rows.len() == 40 && wrong(&rows).is_empty() && !stderr.contains("prints as"), "{stderr}");
        assert_eq!([&rows[0]["cost"], &rows[1]["verdict"]], ["0", "unreachable"]);
        for row in &rows {
            assert_eq!([&row["clock"], &row["time_ns"]], ["solver", &format!("100{}", row["start_x"])]);
        }
        let preparation = &dir.rows("r/preparation.csv")[1];
        assert!(preparation["index_bytes"] == "10" && !preparation["prepare_ns"].is_empty());
        assert!(dir.read("r/report.html").contains("--entry="));
        assert_eq!(files_in(&dir, "."), 4, "only the run's folder is new");
    }
}

#[test]
fn a_path_that_it_calls_valid_is_judged_all_the_same() {
    let fault = format!("{ON_23} && path='2 3 8 3 0 3 0 0'; [ $sx = 6 ] && path=");
    let (rows, _) = race(&field(25), "", &[("FAULT", &fault)]);
    assert_eq!([&rows[6]["verdict"], &rows[23]["verdict"]], ["missed", "illegal"]);
    assert!(rows[23]["detail"].ends_with("to 7,3 enters a wall"));
}

#[test]
fn a_kit_that_cannot_validate_an_empty_path_spoils_no_row() {
    let (rows, _) = race(&field(5), "", &[("FAULT", "[ $mode = -check ] && [ -z \"$path\" ] && exit 1")]);
    assert!(wrong(&rows).is_empty());
}

#[test]
fn a_time_counts_only_for_the_path_that_is_judged() {
    let fault = format!("{ON_23} && [ $mode = -check ] && path='2 3 2 0 1 0 0 0'");
    let (rows, stderr) = race(&field(25), "", &[("FAULT", &fault)]);
    assert_eq!([&rows[23]["verdict"], &rows[23]["time_ns"]], ["suboptimal", ""]);
    assert!(stderr.contains("so those have no time"), "{stderr}");
}

#[test]
fn an_entry_of_the_other_track_is_pointed_out() {
    let (_, stderr) = race(&field(20), "", &[("TRACK", "any-angle")]);
    assert!(stderr.contains("Race it with --moves any-angle"), "{stderr}");
    let (rows, stderr) = race(&field(8), "--moves any-angle", &[]);
    assert!(rows.len() == 8 && stderr.contains("an entry of the classic track"), "{stderr}");
}

#[test]
fn a_map_is_prepared_once_for_all_threads_and_scenarios() {
    let dir = field(40);
    dir.write("more.scen", dir.read("field.scen"));
    race(&dir, "--scen more.scen --jobs 2", &[("BEFORE", "echo $mode >> \"$LOG\"")]);
    assert_eq!(dir.read("log").matches("-pre").count(), 1);
    assert_eq!(dir.read("log").matches("-check").count(), 2);
}

#[test]
fn repeats_keep_the_fastest_time_of_the_path_that_is_judged() {
    // Of the launches with queries, the second is faster. The third is faster still, but gives no paths.
    let before = "echo >> launches; launch=$(($(wc -l < launches) - 2))";
    let fault = "[ $launch = 2 ] && nanos=500; [ $launch = 3 ] && nanos=5 path=";
    let (rows, _) = race(&field(10), "--repeat 3", &[("BEFORE", before), ("FAULT", fault)]);
    assert!(rows[2..].iter().all(|row| row["time_ns"] == "500"), "{rows:?}");
}

#[test]
fn a_breakdown_costs_only_its_own_query() {
    for (fault, buffers, verdict, detail) in [
        ("{ echo '=oh, no' >&2; kill -s KILL $$; }", "", "crashed", "its last output: =oh, no"),
        ("exit 3", "yes", "crashed", "with -run, it ended early (exit status: 3)"),
        ("[ $mode = -check ] && exit", "", "crashed", "with -check, it ended without writing a whole line"),
        ("[ $mode = -check ] && path='2 3 x 0'", "", "crashed", "a whole line"),
        ("nanos=-1", "", "crashed", "a sound row"),
        ("nanos=999999999999999", "", "crashed", "a sound row"),
        ("sleep 600", "", "timeout", "raise --timeout"),
        ("sleep 600", "yes", "timeout", "raise --timeout"),
        ("while sleep 0.05; do echo >> result.csv; done", "", "timeout", "raise --timeout"),
        // This makes a large file without filling the disk.
        ("dd of=run.stdout bs=1 seek=300000000 count=0 && sleep 600", "", "crashed", "it wrote over"),
    ] {
        let fault = format!("{ON_23} && {fault}");
        let (rows, _) = race(&field(30), "--timeout 0.5", &[("FAULT", &fault), ("BUFFERS", buffers)]);
        assert_eq!(wrong(&rows), [&rows[23]], "{fault}");
        assert!(rows[23]["verdict"] == verdict && rows[23]["detail"].contains(detail), "{:?}", rows[23]);
        assert_eq!(having(&rows, "time_ns", "").len(), 1, "{fault}");
    }
}

#[test]
fn the_timeout_is_for_each_query_and_not_for_the_list() {
    let before = "echo $mode >> \"$LOG\"";
    let dir = field(10);
    let (rows, _) =
        race(&dir, "--timeout 1", &[("BEFORE", before), ("FAULT", "[ $mode = -run ] && sleep 0.2")]);
    assert!(wrong(&rows).is_empty());
    assert_eq!(dir.read("log"), "-pre\n-run\n-run\n-check\n");
}

#[test]
fn a_failure_to_prepare_or_to_load_is_not_repeated_for_each_query() {
    for (fault, verdict, detail) in [
        ("exit 4", "crashed", "with -pre, it ended early"),
        ("sleep 600", "timeout", "did not prepare the map in 1 s"),
        ("[ $mode = -run ] && sleep 600", "timeout", "did not load the map in 1 s"),
        ("exit", "crashed", "the result.csv of a classic or any-angle entry"),
        ("mkfifo result.csv; exit", "crashed", "the result.csv of a classic or any-angle entry"),
    ] {
        let dir = field(40);
        let before = format!("echo >> \"$LOG\"; {fault}");
        let (rows, _) = race(&dir, "--prepare-timeout 1", &[("BEFORE", &before)]);
        assert!(
            rows.iter().all(|row| row["verdict"] == verdict && row["detail"].contains(detail)),
            "{fault}"
        );
        assert!(dir.read("log").len() <= 2);
    }
}

#[test]
fn a_crash_that_no_single_query_causes_is_not_hidden() {
    let (rows, stderr) = race(&field(30), "", &[("FAULT", "[ $id = 20 ] && exit 1")]);
    assert!(wrong(&rows).is_empty() && stderr.contains("it crashed on a list of queries"), "{stderr}");
}

#[test]
fn shards_and_a_resumed_run_give_the_rows_of_a_whole_run() {
    let dir = field(140);
    let run = |flags: &str| assert!(command(&dir, flags, &[]).output().unwrap().status.success(), "{flags}");
    for flags in ["--out whole", "--out a --shard 1/2", "--out b --shard 2/2"] {
        run(&format!("--every 2 {flags}"));
    }
    let whole = dir.untimed_rows("whole");
    let torn = dir.read("whole/runs.csv");
    dir.write("whole/runs.csv", &torn[..torn.len() * 2 / 3]);
    run("--every 2 --out whole --resume");
    assert_eq!(dir.untimed_rows("whole"), whole);

    let mut report = dir.command("report a b --out joined --no-charts", &[]);
    assert!(
        report
            .env("BEFORE", "echo > \"$LOG\"")
            .env("LOG", dir.path("log"))
            .output()
            .unwrap()
            .status
            .success()
    );
    assert_eq!(dir.untimed_rows("joined"), whole);
    assert!(!dir.path("log").exists(), "a report runs no entry");
}

#[test]
fn ctrl_c_removes_its_folder() {
    let dir = field(5);
    let mut command = command(&dir, "--out r", &[("FAULT", "echo > \"$LOG\"; sleep 600")]);
    let mut run = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    let began = Instant::now();
    while !dir.path("log").exists() && began.elapsed() < Duration::from_secs(60) {
        std::thread::sleep(Duration::from_millis(10));
    }
    assert_eq!(files_in(&dir, "temp"), 1);
    kill_process(Pid::from_child(&run), Signal::INT).unwrap();
    assert_eq!(run.wait().unwrap().code(), Some(130));
    assert_eq!(files_in(&dir, "temp"), 0);
    assert!(dir.rows("r/runs.csv").is_empty());
}

#[test]
fn what_an_entry_cannot_play_is_refused_before_the_run_begins() {
    let dir = field(5);
    dir.write("hills.txt", "..3\n...\n");
    for (words, message) in [
        (format!("{RUN} --moves four"), "no track of the competition"),
        (format!("{RUN} --diagonal-cost 1.4"), "no track of the competition"),
        (format!("{RUN} --moves any-angle-centres"), "pass --moves any-angle"),
        (format!("{RUN} --entry run"), "is not NAME=PROGRAM"),
        (format!("{RUN} --entry other=missing"), "the program that the entry's compile.sh makes"),
        (format!("{RUN} --entry other=field.txt"), "cannot start"),
        (format!("{RUN} --solver it=sh"), "the name `it` is taken"),
        ("run --sizes 16".into(), "name them with --scen or --maps"),
        ("run --maps hills.txt".into(), "hills.txt has terrain"),
    ] {
        let stderr = dir.run(&words, &[ENTRY]).expect(2).stderr;
        assert!(stderr.contains(message), "{words}: {stderr}");
    }
    assert!(!dir.path("results").exists());
}
