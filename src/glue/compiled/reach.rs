//! The code that may run when a function is called, as far as names show it.

use std::collections::BTreeSet;

use super::outline::{Function, Outline, Variable};

/// What may follow an element that is being changed.
const CHANGING: [&str; 7] = ["=", "+=", "-=", "|=", "++", "--", "."];

pub(super) struct Reach<'a> {
    pub functions: Vec<&'a Function>,
    words: BTreeSet<&'a str>,
}

impl<'a> Reach<'a> {
    pub fn of(function: &'a Function, outline: &'a Outline) -> Self {
        let mut reach = Self { functions: Vec::new(), words: BTreeSet::new() };
        let mut next = Some(function);
        while let Some(function) = next {
            reach.functions.push(function);
            reach.words.extend(function.body.iter().map(String::as_str));
            next = outline.functions.iter().find(|other| reach.mentions(&other.name) && !reach.has(other));
        }
        reach
    }

    pub fn has(&self, function: &Function) -> bool {
        self.functions.iter().any(|other| std::ptr::eq(*other, function))
    }

    pub fn mentions(&self, word: &str) -> bool {
        self.words.contains(word)
    }

    /// Whether some function has the name, and not for a parameter or a variable of its own.
    pub fn uses(&self, variable: &Variable) -> bool {
        let name = &variable.name;
        let declares = |function: &Function| {
            let is_declaration =
                |[before, word]: &[String; 2]| word == name && ["int", "auto", "var"].contains(&&**before);
            function.parameters.iter().any(|parameter| parameter.name == *name)
                || function.body.array_windows().any(is_declaration)
        };
        self.functions.iter().any(|function| function.mentions(name) && !declares(function))
    }

    pub fn assigns(&self, name: &str) -> bool {
        let is_assignment = |[first, second]: &[String; 2]| {
            first == name && ["=", "+=", "++", "--", "(", "{"].contains(&&**second)
                || first == "++" && second == name
        };
        self.functions.iter().any(|function| function.body.array_windows().any(is_assignment))
    }

    /// Whether a table is ever used other than by reading one of its elements.
    pub fn may_change(&self, table: &str) -> bool {
        let tokens = self.tokens();
        let changes_it = |place: usize| {
            let mut depth = 0;
            let is_in_index = |token: &&&str| {
                depth += i32::from(**token == "[") - i32::from(**token == "]");
                depth > 0 || **token == "]"
            };
            let indices = tokens[place + 1..].iter().take_while(is_in_index).count();
            let after = tokens.get(place + 1 + indices).copied().unwrap_or_default();
            let before = place.checked_sub(1).map_or("", |before| tokens[before]);
            let is_looped_over = before == ":" && after == ")";
            let is_written = CHANGING.contains(&after) || ["++", "--", "&"].contains(&before);
            is_written || indices == 0 && !is_looped_over
        };
        (0..tokens.len()).any(|place| tokens[place] == table && changes_it(place))
    }

    /// Whether it asks how long a row is, as in `grid[0].size()`. If not, it has at most one size for both sides.
    pub fn measures_a_row(&self) -> bool {
        let is_of_a_row = |tokens: &[&str; 4]| {
            matches!(
                tokens,
                [_, "]" | "row" | "line", ".", "size" | "length" | "Length" | "Count"]
                    | ["0" | "(", ")", ".", "size" | "length"]
                    | ["GetLength" | "GetUpperBound", "(", "1", ")"]
            )
        };
        self.tokens().array_windows().any(is_of_a_row)
    }

    pub fn tokens(&self) -> Vec<&'a str> {
        self.functions.iter().flat_map(|function| &function.body).map(String::as_str).collect()
    }
}
