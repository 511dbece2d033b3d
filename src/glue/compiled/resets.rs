//! Giving a global the value that it has as the program starts, which the file's own `main` could rely on.

use super::brackets::spelt;
use super::code::Code;
use super::needs::size_named;
use super::outline::{Function, Outline, Variable};
use super::reach::Reach;

/// Whether a global needs its first value again before each query: that value depends on the grid's size, or code
/// outside the search may be what clears it.
pub(super) fn must_start_afresh(global: &Variable, reach: &Reach, outline: &Outline) -> bool {
    let may_clear_it = |other: &Function| !reach.has(other) && other.mentions(&global.name);
    global.value.iter().any(|word| size_named(word).is_some()) || outline.functions.iter().any(may_clear_it)
}

pub(super) fn reset(code: &mut Code, global: &Variable) {
    let place = code.global(&global.place, &global.name);
    if code.is_cpp() {
        return code.line(format!("Mazebench::reset({place});"));
    }
    // In the copy of the file, only a container has lost its `final`.
    if global.is_written_out() || global.is("final") && !global.type_.text.contains(['[', '<']) {
        return;
    }
    let in_full = |word: &String| {
        let is_sibling = |other: &Variable| other.name == *word && other.place == global.place;
        match code.outline.type_names.full.get(word) {
            Some(class) => class.clone(),
            None if code.outline.variables.iter().any(is_sibling) => code.global(&global.place, word),
            None => word.clone(),
        }
    };
    let value = match global.value.first().map(String::as_str) {
        Some("{") => return,
        Some(_) => spelt(&global.value.iter().map(in_full).collect::<Vec<_>>()),
        None => code.zero(&global.type_),
    };
    code.line(format!("{place} = {value};"));
}
