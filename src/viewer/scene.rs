//! A recording as the JSON that the viewer draws.

use serde_json::{Value, json};

use super::packed::{pack, pack_runs};
use crate::algorithm::Algorithm;
use crate::grid::{LineFlaw, Point, Position, Size, WALL};
use crate::judge::Flaw;
use crate::notes::Defect;
use crate::replay::{Entry, NEVER, Recording, Replay, Sight, Steps, Track};
use crate::search::Scores;
use crate::util::big_count::BigCount;

/// A larger map is drawn in blocks of several cells.
const MOST_BLOCKS: (u32, u32) = (2048, 2048);
/// A search that expands fewer than one in so many cells would not show from afar.
const CELLS_PER_SPARSE_EXPANSION: usize = 50;
/// Scores and logarithms are multiplied by this, and packed as whole numbers.
const FIXED_POINT_SCALE: f64 = 10_000.0;
/// A count from here up is packed as its logarithm, with a minus sign.
const LEAST_ROUNDED_COUNT: u64 = 1_000_000_000;

pub(crate) fn replay_of(recording: &Recording) -> Replay<'_> {
    // The steps name single cells, so they cannot be drawn on blocks.
    Replay::new(recording, if recording.setting.has_steps { (u32::MAX, u32::MAX) } else { MOST_BLOCKS })
}

pub(crate) fn scene(replay: &Replay) -> Value {
    let Recording { setting, grid, query, rules, .. } = replay.recording;
    let tones: Vec<u8> =
        replay.ground.iter().map(|block| if block.is_wall { WALL } else { block.weight }).collect();
    let costs = replay
        .tones
        .costs()
        .map(|(tone, cost)| json!({ "tone": tone, "cost": cost, "label": format!("costs {cost}×") }));
    let mut scene = json!({
        "subtitle": replay.subtitle(),
        "columns": replay.blocks.width,
        "rows": replay.blocks.height,
        "cellsPerBlock": replay.scale,
        "corner": xy(setting.window.corner),
        "ground": pack_runs(&tones),
        "costs": Value::from_iter(costs),
        "start": xy(query.start),
        "goal": xy(query.goal),
        "isAnyAngle": rules.moves.is_any_angle(),
        "pointOffset": replay.spot(Position::default()).x,
        "routeScale": route_scale(replay),
        "hasSteps": setting.has_steps,
        "costUnit": grid.unit().value(),
        "notes": replay.notes_on_all(),
    });
    // `json!` would copy what it is given, and this is megabytes.
    scene["searches"] = replay.tracks.iter().map(|track| search(replay, track)).collect();
    scene
}

fn search(replay: &Replay, track: &Track) -> Value {
    let Recording { setting, grid, query, .. } = replay.recording;
    let (trace, [result, work]) = (track.trace, replay.caption(track));
    let flaw = trace.judgement.flaw.and_then(place_of);
    let in_route_units = |coordinate: f64| (coordinate * route_scale(replay)).round() as i64;
    let mut search = json!({
        "name": trace.name,
        "verdict": trace.judgement.verdict,
        "result": result,
        "work": work,
        "notes": replay.notes_on(track),
        "isRead": trace.sight == Sight::Reads,
        "expandsPoints": trace.algorithm.is_some_and(Algorithm::is_any_angle),
        "isSparse": trace.explored.len() * CELLS_PER_SPARSE_EXPANSION < grid.size().cells(),
        "hasJumps": replay.jumps(track.route).next().is_some(),
        "routeX": pack(track.route.iter().map(|point| in_route_units(point.x))),
        "routeY": pack(track.route.iter().map(|point| in_route_units(point.y))),
        "flaw": flaw.map(|ends| ends.map(|end| setting.window.inner_position(end)).map(|end| [end.x, end.y])),
        "wallsHit": Vec::from_iter(replay.walls_hit(track).into_iter().map(xy)),
    });
    if let Some(steps) = &trace.steps {
        search["cells"] = pack(steps.cells.iter().copied());
        if let (Some(algorithm), Some(start)) = (trace.algorithm, steps.entries.first()) {
            search["openList"] = open_list(steps, algorithm, start.scores.is_some());
            search["isBackward"] = json!(start.cell as usize != grid.size().index(query.start));
            search["stopsOnArrival"] = json!(algorithm != Algorithm::BfsNotes);
            // Without terrain, these two read their path back from the costs.
            let may_keep_no_parents = matches!(algorithm, Algorithm::Astar | Algorithm::Dijkstra);
            search["pathLeavesParents"] =
                json!(may_keep_no_parents && !follows_parents(track.route, steps, grid.size()));
        }
    } else if setting.has_steps {
        search["cells"] = pack(trace.explored.iter().map(|&point| grid.size().index(point) as i64));
    } else {
        search["frames"] = pack_runs(&frames(replay, track));
    }
    search
}

/// The points of a route are multiplied by this, and packed as whole numbers.
fn route_scale(replay: &Replay) -> f64 {
    if replay.recording.rules.moves.is_any_angle() { 1000.0 } else { 1.0 }
}

fn follows_parents(route: &[Position], steps: &Steps, size: Size) -> bool {
    let cell = |point: Position| size.index(point.rounded()) as u32;
    route.array_windows().all(|&[from, to]| steps.parent_of(cell(to)) == Some(cell(from)))
}

/// Where the flaw begins and where it ends.
fn place_of(flaw: Flaw) -> Option<[Position; 2]> {
    match flaw {
        Flaw::Step { from, to, .. } => Some([from.into(), to.into()]),
        Flaw::WrongStart { at, .. } | Flaw::WrongEnd { at, .. } | Flaw::NotNearest { at, .. } => {
            Some([at.into(); 2])
        }
        Flaw::Line(LineFlaw::Segment { from, to, .. }) => Some([from, to]),
        Flaw::Line(LineFlaw::WrongStart { at, .. } | LineFlaw::WrongEnd { at, .. }) => Some([at, at]),
        Flaw::Empty | Flaw::ImpossibleLength | Flaw::NotCells => None,
    }
}

/// For each block, the frame that explores it, or 0. A wall repeats the block before it, which makes longer runs.
fn frames(replay: &Replay, track: &Track) -> Vec<u8> {
    let mut frames = Vec::new();
    for (block, &frame) in replay.ground.iter().zip(&track.explored_at) {
        frames.push(match frame {
            NEVER if block.is_wall => frames.last().copied().unwrap_or(0),
            NEVER => 0,
            _ => frame,
        });
    }
    frames
}

/// The fields of [`Entry`], a column for each. An entry that never leaves the list does so after the last step.
fn open_list(steps: &Steps, algorithm: Algorithm, has_scores: bool) -> Value {
    let column = |field: &dyn Fn(&Entry) -> i64| pack(steps.entries.iter().map(field));
    let score = |field: fn(Scores) -> f64| column(&|entry| fixed_point(entry.scores.map_or(0.0, field)));
    let never = steps.cells.len() as u32 + 1;
    let mut list = json!({ "formula": formula(algorithm), "takesHighest": algorithm.has(Defect::MaxHeap) });
    list["taken"] = pack(steps.taken.iter().map(|taken| taken.entry));
    list["cell"] = column(&|entry| entry.cell.into());
    list["queuedAt"] = column(&|entry| entry.queued_at.into());
    list["listedFrom"] = column(&|entry| entry.listed_from.into());
    list["listedUntil"] = column(&|entry| entry.listed_until.unwrap_or(never).into());
    if has_scores {
        list["g"] = score(|scores| scores.g);
        list["h"] = score(|scores| scores.h);
        list["f"] = score(|scores| scores.f);
    }
    if steps.has_copies {
        let totals = steps.taken.iter().scan(BigCount::ZERO, |total, taken| {
            *total += taken.copies;
            Some(*total)
        });
        list["copies"] = column(&|entry| count_or_negative_log(entry.copies));
        list["copiesTaken"] = pack(steps.taken.iter().map(|taken| count_or_negative_log(taken.copies)));
        list["totalTaken"] = pack(totals.map(count_or_negative_log));
    }
    list
}

fn formula(algorithm: Algorithm) -> String {
    match algorithm {
        Algorithm::Greedy => "f = h".into(),
        Algorithm::AstarWeighted(weight) => format!("f = g + {weight} × h"),
        _ => "f = g + h".into(),
    }
}

fn count_or_negative_log(count: BigCount) -> i64 {
    match count.exact() {
        Some(exact) if exact < LEAST_ROUNDED_COUNT => exact as i64,
        _ => -fixed_point(count.log10().unwrap_or(0.0)),
    }
}

/// `value` is never negative.
fn fixed_point(value: f64) -> i64 {
    (value * FIXED_POINT_SCALE + 0.5) as i64
}

fn xy(point: Point) -> [i32; 2] {
    [point.x, point.y]
}
