//! The test for lines that are legal but too long. It measures them, and does not guess why.

use crate::check::diagnosis::long_paths::LongPaths;
use crate::check::diagnosis::outcome::Outcome;
use crate::check::examiner::Examiner;
use crate::check::excess::Excess;
use crate::util::words::excess;

pub(super) fn is_legal_but_long(examiner: &mut Examiner, paths: &LongPaths) -> Outcome {
    let Some(overall) = Excess::of(paths.all()) else { return Outcome::Open };
    Outcome::with_shrunk_witness(examiner, &paths.long, |_, trial| {
        let ratio = trial.cost_ratio()?;
        trial
            .is_too_long()
            .then(|| format!("its path here is legal, and {} the shortest length.", excess(ratio)))
    })
    .confirmed_by(overall.in_words())
}
