//! The lines of a draft, and the places where the three languages spell one thing differently.

use super::outline::{Class, Outline, Place};
use super::types::{Kind, Type};
use crate::glue::BLANK;
use crate::solver::compiled::Dialect;

pub(super) struct Code<'a> {
    pub dialect: Dialect,
    pub outline: &'a Outline,
    pub lines: Vec<String>,
    /// The directive that says which marks these lines need, if they need any.
    pub marks: Option<&'static str>,
    depth: usize,
    names: Vec<String>,
}

/// An expression of the draft, with its type.
#[derive(Clone)]
pub(super) struct Value {
    pub text: String,
    pub type_: Type,
}

impl Value {
    pub fn new(text: impl Into<String>, type_: &Type) -> Self {
        Self { text: text.into(), type_: type_.clone() }
    }
}

impl<'a> Code<'a> {
    pub fn new(dialect: Dialect, outline: &'a Outline) -> Self {
        Self { dialect, outline, lines: Vec::new(), marks: None, depth: 0, names: Vec::new() }
    }

    pub fn is_cpp(&self) -> bool {
        self.dialect == Dialect::Cpp
    }

    pub fn line(&mut self, text: impl AsRef<str>) {
        self.lines.push("    ".repeat(self.depth) + text.as_ref());
    }

    /// A line that the user must complete.
    pub fn blank(&mut self, text: impl AsRef<str>) {
        self.line(format!("{} // {BLANK}", text.as_ref()));
    }

    pub fn open(&mut self, head: impl AsRef<str>) {
        self.line(format!("{} {{", head.as_ref()));
        self.depth += 1;
    }

    pub fn close(&mut self) {
        self.depth -= 1;
        self.line("}");
    }

    /// A name that no other variable of the draft has.
    pub fn fresh(&mut self, name: &str) -> String {
        self.names.push(name.into());
        match self.names.iter().filter(|other| *other == name).count() {
            1 => name.into(),
            count => format!("{name}{count}"),
        }
    }

    /// Something that the driver offers, such as `none()`.
    pub fn ours(&self, text: &str) -> String {
        format!("Mazebench{}{text}", self.dialect.separator())
    }

    pub fn skip_if(&mut self, condition: &str, reason: &str) {
        self.line(format!("if ({condition}) return {};", self.ours(&format!("skipped(\"{reason}\")"))));
    }

    pub fn declare_answer(&mut self) {
        let type_ = self.ours("Answer");
        self.line(if self.is_cpp() {
            format!("{type_} answer;")
        } else {
            format!("{type_} answer = new {type_}();")
        });
    }

    pub fn none_if(&mut self, condition: &str) {
        self.line(format!("if ({condition}) return {};", self.ours("none()")));
    }

    /// A global or a static member, by a name that no variable of the draft can hide.
    pub fn global(&self, place: &Place, name: &str) -> String {
        let root = if self.is_cpp() { "::" } else { "" };
        format!("{root}{}", place.full_name(name, self.dialect.separator()))
    }

    pub fn member(&self, object: &Value, name: &str) -> String {
        format!("{}{}{name}", object.text, if object.type_.is_pointer() { "->" } else { "." })
    }

    /// Declares a variable and constructs its value.
    pub fn construct(&mut self, name: &str, type_: &Type, arguments: &[String]) -> Value {
        let (name, text, arguments) = (self.fresh(name), &type_.text, arguments.join(", "));
        let plain = &type_.plain().text;
        self.line(match self.dialect {
            Dialect::Cpp if type_.is_pointer() => format!("{text} {name}(new {plain}({arguments}));"),
            Dialect::Cpp if arguments.is_empty() => format!("{text} {name}{{}};"),
            Dialect::Cpp => format!("{text} {name}({arguments});"),
            _ => format!("{plain} {name} = {}({arguments});", self.new_of(type_.plain())),
        });
        Value::new(name, type_)
    }

    /// `new` and a class, which is a usual one if the type is an interface.
    pub fn new_of(&self, type_: &Type) -> String {
        let is_inner =
            |class: &Class| class.keyword == "class" && !class.is_static && class.place.owner().is_some();
        let container = type_.text.split('<').next().unwrap_or_default();
        match (self.dialect, &type_.kind) {
            (Dialect::Java, Kind::List(_)) => match container.rsplit('.').next().unwrap_or_default() {
                "List" | "Collection" | "Iterable" => "new java.util.ArrayList<>".into(),
                "Deque" | "Queue" => "new java.util.LinkedList<>".into(),
                "Set" => "new java.util.HashSet<>".into(),
                _ => format!("new {container}<>"),
            },
            (Dialect::Java, Kind::Named(name)) if self.outline.class(name).is_some_and(is_inner) => {
                format!("solver.new {name}")
            }
            (Dialect::Csharp, Kind::List(item)) if container.starts_with('I') => {
                format!("new System.Collections.Generic.List<{}>", item.text)
            }
            _ => format!("new {}", type_.text),
        }
    }

    /// The statement that adds to the end of a list.
    pub fn append(&self, Value { text: list, type_ }: &Value, item: &str) -> String {
        match self.dialect {
            Dialect::Cpp if type_.text.contains("set<") => format!("{list}.insert({item});"),
            Dialect::Cpp => format!("{list}.push_back({item});"),
            Dialect::Csharp => format!("{list}.Add({item});"),
            Dialect::Java => format!("{list}.add({item});"),
        }
    }

    pub fn index(&self, list: &Value, index: &str) -> String {
        match (self.dialect, &list.type_.kind) {
            (Dialect::Java, Kind::List(_)) => format!("{}.get({index})", list.text),
            (Dialect::Java, Kind::Text) => format!("{}.charAt({index})", list.text),
            _ => format!("{}[{index}]", list.text),
        }
    }

    /// One element of a table.
    pub fn element(&self, table: &Value, row: &str, column: &str) -> String {
        match table.type_.row() {
            Some(type_) => self.index(&Value::new(self.index(table, row), type_), column),
            None => format!("{}[{row}, {column}]", table.text),
        }
    }

    pub fn zero(&self, type_: &Type) -> String {
        match (self.dialect, &type_.kind) {
            (_, Kind::Number) => "0".into(),
            (_, Kind::Bool) => "false".into(),
            (Dialect::Cpp, _) => "{}".into(),
            (Dialect::Csharp, _) => format!("default({})", type_.text),
            (Dialect::Java, _) => "null".into(),
        }
    }

    /// The condition under which a value is missing, if it can be.
    pub fn is_missing(&self, value: &Value) -> Option<String> {
        let (text, type_) = (&value.text, &value.type_);
        match (self.dialect, &type_.kind) {
            (Dialect::Cpp, Kind::Pointer(_) | Kind::Optional(_)) => Some(format!("!{text}")),
            (Dialect::Cpp, _) => None,
            (Dialect::Csharp, _) => Some(format!("(object){text} == null")),
            (Dialect::Java, Kind::Optional(_)) => Some(format!("!{text}.isPresent()")),
            (Dialect::Java, _) => Some(format!("{text} == null")),
        }
    }
}
