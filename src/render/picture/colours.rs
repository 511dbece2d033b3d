//! The colours of a replay, in pictures and on pages.

use crate::grid::{FLOOR, HEAVIEST, WALL};
use crate::replay::Block;
use crate::util::colour::Colour;

pub(crate) struct Colours {
    pub wall: Colour,
    pub swamp: Colour,
    pub jump: Colour,
}

pub(crate) const COLOURS: Colours =
    Colours { wall: Colour(0x3d444d), swamp: Colour(0x8a7248), jump: Colour(0x9e0020) };

pub(crate) fn ground_colour(block: Block) -> Colour {
    walled(floor_colour(block.weight), block)
}

pub(crate) fn explored_colour(block: Block, algorithm: Colour) -> Colour {
    // Some of an explored block is floor, however far its walls were rounded up.
    let block = Block { shade: block.shade.min(Block::SOLID - 1), ..block };
    walled(floor_colour(block.weight).blend(algorithm, 0.28), block)
}

fn floor_colour(weight: u8) -> Colour {
    match weight {
        WALL | FLOOR => Colour::TRACK,
        weight => Colour::TRACK.blend(COLOURS.swamp, f64::from(weight) / f64::from(HEAVIEST + 1)),
    }
}

fn walled(floor: Colour, block: Block) -> Colour {
    floor.blend(COLOURS.wall, f64::from(block.shade) / f64::from(Block::SOLID))
}
