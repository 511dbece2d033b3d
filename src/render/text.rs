//! Measuring text and fitting it to a width. Users' text passes through here, and comes out printable.

use std::sync::LazyLock;

use ab_glyph::{Font, FontRef, Glyph, OutlinedGlyph, ScaleFont};

use crate::util::names::printable;
use crate::util::words::wrap_by;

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

pub(super) fn text_width(text: &str, size: f64) -> f64 {
    lay_out(text, size).1.into()
}

pub(super) fn outlines(text: &str, size: f64) -> (impl Iterator<Item = OutlinedGlyph>, f64) {
    let (glyphs, width) = lay_out(text, size);
    (glyphs.into_iter().filter_map(|glyph| FONT.outline_glyph(glyph)), width.into())
}

pub(super) fn wrapped(text: &str, size: f64, width: f64) -> Vec<String> {
    let lines = wrap_by(text, |line| text_width(line, size) <= width);
    lines.iter().map(|line| shortened(line, size, width)).collect()
}

/// `text`, with its middle cut out if it is too wide: names tend to differ at their ends.
pub(super) fn shortened(text: &str, size: f64, width: f64) -> String {
    let letters: Vec<char> = text.chars().map(printable).collect();
    let cut =
        |kept: usize| letters[..kept].iter().chain(&['…']).chain(&letters[letters.len() - kept..]).collect();
    let shorter = (0..(letters.len() / 2).min(60)).rev().map(cut);
    [String::from_iter(&letters)]
        .into_iter()
        .chain(shorter)
        .find(|text| text_width(text, size) <= width)
        .unwrap_or_default()
}
