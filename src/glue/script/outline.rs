//! The functions, classes and variables of a Python or JavaScript file, as its adapter lists them.

use std::collections::HashSet;

use serde::Deserialize;

#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct Outline {
    pub functions: Vec<Function>,
    pub classes: Vec<Class>,
    pub globals: Vec<Variable>,
    /// The names that stand alone as an argument anywhere in the file.
    pub arguments: Vec<String>,
    /// The short numbers and strings in the source, any of which may mark a wall.
    pub literals: Vec<serde_json::Value>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct Function {
    pub name: String,
    pub parameters: Vec<String>,
    /// How many of the parameters have no default.
    pub required: usize,
    /// Whether it takes any number of arguments, as a decorator's wrapper does.
    pub takes_any: bool,
    /// The global names in its body.
    pub uses: Vec<String>,
    /// Its source, without comments and without strings of more than one letter.
    pub code: String,
    pub is_imported: bool,
    /// For a method, whether it is called without an object.
    pub is_static: bool,
}

#[derive(Deserialize)]
pub(crate) struct Class {
    pub name: String,
    pub constructor: Option<Function>,
    pub methods: Vec<Function>,
    pub fields: Vec<Variable>,
}

/// A global, or a field of a class.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct Variable {
    pub name: String,
    /// For a number in a neighbouring module, in a class or in an object of settings, the expression for that.
    pub owner: Option<String>,
    pub kind: Kind,
    /// The expression that gives it its first value, with the names and the attributes in that.
    pub source: Option<String>,
    pub uses: Vec<String>,
    pub attributes: Vec<String>,
    /// Whether it has no value once the file is loaded, as when only a demonstration gives it one.
    pub is_unset: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Kind {
    #[default]
    Unknown,
    Text,
    Number,
    Function,
    Object,
    Pair,
    Collection,
}

impl Outline {
    pub(super) fn names(&self) -> HashSet<&str> {
        let functions = self.functions.iter().map(|function| &function.name);
        let classes = self.classes.iter().map(|class| &class.name);
        functions
            .chain(classes)
            .chain(self.globals.iter().map(|global| global.owner.as_ref().unwrap_or(&global.name)))
            .map(String::as_str)
            .collect()
    }
}

impl Class {
    pub(super) fn parameters(&self) -> &[String] {
        self.constructor.as_ref().map_or(&[], |constructor| &constructor.parameters)
    }
}
