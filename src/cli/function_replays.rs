//! Calling a run's functions on the queries that its page replays.

use crate::experiment::RunningSolver;
use crate::grid::Rules;
use crate::report::{Data, ReplayedQuery, replayed_queries};
use crate::store::{Manifest, OutsideSolver, WatchedSearch};

/// A function that gives no answer is left out.
pub(super) fn watch_functions(data: &Data, manifest: &Manifest) -> Vec<WatchedSearch> {
    let mut searches = Vec::new();
    for replayed in replayed_queries(data, manifest) {
        for function in manifest.plan.functions() {
            if replayed.answered_by.contains(&function.name.as_str()) {
                searches.extend(watch(function, &replayed, manifest.plan.rules));
            }
        }
    }
    searches
}

fn watch(function: &OutsideSolver, replayed: &ReplayedQuery, rules: Rules) -> Option<WatchedSearch> {
    let mut running = RunningSolver::start(function, rules).ok()?;
    running.load(replayed.map.layer(replayed.query));
    let path = running.ask(replayed.query).ok()?.path;
    let reads = running.watch(replayed.query);
    Some(WatchedSearch::new(replayed.maze, replayed.number, &function.name, path, &reads))
}
