//! The cells that an object covers.

use crate::error::{Result, bail};
use crate::grid::{Point, Size};

/// An outline, measured in cells. One corner alone is a point.
pub(in crate::format) struct Shape(pub Vec<(f64, f64)>);

impl Shape {
    pub fn rectangle((x, y): (f64, f64), (width, height): (f64, f64)) -> Self {
        Self(vec![(x, y), (x + width, y), (x + width, y + height), (x, y + height)])
    }

    /// The one that fits the rectangle from 0,0.
    pub fn ellipse((width, height): (f64, f64)) -> Self {
        let angles = (0..64).map(|step| (f64::from(step) * std::f64::consts::TAU / 64.0).sin_cos());
        Self(angles.map(|(sin, cos)| ((1.0 + cos) * width / 2.0, (1.0 + sin) * height / 2.0)).collect())
    }

    fn extent(&self, axis: impl Fn(&(f64, f64)) -> f64) -> (f64, f64) {
        self.0.iter().map(axis).fold((f64::MAX, f64::MIN), |(low, high), at| (low.min(at), high.max(at)))
    }

    pub(super) fn middle(&self) -> Point {
        let middle = |(low, high): (f64, f64)| low.midpoint(high).floor() as i32;
        Point::new(middle(self.extent(|corner| corner.0)), middle(self.extent(|corner| corner.1)))
    }

    /// Those whose centres it holds. `budget` is the work that all shapes together may take.
    pub(super) fn cells(&self, size: Size, budget: &mut u64) -> Result<Vec<u32>> {
        let centres = |(low, high): (f64, f64), side: u32| {
            let next = |at: f64| ((at - 0.5).ceil() as u32).min(side);
            next(low)..next(high)
        };
        let mut cells = Vec::new();
        for y in centres(self.extent(|corner| corner.1), size.height) {
            let (level, before) = (f64::from(y) + 0.5, cells.len());
            let sides = self.0.iter().zip(self.0.iter().cycle().skip(1));
            let mut crossings: Vec<f64> = sides
                .filter(|(a, b)| (a.1 <= level) != (b.1 <= level))
                .map(|(a, b)| a.0 + (level - a.1) / (b.1 - a.1) * (b.0 - a.0))
                .collect();
            crossings.sort_by(f64::total_cmp);
            for &[left, right] in crossings.as_chunks().0 {
                cells.extend(centres((left, right), size.width).map(|x| y * size.width + x));
            }
            let Some(left) = budget.checked_sub((8 * self.0.len() + cells.len() - before) as u64) else {
                bail!("the objects cover the map too many times over; paint the walls as tiles")
            };
            *budget = left;
        }
        Ok(cells)
    }
}
