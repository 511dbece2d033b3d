//! `mazebench play`.

use std::path::{Path, PathBuf};

use super::Status;
use super::output::{remark, say};
use super::problem::{Problem, ProblemFlags};
use super::solvers::SolverFlags;
use crate::check::{Check, Promise, Refusal};
use crate::error::Result;
use crate::format::Source;
use crate::grid::Rules;
use crate::play::{Checking, FIRST_MAZE, Failure, Playground, Puzzle, Server, Solvers, Watched};
use crate::solver::{compiled, end_solvers_on_interrupt};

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
    /// The kind of path that "Find a failure" asks of your solver, as for `check`: optimal, legal, or a factor such as 1.2
    #[arg(long, value_name = "KIND", default_value = "optimal")]
    promise: Promise,
    #[command(flatten)]
    problem: ProblemFlags,
}

pub(super) fn run(args: Args) -> Result<Status> {
    let flags = &args.problem;
    let (watched, played) = watch(&flags.solvers)?;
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
        flags.solvers.load(place, Refusal::without_draft).map(|(solver, _)| solver)
    };
    let mut check = Check::new().promising(args.promise);
    if let Some(timeout) = flags.solvers.timeout {
        check = check.timeout(timeout);
    }
    let checking = Checking { check, first_rules: rules, rules_left_to_function: flags.rules.leave() };
    let has_history = !history.other_maps.is_empty() || !history.on_same_map.is_empty();
    let failure = has_history.then(|| Failure { puzzle: puzzle.clone(), history });
    let solvers = Solvers::new(watched, &reload, checking, failure);
    let playground = Playground::new(puzzle, flags.algorithms(rules), solvers)?;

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

/// The solvers, and the rules that the first function plays by. A function that does not work yet gets a panel with
/// its error, but a mistyped file or command stops `play`.
fn watch(flags: &SolverFlags) -> Result<(Vec<Watched>, Option<Rules>)> {
    let (names, mut solvers, mut rules) = (flags.names()?, Vec::new(), None);
    if !names.is_empty() {
        end_solvers_on_interrupt()?;
    }
    for (place, name) in names.into_iter().enumerate() {
        let watched = Watched::new(name, flags.files(place)?);
        let loaded = watched.current(|| {
            let (solver, played) = flags.load(place, Refusal::without_draft)?;
            rules = rules.or(played);
            Ok(solver)
        });
        match loaded {
            Ok(_) => {}
            Err(error) if flags.is_function(place) => remark(format!("warning: {error}")),
            Err(error) => return Err(error),
        }
        solvers.push(watched);
    }
    Ok((solvers, rules))
}
