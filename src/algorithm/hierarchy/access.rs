//! The nodes at which the two ends of a query enter the graph.

use super::corners::Corners;
use super::graph::{BACKWARD, FORWARD};
use crate::grid::WALL;
use crate::search::{Board, Progress};

pub(super) enum Access {
    /// On terrain, the node of each cell.
    Cells(Vec<u32>),
    /// Scans find corners, and this is the node of each.
    Scans(Corners, Vec<u32>),
    /// What those scans would find, since each of their steps is a cache miss. For each cell and side, the place in
    /// `lists` of a length that so many nodes follow.
    Lists { places: Vec<[u32; 2]>, lists: Vec<u16> },
}

impl Access {
    pub fn bytes(&self) -> usize {
        match self {
            Self::Cells(nodes) => size_of_val(&nodes[..]),
            Self::Scans(corners, nodes) => corners.bytes() + size_of_val(&nodes[..]),
            Self::Lists { places, lists } => size_of_val(&places[..]) + size_of_val(&lists[..]),
        }
    }

    #[inline(always)]
    pub fn nodes(&self, board: &Board, cell: usize, side: usize, found: &mut Vec<u32>) {
        found.clear();
        match self {
            Self::Cells(nodes) => found.push(nodes[cell]),
            Self::Scans(corners, nodes) if side == FORWARD => {
                corners.after(board, cell, |cell| found.push(nodes[cell]))
            }
            Self::Scans(corners, nodes) => corners.before(board, cell, |cell| found.push(nodes[cell])),
            Self::Lists { places, lists } => found.extend(list_at(lists, places[cell][side])),
        }
    }

    /// Lists in the place of scans, if nodes fit in 16 bits and the lists in `bytes`, and finding them takes at most `work` nodes.
    pub fn listed(self, board: &Board, bytes: usize, mut work: u64, progress: Progress) -> Self {
        let Some(room) = bytes.checked_sub(board.len() * size_of::<[u32; 2]>()) else { return self };
        if !matches!(&self, Self::Scans(_, nodes) if nodes.iter().all(|&node| node < u16::MAX.into())) {
            return self;
        }
        let (mut places, mut lists, mut found) = (vec![[0; 2]; board.len()], vec![0], Vec::new());
        for cell in (0..board.len()).filter(|&cell| board.weights[cell] != WALL) {
            for side in [FORWARD, BACKWARD] {
                self.nodes(board, cell, side, &mut found);
                if found.len() > u16::MAX.into() || found.len() as u64 > work {
                    return self;
                }
                work -= found.len() as u64;
                // Most cells have the same list as one of the neighbours that came before them.
                let mut known = [1, 0, 4, 7].into_iter().map(|way| places[board.neighbour(cell, way)][side]);
                places[cell][side] = known
                    .find(|&place| list_at(&lists, place).eq(found.iter().copied()))
                    .unwrap_or_else(|| {
                        lists.push(found.len() as u16);
                        lists.extend(found.iter().map(|&node| node as u16));
                        (lists.len() - found.len() - 1) as u32
                    });
            }
            if size_of_val(&lists[..]) > room {
                return self;
            }
            if cell % 4096 == 0 {
                progress(cell as f64 / board.len() as f64);
            }
        }
        lists.shrink_to_fit();
        Self::Lists { places, lists }
    }
}

#[inline(always)]
fn list_at(lists: &[u16], place: u32) -> impl Iterator<Item = u32> {
    lists[place as usize + 1..][..lists[place as usize].into()].iter().map(|&node| node.into())
}
