//! One colour and one marker for each algorithm, everywhere. The colours are from the colour-blind-safe
//! schemes of Okabe and Ito and of Paul Tol.

use crate::algorithm::Algorithm;
use crate::util::colour::Marker::{Circle, Diamond, Down, Square, Up};
use crate::util::colour::{Colour, Marker, Style};

const OTHERS: [(u32, Marker); 4] =
    [(0x44aa99, Diamond), (0xaa4499, Circle), (0x117733, Up), (0x661100, Square)];

pub(crate) fn built_in(algorithm: Algorithm) -> Style {
    let (colour, marker) = match algorithm {
        Algorithm::Bfs => (0xe69f00, Square),
        Algorithm::Dijkstra => (0x009e73, Up),
        Algorithm::AstarNotes => (0xd55e00, Diamond),
        Algorithm::Astar => (0x0072b2, Circle),
        Algorithm::BfsNotes => (0x999933, Down),
        Algorithm::AstarNotesPatched => (0xcc79a7, Diamond),
        Algorithm::RightHand => (0x777777, Circle),
        Algorithm::Greedy => (0x882255, Down),
        Algorithm::AstarWeighted(_) => (0x56b4e9, Square),
        Algorithm::AstarBidirectional => (0x332288, Diamond),
        Algorithm::Jps => (0x000000, Up),
        Algorithm::AstarWith(_) => (0x997700, Up),
    };
    Style { colour: Colour(colour), marker }
}

/// A style for each name. Outside solvers, and a second weight of `astar-weighted`, take spare ones in turn.
pub(crate) fn styles(names: &[String]) -> Vec<Style> {
    let (mut styles, mut spare) = (Vec::new(), 0);
    for name in names {
        let own = name.parse().ok().map(built_in).filter(|style| !styles.contains(style));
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
