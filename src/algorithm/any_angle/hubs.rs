//! Hub labels on the corners. The labels of the corners in sight of each end give a shortest path without a search.
//!
//! A label is split by the side on which the path to each hub leaves its corner, and sorted by that path's angle. So a
//! query reads only the hubs that it can reach on a taut path, which are the first few.

use super::access::AccessLists;
use super::budget::Budget;
use super::corner::{Angle, Heading};
use super::graph::Graph;
use super::labelling::Labelling;
use super::ranking::next_hubs;
use super::rectangles::{NONE, Rectangles};
use super::scan::Scanner;
use super::spot::{Length, Spot};
use crate::search::{Counters, Labels, Progress};

#[derive(Clone, Copy)]
struct Entry {
    length: Length,
    hub: u32,
    /// At which the path to the hub leaves the corner. It is 0 if the corner is the hub.
    angle: Angle,
}

/// A turn on the way to a hub.
#[derive(Clone, Copy)]
struct Link {
    /// In whole cells.
    at: [u16; 2],
    /// [`NONE`] at the hub.
    next: u32,
}

const BYTES_PER_ENTRY: usize = size_of::<(Entry, Link)>() + size_of::<u32>();
/// Where its two labels begin, and the second of its entries for itself.
const BYTES_PER_CORNER: usize = size_of::<[u32; 3]>() + size_of::<Entry>();

pub(super) struct Hubs {
    /// Where the label of each side begins, and then where the last one ends.
    starts: Vec<u32>,
    entries: Vec<Entry>,
    /// For each entry.
    first_links: Vec<u32>,
    links: Vec<Link>,
}

/// A corner by which a taut path can leave one end of a query.
#[derive(Clone, Copy)]
struct Access {
    at: Spot,
    length: Length,
    angle: Angle,
    /// The places of its label.
    first: u32,
    end: u32,
}

#[derive(Default)]
pub(super) struct HubMemory {
    scanner: Scanner,
    listed: Vec<u32>,
    /// Of the start, and of the goal.
    access: [Vec<Access>; 2],
    from_start: Labels<Length>,
}

impl HubMemory {
    pub fn fit(&mut self, floor: &Rectangles) {
        self.from_start.fit(floor.corners.len());
    }
}

impl Hubs {
    /// Takes what it uses from `budget`, and gives `None` if that ends.
    pub fn new(graph: &Graph, budget: &mut Budget, progress: Progress) -> Option<Self> {
        let whole = *budget;
        budget.spend(0, BYTES_PER_CORNER * graph.corners())?;
        let mut labelling = Labelling::new(graph);
        while labelling.hubs < graph.corners() {
            for corner in next_hubs(&mut labelling, budget)? {
                let entries = labelling.add_hub(corner, budget)?;
                budget.spend(0, BYTES_PER_ENTRY * entries)?;
            }
            let spent = 1.0 - budget.work as f64 / whole.work as f64;
            progress(spent.max(labelling.hubs as f64 / graph.corners() as f64));
        }
        Some(Self::arrange(&graph.floor, labelling))
    }

    fn arrange(floor: &Rectangles, Labelling { labels, trees, .. }: Labelling) -> Self {
        let spot_of = |node: u32| floor.corners[trees[node as usize].corner as usize].at;
        let links = (0..).zip(&trees).map(|(place, node)| {
            let Spot { x, y } = spot_of(place);
            Link { at: [(x / 2) as u16, (y / 2) as u16], next: node.parent }
        });
        let entries = trees.len() + labels.len();
        let mut hubs = Self {
            starts: vec![0],
            entries: Vec::with_capacity(entries),
            first_links: Vec::with_capacity(entries),
            links: links.collect(),
        };
        let mut sides: [Vec<(Entry, u32)>; 2] = Default::default();
        for (number, (label, corner)) in labels.into_iter().zip(&floor.corners).enumerate() {
            for found in label {
                let entry = |angle| (Entry { length: found.length, hub: found.hub, angle }, found.node);
                match trees[found.node as usize].parent {
                    NONE => sides.iter_mut().for_each(|side| side.push(entry(0))),
                    next => {
                        let Heading { side, angle } = corner.heading(number, corner.at, spot_of(next));
                        sides[side as usize % 2].push(entry(angle));
                    }
                }
            }
            for side in &mut sides {
                side.sort_unstable_by_key(|(entry, _)| (entry.angle, entry.hub));
                for (entry, link) in side.drain(..) {
                    hubs.entries.push(entry);
                    hubs.first_links.push(link);
                }
                hubs.starts.push(hubs.entries.len() as u32);
            }
        }
        hubs
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.starts[1..])
            + size_of_val(&self.entries[..])
            + size_of_val(&self.first_links[..])
            + size_of_val(&self.links[..])
    }

    /// Adds the corners of a shortest path to `turns`, in order. A path must exist, and not be one straight line.
    pub fn look_up(
        &self,
        floor: &Rectangles,
        lists: &AccessLists,
        memory: &mut HubMemory,
        ends: [Spot; 2],
        turns: &mut Vec<Spot>,
        mut expand: impl FnMut(Spot),
    ) -> Counters {
        for (end, access) in ends.into_iter().zip(&mut memory.access) {
            let corners =
                lists.corners(end, &mut memory.listed).unwrap_or_else(|| memory.scanner.around(floor, end));
            access.clear();
            access.extend(corners.iter().map(|&corner| self.access(floor, end, corner as usize)));
            access.iter().for_each(|corner| expand(corner.at));
        }
        // With nothing that waits for these reads, their cache misses overlap.
        let first_hubs = memory.access.iter().flatten().map(|corner| self.entries[corner.first as usize].hub);
        std::hint::black_box(first_hubs.fold(0, |all, hub| all ^ hub));
        let [up, down] = self.best_entries(memory);
        turns.extend(self.way_to_hub(up));
        turns.pop();
        let hub = turns.len();
        turns.extend(self.way_to_hub(down));
        turns[hub..].reverse();
        let labels = memory.access.iter().map(Vec::len).sum();
        Counters::once_each(labels, labels, labels)
    }

    #[inline(always)]
    fn access(&self, floor: &Rectangles, end: Spot, number: usize) -> Access {
        let corner = floor.corners[number];
        let Heading { side, angle } = corner.heading(number, end, corner.at);
        let [first, next] = [side, side + 1].map(|side| self.starts[side as usize]);
        Access { at: corner.at, length: end.distance(corner.at), angle, first, end: next }
    }

    /// The entries that a path by way of `corner` can follow and stay taut, each with its place.
    #[inline(always)]
    fn taut_entries(&self, corner: Access) -> impl Iterator<Item = (usize, &Entry)> {
        let places = corner.first as usize..corner.end as usize;
        places.clone().zip(&self.entries[places]).take_while(move |(_, entry)| entry.angle <= corner.angle)
    }

    /// The places of the two entries that lead from the start and from the goal to the hub of a shortest path.
    fn best_entries(&self, memory: &mut HubMemory) -> [usize; 2] {
        let HubMemory { access: [of_start, of_goal], from_start, .. } = memory;
        let mut longest = 0;
        for &corner in of_start.iter() {
            for (_, entry) in self.taut_entries(corner) {
                let (hub, length) = (entry.hub as usize, corner.length + entry.length);
                from_start.set(hub, from_start.get(hub).min(length));
                longest = longest.max(length);
            }
        }
        let (mut least, mut down) = (Labels::<Length>::ceiling(), None);
        for &corner in of_goal.iter() {
            for (place, entry) in self.taut_entries(corner) {
                let length = from_start.get(entry.hub as usize).saturating_add(corner.length + entry.length);
                if length < least {
                    (least, down) = (length, Some(place));
                }
            }
        }
        let down = down.expect("the goal is in this region");
        let hub = self.entries[down].hub;
        let up = of_start.iter().find_map(|&corner| {
            let is_best = |entry: &Entry| {
                entry.hub == hub && corner.length + entry.length == from_start.get(hub as usize)
            };
            self.taut_entries(corner).find(|(_, entry)| is_best(entry))
        });
        from_start.forget(longest);
        [up.expect("the length came from an entry").0, down]
    }

    /// The corners from that of an entry to its hub.
    fn way_to_hub(&self, entry: usize) -> impl Iterator<Item = Spot> {
        let first = &self.links[self.first_links[entry] as usize];
        let links = std::iter::successors(Some(first), |link| self.links.get(link.next as usize));
        links.map(|&Link { at: [x, y], .. }| Spot { x: 2 * i32::from(x), y: 2 * i32::from(y) })
    }
}
