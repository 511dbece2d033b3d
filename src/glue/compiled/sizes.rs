//! The sizes that are fixed in a file, by its constants and by the bounds of its arrays.

use super::code::Code;
use super::directives::OWN_SIDE;
use super::needs::size_named;
use super::outline::{Outline, Variable};
use super::reach::Reach;
use super::types::{Kind, Type, is_among};
use crate::solver::compiled::{SET_CONSTANT, is_word};

/// A board such as 5 by 5 is too small to show most faults, so its constants are raised to this.
const LEAST_SIDE: usize = 32;
/// A table with a smaller bound is no grid, but something such as a list of directions.
const LEAST_BOUND: usize = 9;

/// Writes the lines that declare `rows` and `columns`, and that leave out a grid for which the file has no room.
/// A search that `is_told_the_size` uses its constants only for the bounds of arrays.
pub(super) fn declare_size(code: &mut Code, reach: &Reach, tables: &[&Type], is_told_the_size: bool) {
    let outline = code.outline;
    let mut bounds: Vec<&str> = tables.iter().flat_map(|table| table.bounds()).collect();
    let is_size = |constant: &&Variable| {
        let is_used = reach.mentions(&constant.name) && size_named(&constant.name).is_some();
        constant.is_constant()
            && constant.type_.kind == Kind::Number
            && (is_used || bounds.contains(&&*constant.name))
    };
    let constants: Vec<&Variable> = outline.variables.iter().filter(is_size).collect();
    let fixed_side =
        constants.iter().filter_map(|constant| constant.number()).max().filter(|_| !is_told_the_size);
    let side = fixed_side.map(|side| side.max(LEAST_SIDE));
    let raised: Vec<&str> =
        constants.iter().filter(|_| side.is_some()).map(|constant| &*constant.name).collect();

    let tokens = reach.tokens();
    bounds.extend(bounds_in(&tokens));
    let used =
        outline.variables.iter().filter(|one| one.type_.element().is_some() && reach.mentions(&one.name));
    let values: Vec<Vec<&str>> =
        used.clone().map(|table| table.value.iter().map(String::as_str).collect()).collect();
    bounds.extend(used.flat_map(|table| table.type_.bounds()));
    bounds.extend(values.iter().flat_map(|value| bounds_of_value(value)));
    let room =
        bounds.iter().filter(|bound| !raised.contains(bound)).filter_map(|bound| value_of(outline, bound));
    if let Some(most) = room.filter(|&bound| bound >= LEAST_BOUND).chain(side).min() {
        let condition = format!("grid.rows > {most} || grid.columns > {most}");
        code.skip_if(&condition, &format!("the file has room for only {most} by {most} cells"));
    }
    let Some(side) = side else { return code.line("int rows = grid.rows, columns = grid.columns;") };
    if let Some(own) =
        constants.iter().filter_map(|constant| constant.number()).min().filter(|&own| own < side)
    {
        code.line(format!("{OWN_SIDE}{own}"));
    }
    for constant in constants.iter().filter(|constant| constant.number().is_some_and(|number| number != side))
    {
        code.line(format!("{SET_CONSTANT}{} to {side}", constant.name));
    }
    code.line(format!("int rows = {side}, columns = {side}; // The rest is filled with walls."));
}

/// Whether the search may be made for one board: it never measures its grid, or compares with a number such as 10.
pub(super) fn assumes_a_size(reach: &Reach) -> bool {
    let is_a_side = |number: &str| number.parse().is_ok_and(|side: usize| side > LEAST_BOUND);
    let is_a_limit =
        |&[sign, number]: &[&str; 2]| ["<", "<=", ">", ">="].contains(&sign) && is_a_side(number);
    let measures = ["size", "length", "Length", "GetLength", "GetUpperBound", "Count"];
    !measures.iter().any(|word| reach.mentions(word)) || reach.tokens().array_windows().any(is_a_limit)
}

/// Those of local tables, such as `bool seen[50][50]` and `new bool[50, 50]`.
fn bounds_in<'a>(tokens: &[&'a str]) -> Vec<&'a str> {
    let is_declaration = |type_, name| is_word(type_) && is_word(name) && !is_among(type_, "return else");
    let bounds_at = |place: usize| match tokens[place..] {
        [type_, name, "[", rows, "]", "[", columns, "]", ..] if is_declaration(type_, name) => {
            Some([rows, columns])
        }
        ["new", _, "[", rows, ",", columns, "]", ..] => Some([rows, columns]),
        _ => None,
    };
    (0..tokens.len()).filter_map(bounds_at).flatten().collect()
}

/// A vector's first value begins with its size, as in `seen(50, vector<bool>(50))`.
fn bounds_of_value<'a>(value: &[&'a str]) -> Vec<&'a str> {
    if let [size, ",", ..] = value { vec![size] } else { bounds_in(value) }
}

/// That of a number or a constant. Of a sum such as `N + 5`, the first part is what the file means to use.
fn value_of(outline: &Outline, bound: &str) -> Option<usize> {
    let first_part =
        |text: &str| text.split('+').next().unwrap_or_default().trim_matches(['(', ')']).to_owned();
    let bound = first_part(bound);
    let constant = outline.variables.iter().find(|one| one.name == bound && one.is_constant());
    let number: f64 =
        constant.map_or(bound.clone(), |constant| first_part(&constant.value.concat())).parse().ok()?;
    Some(number as usize)
}
