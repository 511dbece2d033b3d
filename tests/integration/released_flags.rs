//! Every released command and flag, and what the flags that describe a map mean.

use crate::common::Workdir;

const RULES: &str = "--moves --diagonal-cost";
const MAZES: &str = "--generators --sizes --densities --mazes --terrain";
const SOLVERS: &str = "--solver --function --timeout --prepare-timeout --waypoints";
const MAP: &str = "--wall --floor --start --goal --cost --weights --lines --cell --threshold --layer --property \
    --cost-property --level --unknown --radius";

/// Each command, with its flags in groups.
const COMMANDS: &[(&str, &[&str])] = &[
    (
        "run",
        &[
            "--suite --algorithms --queries --endpoints --seed --repeat --notes-budget --jobs",
            "--scen --every --map-dir --maps --entry",
            "--out --force --resume --baseline --no-charts --shard",
            MAZES,
            MAP,
            SOLVERS,
            RULES,
        ],
    ),
    ("report", &["--out --force --baseline --no-charts"]),
    ("defects", &["--suite --max-heap --queries --seed --out --force --jobs", MAZES, RULES]),
    (
        "check",
        &[
            "--promise --terrain --waypoints --seed --timeout --replay --template --out --json --save",
            "--jobs --time-limit --memory-limit",
            RULES,
        ],
    ),
    ("solve", &["--from --to --algorithms --json --image --animate", MAP, SOLVERS, RULES]),
    ("generate", &["--generator --size --density --seed --terrain --out"]),
    ("compare", &["--tolerance --time-tolerance --strict"]),
    ("list", &[]),
    ("completions", &[]),
];

#[test]
fn every_command_has_help_that_lists_its_flags() {
    let dir = Workdir::new();
    for (command, groups) in COMMANDS {
        for words in [format!("{command} -h"), format!("{command} --help"), format!("help {command}")] {
            let help = dir.ok(&words);
            assert!(!help.is_empty(), "{words}");
            let first_words: Vec<&str> =
                help.lines().filter_map(|line| line.split_whitespace().next()).collect();
            for flag in groups.join(" ").split_whitespace() {
                assert!(first_words.contains(&flag), "{words} lacks {flag}");
            }
        }
    }
}

#[test]
fn the_program_has_help_a_version_and_completions() {
    let dir = Workdir::new();
    for words in ["-h", "--help", "help", "-V", "--version", "list"] {
        assert!(!dir.ok(words).is_empty(), "{words}");
    }
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        assert!(!dir.ok(&format!("completions {shell}")).is_empty(), "{shell}");
    }
}

/// Tile 2 is solid and has the kind `rock`. Tile 3 has a toll of 5.
const LEVEL: &str = r#"<map orientation="orthogonal" width="3" height="2" tilewidth="8" tileheight="8">
    <tileset firstgid="1">
        <tile id="1"><properties>
            <property name="hard" type="bool" value="true"/><property name="kind" value="rock"/>
        </properties></tile>
        <tile id="2"><properties><property name="toll" type="float" value="5"/></properties></tile>
    </tileset>
    <layer name="Ground"><data encoding="csv">1,1,1,1,3,1</data></layer>
    <layer name="Things"><data encoding="csv">0,2,0,0,0,0</data></layer>
</map>"#;

#[test]
fn the_flags_of_a_map_keep_their_meaning() {
    let dir = Workdir::new();
    dir.write("letters.txt", "pxq\nooo\n");
    dir.write("swamp.txt", "S~G\n...\n");
    dir.write("weights.txt", "1 9 1\n1 1 1\n");
    dir.write("two.txt", "S.G\n...\nS#G\n...\n");
    dir.write(
        "doubled.pgm",
        format!("P2 6 4 255\n{}{}", "255 255 0 0 255 255\n".repeat(2), "255 ".repeat(12)),
    );
    dir.write("post.txt", ".....\n.....\n..#..\n.....\n.....\n");
    dir.write("level.tmx", LEVEL);
    dir.write("robot.pgm", "P2 3 2 255\n254 205 254\n254 254 254\n");
    dir.write(
        "robot.yaml",
        "image: robot.pgm\nresolution: 0.5\norigin: [0, 0, 0]\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196\n",
    );
    for (words, cost) in [
        ("letters.txt --wall x --floor o --start p --goal q", 4.0),
        ("letters.txt --floor xo --start p --goal q", 2.0),
        ("swamp.txt --cost ~=1.5", 2.5),
        ("swamp.txt --cost ~=20", 4.0),
        ("weights.txt --weights ACROSS", 4.0),
        ("two.txt --lines 1-2", 2.0),
        ("two.txt --lines 3-4", 4.0),
        ("doubled.pgm --cell 2 ACROSS", 4.0),
        ("post.txt --from 0,2 --to 4,2 --radius 0", 6.0),
        ("post.txt --from 0,2 --to 4,2 --radius 1", 8.0),
        ("level.tmx --layer Things ACROSS", 4.0),
        ("level.tmx --property hard ACROSS", 4.0),
        ("level.tmx --property kind=rock ACROSS", 4.0),
        ("level.tmx --property hard --cost-property toll ACROSS", 8.0),
        ("robot.yaml ACROSS", 4.0),
        ("robot.yaml --unknown wall ACROSS", 4.0),
        ("robot.yaml --unknown floor ACROSS", 2.0),
    ] {
        let (found, account) = dir.cost(&words.replace("ACROSS", "--from 0,0 --to 2,0"));
        assert_eq!(found, Some(cost), "{words}: {account}");
    }

    let solved = dir.solve("robot.yaml --from 0,0 --to 2,0").expect(0).stdout;
    let answer = &serde_json::from_str::<serde_json::Value>(&solved).unwrap()[0];
    assert_eq!([&answer["cost_metres"], &answer["optimal_cost_metres"]], [2.0, 2.0]);
}

#[test]
fn a_run_takes_all_levels_or_the_one_named() {
    let dir = Workdir::new();
    dir.copy_fixture("legend", ".");
    for (flags, mazes) in
        [("", &["caves.ldtk/Upper", "caves.ldtk/Lower"][..]), ("--level Lower", &["caves.ldtk/Lower"])]
    {
        dir.ok(&format!(
            "run --maps caves.ldtk --wall 2 {flags} --queries 1 --algorithms astar --no-charts --force --out r"
        ));
        let rows = dir.rows("r/runs.csv");
        assert_eq!(rows.iter().map(|row| &row["maze"]).collect::<Vec<_>>(), mazes);
    }
}
