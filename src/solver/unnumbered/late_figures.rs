//! Finding the figures that a solver prints after its answer, where they look like the next query's.
//!
//! No line marks the end of a query, and a late figure may stay in the solver's buffer until its next answer. So
//! when a figure follows an answer that lacked it, a second process is given that earlier query alone. Whatever
//! that prints after its answer is late.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::sync::Arc;
use std::time::Duration;

use crate::grid::{Path, Query};
use crate::solver::Answer;
use crate::solver::listener::Output;
use crate::solver::protocol::{Figure, Figures, Message, query_line};
use crate::solver::running::{GRACE, Running};

#[derive(Clone)]
pub(in crate::solver) struct Question {
    pub map: Arc<str>,
    pub query: Query,
    pub is_first_on_map: bool,
    /// The time that a new process may take over it.
    pub limit: Duration,
}

/// A solver often has a branch of its own for each, with its own order of printing.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Shape {
    NoPath,
    OneCell,
    Path,
}

#[derive(Default)]
pub(in crate::solver) struct LateFigures {
    pub found: BTreeSet<Figure>,
    /// Each is tried once, since that costs a preparation.
    tried: BTreeSet<(Figure, Shape)>,
    /// The latest query, and the figures that came between the last answer and it.
    asked: Option<Question>,
    early_figures: Figures,
    /// The present process's last answer.
    previous: Option<(Question, Shape, Figures)>,
}

impl LateFigures {
    pub fn begin_process(&mut self) {
        self.previous = None;
    }

    pub fn begin_query(&mut self, question: Question, early_figures: Figures) {
        self.asked = Some(question);
        self.early_figures = early_figures;
    }

    /// Takes the late figures out of `answer`.
    pub fn remove_from(&mut self, answer: &mut Answer, command: &[OsString]) {
        let question = self.asked.clone().expect("a query has been sent");
        let early = std::mem::take(&mut self.early_figures);
        if let Some((earlier, shape, figures)) = &self.previous {
            let mut is_in_doubt = false;
            for &figure in early.keys().chain(answer.figures.keys()) {
                let was_missing =
                    !figures.contains_key(&figure) && (earlier.is_first_on_map || !figure.is_of_the_map());
                is_in_doubt |=
                    was_missing && !self.found.contains(&figure) && self.tried.insert((figure, *shape));
            }
            if is_in_doubt {
                self.found.extend(printed_after_answer(earlier, command));
            }
        }
        answer.figures.retain(|figure, _| !self.found.contains(figure));
        let shape = match answer.path.as_ref().map(Path::len) {
            None => Shape::NoPath,
            Some(1) => Shape::OneCell,
            Some(_) => Shape::Path,
        };
        self.previous = Some((question, shape, answer.figures.clone()));
    }
}

fn printed_after_answer(question: &Question, command: &[OsString]) -> BTreeSet<Figure> {
    let (mut before, mut after, mut has_answered) = (BTreeSet::new(), BTreeSet::new(), false);
    let Ok(mut running) = Running::start(command, &Output::for_map(&question.map)) else { return after };
    running.send(question.map.to_string() + &query_line(question.query));
    let mut deadline = running.clock.deadline_in(question.limit);
    while let Ok(message) = running.receive(deadline) {
        match message {
            Message::Figure(figure, _) if has_answered => drop(after.insert(figure)),
            Message::Figure(figure, _) => drop(before.insert(figure)),
            Message::Path(_) if !has_answered => {
                // The solver flushes all that it has printed when it quits.
                running.end_input();
                (has_answered, deadline) = (true, running.clock.deadline_in(4 * GRACE));
            }
            _ => {}
        }
    }
    &after - &before
}
