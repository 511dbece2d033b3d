//! Growing the walls by the radius of whatever moves among them.

use super::{Grid, WALL};

impl Grid {
    /// Walls up each cell whose centre is at most `radius` from a wall's. The edge of the grid does not grow.
    /// The time does not depend on the radius.
    pub(crate) fn inflate(&mut self, radius: f64) {
        let width = self.width() as usize;
        // The rows from each cell to the nearest wall of its column.
        let mut rows: Vec<u16> =
            self.cells.iter().map(|&cell| if cell == WALL { 0 } else { u16::MAX }).collect();
        for cell in width..rows.len() {
            rows[cell] = rows[cell].min(rows[cell - width].saturating_add(1));
        }
        for cell in (width..rows.len()).rev() {
            rows[cell - width] = rows[cell - width].min(rows[cell].saturating_add(1));
        }
        // The slack keeps 0.15 m from falling short of three cells of 0.05 m.
        let squared = (radius * radius + 1e-6) as u64;
        let covered = |rows: u64| squared.checked_sub(rows * rows).map_or(0, |rest| rest.isqrt() + 1);
        // How many cells such a wall covers to either side, its own column included.
        let reach: Vec<u64> = (0..self.height().into()).map(covered).collect();
        for (cells, rows) in self.cells.chunks_mut(width).zip(rows.chunks(width)) {
            let mut sweep = |left: u64, x: usize| {
                let left = left.max(reach.get(usize::from(rows[x])).copied().unwrap_or(0));
                if left > 0 {
                    cells[x] = WALL;
                }
                left.saturating_sub(1)
            };
            (0..width).fold(0, &mut sweep);
            (0..width).rev().fold(0, &mut sweep);
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::random_grid;
    use crate::util::random::Random;

    #[test]
    fn just_the_cells_within_the_radius_become_walls() {
        let random = &mut Random::new("inflate", &[]);
        for _ in 0..300 {
            let grid = random_grid(random, 14, 14, true);
            let (radius, mut grown) = (random.pick(&[0.0, 0.9, 1.0, 1.5, 2.1, 3.0, 5.0, 1e6]), grid.clone());
            grown.inflate(radius);
            for point in grid.points() {
                let mut spans =
                    grid.points().filter(|&wall| !grid.is_open(wall)).map(|wall| wall.span(point));
                let is_near = spans.any(|(dx, dy)| (dx * dx + dy * dy) as f64 <= radius * radius);
                assert_eq!(grown.weight(point), grid.weight(point).filter(|_| !is_near), "{radius}\n{grid}");
            }
        }
    }
}
