//! What each combination of defects costs.

mod charts;
mod page;
mod witness;

pub(crate) use witness::witness;

use std::fs;
use std::path::Path;

use super::data::Sample;
use super::group::{Group, LOG_EXPANSIONS};
use super::summary::{Cells, write_cells};
use super::{Cell, Overview, Table};
use crate::algorithm::Algorithm;
use crate::error::{InFile, Result, bail};
use crate::format::write_text;
use crate::judge::Verdict;
use crate::notes::{Defect, Defects};
use crate::replay::Recording;
use crate::store::{CHARTS, DEFECTS, PAGE, WITNESSES};
use crate::util::files::write_file;
use crate::util::stats::Estimate;
use crate::util::words::{counted, factor, listed, percent};

pub(crate) const VERDICTS: [Verdict; 3] = [Verdict::Optimal, Verdict::Suboptimal, Verdict::Illegal];

/// The notes' own repair comes first, then the typo.
const FIXES: [(Defect, &str); 5] = [
    (Defect::PopTrail, ""),
    (Defect::Requeue, " (the notes' repair)"),
    (Defect::ZeroH, " (the typo)"),
    (Defect::StraightG, ""),
    (Defect::ManhattanH, ""),
];

pub(crate) struct Study<'a> {
    overview: &'a Overview<'a>,
    pub effects: Vec<Effect<'a>>,
    pub witnesses: &'a [(Defect, Option<Recording>)],
    pub command: String,
}

/// One combination on the reachable goals.
pub(crate) struct Effect<'a> {
    pub defects: Defects,
    pub group: &'a Group<'a>,
    /// The logarithm of the ratio to the search with no defect.
    pub expansions: Estimate,
}

impl<'a> Study<'a> {
    /// The run must be of `astar-with` every combination, with `none` as its baseline.
    pub fn new(
        overview: &'a Overview,
        witnesses: &'a [(Defect, Option<Recording>)],
        command: String,
    ) -> Result<Self> {
        let effects = overview.standings.iter().filter_map(|standing| {
            let Ok(Algorithm::AstarWith(defects)) = standing.group.name().parse() else { return None };
            Some(Effect { defects, group: &standing.group, expansions: standing.expansions? })
        });
        let effects: Vec<Effect> = effects.collect();
        if effects.is_empty() {
            bail!("no query of this sweep has a reachable goal; choose lower --densities");
        }
        Ok(Self { overview, effects, witnesses, command })
    }

    pub fn caption(&self) -> String {
        self.overview.data.caption()
    }

    pub fn effect(&self, defects: Defects) -> &Effect<'a> {
        self.effects.iter().find(|effect| effect.defects == defects).expect("every combination was run")
    }

    /// Manhattan distance is the right h where no diagonal step is cheaper than two straight ones.
    fn is_harmless(&self, defect: Defect) -> bool {
        let units = self.overview.data.rules().units();
        defect == Defect::ManhattanH && units.diagonal == 2 * units.straight
    }

    pub fn why_no_witness(&self, defect: Defect) -> &'static str {
        match self.is_harmless(defect) {
            true => "It does no harm under these rules, so it has no witness.",
            false => "No witness was found under these rules.",
        }
    }

    pub fn alone(&self) -> Vec<(String, &Effect<'a>)> {
        let harmful = self.witnesses.iter().filter(|(defect, _)| !self.is_harmless(*defect));
        [Defects::NONE]
            .into_iter()
            .chain(harmful.map(|(defect, _)| Defects::only(*defect)))
            .map(|defects| (defects.to_string(), self.effect(defects)))
            .collect()
    }

    pub fn ladder(&self) -> Vec<(String, &Effect<'a>)> {
        let mut rungs = vec![("the listing".to_owned(), self.effect(Defects::LISTING))];
        for (defect, remark) in FIXES.into_iter().filter(|(defect, _)| !self.is_harmless(*defect)) {
            rungs.push((
                format!("fix {defect}{remark}"),
                self.effect(rungs[rungs.len() - 1].1.defects.without(defect)),
            ));
        }
        rungs.last_mut().expect("the listing is a rung").0 += " (corrected)";
        rungs
    }

    pub fn account(&self, defect: Defect) -> [(&'static str, String); 3] {
        let [listing, fix] = match self.is_harmless(defect) {
            true => [
                "The formula for h is Manhattan distance, which is exact under these rules.",
                "None is needed.",
            ],
            false => defect.story(),
        };
        [
            ("Listing", listing.into()),
            ("Fix", fix.into()),
            ("Alone", format!("{}.", self.effect(Defects::only(defect)).words())),
        ]
    }

    pub fn findings(&self) -> Vec<String> {
        let words = |defects| self.effect(defects).words();
        let defects = if self.is_harmless(Defect::ManhattanH) {
            "the four defects that matter here"
        } else {
            "all five defects"
        };
        vec![
            format!("The listing, with {defects}: {}.", words(Defects::LISTING)),
            format!("With only the typo (zero-h) fixed: {}.", words(Defects::LISTING.without(Defect::ZeroH))),
            self.manhattan_finding(),
            format!(
                "The notes' own repair removes pop-trail and requeue and nothing else: {}.",
                words(Defects::PATCHED)
            ),
        ]
    }

    fn manhattan_finding(&self) -> String {
        if self.is_harmless(Defect::ManhattanH) {
            return "manhattan-h is no defect under these rules: no diagonal step saves anything, so Manhattan distance is exact on open floor.".into();
        }
        let outcome = |sample: &&Sample| (sample.verdict, sample.cost_ratio, sample.log10_expansions);
        let hidden = self
            .effects
            .iter()
            .filter(|effect| effect.defects.has(Defect::ZeroH) && effect.defects.has(Defect::ManhattanH));
        let changes = hidden.flat_map(|with| {
            let without = self.effect(with.defects.without(Defect::ManhattanH));
            with.group.samples.iter().zip(&without.group.samples).filter(|(a, b)| outcome(a) != outcome(b))
        });
        format!(
            "zero-h hides manhattan-h: while h is 0, its formula changes {} of any combination. With the other four fixed: {}.",
            counted(changes.count(), "result"),
            self.effect(Defects::only(Defect::ManhattanH)).words()
        )
    }

    pub fn table<'e>(&self, rows: impl IntoIterator<Item = (String, &'e Effect<'e>)>) -> Table {
        let row = |(label, effect): (String, &Effect)| {
            let shares =
                VERDICTS.map(|verdict| Cell::number(Some(effect.group.share_of(verdict).value), percent));
            [Cell::text(label)]
                .into_iter()
                .chain(shares)
                .chain([Cell::number(Some(effect.expansions.value), factor)])
                .collect()
        };
        Table::new(
            ["defects", "optimal", "suboptimal", "illegal", "expansions"],
            rows.into_iter().map(row).collect(),
        )
    }

    pub fn write(&self, folder: &Path) -> Result<()> {
        write_cells(&folder.join(DEFECTS), self.effects.iter().map(|effect| self.cells(effect)).collect())?;
        let witnesses = folder.join(WITNESSES);
        fs::create_dir_all(&witnesses).in_file(&witnesses)?;
        for (defect, recording) in self.witnesses {
            let (path, Some(recording)) = (witnesses.join(format!("{defect}.txt")), recording) else {
                continue;
            };
            write_file(&path, write_text(&recording.grid, Some(recording.query)))?;
        }
        let charts = charts::of_study(self);
        super::charts::save(&charts, &folder.join(CHARTS))?;
        page::write(self, &charts, &folder.join(PAGE))
    }

    fn cells(&self, effect: &Effect) -> Cells {
        let (group, rules, mut cells) = (effect.group, self.overview.data.rules(), Cells::default());
        let cut_off = self.overview.cut_off.iter().find(|other| other.name() == group.name());
        cells.add("defects", effect.defects);
        cells.add("moves", rules.moves);
        cells.add("diagonal_cost", rules.diagonal_cost);
        cells.add("runs", group.len());
        for verdict in VERDICTS {
            cells.add_estimate(&format!("{verdict}_share"), Some(group.share_of(verdict)));
        }
        cells
            .add_estimate("cost_ratio", group.mean(super::group::LOG_COST_RATIO).map(Estimate::power_of_ten));
        cells.add_ratio("expansions_vs_none", Some(effect.expansions));
        cells.add("log10_worst_expansions_vs_none", crate::store::decimal(Some(effect.worst_expansions())));
        cells.add("cut_off_runs", cut_off.map_or(0, Group::len));
        cells.add(
            "cut_off_wrong",
            cut_off.map_or(0, |group| group.count(|sample| !sample.verdict.is_right())),
        );
        cells
    }
}

impl Effect<'_> {
    fn worst_expansions(&self) -> f64 {
        let ratio = |sample: &&Sample| {
            Some(LOG_EXPANSIONS(sample)? - LOG_EXPANSIONS(self.group.data.baseline(sample)?)?)
        };
        self.group.samples.iter().filter_map(ratio).fold(f64::MIN, f64::max)
    }

    fn words(&self) -> String {
        let faults = [(Verdict::Illegal, "illegal"), (Verdict::Suboptimal, "too long")];
        let shares = faults
            .into_iter()
            .map(|(verdict, words)| (self.group.share_of(verdict).value, words))
            .filter(|share| share.0 > 0.0);
        let faults: Vec<_> =
            shares.map(|(share, words)| format!("{} of paths {words}", percent(share))).collect();
        let paths = if faults.is_empty() { "every path optimal".into() } else { listed(faults) };
        format!(
            "{paths}, with {} the expansions (at worst {})",
            factor(self.expansions.value),
            factor(self.worst_expansions())
        )
    }
}
