//! The test for a segment whose ends do not see each other. The segment is its own proof.

use crate::check::cases::reachable;
use crate::check::diagnosis::outcome::Outcome;
use crate::check::examiner::Examiner;
use crate::check::segment::crosses_middle_of;
use crate::check::trial::Trial;
use crate::grid::{BadSegment, Point};
use crate::util::random::Random;
use crate::util::words::listed;

const GRIDS: usize = 200;

/// Each points to another slip in a test of sight.
#[derive(Clone, Copy, PartialEq)]
enum Crossing {
    ClipsAWall,
    ThroughTheMiddle,
    BetweenCorners,
    AlongAClosedEdge,
}

impl Crossing {
    const ALL: [Self; 4] =
        [Self::ClipsAWall, Self::ThroughTheMiddle, Self::BetweenCorners, Self::AlongAClosedEdge];

    fn of(trial: &Trial) -> Option<Self> {
        let ((segment, why), anchor) = (trial.bad_segment()?, trial.rules.moves.anchor()?);
        match why {
            BadSegment::Wall(wall) if crosses_middle_of(wall, segment, anchor) => {
                Some(Self::ThroughTheMiddle)
            }
            BadSegment::Wall(_) => Some(Self::ClipsAWall),
            BadSegment::Gap(..) => Some(Self::BetweenCorners),
            BadSegment::Seam(..) | BadSegment::Border(_) => Some(Self::AlongAClosedEdge),
            BadSegment::Stays | BadSegment::TooShort | BadSegment::Outside => None,
        }
    }

    fn in_the_past(self) -> &'static str {
        match self {
            Self::ClipsAWall => "clipped a wall",
            Self::ThroughTheMiddle => "crossed the middle of a wall",
            Self::BetweenCorners => "slipped between two corners",
            Self::AlongAClosedEdge => "followed an edge with no floor beside it",
        }
    }

    fn likely_slip(self) -> &'static str {
        match self {
            Self::ClipsAWall => {
                "The segment only clips the wall. Bresenham's line skips such cells, and so do samples along a segment."
            }
            Self::ThroughTheMiddle => {
                "The segment crosses the middle of the wall, so that cell is not tested, or not taken for a wall."
            }
            Self::BetweenCorners => {
                "The path enters neither wall, so a test of only the cells on it lets it through."
            }
            Self::AlongAClosedEdge => "A segment along a grid line needs floor on one side of it.",
        }
    }
}

pub(super) fn crosses_a_wall(examiner: &mut Examiner, failure: &Trial) -> Outcome {
    let Some(crossing) = Crossing::of(failure) else { return Outcome::Open };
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
    match crossings_elsewhere(examiner) {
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

/// The witness shows one kind of crossing, and the solver may have others to mend.
fn crossings_elsewhere(examiner: &mut Examiner) -> Option<String> {
    let (mut crossings, mut asked) = (Vec::new(), 0);
    for case in reachable(examiner.check, (9, 9), GRIDS, &mut Random::new("sight", &[])) {
        let trial = examiner.play_one(&case);
        // Each such failure costs a timeout or a new process.
        if trial.is_timeout() || trial.breakdown().is_some_and(|breakdown| !breakdown.is_caught) {
            break;
        }
        asked += 1;
        crossings.extend(Crossing::of(&trial));
    }
    let clause = |kind: Crossing| {
        let times = crossings.iter().filter(|&&crossing| crossing == kind).count();
        (times > 0).then(|| format!("{times} {}", kind.in_the_past()))
    };
    let clauses = listed(Crossing::ALL.into_iter().filter_map(clause));
    (!crossings.is_empty()).then(|| format!("of its answers on {asked} other grids, {clauses}."))
}
