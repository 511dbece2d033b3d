//! The teacher's page: every result, the faults that the class shares, and each witness.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::Path;

use maud::{Markup, html};

use super::attempt::Finding;
use super::mark::{FAILED, Mark, NOT_CHECKED, PASSED};
use super::sheet::{moves, totals};
use crate::report::page::{Section, document, prose};
use crate::util::names::excerpt_of;

const MOST_LETTERS_IN_TABLE: usize = 110;

/// `out` is the folder of marks, and `command` is the one that made them.
pub(super) fn page(marks: &[Mark], out: &Path, command: &str) -> String {
    let mut sections = vec![Section::new("Results", results(marks))];
    if marks.iter().any(|mark| !mark.causes().is_empty()) {
        sections.push(Section::new("Faults in the class", shared_faults(marks)));
    }
    sections.push(Section::new("Each submission", each_submission(marks, out)));
    sections.push(Section::new("How it was checked", method(command)));
    document("Checked submissions", &totals(marks), &sections)
}

fn results(marks: &[Mark]) -> Markup {
    html! {
        p.muted { "Click a name to see its details, or a heading to sort by it." }
        .wide {
            table.sortable.marks {
                thead { tr {
                    @for heading in ["Submission", "Result", "Moves", "Causes or remark"] {
                        th scope="col" { button type="button" { (heading) } }
                    }
                } }
                tbody { @for (place, mark) in marks.iter().enumerate() { (row(place, mark)) } }
            }
        }
    }
}

fn row(place: usize, mark: &Mark) -> Markup {
    html! {
        tr {
            td { span {
                (link(place, mark))
                @if let Some(file) = mark.file_in_subfolder() { " " small.muted { (file) } }
            } }
            td { (result(mark)) }
            td { (moves(mark).unwrap_or_default()) }
            td {
                (mark.causes().join(", "))
                @for remark in mark.remarks_for_table() {
                    " " span.muted { (sentence(&excerpt_of(MOST_LETTERS_IN_TABLE, &remark), mark)) }
                }
            }
        }
    }
}

/// The commonest cause comes first, as the one to go over with the class.
fn shared_faults(marks: &[Mark]) -> Markup {
    let mut places_by_cause: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
    for (place, mark) in marks.iter().enumerate() {
        for cause in mark.causes() {
            places_by_cause.entry(cause).or_default().push(place);
        }
    }
    let mut causes: Vec<_> = places_by_cause.into_iter().collect();
    for (_, places) in &mut causes {
        places.dedup();
    }
    causes.sort_by_key(|(_, places)| Reverse(places.len()));
    html! {
        .wide {
            table.marks {
                thead { tr { th scope="col" { "Cause" } th.number scope="col" { "Count" } th scope="col" { "Submissions" } } }
                tbody {
                    @for (cause, places) in causes {
                        tr {
                            td { span { (cause) } }
                            td.number { (places.len()) }
                            td { nav { @for place in places { (link(place, &marks[place])) } } }
                        }
                    }
                }
            }
        }
    }
}

/// Those that need the teacher's attention come first.
fn each_submission(marks: &[Mark], out: &Path) -> Markup {
    html! {
        @for result in [FAILED, NOT_CHECKED, PASSED] {
            @for (place, mark) in marks.iter().enumerate() {
                @if mark.result() == result { (submission(place, mark, out)) }
            }
        }
    }
}

fn submission(place: usize, mark: &Mark, out: &Path) -> Markup {
    let judged = mark.judged();
    html! {
        section.submission id=(anchor(place)) {
            h3 { (mark.name()) " " (result(mark)) }
            @if let (Some(file), Some(judged)) = (mark.file(), judged) {
                p.muted {
                    "Checked "
                    @if let Some(function) = &judged.function { code { (function) } " in " }
                    (file) ", under moves " (judged.moves) "."
                }
            } @else if let Some(file) = mark.file_in_subfolder() {
                p.muted { "Tried " (file) "." }
            }
            @for remark in mark.remarks() { p { (sentence(&remark, mark)) } }
            @for finding in judged.iter().flat_map(|judged| &judged.findings) { (fault(finding, mark)) }
            details {
                summary.muted { "The text of " (mark.submission.feedback_file()) }
                pre { (mark.feedback(out)) }
            }
        }
    }
}

fn fault(finding: &Finding, mark: &Mark) -> Markup {
    let witness = &finding.counterexample;
    html! {
        .fault {
            (witness.pictures())
            div {
                p { "Likely cause: " b { (finding.cause) } }
                @if let Some(detail) = &witness.detail { p { "What is wrong: " (sentence(detail, mark)) "." } }
                p { "Evidence: " (sentence(&finding.evidence, mark)) }
                @if witness.needs_earlier_queries() {
                    p { "It fails here only after earlier queries, which the feedback lists." }
                }
                p { "Usual fix: " (sentence(&finding.fix, mark)) }
            }
        }
    }
}

fn method(command: &str) -> Markup {
    html! {
        pre { (command) }
        p {
            "Each submission was asked for paths on many grids, and every answer was compared with the right one. A \
             pass is evidence, not proof. “Not checked” says nothing about whether a search is right, so read those."
        }
        p {
            "Unless the command gives " code { "--moves" } ", each function is held to the moves that it makes itself. \
             The code ran with the rights of the person who gave the command, and not in a sandbox."
        }
    }
}

fn result(mark: &Mark) -> Markup {
    html! { span class={ "result " (mark.result().replace(' ', "-")) } { (mark.result()) } }
}

fn sentence(text: &str, mark: &Mark) -> Markup {
    prose(text, &[&mark.name(), &mark.file().unwrap_or_default()])
}

fn link(place: usize, mark: &Mark) -> Markup {
    html! { a href={ "#" (anchor(place)) } { (mark.name()) } }
}

fn anchor(place: usize) -> String {
    format!("submission-{}", place + 1)
}
