//! `mazebench play`.

use std::path::{Path, PathBuf};

use super::Status;
use super::output::{remark, say};
use super::problem::{Problem, ProblemFlags};
use crate::error::Result;
use crate::format::Source;
use crate::grid::Rules;
use crate::play::{FIRST_MAZE, Playground, Puzzle, Server, Solvers};
use crate::solver::compiled;

/// Draw a maze in your browser, and step through the searches side by side
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  mazebench play
  mazebench play level.txt --algorithms astar,jps --moves eight
  mazebench play --algorithms astar --function mine=my_astar.py")]
pub(super) struct Args {
    /// Any map that `solve` reads, or a failure that `check` saved [default: a small maze]
    map: Option<PathBuf>,
    /// Print the address, but do not open a browser
    #[arg(long)]
    no_open: bool,
    /// The port to listen on, at 127.0.0.1 [default: a free one]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    #[command(flatten)]
    problem: ProblemFlags,
}

pub(super) fn run(args: Args) -> Result<Status> {
    let flags = &args.problem;
    let (solvers, played) = flags.solvers.solvers()?;
    let usual_rules = played.unwrap_or(Rules::NOTES);
    let Problem { map, query, rules, history } = match &args.map {
        Some(path) => flags.read(path, usual_rules)?,
        None => flags.read_source(
            &Source { bytes: FIRST_MAZE.into() },
            Path::new("The first maze"),
            usual_rules,
        )?,
    };
    let puzzle = Puzzle::new(map.layer(query).clone(), query, rules)?;
    let reload = |place| {
        compiled::forget_builds();
        flags.solvers.load(place).map(|(solver, _)| solver)
    };
    let solvers = Solvers::new(solvers, &reload, flags.rules.leave(), (puzzle.clone(), history));
    let playground = Playground::new(puzzle, flags.algorithms(), solvers)?;

    let server = Server::listen(args.port.unwrap_or(0))?;
    say(server.address())?;
    remark("Open this address in a browser on this machine. Press Ctrl-C to stop.");
    if !args.no_open
        && let Err(error) = open::that_detached(server.address())
    {
        remark(format!("warning: no browser could be started ({error}), so open the address yourself."));
    }
    Err(server.serve(&playground))
}
