//! Axes, direction and missing ends, by a vote over a few answers.

use crate::check::examiner::Examiner;
use crate::check::shrink::Case;
use crate::check::trial::Trial;
use crate::grid::{FLOOR, Grid, Moves, Path, Point, Query, Rules, Size, WALL};
use crate::judge::{Oracle, Verdict, walk};
use crate::solver::Habits;
use crate::util::random::Random;

/// Square grids with a border, which faults at the edges leave alone. The ends are joined also with x and y
/// swapped, and walls stand in the way either way.
pub(in crate::check) fn samples(seed: u64) -> Vec<Case> {
    let (random, size) = (&mut Random::new("conventions", &[seed]), Size::square(7));
    let draw = || {
        let grid = Grid::from_fn(size, |_| if random.percent(25) { WALL } else { FLOOR });
        let [start, goal] = [(); 2].map(|()| size.point(random.index(size.cells())));
        Case::single(grid, Query::new(start, goal)).with_border()
    };
    let is_fit = |case: &Case| {
        let (query, rules) = (case.query(), Rules { moves: Moves::Four, ..Rules::NOTES });
        let swapped = Habits { reads_row_first: true, ..Habits::default() }.query(query);
        let is_joined = |query| {
            case.grid.objection(query).is_none()
                && Oracle::new(case.grid.clone(), rules).optimum(query).is_some()
        };
        let (dx, dy) = query.start.span(query.goal);
        let are_unlike = |a: Point| [query.start, query.goal].iter().all(|&b| a.manhattan(b) > 2);
        (3..=5).contains(&dx.max(dy))
            && [swapped.start, swapped.goal].into_iter().any(are_unlike)
            && is_joined(query)
            && is_joined(swapped)
    };
    std::iter::repeat_with(draw).filter(is_fit).take(24).collect()
}

/// It stops early for a solver that keeps breaking down, since each time may cost a new process.
pub(super) fn ask(examiner: &mut Examiner, cases: &[Case], afresh: bool) -> Vec<Trial> {
    let (mut trials, mut breakdowns) = (Vec::<Trial>::new(), 0);
    for case in cases {
        if afresh {
            examiner.restart();
        }
        let trial = examiner.play_one(case);
        breakdowns += usize::from(trial.reply.as_ref().is_err_and(|breakdown| !breakdown.is_caught));
        trials.push(trial);
        if breakdowns == 12 || examiner.hang.is_some() {
            break;
        }
    }
    trials
}

/// Whether a fresh process does better or worse on the last query, or on one that got no path.
pub(super) fn depends_on_history(examiner: &mut Examiner, trials: &[Trial]) -> bool {
    let outline = |trial: &Trial| (trial.answer().map(Path::len), trial.reply.is_ok());
    let unanswered =
        trials.iter().rfind(|trial| trial.answer().is_none() && trial.verdict() != Verdict::Timeout);
    let mut again = trials.last().into_iter().chain(unanswered);
    again.any(|trial| outline(&examiner.play_afresh(&[trial.case()])) != outline(trial))
}

/// The plainest come first.
pub(super) fn possible_axes() -> [Habits; 6] {
    [0, 3, 2, 1, 4, 7].map(|bits| Habits {
        reads_row_first: bits & 1 != 0,
        writes_row_first: bits & 2 != 0,
        counts_from_one: bits & 4 != 0,
        ..Habits::default()
    })
}

pub(in crate::check) struct Reading {
    pub habits: Habits,
    /// How many answers have cells; run from one end to the other on floor; are legal; or enter a wall.
    pub paths: usize,
    pub spanning: usize,
    pub legal: usize,
    pub through_walls: usize,
}

impl Reading {
    /// The trials must have been asked and read with no habits.
    pub fn of(trials: &[Trial]) -> Self {
        let readings = possible_axes().map(|axes| Self::with_axes(axes, trials));
        // The plainest reading wins a tie, and also where little speaks for any.
        let best = |reading: &Self| {
            if reading.spanning < 2 || 8 * reading.spanning < trials.len() {
                0
            } else {
                reading.spanning + reading.legal
            }
        };
        readings.into_iter().rev().max_by_key(best).expect("there are choices")
    }

    /// Whether every path is legal as steps from cell to cell.
    pub fn explains_all(&self) -> bool {
        self.legal >= self.paths
    }

    fn with_axes(axes: Habits, trials: &[Trial]) -> Self {
        let loosest = Rules::NOTES;
        // A solver that reads the row first has solved the query with its axes swapped.
        let read = |habits: Habits, trial: &Trial| {
            let path = habits.read(trial.answer().cloned(), &trial.grid, loosest, axes.query(trial.query))?;
            path.whole().map(Vec::from)
        };
        let is_near = |a: Point, b: Point| a.chebyshev(b) <= 1;
        let ends = |habits: Habits, trial: &Trial| {
            let (path, query) = (read(habits, trial)?, axes.query(trial.query));
            let is_on_floor = path.iter().all(|&cell| trial.grid.is_open(cell));
            is_on_floor.then_some((*path.first()?, *path.last()?, query))
        };
        let spans = |habits| {
            let span = |trial| {
                ends(habits, trial)
                    .filter(|&(first, last, query)| is_near(first, query.start) && is_near(last, query.goal))
            };
            trials.iter().filter_map(span).collect::<Vec<_>>()
        };
        let (forward, backward) = (spans(axes), spans(Habits { reverses: true, ..axes }));
        let (reverses, spanning) =
            if backward.len() > forward.len() { (true, backward) } else { (false, forward) };
        let is_usual = |test: fn(&(Point, Point, Query)) -> bool| {
            2 * spanning.iter().filter(|ends| test(ends)).count() > spanning.len()
        };
        let habits = Habits {
            reverses,
            omits_start: is_usual(|(first, _, query)| *first != query.start),
            omits_goal: is_usual(|(_, last, query)| *last != query.goal),
            ..axes
        };
        let legal = |habits: Habits| {
            let is_legal = |trial: &&Trial| {
                read(habits, trial)
                    .is_some_and(|path| walk(&trial.grid, loosest, axes.query(trial.query), &path).is_ok())
            };
            trials.iter().filter(is_legal).count()
        };
        // Filling in would also mend some lists of visited cells, so it must mend nearly all.
        let mended = [Habits { repeats_cells: true, ..habits }, Habits { waypoints: true, ..habits }];
        let mends =
            |&other: &Habits| legal(other) > legal(habits) + 2 && 10 * legal(other) >= 9 * spanning.len();
        let habits = mended.into_iter().find(mends).unwrap_or(habits);
        let paths = trials.iter().filter(|trial| trial.points() > 0).count();
        let through_walls = paths - trials.iter().filter_map(|trial| ends(axes, trial)).count();
        Self { habits, paths, spanning: spanning.len(), legal: legal(habits), through_walls }
    }
}
