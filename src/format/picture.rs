//! PNG and PGM pictures: a pixel is a cell, and dark is wall.

use std::io::Cursor;

use image::{DynamicImage, GrayImage, ImageDecoder, ImageFormat, ImageReader};

use super::{Map, MapOptions};
use crate::error::{Error, Result, bail};
use crate::grid::{FLOOR, Grid, Size, WALL};
use crate::util::words::counted;

const MIDDLE: u8 = 128;

/// The format that `bytes` begin as, if they are a picture.
pub(super) fn format_of(bytes: &[u8]) -> Option<ImageFormat> {
    image::guess_format(bytes).ok().filter(|format| {
        matches!(format, ImageFormat::Png | ImageFormat::Pnm | ImageFormat::Jpeg | ImageFormat::Gif)
    })
}

pub(super) fn parse(bytes: &[u8], format: ImageFormat, options: &MapOptions) -> Result<Map> {
    if !matches!(format, ImageFormat::Png | ImageFormat::Pnm) {
        bail!("only PNG and PGM pictures are read; save it as PNG");
    }
    let damaged = |error| {
        Error::new(format!(
            "the picture cannot be read ({error}); save it again, with at most 32,768 pixels a side"
        ))
    };
    let decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder().map_err(damaged)?;
    let size = Size::new(decoder.dimensions().0.into(), decoder.dimensions().1.into())?;
    let pixels = DynamicImage::from_decoder(decoder).map_err(damaged)?.into_luma_alpha8();
    let pixels = pixels.as_chunks().0;
    let is_inverted = options.wall.as_deref() == Some("light");
    // What is transparent shows paper of the floor's colour.
    let paper = if is_inverted { 0 } else { 255 };
    let on_paper = |pixel: &[u8; 2]| {
        let [grey, alpha] = pixel.map(u16::from);
        ((grey * alpha + paper * (255 - alpha)) / 255) as u8
    };
    let greys: Vec<u8> = pixels.iter().map(on_paper).collect();

    let (darkest, lightest) =
        greys.iter().fold((255, 0), |(low, high), &grey| (grey.min(low), grey.max(high)));
    if darkest == lightest && pixels.iter().any(|pixel| pixel[1] != pixels[0][1]) {
        let ink = if is_inverted { "dark" } else { "light" };
        bail!(
            "all that is drawn on its transparent ground is {ink}; if that is the walls, pass --wall {ink}"
        );
    }
    if options.threshold.is_none() && darkest != lightest && (darkest < MIDDLE) == (lightest < MIDDLE) {
        bail!(
            "its greys run only from {darkest} to {lightest} of 255, so which are dark is unclear; pass --threshold {}",
            darkest.midpoint(lightest) + 1
        );
    }
    let threshold = options.threshold.unwrap_or(MIDDLE);
    let between = greys.iter().filter(|&&grey| grey != darkest && grey != lightest).count();
    let between = if between > 0 {
        format!("; {} of a colour in between", counted(between, "pixel"))
    } else {
        String::new()
    };
    let side = if is_inverted { "at least as light as" } else { "darker than" };
    let reading = format!(
        "a picture, where each pixel {side} {threshold} of 255 is wall (see --wall and --threshold){between}"
    );
    let cells = greys.into_iter().map(|grey| if (grey < threshold) != is_inverted { WALL } else { FLOOR });
    Ok(Map { reading, ..Grid::from_cells(size, cells.collect()).into() })
}

pub(super) fn write(grid: &Grid, format: ImageFormat) -> Result<Vec<u8>> {
    let greys = grid.cells().iter().map(|&cell| if cell == WALL { 0 } else { 255 });
    if format == ImageFormat::Pnm {
        return Ok(format!("P5\n{} {}\n255\n", grid.width(), grid.height()).bytes().chain(greys).collect());
    }
    let mut bytes = Cursor::new(Vec::new());
    let picture =
        GrayImage::from_vec(grid.width(), grid.height(), greys.collect()).expect("a pixel for each cell");
    picture.write_to(&mut bytes, format).map_err(Error::new)?;
    Ok(bytes.into_inner())
}
