//! A replay on a page, with play and a slider. `page.js` paints it.

use maud::{Markup, html};
use serde_json::json;

use crate::grid::{HEAVIEST, Point};
use crate::render::{COLOURS, explored_colour, ground_colour};
use crate::replay::{NEVER, Replay};
use crate::util::colour::Colour;

/// Keeps a page to a megabyte or two, however large the maze.
pub(crate) const MOST_BLOCKS: (u32, u32) = (384, 384);

pub(crate) fn replay(replay: &Replay) -> Markup {
    let (columns, rows) = (replay.blocks.width, replay.blocks.height);
    let is_tiny = columns.max(rows) <= 6;
    let side = if is_tiny { 96 } else { 900u32.div_ceil(columns.max(rows)) };
    let panel = if is_tiny || columns.max(rows) <= 48 || replay.tracks.len() > 6 { 200 } else { 400 };
    html! {
        .replay data-replay=(data(replay)) {
            p.muted { (replay.subtitle()) }
            .controls {
                button type="button" { "Play" }
                input type="range" min="0" max=(replay.last_frame) value=(replay.last_frame) aria-label="Frame";
                output.muted {}
            }
            .panels style={ "--panel: " (panel) "px" } {
                @for track in &replay.tracks {
                    figure {
                        figcaption { b { (track.trace.name) } @for line in replay.caption(track) { span { (line) } } }
                        canvas width=(columns * side) height=(rows * side) style={ "width: " (columns * side / 2) "px" } {}
                    }
                }
            }
            @for note in replay.notes() { p.muted { (note) } }
        }
    }
}

fn data(replay: &Replay) -> String {
    let letters = |numbers: &[u8]| {
        numbers
            .iter()
            .map(|&number| char::from(if number == NEVER { b'~' } else { b'0' + number }))
            .collect::<String>()
    };
    let css = |colour: Colour| format!("#{:06x}", colour.0);
    let pair = |point: &Point| [point.x, point.y];
    let frames = || 0..=replay.last_frame;
    let tracks = replay.tracks.iter().map(|track| {
        json!({
            "colour": css(track.colour),
            "colours": (0..=HEAVIEST).map(|cell| explored_colour(cell, track.colour).rgb()).collect::<Vec<_>>(),
            "exploredAt": letters(&track.explored_at),
            "route": track.route.iter().map(pair).collect::<Vec<_>>(),
            "walked": frames().map(|frame| replay.walked(track, frame).len()).collect::<Vec<_>>(),
            "captions": frames().map(|frame| replay.caption_at(track, frame)).collect::<Vec<_>>(),
        })
    });
    let data = json!({
        "columns": replay.blocks.width,
        "rows": replay.blocks.height,
        "scale": replay.scale,
        "ground": letters(&replay.ground),
        "colours": (0..=HEAVIEST).map(|cell| ground_colour(cell).rgb()).collect::<Vec<_>>(),
        "jump": css(COLOURS.jump),
        "start": pair(&replay.recording.query.start),
        "goal": pair(&replay.recording.query.goal),
        "searchFrames": replay.search_frames,
        "tracks": tracks.collect::<Vec<_>>(),
    });
    data.to_string()
}
