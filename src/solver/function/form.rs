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
    /// The usual form: a list of rows with 1 for a wall and 0 for floor, and then two cells.
    fn usual(function: &str) -> Self {
        Self {
            function: function.to_owned(),
            grid_at: 0,
            rows: Rows::Lists,
            wall: json!(1),
            floor: json!(0),
            cells: Cells::Tuple,
            takes_last: false,
            glue: None,
            scope: Scope::default(),
            passed_over: Vec::new(),
        }
    }

    /// Glue takes its cells with the row first.
    pub fn of_glue(entry: &str, glue: Glue) -> Self {
        Self { glue: Some(glue), scope: Scope { is_glued: true, ..Scope::default() }, ..Self::usual(entry) }
    }

    /// It names no function, and says only how the file is to be loaded.
    pub fn for_listing(glue: Option<Glue>, passed_over: &[usize]) -> Self {
        Self { glue, passed_over: passed_over.to_vec(), ..Self::usual("") }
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
                let (wall, floor) = (wall.clone(), floor.clone());
                forms.push(Self { grid_at, rows, wall, floor, cells, ..Self::usual(function) });
            }
        }
        forms
    }

    pub fn passes_cells_like(&self, other: &Self) -> bool {
        (self.cells, self.grid_at) == (other.cells, other.grid_at)
    }

    /// Whether the cost of a heavy cell can be written as its floor is. Glue is given the costs in any case.
    pub fn can_give_costs(&self) -> bool {
        self.glue.is_some() || [json!(1), json!("1"), json!(".")].contains(&self.floor)
    }

    pub fn gives_walls_an_infinite_cost(&self) -> bool {
        let says_so = |glue: &Glue| glue.source.contains("mazebench: a wall is an infinite cost");
        self.glue.as_ref().map_or(self.wall == "Infinity", says_so)
    }

    pub fn with_marks(&self, wall: Value, floor: Value) -> Self {
        Self { wall, floor, ..self.clone() }
    }

    /// What the driver of a compiled language is told in place of the form. A letter goes by its code.
    pub fn marks_line(&self) -> String {
        let code = |mark: &Value| mark.as_i64().or_else(|| Some(mark.as_str()?.bytes().next()?.into()));
        format!("marks {} {}\n", code(&self.wall).unwrap_or(1), code(&self.floor).unwrap_or(0))
    }

    /// In words. Compiled glue leaves them to its driver, so its source does not show them.
    pub fn marks_of_driver(&self) -> Option<String> {
        let asks_driver = self.glue.as_ref()?.source.contains("mazebench: marks are");
        asks_driver.then(|| format!("a wall is {} and floor is {}", self.wall, self.floor))
    }

    pub fn taking_the_last_list(&self) -> Self {
        Self { takes_last: true, ..self.clone() }
    }
}

/// Pairs of a wall and a floor: the usual ones, and then those that the source suggests.
pub(crate) fn marks(literals: &[Value]) -> Vec<[Value; 2]> {
    let mut pairs = vec![[json!(1), json!(0)], [json!(0), json!(1)]];
    pairs.extend([["#", "."], ["#", " "], ["1", "0"], ["0", "1"]].map(|pair| pair.map(Value::from)));
    pairs.extend([[true, false], [false, true]].map(|pair| pair.map(Value::from)));
    pairs.extend([[json!(-1), json!(1)], [json!("Infinity"), json!(1)]]);
    for literal in literals.iter().take(MOST_LITERALS) {
        let others = if literal.is_string() { [json!("."), json!("#")] } else { [json!(0), json!(1)] };
        pairs.extend(others.iter().map(|floor| [literal.clone(), floor.clone()]));
        pairs.extend(others.map(|wall| [wall, literal.clone()]));
    }
    pairs.extend([[json!("#"), json!(1)], [json!("#"), json!("1")]]);
    let is_new = |&(place, pair): &(usize, &[Value; 2])| pair[0] != pair[1] && !pairs[..place].contains(pair);
    pairs.iter().enumerate().filter(is_new).map(|(_, pair)| pair.clone()).collect()
}

/// Whether a row of these marks can be a string.
pub(crate) fn are_letters(marks: &[Value; 2]) -> bool {
    marks.iter().all(|mark| mark.as_str().is_some_and(|text| text.chars().count() == 1))
}

/// Kinds of rows, each with a wall and a floor.
fn grids(language: Language, literals: &[Value]) -> Vec<(Rows, Value, Value)> {
    let mut grids = Vec::new();
    for pair in marks(literals) {
        let other = if are_letters(&pair) {
            Some(Rows::Strings)
        } else {
            (language == Language::Python).then_some(Rows::Numpy)
        };
        let [wall, floor] = pair;
        grids.extend([Rows::Lists].into_iter().chain(other).map(|rows| (rows, wall.clone(), floor.clone())));
    }
    grids
}

impl fmt::Display for Form {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.glue.as_ref().map(|glue| &glue.file) {
            Some(Some(file)) => return write!(f, "it is the glue in {}", file.display()),
            Some(None) => {
                return write!(f, "it is called through glue, a few lines of ours that --glue FILE saves");
            }
            None => {}
        }
        let rows = match self.rows {
            Rows::Lists => "a list of rows",
            Rows::Numpy => "a numpy array",
            Rows::Strings => "a list of strings",
        };
        write!(f, "the grid is {rows} with {} for a wall and {} for floor", self.wall, self.floor)
    }
}
