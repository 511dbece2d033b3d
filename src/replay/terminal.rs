//! A replay as text. Every mark has its own character, so colour only adds to it.

use anstyle::{Ansi256Color, Style};
use unicode_width::UnicodeWidthStr;

use super::frames::{Replay, Track};
use super::ground::Block;
use super::recording::Recording;
use crate::grid::Position;
use crate::util::words::fitted;

const GAP: usize = 3;
/// A name, a verdict and the work above each panel, and a blank line below it.
const CAPTION_LINES: usize = 4;
/// The longest caption while a replay runs.
const CAPTION_WIDTH: usize = 22;

/// The room that there is for panels.
#[derive(Clone, Copy)]
pub(crate) struct Screen {
    pub columns: usize,
    /// Set where everything must be in view at once.
    pub lines: Option<usize>,
    /// In a pipe nothing is scaled down, since there is no edge to wrap at.
    pub is_terminal: bool,
    pub colour: bool,
}

impl Screen {
    /// The finest replay that fits.
    pub fn replay<'a>(&self, recording: &'a Recording) -> Replay<'a> {
        let (panels, size) = (recording.traces.len(), recording.grid.size());
        let room = |across: usize| {
            let down = |lines: usize| (lines / panels.div_ceil(across)).saturating_sub(CAPTION_LINES);
            (
                ((self.columns + GAP) / across - GAP).max(1) as u32,
                self.lines.map_or(u32::MAX, |lines| down(lines).max(1) as u32),
            )
        };
        let scale =
            |&(across, down): &(u32, u32)| size.width.div_ceil(across).max(size.height.div_ceil(down));
        let most_across = ((self.columns + GAP) / (CAPTION_WIDTH + GAP)).clamp(1, panels);
        let best = (1..=most_across).map(room).min_by_key(scale).filter(|_| self.is_terminal);
        Replay::new(recording, best.unwrap_or((u32::MAX, u32::MAX)))
    }

    pub fn frame(&self, replay: &Replay, frame: usize) -> Vec<String> {
        let width = replay.blocks.width as usize;
        let across = |panel: usize| {
            ((self.columns + GAP) / (panel.max(CAPTION_WIDTH) + GAP)).clamp(1, replay.tracks.len())
        };
        // Two columns make a cell square, where that costs no room that matters.
        let is_roomy = 2 * width <= self.columns
            && across(2 * width) >= across(width).min(if self.lines.is_some() { usize::MAX } else { 2 });
        let cell_width = 1 + usize::from(is_roomy);
        let across = replay.tracks.len().div_ceil(replay.tracks.len().div_ceil(across(cell_width * width)));
        let longest = replay
            .tracks
            .iter()
            .flat_map(|track| replay.caption(track).into_iter().chain([track.trace.name.clone()]));
        let longest = longest.map(|text| text.width()).max().unwrap_or(0).max(CAPTION_WIDTH);
        let panel_width = longest.min((self.columns + GAP) / across - GAP).max(cell_width * width);

        let mut lines = Vec::new();
        for tracks in replay.tracks.chunks(across) {
            let panels: Vec<_> = tracks
                .iter()
                .map(|track| self.panel(replay, track, frame, cell_width, panel_width))
                .collect();
            for line in 0..panels[0].len() {
                let parts: Vec<&str> = panels.iter().map(|panel| panel[line].as_str()).collect();
                lines.push(parts.join(&" ".repeat(GAP)).trim_end().to_owned());
            }
            lines.push(String::new());
        }
        lines
    }

    /// Lines of `width` columns.
    fn panel(
        &self,
        replay: &Replay,
        track: &Track,
        frame: usize,
        cell_width: usize,
        width: usize,
    ) -> Vec<String> {
        let styled = |style: Style, text: &str| {
            if self.colour { format!("{style}{text}{style:#}") } else { text.into() }
        };
        let captions =
            replay.caption_at(track, frame).into_iter().take(1 + usize::from(replay.search_frames > 0));
        let mut lines = vec![styled(Style::new().bold(), &fitted(&track.trace.name, width))];
        lines.extend(captions.map(|caption| fitted(&caption, width)));
        lines.extend(marks(replay, track, frame).chunks(replay.blocks.width as usize).map(|row| {
            let run = |run: &[char]| {
                styled(style(run[0], track), &format!("{:cell_width$}", run[0]).repeat(run.len()))
            };
            row.chunk_by(|a, b| a == b).map(run).collect::<String>()
                + &" ".repeat(width - cell_width * row.len())
        }));
        lines
    }
}

fn marks(replay: &Replay, track: &Track, frame: usize) -> Vec<char> {
    // A block may hold both a wall and expanded floor. Where most blocks do, walls would hide the search.
    let walls_are_few = 2 * replay.ground.iter().filter(|block| block.is_wall).count() < replay.ground.len();
    let ground = |(block, &explored_at): (&Block, &u8)| match block.weight {
        _ if block.is_wall && walls_are_few => '#',
        _ if usize::from(explored_at) <= frame => '+',
        _ if block.is_wall => '#',
        tone => replay.tones.mark(tone),
    };
    let mut marks: Vec<char> = replay.ground.iter().zip(&track.explored_at).map(ground).collect();
    replay.repeated(track, frame).for_each(|point| marks[replay.block(point)] = 'o');
    let walked = replay.walked(track, frame);
    walked.iter().for_each(|&point| marks[replay.block_at(point)] = '*');
    if replay.recording.rules.moves.is_any_angle() {
        for position in walked.array_windows().flat_map(|&[from, to]| points_between(from, to)) {
            let cell = replay.cell_at(position);
            marks[replay.block(cell)] = if replay.recording.grid.is_open(cell) { '*' } else { 'X' };
        }
        // A line may clip a wall between two of those points.
        if walked.len() == track.route.len() {
            replay.walls_hit(track).into_iter().for_each(|wall| marks[replay.block(wall)] = 'X');
        }
    }
    replay.jumps(walked).for_each(|(_, [_, landing])| marks[replay.block_at(*landing)] = '!');
    marks[replay.block(replay.recording.query.goal)] = 'G';
    marks[replay.block(replay.recording.query.start)] = 'S';
    if let Some(&walker) = walked.last().filter(|_| walked.len() < track.route.len()) {
        marks[replay.block_at(walker)] = '@';
    }
    marks
}

/// One for each column or row that the segment crosses, whichever are more.
fn points_between(from: Position, to: Position) -> impl Iterator<Item = Position> {
    let (dx, dy) = (to.x - from.x, to.y - from.y);
    let count = dx.abs().max(dy.abs()).ceil();
    (0..count as u32)
        .map(move |place| (f64::from(place) + 0.5) / count)
        .map(move |share| from.moved(dx * share, dy * share))
}

fn style(mark: char, track: &Track) -> Style {
    // The nearest of the 6x6x6 colours that every colour terminal has.
    let own =
        16 + track.colour.rgb().iter().fold(0, |index, &level| index * 6 + level.saturating_sub(35) / 40);
    match mark {
        '#' => Ansi256Color(240).on(Ansi256Color(240)),
        '.' => Style::new().dimmed(),
        '+' => Ansi256Color(own).on_default(),
        '*' => Ansi256Color(231).on(Ansi256Color(own)),
        '!' | 'o' | 'X' => Ansi256Color(231).on(Ansi256Color(124)),
        'S' | 'G' | '@' => Style::new().bold().invert(),
        _ => Ansi256Color(137).on_default(),
    }
}

/// The meaning of the marks that the last frame has.
pub(crate) fn legend(replay: &Replay) -> String {
    let marks: Vec<char> =
        replay.tracks.iter().flat_map(|track| marks(replay, track, replay.last_frame)).collect();
    let explored = format!("+ {}", replay.meaning_of_explored());
    let meanings = [
        ('#', "# wall"),
        ('+', explored.as_str()),
        ('o', "o expanded again"),
        ('*', "* path"),
        ('!', "! teleported to"),
        ('X', "X wall in its way"),
    ];
    let mut parts: Vec<&str> =
        meanings.into_iter().filter(|meaning| marks.contains(&meaning.0)).map(|meaning| meaning.1).collect();
    parts.extend(marks.iter().any(char::is_ascii_digit).then_some("2-9 heavier floor"));
    let costs: Vec<String> = (replay.tones.costs())
        .filter(|_| !replay.tones.are_costs())
        .map(|(tone, cost)| format!("{} costs {cost}", replay.tones.mark(tone)))
        .collect();
    parts.extend(costs.iter().map(String::as_str));
    parts.join("   ")
}
