//! The types in a declaration, told apart only as far as glue must.

use std::collections::BTreeMap;

use super::brackets::{enclosed, spelt, split_at_commas};
use crate::solver::compiled::is_word;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Type {
    /// As the glue must write it.
    pub text: String,
    pub kind: Kind,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Kind {
    Void,
    Number,
    Bool,
    Letter,
    Text,
    /// With its bound, if the type has one.
    Array(Box<Type>, Option<String>),
    /// `T[,]` in C#.
    Rectangle(Box<Type>),
    List(Box<Type>),
    Pointer(Box<Type>),
    Optional(Box<Type>),
    Tuple(Vec<Type>),
    /// By the last part of its name.
    Named(String),
}

/// What the file's own names of types stand for.
#[derive(Default)]
pub(super) struct TypeNames {
    pub aliases: BTreeMap<String, Type>,
    /// The name by which a class or an enum is known outside its class and its namespace.
    pub full: BTreeMap<String, String>,
}

const MODIFIERS: &str = "public private protected internal static final const constexpr readonly inline virtual \
    override abstract sealed extern volatile mutable struct class enum typename synchronized unsafe explicit \
    friend new ref out in & &&";
const NUMBERS: &str = "int long short unsigned signed float double decimal byte sbyte uint ushort ulong size_t \
    Integer Long Short Byte Float Double int8_t int16_t int32_t int64_t uint8_t uint16_t uint32_t uint64_t";
const LISTS: &str = "vector deque list stack queue set unordered_set List ArrayList LinkedList Deque ArrayDeque \
    Stack Queue Vector Collection Iterable Set HashSet IList IEnumerable ICollection IReadOnlyList \
    IReadOnlyCollection";

/// Whether `word` is one of the `words`, which spaces separate.
pub(super) fn is_among(word: &str, words: &str) -> bool {
    words.split(' ').any(|other| other == word)
}

impl TypeNames {
    pub fn read(&self, tokens: &[&str]) -> Option<Type> {
        let tokens: Vec<&str> = tokens.iter().copied().filter(|token| !is_among(token, MODIFIERS)).collect();
        let (mut result, mut rest) = self.read_base(&tokens)?;
        while let [sign @ ("*" | "?"), after @ ..] = rest {
            let (text, inner) = (format!("{}{sign}", result.text), Box::new(result));
            result =
                Type { text, kind: if *sign == "*" { Kind::Pointer(inner) } else { Kind::Optional(inner) } };
            rest = after;
        }
        with_brackets(result, rest)
    }

    /// Gives the tokens after it too.
    fn read_base<'a, 'b>(&self, tokens: &'a [&'b str]) -> Option<(Type, &'a [&'b str])> {
        if *tokens.first()? == "(" {
            let (inside, rest) = enclosed(tokens, 0);
            // A part of a tuple in C# may have a name.
            let part = |part: &[&str]| self.read(part).or_else(|| self.read(part.split_last()?.1));
            let parts: Vec<Type> = split_at_commas(inside).into_iter().map(part).collect::<Option<_>>()?;
            return Some((Type { text: format!("({})", texts(&parts)), kind: Kind::Tuple(parts) }, rest));
        }
        let mut length = 1;
        loop {
            match tokens[length - 1..] {
                [_, "::" | ".", _, ..] => length += 2,
                [
                    "unsigned" | "signed" | "long" | "short",
                    "int" | "long" | "short" | "char" | "double",
                    ..,
                ] => {
                    length += 1;
                }
                _ => break,
            }
        }
        let (name, rest) = (tokens[length - 1], &tokens[length..]);
        let is_of_library = ["std", "java", "System"].contains(&tokens[0]);
        if let Some(alias) = self.aliases.get(name).filter(|_| !is_of_library) {
            return Some((alias.clone(), rest));
        }
        let own = self.full.get(name).filter(|_| !is_of_library);
        let text = own.cloned().unwrap_or_else(|| spelt(&tokens[..length]));
        if rest.first() == Some(&"<") {
            let (inside, rest) = enclosed(rest, 0);
            let argument = |part: &[&str]| self.read(part).unwrap_or_else(|| Type::named(&spelt(part)));
            let arguments: Vec<Type> = split_at_commas(inside).into_iter().map(argument).collect();
            let text = format!("{text}<{}>", texts(&arguments));
            let kind = if own.is_some() { Kind::Named(name.into()) } else { generic_kind(name, arguments)? };
            return Some((Type { text, kind }, rest));
        }
        let kind = match name {
            "void" => Kind::Void,
            "bool" | "boolean" | "Boolean" => Kind::Bool,
            "char" | "Character" if length == 1 => Kind::Letter,
            "string" | "String" => Kind::Text,
            _ if name == "char" || is_among(name, NUMBERS) => Kind::Number,
            _ => Kind::Named(name.into()),
        };
        is_word(name).then_some((Type { text, kind }, rest))
    }
}

fn generic_kind(name: &str, arguments: Vec<Type>) -> Option<Kind> {
    let first = Box::new(arguments.first()?.clone());
    Some(match name {
        "array" => Kind::Array(first, Some(arguments.get(1)?.text.clone())),
        "shared_ptr" | "unique_ptr" => Kind::Pointer(first),
        "optional" | "Optional" => Kind::Optional(first),
        "pair" | "tuple" | "Tuple" | "ValueTuple" => Kind::Tuple(arguments),
        _ if is_among(name, LISTS) => Kind::List(first),
        _ => Kind::Named(name.into()),
    })
}

/// The first pair of brackets is the outermost array.
fn with_brackets(base: Type, brackets: &[&str]) -> Option<Type> {
    let Some(&first) = brackets.first() else { return Some(base) };
    if first != "[" {
        return None;
    }
    let text = format!("{}{}", base.text, spelt(brackets));
    let (inside, rest) = enclosed(brackets, 0);
    let item = Box::new(with_brackets(base, rest)?);
    let kind = match inside {
        [","] => Kind::Rectangle(item),
        [] => Kind::Array(item, None),
        bound => Kind::Array(item, Some(spelt(bound))),
    };
    Some(Type { text, kind })
}

fn texts(types: &[Type]) -> String {
    types.iter().map(|part| part.text.as_str()).collect::<Vec<_>>().join(", ")
}

impl Type {
    pub fn named(name: &str) -> Self {
        Self { text: name.into(), kind: Kind::Named(name.into()) }
    }

    /// What a list or an array holds.
    pub fn item(&self) -> Option<&Self> {
        match &self.kind {
            Kind::Array(item, _) | Kind::List(item) => Some(item),
            Kind::Optional(inner) => inner.item(),
            _ => None,
        }
    }

    /// What it holds, if it has rows and columns.
    pub fn element(&self) -> Option<Self> {
        match &self.kind {
            Kind::Rectangle(element) => Some((**element).clone()),
            _ if self.row()?.kind == Kind::Text => Some(Self { text: "char".into(), kind: Kind::Letter }),
            _ => self.row()?.row().cloned().filter(|_| !self.holds_pointers_to_objects()),
        }
    }

    /// As [`Self::item`], but a pointer counts as an array.
    pub fn row(&self) -> Option<&Self> {
        if let Kind::Pointer(row) = &self.kind { Some(row) } else { self.item() }
    }

    fn holds_pointers_to_objects(&self) -> bool {
        self.item().is_some_and(|item| item.is_pointer() && item.name().is_some())
    }

    pub fn is_pointer(&self) -> bool {
        matches!(self.kind, Kind::Pointer(_))
    }

    /// Without a pointer or a `?`.
    pub fn plain(&self) -> &Self {
        if let Kind::Pointer(inner) | Kind::Optional(inner) = &self.kind { inner } else { self }
    }

    /// That of a class or an enum.
    pub fn name(&self) -> Option<&str> {
        if let Kind::Named(name) = &self.plain().kind { Some(name) } else { None }
    }

    /// Those of its rows and its columns, as far as it has them.
    pub fn bounds(&self) -> Vec<&str> {
        let levels = std::iter::once(self).chain(self.row());
        levels
            .filter_map(|level| if let Kind::Array(_, bound) = &level.kind { bound.as_deref() } else { None })
            .collect()
    }
}
