//! Opening what is private in the copy of a file, so that the glue can call it. Every line keeps its number.

use crate::solver::function::compiled::sources::SourceFile;
use crate::solver::function::compiled::tokens::{Token, is_word};

/// What is `protected` stays so, since it may override a method of a library.
const OPEN: [&str; 3] = ["public", "internal", "protected"];

pub(super) fn opened_up(file: &SourceFile) -> String {
    let mut text = file.text.clone();
    let tokens: Vec<Token> =
        file.tokens.iter().filter(|token| !token.text.starts_with('#')).cloned().collect();
    let members = starts_of_members(&tokens);
    // From the end, so that the offsets before each change still hold.
    for (place, token) in tokens.iter().enumerate().rev() {
        let next = tokens.get(place + 1).map_or("", |next| &next.text);
        if token.text == "private" || token.text == "readonly" && next != "struct" {
            text.replace_range(token.offset..token.offset + token.text.len(), "");
        }
        if members.contains(&place) && is_private(&tokens[place..]) {
            text.insert_str(token.offset, "internal ");
        }
    }
    text
}

/// The first token of each member of a class, after its attributes.
fn starts_of_members(tokens: &[Token]) -> Vec<usize> {
    // For each open bracket, whether it holds the members of a class.
    let mut brackets: Vec<bool> = Vec::new();
    let (mut starts, mut is_between_members, mut is_in_heading) = (Vec::new(), false, false);
    for (place, token) in tokens.iter().enumerate() {
        let text = token.text.as_str();
        if is_between_members && brackets.last() == Some(&true) && text != "[" {
            starts.extend((is_word(text) || text == "(").then_some(place));
            is_between_members = false;
        }
        match text {
            "class" | "struct" | "record" => {
                is_in_heading |= tokens.get(place + 1).is_some_and(|name| is_word(&name.text))
            }
            "{" => {
                is_between_members = std::mem::take(&mut is_in_heading);
                brackets.push(is_between_members);
            }
            "(" | "[" => brackets.push(false),
            ")" | "]" => drop(brackets.pop()),
            "}" | ";" => {
                brackets.truncate(brackets.len().saturating_sub(usize::from(text == "}")));
                (is_between_members, is_in_heading) = (brackets.last() == Some(&true), false);
            }
            _ => {}
        }
    }
    starts
}

/// Of the member that begins with these tokens.
fn is_private(member: &[Token]) -> bool {
    let words = member.iter().map(|token| token.text.as_str());
    let head: Vec<&str> = words.take_while(|word| !["{", ";", "=", "=>"].contains(word)).collect();
    let before_parameters = head.split(|&word| word == "(").next().unwrap_or_default();
    // A static constructor and a member such as `IEnumerable.GetEnumerator` may not say who can use them.
    let takes_no_access = matches!(head[..], ["static", _, "(", ")"] | ["partial", "void", ..])
        || matches!(before_parameters, [.., ".", _]);
    !takes_no_access && !head.iter().any(|word| OPEN.contains(word))
}
