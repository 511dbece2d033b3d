//! The numbers or letters that may stand for a wall and for floor. A driver is told them as it starts, so trying them
//! needs no new build.

use serde_json::Value;

use crate::glue::compiled::directives::{BOOLEAN_MARKS, LETTER_MARKS, NUMBER_MARKS};
use crate::solver::compiled::SourceFile;

const MOST_LITERALS: usize = 14;
/// Floor is 1 before it is 0 where a number may be a cost.
const NUMBERS: [[i64; 2]; 4] = [[1, 0], [0, 1], [-1, 1], [-1, 0]];
const LETTERS: [[char; 2]; 4] = [['#', '.'], ['#', ' '], ['1', '0'], ['0', '1']];

/// Each a wall and a floor, likeliest first.
pub(super) fn marks_for(glue: &str, files: &[SourceFile]) -> Vec<[Value; 2]> {
    if glue.contains(LETTER_MARKS) {
        pairs(&LETTERS, &letters_in(files))
    } else if glue.contains(BOOLEAN_MARKS) {
        pairs(&NUMBERS[..2], &[])
    } else if glue.contains(NUMBER_MARKS) {
        pairs(&NUMBERS, &numbers_in(files))
    } else {
        // Most such glue asks only `grid.isWall`, and then any marks do.
        [pairs(&NUMBERS[..2], &[]), pairs(&LETTERS[..1], &[])].concat()
    }
}

fn pairs<T: Copy + PartialEq + serde::Serialize>(usual: &[[T; 2]], literals: &[T]) -> Vec<[Value; 2]> {
    let distinct = |all: Vec<T>| {
        let is_first = |&(place, mark): &(usize, &T)| !all[..place].contains(mark);
        all.iter().enumerate().filter(is_first).map(|(_, &mark)| mark).take(MOST_LITERALS).collect::<Vec<T>>()
    };
    let [walls, floors] = [0, 1].map(|side| {
        let of_usual = usual.iter().take(2).map(|pair| pair[side]);
        distinct(of_usual.chain(literals.iter().copied()).collect())
    });
    let others = floors.iter().flat_map(|&floor| walls.iter().map(move |&wall| [wall, floor]));
    let others = others.filter(|pair| pair[0] != pair[1] && !usual.contains(pair));
    usual.iter().copied().chain(others).map(|pair| pair.map(|mark| serde_json::json!(mark))).collect()
}

fn letters_in(files: &[SourceFile]) -> Vec<char> {
    let letter = |text: &str| match text.as_bytes() {
        [b'\'' | b'"', letter, _] => Some(char::from(*letter)),
        _ => None,
    };
    let defined =
        |text: &str| letter(text.strip_prefix("#define")?.trim().split_once(char::is_whitespace)?.1.trim());
    let tokens = files.iter().flat_map(|file| &file.tokens);
    tokens.filter_map(|token| letter(&token.text).or_else(|| defined(&token.text))).collect()
}

/// Those that something is compared with, or that a constant is set to.
fn numbers_in(files: &[SourceFile]) -> Vec<i64> {
    let mut numbers = Vec::new();
    for [before, sign, token] in files.iter().flat_map(|file| file.tokens.array_windows()) {
        let is_constant = sign.text == "=" && before.text.starts_with(char::is_uppercase);
        if is_constant || sign.text == "==" || sign.text == "!=" {
            numbers.extend(token.text.parse::<i32>().map(i64::from));
        } else if before.text.starts_with("#define") {
            numbers.extend(
                before
                    .text
                    .split_whitespace()
                    .nth(2)
                    .and_then(|word| word.parse::<i32>().ok())
                    .map(i64::from),
            );
        }
    }
    numbers
}
