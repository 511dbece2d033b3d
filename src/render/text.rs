//! Measuring text and painting it on pixels. plotters' own bitmap text drops each glyph's side bearing, which
//! spaces the letters unevenly.

use std::sync::LazyLock;

use ab_glyph::{Font, FontRef, Glyph, ScaleFont};
use image::RgbImage;

use super::scene::{Anchor, Xy};
use crate::util::colour::Colour;

static FONT: LazyLock<FontRef> =
    LazyLock::new(|| FontRef::try_from_slice(dejavu::sans::regular()).expect("the built-in font is valid"));

/// The glyphs along a baseline at 0, and their width.
fn lay_out(text: &str, size: f64) -> (Vec<Glyph>, f32) {
    let font =
        FONT.as_scaled(size as f32 * FONT.height_unscaled() / FONT.units_per_em().expect("DejaVu has an em"));
    let (mut glyphs, mut x) = (Vec::<Glyph>::new(), 0.0);
    for letter in text.chars() {
        let mut glyph = font.scaled_glyph(letter);
        glyph.position.x = x + glyphs.last().map_or(0.0, |last| font.kern(last.id, glyph.id));
        x = glyph.position.x + font.h_advance(glyph.id);
        glyphs.push(glyph);
    }
    (glyphs, x)
}

pub(crate) fn text_width(text: &str, size: f64) -> f64 {
    lay_out(text, size).1.into()
}

pub(super) fn paint(image: &mut RgbImage, (x, y): Xy, text: &str, size: f64, anchor: Anchor, colour: Colour) {
    let (glyphs, width) = lay_out(text, size);
    let back = match anchor {
        Anchor::Left => 0.0,
        Anchor::Centre | Anchor::Upright => width / 2.0,
        Anchor::Right => width,
    };
    for outline in glyphs.into_iter().filter_map(|glyph| FONT.outline_glyph(glyph)) {
        let corner = outline.px_bounds().min;
        outline.draw(|column, row, cover| {
            let along = f64::from(corner.x + column as f32 - back.round());
            let down = f64::from(corner.y + row as f32) + (size * 0.3).round();
            let (x, y) =
                if anchor == Anchor::Upright { (x + down, y - along) } else { (x + along, y + down) };
            if let Some(pixel) = image.get_pixel_mut_checked(x as i32 as u32, y as i32 as u32) {
                pixel.0 = Colour::from_rgb(pixel.0).blend(colour, cover.min(1.0).into()).rgb();
            }
        });
    }
}

pub(crate) fn wrapped(text: &str, size: f64, width: f64) -> Vec<String> {
    crate::util::words::wrap_by(text, |line| text_width(line, size) <= width)
}

/// `text`, with its middle cut out if it is too wide: names tend to differ at their ends.
pub(crate) fn shortened(text: &str, size: f64, width: f64) -> String {
    let letters: Vec<char> = text.chars().collect();
    let cut =
        |kept: usize| letters[..kept].iter().chain(&['…']).chain(&letters[letters.len() - kept..]).collect();
    let shorter = (0..(letters.len() / 2).min(60)).rev().map(cut);
    [text.to_owned()]
        .into_iter()
        .chain(shorter)
        .find(|text| text_width(text, size) <= width)
        .unwrap_or_default()
}
