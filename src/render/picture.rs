//! A replay as a picture or an animated GIF.

use std::path::Path;

use image::codecs::gif::{GifEncoder, Repeat};
use image::{Delay, DynamicImage, Frame};
use rayon::prelude::*;

use super::scene::{Anchor, Heading, Scene, Xy};
use super::text::shortened;
use crate::error::{InFile, Result, bail};
use crate::format::extension;
use crate::grid::{FLOOR, HEAVIEST, Point, WALL};
use crate::replay::{Recording, Replay, Track, jumps};
use crate::util::colour::Colour;

const MOST_BLOCKS: (u32, u32) = (1024, 1024);
const PANEL: f64 = 414.0;
const GAP: f64 = 24.0;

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
    match image_extension(path)?.as_str() {
        "svg" => scene(&replay, title, replay.last_frame).save_svg(path),
        "png" => scene(&replay, title, replay.last_frame).save_png(path),
        _ => save_gif(&replay, title, path),
    }
}

fn save_gif(replay: &Replay, title: &str, path: &Path) -> Result<()> {
    let mut gif = Vec::new();
    let mut encoder = GifEncoder::new_with_speed(&mut gif, 20);
    encoder.set_repeat(Repeat::Infinite).in_file(path)?;
    let render = |&frame: &usize| {
        let pixels = DynamicImage::from(scene(replay, title, frame).bitmap(1)?).into_rgba8();
        let milliseconds = if frame == replay.last_frame { 3000 } else { 90 };
        Ok(Frame::from_parts(pixels, 0, 0, Delay::from_numer_denom_ms(milliseconds, 1)))
    };
    for frames in (0..=replay.last_frame).collect::<Vec<_>>().chunks(8) {
        encoder.encode_frames(frames.par_iter().map(render).collect::<Result<Vec<_>>>()?).in_file(path)?;
    }
    drop(encoder);
    std::fs::write(path, gif).in_file(path)
}

fn scene(replay: &Replay, title: &str, frame: usize) -> Scene {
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
    Scene::titled(&heading, (across as f64 * pitch - GAP).max(460.0) + 2.0 * Scene::MARGIN, |scene| {
        for tracks in replay.tracks.chunks(across) {
            let top = scene.height.round();
            for (place, track) in tracks.iter().enumerate() {
                let left = Scene::MARGIN + place as f64 * pitch;
                let [verdict, work] = replay.caption_at(track, frame);
                for (down, text, size, colour) in [
                    (10.0, &track.trace.name, 15.0, Colour::INK),
                    (29.0, &verdict, 12.5, Colour::INK),
                    (45.0, &work, 12.5, Colour::MUTED),
                ] {
                    scene.text(
                        (left, top + down),
                        &shortened(text, size, pitch - 8.0),
                        size,
                        Anchor::Left,
                        colour,
                    );
                }
                draw_panel(scene, replay, track, frame, (left, top + 58.0), side);
            }
            scene.height = top + 58.0 + rows * side + 12.0;
        }
    })
}

fn draw_panel(scene: &mut Scene, replay: &Replay, track: &Track, frame: usize, (left, top): Xy, side: f64) {
    let width = replay.blocks.width as usize;
    let extent = (width as f64 * side, f64::from(replay.blocks.height) * side);
    scene.rectangle((left, top), extent, ground_colour(FLOOR));
    let colour = |(&cell, &at): (&u8, &u8)| {
        if usize::from(at) <= frame { explored_colour(cell, track.colour) } else { ground_colour(cell) }
    };
    let colours: Vec<Colour> = replay.ground.iter().zip(&track.explored_at).map(colour).collect();
    for (y, row) in colours.chunks(width).enumerate() {
        let mut x = left;
        for run in row.chunk_by(|a, b| a == b) {
            if run[0] != ground_colour(FLOOR) {
                scene.rectangle((x, top + y as f64 * side), (run.len() as f64 * side, side), run[0]);
            }
            x += run.len() as f64 * side;
        }
    }

    let cell = side / f64::from(replay.scale);
    let centre =
        |point: Point| (left + (f64::from(point.x) + 0.5) * cell, top + (f64::from(point.y) + 0.5) * cell);
    let (walked, thickness) = (replay.walked(track, frame), (cell * 0.3).clamp(2.0, 5.0));
    let mut first = 0;
    for (place, [from, to]) in jumps(walked) {
        scene.line(centre(*from), centre(*to), if cell > 20.0 { 1.5 } else { 0.5 }, COLOURS.jump);
        scene.trail(walked[first..=place].iter().copied().map(centre), thickness, track.colour);
        first = place + 1;
    }
    scene.trail(walked[first..].iter().copied().map(centre), thickness, track.colour);
    let radius = (cell * 0.32).max(7.0);
    for (end, letter) in [(replay.recording.query.start, "S"), (replay.recording.query.goal, "G")] {
        scene.disc(centre(end), radius + 1.0, Colour::INK);
        scene.disc(centre(end), radius, Colour::WHITE);
        scene.text(centre(end), letter, radius * 1.4, Anchor::Centre, Colour::INK);
    }
    if let Some(&walker) = walked.last().filter(|_| walked.len() < track.route.len()) {
        scene.disc(centre(walker), radius * 0.75 + 1.5, Colour::WHITE);
        scene.disc(centre(walker), radius * 0.75, Colour::INK);
    }
}
