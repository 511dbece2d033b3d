//! Tables, charts, pictures and pages. A report is made from `runs.csv`, and measures nothing.

mod charts;
mod data;
mod group;
mod overview;
mod palette;
mod summary;
mod table;

use std::path::Path;

pub(crate) use data::Data;
pub(crate) use overview::Overview;
pub(crate) use table::{Cell, Table};

use crate::error::Result;
use crate::record::{CHARTS, SUMMARY};

pub(crate) fn write(overview: &Overview, folder: &Path, with_charts: bool) -> Result<()> {
    summary::write(overview.data, &folder.join(SUMMARY))?;
    if with_charts {
        charts::save(&charts::all(overview), &folder.join(CHARTS))?;
    }
    Ok(())
}
