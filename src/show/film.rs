//! An exhibit cut into a bounded number of frames and blocks. Every way of showing a search plays this.
//!
//! First all algorithms search at one pace, so the one that expands fewest cells ends first. Then each walks
//! its path.

use crate::draw::Colour;
use crate::figures::{counted, magnitude, trimmed};
use crate::grid::{Point, Size, WALL};
use crate::judge::Verdict;
use crate::palette;
use crate::trace::{Exhibit, Trace, finest_scale};

const MOST_SEARCH_FRAMES: usize = 50;
const MOST_WALK_FRAMES: usize = 70;
/// Beyond these a route is a smear, and is shown no further.
const MOST_JUMPS: usize = 400;
const MOST_STEPS: usize = 60_000;
pub(crate) const NEVER: u8 = u8::MAX;

pub(crate) struct Film<'a> {
    pub exhibit: &'a Exhibit,
    /// A block is this many cells a side.
    pub scale: u32,
    pub blocks: Size,
    /// For each block, a wall if most of its cells are, and otherwise its heaviest weight.
    pub ground: Vec<u8>,
    pub reels: Vec<Reel<'a>>,
    pub search_frames: usize,
    pub last_frame: usize,
}

/// One algorithm's part.
pub(crate) struct Reel<'a> {
    pub trace: &'a Trace,
    pub colour: Colour,
    /// For each block, the frame in which it is first explored.
    pub explored_at: Vec<u8>,
    /// As much of the route as is shown.
    pub route: &'a [Point],
}

impl<'a> Film<'a> {
    /// No more than `most` blocks across and down.
    pub fn new(exhibit: &'a Exhibit, most: (u32, u32)) -> Self {
        let size = exhibit.grid.size();
        let scale = size
            .width
            .div_ceil(most.0.max(1))
            .max(size.height.div_ceil(most.1.max(1)))
            .next_multiple_of(finest_scale(size));
        let blocks = Size { width: size.width.div_ceil(scale), height: size.height.div_ceil(scale) };
        let most_explored = exhibit.traces.iter().map(|trace| trace.explored.len()).max().unwrap_or(0);
        let search_frames = most_explored.min(MOST_SEARCH_FRAMES);
        let mut film = Self {
            exhibit,
            scale,
            blocks,
            ground: Vec::new(),
            reels: Vec::new(),
            search_frames,
            last_frame: 0,
        };

        let mut tallies = vec![(0i32, WALL); blocks.cells()];
        for (point, &cell) in exhibit.grid.points().zip(exhibit.grid.cells()) {
            let (wall_lead, heaviest) = &mut tallies[film.block(point)];
            (*wall_lead, *heaviest) = (*wall_lead + if cell == WALL { 1 } else { -1 }, cell.max(*heaviest));
        }
        film.ground = tallies
            .into_iter()
            .map(|(wall_lead, heaviest)| if wall_lead > 0 { WALL } else { heaviest })
            .collect();

        let names: Vec<String> = exhibit.traces.iter().map(|trace| trace.name.clone()).collect();
        for (trace, style) in exhibit.traces.iter().zip(palette::styles(&names)) {
            let mut explored_at = vec![NEVER; blocks.cells()];
            for (order, &point) in trace.explored.iter().enumerate().rev() {
                explored_at[film.block(point)] = (1 + order * search_frames / most_explored) as u8;
            }
            film.reels.push(Reel {
                trace,
                colour: style.colour,
                explored_at,
                route: shown(&trace.route, size),
            });
        }
        film.last_frame = search_frames
            + film.reels.iter().map(|reel| reel.route.len()).max().unwrap_or(0).min(MOST_WALK_FRAMES);
        film
    }

    /// The first trace in the colour of the notes' A*, and the second in the corrected one's.
    pub fn wrong_and_right(mut self) -> Self {
        for (reel, algorithm) in
            self.reels.iter_mut().zip([crate::Algorithm::AstarNotes, crate::Algorithm::Astar])
        {
            reel.colour = palette::built_in(algorithm).colour;
        }
        self
    }

    pub fn block(&self, point: Point) -> usize {
        self.blocks.index(Point::new(point.x / self.scale as i32, point.y / self.scale as i32))
    }

    /// The part of the route that has been walked by `frame`: a step a frame, or faster if it is long.
    pub fn walked<'r>(&self, reel: &Reel<'r>, frame: usize) -> &'r [Point] {
        let (done, frames) =
            (frame.saturating_sub(self.search_frames), (self.last_frame - self.search_frames).max(1));
        &reel.route[..done.max(reel.route.len() * done / frames).min(reel.route.len())]
    }

    /// The verdict, and the work.
    pub fn caption(&self, reel: &Reel) -> [String; 2] {
        let Trace { ruling, expansions, .. } = reel.trace;
        let cost = self.exhibit.in_steps(ruling.cost).map(|cost| format!(", cost {}", trimmed(cost, 3)));
        let work = expansions.map(|tally| match tally.exact().filter(|&exact| exact < 1_000_000_000) {
            Some(exact) => counted(exact, "expansion"),
            None => format!("{} expansions", magnitude(tally.log10().unwrap_or(0.0))),
        });
        [format!("{}{}", ruling.verdict, cost.unwrap_or_default()), work.unwrap_or_default()]
    }

    /// The caption, or while the film runs, what is going on.
    pub fn caption_at(&self, reel: &Reel, frame: usize) -> [String; 2] {
        let walked = self.walked(reel, frame);
        let doing = match walked {
            _ if frame == self.last_frame || reel.trace.ruling.verdict == Verdict::Skipped => {
                return self.caption(reel);
            }
            [] if reel
                .trace
                .explored
                .last()
                .is_some_and(|&last| frame < reel.explored_at[self.block(last)].into()) =>
            {
                "searching".into()
            }
            [] => "search over".into(),
            _ if walked.len() == reel.route.len() => return self.caption(reel),
            _ => match jumps(walked).count() {
                0 => "walking".into(),
                jumps => format!("walking: {}", counted(jumps, "teleport")),
            },
        };
        [doing, String::new()]
    }

    /// What is wrong with each answer, and what the film leaves out.
    pub fn notes(&self) -> Vec<String> {
        let mut notes = Vec::new();
        for Reel { trace, route, .. } in &self.reels {
            notes.extend(trace.detail().map(|detail| format!("{}: {detail}.", trace.name)));
            if route.len() < trace.route.len() {
                notes.push(format!(
                    "{}: only the first {} of its path are shown.",
                    trace.name,
                    counted(route.len(), "cell")
                ));
            }
        }
        notes.extend((self.scale > 1).then(|| format!("Each mark stands for {0}×{0} cells.", self.scale)));
        notes
    }

    pub fn subtitle(&self) -> String {
        let Exhibit { grid, query, rules, optimum, .. } = self.exhibit;
        let best = self
            .exhibit
            .in_steps(*optimum)
            .map_or("no path exists".into(), |cost| format!("optimal cost {}", trimmed(cost, 3)));
        format!("{} grid, from {} to {}; {rules}; {best}", grid.size(), query.start, query.goal)
    }
}

/// The steps that are not to a neighbour, each with its place.
pub(super) fn jumps(route: &[Point]) -> impl Iterator<Item = (usize, &[Point; 2])> {
    route.array_windows().enumerate().filter(|(_, [from, to])| from.span(*to).0.max(from.span(*to).1) > 1)
}

fn shown(route: &[Point], size: Size) -> &[Point] {
    let inside = route.iter().take(MOST_STEPS).take_while(|&&point| size.contains(point)).count();
    &route[..jumps(&route[..inside]).nth(MOST_JUMPS).map_or(inside, |(place, _)| place + 1)]
}
