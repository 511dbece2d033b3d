//! A run's rows in memory, in a compact form and paired by query.

use std::collections::HashMap;
use std::hash::Hash;
use std::path::Path;

use crate::algorithm::Algorithm;
use crate::error::{InFile, Result, bail};
use crate::format::lengths_agree;
use crate::grid::{Query, Rules};
use crate::judge::Verdict;
use crate::store::{Clock, MazeInfo, Preparation, Row, contestant_named, read_preparation, read_rows};
use crate::util::names::{excerpt, named};
use crate::util::words::counted;

#[derive(Default)]
pub(crate) struct Data {
    /// The units of every interval. A map is here once, under its own name, however many scenario files it has.
    pub mazes: Vec<MazeInfo>,
    /// The `maze` and `set` columns.
    lists: Vec<(String, String)>,
    /// The algorithm that ratios are taken to.
    pub baseline: Option<u32>,
    pub algorithms: Vec<String>,
    /// Sorted by maze, list, query and algorithm.
    pub samples: Vec<Sample>,
    /// By algorithm and maze.
    preparation: HashMap<(u32, u32), Preparation>,
    /// With the maze of each.
    list_places: HashMap<String, (u32, u32)>,
    maze_places: HashMap<String, u32>,
    algorithm_places: HashMap<String, u32>,
}

pub(crate) struct Sample {
    pub maze: u32,
    list: u32,
    pub algorithm: u32,
    pub number: u64,
    pub query: Query,
    pub verdict: Verdict,
    pub optimal_cost: Option<f64>,
    pub cost_ratio: Option<f64>,
    pub expansions: Option<u64>,
    pub log10_expansions: Option<f64>,
    pub cells_expanded: Option<u32>,
    pub peak_open: Option<f64>,
    pub time_ns: Option<f64>,
    pub clock: Option<Clock>,
    pub disagrees_with_published: bool,
    pub broke_promise: bool,
    /// Where the samples of its query begin.
    first: u32,
}

/// The kinds of query that are summarised apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Goal {
    Reachable,
    CutOff,
    Skipped,
}

named!(Goal, "goal", { Reachable => "reachable", CutOff => "cut-off", Skipped => "skipped" });

impl Sample {
    pub fn goal(&self) -> Goal {
        match (self.verdict, self.optimal_cost) {
            (Verdict::Skipped, _) => Goal::Skipped,
            (_, Some(_)) => Goal::Reachable,
            (_, None) => Goal::CutOff,
        }
    }

    fn query_key(&self) -> (u32, u32, u64) {
        (self.maze, self.list, self.number)
    }

    /// A crash or a timeout, which leaves nothing to measure.
    pub fn gave_no_answer(&self) -> bool {
        matches!(self.verdict, Verdict::Crashed | Verdict::Timeout)
    }

    fn new(row: &Row, (maze, list): (u32, u32), algorithm: u32) -> Self {
        let disagrees = |published| row.optimal_cost.is_none_or(|optimal| !lengths_agree(published, optimal));
        Self {
            maze,
            list,
            algorithm,
            number: row.number,
            query: row.query,
            verdict: row.verdict,
            optimal_cost: row.optimal_cost,
            cost_ratio: row.cost_ratio(),
            expansions: row.expansions,
            // A count of 0 has no logarithm, and goes into ratios as 1.
            log10_expansions: row
                .expansions
                .map(|count| (count.max(1) as f64).log10())
                .or(row.log10_expansions),
            cells_expanded: row.cells_expanded.map(|cells| cells as u32),
            peak_open: row.peak_open.map(|entries| entries as f64),
            time_ns: row.time_ns.map(|nanos| nanos.max(1) as f64),
            clock: row.clock,
            disagrees_with_published: row.verdict != Verdict::Skipped
                && row.published_cost.is_some_and(disagrees),
            broke_promise: row.detail.starts_with(Row::BROKEN_PROMISE),
            first: 0,
        }
    }
}

impl Data {
    pub fn read(path: &Path) -> Result<Self> {
        let mut data = Self::default();
        read_rows(path, |row| data.add(&row))?;
        data.pair().in_file(path)?;
        Ok(data)
    }

    /// The file is only an extra, and need not be there.
    pub fn add_preparation(&mut self, path: &Path) -> Result<()> {
        if !path.exists() {
            return Ok(());
        }
        read_preparation(path, |list, algorithm, preparation| {
            if let Some((&algorithm, &(maze, _))) =
                self.algorithm_places.get(algorithm).zip(self.list_places.get(list))
            {
                self.preparation.entry((algorithm, maze)).or_insert(preparation);
            }
        })
    }

    pub fn add(&mut self, row: &Row) -> Result<()> {
        let unit = if row.maze.generated.is_some() { &row.maze.name } else { &row.maze.map };
        let maze = place_of(unit, &mut self.maze_places, || {
            self.mazes.push(MazeInfo { name: unit.clone(), ..MazeInfo::clone(&row.maze) })
        });
        let places = self.list_places.get(&row.maze.name).copied().unwrap_or_else(|| {
            self.lists.push((row.maze.name.clone(), row.maze.set.clone()));
            *self.list_places.entry(row.maze.name.clone()).or_insert((maze, self.lists.len() as u32 - 1))
        });
        let algorithm = place_of(&row.algorithm, &mut self.algorithm_places, || {
            self.algorithms.push(row.algorithm.clone())
        });
        if row.maze.rules != self.rules() {
            bail!(
                "the row has {} but the first has {}; report each run by itself",
                row.maze.rules,
                self.rules()
            );
        }
        let first = &self.mazes[places.0 as usize];
        if (first.size, first.generated) != (row.maze.size, row.maze.generated) {
            bail!("two different mazes are named `{}`; rename one", excerpt(&first.name));
        }
        self.samples.push(Sample::new(row, places, algorithm));
        Ok(())
    }

    /// Must follow the last [`Self::add`].
    pub fn pair(&mut self) -> Result<()> {
        if self.samples.is_empty() {
            bail!("there are no rows below the header");
        }
        let key = |sample: &Sample| (sample.query_key(), sample.algorithm);
        self.samples.sort_unstable_by_key(key);
        if let Some([twin, _]) = self.samples.array_windows().find(|[a, b]| key(a) == key(b)) {
            bail!("{} is there twice; remove one row", self.describe(twin));
        }
        let mut first = 0;
        for query in self.samples.chunk_by_mut(|a, b| a.query_key() == b.query_key()) {
            query.iter_mut().for_each(|sample| sample.first = first);
            first += query.len() as u32;
        }
        self.baseline = self.place_of(Algorithm::Astar);
        Ok(())
    }

    pub fn set_baseline(&mut self, name: &str) -> Result<()> {
        self.baseline = Some(self.algorithm_places[contestant_named(name, &self.algorithms)?]);
        Ok(())
    }

    pub fn baseline_name(&self) -> Option<&str> {
        Some(&self.algorithms[self.baseline? as usize])
    }

    pub fn rules(&self) -> Rules {
        self.mazes[0].rules
    }

    pub fn place_of(&self, algorithm: Algorithm) -> Option<u32> {
        self.algorithms.iter().position(|name| *name == algorithm.to_string()).map(|place| place as u32)
    }

    pub fn name(&self, sample: &Sample) -> &str {
        &self.algorithms[sample.algorithm as usize]
    }

    pub fn maze(&self, sample: &Sample) -> &MazeInfo {
        &self.mazes[sample.maze as usize]
    }

    /// The row's `maze` column, within which its query is numbered.
    pub fn list(&self, sample: &Sample) -> &str {
        &self.lists[sample.list as usize].0
    }

    pub fn sets(&self) -> impl Iterator<Item = &str> {
        self.lists.iter().map(|list| list.1.as_str()).filter(|set| !set.is_empty())
    }

    pub fn set(&self, sample: &Sample) -> &str {
        &self.lists[sample.list as usize].1
    }

    /// That of a sample's algorithm for its maze.
    pub fn preparation(&self, sample: &Sample) -> Preparation {
        self.preparation.get(&(sample.algorithm, sample.maze)).copied().unwrap_or_default()
    }

    /// The most time and the most bytes that it took on any maze.
    pub fn largest_preparation(&self, algorithm: u32) -> Preparation {
        let all = || {
            self.preparation.iter().filter(|(key, _)| key.0 == algorithm).map(|(_, preparation)| preparation)
        };
        Preparation {
            nanos: all().filter_map(|one| one.nanos).max(),
            index_bytes: all().filter_map(|one| one.index_bytes).max(),
        }
    }

    /// Another algorithm's sample of the same query.
    pub fn answer_of(&self, algorithm: Option<u32>, sample: &Sample) -> Option<&Sample> {
        let mut query =
            self.samples[sample.first as usize..].iter().take_while(|other| other.first == sample.first);
        query.find(|other| Some(other.algorithm) == algorithm)
    }

    pub fn baseline(&self, sample: &Sample) -> Option<&Sample> {
        self.answer_of(self.baseline, sample)
    }

    pub fn describe(&self, sample: &Sample) -> String {
        format!("{} on query {} of {}", excerpt(self.name(sample)), sample.number, excerpt(self.list(sample)))
    }

    /// The samples of each query.
    pub fn queries(&self) -> impl Iterator<Item = &[Sample]> {
        self.samples.chunk_by(|a, b| a.query_key() == b.query_key())
    }

    pub fn reachable(&self) -> impl Iterator<Item = &Sample> {
        self.samples.iter().filter(|sample| sample.goal() == Goal::Reachable)
    }

    pub fn is_generated(&self) -> bool {
        self.mazes.iter().all(|maze| maze.generated.is_some())
    }

    /// The size of the run and its rules.
    pub fn caption(&self) -> String {
        let mazes = counted(self.mazes.len(), if self.is_generated() { "maze" } else { "map" });
        let has_terrain = self.mazes.iter().any(|maze| maze.generated.is_some_and(|maze| maze.terrain));
        let terrain = if has_terrain { " with terrain" } else { "" };
        format!("{mazes}{terrain}, {}; {}", counted(self.queries().count(), "query"), self.rules())
    }
}

fn place_of(name: &str, places: &mut HashMap<String, u32>, add: impl FnOnce()) -> u32 {
    places.get(name).copied().unwrap_or_else(|| {
        add();
        places.insert(name.to_owned(), places.len() as u32);
        places.len() as u32 - 1
    })
}

/// Groups in the order in which their keys first appear.
pub(crate) fn grouped<T, Key: Hash + Eq + Clone>(
    items: impl IntoIterator<Item = T>,
    key: impl Fn(&T) -> Key,
) -> Vec<(Key, Vec<T>)> {
    let (mut groups, mut places) = (Vec::new(), HashMap::new());
    for item in items {
        let place = *places.entry(key(&item)).or_insert_with_key(|key| {
            groups.push((key.clone(), Vec::new()));
            groups.len() - 1
        });
        groups[place].1.push(item);
    }
    groups
}
