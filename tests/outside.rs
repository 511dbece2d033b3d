//! Solvers in child processes, well and badly behaved. They are shell scripts, so that only Rust is needed.
#![cfg(all(unix, feature = "cli"))]

mod common;

use std::time::{Duration, Instant};

use common::{Workdir, having};
use serde_json::{Value, json};

/// Answers each query by running `reply`, which sees the ends as `$a $b $c $d`.
fn solver(dir: &Workdir, reply: &str) {
    dir.write(
        "solver.sh",
        format!("while read -r word a b c d; do if [ \"$word\" = query ]; then {reply}; fi; done"),
    );
}

fn failure(dir: &Workdir, words: &str) -> Value {
    serde_json::from_str(&dir.run(words, &[]).expect(1).stdout).unwrap()
}

fn eventually(what: &str, is_so: impl Fn() -> bool) {
    let clock = Instant::now();
    while !is_so() {
        assert!(clock.elapsed() < Duration::from_secs(30), "{what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

fn is_running(pid: &str) -> bool {
    let state =
        std::process::Command::new("ps").args(["-o", "stat=", "-p", pid.trim()]).output().unwrap().stdout;
    state.trim_ascii().first().is_some_and(|&state| state != b'Z')
}

#[test]
fn a_failure_is_shrunk_saved_and_replayed() {
    let dir = Workdir::new();
    solver(&dir, "echo thinking; echo none");
    let report = failure(&dir, "check --json -- sh solver.sh");
    let example = &report["counterexample"];
    assert_eq!(
        [&example["rows"], &example["verdict"], &example["log"]],
        [&json!(["."]), &json!("missed"), &json!(["thinking"])]
    );
    let replay = report["replay"].as_str().unwrap().strip_prefix("mazebench ").unwrap();
    assert!(dir.run(replay, &[]).expect(1).stdout.contains("missed"));
    solver(&dir, "echo path $a $b");
    assert!(dir.ok(replay).starts_with("PASSED"));
}

#[test]
fn each_way_of_misbehaving_gets_its_verdict_and_advice() {
    let cases = [
        ("echo boom >&2; exit 3", "crashed", "exit status: 3"),
        ("kill -SEGV $$", "crashed", "SIGSEGV"),
        ("echo path 0 0 1", "crashed", "an X and a Y"),
        ("printf 'path '; yes 0 | tr '\\n' ' '", "crashed", "far beyond"),
        ("exec >&-; sleep 60", "crashed", "closed its stdout"),
        ("sleep 60", "timeout", "must read stdin"),
        ("cat >/dev/null; echo none", "timeout", "flush"),
        ("echo 'path [(0, 0), (1, 1)]'", "timeout", "but an answer is"),
        ("head -c 3000000 /dev/urandom", "timeout", "without end"),
        ("yes | head -c 3000000 >&2", "timeout", "no answer"),
    ];
    std::thread::scope(|scope| {
        for (reply, verdict, advice) in cases {
            scope.spawn(move || {
                let dir = Workdir::new();
                solver(&dir, reply);
                let example = &failure(&dir, "check --json --timeout 0.2 -- sh solver.sh")["counterexample"];
                assert_eq!(example["verdict"], verdict, "{reply}: {example}");
                assert!(example["detail"].as_str().unwrap().contains(advice), "{reply}: {example}");
            });
        }
    });
}

#[test]
fn a_solver_out_of_step_with_the_queries_is_not_blamed_for_stale_state() {
    for (after, evidence) in
        [("echo none", "more answers than there were queries"), ("exit", "quits by itself")]
    {
        let dir = Workdir::new();
        solver(&dir, &format!("echo path $a $b $c $d; {after}"));
        let report = failure(&dir, "check --json -- sh solver.sh");
        assert!(report["evidence"].as_str().unwrap().contains(evidence), "{report}");
    }
}

#[test]
fn a_slow_start_is_allowed_and_no_shell_sees_the_arguments() {
    let dir = Workdir::new();
    dir.write("case.txt", "map 1 1 four 1\n.\nquery 0 0 0 0\n");
    dir.write("slow.sh", "sleep 1; printf %s \"$1\" > argument; echo path 0 0; cat >/dev/null");
    dir.run("check --replay case.txt --timeout 0.1 -- sh slow.sh", &["$HOME; *"]).expect(0);
    assert_eq!(dir.read("argument"), "$HOME; *");
    dir.refuses("check -- ./absent", "cannot start `./absent`");
}

#[test]
fn what_a_solver_started_ends_with_it_also_on_ctrl_c() {
    for interrupts in [false, true] {
        let dir = Workdir::new();
        solver(
            &dir,
            &format!(
                "sleep 600 & echo $! > draft; mv draft pid; {}",
                if interrupts { "wait" } else { "echo path 0" }
            ),
        );
        let mut check = dir
            .command("check --timeout 100 -- sh solver.sh", &[])
            .stdout(std::process::Stdio::null())
            .spawn()
            .unwrap();
        eventually("the solver starts", || dir.path("pid").exists());
        if interrupts {
            rustix::process::kill_process(
                rustix::process::Pid::from_child(&check),
                rustix::process::Signal::INT,
            )
            .unwrap();
        }
        assert_eq!(check.wait().unwrap().code(), Some(if interrupts { 130 } else { 1 }));
        eventually("the grandchild ends", || !is_running(&dir.read("pid")));
    }
}

#[test]
fn in_a_run_a_crash_is_a_row_and_each_time_names_its_clock() {
    let dir = Workdir::new();
    solver(
        &dir,
        "[ $a = 0 ] && exit 1; [ -n \"$1\" ] && echo nanos 7 && echo expanded 2; echo path $a $b $c $d",
    );
    let words = "run --generators random --sizes 2 --densities 0 --mazes 4 --algorithms astar --out r";
    let output = dir
        .run(words, &["--solver", "=own=sh solver.sh 'own clock'", "--solver", "piped=sh solver.sh"])
        .expect(0)
        .stdout;
    assert!(
        output.contains("=own is timed by its own clock") && output.contains("piped is timed with the pipe"),
        "{output}"
    );
    let rows = dir.rows("r/runs.csv");
    let own = having(&rows, "algorithm", "'=own");
    assert_eq!(own.len(), 20);
    for row in own {
        let expected =
            if row["start_x"] == "0" { ["crashed", "", "", ""] } else { ["optimal", "7", "solver", "2"] };
        assert_eq!(
            ["verdict", "time_ns", "clock", "expansions"].map(|column| row[column].as_str()),
            expected
        );
    }
    assert!(dir.read("r/charts/verdicts.svg").contains("=own"));
    dir.refuses("run --solver astar=sh", "is taken");
}

#[test]
fn repeat_asks_again_and_keeps_the_least_time() {
    // The least of three is neither the first nor the last, and a fourth would be less still.
    for (repeat, least) in [(1, "50"), (3, "20")] {
        let dir = Workdir::new();
        dir.write("m.txt", "SG\n");
        solver(&dir, "echo >> asked; echo nanos $1; shift; echo path $a $b $c $d");
        let words =
            format!("run --maps m.txt --queries 1 --algorithms astar --repeat {repeat} --no-charts --out r");
        dir.run(&words, &["--solver", "mine=sh solver.sh 50 20 90 10"]).expect(0);
        let rows = dir.rows("r/runs.csv");
        let times: Vec<_> = having(&rows, "algorithm", "mine").iter().map(|row| &row["time_ns"]).collect();
        assert_eq!(times, [least]);
        assert_eq!(dir.read("asked").lines().count(), repeat);
    }
}
