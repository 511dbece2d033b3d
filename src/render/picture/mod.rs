//! A replay as a picture or an animated GIF.

mod animation;
mod colours;
mod gif;
mod layout;
mod panel;
mod still;

use std::path::Path;

pub(crate) use colours::ground_colour;

use crate::error::{InFile, Result, bail};
use crate::format::extension;
use crate::replay::{Recording, Replay};
use crate::util::files::write_file;

const MOST_BYTES: usize = 10_000_000;
/// Blocks along a side of one of four panels. More panels share the same area.
const STILL_SIDE: u32 = 1024;
const ANIMATION_SIDE: u32 = 512;
const LEAST_SIDE: u32 = 32;

pub(crate) fn image_extension(path: &Path) -> Result<String> {
    match extension(path) {
        known if ["svg", "png", "gif"].contains(&known.as_str()) => Ok(known),
        _ => bail!("{}: a picture's name must end in .svg, .png or .gif", path.display()),
    }
}

pub(crate) fn save_image(recording: &Recording, title: &str, path: &Path) -> Result<()> {
    let (encode, side): (Encode, u32) = match image_extension(path)?.as_str() {
        "svg" => (still::svg, STILL_SIDE),
        "png" => (still::png, STILL_SIDE),
        _ => (animation::gif, ANIMATION_SIDE),
    };
    let side = f64::from(side) * (4.0 / recording.traces.len().max(4) as f64).sqrt();
    let bytes = within(MOST_BYTES, side as u32, |side| encode(&Replay::new(recording, (side, side)), title));
    write_file(path, bytes.in_file(path)?)
}

type Encode = fn(&Replay, &str) -> Result<Vec<u8>>;

/// How well a picture compresses is known only afterwards, so one that is too large is made again, coarser.
fn within(most_bytes: usize, mut side: u32, encode: impl Fn(u32) -> Result<Vec<u8>>) -> Result<Vec<u8>> {
    loop {
        match encode(side)? {
            bytes if bytes.len() <= most_bytes => return Ok(bytes),
            _ if side > LEAST_SIDE => side /= 2,
            _ => bail!("the picture would pass {} MB; choose fewer --algorithms", most_bytes / 1_000_000),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_picture_is_coarsened_until_it_fits_or_else_refused() {
        let encode = |side: u32| Ok(vec![0; (side * side) as usize]);
        assert_eq!(within(100_000, 1024, encode).unwrap().len(), 256 * 256);
        assert!(within(1000, 1024, encode).is_err());
    }
}
