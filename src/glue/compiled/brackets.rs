//! Finding one's way among the brackets in a list of tokens.

/// The place of the bracket that closes the one at `opening`, or else the length.
pub(super) fn closing(tokens: &[&str], opening: usize) -> usize {
    let pair = match tokens[opening] {
        "(" => ["(", ")"],
        "[" => ["[", "]"],
        "<" => ["<", ">"],
        _ => ["{", "}"],
    };
    let mut depth = 0;
    for (place, &token) in tokens.iter().enumerate().skip(opening) {
        depth += i32::from(token == pair[0]) - i32::from(token == pair[1]);
        if depth == 0 {
            return place;
        }
    }
    tokens.len()
}

/// What the bracket at `opening` encloses, and what follows its end.
pub(super) fn enclosed<'a, 'b>(tokens: &'a [&'b str], opening: usize) -> (&'a [&'b str], &'a [&'b str]) {
    let end = closing(tokens, opening);
    (&tokens[opening + 1..end], tokens.get(end + 1..).unwrap_or_default())
}

/// The first of the `wanted` tokens that is in no bracket. A `<` that is never closed is no bracket.
pub(super) fn find_outside(tokens: &[&str], wanted: &[&str]) -> Option<usize> {
    let mut place = 0;
    while let Some(&token) = tokens.get(place) {
        if wanted.contains(&token) {
            return Some(place);
        }
        if ["(", "[", "{"].contains(&token) || token == "<" && opens_arguments(&tokens[place..]) {
            place = closing(tokens, place);
        }
        place += 1;
    }
    None
}

fn opens_arguments(tokens: &[&str]) -> bool {
    let end = tokens.iter().position(|token| [";", "{", "="].contains(token)).unwrap_or(tokens.len());
    closing(&tokens[..end], 0) < end
}

pub(super) fn split_at_commas<'a, 'b>(mut tokens: &'a [&'b str]) -> Vec<&'a [&'b str]> {
    let mut parts = Vec::new();
    while !tokens.is_empty() {
        let end = find_outside(tokens, &[","]).unwrap_or(tokens.len());
        parts.push(&tokens[..end]);
        tokens = tokens.get(end + 1..).unwrap_or_default();
    }
    parts
}

/// As source code, with a space only where one is needed or usual.
pub(super) fn spelt(tokens: &[impl AsRef<str>]) -> String {
    let is_in_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    let mut text = String::new();
    for token in tokens.iter().map(AsRef::as_ref) {
        if token.starts_with(is_in_word) && text.ends_with(|last| is_in_word(last) || last == ',') {
            text.push(' ');
        }
        text += token;
    }
    text
}
