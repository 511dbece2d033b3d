//! The terminal's sentences on a page.

use maud::{Markup, html};

/// What stands between backticks is set as code. A backtick in one of `names` is the user's, and stays text.
pub(super) fn prose(sentence: &str, names: &[&str]) -> Markup {
    let names = names.iter().filter(|name| name.contains('`'));
    let places = names.flat_map(|name| sentence.match_indices(name));
    let named: Vec<_> = places.map(|(start, name)| start..start + name.len()).collect();
    let ticks = sentence.match_indices('`').map(|(place, _)| place);
    let ticks: Vec<usize> = ticks.filter(|tick| !named.iter().any(|name| name.contains(tick))).collect();
    let (mut parts, mut done) = (Vec::new(), 0);
    for &[open, close] in ticks.as_chunks().0 {
        parts.push((&sentence[done..open], &sentence[open + 1..close]));
        done = close + 1;
    }
    html! { @for (text, code) in parts { (text) code { (code) } } (&sentence[done..]) }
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
