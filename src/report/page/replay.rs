//! A film on a page, with play and a slider. `page.js` paints it.

use maud::{Markup, html};
use serde_json::json;

use crate::draw::Colour;
use crate::grid::{HEAVIEST, Point};
use crate::show::{COLOURS, Film, NEVER, explored_colour, ground_colour};

/// Keeps a page to a megabyte or two, however large the maze.
pub(super) const MOST_BLOCKS: (u32, u32) = (384, 384);

pub(super) fn replay(film: &Film) -> Markup {
    let (columns, rows) = (film.blocks.width, film.blocks.height);
    let is_tiny = columns.max(rows) <= 6;
    let side = if is_tiny { 96 } else { 900u32.div_ceil(columns.max(rows)) };
    let panel = if is_tiny || columns.max(rows) <= 48 || film.reels.len() > 6 { 200 } else { 400 };
    html! {
        .replay data-film=(data(film)) {
            p.muted { (film.subtitle()) }
            .controls {
                button type="button" { "Play" }
                input type="range" min="0" max=(film.last_frame) value=(film.last_frame) aria-label="Frame";
                output.muted {}
            }
            .panels style={ "--panel: " (panel) "px" } {
                @for reel in &film.reels {
                    figure {
                        figcaption { b { (reel.trace.name) } @for line in film.caption(reel) { span { (line) } } }
                        canvas width=(columns * side) height=(rows * side) style={ "width: " (columns * side / 2) "px" } {}
                    }
                }
            }
            @for note in film.notes() { p.muted { (note) } }
        }
    }
}

fn data(film: &Film) -> String {
    let letters = |numbers: &[u8]| {
        numbers
            .iter()
            .map(|&number| char::from(if number == NEVER { b'~' } else { b'0' + number }))
            .collect::<String>()
    };
    let css = |colour: Colour| format!("#{:06x}", colour.0);
    let pair = |point: &Point| [point.x, point.y];
    let frames = || 0..=film.last_frame;
    let reels = film.reels.iter().map(|reel| {
        json!({
            "colour": css(reel.colour),
            "colours": (0..=HEAVIEST).map(|cell| explored_colour(cell, reel.colour).rgb()).collect::<Vec<_>>(),
            "exploredAt": letters(&reel.explored_at),
            "route": reel.route.iter().map(pair).collect::<Vec<_>>(),
            "walked": frames().map(|frame| film.walked(reel, frame).len()).collect::<Vec<_>>(),
            "captions": frames().map(|frame| film.caption_at(reel, frame)).collect::<Vec<_>>(),
        })
    });
    let data = json!({
        "columns": film.blocks.width,
        "rows": film.blocks.height,
        "scale": film.scale,
        "ground": letters(&film.ground),
        "colours": (0..=HEAVIEST).map(|cell| ground_colour(cell).rgb()).collect::<Vec<_>>(),
        "jump": css(COLOURS.jump),
        "start": pair(&film.exhibit.query.start),
        "goal": pair(&film.exhibit.query.goal),
        "searchFrames": film.search_frames,
        "reels": reels.collect::<Vec<_>>(),
    });
    data.to_string()
}
