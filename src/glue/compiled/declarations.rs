//! Reading an [`Outline`] from tokens. This is no parser: it passes over whatever it does not recognise, and the
//! compiler has the last word.

use super::brackets::{closing, enclosed, find_outside, split_at_commas};
use super::outline::{Class, Function, Outline, Place, Variable};
use super::types::{Kind, Type, TypeNames, is_among};
use crate::solver::compiled::{Dialect, SourceFile, is_word, tokens_of};

const CLASS_KEYWORDS: [&str; 5] = ["enum", "record", "class", "struct", "interface"];
/// No program nests its classes so deeply, and a damaged file must not use up the stack.
const MOST_DEPTH: usize = 16;

struct Reader<'a> {
    dialect: Dialect,
    /// From the reading before.
    known: &'a TypeNames,
    is_in_named_file: bool,
    outline: Outline,
}

pub(super) fn outline_of(files: &[SourceFile], dialect: Dialect) -> Outline {
    // A type may be used before it is declared, and an alias may stand for another. Each reading resolves one step.
    (0..4).fold(Outline::default(), |earlier, _| {
        let mut reader = Reader {
            dialect,
            known: &earlier.type_names,
            is_in_named_file: true,
            outline: Outline::default(),
        };
        for file in files {
            reader.read_file(file);
            reader.is_in_named_file = false;
        }
        reader.outline
    })
}

fn owned(tokens: &[&str]) -> Vec<String> {
    tokens.iter().map(|&token| token.to_owned()).collect()
}

impl Reader<'_> {
    fn read_file(&mut self, file: &SourceFile) {
        let (directives, tokens): (Vec<&str>, Vec<&str>) =
            file.tokens.iter().map(|token| token.text.as_str()).partition(|token| token.starts_with('#'));
        directives.iter().for_each(|line| self.read_directive(&line[1..]));
        self.read_block(&tokens, Place::default());
    }

    fn read_directive(&mut self, line: &str) {
        let tokens = tokens_of(line);
        let tokens: Vec<&str> = tokens.iter().map(|token| token.text.as_str()).collect();
        let ["define", name, ref value @ ..] = tokens[..] else { return };
        match self.known.read(value) {
            Some(type_) if !matches!(type_.kind, Kind::Named(_)) => {
                self.outline.type_names.aliases.insert(name.into(), type_);
            }
            _ => self.add_variables(&[&["const", "int", name, "="], value].concat(), &Place::default()),
        }
    }

    fn read_block(&mut self, mut tokens: &[&str], mut place: Place) {
        while place.classes.len() + place.namespaces.len() < MOST_DEPTH {
            tokens = without_preamble(tokens);
            let Some(end) = end_of_head(tokens) else { return };
            let head = &tokens[..end];
            if tokens[end] == "{" {
                let (body, rest) = enclosed(tokens, end);
                tokens = self.read_braced(head, body, rest, &place);
                continue;
            }
            let last = end + find_outside(&tokens[end..], &[";"]).unwrap_or(tokens.len() - end);
            match head {
                ["namespace" | "package", name @ ..] if tokens[end] == ";" => {
                    place.namespaces.extend(words(name))
                }
                _ => self.read_statement(head, &tokens[..last], &place),
            }
            tokens = tokens.get(last + 1..).unwrap_or_default();
        }
    }

    /// `head` is the part of the statement before any `=` or `=>`.
    fn read_statement(&mut self, head: &[&str], statement: &[&str], place: &Place) {
        let after_head = &statement[head.len()..];
        match (head, after_head) {
            (["using", name], ["=", type_ @ ..]) => self.add_alias(name, self.known.read(type_)),
            (["typedef", declaration @ ..], _) => {
                if let Some(alias) = self.variable(declaration, place) {
                    self.add_alias(&alias.name, Some(alias.type_));
                }
            }
            (["using" | "import" | "friend" | "extern", ..] | ["class" | "struct", _], _) => {}
            _ if head.contains(&"record") && head.contains(&"(") => self.add_class(head, &[], place),
            _ if self.is_function(head, place) => self.add_function(head, after_head, place),
            (_, ["=>", ..]) => {}
            _ => self.add_variables(statement, place),
        }
    }

    /// Gives what is left of `rest`, the tokens after the body.
    fn read_braced<'a, 'b>(
        &mut self,
        head: &[&'b str],
        body: &[&'b str],
        rest: &'a [&'b str],
        place: &Place,
    ) -> &'a [&'b str] {
        let before_brackets = head.split(|&token| token == "(").next().unwrap_or_default();
        let is_class = before_brackets.iter().any(|word| CLASS_KEYWORDS.contains(word));
        if let ["namespace", name @ ..] = head {
            let namespaces = place.namespaces.iter().cloned().chain(words(name)).collect();
            self.read_block(body, Place { namespaces, classes: Vec::new() });
        } else if let (["typedef", keyword, ..], [name, ";", after @ ..]) = (head, rest) {
            self.add_class(&[keyword, name], body, place);
            return after;
        } else if is_class && (!head.contains(&"(") || head.contains(&"record")) {
            self.add_class(head, body, place);
        } else if self.is_function(head, place) {
            self.add_function(head, body, place);
        } else if self.dialect == Dialect::Cpp {
            self.add_variables(&[head, &["="], body].concat(), place);
        } else if self.dialect == Dialect::Csharp {
            // A property, which may have a first value.
            let end = if rest.first() == Some(&"=") { find_outside(rest, &[";"]).unwrap_or(0) } else { 0 };
            self.add_variables(&[head, &rest[..end]].concat(), place);
            return &rest[end..];
        }
        rest
    }

    fn add_alias(&mut self, name: &str, type_: Option<Type>) {
        if let Some(type_) = type_.filter(|type_| type_.name() != Some(name)) {
            self.outline.type_names.aliases.insert(name.into(), type_);
        }
    }

    fn add_class(&mut self, head: &[&str], body: &[&str], place: &Place) {
        let Some(at) = head.iter().position(|word| CLASS_KEYWORDS.contains(word)) else { return };
        let name = head[at..].iter().find(|word| !CLASS_KEYWORDS.contains(word));
        let Some(&name) = name.filter(|name| is_word(name)) else {
            // The members of an enum without a name are constants.
            return self.add_variables(&[&["const", "int"], body].concat(), place);
        };
        let mut class = Class {
            name: name.into(),
            keyword: head[at].into(),
            place: place.clone(),
            is_static: head.contains(&"static"),
            enumerators: Vec::new(),
        };
        let mut inside = place.clone();
        inside.classes.push(name.into());
        if head[at] == "enum" {
            let members = &body[..find_outside(body, &[";"]).unwrap_or(body.len())];
            class.enumerators =
                split_at_commas(members).iter().filter_map(|member| words(member).next()).collect();
        } else {
            self.read_block(body, inside.clone());
        }
        // The parameters of a record are its fields and its constructor.
        if let Some(opening) = find_outside(head, &["("]).filter(|&opening| opening > at) {
            self.add_function(&head[opening - 1..], &[], &inside);
            let fields = self.parameters(enclosed(head, opening).0, &inside);
            self.outline.variables.extend(fields);
        }
        self.outline.type_names.full.insert(name.into(), place.full_name(name, self.dialect.separator()));
        self.outline.classes.push(class);
    }

    /// In C++, `vector<int> row(9)` is a variable.
    fn is_function(&self, head: &[&str], place: &Place) -> bool {
        let Some(opening) = opening_of_parameters(head) else { return false };
        let (inside, _) = enclosed(head, opening);
        let is_declared = |part: &&[&str]| self.variable(part, place).is_some() || *part == ["void"];
        self.dialect != Dialect::Cpp
            || place.owner().is_some()
            || split_at_commas(inside).iter().all(is_declared)
    }

    fn add_function(&mut self, head: &[&str], body: &[&str], place: &Place) {
        let Some(opening) = opening_of_parameters(head) else { return };
        let (name, mut before, mut place) = (head[opening - 1], &head[..opening - 1], place.clone());
        // C++ may define a member outside its class or its namespace.
        let mut qualifiers = Vec::new();
        while let [earlier @ .., qualifier, "::"] = before {
            qualifiers.insert(0, qualifier.to_string());
            before = earlier;
        }
        match qualifiers.last().and_then(|owner| self.known.full.get(owner)) {
            Some(class) => {
                place =
                    Place { namespaces: Vec::new(), classes: class.split("::").map(String::from).collect() }
            }
            None => place.namespaces.extend(qualifiers),
        }
        let (parameters, after) = enclosed(head, opening);
        let result = match after {
            [.., "->", _] | ["->", ..] => {
                self.known.read(after.rsplit(|&token| token == "->").next().unwrap_or(after))
            }
            _ => self.known.read(before),
        };
        if before.contains(&"~") || result.is_none() && place.owner() != Some(name) {
            return;
        }
        let function = Function {
            name: name.into(),
            parameters: self.parameters(parameters, &place),
            place,
            result,
            is_static: before.contains(&"static"),
            body: owned(&[after, body].concat()),
            is_in_named_file: self.is_in_named_file,
        };
        self.merge(function);
    }

    /// C++ may declare a function in one place, with `static` and the defaults, and define it in another.
    fn merge(&mut self, mut function: Function) {
        let types = |function: &Function| {
            function.parameters.iter().map(|one| one.type_.text.clone()).collect::<Vec<_>>()
        };
        let is_same =
            |other: &Function| other.entry() == function.entry() && types(other) == types(&function);
        let Some(place) = self.outline.functions.iter().position(is_same) else {
            return self.outline.functions.push(function);
        };
        let kept = &mut self.outline.functions[place];
        if function.body.len() > kept.body.len() {
            std::mem::swap(kept, &mut function);
        }
        kept.is_static |= function.is_static;
        kept.is_in_named_file |= function.is_in_named_file;
        for (parameter, declared) in kept.parameters.iter_mut().zip(function.parameters) {
            parameter.value.extend(declared.value);
        }
    }

    fn parameters(&self, tokens: &[&str], place: &Place) -> Vec<Variable> {
        let unread = || Variable {
            name: "argument".into(),
            place: place.clone(),
            type_: Type::named("unknown"),
            words: Vec::new(),
            value: Vec::new(),
        };
        let parameter = |part: &[&str]| {
            let unnamed = || self.variable(&[part, &["argument"]].concat(), place);
            self.variable(part, place).or_else(unnamed).unwrap_or_else(unread)
        };
        split_at_commas(tokens).into_iter().filter(|&part| part != ["void"]).map(parameter).collect()
    }

    /// Such as `int rows, columns = 9`.
    fn add_variables(&mut self, statement: &[&str], place: &Place) {
        let parts = split_at_commas(statement);
        let Some(first) = parts.first().and_then(|part| self.variable(part, place)) else { return };
        let shared: Vec<&str> = first.words.iter().map(String::as_str).filter(|&word| word != "*").collect();
        let others: Vec<Variable> =
            parts[1..].iter().filter_map(|part| self.variable(&[&shared, *part].concat(), place)).collect();
        self.outline.variables.push(first);
        self.outline.variables.extend(others);
    }

    fn variable(&self, tokens: &[&str], place: &Place) -> Option<Variable> {
        let (mut head, mut value) = match find_outside(tokens, &["="]) {
            Some(sign) => (tokens[..sign].to_vec(), &tokens[sign + 1..]),
            None => (tokens.to_vec(), &[][..]),
        };
        if let Some(at) = head.array_windows().position(|four| matches!(four, ["(", "&", _, ")"])) {
            // A reference to an array: `int (&grid)[9][9]`.
            let name = head[at + 2];
            head.splice(at..at + 4, [name]);
        } else if let Some(opening) = opening_of_parameters(&head) {
            value = enclosed(tokens, opening).0;
            head.truncate(opening);
        }
        let mut end = head.len();
        while head[..end].last() == Some(&"]") {
            end = head[..end].iter().rposition(|&token| token == "[")?;
        }
        let (&name, before) = head[..end].split_last().filter(|(name, _)| is_word(name))?;
        let type_ = self.known.read(&[before, &head[end..]].concat())?;
        Some(Variable {
            name: name.into(),
            place: place.clone(),
            type_,
            words: owned(before),
            value: owned(value),
        })
    }
}

fn words(tokens: &[&str]) -> impl Iterator<Item = String> {
    tokens.iter().filter(|token| is_word(token)).map(|&word| word.to_owned())
}

/// Without labels, annotations, attributes and the parameters of a template.
fn without_preamble<'a, 'b>(mut tokens: &'a [&'b str]) -> &'a [&'b str] {
    loop {
        tokens = match tokens {
            ["@", _, "(", ..] => enclosed(tokens, 2).1,
            ["public" | "private" | "protected", ":", rest @ ..] | ["@", _, rest @ ..] | [";", rest @ ..] => {
                rest
            }
            ["[", ..] => enclosed(tokens, 0).1,
            ["template", "<", ..] => enclosed(tokens, 1).1,
            _ => return tokens,
        };
    }
}

/// The place of the sign that ends the head of the first declaration.
fn end_of_head(tokens: &[&str]) -> Option<usize> {
    let mut from = 0;
    loop {
        let end = from + find_outside(tokens.get(from..)?, &[";", "{", "=", "=>"])?;
        let sets_a_field = matches!(tokens[..=end], [.., ":" | ",", _, "{"])
            && tokens[..end].array_windows().any(|pair| pair == &[")", ":"]);
        from = match tokens[..=end] {
            [.., "operator", "="] => end + 1,
            _ if sets_a_field => closing(tokens, end) + 1,
            _ => return Some(end),
        };
    }
}

/// The first round bracket after a name. One after a modifier begins a tuple.
fn opening_of_parameters(head: &[&str]) -> Option<usize> {
    let mut from = 0;
    loop {
        let opening = from + find_outside(head.get(from..)?, &["("])?;
        let is_name = |word: &&str| {
            is_word(word) && !is_among(word, "public private protected internal static readonly")
        };
        if head[..opening].last().is_some_and(is_name) {
            return Some(opening);
        }
        from = closing(head, opening) + 1;
    }
}
