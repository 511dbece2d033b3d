//! From a board to its hierarchy, within a budget of work and memory.

use std::collections::HashMap;

use super::contraction::{Budget, Contraction, knob};
use super::corners::Corners;
use super::hubs::Hubs;
use super::routes::{Routes, push_legs};
use super::Tables;
use crate::algorithm::jps::pruning::Pruning;
use crate::grid::{Cost, Point, WALL, directions};
use crate::search::{Board, Index, Progress, Refusal, Regions, afford};

/// The budgets grow with the cells of a grid, between these two numbers of them.
const SMALL: usize = 512 * 512;
const LARGE: usize = 2048 * 2048;
const BYTES_PER_CELL: usize = 112;
/// A graph with more arcs than this is refused.
const MOST_ARCS: usize = 1 << 24;
/// The part of a build's time that contraction usually takes.
const CONTRACTING: f64 = 0.8;

pub(super) fn build(board: &Board, progress: Progress) -> Result<Tables, Refusal> {
    afford(board, 32)?;
    let clock = std::time::Instant::now();
    let (pruning, units) = (Pruning::of(board.rules.moves), board.least_units(board.total_weight()));
    let corners = (!board.has_terrain).then(|| Corners::new(board, pruning));
    let is_node = |&cell: &usize| corners.as_ref().map_or(board.weights[cell] != WALL, |corners| corners.launches(cell) != 0);
    let cells: Vec<u32> = (0..board.len()).filter(is_node).map(|cell| cell as u32).collect();
    let mut nodes = vec![0; board.len()];
    cells.iter().zip(0..).for_each(|(&cell, node)| nodes[cell as usize] = node);

    let heads = |cell: usize, found: &mut dyn FnMut(usize)| match &corners {
        Some(corners) => corners.after(board, cell, corners.launches(cell), |head, _| found(head)),
        None => directions(board.moves[cell]).for_each(|direction| found(board.neighbour(cell, direction))),
    };
    let mut arcs = 0;
    for &cell in &cells {
        heads(cell as usize, &mut |_| arcs += 1);
        if arcs.max(2 * cells.len()) > MOST_ARCS {
            return Err("its graph for this grid would have over 2^24 arcs");
        }
    }
    let (mut contraction, mut routes, mut by_offset) = (Contraction::new(cells.len()), Routes::new(), HashMap::new());
    for (&cell, tail) in cells.iter().zip(0..) {
        let from = board.point(cell as usize);
        heads(cell as usize, &mut |head| {
            let to = board.point(head);
            let route = *by_offset.entry(Point::new(to.x - from.x, to.y - from.y)).or_insert_with(|| {
                let mut runs = Vec::new();
                push_legs(&mut runs, pruning.legs(from, to));
                routes.add(&runs)
            });
            contraction.add(tail, nodes[head], units.distance(from, to) * Cost::from(board.weights[head]), route);
        });
    }
    let t0 = clock.elapsed();
    let scale = board.size.cells().clamp(SMALL, LARGE);
    let budget = Budget { work: (scale * knob("WORK", 1200)) as u64, edges: (contraction.len() * 5 / 2).max(knob("EDGES", 4) * scale) };
    let graph = contraction.run(&cells, &mut routes, budget, &|share| progress(CONTRACTING * share));
    graph.cells.iter().zip(0..).for_each(|(&cell, node)| nodes[cell as usize] = node);
    let t1 = clock.elapsed();
    let hubs = Hubs::new(&graph, 0, 0, progress);
    let mut tables = Tables { pruning, units, regions: Regions::new(board), corners, nodes, graph, routes, hubs };
    let room = (scale * BYTES_PER_CELL).saturating_sub(tables.bytes()).max(knob("ROOM", 0) * scale);
    tables.hubs = Hubs::new(&tables.graph, room, scale as u64 * 2000, &|share| progress(CONTRACTING + (1.0 - CONTRACTING) * share));
    if knob("V", 0) > 0 { eprintln!("  labelled {} avg {} times {t0:?} {t1:?} {:?}", tables.hubs.nodes(), tables.hubs.bytes() / 32 / (1 + tables.hubs.nodes() as usize), clock.elapsed()); }
    Ok(tables)
}
