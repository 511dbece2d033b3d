//! The ways in which a function may want its grid and its two cells.

use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::Language;
use crate::util::names::named;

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
}

impl Form {
    /// All that a function with these parameters could take, likeliest first.
    pub fn all(language: Language, function: &str, parameters: &[String]) -> Vec<Self> {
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
        let mut grids = vec![(Rows::Lists, json!(1), json!(0)), (Rows::Lists, json!(0), json!(1))];
        grids.extend(match is_python {
            true => [(Rows::Numpy, json!(1), json!(0)), (Rows::Numpy, json!(0), json!(1))],
            false => [(Rows::Lists, json!(true), json!(false)), (Rows::Lists, json!(false), json!(true))],
        });
        for (wall, floor) in [("#", "."), ("#", " "), ("1", "0"), ("X", "."), ("X", " ")] {
            grids.extend([Rows::Lists, Rows::Strings].map(|rows| (rows, json!(wall), json!(floor))));
        }
        grids.push((Rows::Lists, json!(-1), json!(0)));
        let mut forms = Vec::new();
        for (rows, wall, floor) in grids {
            for (&grid_at, &cells) in
                places.iter().flat_map(|place| cells.iter().map(move |cells| (place, cells)))
            {
                let (function, wall, floor) = (function.to_owned(), wall.clone(), floor.clone());
                forms.push(Self { function, grid_at, rows, wall, floor, cells, takes_last: false });
            }
        }
        forms
    }

    pub fn taking_the_last_list(&self) -> Self {
        Self { takes_last: true, ..self.clone() }
    }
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
