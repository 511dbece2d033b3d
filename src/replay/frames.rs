//! A recording cut into a bounded number of frames and blocks. Every way of showing a search plays this.
//!
//! First all algorithms search at one pace, so the one that expands fewest cells ends first. Then each walks
//! its path.

use super::palette;
use super::recording::{Recording, Trace, finest_scale};
use crate::algorithm::Algorithm;
use crate::grid::{Point, Size, WALL};
use crate::judge::Verdict;
use crate::util::colour::Colour;
use crate::util::words::{counted, magnitude, trimmed};

const MOST_SEARCH_FRAMES: usize = 50;
const MOST_WALK_FRAMES: usize = 70;
/// Beyond these a route is a smear, and is shown no further.
const MOST_JUMPS: usize = 400;
const MOST_STEPS: usize = 60_000;
pub(crate) const NEVER: u8 = u8::MAX;

pub(crate) struct Replay<'a> {
    pub recording: &'a Recording,
    /// A block is this many cells a side.
    pub scale: u32,
    pub blocks: Size,
    /// For each block, a wall if most of its cells are, and otherwise its heaviest weight.
    pub ground: Vec<u8>,
    pub tracks: Vec<Track<'a>>,
    pub search_frames: usize,
    pub last_frame: usize,
}

/// One algorithm's part.
pub(crate) struct Track<'a> {
    pub trace: &'a Trace,
    pub colour: Colour,
    /// For each block, the frame in which it is first explored.
    pub explored_at: Vec<u8>,
    /// As much of the route as is shown.
    pub route: &'a [Point],
}

impl<'a> Replay<'a> {
    /// No more than `most` blocks across and down.
    pub fn new(recording: &'a Recording, most: (u32, u32)) -> Self {
        let size = recording.grid.size();
        let scale = size
            .width
            .div_ceil(most.0.max(1))
            .max(size.height.div_ceil(most.1.max(1)))
            .next_multiple_of(finest_scale(size));
        let blocks = Size { width: size.width.div_ceil(scale), height: size.height.div_ceil(scale) };
        let most_explored = recording.traces.iter().map(|trace| trace.explored.len()).max().unwrap_or(0);
        let search_frames = most_explored.min(MOST_SEARCH_FRAMES);
        let mut replay = Self {
            recording,
            scale,
            blocks,
            ground: Vec::new(),
            tracks: Vec::new(),
            search_frames,
            last_frame: 0,
        };

        let mut votes = vec![(0i32, WALL); blocks.cells()];
        for (point, &cell) in recording.grid.points().zip(recording.grid.cells()) {
            let (wall_lead, heaviest) = &mut votes[replay.block(point)];
            (*wall_lead, *heaviest) = (*wall_lead + if cell == WALL { 1 } else { -1 }, cell.max(*heaviest));
        }
        replay.ground = votes
            .into_iter()
            .map(|(wall_lead, heaviest)| if wall_lead > 0 { WALL } else { heaviest })
            .collect();

        let names: Vec<String> = recording.traces.iter().map(|trace| trace.name.clone()).collect();
        for (trace, style) in recording.traces.iter().zip(palette::styles(&names)) {
            let mut explored_at = vec![NEVER; blocks.cells()];
            for (order, &point) in trace.explored.iter().enumerate().rev() {
                explored_at[replay.block(point)] = (1 + order * search_frames / most_explored) as u8;
            }
            replay.tracks.push(Track {
                trace,
                colour: style.colour,
                explored_at,
                route: shown(&trace.route, size),
            });
        }
        replay.last_frame = search_frames
            + replay.tracks.iter().map(|track| track.route.len()).max().unwrap_or(0).min(MOST_WALK_FRAMES);
        replay
    }

    /// The first trace in the colour of the notes' A*, and the second in the corrected one's.
    pub fn wrong_and_right(mut self) -> Self {
        for (track, algorithm) in self.tracks.iter_mut().zip([Algorithm::AstarNotes, Algorithm::Astar]) {
            track.colour = algorithm.style().colour;
        }
        self
    }

    pub fn block(&self, point: Point) -> usize {
        self.blocks.index(Point::new(point.x / self.scale as i32, point.y / self.scale as i32))
    }

    /// The part of the route that has been walked by `frame`: a step a frame, or faster if it is long.
    pub fn walked<'r>(&self, track: &Track<'r>, frame: usize) -> &'r [Point] {
        let (done, frames) =
            (frame.saturating_sub(self.search_frames), (self.last_frame - self.search_frames).max(1));
        &track.route[..done.max(track.route.len() * done / frames).min(track.route.len())]
    }

    /// The verdict, and the work.
    pub fn caption(&self, track: &Track) -> [String; 2] {
        let Trace { judgement, expansions, .. } = track.trace;
        let cost = judgement.cost().map(|cost| format!(", cost {}", trimmed(cost, 3)));
        let work = expansions.map(|count| match count.exact().filter(|&exact| exact < 1_000_000_000) {
            Some(exact) => counted(exact, "expansion"),
            None => format!("{} expansions", magnitude(count.log10().unwrap_or(0.0))),
        });
        [format!("{}{}", judgement.verdict, cost.unwrap_or_default()), work.unwrap_or_default()]
    }

    /// The caption, or while the replay runs, what is going on.
    pub fn caption_at(&self, track: &Track, frame: usize) -> [String; 2] {
        let walked = self.walked(track, frame);
        let doing = match walked {
            _ if frame == self.last_frame || track.trace.judgement.verdict == Verdict::Skipped => {
                return self.caption(track);
            }
            [] if track
                .trace
                .explored
                .last()
                .is_some_and(|&last| frame < track.explored_at[self.block(last)].into()) =>
            {
                "searching".into()
            }
            [] => "search over".into(),
            _ if walked.len() == track.route.len() => return self.caption(track),
            _ => match jumps(walked).count() {
                0 => "walking".into(),
                jumps => format!("walking: {}", counted(jumps, "teleport")),
            },
        };
        [doing, String::new()]
    }

    /// What is wrong with each answer, and what the replay leaves out.
    pub fn notes(&self) -> Vec<String> {
        let mut notes = Vec::new();
        for Track { trace, route, .. } in &self.tracks {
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
        let Recording { grid, query, rules, .. } = self.recording;
        let best = self
            .recording
            .optimal_cost()
            .map_or("no path exists".into(), |cost| format!("optimal cost {}", trimmed(cost, 3)));
        format!("{} grid, from {} to {}; {rules}; {best}", grid.size(), query.start, query.goal)
    }
}

/// The steps that are not to a neighbour, each with its place.
pub(crate) fn jumps(route: &[Point]) -> impl Iterator<Item = (usize, &[Point; 2])> {
    route.array_windows().enumerate().filter(|(_, [from, to])| from.span(*to).0.max(from.span(*to).1) > 1)
}

fn shown(route: &[Point], size: Size) -> &[Point] {
    let inside = route.iter().take(MOST_STEPS).take_while(|&&point| size.contains(point)).count();
    &route[..jumps(&route[..inside]).nth(MOST_JUMPS).map_or(inside, |(place, _)| place + 1)]
}
