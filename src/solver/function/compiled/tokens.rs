//! The words and signs of a source file in C++, C# or Java, without its comments.

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Token {
    /// A literal keeps its quotes. A line of the preprocessor is one token.
    pub text: String,
    /// In bytes from the start of the file.
    pub offset: usize,
}

const DOUBLE_SIGNS: [&str; 13] =
    ["::", "==", "!=", "<=", ">=", "=>", "->", "+=", "-=", "++", "--", "&&", "||"];

pub(crate) fn tokens_of(source: &str) -> Vec<Token> {
    let (mut tokens, mut offset) = (Vec::new(), 0);
    while let Some(first) = source[offset..].chars().next() {
        let rest = &source[offset..];
        let length = length_of_first(rest, first);
        let is_comment = rest.starts_with("//") || rest.starts_with("/*");
        if !is_comment && !first.is_whitespace() && !matches!(first, '\\' | '\u{feff}') {
            tokens.push(Token { text: rest[..length].to_owned(), offset });
        }
        offset += length;
    }
    tokens
}

/// A name or a keyword.
pub(crate) fn is_word(text: &str) -> bool {
    text.starts_with(|first: char| first.is_alphabetic() || first == '_')
}

fn length_of_first(text: &str, first: char) -> usize {
    let between = |opening: &str, closing: &str| {
        let inside = text.strip_prefix(opening)?;
        Some(inside.find(closing).map_or(text.len(), |end| opening.len() + end + closing.len()))
    };
    let enclosed = [("//", "\n"), ("/*", "*/"), ("\"\"\"", "\"\"\""), ("R\"(", ")\""), ("@\"", "\"")];
    if let Some(length) = enclosed.into_iter().find_map(|(opening, closing)| between(opening, closing)) {
        return length;
    }
    let length_while = |is_inside: fn(char) -> bool| text.find(|c| !is_inside(c)).unwrap_or(text.len());
    match first {
        '#' => length_up_to(text, '\n'),
        '"' | '\'' => length_up_to(text, first),
        '0'..='9' => length_while(|c| c.is_ascii_alphanumeric() || "._'".contains(c)),
        _ if is_word(text) => length_while(|c| c.is_alphanumeric() || c == '_'),
        _ if DOUBLE_SIGNS.iter().any(|sign| text.starts_with(sign)) => 2,
        _ => first.len_utf8(),
    }
}

/// Up to the first `closing` or the end of the line, unless a backslash comes before it.
fn length_up_to(text: &str, closing: char) -> usize {
    let mut is_escaped = false;
    for (place, letter) in text.char_indices().skip(1) {
        if !is_escaped && (letter == closing || letter == '\n') {
            return place + 1;
        }
        is_escaped = if is_escaped { letter == '\r' } else { letter == '\\' };
    }
    text.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_are_dropped_and_literals_stay_whole() {
        let source = "#define N \\\n 9\nif (a[0]>='\\'') /* } */ s = \"// {\\\"\"; // é\nx::y";
        let texts: Vec<String> = tokens_of(source).into_iter().map(|token| token.text).collect();
        assert_eq!(texts.join("~"), "#define N \\\n 9\n~if~(~a~[~0~]~>=~'\\''~)~s~=~\"// {\\\"\"~;~x~::~y");
    }
}
