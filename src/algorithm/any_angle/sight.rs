//! Line of sight: whether one segment is legal. It follows the segment from door to door, in integers.

use super::half_point::HalfPoint;
use super::rectangles::{DOWN, Rectangles};

/// Both spots must be grid points, or both centres.
pub(super) fn is_in_sight(floor: &Rectangles, one: HalfPoint, other: HalfPoint) -> bool {
    let (from, to) = if (one.y, one.x) < (other.y, other.x) { (one, other) } else { (other, one) };
    let is_clear =
        if from.y == to.y { is_clear_across(floor, from, to) } else { is_clear_down(floor, from, to) };
    is_clear && !floor.is_shut_in(to)
}

fn is_clear_down(floor: &Rectangles, from: HalfPoint, to: HalfPoint) -> bool {
    let Some(mut rectangle) = floor.first(from, DOWN) else { return false };
    let (width, height) = (i64::from(to.x - from.x), i64::from(to.y - from.y));
    // Offsets from `from` are multiplied by the height, so that the crossing is whole.
    let offset = |x: i32| i64::from(x - from.x) * height;
    while floor.rectangle(rectangle).bottom < to.y {
        let crossing = i64::from(floor.rectangle(rectangle).bottom - from.y) * width;
        match floor.doors(rectangle, DOWN).iter().find(|door| crossing <= offset(door.right)) {
            Some(door) if offset(door.left) <= crossing => rectangle = door.leads_to[DOWN],
            _ => return false,
        }
    }
    (floor.rectangle(rectangle).left..=floor.rectangle(rectangle).right).contains(&to.x)
}

/// Along a grid line, floor on either side will do.
fn is_clear_across(floor: &Rectangles, from: HalfPoint, to: HalfPoint) -> bool {
    // The rectangle in which the line runs on from `x`: it must have begun before, unless the line begins there too.
    let reach = |x: i32, row: i32| match floor.number_at(x / 2, row).map(|number| floor.rectangle(number)) {
        Some(rectangle) if x == from.x || rectangle.left < x => rectangle.right,
        _ => x,
    };
    let ([lower, upper], mut x) = (from.rows(), from.x);
    while x < to.x {
        let further = reach(x, lower).max(reach(x, upper));
        if further == x {
            return false;
        }
        x = further;
    }
    true
}
