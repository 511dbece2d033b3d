//! `--entry NAME=PROGRAM`.

use std::path::Path;

use super::solvers::{SolverFlags, check_name_is_free, split_name};
use crate::error::{Result, bail};
use crate::grid::Rules;
use crate::solver::end_solvers_on_interrupt;
use crate::solver::entry::{Program, Track};
use crate::store::{FileRef, OutsideSolver};
use crate::util::names::excerpt;

#[derive(clap::Args)]
#[command(next_help_heading = "Your own solvers")]
pub(super) struct EntryFlags {
    /// Add a compiled entry of the Grid-based Path Planning Competition: of its classic track, or with --moves any-angle, of that track
    #[arg(long, value_name = "NAME=PROGRAM", allow_hyphen_values = true)]
    entry: Vec<String>,
}

impl EntryFlags {
    pub fn is_empty(&self) -> bool {
        self.entry.is_empty()
    }

    /// Refuses a run that no entry can take part in. Terrain is refused once the maps have been read.
    pub fn check_run(&self, rules: Rules, is_on_files: bool) -> Result<()> {
        if self.is_empty() {
            return Ok(());
        }
        if !is_on_files {
            bail!(
                "an entry is started anew for each map, so it needs maps with many queries each; name them with --scen or --maps"
            );
        }
        if Track::of(rules).is_none() {
            bail!(
                "no track of the competition has the rules of this run ({rules}). For a classic entry, leave out --moves and --diagonal-cost. For an any-angle entry, pass --moves any-angle"
            );
        }
        Ok(())
    }

    /// Adds the entries after the other `solvers`. Each is started once, so that a mistyped path stops the run before
    /// it begins. `flags` has the time limits.
    pub fn add_to(&self, solvers: &mut Vec<OutsideSolver>, flags: &SolverFlags) -> Result<()> {
        // The handler can be set only once, and is set already if there are other solvers.
        if solvers.is_empty() && !self.is_empty() {
            end_solvers_on_interrupt()?;
        }
        for text in &self.entry {
            let Some((name, program)) = split_name(text) else {
                bail!("`{}` is not NAME=PROGRAM; write, for example, --entry mine=./run", excerpt(text));
            };
            check_name_is_free(&name, solvers.iter().map(|solver| &solver.name))?;
            let path = Path::new(program);
            Program::new(path)?.check_starts()?;
            let files = vec![FileRef::of(path)?];
            solvers
                .push(OutsideSolver { is_entry: true, ..flags.program(name, vec![program.into()], files) });
        }
        Ok(())
    }
}
