//! Making a cell of the file's own type from two numbers, and reading the two numbers from one.

use super::code::{Code, Value};
use super::outline::{Function, Outline, Variable};
use super::types::{Kind, Type, is_among};
use crate::glue::roles::words_of;
use crate::solver::compiled::Dialect;

pub(super) const WALLS: &str = "wall block blocked obstacle solid barrier impassable unwalkable";
const COORDINATES: &str = "x y row col column r c i j";
/// Those of `java.awt`, `System.Drawing` and `System.Numerics`.
const LIBRARY_POINTS: &str = "Point Vector2";

pub(super) fn is_coordinate(variable: &Variable) -> bool {
    let words = words_of(&variable.name);
    let is_filler = |word: &&String| is_among(word, "m pos position coord coordinate grid index");
    let words: Vec<&String> = words.iter().filter(|word| !is_filler(word)).collect();
    variable.type_.kind == Kind::Number && matches!(words[..], [word] if is_among(word, COORDINATES))
}

/// The two of these fields or parameters that say where a cell is.
fn coordinates<'a>(variables: impl Iterator<Item = &'a Variable>) -> Option<[&'a Variable; 2]> {
    let numbers: Vec<&Variable> = variables.filter(|variable| variable.type_.kind == Kind::Number).collect();
    let named: Vec<&Variable> = numbers.iter().copied().filter(|number| is_coordinate(number)).collect();
    let is_something_else = |number: &&Variable| {
        words_of(&number.name).iter().any(|word| is_among(word, "cost dist distance g h f type state value"))
    };
    let unnamed = Some(numbers).filter(|numbers| !numbers.iter().any(is_something_else));
    named.try_into().ok().or_else(|| unnamed?.try_into().ok())
}

/// The field in which a node keeps its cell.
fn position<'a>(outline: &'a Outline, class: &'a str) -> Option<&'a Variable> {
    let is_named_so = |field: &Variable| {
        words_of(&field.name)
            .iter()
            .any(|word| is_among(word, "pos position point pt p location loc coord coords coordinates cell"))
    };
    outline.fields(class).find(|field| is_named_so(field) && is_bare_cell(outline, &field.type_))
}

/// One that holds its two numbers itself.
fn is_bare_cell(outline: &Outline, type_: &Type) -> bool {
    match &type_.plain().kind {
        Kind::Tuple(parts) => parts.len() == 2 && parts.iter().all(|part| part.kind == Kind::Number),
        Kind::Array(item, _) | Kind::List(item) => item.kind == Kind::Number,
        Kind::Named(name) if outline.class(name).is_none() => is_among(name, LIBRARY_POINTS),
        Kind::Named(name) => {
            let has_table = outline.fields(name).any(|field| field.type_.element().is_some());
            !has_table && coordinates(outline.fields(name)).is_some()
        }
        _ => false,
    }
}

pub(super) fn is_cell(outline: &Outline, type_: &Type) -> bool {
    is_bare_cell(outline, type_) || type_.name().is_some_and(|class| position(outline, class).is_some())
}

pub(super) fn is_list_of_cells(outline: &Outline, type_: &Type) -> bool {
    type_.plain().item().is_some_and(|item| is_cell(outline, item))
}

/// For a flag such as `isWall` or `walkable`, its value in a wall.
pub(super) fn means_wall(flag: &Variable) -> Option<bool> {
    let words = words_of(&flag.name);
    let has = |known| flag.type_.kind == Kind::Bool && words.iter().any(|word| is_among(word, known));
    if has(WALLS) { Some(true) } else { has("walkable passable traversable reachable").then_some(false) }
}

/// Declares a cell or a node. Its numbers are given in the order of their declaration.
pub(super) fn make_cell(code: &mut Code, name: &str, type_: &Type, numbers: [&str; 2]) -> Value {
    let (outline, text, both) = (code.outline, &type_.text, numbers.join(", "));
    let literal = match (code.dialect, &type_.kind) {
        (Dialect::Cpp, Kind::Array(item, _)) if text.ends_with(']') => {
            let name = code.fresh(name);
            code.line(format!("{} {name}[] = {{{both}}};", item.text));
            return Value::new(name, type_);
        }
        (Dialect::Cpp, Kind::List(_)) | (_, Kind::Array(..)) => format!("{{{both}}}"),
        // Mono takes a tuple's type only in some places.
        (Dialect::Csharp, Kind::Tuple(_)) if text.starts_with('(') => {
            return Value::new(format!("({both})"), type_);
        }
        (Dialect::Csharp, Kind::List(_)) => format!("{} {{{both}}}", code.new_of(type_)),
        (Dialect::Java, Kind::List(_)) => format!("{}(java.util.Arrays.asList({both}))", code.new_of(type_)),
        _ => match outline.class_of(type_) {
            Some(class) => return make_object(code, name, type_, &class.name, numbers),
            None => return code.construct(name, type_, &numbers.map(String::from)),
        },
    };
    let name = code.fresh(name);
    code.line(format!("{text} {name} = {literal};"));
    Value::new(name, type_)
}

fn make_object(code: &mut Code, name: &str, type_: &Type, class: &str, numbers: [&str; 2]) -> Value {
    let outline = code.outline;
    let inner = position(outline, class).filter(|_| !is_bare_cell(outline, type_));
    let inner = inner.map(|field| (field, make_cell(code, "position", &field.type_, numbers)));
    let arguments_for = |constructor: &Function| {
        let parameters = &constructor.parameters;
        let given: Vec<(&Variable, &str)> = match &inner {
            Some((field, cell)) => {
                vec![(parameters.iter().find(|one| one.type_ == field.type_)?, &cell.text)]
            }
            // A node need not know where it is.
            None if !is_cell(outline, type_) => Vec::new(),
            None => {
                let first_two = || coordinates(parameters.iter().take(2));
                coordinates(parameters.iter()).or_else(first_two)?.into_iter().zip(numbers).collect()
            }
        };
        let argument = |parameter: &Variable| match given.iter().find(|(one, _)| one.name == parameter.name) {
            Some(&(_, value)) => value.to_owned(),
            None => means_wall(parameter).map_or(code.zero(&parameter.type_), |wall| (!wall).to_string()),
        };
        Some(parameters.iter().map(argument).collect::<Vec<_>>())
    };
    if let Some(arguments) = outline.constructors(class).filter_map(arguments_for).min_by_key(Vec::len) {
        return code.construct(name, type_, &arguments);
    }
    let object = code.construct(name, type_, &[]);
    let fields: Vec<(&Variable, &str)> = match &inner {
        Some((field, cell)) => vec![(field, &cell.text)],
        None => coordinates(outline.fields(class)).into_iter().flatten().zip(numbers).collect(),
    };
    for (field, value) in fields {
        code.line(format!("{} = {value};", code.member(&object, &field.name)));
    }
    object
}

/// The expressions for its two numbers, with a comma between them.
pub(super) fn numbers_of(code: &Code, cell: &Value) -> Option<String> {
    let members = |names: [&str; 2]| names.map(|name| code.member(cell, name));
    let numbers = match (code.dialect, &cell.type_.plain().kind) {
        (Dialect::Cpp, Kind::Tuple(_)) => [0, 1].map(|place| format!("std::get<{place}>({})", cell.text)),
        (_, Kind::Tuple(_)) => members(["Item1", "Item2"]),
        (_, Kind::Array(..) | Kind::List(_)) => ["0", "1"].map(|place| code.index(cell, place)),
        (Dialect::Csharp, Kind::Named(name)) if code.outline.class(name).is_none() => members(["X", "Y"]),
        (_, Kind::Named(name)) if code.outline.class(name).is_none() => members(["x", "y"]),
        (_, Kind::Named(name)) if is_bare_cell(code.outline, &cell.type_) => {
            coordinates(code.outline.fields(name))?.map(|field| read_field(code, cell, field).text)
        }
        (_, Kind::Named(name)) => {
            return numbers_of(code, &read_field(code, cell, position(code.outline, name)?));
        }
        _ => return None,
    };
    Some(numbers.join(", "))
}

/// Through a method, if the field is out of the glue's reach.
pub(super) fn read_field(code: &Code, object: &Value, field: &Variable) -> Value {
    let is_record = code.outline.class_of(&object.type_).is_some_and(|class| class.keyword == "record");
    let name = match code.dialect {
        Dialect::Java if is_record => format!("{}()", field.name),
        _ => field.name.clone(),
    };
    Value::new(code.member(object, &name), &field.type_)
}
