//! Flags that several commands share.

use std::time::Duration;

use clap::value_parser;

use crate::check::Own;
use crate::error::{Error, Result};
use crate::grid::{DiagonalCost, Moves, Rules, Size};
use crate::maze::{Generator, checked_density};
use crate::report::Charts;
use crate::store::Sweep;
use crate::util::names::excerpt;

#[derive(clap::Args)]
#[command(next_help_heading = "Rules")]
pub(super) struct RuleFlags {
    /// Which steps are allowed: four, eight, eight-cut or eight-squeeze; or any-angle or any-angle-centres [default: eight-squeeze; eight for a .scen]
    #[arg(long, value_name = "RULE")]
    moves: Option<Moves>,
    /// The cost of a diagonal step: sqrt2, or a decimal from 1 to 2 [default: 1.4; sqrt2 for a .scen]
    #[arg(long, value_name = "COST")]
    diagonal_cost: Option<DiagonalCost>,
}

impl RuleFlags {
    /// All that these flags leave to a function.
    pub fn leave(&self) -> Own {
        Own { habits: true, moves: self.moves.is_none(), diagonal_cost: self.diagonal_cost.is_none() }
    }

    /// As they could have been typed.
    pub fn words(&self) -> Vec<String> {
        let moves = self.moves.map(|moves| format!("--moves={moves}"));
        moves.into_iter().chain(self.diagonal_cost.map(|cost| format!("--diagonal-cost={cost}"))).collect()
    }

    pub fn over(&self, defaults: Rules) -> Rules {
        Rules::new(self.moves.unwrap_or(defaults.moves), self.diagonal_cost.unwrap_or(defaults.diagonal_cost))
    }
}

#[derive(clap::Args)]
#[group(id = "sweep", multiple = true)]
#[command(next_help_heading = "Generated mazes")]
pub(super) struct SweepFlags {
    /// The kinds of maze to generate; see `mazebench list` [default: random,backtracker,rooms,caves]
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    generators: Option<Vec<Generator>>,
    /// The sizes of the mazes, such as 80x24, or 64 for 64x64 [default: 16,32,64,128,256; for defects, 24,48]
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    sizes: Option<Vec<Size>>,
    /// Shares of the cells that are walls, from 0 to 1 [default: 0.1,0.2,0.3,0.4,0.5; for defects, up to 0.4]
    #[arg(long, value_name = "A,B", value_delimiter = ',', value_parser = density)]
    densities: Option<Vec<f64>>,
    /// How many mazes to make for each generator, size and density [default: 20]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    mazes: Option<u32>,
    /// Add patches of floor that cost more to enter, like swamp or forest
    #[arg(long)]
    terrain: bool,
}

impl SweepFlags {
    pub fn names_generators(&self) -> bool {
        self.generators.is_some()
    }

    pub fn over(self, defaults: Sweep) -> Sweep {
        Sweep {
            generators: self.generators.map_or(defaults.generators, distinct),
            sizes: self.sizes.map_or(defaults.sizes, distinct),
            densities: self.densities.map_or(defaults.densities, distinct),
            mazes: self.mazes.unwrap_or(defaults.mazes),
            terrain: self.terrain,
        }
    }
}

#[derive(clap::Args)]
pub(super) struct JobsFlag {
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
}

impl JobsFlag {
    pub fn start_threads(&self) -> Result<()> {
        rayon::ThreadPoolBuilder::new()
            .num_threads(self.jobs.unwrap_or(0).into())
            .build_global()
            .map_err(Error::new)
    }
}

pub(super) fn density(text: &str) -> Result<f64> {
    let unfit = |_| {
        Error::new(format!("`{}` is not a density; write a number from 0 to 1, such as 0.3", excerpt(text)))
    };
    checked_density(text.trim().parse().map_err(unfit)?)
}

pub(super) fn seconds(text: &str) -> Result<Duration> {
    match text.trim().parse() {
        Ok(seconds @ 0.001..=1e6) => Ok(Duration::from_secs_f64(seconds)),
        _ => Err(Error::new("write a number of seconds from 0.001 to 1000000, such as 2.5")),
    }
}

/// A value that is named twice counts once.
pub(super) fn distinct<T: PartialEq>(values: Vec<T>) -> Vec<T> {
    values.into_iter().fold(Vec::new(), |mut kept, value| {
        if !kept.contains(&value) {
            kept.push(value);
        }
        kept
    })
}

#[derive(clap::Args)]
pub(super) struct ChartFlags {
    /// Draw no charts
    #[arg(long)]
    no_charts: bool,
    /// Leave titles and notes out of the chart files, for a paper with its own captions
    #[arg(long, conflicts_with = "no_charts")]
    bare_charts: bool,
}

impl ChartFlags {
    pub fn kind(&self) -> Charts {
        if self.no_charts {
            Charts::None
        } else if self.bare_charts {
            Charts::Bare
        } else {
            Charts::Titled
        }
    }
}
