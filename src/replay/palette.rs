//! A colour and a marker for each contestant of a run.

use crate::algorithm::Algorithm;
use crate::util::colour::{Colour, Marker, Style};

/// None is a built-in algorithm's. The first ones differ most from the default four.
const SPARE: [u32; 12] = [
    0xaa4499, 0x661100, 0x44aa99, 0x8c6bff, 0xee3377, 0x117733, 0x555555, 0x99bb22, 0x33bbee, 0x002244,
    0xee99aa, 0xbb9966,
];
const MARKERS: [Marker; 5] = [Marker::Diamond, Marker::Circle, Marker::Up, Marker::Square, Marker::Down];

/// A style for each name. Outside solvers, and further forms of one algorithm, take spare ones in turn.
pub(crate) fn styles(names: &[String]) -> Vec<Style> {
    let (mut styles, mut spare) = (Vec::new(), SPARE.into_iter().cycle().zip(MARKERS.into_iter().cycle()));
    for name in names {
        let own = name.parse().ok().map(Algorithm::style).filter(|style| !styles.contains(style));
        styles.extend(
            own.or_else(|| spare.next().map(|(colour, marker)| Style { colour: Colour(colour), marker })),
        );
    }
    styles
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn twelve_solvers_beside_every_algorithm_share_no_colour() {
        let built_in = Algorithm::ALL.iter().map(Algorithm::to_string);
        let names: Vec<String> = built_in.chain((0..12).map(|number| format!("mine{number}"))).collect();
        let colours: HashSet<u32> = styles(&names).iter().map(|style| style.colour.0).collect();
        assert_eq!(colours.len(), names.len());
    }
}
