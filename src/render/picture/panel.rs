//! One algorithm's part of a picture, layer by layer.

use image::{Rgb, RgbImage};
use plotters::prelude::*;

use super::colours::{COLOURS, explored_colour, ground_colour};
use crate::grid::Position;
use crate::render::backend::{Area, Drawn};
use crate::render::style::{Xy, at, centred, fill, font, px, stroke};
use crate::render::text::shortened;
use crate::replay::{Replay, Track};
use crate::util::colour::Colour;

/// The height of the name and the caption above the grid.
pub(super) const CAPTION: f64 = 58.0;

pub(super) struct Panel<'a> {
    pub replay: &'a Replay<'a>,
    pub track: &'a Track<'a>,
    /// Of a block, in whole pixels.
    pub side: f64,
    /// The room for a line of text.
    pub width: f64,
    /// In the whole picture.
    pub corner: Xy,
}

impl Panel<'_> {
    pub fn grid_corner(&self) -> Xy {
        (self.corner.0, self.corner.1 + CAPTION)
    }

    pub fn draw_name(&self, area: &Area) -> Drawn {
        self.draw_line(area, &self.track.trace.name, 10.0, 15.0, Colour::INK)
    }

    pub fn draw_caption(&self, area: &Area, frame: usize) -> Drawn {
        let [verdict, work] = self.replay.caption_at(self.track, frame);
        self.draw_line(area, &verdict, 29.0, 12.5, Colour::INK)?;
        self.draw_line(area, &work, 45.0, 12.5, Colour::MUTED)
    }

    fn draw_line(&self, area: &Area, text: &str, y: f64, size: f64, colour: Colour) -> Drawn {
        area.draw_text(&shortened(text, size, self.width), &font(size, colour), self.within(area, (0.0, y)))
    }

    /// The ground of the last frame, as a rectangle for each run of one colour.
    pub fn draw_ground(&self, area: &Area) -> Drawn {
        let (blocks, frame) = (self.replay.blocks, self.replay.last_frame);
        let corner =
            |x: usize, y: usize| self.within(area, (x as f64 * self.side, CAPTION + y as f64 * self.side));
        let whole = [corner(0, 0), corner(blocks.width as usize, blocks.height as usize)];
        area.draw(&Rectangle::new(whole, fill(Colour::TRACK)))?;
        let colours: Vec<Colour> = (0..blocks.cells()).map(|block| self.colour(block, frame)).collect();
        for (y, row) in colours.chunks(blocks.width as usize).enumerate() {
            let mut x = 0;
            for run in row.chunk_by(|a, b| a == b) {
                if run[0] != Colour::TRACK {
                    area.draw(&Rectangle::new([corner(x, y), corner(x + run.len(), y + 1)], fill(run[0])))?;
                }
                x += run.len();
            }
        }
        Ok(())
    }

    /// One block of the ground as pixels, with the grid's corner at `corner`.
    pub fn paint_block(&self, image: &mut RgbImage, corner: Xy, block: usize, frame: usize) {
        let (side, point) = (self.side as u32, self.replay.blocks.point(block));
        let (left, top) = (corner.0 as u32 + point.x as u32 * side, corner.1 as u32 + point.y as u32 * side);
        let colour = Rgb(self.colour(block, frame).rgb());
        for y in top..top + side {
            for x in left..left + side {
                image.put_pixel(x, y, colour);
            }
        }
    }

    fn colour(&self, block: usize, frame: usize) -> Colour {
        match usize::from(self.track.explored_at[block]) <= frame {
            true => explored_colour(self.replay.ground[block], self.track.colour),
            false => ground_colour(self.replay.ground[block]),
        }
    }

    pub fn draw_route(&self, area: &Area, route: &[Position]) -> Drawn {
        let mut first = 0;
        for (place, ends) in self.replay.jumps(route) {
            let thin = stroke(if self.cell() > 20.0 { 1.5 } else { 0.5 }, COLOURS.jump);
            area.draw(&PathElement::new(ends.map(|end| self.pixel(area, end)), thin))?;
            self.draw_steps(area, &route[first..=place])?;
            first = place + 1;
        }
        self.draw_steps(area, &route[first..])
    }

    fn draw_steps(&self, area: &Area, steps: &[Position]) -> Drawn {
        let (thickness, colour) = ((self.cell() * 0.3).clamp(2.0, 5.0), self.track.colour);
        // Turns within one block are too small to see.
        let mut corners: Vec<Position> = turns(steps).collect();
        if self.replay.scale > 1 {
            corners.dedup_by_key(|point| self.replay.block_at(*point));
        }
        if corners.len() > 1 {
            let path: Vec<_> = corners.iter().map(|&point| self.pixel(area, point)).collect();
            area.draw(&PathElement::new(path, stroke(thickness, colour)))?;
        }
        let mut ends = corners.first().into_iter().chain(corners.iter().skip(1).next_back());
        ends.try_for_each(|&end| self.draw_disc(area, end, thickness / 2.0, fill(colour)))
    }

    /// The cells that were expanded again, the ends and the walker.
    pub fn draw_marks(&self, area: &Area, frame: usize) -> Drawn {
        let (radius, query) = ((self.cell() * 0.32).max(7.0), self.replay.recording.query);
        for point in self.replay.repeated(self.track, frame).map(Position::from) {
            self.draw_disc(area, point, radius, fill(COLOURS.jump))?;
            self.draw_disc(area, point, radius * 0.7, fill(Colour::WHITE))?;
        }
        for (end, letter) in [(query.start, "S"), (query.goal, "G")] {
            let end = self.clear_of_the_caption(end.into(), radius);
            self.draw_disc(area, end, radius + 1.0, fill(Colour::INK))?;
            self.draw_disc(area, end, radius, fill(Colour::WHITE))?;
            area.draw_text(letter, &centred(font(radius * 1.4, Colour::INK)), self.pixel(area, end))?;
        }
        let walked = self.replay.walked(self.track, frame);
        if let Some(&walker) = walked.last().filter(|_| walked.len() < self.track.route.len()) {
            self.draw_disc(area, walker, radius * 0.75 + 1.5, fill(Colour::WHITE))?;
            self.draw_disc(area, walker, radius * 0.75, fill(Colour::INK))?;
        }
        Ok(())
    }

    /// An end on the corner of a cell of the top row is drawn lower, where its disc covers no text.
    fn clear_of_the_caption(&self, end: Position, radius: f64) -> Position {
        if self.replay.spot(end).y == 0.0 { end.moved(0.0, 0.75 * radius / self.cell()) } else { end }
    }

    fn draw_disc(&self, area: &Area, point: Position, radius: f64, style: ShapeStyle) -> Drawn {
        area.draw(&Circle::new(self.pixel(area, point), px(radius), style))
    }

    /// The side of a cell, in pixels.
    fn cell(&self) -> f64 {
        self.side / f64::from(self.replay.scale)
    }

    fn pixel(&self, area: &Area, point: Position) -> (i32, i32) {
        let spot = self.replay.spot(point);
        self.within(area, (spot.x * self.cell(), CAPTION + spot.y * self.cell()))
    }

    /// A place in the panel, in the coordinates of `area`.
    fn within(&self, area: &Area, (x, y): Xy) -> (i32, i32) {
        let (place, base) = (at((self.corner.0 + x, self.corner.1 + y)), area.get_base_pixel());
        (place.0 - base.0, place.1 - base.1)
    }
}

/// The ends of a path and the points where it turns.
fn turns(path: &[Position]) -> impl Iterator<Item = Position> {
    let bends = path.array_windows().filter(|[a, b, c]| (b.x - a.x, b.y - a.y) != (c.x - b.x, c.y - b.y));
    path.first().into_iter().chain(bends.map(|[_, turn, _]| turn)).chain(path.last()).copied()
}
