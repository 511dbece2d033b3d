//! What a name says that a parameter, a field or a global holds.

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum End {
    Start,
    Goal,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Axis {
    Row,
    Column,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Role {
    Grid,
    /// The neighbours of each cell.
    Graph,
    /// The cells that are blocked.
    Walls,
    Cell(End),
    /// One of the two numbers of a cell. `x` counts as the column.
    Coordinate(End, Axis),
    /// How many rows, or how many columns.
    Count(Axis),
    /// A size that does not say of what, such as `n`.
    Side,
    Heuristic,
    /// A function that draws or logs.
    Callback,
    /// Where the search leaves its result.
    Path,
}

const START: &[&str] = &[
    "start", "starting", "source", "src", "begin", "from", "origin", "init", "initial", "entrance", "entry",
    "st",
];
const GOAL: &[&str] = &[
    "goal",
    "end",
    "ending",
    "target",
    "dest",
    "destination",
    "dst",
    "to",
    "finish",
    "final",
    "exit",
    "stop",
    "tgt",
];
const ROW: &[&str] = &["row", "y", "r", "i"];
const COLUMN: &[&str] = &["col", "column", "x", "c", "j"];
const PLACE: &[&str] = &["grid", "pos", "coord", "index", "idx"];

/// Read from the top: a name has the first role that one of its words belongs to.
const BY_WORD: &[(Role, &[&str])] = &[
    (Role::Count(Axis::Row), &["rows", "nrows", "nrow", "height", "lines"]),
    (Role::Count(Axis::Column), &["cols", "ncols", "ncol", "columns", "width"]),
    (Role::Side, &["size", "dim", "dims", "dimension", "side"]),
    (Role::Heuristic, &["heuristic", "heur", "estimate"]),
    (Role::Callback, &["draw", "callback", "render", "redraw", "visualize", "on"]),
    (Role::Walls, &["walls", "obstacles", "obs", "barriers", "blocked", "blocks", "obstacle", "wall"]),
    (Role::Graph, &["graph", "adj", "adjacency", "edges"]),
    (Role::Grid, GRID),
    (Role::Cell(End::Start), START),
    (Role::Cell(End::Goal), GOAL),
    (Role::Path, &["path", "route", "solution", "result"]),
];
const GRID: &[&str] = &[
    "grid",
    "maze",
    "map",
    "matrix",
    "mat",
    "board",
    "world",
    "field",
    "terrain",
    "tiles",
    "cells",
    "nodes",
    "array",
    "arr",
    "labyrinth",
    "level",
    "layout",
    "area",
    "nmap",
    "gridmap",
    "tilemap",
    "data",
    "table",
    "costs",
    "maps",
    "problem",
    "puzzle",
    "env",
    "environment",
];

impl Role {
    pub fn of(name: &str) -> Option<Self> {
        let words = words_of(name);
        let words: Vec<&str> = words.iter().map(String::as_str).collect();
        let by_word = || BY_WORD.iter().find(|(_, known)| has_word(name, known)).map(|&(role, _)| role);
        of_short_name(&words.concat()).or_else(|| of_coordinate(&words)).or_else(by_word)
    }
}

/// Such as `s`, `n`, `sx` and `y2`.
fn of_short_name(name: &str) -> Option<Role> {
    let axis = |letter: char| axis_of(&letter.to_string());
    let letters: Vec<char> = name.chars().collect();
    Some(match letters[..] {
        ['s'] => Role::Cell(End::Start),
        ['t' | 'e'] => Role::Cell(End::Goal),
        ['n' | 'm'] => Role::Side,
        ['h'] => Role::Count(Axis::Row),
        ['w'] => Role::Count(Axis::Column),
        ['s', letter] | [letter, 's' | '0' | '1'] | [letter] => Role::Coordinate(End::Start, axis(letter)?),
        ['e' | 'g' | 't' | 'd' | 'f', letter] | [letter, 'e' | 'g' | 't' | '2'] => {
            Role::Coordinate(End::Goal, axis(letter)?)
        }
        _ => return None,
    })
}

/// Such as `start_x`, `goalRow` and `num_row`.
fn of_coordinate(words: &[&str]) -> Option<Role> {
    let axis = words.iter().find_map(|word| axis_of(word))?;
    let has = |known: &[&str]| words.iter().any(|word| known.contains(word));
    if has(&["num", "n", "count", "max", "size", "total"]) {
        Some(Role::Count(axis))
    } else if has(GOAL) {
        Some(Role::Coordinate(End::Goal, axis))
    } else {
        (has(START) || words.len() == 1).then_some(Role::Coordinate(End::Start, axis))
    }
}

/// For the name of a node's coordinate, such as `x` or `gridRow`.
pub(crate) fn axis_in(name: &str) -> Option<Axis> {
    match &words_of(name)[..] {
        [word] => axis_of(word),
        [first, second] if PLACE.contains(&first.as_str()) => axis_of(second),
        [first, second] if PLACE.contains(&second.as_str()) => axis_of(first),
        _ => None,
    }
}

pub(crate) fn has_word(name: &str, known: &[&str]) -> bool {
    words_of(name).iter().any(|word| known.contains(&word.as_str()))
}

fn axis_of(word: &str) -> Option<Axis> {
    if ROW.contains(&word) { Some(Axis::Row) } else { COLUMN.contains(&word).then_some(Axis::Column) }
}

/// In lower case, from `snake_case`, `camelCase` or `UPPER_CASE`. A number is a word.
pub(crate) fn words_of(name: &str) -> Vec<String> {
    let (mut words, mut before) = (Vec::<String>::new(), '_');
    for letter in name.chars() {
        let begins_a_word = !before.is_alphanumeric()
            || before.is_lowercase() && letter.is_uppercase()
            || before.is_numeric() != letter.is_numeric();
        if letter.is_alphanumeric() {
            words.extend(begins_a_word.then(String::new));
            words.last_mut().expect("a word has begun").extend(letter.to_lowercase());
        }
        before = letter;
    }
    words
}

/// The lower, the likelier that a function of this name is a search for a shortest path. `None` if nothing says so.
pub(crate) fn rank_as_search(name: &str) -> Option<usize> {
    const WORDS: [&str; 14] = [
        "star",
        "dijkstra",
        "shortest",
        "bfs",
        "breadth",
        "solve",
        "findpath",
        "search",
        "path",
        "algorithm",
        "route",
        "plan",
        "find",
        "run",
    ];
    // Otherwise `set_start` would be named as A* is.
    let name = words_of(name).concat().replace("start", "");
    WORDS.iter().position(|word| name.contains(word))
}

/// Whether a function, or a method by its own name, is called after an algorithm.
pub(crate) fn names_an_algorithm(name: &str) -> bool {
    let name = name.rsplit('.').next().unwrap_or(name).to_lowercase().replace("start", "");
    ["star", "dijkstra", "bfs", "dfs", "greedy"].iter().any(|word| name.contains(word))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_gives_the_same_role_in_every_spelling() {
        let cases = [
            ("startX start_col sx x1 x", Some(Role::Coordinate(End::Start, Axis::Column))),
            ("destRow END_Y ty y2 er", Some(Role::Coordinate(End::Goal, Axis::Row))),
            ("start startNode src_pos s", Some(Role::Cell(End::Start))),
            ("ROWS numRows n_row grid_height", Some(Role::Count(Axis::Row))),
            ("maze theGrid game_map", Some(Role::Grid)),
            ("mazeSize N", Some(Role::Side)),
            ("speed restart", None),
        ];
        for (names, role) in cases {
            names.split(' ').for_each(|name| assert_eq!(Role::of(name), role, "{name}"));
        }
    }

    #[test]
    fn a_start_is_not_a_star() {
        assert_eq!([rank_as_search("AStar"), rank_as_search("set_start")], [Some(0), None]);
    }
}
