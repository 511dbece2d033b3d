//! The tile numbers of a layer, however they are packed.

use std::io::Read;

use base64::Engine;

use super::document::Data;
use crate::error::{Error, Result, bail};
use crate::format::marks::FLIP_BITS;
use crate::util::names::excerpt;
use crate::util::words::count;

impl Data {
    pub fn is_empty(&self) -> bool {
        match self {
            Self::Numbers(numbers) => numbers.is_empty(),
            Self::Base64(text) => text.trim().is_empty(),
        }
    }

    /// Exactly `cells` numbers, without their flips. No more than that is ever unpacked.
    pub fn tiles(self, compression: &str, cells: usize) -> Result<Vec<u32>> {
        let mut numbers = match self {
            Self::Numbers(numbers) => numbers,
            Self::Base64(text) => unpack(&text, compression, 4 * cells as u64 + 4)?,
        };
        if numbers.len() != cells {
            let fault = if numbers.len() < cells { "fewer" } else { "more" };
            bail!("it has {fault} tiles than its {} cells; save the map again in Tiled", count(cells));
        }
        numbers.iter_mut().for_each(|number| *number &= !FLIP_BITS);
        Ok(numbers)
    }
}

fn unpack(text: &str, compression: &str, most_bytes: u64) -> Result<Vec<u32>> {
    fn damaged(error: impl ToString) -> Error {
        Error::new(format!(
            "its tiles cannot be unpacked ({}); save the map again in Tiled",
            excerpt(&error.to_string())
        ))
    }
    let letters: Vec<u8> = text.bytes().filter(|letter| !letter.is_ascii_whitespace()).collect();
    let packed = base64::engine::general_purpose::STANDARD.decode(letters).map_err(damaged)?;
    let reader: Box<dyn Read> = match compression {
        "" => Box::new(&packed[..]),
        "zlib" => Box::new(flate2::read::ZlibDecoder::new(&packed[..])),
        "gzip" => Box::new(flate2::read::GzDecoder::new(&packed[..])),
        "zstd" => Box::new(ruzstd::decoding::StreamingDecoder::new(&packed[..]).map_err(damaged)?),
        other => {
            bail!("the compression `{}` is unknown; save it with zlib, gzip, zstd or none", excerpt(other))
        }
    };
    let mut bytes = Vec::new();
    reader.take(most_bytes).read_to_end(&mut bytes).map_err(damaged)?;
    Ok(bytes.as_chunks().0.iter().map(|&number| u32::from_le_bytes(number)).collect())
}
