//! Long lists of whole numbers as short text, which `page/packed.js` reads.
//!
//! Each number is written as its difference from the one before, with the sign in the lowest bit. That takes a digit
//! for every five bits, lowest first. A digit from the second half of [`DIGITS`] says that another follows.

use serde_json::{Value, json};

const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

pub(super) fn pack(numbers: impl IntoIterator<Item: Into<i64>>) -> Value {
    let (mut text, mut previous) = (String::new(), 0);
    for number in numbers {
        let number: i64 = number.into();
        let mut bits = number.abs_diff(previous) << 1 | u64::from(number < previous);
        while bits >= 32 {
            text.push(DIGITS[32 + bits as usize % 32].into());
            bits /= 32;
        }
        text.push(DIGITS[bits as usize].into());
        previous = number;
    }
    text.into()
}

/// For numbers that often repeat.
pub(super) fn pack_runs(numbers: &[u8]) -> Value {
    let runs = numbers.chunk_by(|a, b| a == b);
    json!({ "values": pack(runs.clone().map(|run| run[0])), "lengths": pack(runs.map(|run| run.len() as i64)) })
}
