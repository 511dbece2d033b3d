//! The code that may run when a function is called, as far as names show it.

use std::collections::BTreeSet;

use super::outline::{Function, Outline, Variable};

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

    pub fn tokens(&self) -> Vec<&'a str> {
        self.functions.iter().flat_map(|function| &function.body).map(String::as_str).collect()
    }
}
