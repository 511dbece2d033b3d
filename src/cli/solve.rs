//! `mazebench solve`.

use std::path::PathBuf;
use std::time::Duration;

use serde_json::json;

use super::Status;
use super::output::{draw, prose, remark, say, screen, still, terminal_lines};
use super::problem::{Problem, ProblemFlags};
use crate::error::Result;
use crate::experiment::add_solver;
use crate::format::file_name;
use crate::grid::Rules;
use crate::render::{image_extension, save_image};
use crate::replay::{Recording, Screen, Trace};

/// Solve one map, and show the algorithms side by side
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  mazebench solve maze.txt --animate
  mazebench solve level.txt --wall % --start P --cost '~=5'
  mazebench solve arena.map --from 1,3 --to 40,44 --algorithms astar,dijkstra --image searches.png
  mazebench solve maze.txt --algorithms astar --function mine=my_astar.py
  mazebench solve maze.txt --algorithms astar-with:manhattan-h,astar --json")]
pub(super) struct Args {
    /// The map: text, numbers, a picture, a Tiled or LDtk level, a ROS map, a Moving AI .map, or a failure that `check` saved
    map: PathBuf,
    /// Print a JSON array with an object for each algorithm
    #[arg(long)]
    json: bool,
    /// Also draw the searches, as .svg, .png or an animated .gif
    #[arg(long, value_name = "FILE")]
    image: Option<PathBuf>,
    /// Play the searches in the terminal, and then walk the paths
    #[arg(long, conflicts_with = "json")]
    animate: bool,
    #[command(flatten)]
    problem: ProblemFlags,
}

pub(super) fn run(args: Args) -> Result<Status> {
    if let Some(path) = &args.image {
        image_extension(path)?;
    }
    let (solvers, played) = args.problem.solvers.solvers()?;
    let Problem { map, query, rules, history } =
        args.problem.read(&args.map, played.unwrap_or(Rules::NOTES))?;
    let mut recording = Recording::on_map(&map, rules, query, &args.problem.algorithms(rules));
    for solver in &solvers {
        add_solver(&mut recording, solver, &history, map.layer(query), query)?
            .warnings
            .iter()
            .for_each(remark);
    }
    if let Some(path) = &args.image {
        save_image(&recording, &file_name(&args.map), path)?;
        remark(format!("Wrote {}", path.display()));
    }
    if args.json {
        remark(format!("Rules: {rules}"));
        say(json!(recording.traces.iter().map(|trace| as_json(&recording, trace)).collect::<Vec<_>>()))?;
        return Ok(Status::Done);
    }
    let screen = screen();
    let replay = screen.replay(&recording);
    prose(replay.subtitle())?;
    say("")?;
    if args.animate {
        match terminal_lines() {
            Some(lines) => animate(&recording, Screen { lines: Some(lines.saturating_sub(1)), ..screen })?,
            None => remark("The output is not a terminal, so only the last frame is shown."),
        }
    }
    still(&replay).map(|()| Status::Done)
}

fn as_json(recording: &Recording, trace: &Trace) -> serde_json::Value {
    let mut object = json!({
        "algorithm": trace.name,
        "verdict": trace.judgement.verdict,
        "detail": trace.detail(),
        "cost": trace.judgement.cost(),
        "optimal_cost": recording.optimal_cost(),
        "expansions": trace.expansions.and_then(|count| count.exact()),
        "log10_expansions": trace.expansions.and_then(|count| count.log10()),
        "path": trace.path,
        "path_truncated": trace.path_is_cut,
        "cells_read": trace.cells_read,
        "turns": trace.judgement.turning.map(|turning| turning.turns),
        "turn_degrees": trace.judgement.turning.map(|turning| (turning.degrees * 1e3).round() / 1e3),
    });
    if let Some(side) = recording.setting.metres_per_cell {
        // To the nanometre, which leaves out the noise of the product.
        let metres = |cost: f64| (cost * side * 1e9).round() / 1e9;
        object["cost_metres"] = json!(trace.judgement.cost().map(metres));
        object["optimal_cost_metres"] = json!(recording.optimal_cost().map(metres));
    }
    object
}

/// Each frame is written over the last. No terminal mode is changed, so Ctrl-C leaves nothing to restore.
fn animate(recording: &Recording, screen: Screen) -> Result<()> {
    let replay = screen.replay(recording);
    let pause = Duration::from_millis((4000 / replay.last_frame.max(1) as u64).clamp(80, 400));
    let mut rewind = String::new();
    for frame in 0..replay.last_frame {
        let mut lines = screen.frame(&replay, frame);
        lines.truncate(screen.lines.unwrap_or(usize::MAX).max(1));
        draw(&format!("{rewind}{}\x1b[K", lines.join("\x1b[K\n")))?;
        rewind = format!("\x1b[{}F", lines.len());
        std::thread::sleep(pause);
    }
    draw(&format!("{rewind}\x1b[J\x1b[F"))
}
