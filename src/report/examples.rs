//! A typical query and the worst one, searched again so that they can be watched.

use super::data::{Data, Goal, Sample};
use crate::algorithm::Algorithm;
use crate::error::{Error, Result, bail};
use crate::replay::Recording;
use crate::store::{Manifest, Workload};
use crate::util::words::listed;

pub(super) struct Example {
    pub title: &'static str,
    pub description: String,
    pub recording: Result<Recording>,
}

pub(super) fn examples(data: &Data, manifest: Option<&Manifest>) -> Vec<Example> {
    let cost = |query: &[Sample]| query.iter().find(|sample| sample.goal() == Goal::Reachable)?.optimal_cost;
    let mut queries: Vec<(f64, &[Sample])> =
        data.queries().filter_map(|query| Some((cost(query)?, query))).collect();
    queries.sort_by(|a, b| a.0.total_cmp(&b.0));
    let badness = |(_, query): &&(f64, &[Sample])| {
        let wrong = query.iter().filter(|sample| !sample.verdict.is_right()).count();
        (wrong, query.iter().filter_map(|sample| sample.cells_expanded).min())
    };
    let worst = queries.iter().max_by_key(badness);
    let why_worst = match worst.map_or(0, |worst| badness(&worst).0) {
        0 => "No algorithm missed the optimum, and this query takes the most work.",
        _ => "The most algorithms miss the optimum here, and of such queries it takes the most work.",
    };
    let chosen = [
        ("A typical query", "Its optimal cost is the median.", queries.get(queries.len() / 2)),
        ("The worst query", why_worst, worst),
    ];
    let example = |(title, why, query): (_, &str, Option<&(f64, &[Sample])>)| {
        let &(cost, samples) = query?;
        let outside: Vec<_> = samples
            .iter()
            .map(|sample| data.name(sample))
            .filter(|name| name.parse::<Algorithm>().is_err())
            .collect();
        let absent = if outside.is_empty() {
            String::new()
        } else {
            format!(" Outside solvers ({}) are not replayed.", listed(outside))
        };
        let description = format!("Query {} of {}. {why}{absent}", samples[0].number, data.list(&samples[0]));
        Some(Example { title, description, recording: search_again(data, manifest, samples, cost) })
    };
    chosen.into_iter().filter_map(example).collect()
}

fn search_again(
    data: &Data,
    manifest: Option<&Manifest>,
    samples: &[Sample],
    cost: f64,
) -> Result<Recording> {
    let (maze, query) = (data.maze(&samples[0]), samples[0].query);
    let algorithms: Vec<Algorithm> =
        samples.iter().filter_map(|sample| data.name(sample).parse().ok()).collect();
    if algorithms.is_empty() {
        bail!("the run has no built-in algorithm");
    }
    let map = match (maze.generated, manifest.map(|manifest| &manifest.plan.workload)) {
        (Some(generated), _) => generated.generate().into(),
        (None, Some(Workload::Files(sets))) => sets
            .iter()
            .find(|set| set.name == data.list(&samples[0]))
            .ok_or(Error::new("run.json does not list its map"))?
            .read()?,
        (None, _) => bail!("without run.json, its map file is not known"),
    };
    let recording = map
        .objection(query)
        .is_none()
        .then(|| Recording::record(map.layer(query).clone(), maze.rules, query, &algorithms));
    let is_the_same = |recording: &Recording| {
        recording.optimal_cost().is_some_and(|again| (again - cost).abs() <= 1e-6 * cost)
    };
    recording.filter(is_the_same).ok_or(Error::new("its row does not fit its maze"))
}
