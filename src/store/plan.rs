//! Everything that decides the rows of a run.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Shard, Sweep};
use crate::algorithm::Algorithm;
use crate::error::{InFile, Result, bail};
use crate::format::{MapOptions, ScenarioRow, Source};
use crate::grid::{Grid, Rules, Size};
use crate::maze::Endpoints;
use crate::solver::{Form, Habits, Process, Script};
use crate::util::names::{excerpt, excerpt_of};
use crate::util::random::fingerprint;

/// The most queries in a batch. Shards are dealt in batches, so this is part of the format.
const BATCH_QUERIES: u64 = 32;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Plan {
    pub rules: Rules,
    pub algorithms: Vec<Algorithm>,
    pub solvers: Vec<OutsideSolver>,
    pub seed: u64,
    /// Per maze, where no scenario lists them.
    pub queries: u64,
    pub endpoints: Endpoints,
    pub every: u64,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub map_dirs: Vec<PathBuf>,
    pub repeat: u32,
    pub notes_budget: u64,
    pub workload: Workload,
    pub shard: Option<Shard>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Workload {
    Generated(Sweep),
    Files(Vec<MapSet>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct OutsideSolver {
    pub name: String,
    /// A program and its arguments.
    pub command: Vec<String>,
    pub timeout_seconds: f64,
    pub waypoints: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub prepare_timeout_seconds: Option<f64>,
    /// In place of a command.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub function: Option<Function>,
}

/// A function in a user's file, as it was found when the run began.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Function {
    pub script: Script,
    pub form: Form,
    pub habits: Habits,
}

impl OutsideSolver {
    pub fn start(&self) -> Result<Process> {
        match &self.function {
            Some(function) => function.script.start(Some(&function.form)),
            None => Process::start(&self.command),
        }
    }

    pub fn habits(&self) -> Habits {
        let habits = self.function.as_ref().map(|function| function.habits).unwrap_or_default();
        Habits { waypoints: habits.waypoints || self.waypoints, ..habits }
    }

    /// Why it cannot be asked about `grid`, if it cannot.
    pub fn refusal(&self, grid: &Grid, process: &mut Process) -> Option<&'static str> {
        if self.function.is_some() {
            return grid
                .has_terrain()
                .then_some("a function is given only walls and floor, and this map has terrain");
        }
        let limit = Duration::from_secs_f64(self.timeout_seconds + self.prepare_timeout());
        (grid.is_wide() && !process.takes_wide_costs(limit)).then_some(
            "this map needs weights above 9, and the solver does not print `accepts wide-costs` as the starters do",
        )
    }

    /// Someone who gives a short timeout does not want to wait a minute for a solver that hangs.
    pub fn prepare_timeout(&self) -> f64 {
        self.prepare_timeout_seconds.unwrap_or((10.0 * self.timeout_seconds).clamp(10.0, 60.0))
    }
}

/// A map from a file, and the queries on it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct MapSet {
    /// The `maze` column.
    pub name: String,
    pub map: FileRef,
    pub options: MapOptions,
    pub scenario: Option<FileRef>,
    /// After scaling to the scenario's size.
    pub size: Size,
    pub terrain: bool,
    pub queries: u64,
    /// Its name, in a file of several.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub level: Option<String>,
    /// The other files that it is read from: tilesets, a level's own file, a robot's picture.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub parts: Vec<FileRef>,
    /// The scenario's rows. They are read from its file for each run, and not stored.
    #[serde(skip)]
    pub listed: Vec<ScenarioRow>,
}

/// An input file, and a fingerprint that tells whether it has changed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct FileRef {
    pub path: PathBuf,
    pub fingerprint: String,
}

/// The unit of work: some consecutive queries on one maze.
#[derive(Clone, Debug)]
pub(crate) struct Batch {
    pub maze: usize,
    pub queries: Range<u64>,
}

impl Plan {
    pub fn mazes(&self) -> usize {
        match &self.workload {
            Workload::Generated(sweep) => sweep.len(),
            Workload::Files(sets) => sets.len(),
        }
    }

    /// The `algorithm` column, in the order of each query's rows.
    pub fn contestants(&self) -> Vec<String> {
        self.algorithms
            .iter()
            .map(Algorithm::to_string)
            .chain(self.solvers.iter().map(|solver| solver.name.clone()))
            .collect()
    }

    pub fn maze_name(&self, maze: usize) -> String {
        match &self.workload {
            Workload::Generated(sweep) => sweep.maze(self.seed, maze).name(),
            Workload::Files(sets) => sets[maze].name.clone(),
        }
    }

    pub fn maze_size(&self, maze: usize) -> Size {
        match &self.workload {
            Workload::Generated(sweep) => sweep.maze(self.seed, maze).size,
            Workload::Files(sets) => sets[maze].size,
        }
    }

    /// Whether two mazes are one map, as those of its scenario files are.
    pub fn same_map(&self, a: usize, b: usize) -> bool {
        let Workload::Files(sets) = &self.workload else { return a == b };
        let map = |maze: usize| sets[maze].scenario.as_ref().map(|_| (&sets[maze].map, sets[maze].size));
        a == b || map(a).is_some_and(|own| map(b) == Some(own))
    }

    /// Of this shard.
    pub fn total_queries(&self) -> u64 {
        match &self.workload {
            _ if self.shard.is_some() => self.batches().map(|batch| batch.len()).sum(),
            Workload::Generated(sweep) => (sweep.len() as u64).saturating_mul(self.queries),
            Workload::Files(sets) => sets.iter().fold(0, |total, set| total.saturating_add(set.queries)),
        }
    }

    pub fn has_more_rows_than(&self, rows: usize) -> bool {
        let (mut planned, contestants) = (0, self.contestants().len() as u64);
        self.batches().any(|batch| {
            planned += batch.len() * contestants;
            planned > rows as u64
        })
    }

    /// This shard's part of the run, in the order of its rows.
    pub fn batches(&self) -> impl Iterator<Item = Batch> + Send {
        let Shard { number, of } = self.shard.unwrap_or(Shard::WHOLE);
        let all = (0..self.mazes()).flat_map(|maze| {
            let queries = match &self.workload {
                Workload::Generated(_) => self.queries,
                Workload::Files(sets) => sets[maze].queries,
            };
            let firsts = (0..queries).step_by(BATCH_QUERIES as usize);
            firsts.map(move |first| Batch { maze, queries: first..queries.min(first + BATCH_QUERIES) })
        });
        all.skip(number as usize - 1).step_by(of as usize)
    }
}

/// The one of `contestants` that a user means by `name`, however an algorithm's name is spelt.
pub(crate) fn contestant_named<'a>(name: &str, contestants: &'a [String]) -> Result<&'a String> {
    let spelt = name.parse().map_or(name.trim().to_owned(), |algorithm: Algorithm| algorithm.to_string());
    match contestants.iter().find(|contestant| **contestant == spelt) {
        Some(contestant) => Ok(contestant),
        None => bail!(
            "the baseline `{}` is not in this run; choose from {}",
            excerpt(name),
            excerpt_of(500, &contestants.join(", "))
        ),
    }
}

impl Batch {
    pub fn len(&self) -> u64 {
        self.queries.end - self.queries.start
    }

    /// The first batch of a maze also reports its preparation.
    pub fn is_first(&self) -> bool {
        self.queries.start == 0
    }
}

impl FileRef {
    pub fn open(path: &Path) -> Result<(Self, Source)> {
        let source = Source::read(path)?;
        let fingerprint = format!("{:016x}", fingerprint(&source.bytes));
        let path = std::path::absolute(path).in_file(path)?;
        if path.to_str().is_none() {
            bail!(
                "{}: the path is not UTF-8, so run.json cannot hold it; rename the file or its folder",
                path.display()
            );
        }
        Ok((Self { path, fingerprint }, source))
    }

    pub fn reopen(&self) -> Result<Source> {
        let (now, source) = Self::open(&self.path)?;
        if now.fingerprint != self.fingerprint {
            bail!("{}: the file has changed since the run began", self.path.display());
        }
        Ok(source)
    }
}
