//! A path that a search paints into its grid, such as a trail of `*`.

use super::code::{Code, Value};
use super::grids::{IS_WALL, each_element};
use super::outline::Outline;
use super::reach::Reach;
use super::types::{Kind, Type};
use crate::glue::roles::Role;
use crate::solver::compiled::Dialect;

/// Each needs a draft of its own.
const MOST_PAINTS: usize = 2;

#[derive(Clone, PartialEq)]
pub(super) struct Paint {
    pub value: String,
    /// Otherwise it may as well mark the cells that were visited.
    pub is_named_as_the_path: bool,
}

/// What the search stores in elements of this type. It paints its path last, so the last comes first.
pub(super) fn paints(element: &Type, reach: &Reach, outline: &Outline, dialect: Dialect) -> Vec<Paint> {
    let tokens = reach.tokens();
    let paint_at = |place: usize| {
        let (["]", "=", word, ";", ..] | ["]", "=", _, "::" | ".", word, ";", ..]) = tokens[place..] else {
            return None;
        };
        let is_member =
            outline.class_of(element).is_some_and(|class| class.enumerators.iter().any(|one| one == word));
        let constant =
            outline.variables.iter().find(|one| one.name == word && one.is_global() && !one.value.is_empty());
        let literal = constant.map_or(word.to_owned(), |constant| constant.value.concat());
        let value = match element.kind {
            _ if is_member => [&*element.text, word].join(dialect.separator()),
            Kind::Letter if literal.starts_with('\'') => literal,
            // 0 and 1 are the usual marks of floor and walls.
            Kind::Number if literal.parse::<u8>().is_ok_and(|number| number > 1) => literal,
            _ => return None,
        };
        Some(Paint { value, is_named_as_the_path: Role::of(word) == Some(Role::Path) })
    };
    let mut paints = Vec::new();
    for paint in (0..tokens.len()).rev().filter_map(paint_at) {
        if !paints.contains(&paint) {
            paints.push(paint);
        }
    }
    paints.sort_by_key(|paint| !paint.is_named_as_the_path);
    paints.truncate(MOST_PAINTS);
    paints
}

pub(super) fn return_painted(code: &mut Code, table: &Value, paint: &Paint) {
    if let Some(condition) = code.is_missing(table).filter(|_| !table.type_.is_pointer()) {
        code.none_if(&condition);
    } else if matches!(table.type_.kind, Kind::List(_)) {
        code.none_if(&format!("{}.empty()", table.text));
    }
    code.declare_answer();
    each_element(code, |code| {
        let element = code.element(table, "row", "column");
        code.line(format!("if (!{IS_WALL} && {element} == {}) answer.paint(row, column);", paint.value));
    });
    code.line("return answer.joining(start, goal);");
}
