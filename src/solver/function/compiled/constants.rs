//! Giving a constant another value in the copy of a file, where the glue asks for that.

use super::sources::SourceFile;
use super::tokens::tokens_of;

/// Begins a line of glue such as `// mazebench: set ROWS to 32`.
pub(crate) const SET_CONSTANT: &str = "// mazebench: set ";

pub(super) fn set_constants(file: &mut SourceFile, glue: &str) {
    let requests = glue.lines().filter_map(|line| line.trim().strip_prefix(SET_CONSTANT)?.split_once(" to "));
    for (name, value) in requests {
        if let Some((offset, length)) = number_of(file, name) {
            file.text.replace_range(offset..offset + length, value);
            file.tokens = tokens_of(&file.text);
        }
    }
}

/// The offset and the length of the number in `NAME = 9` or `#define NAME 9`.
fn number_of(file: &SourceFile, name: &str) -> Option<(usize, usize)> {
    let is_number = |text: &str| text.parse::<usize>().is_ok();
    for [first, sign, number] in file.tokens.array_windows() {
        if first.text == name && sign.text == "=" && is_number(&number.text) {
            return Some((number.offset, number.text.len()));
        }
        if let Some(directive) = first.text.strip_prefix('#')
            && let [define, defined, number] = &tokens_of(directive)[..]
            && (&*define.text, &*defined.text) == ("define", name)
            && is_number(&number.text)
        {
            return Some((first.offset + 1 + number.offset, number.text.len()));
        }
    }
    None
}
