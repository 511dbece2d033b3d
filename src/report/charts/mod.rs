//! The charts of a run.

mod cactus;
mod curves;
mod difficulty;
mod maps;
mod quantity;
mod samples;
mod scatter;
mod shares;
#[cfg(test)]
mod tests;
mod total_time;
mod trade_off;

use std::fs;
use std::path::Path;

use rayon::prelude::*;

use quantity::Quantity;
pub(super) use shares::share_bar;

use super::data::Sample;
use super::group::Group;
use super::overview::Overview;
use crate::algorithm::Algorithm;
use crate::error::{InFile, Result};
use crate::grid::Size;
use crate::render::{Figure, Heading, Line, NARROW, Render, Series, WIDE};
use crate::replay::palette;
use crate::store::{Clock, chart_files};
use crate::util::colour::Style;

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
    let mut charts = vec![
        samples::sheet(context),
        shares::verdicts(context),
        shares::cost_ratio(context),
        trade_off::chart(context),
        total_time::chart(context),
    ];
    charts.extend(match overview.data.is_generated() {
        true => vec![
            curves::by_size(context, "optimality-by-size", Quantity::Optimality),
            curves::by_density(context, "optimality-by-density", Quantity::Optimality),
            curves::by_size(context, "expansions-by-size", Quantity::Expansions),
            curves::by_density(context, "expansions-by-density", Quantity::Expansions),
            curves::by_size(context, "time-by-size", Quantity::Time),
            curves::by_size(context, "memory-by-size", Quantity::Memory),
            curves::by_density(context, "memory-by-density", Quantity::Memory),
            curves::by_size(context, "notes-blow-up", Quantity::Pops),
            curves::by_size(context, "notes-queue", Quantity::NotesMemory),
            difficulty::detour(context),
            difficulty::length(context),
        ],
        false => vec![
            curves::by_length(context, "expansions-by-length", Quantity::Expansions),
            curves::by_length(context, "time-by-length", Quantity::Time),
            curves::by_length(context, "memory-by-length", Quantity::Memory),
            maps::by_map(context, "expansions-by-map", Quantity::Expansions),
            maps::by_map(context, "time-by-map", Quantity::Time),
            curves::by_length(context, "notes-blow-up", Quantity::Pops),
            curves::by_length(context, "notes-queue", Quantity::NotesMemory),
        ],
    });
    charts.extend([
        scatter::chart(context, "scatter-expansions", Quantity::Expansions),
        scatter::chart(context, "scatter-time", Quantity::Time),
        cactus::chart(context),
    ]);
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
        self.overview
            .standings
            .iter()
            .map(|standing| &standing.group)
            .filter(move |group| quantity.shows(group))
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

    fn spread(&self, quantity: Quantity, samples: Vec<&'a Sample>) -> Option<[f64; 3]> {
        quantity.spread(&Group { data: self.overview.data, samples })
    }

    fn note(&self, quantity: Quantity, scope: &str) -> String {
        let caveat = if self.has(Algorithm::AstarNotes) { quantity.caveat_on_the_notes() } else { "" };
        let (marks, whiskers) = match quantity {
            Quantity::Optimality => ("Shares of the", "are 95% intervals, left off at 0% and 100%"),
            _ => ("Medians over", "span the quartiles"),
        };
        format!(
            "{marks} reachable goals{scope}; whiskers {whiskers}, and marks that share a place are set side by side.{caveat}"
        )
    }

    fn sizes(&self) -> Vec<Size> {
        let mut sizes: Vec<Size> = self.overview.data.mazes.iter().map(|maze| maze.size).collect();
        sizes.sort_unstable_by_key(|&size| (size.cells(), size));
        sizes.dedup();
        sizes
    }
}
