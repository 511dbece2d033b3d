//! The few colours that mark something in a maze, and the dots that they make.

use crate::grid::{Point, Size, Window};
use crate::util::names::named;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Hue {
    Red,
    Green,
    Blue,
    Yellow,
}

named!(Hue, "colour", { Red => "red", Green => "green", Blue => "blue", Yellow => "yellow" });

impl Hue {
    pub fn of([red, green, blue, alpha]: [u8; 4]) -> Option<Self> {
        let [red, green, blue] = [red, green, blue].map(i32::from);
        Some(match () {
            _ if alpha < 128 => return None,
            _ if red.min(green) >= blue + 90 && (red - green).abs() < 70 => Self::Yellow,
            _ if red >= green.max(blue) + 80 => Self::Red,
            _ if green >= red + 60 && green >= blue + 40 => Self::Green,
            _ if blue >= red + 80 && blue >= green + 30 => Self::Blue,
            _ => return None,
        })
    }

    /// The middle of its pixels, if they are one small spot.
    pub fn dot(self, size: Size, hues: &[Option<Self>]) -> Option<Point> {
        let pixels = || size.points().zip(hues).filter(|pixel| *pixel.1 == Some(self)).map(|pixel| pixel.0);
        let Window { corner, size: spot } = Window::around(pixels())?;
        let (short, long) = (spot.width.min(spot.height), spot.width.max(spot.height));
        let is_small = long == 1 || 4 * long <= size.width.max(size.height);
        let middle = corner.step(((spot.width as i32 - 1) / 2, (spot.height as i32 - 1) / 2));
        let is_dot = is_small && long <= 3 * short && 4 * pixels().count() > spot.cells();
        pixels().min_by_key(|pixel| pixel.manhattan(middle)).filter(|_| is_dot)
    }
}
