//! The terminal's sentences on a page.

use maud::{Markup, html};

/// What stands between backticks is set as code. A backtick in one of `names` is the user's, and stays text.
pub(crate) fn prose(sentence: &str, names: &[&str]) -> Markup {
    let mut is_in_name = vec![false; sentence.len()];
    for name in names.iter().filter(|name| name.contains('`')) {
        for (start, _) in sentence.match_indices(name) {
            is_in_name[start..start + name.len()].fill(true);
        }
    }
    let backticks = sentence.match_indices('`').map(|(place, _)| place);
    let our_backticks: Vec<usize> = backticks.filter(|&place| !is_in_name[place]).collect();

    let (pairs, _odd_one) = our_backticks.as_chunks();
    let mut parts = Vec::new();
    let mut done = 0;
    for &[open, close] in pairs {
        parts.push(html! { (&sentence[done..open]) code { (&sentence[open + 1..close]) } });
        done = close + 1;
    }
    html! { @for part in parts { (part) } (&sentence[done..]) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn our_backticks_are_code_and_those_in_names_are_text() {
        for (sentence, expected) in [
            ("see `a <b>` and `c`.", "see <code>a &lt;b&gt;</code> and <code>c</code>."),
            ("x`y`z and o`k print `nanos N`", "x`y`z and o`k print <code>nanos N</code>"),
            ("one ` alone", "one ` alone"),
        ] {
            assert_eq!(prose(sentence, &["x`y`z", "o`k", "nanos"]).into_string(), expected);
        }
    }
}
