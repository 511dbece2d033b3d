//! `report.html` for the study of defects.

use std::path::Path;

use maud::{Markup, html};

use super::Study;
use super::effect::Effect;
use crate::error::Result;
use crate::report::charts::Chart;
use crate::report::page::glossary::{OF_DEFECTS, further_reading, glossary};
use crate::report::page::table::sortable;
use crate::report::page::{self, Section, findings_list, inline_charts};
use crate::viewer;

pub(crate) fn write(study: &Study, charts: &[Chart], path: &Path) -> Result<()> {
    let combinations: Vec<_> = study.effects.iter().map(Effect::labelled_by_defects).collect();
    let findings = html! {
        p {
            "This page studies the A* from “the notes”, which are one learner's study notes on pathfinding. We call \
             its code “the listing”. Each of its defects is measured alone, and together with the others."
        }
        (findings_list(&study.findings(), &[]))
    };
    let every_combination = html! {
        p.muted {
            "Expansions are a multiple of those of the corrected A* on the same queries (geometric mean). Click a \
             heading to sort by it."
        }
        (sortable(&study.table(&combinations), 1))
    };
    let plan = html! {
        p { "This command gives the same figures:" }
        pre { (study.command) }
    };
    let sections = [
        Section::new("Findings", findings),
        Section::new("Charts", inline_charts(charts)?),
        Section::new("Defect by defect", defect_by_defect(study)),
        Section::new("Every combination", every_combination),
        Section::new("Glossary", glossary(OF_DEFECTS)),
        Section::new("Plan", plan),
        Section::new("Further reading", further_reading()),
    ];
    page::write(path, "The defects of a learner's A*", &study.caption(), &sections)
}

fn defect_by_defect(study: &Study) -> Markup {
    html! {
        p.muted { "Each defect comes with a witness: the smallest maze that we found on which it does harm." }
        @for (defect, witness) in study.witnesses {
            h3 { (defect) }
            dl { @for (term, text) in study.account(*defect) { dt { (term) } dd { (text) } } }
            @match witness {
                Some(recording) => (viewer::embed(recording)),
                None => p { (study.why_no_witness(*defect)) },
            }
        }
    }
}
