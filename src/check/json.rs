//! A check's report as JSON.

use serde_json::{Value, json};

use super::shrink::Case;
use super::{Counterexample, Report};
use crate::grid::{Point, Query};

impl Report {
    pub(crate) fn json(&self) -> Value {
        json!({
            "passed": self.passed(),
            "queries": self.coverage.queries,
            "failures": self.failures,
            "causes": self.causes(),
            "evidence": self.finding().map(|finding| &finding.evidence),
            "remarks": Vec::from_iter(self.coverage.remark()),
            "moves": self.check.rules.moves,
            "diagonal_cost": self.check.rules.diagonal_cost,
            "counterexample": self.failure.as_ref().map(|(failure, _)| self.failure_json(failure)),
        })
    }

    fn failure_json(&self, failure: &Counterexample) -> Value {
        let (trial, recording) = (&failure.trial, self.recording(failure));
        let pair = |point: &Point| [point.x, point.y];
        let rows = |case: &Case| case.grid.to_string().lines().map(String::from).collect::<Vec<_>>();
        let ends = |queries: &[Query]| {
            queries.iter().map(|query| [pair(&query.start), pair(&query.goal)].concat()).collect::<Vec<_>>()
        };
        let (last, earlier) = failure.cases.split_last().expect("a failure has a case");
        json!({
            "rows": rows(last),
            "start": pair(&trial.query.start),
            "goal": pair(&trial.query.goal),
            "earlier_queries": ends(&last.queries[..last.queries.len() - 1]),
            "earlier_maps": earlier.iter().map(|case| json!({ "rows": rows(case), "queries": ends(&case.queries) })).collect::<Vec<_>>(),
            "verdict": trial.judgement.verdict,
            "detail": recording.traces[0].detail(),
            "path": trial.path().map(|path| path.iter().map(pair).collect::<Vec<_>>()),
            "cost": trial.judgement.cost(),
            "optimal_cost": trial.judgement.optimal_cost(),
            "confirmed": failure.is_confirmed,
            "log": failure.log,
        })
    }
}
