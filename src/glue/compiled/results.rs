//! Turning what a search gives into an answer.

use super::cells::{is_cell, is_list_of_cells, numbers_of, read_field};
use super::code::{Code, Value};
use super::outline::{Outline, Variable};
use super::types::{Kind, Type, is_among};
use crate::glue::roles::{Role, words_of};
use crate::solver::compiled::Dialect;

/// The field in which a node keeps the node before it.
fn parent<'a>(outline: &'a Outline, node: &'a Type) -> Option<&'a Variable> {
    let is_named_so = |field: &Variable| {
        words_of(&field.name).iter().any(|word| is_among(word, "parent prev previous from predecessor"))
    };
    outline.fields(node.name()?).find(|field| field.type_.name() == node.name() && is_named_so(field))
}

/// The field in which an object such as `SearchResult` keeps its path.
fn path_field<'a>(outline: &'a Outline, object: &'a Type) -> Option<&'a Variable> {
    let is_path = |field: &&Variable| {
        Role::of(&field.name) == Some(Role::Path) && is_list_of_cells(outline, &field.type_)
    };
    outline.fields(object.name()?).find(is_path)
}

pub(super) fn holds_a_path(outline: &Outline, type_: &Type) -> bool {
    let has_list = |parts: &[Type]| parts.iter().any(|part| is_list_of_cells(outline, part));
    is_list_of_cells(outline, type_)
        || is_cell(outline, type_) && parent(outline, type_).is_some()
        || path_field(outline, type_).is_some()
        || matches!(&type_.kind, Kind::Tuple(parts) if has_list(parts))
}

/// For a value that [`holds_a_path`].
pub(super) fn return_path(code: &mut Code, value: &Value) -> Option<()> {
    let (outline, text) = (code.outline, &value.text);
    if let Some(condition) = code.is_missing(value) {
        code.none_if(&condition);
    }
    if let Kind::Tuple(parts) = &value.type_.kind {
        let place = parts.iter().position(|part| is_list_of_cells(outline, part))?;
        let part = if code.is_cpp() {
            format!("std::get<{place}>({text})")
        } else {
            format!("{text}.Item{}", place + 1)
        };
        return return_path(code, &Value::new(part, &parts[place]));
    }
    if let Some(field) = path_field(outline, &value.type_) {
        return return_path(code, &read_field(code, value, field));
    }
    code.declare_answer();
    let (head, cell) = match value.type_.plain().item() {
        Some(item) => loop_over_list(code, value, item),
        None => loop_over_parents(code, value)?,
    };
    code.line(format!("{head} answer.add({});", numbers_of(code, &cell)?));
    code.line("return answer;");
    Some(())
}

/// The head of the loop, and the cell in it.
fn loop_over_list(code: &Code, list: &Value, item: &Type) -> (String, Value) {
    let container = list.type_.plain().text.trim_start_matches("std::");
    let items = match (code.dialect, &list.type_.kind) {
        (Dialect::Cpp, Kind::Pointer(_) | Kind::Optional(_)) => format!("(*{})", list.text),
        (Dialect::Java, Kind::Optional(_)) => format!("{}.get()", list.text),
        _ => list.text.clone(),
    };
    let popping =
        |end: &str| (format!("for (; !{items}.empty(); {items}.pop())"), format!("{items}.{end}()"));
    let (head, cell) = match code.dialect {
        Dialect::Cpp if container.starts_with("stack<") => popping("top"),
        Dialect::Cpp if container.starts_with("queue<") => popping("front"),
        Dialect::Cpp => (format!("for (auto& cell : {items})"), "cell".into()),
        Dialect::Csharp => (format!("foreach (var cell in {items})"), "cell".into()),
        Dialect::Java => (format!("for ({} cell : {items})", item.text), "cell".into()),
    };
    (head, Value::new(cell, item))
}

fn loop_over_parents(code: &Code, last: &Value) -> Option<(String, Value)> {
    let field = parent(code.outline, &last.type_)?;
    let cell = Value::new("cell", &field.type_);
    let (type_, null) = if code.is_cpp() { ("auto", "nullptr") } else { (&*last.type_.plain().text, "null") };
    let address = if code.is_cpp() && !last.type_.is_pointer() { "&" } else { "" };
    let before = read_field(code, &cell, field).text;
    let condition = format!("cell != {null} && !answer.isEndless()");
    Some((format!("for ({type_} cell = {address}{}; {condition}; cell = {before})", last.text), cell))
}
