//! Pictures: a pixel or a tile of them is a cell, and dark is wall. Dots or gaps mark the ends.

mod colours;

pub(crate) use colours::Hue;
use colours::{Dot, Dots};
use image::DynamicImage;

use super::gaps::Gaps;
use super::legend::{Ground, ground_from_flags};
use super::map::Map;
use super::options::MapOptions;
use crate::error::{Result, bail};
use crate::grid::{CellCost, Grid, Point, Size, WALL};
use crate::util::words::counted;

pub(crate) const USUAL_THRESHOLD: u8 = 128;

pub(crate) struct Picture<'a> {
    pub size: Size,
    /// As on paper of the floor's colour.
    pub greys: Vec<u8>,
    /// Empty if it has no colours.
    hues: Vec<Option<Hue>>,
    dots: Dots,
    /// The hues that mean something, whatever their grey.
    meanings: Vec<(Hue, Ground)>,
    options: &'a MapOptions,
}

impl<'a> Picture<'a> {
    pub fn new(image: &DynamicImage, options: &'a MapOptions) -> Result<Self> {
        let mut size = Size { width: image.width(), height: image.height() };
        let mut greys = greys(image, options.has_light_walls())?;
        let mut hues = Vec::new();
        if image.color().has_color() {
            hues.extend(image.to_rgba8().pixels().map(|pixel| Hue::of(pixel.0)));
        }
        if let Some(side) = options.cell.filter(|&side| side > 1) {
            if side > size.width.min(size.height) {
                bail!("a cell of {side} pixels does not fit in {size}; lower --cell");
            }
            let tiles = Size { width: size.width / side, height: size.height / side };
            let pixels: Vec<usize> =
                tiles.points().map(|tile| median_pixel(tile, side, size, &greys)).collect();
            greys = pixels.iter().map(|&pixel| greys[pixel]).collect();
            hues = pixels.iter().filter_map(|&pixel| hues.get(pixel).copied()).collect();
            size = tiles;
        }
        let dots = Dots::find(size, &hues, options)?;
        let mut meanings = Vec::new();
        for &hue in Hue::ALL {
            let named = ground_from_flags(options, hue.name(), |value| value.parse() == Ok(hue))?;
            let as_end = dots.role_of(hue).map(|_| Ground::PLAIN);
            meanings.extend(named.or(as_end).map(|ground| (hue, ground)));
        }
        Ok(Self { size, greys, hues, dots, meanings, options })
    }

    /// The place in `meanings` of a pixel's hue.
    fn meaning(&self, pixel: usize) -> Option<usize> {
        let hue = (*self.hues.get(pixel)?)?;
        self.meanings.iter().position(|&(other, _)| other == hue)
    }

    /// For each grey, how many of the pixels that the threshold decides have it.
    pub fn histogram(&self) -> [usize; 256] {
        let mut counts = [0; 256];
        for pixel in (0..self.greys.len()).filter(|&pixel| self.meaning(pixel).is_none()) {
            counts[usize::from(self.greys[pixel])] += 1;
        }
        counts
    }

    /// The hues that mean nothing, with their pixels. One that covers much of the picture is just its ink or paper.
    pub fn stray_hues(&self) -> Vec<(Hue, Vec<Point>)> {
        const MOST_SHARE: f64 = 0.2;
        let unnamed = Hue::ALL.iter().filter(|&&hue| self.meanings.iter().all(|&(other, _)| other != hue));
        let mut hues: Vec<_> =
            unnamed.map(|&hue| (hue, Vec::from_iter(hue.pixels(self.size, &self.hues)))).collect();
        hues.retain(|(_, pixels)| {
            !pixels.is_empty() && (pixels.len() as f64) < MOST_SHARE * self.greys.len() as f64
        });
        hues
    }

    pub fn map(&self) -> Result<Map> {
        let (threshold, is_inverted) =
            (self.options.threshold.unwrap_or(USUAL_THRESHOLD), self.options.has_light_walls());
        // Wall and floor come first in the list of costs, and then the hues.
        let mut costs = vec![None, Some(CellCost::ONE)];
        costs.extend(self.meanings.iter().map(|(_, ground)| ground.cost()));
        let cell = |(pixel, &grey): (usize, &u8)| match self.meaning(pixel) {
            Some(place) => 2 + place as u16,
            None => u16::from((grey < threshold) == is_inverted),
        };
        let cells: Vec<u16> = self.greys.iter().enumerate().map(cell).collect();
        let mut map = Map::from(Grid::from_palette(self.size, &cells, &costs)?);
        (map.start, map.goal) =
            (self.dots.start.map(|dot: Dot| dot.middle), self.dots.goal.map(|dot| dot.middle));

        let side = if is_inverted { "at least as light as" } else { "darker than" };
        map.reading = format!(
            "a picture, where each pixel {side} {threshold} of 255 is wall (see --wall and --threshold)"
        );
        for &(hue, ground) in &self.meanings {
            map.reading += &match (self.dots.role_of(hue), ground) {
                (Some(role), _) => format!("; the {hue} dot is the {role}"),
                (None, Ground::Wall) => format!("; {hue} is wall"),
                (None, Ground::Floor(cost)) => format!("; {hue} costs {cost}"),
            };
        }
        if self.dots.is_guess && !self.options.query.has_both_ends {
            map.warnings.push("which dot is the start is a guess; see --start and --goal".into());
        }
        for (hue, pixels) in self.stray_hues() {
            let walls = pixels.iter().filter(|&&pixel| !map.ground.is_open(pixel)).count();
            let meaning = if 2 * walls > pixels.len() { "wall" } else { "floor" };
            let remedy =
                "if it means something else, name it with --wall, --floor, --start, --goal or --cost";
            map.warnings
                .push(format!("{hue} ({}) is read as {meaning}; {remedy}", counted(pixels.len(), "pixel")));
        }
        use_gaps(&mut map, self.options);
        Ok(map)
    }
}

fn greys(image: &DynamicImage, is_inverted: bool) -> Result<Vec<u8>> {
    // Small numbers in 16 bits are an array that was saved as it is, and would all round to black.
    let colour = image.color();
    if colour.bytes_per_pixel() > colour.channel_count() && !colour.has_alpha() {
        let narrowed: Option<Vec<u8>> =
            image.to_luma16().iter().map(|&grey| u8::try_from(grey).ok()).collect();
        if let Some(greys) = narrowed {
            return Ok(greys);
        }
    }
    let pixels = image.to_luma_alpha8();
    let pixels: &[[u8; 2]] = pixels.as_chunks().0;
    let paper = if is_inverted { 0 } else { 255 };
    let on_paper = |pixel: &[u8; 2]| {
        let [grey, alpha] = pixel.map(u16::from);
        ((grey * alpha + paper * (255 - alpha)) / 255) as u8
    };
    let greys: Vec<u8> = pixels.iter().map(on_paper).collect();
    let [_, first_alpha] = pixels[0];
    if greys.iter().all(|&grey| grey == greys[0]) && pixels.iter().any(|&[_, alpha]| alpha != first_alpha) {
        let ink = if is_inverted { "dark" } else { "light" };
        bail!(
            "all that is drawn on its transparent ground is {ink}; if that is the walls, pass --wall {ink}"
        );
    }
    Ok(greys)
}

/// The pixel that stands for a tile: the median of its middle, which leaves out grid lines and specks.
fn median_pixel(tile: Point, side: u32, size: Size, greys: &[u8]) -> usize {
    let (side, margin) = (side as i32, (side as i32 + 1) / 3);
    let middle = Size::square((side - 2 * margin).max(1) as u32);
    let corner = (tile.x * side + margin, tile.y * side + margin);
    let mut pixels: Vec<usize> = middle.points().map(|pixel| size.index(pixel.step(corner))).collect();
    let (_, median, _) = pixels.select_nth_unstable_by_key(middle.cells() / 2, |&pixel| greys[pixel]);
    *median
}

/// Two gaps in the outer wall are the ends, unless there are dots. The margin beyond that wall is closed, or else the
/// shortest way would be round the outside.
fn use_gaps(map: &mut Map, options: &MapOptions) {
    let Some(Gaps { frame, ends }) = Gaps::of(&map.ground) else { return };
    let has_margin = frame.size != map.size();
    let has_dots = map.start.is_some() || map.goal.is_some();
    if options.query.has_both_ends {
        if has_margin && !has_dots {
            let doubt =
                "the margin is floor, so a path may go round the maze; without --from and --to it is closed";
            map.warnings.push(doubt.into());
        }
        return;
    }
    if !has_dots {
        (map.start, map.goal) = (Some(ends.start), Some(ends.goal));
        map.reading += "; the two gaps in the border are the ends";
    }
    let (Some(start), Some(goal), true) = (map.start, map.goal, has_margin) else { return };
    if frame.contains(start) && frame.contains(goal) {
        for point in map.size().points().filter(|&point| !frame.contains(point)) {
            map.ground.set(point, WALL);
        }
        map.reading += "; the margin is closed";
    } else {
        map.warnings
            .push("a dot is outside the maze, so a path may go round it; crop the margin away".into());
    }
}
