//! All the code that a function may run, and what that code mentions.

use serde_json::Value;

use super::outline::{Class, Function, Outline, Variable};

#[derive(Default)]
pub(super) struct Reach<'a> {
    pub code: String,
    /// Global names.
    pub uses: Vec<&'a str>,
    /// The words that follow a dot, in the order of first use.
    pub attributes: Vec<&'a str>,
    functions: Vec<&'a Function>,
}

impl<'a> Reach<'a> {
    /// A method counts as called wherever its name follows a dot, whatever the object.
    pub fn of(outline: &'a Outline, roots: impl IntoIterator<Item = &'a Function>) -> Self {
        let (mut reach, mut waiting) = (Self::default(), Vec::from_iter(roots));
        while let Some(function) = waiting.pop() {
            if reach.includes(function) {
                continue;
            }
            let attributes: Vec<&str> = attributes_in(&function.code).collect();
            let is_used = |name: &String| function.uses.contains(name);
            let called_methods = |class: &'a Class| {
                let methods =
                    class.methods.iter().filter(|method| attributes.contains(&method.name.as_str()));
                methods.chain(class.constructor.iter().filter(|_| is_used(&class.name)))
            };
            waiting.extend(outline.functions.iter().filter(|other| is_used(&other.name)));
            waiting.extend(outline.classes.iter().flat_map(called_methods));
            add_new(&mut reach.uses, function.uses.iter().map(String::as_str));
            add_new(&mut reach.attributes, attributes);
            reach.code += &function.code;
            reach.functions.push(function);
        }
        reach
    }

    pub fn includes(&self, function: &Function) -> bool {
        self.functions.iter().any(|&other| std::ptr::eq(other, function))
    }

    pub fn mentions(&self, global: &Variable) -> bool {
        self.uses.contains(&&*global.name)
            || global.owner.is_some() && self.attributes.contains(&&*global.name)
    }

    pub fn has_word(&self, wanted: &str) -> bool {
        self.code.split(|letter| !is_in_name(letter)).any(|word| word == wanted)
    }

    /// Whether it has `name[...][`.
    pub fn indexes_twice(&self, name: &str) -> bool {
        let opening = format!("{name}[");
        let is_followed_by_an_index = |inside: &str| {
            let mut depth = 1;
            let closes = |letter: char| {
                depth += i32::from(letter == '[') - i32::from(letter == ']');
                depth == 0
            };
            inside.find(closes).is_some_and(|end| inside[end..].starts_with("]["))
        };
        let mut places = self.code.match_indices(&opening).map(|(place, _)| place);
        places.any(|place| {
            !self.code[..place].ends_with(is_in_name)
                && is_followed_by_an_index(&self.code[place + opening.len()..])
        })
    }

    /// Whether it has something like `grid[r][c] == mark`.
    pub fn looks_for(&self, mark: &Value) -> bool {
        let code = self.code.replace(' ', "").replace('\'', "\"").replace("===", "==");
        code.split(&format!("]=={mark}"))
            .skip(1)
            .any(|rest| !rest.starts_with(|letter: char| letter.is_numeric()))
    }

    /// Whether it asks how long a row is, as in `len(grid[0])`. If not, it has at most one size for both sides.
    pub fn measures_a_row(&self) -> bool {
        let is_of_a_row = |after: &str| {
            after.split(')').next().is_some_and(|inside| inside.contains('[') || inside == "row")
        };
        ["].length", "row.length", ".shape"].iter().any(|way| self.code.contains(way))
            || self.code.split("len(").skip(1).any(is_of_a_row)
    }
}

fn is_in_name(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_' || letter == '$'
}

/// In JavaScript, `const { row, col } = node` reads attributes too.
fn attributes_in(code: &str) -> impl Iterator<Item = &str> {
    let after_dots =
        code.split('.').skip(1).filter_map(|rest| rest.split(|letter| !is_in_name(letter)).next());
    let unpacked =
        code.split('{').skip(1).filter_map(|rest| rest.split_once("} =").or(rest.split_once("}=")));
    let unpacked = unpacked.flat_map(|(names, _)| names.split(',')).filter_map(|name| name.split(':').next());
    let is_name =
        |word: &&str| word.starts_with(|letter: char| !letter.is_numeric()) && word.chars().all(is_in_name);
    after_dots.chain(unpacked.map(str::trim)).filter(is_name)
}

fn add_new<'a>(names: &mut Vec<&'a str>, more: impl IntoIterator<Item = &'a str>) {
    for name in more {
        if !names.contains(&name) {
            names.push(name);
        }
    }
}
