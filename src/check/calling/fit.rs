//! How well some glue fits the search behind it. A verdict must never be the fault of our own guess.

use super::caller::{Attempt, Caller, SAMPLES};
use super::costs::with_costs;
use crate::check::cases::in_scope;
use crate::check::conventions::LineReading;
use crate::check::segment::joins_roughly;
use crate::check::shrink::Case;
use crate::check::trial::Trial;
use crate::grid::{FLOOR, Grid, Moves, Query, Rules, Size, WALL};
use crate::judge::{Oracle, Verdict};
use crate::solver::{Form, Scope, across};
use crate::util::random::Random;

/// With a wrong guess at which size is which, a search fails on some of these.
const OBLONGS: [(u32, u32); 6] = [(9, 4), (4, 9), (7, 3), (3, 7), (14, 11), (11, 14)];
/// With a size that is one too large, a search finds a way round these walls.
const CUT_IN_TWO: [&str; 2] = ["S.#./..#./..#G", "S../.../###/..G"];
const CASES: usize = SAMPLES + 2 * OBLONGS.len() + CUT_IN_TWO.len();
const WALL_PERCENT: u64 = 15;
/// A faulty search may miss some paths. If it misses more, the glue is likelier to be wrong.
const FEWEST_SOUND: usize = SAMPLES * 3 / 4;

/// The more answers that are sound, the better the fit. Those that are shortest break a tie.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Score {
    /// A legal path, even if it is too long, or a right `none`.
    sound: usize,
    shortest: usize,
}

pub(super) struct Fit {
    /// With its scope.
    pub form: Form,
    pub score: Score,
    /// Whether it gives a legal path, or a length, wherever four moves lead to the goal.
    pub always_finds_a_path: bool,
}

impl Fit {
    pub fn is_perfect(&self) -> bool {
        self.score.shortest == CASES
    }

    /// `None` if too few of the attempt's answers are sound.
    pub fn of(caller: &mut Caller, attempt: &Attempt) -> Option<Self> {
        if let Some(lines) = attempt.lines {
            return Self::of_lines(caller, attempt, lines);
        }
        let is_length = attempt.form.scope.length_only;
        if !is_length && attempt.reading().legal < 2 {
            return None;
        }
        let (form, habits) = (with_scope(caller, attempt), attempt.habits());
        let mut ask = |case: Case| caller.ask_with(habits, &form, &in_scope(case, form.scope));
        let mut trials: Vec<Trial> = attempt.trials.iter().map(|trial| ask(trial.case())).collect();
        if score(&trials).sound < FEWEST_SOUND {
            return None;
        }
        trials.extend(oblongs().chain(CUT_IN_TWO.map(Case::drawn)).map(ask));
        let ignores_walls = !form.scope.no_walls && caller.comes_through_walls(&form);
        (!ignores_walls).then(|| Self {
            score: score(&trials),
            always_finds_a_path: trials.iter().all(finds_any_path),
            form,
        })
    }

    /// Many a test of sight is careless and few lines are shortest, so less is asked: a line that is roughly legal counts
    /// as sound, and a legal one as shortest.
    fn of_lines(caller: &mut Caller, attempt: &Attempt, lines: LineReading) -> Option<Self> {
        if lines.roughly_legal < FEWEST_SOUND {
            return None;
        }
        let form = with_scope(caller, attempt);
        let cases =
            attempt.trials.iter().map(Trial::case).chain(oblongs()).chain(CUT_IN_TWO.map(Case::drawn));
        let trials: Vec<Trial> =
            cases.map(|case| caller.ask_under(lines.rules, attempt.habits(), &form, &case)).collect();
        let is_sound = |trial: &&Trial| trial.verdict().is_right() || is_roughly_legal(trial);
        let score = Score {
            sound: trials.iter().filter(is_sound).count(),
            shortest: trials
                .iter()
                .filter(|trial| trial.has_legal_path() || trial.verdict().is_right())
                .count(),
        };
        let always_finds_a_path = trials.iter().all(|trial| trial.is_cut_off() || is_roughly_legal(trial));
        Some(Self { form, score, always_finds_a_path })
    }
}

/// The first answers to glue, with the narrower scope if it leaves them out.
pub(super) fn attempt_in_scope(caller: &mut Caller, form: &Form) -> Attempt {
    // Most drafts are wrong, and fail at once.
    let is_over =
        |attempt: &Attempt| !attempt.has_path() && (attempt.breakdowns() > 1 || attempt.trials.len() > 3);
    let attempt = caller.attempt_with_either_list(form, false, is_over);
    if attempt.trials[0].left_out().is_none() {
        return attempt;
    }
    let mut between_corners = form.clone();
    between_corners.scope.corners_only = true;
    let second = caller.attempt_with_either_list(&between_corners, false, is_over);
    if second.trials[0].left_out() == attempt.trials[0].left_out() { attempt } else { second }
}

/// The attempt's form, with the rest of its scope.
pub(super) fn with_scope(caller: &mut Caller, attempt: &Attempt) -> Form {
    let (mut form, size) = (with_costs(caller, attempt), Size { width: 3, height: 2 });
    let oblong = Case::single(Grid::filled(size, FLOOR), across(size));
    form.scope.square_only = caller.ask_with(attempt.habits(), &form, &oblong).left_out().is_some();
    form
}

/// They have no border, and each is crossed both ways.
fn oblongs() -> impl Iterator<Item = Case> {
    let mut random = Random::new("oblongs", &[]);
    OBLONGS.into_iter().flat_map(move |(width, height)| {
        let (size, mut cell) =
            (Size { width, height }, |_| if random.percent(WALL_PERCENT) { WALL } else { FLOOR });
        let Query { start, goal } = across(size);
        [Query::new(start, goal), Query::new(goal, start)]
            .map(|query| Case::single(Grid::from_fn(size, &mut cell), query).with_open_ends())
    })
}

fn is_roughly_legal(trial: &Trial) -> bool {
    let line = trial.answer().zip(trial.rules.moves.anchor());
    line.is_some_and(|(line, anchor)| joins_roughly(&line.positions(), trial.query, &trial.grid, anchor))
}

fn finds_any_path(trial: &Trial) -> bool {
    let four_moves = Rules { moves: Moves::Four, ..trial.rules };
    let is_cut_off = Oracle::new(trial.grid.clone(), four_moves).optimum(trial.query).is_none();
    let loosest = Rules::new(Moves::EightSqueeze, "1".parse().expect("it is a cost"));
    is_cut_off || matches!(trial.verdict_under(loosest), Verdict::Optimal | Verdict::Suboptimal)
}

/// Under the rules that suit the answers best.
fn score(trials: &[Trial]) -> Score {
    let costs = ["sqrt2", "1.4", "1"].map(|cost| cost.parse().expect("it is a cost"));
    let score_under = |rules| {
        let is_shortest = |trial: &&Trial| {
            trial.verdict_under(rules).is_right() || trial.left_out() == Some(Scope::CUT_OFF)
        };
        let is_long = |trial: &&Trial| trial.verdict_under(rules) == Verdict::Suboptimal;
        let shortest = trials.iter().filter(is_shortest).count();
        Score { sound: shortest + trials.iter().filter(is_long).count(), shortest }
    };
    let all_rules = Moves::ALL.iter().flat_map(|&moves| costs.map(|cost| Rules::new(moves, cost)));
    all_rules.map(score_under).max().expect("there are rules")
}
