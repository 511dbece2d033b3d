//! Filling a grid of the file's own type.

use super::cells::{WALLS, make_cell, means_wall};
use super::code::{Code, Value};
use super::directives::{BOOLEAN_MARKS, LETTER_MARKS, NUMBER_MARKS};
use super::outline::{Outline, Variable};
use super::types::{Kind, Type, is_among};
use crate::glue::roles::words_of;
use crate::solver::compiled::Dialect;

pub(super) const IS_WALL: &str = "grid.isWall(row, column)";
const MARK_FIELDS: &str = "type kind state status value symbol content";
const FLOORS: &str = "empty floor open free road passage space walkable ground grass normal path none";

/// The members of an enum that stand for a wall and for floor.
fn wall_and_floor(outline: &Outline, type_: &Type) -> Option<[String; 2]> {
    let members = &outline.class_of(type_)?.enumerators;
    let named = |known: &str| {
        known
            .split(' ')
            .find_map(|word| members.iter().find(|member| words_of(member).contains(&word.to_owned())))
    };
    Some([named(WALLS)?.clone(), named(FLOORS)?.clone()])
}

pub(super) fn is_grid(outline: &Outline, type_: &Type) -> bool {
    type_.element().is_some_and(|element| match element.kind {
        Kind::Number | Kind::Bool | Kind::Letter | Kind::Text => true,
        _ => wall_and_floor(outline, &element).is_some() || is_node(outline, &element),
    })
}

pub(super) fn is_node(outline: &Outline, type_: &Type) -> bool {
    wall_flag(outline, type_).is_some()
}

/// The field that says whether a node is a wall.
fn wall_flag<'a>(outline: &'a Outline, node: &'a Type) -> Option<&'a Variable> {
    let is_flag =
        |field: &&Variable| means_wall(field).is_some() || wall_and_floor(outline, &field.type_).is_some();
    let is_mark = |field: &&Variable| {
        let is_named_so = words_of(&field.name).iter().any(|word| is_among(word, MARK_FIELDS));
        is_named_so && matches!(field.type_.kind, Kind::Number | Kind::Letter)
    };
    let class = node.name()?;
    outline.fields(class).find(is_flag).or_else(|| outline.fields(class).find(is_mark))
}

/// The letters by which a search finds its ends in the grid.
#[derive(Clone, Copy)]
pub(super) struct EndLetters<'a> {
    /// `None` if it looks only for the goal.
    pub start: Option<&'a str>,
    pub goal: &'a str,
}

/// What a table is filled with.
#[derive(Clone, Copy)]
pub(super) enum Filling<'a> {
    Zeros,
    /// A node gets its column first if the draft `swaps_sizes`.
    Marks {
        ends: Option<EndLetters<'a>>,
        swaps_sizes: bool,
    },
}

/// Declares a table of `rows` by `columns` elements.
pub(super) fn new_table(code: &mut Code, name: &str, type_: &Type, filling: Filling) -> Value {
    let (name, text) = (code.fresh(name), &type_.text);
    code.line(match (allocation(code, type_, "rows"), text.split_once('[')) {
        (Some(empty), _) => format!("{text} {name} = {empty};"),
        (None, Some((element, bounds))) => {
            // A parameter may leave out the number of rows.
            let rows = if bounds.starts_with(']') { "Mazebench::MOST_ROWS" } else { "" };
            format!("static {element} {name}[{rows}{bounds};")
        }
        (None, None) => format!("static {text} {name};"),
    });
    let table = Value::new(name, type_);
    add_rows(code, &table, filling);
    table
}

/// For a table that is declared already.
pub(super) fn refill(code: &mut Code, table: &Value, filling: Filling) {
    if let Some(empty) = allocation(code, &table.type_, "rows") {
        code.line(format!("{} = {empty};", table.text));
    }
    add_rows(code, table, filling);
}

fn add_rows(code: &mut Code, table: &Value, filling: Filling) {
    let Some(element) = table.type_.element() else { return };
    code.open("for (int row = 0; row < rows; row++)");
    let line = table.type_.row().and_then(|row| Some((row, allocation(code, row, "columns")?)));
    if let Some((row, empty)) = &line {
        code.line(format!("{} line = {empty};", row.text));
    }
    code.open("for (int column = 0; column < columns; column++)");
    let value = element_value(code, &element, filling);
    code.line(match &line {
        Some((row, _)) => store(code, &Value::new("line", row), "column", &value),
        None => format!("{} = {value};", code.element(table, "row", "column")),
    });
    code.close();
    if line.is_some() {
        code.line(store(code, table, "row", "line"));
    }
    code.close();
}

/// For a grid of nodes that the file has made itself.
pub(super) fn flag_walls(code: &mut Code, table: &Value) {
    let Some(node) = table.type_.element() else { return };
    each_element(code, |code| set_flag(code, &Value::new(code.element(table, "row", "column"), &node)));
}

/// For a list or a set of the cells that are walls.
pub(super) fn list_walls(code: &mut Code, list: &Value, swaps_sizes: bool) {
    let Some(item) = list.type_.item() else { return };
    each_element(code, |code| {
        code.line(format!("if (!{IS_WALL}) continue;"));
        let cell = make_cell(code, "wall", item, row_and_column(swaps_sizes));
        code.line(code.append(list, &cell.text));
    });
}

pub(super) fn each_element(code: &mut Code, body: impl FnOnce(&mut Code)) {
    code.open("for (int row = 0; row < rows; row++)");
    code.open("for (int column = 0; column < columns; column++)");
    body(code);
    code.close();
    code.close();
}

fn row_and_column(swaps_sizes: bool) -> [&'static str; 2] {
    if swaps_sizes { ["column", "row"] } else { ["row", "column"] }
}

fn set_flag(code: &mut Code, node: &Value) {
    let Some(flag) = wall_flag(code.outline, &node.type_) else { return };
    let not = if means_wall(flag) == Some(false) { "!" } else { "" };
    let value = match flag.type_.kind {
        Kind::Bool => format!("{not}{IS_WALL}"),
        _ => element_value(code, &flag.type_, Filling::Marks { ends: None, swaps_sizes: false }),
    };
    code.line(format!("{} = {value};", code.member(node, &flag.name)));
}

/// The member of an enum that the element at hand is.
fn enumerator(code: &Code, type_: &Type) -> Option<String> {
    let in_full = |member: String| [&*type_.text, &member].join(code.dialect.separator());
    let [wall, floor] = wall_and_floor(code.outline, type_)?.map(in_full);
    Some(format!("{IS_WALL} ? {wall} : {floor}"))
}

/// An empty list, or an array with room for `count` items. `None` for an array that has its room already.
fn allocation(code: &Code, type_: &Type, count: &str) -> Option<String> {
    let text = &type_.text;
    Some(match (code.dialect, &type_.kind) {
        (_, Kind::Text) => "\"\"".into(),
        (Dialect::Cpp, Kind::Array(..)) => return None,
        (Dialect::Cpp, Kind::Pointer(item)) if code.outline.frees_memory => {
            format!("new {}[{count}]", item.text)
        }
        (Dialect::Cpp, Kind::Pointer(item)) => format!("Mazebench::newArray<{}>({count})", item.text),
        (Dialect::Cpp, _) => "{}".into(),
        (_, Kind::Rectangle(element)) => format!("new {}[rows, columns]", element.text),
        (_, Kind::Array(..)) => format!("new {}", text.replacen('[', &format!("[{count}"), 1)),
        _ => format!("{}()", code.new_of(type_)),
    })
}

fn store(code: &Code, list: &Value, index: &str, value: &str) -> String {
    match list.type_.kind {
        Kind::Text => format!("{} += {value};", list.text),
        Kind::List(_) => code.append(list, value),
        _ => format!("{}[{index}] = {value};", list.text),
    }
}

fn element_value(code: &mut Code, element: &Type, filling: Filling) -> String {
    let Filling::Marks { ends, swaps_sizes } = filling else { return code.zero(element) };
    let mark = "grid.at(row, column)";
    code.marks = match element.kind {
        Kind::Bool => Some(BOOLEAN_MARKS),
        Kind::Letter | Kind::Text => Some(LETTER_MARKS),
        Kind::Number => Some(NUMBER_MARKS),
        _ => code.marks,
    };
    match (&element.kind, ends) {
        (Kind::Bool, _) => format!("{mark} != 0"),
        (Kind::Letter, Some(EndLetters { start, goal })) => {
            code.line(format!("char letter = (char){mark};"));
            for (end, letter) in [("start", start), ("goal", Some(goal))] {
                let Some(letter) = letter else { continue };
                code.line(format!("if (row == {end}[0] && column == {end}[1]) letter = {letter};"));
            }
            "letter".into()
        }
        (Kind::Letter, None) => format!("(char){mark}"),
        (Kind::Text, _) if code.is_cpp() => format!("std::string(1, (char){mark})"),
        (Kind::Text, _) => format!("\"\" + (char){mark}"),
        (Kind::Number, _) if is_among(&element.text, "int Integer") => mark.into(),
        (Kind::Number, _) if code.dialect == Dialect::Java => {
            format!("({}){mark}", element.text.to_lowercase())
        }
        (Kind::Number, _) => format!("({}){mark}", element.text),
        _ => enumerator(code, element).unwrap_or_else(|| {
            let node = make_cell(code, "node", element, row_and_column(swaps_sizes));
            set_flag(code, &node);
            node.text
        }),
    }
}
