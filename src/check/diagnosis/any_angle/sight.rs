//! The test for a segment whose ends do not see each other. The segment is its own proof.

use crate::check::cases::reachable;
use crate::check::diagnosis::outcome::Outcome;
use crate::check::examiner::Examiner;
use crate::check::segment::{crosses_middle_of, length_within};
use crate::check::trial::Trial;
use crate::grid::{BadSegment, Point};
use crate::util::random::Random;
use crate::util::words::listed;

const GRIDS: usize = 200;
/// In cells. No segment between the whole or half points of a check has so little of its length inside a wall.
const ROUNDING: f64 = 1e-4;

/// Each points to another slip in a test of sight.
#[derive(Clone, Copy, PartialEq)]
enum Crossing {
    ByRounding,
    ClipsAWall,
    ThroughTheMiddle,
    BetweenCorners,
    AlongAClosedEdge,
}

impl Crossing {
    const ALL: [Self; 5] = [
        Self::ByRounding,
        Self::ClipsAWall,
        Self::ThroughTheMiddle,
        Self::BetweenCorners,
        Self::AlongAClosedEdge,
    ];

    fn of(trial: &Trial) -> Option<Self> {
        let ((segment, why), anchor) = (trial.bad_segment()?, trial.rules.moves.anchor()?);
        match why {
            BadSegment::Wall(wall) if crosses_middle_of(wall, segment, anchor) => {
                Some(Self::ThroughTheMiddle)
            }
            BadSegment::Wall(wall) if length_within(wall, segment, anchor) < ROUNDING => {
                Some(Self::ByRounding)
            }
            BadSegment::Wall(_) => Some(Self::ClipsAWall),
            BadSegment::Gap(..) => Some(Self::BetweenCorners),
            BadSegment::Seam(..) | BadSegment::Border(_) => Some(Self::AlongAClosedEdge),
            BadSegment::Stays | BadSegment::TooShort | BadSegment::Outside => None,
        }
    }

    fn what_a_path_did(self) -> &'static str {
        match self {
            Self::ByRounding => "entered a wall by a hair",
            Self::ClipsAWall => "clipped a wall",
            Self::ThroughTheMiddle => "crossed the middle of a wall",
            Self::BetweenCorners => "slipped between two corners",
            Self::AlongAClosedEdge => "followed an edge with no floor beside it",
        }
    }

    fn likely_slip(self) -> &'static str {
        match self {
            Self::ByRounding => {
                "The segment enters the wall by a hair, as it would if its ends were rounded. Keep at least nine decimals."
            }
            Self::ClipsAWall => {
                "The segment only clips the wall. Bresenham's line skips such cells, and so do samples along a segment, however close. A supercover line skips none."
            }
            Self::ThroughTheMiddle => {
                "The segment crosses the middle of the wall, so that cell is not tested, or not taken for a wall."
            }
            Self::BetweenCorners => {
                "The path enters neither wall, so a test of only the cells on it lets it through. So does the test in the paper on Theta*, whose rule is looser than this one."
            }
            Self::AlongAClosedEdge => "A segment along a grid line needs floor on one side of it.",
        }
    }
}

pub(super) fn crosses_a_wall(examiner: &mut Examiner, failure: &Trial) -> Outcome {
    if Crossing::of(failure).is_none() {
        return Outcome::Open;
    }
    let others = other_answers(examiner);
    // A test of sight that lets the middle of a wall through also lets it be clipped, and that would mislead.
    let through_the_middle =
        others.iter().find(|&trial| Crossing::of(trial) == Some(Crossing::ThroughTheMiddle));
    let failure = through_the_middle.unwrap_or(failure);
    let crossing = Crossing::of(failure).expect("both have one");
    let kind = failure.kind();
    let outcome = Outcome::with_shrunk_witness(examiner, std::slice::from_ref(failure), |examiner, trial| {
        if !trial.fails_as(kind) || Crossing::of(trial) != Some(crossing) {
            return None;
        }
        let (segment, why) = trial.bad_segment()?;
        let [from, to] = segment.map(|end| examiner.spell(end));
        let obstacle = obstacle(why, |wall| examiner.spell(wall))?;
        Some(format!(
            "the line of sight from {from} to {to} is blocked by {obstacle}. {}",
            crossing.likely_slip()
        ))
    });
    match crossings_among(&others) {
        Some(sentence) => outcome.confirmed_by(sentence),
        None => outcome,
    }
}

fn obstacle(why: BadSegment, spell: impl Fn(Point) -> String) -> Option<String> {
    match why {
        BadSegment::Wall(wall) | BadSegment::Border(wall) => Some(format!("the wall at {}", spell(wall))),
        BadSegment::Gap(one, other) | BadSegment::Seam(one, other) => {
            Some(format!("the walls at {} and {}", spell(one), spell(other)))
        }
        BadSegment::Stays | BadSegment::TooShort | BadSegment::Outside => None,
    }
}

fn other_answers(examiner: &mut Examiner) -> Vec<Trial> {
    let mut trials = Vec::new();
    for case in reachable(examiner.check, (9, 9), GRIDS, &mut Random::new("sight", &[])) {
        let trial = examiner.play_one(&case);
        // Each such failure costs a timeout or a new process.
        if trial.is_timeout() || trial.breakdown().is_some_and(|breakdown| !breakdown.is_caught) {
            break;
        }
        trials.push(trial);
    }
    trials
}

/// The witness shows one kind of crossing, and the solver may have others to mend.
fn crossings_among(trials: &[Trial]) -> Option<String> {
    let (crossings, asked) = (Vec::from_iter(trials.iter().filter_map(Crossing::of)), trials.len());
    let clause = |kind: Crossing| {
        let times = crossings.iter().filter(|&&crossing| crossing == kind).count();
        (times > 0).then(|| format!("{times} {}", kind.what_a_path_did()))
    };
    let clauses = listed(Crossing::ALL.into_iter().filter_map(clause));
    (!crossings.is_empty()).then(|| format!("of its answers on {asked} other grids, {clauses}."))
}
