//! Each defect alone, and the ladder of fixes.

use super::{Effect, Study, VERDICTS};
use crate::algorithm::Algorithm;
use crate::notes::Defects;
use crate::render::{Bar, BarRow, BarTable, Heading};
use crate::report::charts::{Chart, share_bar};
use crate::util::words::{count, factor};

pub(crate) fn of_study(study: &Study) -> Vec<Chart> {
    vec![
        chart(study, "defects-alone", "Each defect alone, in an otherwise correct A*", &study.alone()),
        chart(
            study,
            "defects-ladder",
            "From the listing to the corrected A*, one more fix on each row",
            &study.ladder(),
        ),
    ]
}

fn chart(study: &Study, name: &'static str, title: &str, rows: &[(String, &Effect)]) -> Chart {
    let longest = rows.iter().map(|row| row.1.expansions.value).fold(1.0, f64::max) * 1.08;
    let row = |(label, effect): &(String, &Effect)| {
        let mut bars: Vec<Bar> =
            VERDICTS.iter().map(|&verdict| share_bar(Some(effect.group.share_of(verdict)))).collect();
        bars.push(Bar {
            length: Some(effect.expansions.map(|log10| log10 / longest)),
            label: factor(effect.expansions.value),
        });
        let algorithm = match effect.defects {
            Defects::NONE => Algorithm::Astar,
            Defects::LISTING => Algorithm::AstarNotes,
            Defects::PATCHED => Algorithm::AstarNotesPatched,
            others => Algorithm::AstarWith(others),
        };
        BarRow { label: label.clone(), colour: algorithm.style().colour, bars }
    };
    let note = format!(
        "Shares of the {} reachable goals. Expansions are geometric means against the corrected A*; their bars are logarithmic and begin at 1×. Whiskers are 95% intervals.",
        count(rows[0].1.group.len())
    );
    let columns =
        VERDICTS.iter().map(|verdict| verdict.name()).chain(["expansions"]).map(String::from).collect();
    let table = BarTable {
        heading: Heading { title: title.into(), subtitle: study.caption(), note },
        columns,
        rows: rows.iter().map(row).collect(),
    };
    Chart::new(name, table)
}
