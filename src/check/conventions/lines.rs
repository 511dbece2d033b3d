//! Reading answers as straight lines between their points, and telling whether a solver means them so.
//!
//! A list of visited cells, or a path with gaps, can be read as lines too. But only an any-angle solver both cuts across
//! open floor and goes round a wall.

use super::reading::possible_axes;
use crate::check::segment::{joins_roughly, slants};
use crate::check::shrink::Case;
use crate::check::trial::Trial;
use crate::grid::{Anchor, DiagonalCost, FLOOR, Grid, Moves, Path, Point, Position, Query, Rules, Size};
use crate::judge::Walk;
use crate::solver::Habits;

/// The ends of queries on an open grid. No row, column or diagonal joins any pair.
const ACROSS_OPEN_FLOOR: [[(i32, i32); 2]; 4] =
    [[(0, 0), (6, 3)], [(5, 6), (1, 0)], [(6, 1), (0, 4)], [(1, 6), (4, 0)]];
/// In cells. A path that skips a cell or two has no such segment, and a smoother that keeps its first or last step has.
const LONG_SEGMENT: f64 = 4.0;
/// It is the same with x and y swapped.
const ROUND_A_WALL: &str =
    "#########/#.......#/#...##..#/#..S##..#/#.####..#/#.####..#/#.......#/#......G#/#########";

/// One way to read some answers as lines.
#[derive(Clone, Copy)]
pub(in crate::check) struct LineReading {
    pub habits: Habits,
    pub rules: Rules,
    /// How many answers have points; join the ends and avoid walls roughly; or are legal.
    pub paths: usize,
    pub roughly_legal: usize,
    pub legal: usize,
    /// How many starts and goals are written where they should be.
    right_ends: usize,
}

impl LineReading {
    /// The reading that explains most, with the ends at centres if corners do no better. Here and below, the trials must
    /// have been asked and read with no habits.
    pub fn of(trials: &[Trial]) -> Self {
        let [centres, corners] =
            [Moves::AnyAngleCentres, Moves::AnyAngle].map(|moves| Self::under(moves, trials));
        if corners.score() > centres.score() { corners } else { centres }
    }

    /// The plainest habits win a tie.
    pub fn under(moves: Moves, trials: &[Trial]) -> Self {
        let rules = Rules::new(moves, DiagonalCost::SQRT2);
        let orders = [false, true]
            .into_iter()
            .flat_map(|reverses| possible_axes().map(|axes| Habits { reverses, ..axes }));
        let readings = orders.map(|order| Self::in_order(order, rules, trials));
        let best = readings.rev().max_by_key(Self::score).expect("there are choices");
        let without_repeats = best.with_habits(Habits { repeats_cells: true, ..best.habits }, trials);
        if without_repeats.legal > best.legal { without_repeats } else { best }
    }

    /// `order` has the axes and the direction. An end counts as left out if most answers lack it.
    fn in_order(order: Habits, rules: Rules, trials: &[Trial]) -> Self {
        let blank = Self { habits: order, rules, paths: 0, roughly_legal: 0, legal: 0, right_ends: 0 };
        let written: Vec<[bool; 2]> = trials.iter().filter_map(|trial| blank.has_ends(trial)).collect();
        let [starts, goals] = [0, 1].map(|end| written.iter().filter(|has| has[end]).count());
        let [omits_start, omits_goal] = [starts, goals].map(|count| 2 * count < written.len());
        Self { right_ends: starts + goals, ..blank }
            .with_habits(Habits { omits_start, omits_goal, ..order }, trials)
    }

    fn with_habits(self, habits: Habits, trials: &[Trial]) -> Self {
        let reading = Self { habits, ..self };
        let count =
            |test: fn(&Self, &Trial) -> bool| trials.iter().filter(|trial| test(&reading, trial)).count();
        Self {
            paths: count(|reading, trial| reading.line(trial).is_some()),
            roughly_legal: count(Self::is_roughly_legal),
            legal: count(Self::is_legal),
            ..reading
        }
    }

    pub fn score(&self) -> usize {
        self.right_ends + self.roughly_legal + self.legal
    }

    /// A solver that reads the row first has solved the query with its axes swapped.
    fn query(&self, trial: &Trial) -> Query {
        self.habits.query(trial.query)
    }

    fn line(&self, trial: &Trial) -> Option<Path> {
        self.habits.read(trial.answer().cloned(), &trial.grid, self.rules, self.query(trial))
    }

    /// Whether the answer begins at the start, and whether it ends at the goal.
    fn has_ends(&self, trial: &Trial) -> Option<[bool; 2]> {
        let (line, Query { start, goal }) = (self.line(trial)?.positions(), self.query(trial));
        Some([line.first() == Some(&start.into()), line.last() == Some(&goal.into())])
    }

    fn is_legal(&self, trial: &Trial) -> bool {
        let walk =
            self.line(trial).and_then(|line| Walk::along(&line, &trial.grid, self.rules, self.query(trial)));
        walk.is_some_and(|walk| walk.is_legal())
    }

    fn is_roughly_legal(&self, trial: &Trial) -> bool {
        self.rules.moves.anchor().is_some_and(|anchor| self.joins_the_ends_roughly(trial, anchor))
    }

    fn joins_the_ends_roughly(&self, trial: &Trial, anchor: Anchor) -> bool {
        self.line(trial)
            .is_some_and(|line| joins_roughly(&line.positions(), self.query(trial), &trial.grid, anchor))
    }

    /// Whether the solver means its answers as lines. `ask` must use no habits.
    pub fn solver_means_lines(&self, mut ask: impl FnMut(&Case) -> Trial) -> bool {
        if self.paths == 0 || 2 * self.roughly_legal < self.paths {
            return false;
        }
        let mut on_open_floor: Vec<Trial> =
            ACROSS_OPEN_FLOOR.iter().map(|&ends| ask(&open_case(ends))).collect();
        // A search that lacks a move misses some of the goals.
        on_open_floor.retain(|trial| trial.points() > 0);
        if 2 * on_open_floor.iter().filter(|trial| self.cuts_across(trial)).count() <= on_open_floor.len() {
            return false;
        }
        // A few answers may not have shown which anchor it uses.
        let round = ask(&Case::drawn(ROUND_A_WALL));
        [Anchor::Centre, Anchor::TopLeftCorner]
            .into_iter()
            .any(|anchor| self.joins_the_ends_roughly(&round, anchor))
    }

    /// Whether no path from cell to cell looks like the answer.
    fn cuts_across(&self, trial: &Trial) -> bool {
        let is_long_and_slants =
            |&[from, to]: &[Position; 2]| from.distance(to) >= LONG_SEGMENT && slants([from, to]);
        self.line(trial).is_some_and(|line| {
            line.whole().is_none() || line.positions().array_windows().any(is_long_and_slants)
        })
    }
}

fn open_case(ends: [(i32, i32); 2]) -> Case {
    let [start, goal] = ends.map(|(x, y)| Point::new(x, y));
    Case::single(Grid::filled(Size::square(7), FLOOR), Query::new(start, goal)).with_border()
}
