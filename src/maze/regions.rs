//! The floor cells of a grid, grouped by what can reach what.

use std::ops::Range;

use crate::grid::{Grid, Moves, WALL};

pub(crate) struct Regions {
    /// Cell indices, region after region, each region in reading order.
    pub cells: Vec<u32>,
    /// Where each region lies in `cells`.
    pub spans: Vec<Range<u32>>,
}

/// A stretch of floor within one row.
struct Stretch {
    first: u32,
    length: u32,
    /// An earlier stretch of the same region, or this one.
    link: u32,
}

impl Regions {
    pub fn of(grid: &Grid, moves: Moves) -> Self {
        // Only a squeeze joins cells that straight steps do not.
        let mut stretches = linked_stretches(grid, u32::from(moves == Moves::EightSqueeze));
        let mut spans: Vec<Range<u32>> = Vec::new();
        for index in 0..stretches.len() {
            // Links lead backwards, to stretches whose link is by now a region's number.
            let link = stretches[index].link as usize;
            let region = if link == index { spans.len() } else { stretches[link].link as usize };
            spans.resize(spans.len().max(region + 1), 0..0);
            spans[region].end += stretches[index].length;
            stretches[index].link = region as u32;
        }
        let mut total = 0;
        for span in &mut spans {
            (*span, total) = (total..total, total + span.end);
        }
        let mut cells = vec![0; total as usize];
        for stretch in stretches {
            let span = &mut spans[stretch.link as usize];
            for (slot, cell) in
                cells[span.end as usize..][..stretch.length as usize].iter_mut().zip(stretch.first..)
            {
                *slot = cell;
            }
            span.end += stretch.length;
        }
        Self { cells, spans }
    }
}

/// Union-find over stretches. Two in adjacent rows touch if they overlap when widened by `reach`.
fn linked_stretches(grid: &Grid, reach: u32) -> Vec<Stretch> {
    let mut stretches: Vec<Stretch> = Vec::new();
    let (mut above, mut first) = (0..0, 0);
    for row in grid.rows() {
        let row_start = stretches.len();
        for cells in row.chunk_by(|a, b| (*a == WALL) == (*b == WALL)) {
            let length = cells.len() as u32;
            if cells[0] != WALL {
                let this = stretches.len();
                stretches.push(Stretch { first, length, link: this as u32 });
                for other in above.clone() {
                    let beneath = stretches[other].first + grid.width();
                    if beneath >= first + length + reach {
                        break;
                    }
                    above.start = other;
                    if beneath + stretches[other].length + reach > first {
                        let (a, b) = (root(&mut stretches, this), root(&mut stretches, other));
                        stretches[a.max(b)].link = a.min(b) as u32;
                    }
                }
            }
            first += length;
        }
        above = row_start..stretches.len();
    }
    stretches
}

fn root(stretches: &mut [Stretch], mut index: usize) -> usize {
    while stretches[index].link as usize != index {
        stretches[index].link = stretches[stretches[index].link as usize].link;
        index = stretches[index].link as usize;
    }
    index
}
