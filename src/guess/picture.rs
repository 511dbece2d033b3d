//! Which pixels of a picture are walls, and how many pixels make a cell.

use super::cell_size::{fits_whole_cells, line_spacing, tile_side};
use super::choice::{Candidate, Guess, choose};
use super::clue::Clue;
use crate::error::Error;
use crate::format::Map;
use crate::format::options::MapOptions;
use crate::format::picture::{Hue, Picture, USUAL_THRESHOLD};
use crate::format::{pixels, ros};
use crate::util::words::percent;

/// Smoothed edges and specks make up less of a picture than this.
const NOISE: f64 = 0.05;

pub(super) fn read(bytes: &[u8], options: &MapOptions) -> Guess<Map> {
    let (size, image) = pixels::decode(bytes)?;
    let picture = Picture::new(&image, options)?;
    let has_no_legend = options.threshold.is_none() && !options.has_light_walls() && !names_a_colour(options);
    if has_no_legend && let Some(map) = ros::from_greys(picture.size, &picture.greys, options) {
        return Ok(map);
    }
    let mut map = picture.map()?;
    let Doubts { clues, objection, others } = Doubts::about(&picture, &mut map, options);
    let mut candidates = vec![Candidate::usable(options.clone(), clues, objection.map_or(Ok(map), Err))];
    for (options, clues) in others {
        let map = Picture::new(&image, &options).and_then(|picture| picture.map());
        candidates.extend(Candidate::proposable(options, clues, map));
    }
    let winner = choose(candidates, "it is unclear which pixels are walls")?;
    let mut map = winner.with_warning(options, "for a reading that fits better");
    if let Some(side) = options.cell.filter(|&side| side > 1) {
        map.reading += &format!("; a cell is {side} pixels a side");
        if !fits_whole_cells(size.width, side) || !fits_whole_cells(size.height, side) {
            map.warnings.push(format!(
                "{size} pixels are not a whole number of cells of {side}; the rest is cut off"
            ));
        }
    } else if let (None, Some(side)) = (options.cell, tile_side(&map.ground)) {
        map.reading += &format!("; costs are in pixels, and --cell {side} would count its tiles");
    }
    Ok(map)
}

fn names_a_colour(options: &MapOptions) -> bool {
    options.marks().any(|mark| mark.parse::<Hue>().is_ok())
}

/// What speaks against reading a picture as the flags say, and what could be tried instead.
#[derive(Default)]
struct Doubts {
    clues: Vec<Clue>,
    objection: Option<Error>,
    others: Vec<(MapOptions, Vec<Clue>)>,
}

impl Doubts {
    fn about(picture: &Picture, map: &mut Map, options: &MapOptions) -> Self {
        let mut doubts = Self::default();
        if options.threshold.is_none() {
            doubts.about_greys(&Greys(picture.histogram()), map, options);
        }
        if doubts.objection.is_none()
            && options.cell.is_none()
            && let Some(side) = line_spacing(&map.ground)
        {
            let message = format!(
                "dark lines run across it every {side} pixels, and would wall in each tile; pass --cell {side}, or --cell 1 if they are walls"
            );
            doubts.objection = Some(Error::new(message));
            doubts.others = vec![(MapOptions { cell: Some(side), ..options.clone() }, Vec::new())];
        }
        // If an end is on a wall, try each stray colour as floor, and try light walls.
        let goal = options.query.to.filter(|_| !options.query.nearest);
        if [options.query.from, goal].iter().flatten().any(|&end| !map.ground.is_open(end)) {
            for (hue, _) in picture.stray_hues() {
                let floor = [options.floor.clone(), vec![hue.to_string()]].concat();
                doubts.others.push((MapOptions { floor, ..options.clone() }, doubts.clues.clone()));
            }
            if options.wall.is_empty() {
                let clues = [doubts.clues.clone(), vec![Clue::Inverted]].concat();
                doubts.others.push((MapOptions { wall: vec!["light".into()], ..options.clone() }, clues));
            }
        }
        doubts
    }

    fn about_greys(&mut self, greys: &Greys, map: &mut Map, options: &MapOptions) {
        let Some((darkest, lightest)) = greys.extremes().filter(|(darkest, lightest)| darkest < lightest)
        else {
            return;
        };
        // The darkest sixth of the range is plainly one side, and the lightest sixth the other.
        let slack = (lightest - darkest) / 6;
        let between = greys.share_between(darkest + slack + 1, lightest - slack);
        if between > NOISE {
            let remedy = "look at the result, and see --threshold and --cell";
            map.warnings.push(format!(
                "{} of the pixels are plainly neither wall nor floor; {remedy}",
                percent(between)
            ));
        }
        let (middle, best) = (darkest.midpoint(lightest) + 1, greys.best_threshold());
        let moves_many = |threshold: u8| greys.share_between(threshold, USUAL_THRESHOLD) > NOISE;
        let is_one_sided = (darkest < USUAL_THRESHOLD) == (lightest < USUAL_THRESHOLD);
        if is_one_sided || moves_many(best) {
            self.clues.push(Clue::SplitGreys);
            self.others.push((MapOptions { threshold: Some(best), ..options.clone() }, Vec::new()));
        }
        // Two ways to choose a threshold both speak against the usual one.
        let are_agreed =
            moves_many(best) && moves_many(middle) && (best < USUAL_THRESHOLD) == (middle < USUAL_THRESHOLD);
        if is_one_sided || are_agreed {
            self.objection = Some(Error::new(format!(
                "its greys run from {darkest} to {lightest} of 255, so which are dark is unclear; pass --threshold {best} in place of the usual {USUAL_THRESHOLD}, and --wall light if the higher values are wall"
            )));
        }
    }
}

/// For each grey, how many pixels have it.
struct Greys([usize; 256]);

impl Greys {
    /// The darkest and the lightest.
    fn extremes(&self) -> Option<(u8, u8)> {
        let mut present = (0..=u8::MAX).filter(|&grey| self.0[usize::from(grey)] > 0);
        present.clone().next().zip(present.next_back())
    }

    /// The share of the pixels that are dark by one of two thresholds and not by the other.
    fn share_between(&self, one: u8, other: u8) -> f64 {
        let between = &self.0[usize::from(one.min(other))..usize::from(one.max(other))];
        between.iter().sum::<usize>() as f64 / self.0.iter().sum::<usize>() as f64
    }

    /// By Otsu's method: the threshold with the greatest variance between the two sides. Of equals, the middle one.
    fn best_threshold(&self) -> u8 {
        let count_and_mean = |greys: std::ops::Range<usize>| {
            let count: usize = self.0[greys.clone()].iter().sum();
            (count as f64, greys.map(|grey| grey * self.0[grey]).sum::<usize>() as f64 / count.max(1) as f64)
        };
        let variance = |threshold: u8| {
            let (dark, dark_mean) = count_and_mean(0..threshold.into());
            let (light, light_mean) = count_and_mean(threshold.into()..256);
            dark * light * (light_mean - dark_mean).powi(2)
        };
        let greatest = (1..=u8::MAX).map(variance).fold(0.0, f64::max);
        let best: Vec<u8> = (1..=u8::MAX).filter(|&threshold| variance(threshold) == greatest).collect();
        best[best.len() / 2]
    }
}
