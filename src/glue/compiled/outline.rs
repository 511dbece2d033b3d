//! What a program in C++, C# or Java declares.

use super::types::{Type, TypeNames};

#[derive(Default)]
pub(super) struct Outline {
    pub classes: Vec<Class>,
    pub functions: Vec<Function>,
    /// Fields, globals and constants.
    pub variables: Vec<Variable>,
    pub type_names: TypeNames,
    /// Whether it has `delete` or `free`, and so may free a grid that it is given.
    pub frees_memory: bool,
}

#[derive(Clone)]
pub(super) struct Class {
    pub name: String,
    /// `class`, `struct`, `enum`, `record` or `interface`.
    pub keyword: String,
    pub place: Place,
    pub is_static: bool,
    pub enumerators: Vec<String>,
}

/// Where something is declared.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Place {
    pub namespaces: Vec<String>,
    /// From the outermost.
    pub classes: Vec<String>,
}

#[derive(Clone)]
pub(super) struct Function {
    pub name: String,
    pub place: Place,
    /// `None` for a constructor.
    pub result: Option<Type>,
    pub parameters: Vec<Variable>,
    pub is_static: bool,
    pub body: Vec<String>,
    /// Whether it is in the file that the user named, and not in one beside it.
    pub is_in_named_file: bool,
}

#[derive(Clone)]
pub(super) struct Variable {
    pub name: String,
    pub place: Place,
    pub type_: Type,
    /// The words before its name, such as `static`, `const` and `out`.
    pub words: Vec<String>,
    /// Its first value or its default. Empty if it has none.
    pub value: Vec<String>,
}

impl Place {
    pub fn owner(&self) -> Option<&str> {
        self.classes.last().map(String::as_str)
    }

    pub fn full_name(&self, name: &str, separator: &str) -> String {
        let parts = self.namespaces.iter().chain(&self.classes).map(String::as_str);
        parts.chain([name]).collect::<Vec<_>>().join(separator)
    }
}

impl Function {
    /// `function` or `Class.method`.
    pub fn entry(&self) -> String {
        self.place.owner().map_or(self.name.clone(), |owner| format!("{owner}.{}", self.name))
    }

    pub fn mentions(&self, word: &str) -> bool {
        self.body.iter().any(|token| token == word)
    }
}

impl Variable {
    pub fn is(&self, word: &str) -> bool {
        self.words.iter().any(|other| other == word)
    }

    pub fn is_constant(&self) -> bool {
        (self.is("const") || self.is("constexpr")) && !self.value.is_empty() || self.is_fixed_number()
    }

    fn is_fixed_number(&self) -> bool {
        (self.is("final") || self.is("readonly")) && self.number().is_some()
    }

    /// Whether there is only one of it, and not one in each object.
    pub fn is_global(&self) -> bool {
        self.is("static") || self.place.owner().is_none()
    }

    /// As a table of directions is.
    pub fn is_written_out(&self) -> bool {
        self.value.iter().any(|token| token == "{") && self.value.iter().any(|token| token == ",")
    }

    pub fn number(&self) -> Option<usize> {
        self.value.concat().parse().ok()
    }
}

impl Outline {
    pub fn class_of(&self, type_: &Type) -> Option<&Class> {
        self.class(type_.name()?)
    }

    pub fn class(&self, name: &str) -> Option<&Class> {
        self.classes.iter().find(|class| class.name == name)
    }

    /// Those that each object has.
    pub fn fields(&self, class: &str) -> impl Iterator<Item = &Variable> {
        let is_field = move |field: &&Variable| field.place.owner() == Some(class) && !field.is_global();
        self.variables.iter().filter(is_field).filter(|field| !field.is_constant())
    }

    pub fn constructors(&self, class: &str) -> impl Iterator<Item = &Function> {
        self.functions.iter().filter(move |function| function.name == class && function.result.is_none())
    }
}
