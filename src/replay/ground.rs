//! A grid scaled down to blocks, in a way that keeps its thin walls.

use crate::grid::{Grid, Point, Size, WALL};

/// A square of cells that is shown as one mark.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Block {
    /// Of its heaviest floor. In a replay it is the tone, from 1 to 9.
    pub weight: u8,
    /// The share of walls, in parts of [`Self::SOLID`]. It is rounded up, so that no wall fades away.
    pub shade: u8,
    /// For text, which has no shades: most of it is wall, or a wall runs right across it.
    pub is_wall: bool,
}

impl Block {
    pub const SOLID: u8 = 4;

    pub fn of_cell(cell: u8) -> Self {
        Self { weight: cell, shade: if cell == WALL { Self::SOLID } else { 0 }, is_wall: cell == WALL }
    }

    fn of(grid: &Grid, corner: Point, scale: u32) -> Self {
        let (left, top, side) = (corner.x as usize, corner.y as usize, scale as usize);
        let lines = grid.cells().chunks(grid.width() as usize).skip(top).take(side);
        let rows = lines.map(|line| &line[left..line.len().min(left + side)]);
        let (mut cells, mut walls, mut weight) = (0, 0usize, WALL);
        for &cell in rows.clone().flatten() {
            (cells, walls, weight) = (cells + 1, walls + usize::from(cell == WALL), weight.max(cell));
        }
        let is_walled_row = |row: &[u8]| row.iter().take_while(|&&cell| cell == WALL).count() == side;
        let is_walled_column = |x| rows.clone().take_while(|row| row.get(x) == Some(&WALL)).count() == side;
        let is_crossed = || rows.clone().any(is_walled_row) || (0..side).any(is_walled_column);
        Self {
            weight,
            shade: (walls * usize::from(Self::SOLID)).div_ceil(cells) as u8,
            is_wall: 2 * walls > cells || walls >= side && is_crossed(),
        }
    }
}

/// Row by row. A block is `scale` cells a side.
pub(super) fn blocks_of(grid: &Grid, blocks: Size, scale: u32) -> Vec<Block> {
    let corner = |block: Point| Point::new(block.x * scale as i32, block.y * scale as i32);
    (0..blocks.cells()).map(|place| Block::of(grid, corner(blocks.point(place)), scale)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::FLOOR;

    #[test]
    fn a_wall_one_cell_thick_shows_at_every_scale() {
        let is_wall = |point: Point| point.x == 33 || point.y == 70;
        let grid = Grid::from_fn(
            Size { width: 120, height: 120 },
            |point| if is_wall(point) { WALL } else { FLOOR },
        );
        for scale in [1, 2, 3, 8, 20] {
            let size = Size { width: 120 / scale, height: 120 / scale };
            for (place, block) in blocks_of(&grid, size, scale).into_iter().enumerate() {
                let Point { x, y } = size.point(place);
                let has_wall = x == 33 / scale as i32 || y == 70 / scale as i32;
                assert_eq!((block.is_wall, block.shade > 0), (has_wall, has_wall), "{x},{y} at {scale}");
            }
        }
    }
}
