//! The ways in which a function may want its grid and its two cells.

use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Glue, Language};
use crate::solver::Scope;
use crate::util::names::named;

const MOST_LITERALS: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Rows {
    Lists,
    Numpy,
    Strings,
}

named!(Rows, "kind of grid", { Lists => "lists", Numpy => "numpy", Strings => "strings" });

#[derive(Clone, Copy, Debug, PartialEq)]
enum Cells {
    Tuple,
    List,
    XY,
    RowCol,
    /// Two arguments for each cell.
    Numbers,
}

named!(Cells, "kind of cell", { Tuple => "tuple", List => "list", XY => "x-y", RowCol => "row-col", Numbers => "numbers" });

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Form {
    pub function: String,
    grid_at: usize,
    rows: Rows,
    wall: Value,
    floor: Value,
    cells: Cells,
    /// Of several lists in the result, the path is the last and not the first.
    takes_last: bool,
    /// If there is glue, that is called, and `function` names the search behind it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub glue: Option<Glue>,
    #[serde(default, skip_serializing_if = "Scope::is_default")]
    pub scope: Scope,
    /// The lines of the statements that never end, such as a game loop. They are not run again.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub passed_over: Vec<usize>,
}

impl Form {
    /// Glue takes a list of rows with 1 for a wall and 0 for floor, and then two cells.
    pub fn of_glue(entry: &str, glue: Glue) -> Self {
        Self {
            function: entry.to_owned(),
            grid_at: 0,
            rows: Rows::Lists,
            wall: json!(1),
            floor: json!(0),
            cells: Cells::Tuple,
            takes_last: false,
            glue: Some(glue),
        }
    }

    /// All that a function with these parameters could take, likeliest first.
    pub fn all(language: Language, function: &str, parameters: &[String], literals: &[Value]) -> Vec<Self> {
        let is_python = language == Language::Python;
        let (cells, places): (&[Cells], &[usize]) = match parameters.len() {
            3 if is_python => (&[Cells::Tuple, Cells::List], &[0, 2, 1]),
            3 => (&[Cells::List, Cells::XY, Cells::RowCol], &[0, 2, 1]),
            5 => (&[Cells::Numbers], &[0, 4]),
            _ => return Vec::new(),
        };
        let is_grid = |&place: &usize| {
            let name = parameters[place].to_lowercase();
            ["grid", "maze", "map", "matrix", "board", "world"].iter().any(|word| name.contains(word))
        };
        let places = places.iter().copied().find(is_grid).map_or(places.to_vec(), |place| vec![place]);
        let mut forms = Vec::new();
        for (rows, wall, floor) in grids(language, literals) {
            for (&grid_at, &cells) in
                places.iter().flat_map(|place| cells.iter().map(move |cells| (place, cells)))
            {
                let (function, wall, floor) = (function.to_owned(), wall.clone(), floor.clone());
                forms.push(Self {
                    function,
                    grid_at,
                    rows,
                    wall,
                    floor,
                    cells,
                    takes_last: false,
                    glue: None,
                });
            }
        }
        forms
    }

    pub fn passes_cells_like(&self, other: &Self) -> bool {
        (self.cells, self.grid_at) == (other.cells, other.grid_at)
    }

    pub fn taking_the_last_list(&self) -> Self {
        Self { takes_last: true, ..self.clone() }
    }
}

/// Kinds of rows, each with a wall and a floor: the usual ones, and then those that the source suggests.
fn grids(language: Language, literals: &[Value]) -> Vec<(Rows, Value, Value)> {
    let mut marks = vec![[json!(1), json!(0)], [json!(0), json!(1)]];
    marks.extend([["#", "."], ["#", " "], ["1", "0"], ["0", "1"]].map(|pair| pair.map(Value::from)));
    marks.extend([[true, false], [false, true]].map(|pair| pair.map(Value::from)));
    marks.extend([[json!(-1), json!(1)], [json!("Infinity"), json!(1)]]);
    for literal in literals.iter().take(MOST_LITERALS) {
        let others = if literal.is_string() { [json!("."), json!("#")] } else { [json!(0), json!(1)] };
        marks.extend(others.iter().map(|floor| [literal.clone(), floor.clone()]));
        marks.extend(others.map(|wall| [wall, literal.clone()]));
    }
    let mut grids = Vec::new();
    for (place, pair @ [wall, floor]) in marks.iter().enumerate() {
        if wall == floor || marks[..place].contains(pair) {
            continue;
        }
        let are_letters = pair.iter().all(|mark| mark.as_str().is_some_and(|text| text.chars().count() == 1));
        let other = if are_letters {
            Some(Rows::Strings)
        } else {
            (language == Language::Python).then_some(Rows::Numpy)
        };
        grids.extend([Rows::Lists].into_iter().chain(other).map(|rows| (rows, wall.clone(), floor.clone())));
    }
    grids
}

impl fmt::Display for Form {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows = match self.rows {
            Rows::Lists => "a list of rows",
            Rows::Numpy => "a numpy array",
            Rows::Strings => "a list of strings",
        };
        write!(f, "the grid is {rows} with {} for a wall and {} for floor", self.wall, self.floor)
    }
}
