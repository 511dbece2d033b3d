//! The way in and the way out of a maze: two gaps in the wall around it.

use crate::grid::{Grid, Point, Query, Size, Window};

pub(crate) struct Gaps {
    /// The wall. There may be a margin around it.
    pub frame: Window,
    /// The middle of each gap, the upper one first.
    pub ends: Query,
}

impl Gaps {
    pub fn of(grid: &Grid) -> Option<Self> {
        let Window { corner, size } = Window::around(grid.points().filter(|&point| !grid.is_open(point)))?;
        // The outermost pixels of a smoothed or compressed line are ragged.
        let deepest = (size.width.min(size.height) / 40).min(3);
        (0..=deepest).find_map(|inset| {
            let size = Size { width: size.width - 2 * inset, height: size.height - 2 * inset };
            Self::in_frame(grid, Window { corner: corner.step((inset as i32, inset as i32)), size })
        })
    }

    fn in_frame(grid: &Grid, frame: Window) -> Option<Self> {
        let mut ring: Vec<Point> = frame.size.edge().map(|point| frame.outer(point)).collect();
        let wall = ring.iter().position(|&point| !grid.is_open(point))?;
        ring.rotate_left(wall);
        let gaps: Vec<&[Point]> =
            ring.split(|&point| !grid.is_open(point)).filter(|gap| !gap.is_empty()).collect();
        let [first, second] = gaps[..] else { return None };
        let mut ends = [first, second].map(|gap| gap[(gap.len() - 1) / 2]);
        ends.sort_by_key(|end| (end.y, end.x));
        let is_wall =
            frame.size.width.min(frame.size.height) >= 3 && 4 * (first.len() + second.len()) <= ring.len();
        is_wall.then_some(Self { frame, ends: Query::new(ends[0], ends[1]) })
    }
}
