//! Tests for lines that are sound, but not written as was asked.

use crate::check::cases::reachable;
use crate::check::conventions::Conventions;
use crate::check::diagnosis::outcome::Outcome;
use crate::check::examiner::Examiner;
use crate::check::trial::Trial;
use crate::grid::{BadSegment, Path};
use crate::judge::{Verdict, Walk};
use crate::util::random::Random;

const GRIDS: usize = 100;

/// Corners for centres, or centres for corners.
pub(super) fn uses_the_other_anchor(examiner: &mut Examiner, conventions: &Conventions) -> Outcome {
    let played = examiner.rules;
    if played == conventions.held_to {
        return Outcome::Open;
    }
    let cases = reachable(examiner.check, (7, 7), GRIDS, &mut Random::new("anchors", &[examiner.check.seed]));
    let outcome = examiner.with_rules(conventions.held_to, |examiner| {
        let trials = examiner.play_each(&cases);
        Outcome::with_shrunk_witness(examiner, &trials, |_, trial| {
            let is_legal_there = trial.judgement_under(played).cost.is_some();
            (trial.verdict() == Verdict::Illegal && is_legal_there)
                .then(|| format!("its path here is legal under {}.", played.flags()))
        })
    });
    // Without a witness, it must not pass under a rule that it was not asked to keep.
    if !matches!(outcome, Outcome::Confirmed(_)) {
        examiner.rules = conventions.held_to;
    }
    outcome.confirmed_by("on other grids too, that rule explains its paths better.")
}

pub(super) fn repeats_a_point(examiner: &mut Examiner, failure: &Trial) -> Outcome {
    Outcome::with_shrunk_witness(examiner, std::slice::from_ref(failure), |examiner, trial| {
        let ([repeated, _], BadSegment::Stays) = trial.bad_segment()? else { return None };
        let mut line = trial.answer()?.positions();
        line.dedup();
        let walk = Walk::along(&Path::through(line), &trial.grid, trial.rules, trial.query)?;
        (walk.is_legal() && !trial.starts_at_goal()).then(|| {
            format!("its path is legal, except that it lists {} twice in a row.", examiner.spell(repeated))
        })
    })
}
