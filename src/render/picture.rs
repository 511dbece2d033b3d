//! A replay as a picture or an animated GIF.

use std::path::Path;

use image::codecs::gif::{GifEncoder, Repeat};
use image::{Delay, DynamicImage, Frame};
use plotters::prelude::*;
use rayon::prelude::*;

use super::figure::{Figure, Heading, MARGIN, Page, Render};
use super::style::{Area, Drawn, Xy, at, centred, fill, font, px, stroke};
use super::text::shortened;
use crate::error::{InFile, Result, bail};
use crate::format::extension;
use crate::grid::{FLOOR, HEAVIEST, Point, WALL};
use crate::replay::{Recording, Replay, Track, jumps};
use crate::util::colour::Colour;

const MOST_BLOCKS: (u32, u32) = (1024, 1024);
const PANEL: f64 = 414.0;
const GAP: f64 = 24.0;
const CAPTION: f64 = 58.0;

pub(crate) struct Colours {
    pub wall: Colour,
    pub swamp: Colour,
    pub jump: Colour,
}

pub(crate) const COLOURS: Colours =
    Colours { wall: Colour(0x3d444d), swamp: Colour(0x8a7248), jump: Colour(0x9e0020) };

pub(crate) fn ground_colour(cell: u8) -> Colour {
    match cell {
        WALL => COLOURS.wall,
        FLOOR => Colour::TRACK,
        weight => Colour::TRACK.blend(COLOURS.swamp, f64::from(weight) / f64::from(HEAVIEST + 1)),
    }
}

pub(crate) fn explored_colour(cell: u8, algorithm: Colour) -> Colour {
    ground_colour(cell).blend(algorithm, 0.28)
}

pub(crate) fn image_extension(path: &Path) -> Result<String> {
    match extension(path) {
        known if ["svg", "png", "gif"].contains(&known.as_str()) => Ok(known),
        _ => bail!("{}: a picture's name must end in .svg, .png or .gif", path.display()),
    }
}

pub(crate) fn save_image(recording: &Recording, title: &str, path: &Path) -> Result<()> {
    let replay = Replay::new(recording, MOST_BLOCKS);
    let picture = Picture::new(&replay, title, replay.last_frame);
    match image_extension(path)?.as_str() {
        "svg" => picture.save_svg(picture.width(), path),
        "png" => picture.save_png(picture.width(), path),
        _ => save_gif(&replay, title, path),
    }
}

fn save_gif(replay: &Replay, title: &str, path: &Path) -> Result<()> {
    let mut gif = Vec::new();
    let mut encoder = GifEncoder::new_with_speed(&mut gif, 20);
    encoder.set_repeat(Repeat::Infinite).in_file(path)?;
    let render = |&frame: &usize| {
        let picture = Picture::new(replay, title, frame);
        let pixels = DynamicImage::from(picture.bitmap(picture.width(), 1)?).into_rgba8();
        let milliseconds = if frame == replay.last_frame { 3000 } else { 90 };
        Ok(Frame::from_parts(pixels, 0, 0, Delay::from_numer_denom_ms(milliseconds, 1)))
    };
    for frames in (0..=replay.last_frame).collect::<Vec<_>>().chunks(8) {
        encoder.encode_frames(frames.par_iter().map(render).collect::<Result<Vec<_>>>()?).in_file(path)?;
    }
    drop(encoder);
    std::fs::write(path, gif).in_file(path)
}

struct Picture<'a> {
    replay: &'a Replay<'a>,
    frame: usize,
    heading: Heading,
    /// Of a block, in pixels.
    side: f64,
    /// From one panel to the next.
    pitch: Xy,
    across: usize,
}

impl<'a> Picture<'a> {
    fn new(replay: &'a Replay, title: &str, frame: usize) -> Self {
        let (columns, rows) = (f64::from(replay.blocks.width), f64::from(replay.blocks.height));
        let side = (PANEL / columns.max(rows)).round().clamp(1.0, 44.0);
        let pitch = (columns * side).max(200.0) + GAP;
        let across = ((2.2 * (PANEL + GAP) / pitch) as usize).max(2).min(replay.tracks.len());
        let across = replay.tracks.len().div_ceil(replay.tracks.len().div_ceil(across));
        let mut note = vec!["Tinted cells were expanded. A thick line is the path.".to_owned()];
        note.extend(
            replay
                .tracks
                .iter()
                .any(|track| jumps(track.route).next().is_some())
                .then(|| "A thin red line is a teleport.".into()),
        );
        note.extend(replay.recording.grid.has_terrain().then(|| "Darker brown is heavier floor.".into()));
        note.extend(replay.notes());
        let heading = Heading { title: title.into(), subtitle: replay.subtitle(), note: note.join(" ") };
        Self { replay, frame, heading, side, pitch: (pitch, CAPTION + rows * side + 12.0), across }
    }

    fn width(&self) -> f64 {
        (self.across as f64 * self.pitch.0 - GAP).max(460.0) + 2.0 * MARGIN
    }
}

impl Figure for Picture<'_> {
    fn heading(&self) -> &Heading {
        &self.heading
    }

    fn draw<B: DrawingBackend>(&self, page: &mut Page<B>) -> Drawn<B> {
        let Self { replay, frame, pitch, across, .. } = *self;
        let rows = replay.tracks.len().div_ceil(across);
        let size = (across as f64 * pitch.0, rows as f64 * pitch.1);
        let panels = page.take(size.1).shrink((0, 0), at(size)).split_evenly((rows, across));
        for (panel, track) in panels.iter().zip(&replay.tracks) {
            let [verdict, work] = replay.caption_at(track, frame);
            for (y, text, size, colour) in [
                (10.0, &track.trace.name, 15.0, Colour::INK),
                (29.0, &verdict, 12.5, Colour::INK),
                (45.0, &work, 12.5, Colour::MUTED),
            ] {
                panel.draw_text(&shortened(text, size, pitch.0 - 8.0), &font(size, colour), at((0.0, y)))?;
            }
            draw_panel(&panel.margin(px(CAPTION), 0, 0, 0), replay, track, frame, self.side)?;
        }
        Ok(())
    }
}

fn draw_panel<B: DrawingBackend>(
    area: &Area<B>,
    replay: &Replay,
    track: &Track,
    frame: usize,
    side: f64,
) -> Drawn<B> {
    let width = replay.blocks.width as usize;
    let corner = |x: usize, y: usize| at((x as f64 * side, y as f64 * side));
    area.draw(&Rectangle::new(
        [(0, 0), corner(width, replay.blocks.height as usize)],
        fill(ground_colour(FLOOR)),
    ))?;
    let colour = |(&cell, &at): (&u8, &u8)| {
        if usize::from(at) <= frame { explored_colour(cell, track.colour) } else { ground_colour(cell) }
    };
    let colours: Vec<Colour> = replay.ground.iter().zip(&track.explored_at).map(colour).collect();
    for (y, row) in colours.chunks(width).enumerate() {
        let mut x = 0;
        for run in row.chunk_by(|a, b| a == b) {
            if run[0] != ground_colour(FLOOR) {
                area.draw(&Rectangle::new([corner(x, y), corner(x + run.len(), y + 1)], fill(run[0])))?;
            }
            x += run.len();
        }
    }

    let cell = side / f64::from(replay.scale);
    let centre = |point: Point| at(((f64::from(point.x) + 0.5) * cell, (f64::from(point.y) + 0.5) * cell));
    let disc = |point, radius, colour| area.draw(&Circle::new(centre(point), px(radius), fill(colour)));
    let (walked, thickness) = (replay.walked(track, frame), (cell * 0.3).clamp(2.0, 5.0));
    let trail = |points: &[Point]| {
        let path: Vec<_> = turns(points).map(centre).collect();
        area.draw(&PathElement::new(path, stroke(thickness, track.colour)))?;
        points
            .first()
            .into_iter()
            .chain(points.last())
            .try_for_each(|&end| disc(end, thickness / 2.0, track.colour))
    };
    let mut first = 0;
    for (place, [from, to]) in jumps(walked) {
        let thin = stroke(if cell > 20.0 { 1.5 } else { 0.5 }, COLOURS.jump);
        area.draw(&PathElement::new([centre(*from), centre(*to)], thin))?;
        trail(&walked[first..=place])?;
        first = place + 1;
    }
    trail(&walked[first..])?;
    let radius = (cell * 0.32).max(7.0);
    for (end, letter) in [(replay.recording.query.start, "S"), (replay.recording.query.goal, "G")] {
        disc(end, radius + 1.0, Colour::INK)?;
        disc(end, radius, Colour::WHITE)?;
        area.draw_text(letter, &centred(font(radius * 1.4, Colour::INK)), centre(end))?;
    }
    if let Some(&walker) = walked.last().filter(|_| walked.len() < track.route.len()) {
        disc(walker, radius * 0.75 + 1.5, Colour::WHITE)?;
        disc(walker, radius * 0.75, Colour::INK)?;
    }
    Ok(())
}

/// The ends of a path and the cells where it turns.
fn turns(path: &[Point]) -> impl Iterator<Item = Point> {
    let bends = path.array_windows().filter(|[a, b, c]| (b.x - a.x, b.y - a.y) != (c.x - b.x, c.y - b.y));
    path.first().into_iter().chain(bends.map(|[_, turn, _]| turn)).chain(path.last()).copied()
}
