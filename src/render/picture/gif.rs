//! A GIF with one palette, whose frames hold only the pixels that changed. `image` can write only whole frames.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::ops::Range;

use gif::{DisposalMethod, Encoder, Frame, Repeat};
use image::RgbImage;
use rayon::prelude::*;

use crate::error::{Error, Result, bail};

type Rgb = [u8; 3];

/// The palette's last place, for a pixel that stays as it was.
const UNCHANGED: u8 = u8::MAX;
/// Frames are compared this many pixels at a time.
const CHUNK: usize = 64;

pub(super) struct Gif {
    width: u16,
    height: u16,
    last: Option<RgbImage>,
    /// What each frame changes, and its delay.
    frames: Vec<(Vec<Run>, u16)>,
}

/// Pixels that take one colour, counted row by row from the top left.
struct Run {
    pixels: Range<usize>,
    colour: Rgb,
}

impl Gif {
    pub fn new((width, height): (u32, u32)) -> Result<Self> {
        let (Ok(width), Ok(height)) = (width.try_into(), height.try_into()) else {
            bail!("the picture is too tall for a GIF; choose fewer --algorithms");
        };
        Ok(Self { width, height, last: None, frames: Vec::new() })
    }

    /// `delay` is in hundredths of a second.
    pub fn add(&mut self, image: RgbImage, delay: u16) {
        self.frames.push((changes(self.last.as_ref(), &image), delay));
        self.last = Some(image);
    }

    pub fn encode(&self) -> Result<Vec<u8>> {
        let colours = self.colours();
        let mut palette = colours[..colours.len().min(UNCHANGED.into())].to_vec();
        let places = colours.iter().map(|&colour| (colour, nearest(&palette, colour))).collect();
        let frames: Vec<Frame> =
            self.frames.par_iter().map(|(runs, delay)| self.frame(runs, *delay, &places)).collect();
        palette.resize(usize::from(UNCHANGED) + 1, Rgb::default());
        let write = || {
            let mut encoder = Encoder::new(Vec::new(), self.width, self.height, palette.as_flattened())?;
            encoder.set_repeat(Repeat::Infinite)?;
            frames.iter().try_for_each(|frame| encoder.write_lzw_pre_encoded_frame(frame))?;
            encoder.into_inner()
        };
        write().map_err(Error::new)
    }

    /// The commonest first.
    fn colours(&self) -> Vec<Rgb> {
        let mut counts = HashMap::<Rgb, usize>::new();
        for Run { pixels, colour } in self.frames.iter().flat_map(|frame| &frame.0) {
            *counts.entry(*colour).or_default() += pixels.len();
        }
        let mut counts = Vec::from_iter(counts);
        counts.sort_by_key(|&(colour, count)| (Reverse(count), colour));
        counts.into_iter().map(|(colour, _)| colour).collect()
    }

    /// The rows from the first change to the last.
    fn frame(&self, runs: &[Run], delay: u16, places: &HashMap<Rgb, u8>) -> Frame<'static> {
        let width = usize::from(self.width);
        let top = runs.first().map_or(0, |run| run.pixels.start / width);
        let height = runs.last().map_or(1, |run| run.pixels.end.div_ceil(width)) - top;
        let mut pixels = vec![UNCHANGED; width * height];
        for run in runs {
            pixels[run.pixels.start - top * width..][..run.pixels.len()].fill(places[&run.colour]);
        }
        let mut frame = Frame::from_indexed_pixels(self.width, height as u16, pixels, Some(UNCHANGED));
        (frame.top, frame.delay, frame.dispose) = (top as u16, delay, DisposalMethod::Keep);
        frame.make_lzw_pre_encoded();
        frame
    }
}

fn changes(before: Option<&RgbImage>, after: &RgbImage) -> Vec<Run> {
    let (before, after) = (before.map(|image| image.as_chunks().0), after.as_chunks::<3>().0);
    let mut runs: Vec<Run> = Vec::new();
    for start in (0..after.len()).step_by(CHUNK) {
        let chunk = start..after.len().min(start + CHUNK);
        if before.is_some_and(|before: &[Rgb]| before[chunk.clone()] == after[chunk.clone()]) {
            continue;
        }
        for place in chunk.filter(|&place| before.is_none_or(|before| before[place] != after[place])) {
            match runs.last_mut() {
                Some(run) if run.pixels.end == place && run.colour == after[place] => run.pixels.end += 1,
                _ => runs.push(Run { pixels: place..place + 1, colour: after[place] }),
            }
        }
    }
    runs
}

fn nearest(palette: &[Rgb], colour: Rgb) -> u8 {
    let distance =
        |other: Rgb| (0..3).map(|at| u32::from(other[at].abs_diff(colour[at])).pow(2)).sum::<u32>();
    (0..palette.len()).min_by_key(|&place| distance(palette[place])).unwrap_or(0) as u8
}
