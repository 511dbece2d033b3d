//! One query, and what became of it.

use std::mem::{Discriminant, discriminant};
use std::ops::Range;

use super::shrink::Case;
use crate::grid::{BadSegment, Grid, LineFlaw, Path, Point, Position, Query, Regions, Rules, closest_cells};
use crate::judge::{BadStep, Flaw, Judgement, Oracle, Verdict};
use crate::solver::{Answer, Breakdown};

#[derive(Clone, Debug)]
pub(super) struct Trial {
    pub grid: Grid,
    pub rules: Rules,
    pub query: Query,
    /// Under `--nearest`, the cell that stands in for a goal that cannot be reached.
    pub nearest: Option<Point>,
    pub reply: Result<Answer, Breakdown>,
    pub judgement: Judgement,
    /// Whether the answer is all that was promised.
    pub is_right: bool,
    /// Whether the solver had less than the full time, so that a timeout is only a hint of a hang.
    pub was_hurried: bool,
    /// All that this process has been asked, as places in the examiner's record.
    pub history: Range<usize>,
}

/// The way in which an answer is wrong. Shrinking keeps it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Kind {
    verdict: Verdict,
    flaw: Option<Discriminant<Flaw>>,
    bad_step: Option<BadStep>,
    bad_segment: Option<Discriminant<BadSegment>>,
    is_cut_off: bool,
    starts_at_goal: bool,
}

impl Trial {
    pub fn answer(&self) -> Option<&Path> {
        self.reply.as_ref().ok()?.path.as_ref()
    }

    /// The answer, if all its points are whole.
    pub fn path(&self) -> Option<&[Point]> {
        self.answer()?.whole()
    }

    /// How many points the answer has, whole or not.
    pub fn points(&self) -> usize {
        self.answer().map_or(0, Path::len)
    }

    /// The answer of a function that returns only a length.
    pub fn length(&self) -> Option<f64> {
        self.reply.as_ref().ok()?.length
    }

    /// The cells of the path, and none if there is no path.
    pub fn cells(&self) -> &[Point] {
        self.path().unwrap_or_default()
    }

    pub fn breakdown(&self) -> Option<&Breakdown> {
        self.reply.as_ref().err()
    }

    pub fn case(&self) -> Case {
        Case::single(self.grid.clone(), self.query)
    }

    pub fn verdict(&self) -> Verdict {
        self.judgement.verdict
    }

    pub fn is_square(&self) -> bool {
        self.grid.width() == self.grid.height()
    }

    pub fn starts_at_goal(&self) -> bool {
        self.query.start == self.query.goal
    }

    pub fn is_cut_off(&self) -> bool {
        self.judgement.optimum.is_none()
    }

    pub fn is_walled_in(&self) -> bool {
        self.is_cut_off() && self.rules.neighbours(&self.grid, self.query.start).next().is_none()
    }

    /// The cost of a legal path over the least.
    pub fn cost_ratio(&self) -> Option<f64> {
        Some(self.judgement.cost()? / self.judgement.optimal_cost()?)
    }

    pub fn has_legal_path(&self) -> bool {
        self.judgement.cost.is_some()
    }

    /// Whether `cells` are floor, and each is a step from the one before under the loosest rule. Any ends will do.
    pub fn can_be_walked(&self, cells: &[Point]) -> bool {
        let is_step = |&[from, to]: &[Point; 2]| from.chebyshev(to) == 1;
        cells.iter().all(|&cell| self.grid.is_open(cell)) && cells.array_windows().all(is_step)
    }

    /// Whether two cells in a row on the path are more than a step apart.
    pub fn jumps(&self) -> bool {
        self.cells().array_windows().any(|&[from, to]| from.chebyshev(to) > 1)
    }

    /// Legal, but longer than was promised.
    pub fn is_too_long(&self) -> bool {
        self.has_legal_path() && !self.is_right && !self.starts_at_goal()
    }

    /// Why the function cannot be given this query, if it cannot.
    pub fn left_out(&self) -> Option<&str> {
        self.breakdown().filter(|_| self.verdict() == Verdict::Skipped).map(|breakdown| &*breakdown.detail)
    }

    pub fn is_timeout(&self) -> bool {
        self.verdict() == Verdict::Timeout
    }

    /// Wrong in some other way than a long path or a timeout.
    pub fn is_broken(&self) -> bool {
        matches!(self.verdict(), Verdict::Illegal | Verdict::Missed | Verdict::Crashed)
    }

    pub fn bad_step(&self) -> Option<BadStep> {
        if let Some(Flaw::Step { why, .. }) = self.judgement.flaw { Some(why) } else { None }
    }

    /// Under an any-angle rule, the ends of the first illegal segment, and what is wrong with it.
    pub fn bad_segment(&self) -> Option<([Position; 2], BadSegment)> {
        match self.judgement.flaw {
            Some(Flaw::Line(LineFlaw::Segment { from, to, why, .. })) => Some(([from, to], why)),
            _ => None,
        }
    }

    pub fn kind(&self) -> Kind {
        Kind {
            verdict: self.verdict(),
            flaw: self.judgement.flaw.as_ref().map(discriminant),
            bad_step: self.bad_step(),
            bad_segment: self.bad_segment().map(|(_, why)| discriminant(&why)),
            is_cut_off: self.is_cut_off(),
            starts_at_goal: self.starts_at_goal(),
        }
    }

    pub fn fails_as(&self, kind: Kind) -> bool {
        !self.is_right && self.kind() == kind
    }

    pub fn oracle(&self) -> Oracle {
        Oracle::new(self.grid.clone(), self.rules)
    }

    /// A shortest path. It has no cells if the goal is cut off.
    pub fn best_path(&self) -> Vec<Point> {
        Oracle::best_cells(&self.grid, self.rules, self.query).unwrap_or_default()
    }

    /// The query that the answer is judged by.
    pub fn aim(&self) -> Query {
        Query::new(self.query.start, self.nearest.unwrap_or(self.query.goal))
    }

    /// Judges the answer again, as a path to a reachable cell that is closest to the goal.
    pub fn aim_at_nearest(&mut self) {
        let Query { start, goal } = self.query;
        let regions = Regions::of(&self.grid, self.rules.moves);
        let is_reachable = |cell| self.grid.is_open(cell) && regions.are_joined(start, cell);
        let closest = closest_cells(self.grid.size(), self.rules.units(), &[goal], is_reachable);
        let end = self.cells().last().copied().unwrap_or(start);
        self.nearest = Some(if closest.contains(&end) { end } else { closest[0] });
        // To give no path is to stay at the start.
        if let Ok(answer) = &mut self.reply
            && self.nearest == Some(start)
        {
            answer.path.get_or_insert_with(|| Path::Whole(vec![start]));
        }
        self.judgement = self.judgement_under(self.rules);
        if let Some(Flaw::WrongEnd { at, goal: nearest }) = self.judgement.flaw {
            self.judgement.flaw = Some(Flaw::NotNearest { at, nearest });
        }
    }

    pub fn judgement_under(&self, rules: Rules) -> Judgement {
        if self.reply.is_err() {
            return self.judgement.clone();
        }
        let optimum = Oracle::new(self.grid.clone(), rules).optimum(self.aim());
        match self.length() {
            Some(length) => Judgement::of_length(length, rules, optimum),
            None => Judgement::of(&self.grid, rules, self.aim(), self.answer(), optimum),
        }
    }

    pub fn verdict_under(&self, rules: Rules) -> Verdict {
        self.judgement_under(rules).verdict
    }
}
