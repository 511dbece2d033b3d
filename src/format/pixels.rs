//! Telling a picture from text, and decoding it within the limits.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader};

use crate::error::{Error, Result, bail};
use crate::grid::Size;

/// A title may begin as some formats do: `P1 level one`, or `BMX track`.
fn format_of(bytes: &[u8]) -> Option<ImageFormat> {
    image::guess_format(bytes).ok().filter(|format| match format {
        ImageFormat::Png | ImageFormat::Jpeg | ImageFormat::Gif => true,
        ImageFormat::Bmp => bytes.iter().take(18).any(|&byte| byte == 0),
        ImageFormat::Pnm => {
            let lines = bytes[2..].split(|byte| b"\r\n".contains(byte));
            let uncommented = lines.filter_map(|line| line.split(|&byte| byte == b'#').next());
            let words = uncommented
                .flat_map(|line| line.split(u8::is_ascii_whitespace))
                .filter(|word| !word.is_empty());
            let sides = words.take(2).filter(|word| {
                word.iter().all(u8::is_ascii_digit) && word.iter().any(|&digit| digit != b'0')
            });
            sides.count() == 2 || bytes.starts_with(b"P7\nWIDTH")
        }
        _ => false,
    })
}

pub(super) fn is_picture(bytes: &[u8]) -> bool {
    format_of(bytes).is_some()
}

/// Of an animation, the first frame.
pub(super) fn decode(bytes: &[u8]) -> Result<(Size, DynamicImage)> {
    let Some(format) = format_of(bytes) else {
        bail!("it is not a PNG, PGM, BMP, GIF or JPEG picture; save it as PNG")
    };
    let damaged = |error| {
        Error::new(format!(
            "the picture cannot be read ({error}); save it again, with at most 32,768 pixels a side"
        ))
    };
    let mut decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder().map_err(damaged)?;
    Size::new(decoder.dimensions().0.into(), decoder.dimensions().1.into())?;
    // A photograph says which way up it is shown.
    let turn = decoder.orientation().ok().filter(|_| format == ImageFormat::Jpeg);
    let mut picture = DynamicImage::from_decoder(decoder).map_err(damaged)?;
    turn.into_iter().for_each(|turn| picture.apply_orientation(turn));
    Ok((Size { width: picture.width(), height: picture.height() }, picture))
}
