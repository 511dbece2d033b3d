//! The globals that a draft makes anew, besides those that it fills with the grid, the sizes and the ends.

use super::entry::Entry;
use super::outline::{Kind, Variable};
use super::template::Templates;
use crate::glue::roles::has_word;

/// Each with its value. `assigned` are the globals that the draft has set so far.
pub(super) fn made_anew<'a>(
    entry: &Entry<'a>,
    assigned: &[String],
    templates: &Templates,
) -> Vec<(&'a str, String)> {
    let globals = &entry.outline.globals;
    // A script whose grid or ends are globals is written to search once.
    let searches_once = entry
        .globals
        .iter()
        .any(|slot| (slot.is_world() || slot.end().is_some()) && entry.uses().contains(&slot.name));
    let mut anew: Vec<(&str, String)> = Vec::new();
    for global in
        globals.iter().filter(|global| global.owner.is_none() && entry.uses().contains(&&*global.name))
    {
        let is_assigned =
            |name: &String| assigned.contains(name) || anew.iter().any(|(other, _)| other == name);
        let has_no_value = |name: &String| {
            !is_assigned(name) && globals.iter().any(|other| other.name == *name && other.is_unset)
        };
        let is_stale =
            global.is_unset || global.uses.iter().any(is_assigned) || searches_once && holds_notes(global);
        let Some(source) = global.source.as_ref().filter(|_| !is_assigned(&global.name)) else { continue };
        if has_word(&global.name, &["animation", "animate", "show", "verbose"])
            && *source == templates.text("true")
        {
            anew.push((&global.name, templates.text("false")));
        } else if is_stale && !global.uses.iter().any(has_no_value) {
            anew.push((&global.name, source.clone()));
        }
    }
    anew
}

/// Whether it begins empty, as a queue or a set of visited cells does. A table of moves does not.
fn holds_notes(global: &Variable) -> bool {
    let is_empty = |source: &String| ["[]", "{}", "()"].iter().any(|brackets| source.ends_with(brackets));
    global.kind != Kind::Function && global.source.as_ref().is_some_and(is_empty)
        || has_word(&global.name, &["found", "done", "reached", "count"])
}
