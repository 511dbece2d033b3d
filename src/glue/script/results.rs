//! The places where a search may leave its path, if it does not return its cells.

use super::entry::Entry;
use super::nodes::{Nodes, is_parent};
use super::outline::Variable;
use super::shapes::{Shape, World};
use super::template::Templates;
use crate::glue::roles::has_word;

const DISTANCES: &[&str] = &["dist", "distance", "distances"];

/// Each place in words, with the statements that run the search with `call` and return what is there.
pub(super) fn left_behind(
    entry: &Entry,
    shape: &Shape,
    call: &str,
    templates: &Templates,
) -> Vec<(String, String)> {
    let mut ways = Vec::new();
    let mut add = |place: &str, template, values: &[(&str, &str)]| {
        ways.push((place.into(), templates.fill(template, values)))
    };
    if entry.slots().any(|slot| slot.axis_of_walls().is_some()) {
        add("its lists of x and y", "two lists", &[("call", call)]);
    }
    if names_directions(entry) {
        for order in ["rows first", "x first"] {
            add("its moves", "moves", &[("call", call), ("step", &templates.text(order))]);
        }
    }
    let call = &templates.statement(call);
    if let World::Nodes(_) = shape.world {
        if let Some(paint) = Nodes::painting_method(entry) {
            add("the path that it paints", "painted", &[("call", call), ("paint", paint)]);
        }
        if let Some(parent) = entry.reach.attributes.iter().find(|name| is_parent(name)) {
            add("the parents of its nodes", "parents", &[("call", call), ("parent", parent)]);
        }
    }
    for variable in variables(entry) {
        add(
            &format!("`{}`", variable.replace("§solver.", "").replace('§', "")),
            "variable",
            &[("call", call), ("value", &variable)],
        );
    }
    if ["print", "log", "write"].iter().any(|word| entry.reach.has_word(word)) {
        for answer in ["printed cells", "printed length"] {
            add("what it prints", "printed", &[("call", call), ("answer", &templates.text(answer))]);
        }
    }
    ways
}

/// Whether a place, or a variable, is named as the path itself.
pub(super) fn is_path(name: &str) -> bool {
    has_word(name, &["path", "route", "solution"])
}

/// Whether it may give its path as moves, such as "UUL" or `["north", "east"]`.
fn names_directions(entry: &Entry) -> bool {
    let words = entry.outline.literals.iter().filter_map(|literal| literal.as_str());
    words.map(str::to_lowercase).any(|word| ["u", "up", "n", "north"].contains(&word.as_str()))
}

/// The expressions for a path, a map of parents or a table of distances, in that order.
fn variables(entry: &Entry) -> Vec<String> {
    let is_used =
        |global: &&Variable| global.owner.is_none() && entry.reach.uses.contains(&global.name.as_str());
    let mut all: Vec<String> =
        entry.outline.globals.iter().filter(is_used).map(|global| global.name.clone()).collect();
    if entry.takes_a_path() {
        all.push("§path".into());
    }
    if let Some(class) = entry.solver.as_ref().map(|solver| solver.class) {
        all.extend(class.fields.iter().map(|field| format!("§solver.{}", field.name)));
        let getters = class.methods.iter().filter(|method| method.required == 0 && is_path(&method.name));
        all.extend(
            getters
                .filter(|method| method.name != entry.function.name)
                .map(|method| format!("§solver.{}()", method.name)),
        );
    }
    let kinds: [&dyn Fn(&str) -> bool; 3] = [&is_path, &is_parent, &|name| has_word(name, DISTANCES)];
    kinds.iter().flat_map(|is_of_kind| all.iter().filter(|name| is_of_kind(name)).take(2).cloned()).collect()
}
