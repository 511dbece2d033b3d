//! What `solve` and `play` share: one map, one query, and the searches to show on it.

use std::path::Path;

use super::end_flag::End;
use super::ends;
use super::map_flags::MapFlags;
use super::options::{RuleFlags, distinct};
use super::output::remark;
use super::saved_failure::SavedFailure;
use super::solvers::SolverFlags;
use super::suite::usual_algorithms;
use crate::algorithm::Algorithm;
use crate::error::{Error, InFile, Result};
use crate::experiment::History;
use crate::format::{Map, MapOptions, QueryFlags, Source};
use crate::grid::{Query, Rules};

#[derive(clap::Args)]
pub(super) struct ProblemFlags {
    /// The start: column, then row, from 0; on a ROS map also metres, such as -2.0m,0.5m [default: the one that the map marks]
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    from: Option<End>,
    /// The goal [default: the one that the map marks]
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    to: Option<End>,
    /// If the goal is a wall or is cut off, go to the reachable cell that is closest to it
    #[arg(long)]
    nearest: bool,
    /// The algorithms to show; see `mazebench list` [default: bfs,dijkstra,astar-notes,astar; at any angle, astar,astar-smoothed,theta,any-angle]
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    algorithms: Option<Vec<Algorithm>>,
    #[command(flatten)]
    reading: MapFlags,
    #[command(flatten)]
    pub solvers: SolverFlags,
    #[command(flatten)]
    pub rules: RuleFlags,
}

/// A map, with all that its file and the flags say of how to search it.
pub(super) struct Problem {
    pub map: Map,
    pub query: Query,
    pub rules: Rules,
    /// The earlier queries of a failure that `check` saved.
    pub history: History,
}

impl ProblemFlags {
    pub fn algorithms(&self, rules: Rules) -> Vec<Algorithm> {
        self.algorithms.clone().map_or_else(|| usual_algorithms(None, rules), distinct)
    }

    pub fn read(&self, path: &Path, usual_rules: Rules) -> Result<Problem> {
        self.read_source(&Source::read(path)?, path, usual_rules)
    }

    /// `path` names the source in messages.
    pub fn read_source(&self, source: &Source, path: &Path, usual_rules: Rules) -> Result<Problem> {
        // With --lines, the user has said which grid is meant.
        let names_lines = self.reading.options().lines.is_some();
        let saved =
            if names_lines { None } else { SavedFailure::read(source, self.nearest).in_file(path)? };
        let rules = self.rules.over(saved.as_ref().map_or(usual_rules, |saved| saved.rules));
        let saved_query = saved.as_ref().map(|saved| saved.query);
        let from = self.from.or(saved_query.map(|query| End::Cell(query.start)));
        let to = self.to.or(saved_query.map(|query| End::Cell(query.goal)));
        let options = self.options(from, to, rules);
        let map = match &saved {
            None => Map::read(source, path, &options)?,
            Some(saved) if options.flags().is_empty() => saved.map(),
            Some(saved) => Map::read(&saved.grid_as_source(), path, &options)?,
        };
        map.report(path).iter().for_each(remark);
        if let Some(reason) = rules.refusal(&map.ground) {
            return Err(Error::new(format!("{reason}; {}", Rules::REMEDY_FOR_TERRAIN))).in_file(path);
        }
        let cell_of = |end: Option<End>, name| end.map(|end| end.on(&map, name)).transpose().in_file(path);
        let query =
            ends::choose(&map, cell_of(from, "start")?, cell_of(to, "goal")?, rules.moves).in_file(path)?;
        let query = if self.nearest { ends::aim_at_nearest(&map, query, rules) } else { query };
        ends::check(&map, query, &options, rules).map_err(|error| error.within(path.display()))?;
        Ok(Problem { map, query, rules, history: saved.map(|saved| saved.history).unwrap_or_default() })
    }

    fn options(&self, from: Option<End>, to: Option<End>, rules: Rules) -> MapOptions {
        let has_both_ends = from.is_some() && to.is_some();
        let [from, to] = [from, to].map(|end| end.and_then(End::cell));
        let query = QueryFlags { from, to, moves: Some(rules.moves), has_both_ends, nearest: self.nearest };
        MapOptions { query, ..self.reading.options() }
    }
}
