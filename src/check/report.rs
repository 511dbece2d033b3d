//! The outcome of a check, and its words.

use std::fmt;

use super::Counterexample;
use super::coverage::Coverage;
use super::diagnosis::{Cause, Finding};
use super::session::write_session;
use super::shrink::Case;
use super::{Check, Round};
use crate::grid::{Point, Query};
use crate::judge::{Judgement, Oracle, Verdict};
use crate::replay::Screen;
use crate::replay::{Recording, Trace};
use crate::util::names::excerpt;
use crate::util::words::{counted, listed, wrap};

/// What a [`Check`] found. It prints as the text that `mazebench check` shows.
#[derive(Debug)]
pub struct Report {
    pub(super) check: Check,
    pub(super) coverage: Coverage,
    pub(super) failures: usize,
    /// A replay is not diagnosed.
    pub(super) failure: Option<(Counterexample, Option<Finding>)>,
}

impl Report {
    pub(super) fn new(
        check: Check,
        round: Round,
        failure: Option<(Counterexample, Option<Finding>)>,
    ) -> Self {
        Self { check, coverage: round.coverage, failures: round.failures.len(), failure }
    }

    /// Whether every answer was right.
    pub fn passed(&self) -> bool {
        self.failure.is_none()
    }

    /// The verdict on the smallest failure, if there is one.
    pub fn verdict(&self) -> Option<Verdict> {
        self.failure.as_ref().map(|(failure, _)| failure.trial.judgement.verdict)
    }

    /// The smallest failure that was found, if there is one.
    pub fn counterexample(&self) -> Option<&Counterexample> {
        self.failure.as_ref().map(|(failure, _)| failure)
    }

    /// The likely causes of the failure, likeliest first. Empty if the check passed.
    pub fn causes(&self) -> Vec<Cause> {
        self.finding().iter().map(|finding| finding.cause).collect()
    }

    pub(super) fn finding(&self) -> Option<&Finding> {
        self.failure.as_ref()?.1.as_ref()
    }

    /// For a `#[test]`.
    ///
    /// # Panics
    /// With the whole report, if the check failed.
    #[track_caller]
    pub fn assert_passed(&self) {
        assert!(self.passed(), "{self}");
    }

    /// The failure as the lines that a solver is sent.
    pub(crate) fn session(&self) -> Option<String> {
        self.failure.as_ref().map(|(failure, _)| write_session(&failure.cases, self.check.rules))
    }

    pub(super) fn recording(&self, failure: &Counterexample) -> Recording {
        let (trial, rules) = (&failure.trial, self.check.rules);
        let theirs = match &trial.reply {
            Ok(answer) => Trace::of_answer("your solver", trial.judgement.clone(), answer.path.clone()),
            Err(breakdown) => {
                Trace::without_answer("your solver", trial.judgement.clone(), breakdown.detail.clone())
            }
        };
        let (best, optimum) = Oracle::new(trial.grid.clone(), rules).best_path(trial.query).unzip();
        let right = Trace::of_answer(
            "the right answer",
            Judgement::of(&trial.grid, rules, trial.query, best.as_deref(), optimum),
            best,
        );
        Recording {
            grid: trial.grid.clone(),
            rules,
            query: trial.query,
            optimum,
            traces: vec![theirs, right],
        }
    }

    pub(crate) fn lines(&self, screen: Screen) -> Vec<String> {
        let (rules, prose) = (self.check.rules, |text: String| wrap(&text, screen.columns));
        let terrain = if self.check.terrain { ", with terrain" } else { "" };
        let remark = self.coverage.remark().into_iter().flat_map(|remark| prose(format!("Remark: {remark}")));
        let Some((failure, diagnosis)) = &self.failure else {
            let passed = prose(format!("PASSED: every answer was right under {rules}{terrain}."));
            return passed.into_iter().chain(prose(self.coverage.summary())).chain(remark).collect();
        };
        let (wrong, asked) =
            (counted(self.failures, "wrong answer"), counted(self.coverage.queries, "query"));
        let mut lines = prose(format!("FAILED under {rules}{terrain}: stopped after {wrong} in {asked}."));
        lines.push(String::new());
        lines.extend(self.failure_lines(failure, screen));
        if let Some(finding) = diagnosis {
            lines.extend([String::new(), format!("Likely cause: {}", finding.cause)]);
            lines.extend(prose(format!("Evidence: {}", finding.evidence)));
            lines.extend(prose(format!("Usual fix: {}", finding.fix)));
        }
        lines.extend(remark);
        lines
    }

    fn failure_lines(&self, failure: &Counterexample, screen: Screen) -> Vec<String> {
        let (recording, Query { start, goal }) = (self.recording(failure), failure.trial.query);
        let confirmed = match failure.is_confirmed {
            _ if self.coverage.queries == 1 => "its very first query",
            true => "confirmed after a restart",
            false => "not confirmed after a restart",
        };
        let mut text = vec![format!(
            "The smallest failure found ({confirmed}) is from {start} to {goal} on this {} grid:",
            recording.grid.size()
        )];
        let replay = screen.replay(&recording).wrong_and_right();
        let picture = screen.frame(&replay, replay.last_frame);

        let spell = |path: &[Point]| {
            excerpt(&path.iter().take(40).map(Point::to_string).collect::<Vec<_>>().join(" "))
        };
        let answers = recording.traces.iter().filter(|trace| trace.remark.is_none());
        text.extend(answers.map(|trace| {
            format!(
                "{}: {}",
                trace.name,
                trace.path.as_deref().map_or("none".into(), |path| format!("path {}", spell(path)))
            )
        }));
        text.extend(recording.traces[0].detail().map(|detail| format!("What is wrong: {detail}.")));
        let rows = |case: &Case| excerpt(&case.grid.to_string().trim_end().replace('\n', "/"));
        let (last, earlier) = failure.cases.split_last().expect("a failure has a case");
        text.extend(
            last.grid
                .has_terrain()
                .then(|| format!("The rows, with the terrain under the paths: {}", rows(last))),
        );
        let ends = |queries: &[Query]| {
            listed(queries.iter().map(|query| format!("from {} to {}", query.start, query.goal)))
        };
        text.extend(
            earlier
                .iter()
                .take(5)
                .map(|case| format!("Asked before, on the map {}: {}.", rows(case), ends(&case.queries))),
        );
        text.extend(
            (earlier.len() > 5)
                .then(|| format!("Asked before, too: {}.", counted(earlier.len() - 5, "more map"))),
        );
        text.extend((last.queries.len() > 1).then(|| {
            format!("Asked before, on the same map: {}.", ends(&last.queries[..last.queries.len() - 1]))
        }));
        text.extend((!failure.log.is_empty()).then(|| "Its own output:".into()));

        let mut wrapped = text.iter().map(|line| wrap(line, screen.columns));
        let mut lines = wrapped.next().unwrap_or_default();
        lines.push(String::new());
        lines.extend(
            picture
                .into_iter()
                .chain(wrapped.flatten())
                .chain(failure.log.iter().map(|line| format!("  | {line}"))),
        );
        lines
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(
            &self.lines(Screen { columns: 100, lines: None, is_terminal: false, colour: false }).join("\n"),
        )
    }
}
