//! The move rule, from the steps that a solver takes when the goal is one step away.

use crate::check::diagnosis::{Cause, Explanation};
use crate::check::examiner::{Examiner, Trial};
use crate::check::shrink::Case;
use crate::grid::{FLOOR, Grid, Moves, Point, Query, Rules, STEPS, Size, Step, WALL};
use crate::judge::{Verdict, walk};
use crate::util::words::listed;

const NAMES: [&str; 8] = ["up", "left", "down", "right", "up-left", "down-left", "down-right", "up-right"];

/// A step, and whether the cells beside it in its row and its column are open. They are for a straight one.
type Move = (Step, [bool; 2]);

fn probe(((dx, dy), sides): Move) -> Case {
    let (mut grid, start) = (Grid::filled(Size::square(5), FLOOR), Point::new(2, 2));
    for (step, _) in [(dx, 0), (0, dy)].into_iter().zip(sides).filter(|side| !side.1) {
        grid.set(start.step(step), WALL);
    }
    Case::single(grid, Query::new(start, start.step((dx, dy))))
}

/// The moves of a path that is legal under some rule.
fn moves_in(trial: &Trial) -> impl Iterator<Item = Move> {
    let path = trial.path().filter(|path| walk(&trial.grid, Rules::NOTES, trial.query, path).is_ok());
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

/// Adds its probes to `trials`. Without `may_probe`, it goes by those alone.
pub(super) fn infer(
    examiner: &mut Examiner,
    trials: &mut Vec<Trial>,
    may_probe: bool,
) -> (Moves, Option<(Explanation, Vec<Trial>)>) {
    let sides = [[true, true], [true, false], [false, true], [false, false]];
    let all = sides.into_iter().flat_map(|sides| STEPS.map(|step| (step, sides)));
    let all = all.filter(|&(step, sides)| may_probe && (is_diagonal(step) || sides == [true; 2]));
    let probes: Vec<(Move, Trial)> = all.map(|one| (one, examiner.play_one(&probe(one)))).collect();
    trials.extend(probes.iter().map(|probe| probe.1.clone()));
    let seen: Vec<Move> = trials.iter().flat_map(moves_in).collect();
    let open_sides = |(_, sides): &Move| sides.iter().filter(|&&is_open| is_open).count() as u8;
    let is_taken = |step: Step| seen.iter().any(|one| one.0 == step);
    // One diagonal alone, where a straight step is lacking, is a slip for that step.
    let is_a_slip = STEPS[4..].iter().filter(|&&step| is_taken(step)).count() == 1
        && !STEPS[..4].iter().all(|&step| is_taken(step));
    let needed =
        seen.iter().filter(|one| is_diagonal(one.0) && !is_a_slip).map(open_sides).min().unwrap_or(3);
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
        .zip(NAMES)
        .filter(|(step, _)| is_never_taken(*step))
        .map(|(_, name)| name)
        .collect();
    let explanation = match (&lacking[..], shunned.len()) {
        // A diagonal that costs 2 is no better than two straight steps.
        ([], 0..3) => return (moves, None),
        ([], _) if wanders || shunned.iter().any(|probe| probe.0.1 == [true; 2]) => return (moves, None),
        ([], _) => Cause::DifferentRules
            .because("it cuts some corners, but not their mirror images, so it follows no one move rule.")
            .fixed_by("test both cells beside a diagonal step, (x + dx, y) and (x, y + dy), in the same way."),
        _ => Cause::MissingMove.because(format!(
            "in {} steps it never goes {}, even where the goal is that one step away.{} Its search is not diagnosed further.",
            seen.len(),
            listed(lacking).replace(" and ", " or "),
            if is_a_slip { " It takes one diagonal step, which may be mistyped for that." } else { "" }
        )),
    };
    (moves, Some((explanation, shunned.into_iter().map(|probe| probe.1.clone()).collect())))
}
