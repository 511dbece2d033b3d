//! Tables, charts, pictures and pages. A report is made from `runs.csv`, and measures nothing.

mod breakdown;
mod budget;
mod charts;
mod comparison;
mod data;
mod examples;
mod findings;
mod group;
mod overview;
mod page;
mod paper;
mod price;
mod recommendation;
mod standing;
mod study;
mod summary;
mod table;

use std::path::Path;

pub(crate) use breakdown::Facet;
pub(crate) use comparison::{Tolerances, compare};
pub(crate) use data::Data;
pub(crate) use overview::Overview;
pub(crate) use recommendation::recommendation;
pub(crate) use study::{Study, witness};
pub(crate) use table::{Cell, Table};

use crate::error::Result;
use crate::store::{CHARTS, PAGE, SUMMARY};

pub(crate) fn write(overview: &Overview, folder: &Path, with_charts: bool) -> Result<()> {
    let drawn = || {
        let charts = if with_charts { charts::all(overview) } else { Vec::new() };
        let page = || page::run::write(overview, &charts, &folder.join(PAGE));
        let (page, saved) = rayon::join(page, || charts::save(&charts, &folder.join(CHARTS)));
        page.and(saved)
    };
    let (summary, drawn) = rayon::join(|| summary::write(overview.data, &folder.join(SUMMARY)), drawn);
    summary.and(drawn).and_then(|()| paper::write(overview, folder))
}
