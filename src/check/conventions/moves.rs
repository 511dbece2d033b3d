//! The move rule, from the steps that a solver takes when the goal is one step away.

use crate::check::examiner::Examiner;
use crate::check::shrink::Case;
use crate::check::trial::Trial;
use crate::grid::{FLOOR, Grid, Moves, Point, Query, Rules, STEPS, Size, Step, WALL};
use crate::judge::Verdict;

/// The names of `STEPS`.
pub(in crate::check) const DIRECTIONS: [&str; 8] =
    ["up", "left", "down", "right", "up-left", "down-left", "down-right", "up-right"];

/// A step, and whether the cells beside it in its row and its column are open. They are for a straight one.
type Move = (Step, [bool; 2]);

/// Steps that the move rule allows and the solver does not take.
pub(in crate::check) struct ShunnedSteps {
    /// The directions in which it never goes. If there are none, it shuns only some of the corners that it could cut.
    pub directions: Vec<&'static str>,
    /// Whether it takes just one diagonal, which may be mistyped for a straight step.
    pub has_lone_diagonal: bool,
    pub steps_seen: usize,
    /// The queries whose goal is one such step away.
    pub probes: Vec<Trial>,
}

fn probe(((dx, dy), sides): Move) -> Case {
    let (mut grid, start) = (Grid::filled(Size::square(5), FLOOR), Point::new(2, 2));
    for (step, _) in [(dx, 0), (0, dy)].into_iter().zip(sides).filter(|side| !side.1) {
        grid.set(start.step(step), WALL);
    }
    Case::single(grid, Query::new(start, start.step((dx, dy))))
}

/// The moves of a path that can be walked under some rule.
fn moves_in(trial: &Trial) -> impl Iterator<Item = Move> {
    let path = trial.path().filter(|path| trial.can_be_walked(path));
    path.unwrap_or_default().array_windows().map(|&[from, to]| {
        (
            from.toward(to),
            [Point::new(to.x, from.y), Point::new(from.x, to.y)].map(|side| trial.grid.is_open(side)),
        )
    })
}

fn is_diagonal((dx, dy): Step) -> bool {
    dx != 0 && dy != 0
}

/// A path that leaves out cells has some gaps that look like diagonal steps. They are taken for gaps if most paths
/// cannot be walked, some diagonal is never seen, and no goal is reached by one diagonal step.
fn diagonals_are_gaps(trials: &[Trial], probes: &[(Move, Trial)], seen: &[Move]) -> bool {
    let paths = || trials.iter().filter_map(|trial| Some((trial, trial.path()?)));
    let broken = paths().filter(|(trial, path)| !trial.can_be_walked(path)).count();
    let takes_every_diagonal = STEPS[4..].iter().all(|&step| seen.iter().any(|&(taken, _)| taken == step));
    let is_direct = |((step, _), trial): &(Move, Trial)| {
        is_diagonal(*step) && trial.path().is_some_and(|path| path.len() == 2)
    };
    2 * broken > paths().count() && !takes_every_diagonal && !probes.iter().any(is_direct)
}

/// Adds its probes to `trials`. Without `may_probe`, it goes by those alone.
pub(super) fn infer(
    examiner: &mut Examiner,
    trials: &mut Vec<Trial>,
    may_probe: bool,
) -> (Moves, Option<ShunnedSteps>) {
    let sides = [[true, true], [true, false], [false, true], [false, false]];
    let all = sides.into_iter().flat_map(|sides| STEPS.map(|step| (step, sides)));
    let all = all.filter(|&(step, sides)| may_probe && (is_diagonal(step) || sides == [true; 2]));
    let probes: Vec<(Move, Trial)> = all.map(|one| (one, examiner.play_one(&probe(one)))).collect();
    trials.extend(probes.iter().map(|probe| probe.1.clone()));
    let mut seen: Vec<Move> = trials.iter().flat_map(moves_in).collect();
    if may_probe && diagonals_are_gaps(trials, &probes, &seen) {
        seen.retain(|&(step, _)| !is_diagonal(step));
    }
    let open_sides = |(_, sides): &Move| sides.iter().filter(|&&is_open| is_open).count() as u8;
    let is_taken = |step: Step| seen.iter().any(|one| one.0 == step);
    // One diagonal alone, where a straight step is lacking, is a slip for that step.
    let has_lone_diagonal = STEPS[4..].iter().filter(|&&step| is_taken(step)).count() == 1
        && !STEPS[..4].iter().all(|&step| is_taken(step));
    let needed =
        seen.iter().filter(|one| is_diagonal(one.0) && !has_lone_diagonal).map(open_sides).min().unwrap_or(3);
    let moves = Moves::ALL.iter().copied().find(|moves| moves.open_sides_needed() == needed);
    let Some(moves) = moves.filter(|_| seen.len() >= 8) else { return (examiner.rules.moves, None) };

    let allowed = || probes.iter().filter(|(one, _)| !is_diagonal(one.0) || open_sides(one) >= needed);
    // A search that wanders, such as a depth-first one, says nothing by leaving a corner uncut.
    let is_direct = |trial: &Trial| trial.path().is_some_and(|path| path.len() == 2);
    let wanders = 2 * allowed().filter(|probe| is_direct(&probe.1)).count() < allowed().count();
    let rules = Rules { moves, ..examiner.rules };
    let is_shunned = |(one, trial): &&(Move, Trial)| {
        !seen.contains(one) && trial.verdict() != Verdict::Timeout && !trial.verdict_under(rules).is_right()
    };
    let shunned: Vec<_> = allowed().filter(is_shunned).collect();
    let is_never_taken = |step: Step| !is_taken(step) && shunned.iter().any(|probe| probe.0.0 == step);
    let lacking: Vec<_> = STEPS
        .into_iter()
        .zip(DIRECTIONS)
        .filter(|(step, _)| is_never_taken(*step))
        .map(|(_, name)| name)
        .collect();
    // One that shuns open diagonals may price them at 2, which is no better than two straight steps.
    let shuns_only_corners =
        shunned.len() >= 3 && !wanders && shunned.iter().all(|probe| probe.0.1 != [true; 2]);
    let shunned = (!lacking.is_empty() || shuns_only_corners).then(|| ShunnedSteps {
        directions: lacking,
        has_lone_diagonal,
        steps_seen: seen.len(),
        probes: shunned.into_iter().map(|probe| probe.1.clone()).collect(),
    });
    (moves, shunned)
}
