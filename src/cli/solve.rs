//! `mazebench solve`.

use std::path::PathBuf;
use std::time::Duration;

use serde_json::json;

use super::Status;
use super::options::{MapFlags, RuleFlags, distinct};
use super::output::{prose, remark, say, screen, still, terminal_lines};
use super::solvers::SolverFlags;
use crate::algorithm::Algorithm;
use crate::error::{InFile, Result, bail};
use crate::format::{Map, Source, file_name};
use crate::grid::{Point, Query, Rules};
use crate::judge::{Judgement, Verdict};
use crate::maze::{Endpoints, Queries};
use crate::render::{image_extension, save_image};
use crate::replay::Screen;
use crate::replay::{Recording, Trace};
use crate::solver::{Figure, Subject, Timeout};
use crate::store::OutsideSolver;

/// Solve one map, and show the algorithms side by side
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  mazebench solve maze.txt --animate
  mazebench solve arena.map --from 1,3 --to 40,44 --algorithms astar,dijkstra --image searches.png
  mazebench solve maze.txt --algorithms astar --function mine=my_astar.py
  mazebench solve maze.txt --algorithms astar-with:manhattan-h,astar --json")]
pub(super) struct Args {
    /// Text, a 0/1 grid, JSON, PNG, PGM or a Moving AI .map
    map: PathBuf,
    /// The start: column, then row, from 0 [default: the S in the map]
    #[arg(long, value_name = "X,Y")]
    from: Option<Point>,
    /// The goal [default: the G in the map]
    #[arg(long, value_name = "X,Y")]
    to: Option<Point>,
    /// Which algorithms; see `mazebench list`
    #[arg(long, value_name = "A,B", value_delimiter = ',', default_value = Algorithm::DEFAULT)]
    algorithms: Vec<Algorithm>,
    /// Print an array with an object for each algorithm
    #[arg(long)]
    json: bool,
    /// Also draw the searches, as .svg, .png or an animated .gif
    #[arg(long, value_name = "FILE")]
    image: Option<PathBuf>,
    /// Play the searches in the terminal, and then walk the paths
    #[arg(long, conflicts_with = "json")]
    animate: bool,
    #[command(flatten)]
    reading: MapFlags,
    #[command(flatten)]
    solvers: SolverFlags,
    #[command(flatten)]
    rules: RuleFlags,
}

pub(super) fn run(args: Args) -> Result<Status> {
    args.image.as_deref().map(image_extension).transpose()?;
    let (solvers, played) = args.solvers.solvers()?;
    let rules = args.rules.over(played.unwrap_or(Rules::NOTES));
    let map = Map::parse(&Source::read(&args.map)?, &args.reading.options()).in_file(&args.map)?;
    remark(format!("{}: {}", args.map.display(), map.description()));
    let query = ends(&args, &map, rules).in_file(&args.map)?;
    let mut recording = Recording::record(map.layer(query).clone(), rules, query, &distinct(args.algorithms));
    for solver in &solvers {
        recording.traces.push(answer_of(solver, &recording)?);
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

fn ends(args: &Args, map: &Map, rules: Rules) -> Result<Query> {
    let query = match (args.from.or(map.start), args.to.or(map.goal)) {
        (Some(start), Some(goal)) => Query::new(start, goal),
        (None, None) => {
            remark(
                "The map marks no ends, so they are the far corners of its largest region; see --from and --to.",
            );
            Queries::new(0, &map.ground, rules.moves).get(Endpoints::Corners, 0)
        }
        (None, _) => bail!("there is no start; mark one with S, or pass --from X,Y"),
        (_, None) => bail!("there is no goal; mark one with G, or pass --to X,Y"),
    };
    match map.objection(query) {
        Some(objection) => bail!("{objection}; a cell is X,Y, column first, counted from 0 at the top left"),
        None => Ok(query),
    }
}

fn answer_of(solver: &OutsideSolver, recording: &Recording) -> Result<Trace> {
    let Recording { ref grid, rules, query, optimum, .. } = *recording;
    let unanswered = |verdict, why| {
        Trace::without_answer(&solver.name, Judgement::without_answer(verdict, rules, optimum), why)
    };
    if let Some(reason) = solver.refusal(grid) {
        return Ok(unanswered(Verdict::Skipped, reason.into()));
    }
    let (mut process, habits) = (solver.start()?, solver.habits());
    let [per_query, start_up] =
        [solver.timeout_seconds, solver.prepare_timeout()].map(Duration::from_secs_f64);
    process.load(grid, rules);
    Ok(match process.ask(habits.query(query), Timeout { start_up, ..Timeout::new(per_query) }) {
        Ok(answer) => {
            let (expansions, path) = (
                answer.figure(Figure::Expanded).map(Into::into),
                habits.read(answer.path, grid, rules, query),
            );
            Trace {
                expansions,
                ..Trace::of_answer(
                    &solver.name,
                    Judgement::of(grid, rules, query, path.as_deref(), optimum),
                    path,
                )
            }
        }
        Err(breakdown) => unanswered(breakdown.verdict, breakdown.detail),
    })
}

fn as_json(recording: &Recording, trace: &Trace) -> serde_json::Value {
    json!({
        "algorithm": trace.name,
        "verdict": trace.judgement.verdict,
        "detail": trace.detail(),
        "cost": trace.judgement.cost(),
        "optimal_cost": recording.optimal_cost(),
        "expansions": trace.expansions.and_then(|count| count.exact()),
        "log10_expansions": trace.expansions.and_then(|count| count.log10()),
        "path": trace.path.as_ref().map(|path| path.iter().map(|point| [point.x, point.y]).collect::<Vec<_>>()),
        "path_truncated": trace.path_is_cut,
    })
}

/// Each frame is written over the last. No terminal mode is changed, so Ctrl-C leaves nothing to restore.
fn animate(recording: &Recording, screen: Screen) -> Result<()> {
    let replay = screen.replay(recording);
    let pause = Duration::from_millis((4000 / replay.last_frame.max(1) as u64).clamp(80, 400));
    let mut rewind = String::new();
    for frame in 0..replay.last_frame {
        let mut lines = screen.frame(&replay, frame);
        lines.truncate(screen.lines.unwrap_or(usize::MAX).max(1));
        say(format!("{rewind}{}\x1b[K", lines.join("\x1b[K\n")))?;
        rewind = format!("\x1b[{}F", lines.len());
        std::thread::sleep(pause);
    }
    say(format!("{rewind}\x1b[J\x1b[F"))
}
