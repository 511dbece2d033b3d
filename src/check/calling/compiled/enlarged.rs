//! Checking a file whose constants the glue has raised. Other things in it, such as a queue of 100 cells, may still be
//! made for its own size, so a failure counts only on a grid of that size.

use crate::check::Report;
use crate::error::{Result, bail};
use crate::glue::compiled::directives::{OWN_SIDE, values_of};
use crate::solver::compiled::SET_CONSTANT;
use crate::solver::{Form, Process, Scope, Subject};
use crate::util::names::excerpt;
use crate::util::words::listed;

/// The report that `examine` gives, with a remark on any constants that were changed. If a failure needs a larger
/// grid than the file is written for, it is examined again without such grids.
pub(crate) fn examine_within_own_size(
    form: &Form,
    process: &mut Process,
    examine: impl Fn(&mut Process) -> Report,
) -> Result<Report> {
    let glue = form.glue.as_ref().map_or("", |glue| &glue.source);
    let changes: Vec<String> = values_of(SET_CONSTANT, glue).map(excerpt).collect();
    let mut report = examine(process);
    if changes.is_empty() {
        return Ok(report);
    }
    let changed = format!("In a copy of the file, the check set {}.", listed(changes));
    let own_side = values_of(OWN_SIDE, glue).find_map(|number| number.parse().ok());
    if let Some(side) = own_side.filter(|&side| fails_beyond(&report, side)) {
        process.restart();
        process.limit_to(Scope { largest_side: Some(side), ..form.scope });
        report = examine(process);
        if fails_beyond(&report, side) {
            bail!(
                "{} fails on a grid larger than the {side} by {side} cells that its file is written for, so there is \
                 no verdict. {changed} Let its other sizes follow from those constants, and try again",
                excerpt(&form.function)
            );
        }
        report.remarks.push(format!(
            "It was judged only up to its own size, {side} by {side}. It fails on larger grids, as when an array has \
             a fixed length."
        ));
    }
    report.remarks.push(changed);
    Ok(report)
}

fn fails_beyond(report: &Report, side: u32) -> bool {
    let mut cases = report.findings.iter().flat_map(|finding| &finding.witness.cases);
    cases.any(|case| case.grid.width().max(case.grid.height()) > side)
}
