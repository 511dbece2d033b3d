//! Hub labels for the top of a hierarchy (Abraham, Delling, Goldberg and Werneck, 2012).
//!
//! A node's label lists the nodes above it at which a best path from it can peak, with the cost to each. Two labels
//! then give the cost between their nodes without a search.

use super::climb::Climb;
use super::graph::{BACKWARD, FORWARD, Graph, Lists};
use super::routes::Route;
use crate::grid::Cost;
use crate::search::{Labels, Progress};

const HUB_BITS: u32 = 18;
/// Labelling ends at the first cost that does not fit beside a hub.
const HIGHEST_COST: Cost = Cost::MAX >> HUB_BITS;

#[derive(Clone, Copy)]
struct Entry(u64);

impl Entry {
    fn hub(self) -> usize {
        (self.0 % (1 << HUB_BITS)) as usize
    }

    fn cost(self) -> Cost {
        self.0 >> HUB_BITS
    }
}

/// The way to an entry's hub: one arc, and then the entry at `rest`. A node's entry for itself has no arc.
#[derive(Clone, Copy, Default)]
struct Link {
    route: Route,
    rest: u32,
}

pub(super) struct Hubs {
    /// Each is sorted by hub.
    labels: Lists<Entry>,
    links: Vec<Link>,
}

/// A best path between two climbs: its cost, and on each side the node and the entry that lead to its peak.
pub(super) struct Crossing {
    pub cost: Cost,
    pub nodes: [u32; 2],
    entries: [usize; 2],
}

impl Hubs {
    /// Labels nodes from the top down, until the labels fill `bytes` or `work` entries have been looked at. A graph
    /// with a core gets none.
    pub fn new(graph: &Graph, bytes: usize, mut work: u64, progress: Progress) -> Self {
        let mut hubs = Self { labels: Lists::new(), links: Vec::new() };
        let nodes = if graph.core > 0 { 0 } else { graph.cells.len().min(1 << HUB_BITS) };
        let mut best = vec![(Cost::MAX, Link::default()); nodes];
        for node in 0..nodes as u32 {
            let labels = [FORWARD, BACKWARD].map(|side| hubs.label(graph, node, side, &mut best, &mut work));
            if hubs.bytes() > bytes || work == 0 || labels.iter().flatten().any(|entry| entry.1 > HIGHEST_COST) {
                break;
            }
            for label in labels {
                hubs.labels.push(label.iter().map(|&(hub, cost, _)| Entry(cost << HUB_BITS | hub as u64)));
                hubs.links.extend(label.iter().map(|entry| entry.2));
            }
            if node % 256 == 0 {
                progress((f64::from(node) / nodes as f64).max(hubs.bytes() as f64 / bytes as f64));
            }
        }
        hubs.labels.items.shrink_to_fit();
        hubs.links.shrink_to_fit();
        hubs
    }

    /// Merges the labels above `node`, and drops each hub that is as near by way of a higher one.
    fn label(&self, graph: &Graph, node: u32, side: usize, best: &mut [(Cost, Link)], work: &mut u64) -> Vec<(usize, Cost, Link)> {
        let (mut found, mut looked_at) = (Vec::new(), 0);
        for arc in graph.arcs.of(node, side) {
            for place in self.labels.places(arc.node, side) {
                let entry = self.labels.items[place];
                let (cost, known) = (arc.cost + entry.cost(), &mut best[entry.hub()]);
                if known.0 == Cost::MAX {
                    found.push(entry.hub());
                }
                if cost < known.0 {
                    *known = (cost, Link { route: arc.route, rest: place as u32 });
                }
                looked_at += 1;
            }
        }
        let mut is_needed = |hub: usize| {
            let (_, higher) = self.labels.of(hub as u32, 1 - side).split_last().expect("it is its own hub");
            looked_at += higher.len() as u64;
            higher.iter().all(|entry| best[entry.hub()].0.saturating_add(entry.cost()) > best[hub].0)
        };
        let needed = found.iter().filter(|&&hub| is_needed(hub)).map(|&hub| (hub, best[hub].0, best[hub].1));
        let mut label: Vec<_> = needed.chain([(node as usize, 0, Link::default())]).collect();
        label.sort_unstable_by_key(|entry| entry.0);
        found.iter().for_each(|&hub| best[hub].0 = Cost::MAX);
        *work = work.saturating_sub(looked_at);
        label
    }

    /// So many nodes have labels.
    pub fn nodes(&self) -> u32 {
        self.labels.nodes() as u32
    }

    pub fn bytes(&self) -> usize {
        self.labels.bytes() + size_of_val(&self.links[..])
    }

    /// The best path from the top of one climb to the top of the other. `costs` must fit the labelled nodes.
    pub fn cross(&self, [forward, backward]: &[Climb; 2], costs: &mut Labels<Cost>) -> Option<Crossing> {
        // Asking for every label before any is read lets their cache misses overlap.
        let mut touched = 0;
        for (side, climb) in [forward, backward].into_iter().enumerate() {
            for &node in &climb.tops {
                touched ^= self.labels.of(node, side)[0].0;
            }
        }
        std::hint::black_box(touched);
        let mut highest = 0;
        for &node in &forward.tops {
            let below = forward.cost(node);
            for entry in self.labels.of(node, FORWARD) {
                let cost = below + entry.cost();
                costs.set(entry.hub(), costs.get(entry.hub()).min(cost));
                highest = highest.max(cost);
            }
        }
        let (mut least, mut last) = (Labels::<Cost>::ceiling(), None);
        for &node in &backward.tops {
            let (below, places) = (backward.cost(node), self.labels.places(node, BACKWARD));
            for (place, entry) in places.clone().zip(&self.labels.items[places]) {
                let cost = costs.get(entry.hub()).saturating_add(below + entry.cost());
                if cost < least {
                    (least, last) = (cost, Some((node, place)));
                }
            }
        }
        let crossing = last.and_then(|(last_node, last_entry)| {
            let hub = self.labels.items[last_entry].hub();
            forward.tops.iter().find_map(|&node| {
                let label = self.labels.of(node, FORWARD);
                let place = label.binary_search_by_key(&hub, |entry| entry.hub()).ok()?;
                (forward.cost(node) + label[place].cost() == costs.get(hub)).then(|| Crossing {
                    cost: least,
                    nodes: [node, last_node],
                    entries: [self.labels.places(node, FORWARD).start + place, last_entry],
                })
            })
        });
        costs.forget(highest);
        crossing
    }

    /// The routes of a crossing, in the order of the path.
    pub fn routes(&self, crossing: &Crossing, routes: &mut Vec<Route>) {
        let [up, down] = crossing.entries.map(|entry| {
            let links = std::iter::successors(Some(self.links[entry]), |link| Some(self.links[link.rest as usize]));
            links.map(|link| link.route).take_while(|&route| route != Route::EMPTY)
        });
        routes.extend(up);
        let peak = routes.len();
        routes.extend(down);
        routes[peak..].reverse();
    }
}
