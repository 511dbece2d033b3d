//! A colour and a marker for each contestant of a run.

use crate::algorithm::Algorithm;
use crate::util::colour::Marker::{Circle, Diamond, Square, Up};
use crate::util::colour::{Colour, Marker, Style};

const OTHERS: [(u32, Marker); 4] =
    [(0x44aa99, Diamond), (0xaa4499, Circle), (0x117733, Up), (0x661100, Square)];

/// A style for each name. Outside solvers, and a second weight of `astar-weighted`, take spare ones in turn.
pub(crate) fn styles(names: &[String]) -> Vec<Style> {
    let (mut styles, mut spare) = (Vec::new(), 0);
    for name in names {
        let own = name.parse().ok().map(Algorithm::style).filter(|style| !styles.contains(style));
        styles.push(own.unwrap_or_else(|| {
            spare += 1;
            Style {
                colour: Colour(OTHERS[(spare - 1) % 4].0),
                marker: OTHERS[(spare - 1 + (spare - 1) / 4) % 4].1,
            }
        }));
    }
    styles
}
