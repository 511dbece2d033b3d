//! The charts of a run.

mod curves;
mod maps;
mod shares;
#[cfg(test)]
mod tests;
mod trade_off;

use std::fs;
use std::path::Path;

use rayon::prelude::*;

pub(super) use shares::share_bar;

use super::data::Sample;
use super::group::{CELLS, Group, TIME};
use super::overview::Overview;
use crate::algorithm::Algorithm;
use crate::error::{InFile, Result};
use crate::notes::Defect;
use crate::render::{Axis, Figure, Heading, Line, NARROW, Render, Scale, Series, WIDE};
use crate::replay::palette;
use crate::store::{Clock, chart_files};
use crate::util::colour::Style;
use crate::util::stats::Quartiles;

pub(crate) struct Chart {
    pub name: &'static str,
    pub title: String,
    figure: Box<dyn Render + Send + Sync>,
}

impl Chart {
    pub fn new(name: &'static str, figure: impl Figure + Send + Sync + 'static) -> Self {
        Self { name, title: figure.heading().title.clone(), figure: Box::new(figure) }
    }

    pub fn svg(&self) -> Result<String> {
        self.figure.svg(WIDE)
    }

    /// The same chart, laid out for a phone.
    pub fn narrow_svg(&self) -> Result<String> {
        self.figure.svg(NARROW)
    }
}

/// A chart that would be empty is left out.
pub(super) fn all(overview: &Overview) -> Vec<Chart> {
    let context = &ChartContext {
        overview,
        styles: palette::styles(&overview.data.algorithms),
        subtitle: overview.data.caption(),
    };
    let mut charts = vec![shares::verdicts(context), shares::cost_ratio(context), trade_off::chart(context)];
    charts.extend(match overview.data.is_generated() {
        true => vec![
            curves::by_size(context, "expansions-by-size", Quantity::Expansions),
            curves::by_density(context, "expansions-by-density", Quantity::Expansions),
            curves::by_size(context, "time-by-size", Quantity::Time),
            curves::by_size(context, "notes-blow-up", Quantity::Pops),
        ],
        false => vec![
            curves::by_length(context, "expansions-by-length", Quantity::Expansions),
            curves::by_length(context, "time-by-length", Quantity::Time),
            maps::by_map(context, "expansions-by-map", Quantity::Expansions),
            maps::by_map(context, "time-by-map", Quantity::Time),
            curves::by_length(context, "notes-blow-up", Quantity::Pops),
        ],
    });
    charts.into_iter().flatten().collect()
}

pub(crate) fn save(charts: &[Chart], folder: &Path) -> Result<()> {
    charts.par_iter().try_for_each(|chart| {
        fs::create_dir_all(folder).in_file(folder)?;
        chart.figure.save_svg(WIDE, &folder.join(format!("{}.svg", chart.name)))?;
        chart.figure.save_png(WIDE, &folder.join(format!("{}.png", chart.name)))
    })?;
    // A chart of an earlier report must not pass for one of these rows.
    let is_stale = |file: &String| charts.iter().all(|chart| !file.starts_with(&format!("{}.", chart.name)));
    let stale = chart_files().filter(is_stale).map(|file| folder.join(file));
    stale
        .filter(|file| !charts.is_empty() && file.exists())
        .try_for_each(|file| fs::remove_file(&file).in_file(&file))
}

/// What all the charts of a run share.
struct ChartContext<'a> {
    overview: &'a Overview<'a>,
    styles: Vec<Style>,
    subtitle: String,
}

#[derive(Clone, Copy, PartialEq)]
enum Quantity {
    /// With the notes' A* at its distinct cells, since its pops would flatten every other curve.
    Expansions,
    /// The notes' A* and the corrected one, at their full counts.
    Pops,
    Time,
}

impl<'a> ChartContext<'a> {
    fn heading(&self, title: &str, note: &str) -> Heading {
        Heading { title: title.into(), subtitle: self.subtitle.clone(), note: note.into() }
    }

    fn style(&self, group: &Group) -> Style {
        self.styles[group.samples[0].algorithm as usize]
    }

    fn has(&self, algorithm: Algorithm) -> bool {
        self.overview.data.place_of(algorithm).is_some()
    }

    /// The algorithms that a chart of `quantity` shows, each with its reachable goals.
    fn groups(&self, quantity: Quantity) -> impl Iterator<Item = &'a Group<'a>> {
        let has_notes = self.has(Algorithm::AstarNotes);
        self.overview.standings.iter().map(|standing| &standing.group).filter(move |group| {
            quantity != Quantity::Pops
                || has_notes && matches!(group.name().parse(), Ok(Algorithm::Astar | Algorithm::AstarNotes))
        })
    }

    /// A series without its marks.
    fn series(&self, group: &Group, quantity: Quantity) -> Series {
        let dashed = quantity.counts_cells(group);
        let has_clock = |clock| {
            quantity == Quantity::Time && group.samples.iter().any(|sample| sample.clock == Some(clock))
        };
        let remark = match () {
            _ if dashed => " (distinct cells)",
            _ if has_clock(Clock::Pipe) => " (pipe included)",
            _ if has_clock(Clock::Solver) => " (own clock)",
            _ => "",
        };
        Series {
            name: format!("{}{remark}", self.overview.label(group)),
            style: self.style(group),
            line: Some(if dashed { Line::Dashed } else { Line::Solid }),
            marker_radius: Some(3.75),
            marks: Vec::new(),
        }
    }

    /// The same, for marks that no line joins.
    fn points(&self, group: &Group, quantity: Quantity) -> Series {
        Series { line: None, marker_radius: Some(4.5), ..self.series(group, quantity) }
    }

    /// The logarithms of the quartiles.
    fn quartiles(&self, quantity: Quantity, samples: Vec<&'a Sample>) -> Quartiles {
        let group = Group { data: self.overview.data, samples };
        match quantity {
            Quantity::Time => group.quartiles(TIME).map(|nanos| nanos.map(f64::log10)),
            _ if quantity.counts_cells(&group) => group.quartiles(CELLS).map(|cells| cells.map(f64::log10)),
            _ => group.log_expansions(),
        }
    }

    fn note(&self, quantity: Quantity, scope: &str) -> String {
        let caveat = match quantity {
            Quantity::Expansions if self.has(Algorithm::AstarNotes) => {
                " astar-notes pops each cell many times; its pops have a chart of their own."
            }
            Quantity::Expansions => "",
            Quantity::Pops => " The pops of astar-notes are counted, not performed.",
            Quantity::Time if self.has(Algorithm::AstarNotes) => {
                " astar-notes has a mark only where it could finish over half of the queries; its whisker stops at the median if it could not finish three quarters."
            }
            Quantity::Time => "",
        };
        format!(
            "Medians over reachable goals{scope}; whiskers span the quartiles, and marks that share a place are set side by side.{caveat}"
        )
    }
}

impl Quantity {
    fn counts_cells(self, group: &Group) -> bool {
        self == Self::Expansions
            && group.name().parse().is_ok_and(|algorithm: Algorithm| algorithm.has(Defect::Requeue))
    }

    fn title(self) -> &'static str {
        match self {
            Self::Expansions => "Expansions",
            Self::Pops => "The blow-up of the notes' A*: pops",
            Self::Time => "Search time",
        }
    }

    fn axis(self) -> Axis {
        match self {
            Self::Expansions => Axis::new("expansions per query (log scale)", Scale::LogCount),
            Self::Pops => Axis::new("pops per query (log scale)", Scale::LogCount),
            Self::Time => Axis::new("time per query (log scale)", Scale::LogNanos),
        }
    }
}

/// The median with the ends of its whisker. An unknown third quartile leaves the whisker at the median.
fn spread([low, median, high]: Quartiles) -> Option<[f64; 3]> {
    Some([low?, median?, high.or(median)?])
}
