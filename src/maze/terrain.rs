//! Patches of heavier floor, like swamp or forest.

use crate::grid::{Grid, HEAVIEST};
use crate::util::random::Random;

/// Each patch is a chain of overlapping discs of one weight. They cover about two fifths of the floor.
pub(super) fn spread(grid: &mut Grid, random: &mut Random) {
    let size = grid.size();
    let widest = (size.width.min(size.height) as i32 / 8).clamp(1, 8);
    for _ in 0..size.cells().div_ceil(12 * (widest * widest + widest) as usize) {
        let weight = random.between(2, HEAVIEST.into()) as u8;
        let mut centre = size.point(random.index(size.cells()));
        for _ in 0..4 {
            let radius = random.between((widest + 1) / 2, widest);
            for (dx, dy) in (-radius..=radius).flat_map(|dy| (-radius..=radius).map(move |dx| (dx, dy))) {
                if dx * dx + dy * dy <= radius * radius + radius / 2 && grid.is_open(centre.step((dx, dy))) {
                    grid.set(centre.step((dx, dy)), weight);
                }
            }
            centre = centre.step((random.between(-radius, radius), random.between(-radius, radius)));
        }
    }
}
