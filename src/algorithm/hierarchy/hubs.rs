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
pub(super) struct Crossing<'a> {
    pub cost: Cost,
    pub nodes: [u32; 2],
    entries: [usize; 2],
    links: &'a [Link],
}

impl Hubs {
    /// Labels nodes from the top down, until the labels fill `bytes` or `work` entries have been looked at.
    pub fn new(graph: &Graph, bytes: usize, mut work: u64, progress: Progress) -> Self {
        let mut hubs = Self { labels: Lists::new(), links: Vec::new() };
        let nodes = graph.cells.len().min(1 << HUB_BITS);
        let mut best = vec![(Cost::MAX, Link::default()); nodes];
        for node in 0..nodes as u32 {
            let labels = [FORWARD, BACKWARD].map(|side| hubs.label(graph, node, side, &mut best, &mut work));
            let more = labels.iter().map(Vec::len).sum::<usize>() * size_of::<(Entry, Link)>()
                + size_of::<[u32; 2]>();
            if hubs.bytes() + more > bytes
                || work == 0
                || labels.iter().flatten().any(|entry| entry.1 > HIGHEST_COST)
            {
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
    fn label(
        &self,
        graph: &Graph,
        node: u32,
        side: usize,
        best: &mut [(Cost, Link)],
        work: &mut u64,
    ) -> Vec<(usize, Cost, Link)> {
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

    /// The best path from the top of one climb to the top of the other, if it costs below `least`. `costs` must fit
    /// the labelled nodes, and `from_start` is a lower bound on the cost to a node.
    pub fn cross(
        &self,
        [forward, backward]: &mut [Climb; 2],
        costs: &mut Labels<Cost>,
        mut least: Cost,
        from_start: impl Fn(u32) -> Cost,
    ) -> Option<Crossing<'_>> {
        forward.expanded.extend(&forward.tops);
        let likeliest = *backward.tops.iter().min_by_key(|&&node| from_start(node) + backward.cost(node))?;
        self.preload(&forward.tops, FORWARD);
        self.preload(&[likeliest], BACKWARD);
        let mut highest = 0;
        for &node in &forward.tops {
            let below = forward.cost(node);
            for entry in self.labels.of(node, FORWARD) {
                let cost = below + entry.cost();
                costs.set(entry.hub(), costs.get(entry.hub()).min(cost));
                highest = highest.max(cost);
            }
        }
        let mut last = None;
        let mut gather = |node: u32, below: Cost, least: &mut Cost| {
            let places = self.labels.places(node, BACKWARD);
            for (place, entry) in places.clone().zip(&self.labels.items[places]) {
                let cost = costs.get(entry.hub()).saturating_add(below + entry.cost());
                if cost < *least {
                    std::hint::cold_path();
                    (*least, last) = (cost, Some((node, place)));
                }
            }
        };
        // One label gives a path that many of the others cannot beat.
        gather(likeliest, backward.cost(likeliest), &mut least);
        backward.expanded.push(likeliest);
        let first = backward.expanded.len();
        for &node in &backward.tops {
            if node != likeliest && from_start(node) + backward.cost(node) < least {
                backward.expanded.push(node);
            }
        }
        self.preload(&backward.expanded[first..], BACKWARD);
        backward.expanded[first..].iter().for_each(|&node| gather(node, backward.cost(node), &mut least));
        let crossing = last.map(|(node, entry)| {
            let hub = self.labels.items[entry].hub();
            let (first_node, first_entry) = self.way_up(forward, hub, costs.get(hub));
            Crossing {
                cost: least,
                nodes: [first_node, node],
                entries: [first_entry, entry],
                links: &self.links,
            }
        });
        costs.forget(highest);
        crossing
    }

    /// Reads from each cache line of some labels. With nothing that waits for the values, the misses overlap.
    fn preload(&self, nodes: &[u32], side: usize) {
        let lines = nodes.iter().flat_map(|&node| self.labels.of(node, side).iter().step_by(8));
        std::hint::black_box(lines.fold(0, |all, entry| all ^ entry.0));
    }

    /// The node and the entry by which a forward climb reaches `hub` at `cost`.
    fn way_up(&self, climb: &Climb, hub: usize, cost: Cost) -> (u32, usize) {
        let way = climb.tops.iter().find_map(|&node| {
            let label = self.labels.of(node, FORWARD);
            let place = label.binary_search_by_key(&hub, |entry| entry.hub()).ok()?;
            (climb.cost(node) + label[place].cost() == cost)
                .then(|| (node, self.labels.places(node, FORWARD).start + place))
        });
        way.expect("the cost came from a label")
    }
}

impl Crossing<'_> {
    /// In the order of the path.
    pub fn add_routes(&self, routes: &mut Vec<Route>) {
        let [up, down] = self.entries.map(|entry| {
            let links =
                std::iter::successors(Some(self.links[entry]), |link| Some(self.links[link.rest as usize]));
            links.map(|link| link.route).take_while(|&route| route != Route::EMPTY)
        });
        routes.extend(up);
        let peak = routes.len();
        routes.extend(down);
        routes[peak..].reverse();
    }
}
