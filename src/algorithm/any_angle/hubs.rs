//! Hub labels on the corners. The labels of the corners in sight of each end give a shortest path without a search.
//!
//! A label is split by the side on which the path to each hub leaves its corner, and sorted by that path's angle. So a
//! query reads only the hubs that it can reach on a taut path, which are the first few.

use super::access::AccessLists;
use super::budget::Budget;
use super::corner::{Angle, Heading};
use super::graph::Graph;
use super::half_point::{HalfPoint, Length};
use super::labelling::{Labelling, TreeNode};
use super::ranking::next_hubs;
use super::rectangles::{NONE, Rectangles};
use super::scan::Scanner;
use crate::search::{Counters, Labels, Progress};

const HUB_BITS: u32 = 24;
const LAST_HUB: u32 = (1 << HUB_BITS) - 1;

#[derive(Clone, Copy)]
struct Entry {
    length: Length,
    /// See [`key`].
    key: u32,
    /// The link of the next corner on the way to the hub, or [`NONE`] if this corner is the hub.
    next: u32,
}

/// A hub's number, below the top bits of the angle at which the path to it leaves the corner.
#[inline(always)]
fn key(angle: Angle, hub: u32) -> u32 {
    u32::from(angle) << Angle::BITS & !LAST_HUB | hub
}

impl Entry {
    #[inline(always)]
    fn hub(self) -> usize {
        (self.key & LAST_HUB) as usize
    }
}

/// A corner that others pass on their way to a hub. The links of one way mostly lie side by side in memory.
#[derive(Clone, Copy)]
struct Link {
    /// In whole cells.
    at: [u16; 2],
    /// [`NONE`] at the hub.
    next: u32,
}

/// Where its two labels begin, and the second of its entries for itself.
const BYTES_PER_CORNER: usize = size_of::<[u32; 2]>() + size_of::<Entry>();

pub(super) struct Hubs {
    /// Where the label of each side begins, and then where the last one ends.
    starts: Vec<u32>,
    entries: Vec<Entry>,
    links: Vec<Link>,
}

/// A corner by which a taut path can leave one end of a query.
#[derive(Clone, Copy)]
struct Access {
    at: HalfPoint,
    length: Length,
    /// The path stays taut for the entries up to this key.
    last_key: u32,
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
        if graph.corners() > LAST_HUB as usize {
            return None;
        }
        let all_work = budget.work;
        budget.spend(0, BYTES_PER_CORNER * graph.corners())?;
        let mut labelling = Labelling::new(graph);
        while labelling.hubs < graph.corners() {
            for corner in next_hubs(&mut labelling, budget)? {
                let tree = labelling.add_hub(corner, budget)?;
                let links = tree.iter().filter(|node| node.has_children()).count();
                budget.spend(0, tree.len() * size_of::<Entry>() + links * size_of::<Link>())?;
            }
            let spent = 1.0 - budget.work as f64 / all_work as f64;
            progress(spent.max(labelling.hubs as f64 / graph.corners() as f64));
        }
        Some(Self::arrange(&graph.floor, labelling))
    }

    fn arrange(floor: &Rectangles, Labelling { labels, trees, .. }: Labelling) -> Self {
        let (links, next_links) = links_of(floor, &trees);
        let (mut starts, mut entries) = (vec![0], Vec::with_capacity(trees.len() + labels.len()));
        let mut sides: [Vec<Entry>; 2] = Default::default();
        for (number, (label, corner)) in labels.into_iter().zip(&floor.corners).enumerate() {
            for found in label {
                let next = next_links[found.node as usize];
                let entry = |angle| Entry { length: found.length, key: key(angle, found.hub), next };
                if let Some(link) = links.get(next as usize) {
                    let Heading { side, angle } = corner.heading(number, corner.at, link.spot());
                    sides[side as usize % 2].push(entry(angle));
                } else {
                    sides.iter_mut().for_each(|side| side.push(entry(0)));
                }
            }
            for side in &mut sides {
                side.sort_unstable_by_key(|entry| entry.key);
                entries.append(side);
                starts.push(entries.len() as u32);
            }
        }
        starts.shrink_to_fit();
        Self { starts, entries, links }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.starts[1..]) + size_of_val(&self.entries[..]) + size_of_val(&self.links[..])
    }

    /// Adds the corners of a shortest path to `turns`, in order. A path must exist, and not be one straight line.
    pub fn look_up(
        &self,
        floor: &Rectangles,
        lists: &AccessLists,
        memory: &mut HubMemory,
        ends: [HalfPoint; 2],
        turns: &mut Vec<HalfPoint>,
        mut expand: impl FnMut(HalfPoint),
    ) -> Counters {
        for (end, access) in ends.into_iter().zip(&mut memory.access) {
            let corners =
                lists.corners(end, &mut memory.listed).unwrap_or_else(|| memory.scanner.around(floor, end));
            access.clear();
            access.extend(corners.iter().map(|&corner| self.access(floor, end, corner as usize)));
            access.iter().for_each(|corner| expand(corner.at));
        }
        // A prefetch: nothing waits for these reads, so their cache misses overlap.
        let first_keys = memory.access.iter().flatten().map(|corner| self.entries[corner.first as usize].key);
        std::hint::black_box(first_keys.fold(0, |all, key| all ^ key));
        let [up, down] = self.best_entries(memory);
        self.add_way_to_hub(up, turns);
        turns.pop();
        let hub = turns.len();
        self.add_way_to_hub(down, turns);
        turns[hub..].reverse();
        let labels = memory.access.iter().map(Vec::len).sum();
        Counters::once_each(labels, labels, labels)
    }

    #[inline(always)]
    fn access(&self, floor: &Rectangles, from: HalfPoint, number: usize) -> Access {
        let corner = floor.corners[number];
        let Heading { side, angle } = corner.heading(number, from, corner.at);
        let [first, end] = [side, side + 1].map(|side| self.starts[side as usize]);
        Access { at: corner.at, length: from.distance(corner.at), last_key: key(angle, LAST_HUB), first, end }
    }

    /// The entries that a path by way of `corner` can follow and stay taut.
    #[inline(always)]
    fn taut_entries(&self, corner: &Access) -> impl Iterator<Item = &Entry> {
        let label = &self.entries[corner.first as usize..corner.end as usize];
        label.iter().take_while(|entry| entry.key <= corner.last_key)
    }

    /// For the start and for the goal, the corner and its entry that lead to the hub of a shortest path.
    fn best_entries(&self, memory: &mut HubMemory) -> [(HalfPoint, Entry); 2] {
        let HubMemory { access: [of_start, of_goal], from_start, .. } = memory;
        let mut longest = 0;
        for corner in of_start.iter() {
            for entry in self.taut_entries(corner) {
                let length = corner.length + entry.length;
                from_start.set(entry.hub(), from_start.get(entry.hub()).min(length));
                longest = longest.max(length);
            }
        }
        let (mut least, mut down) = (Labels::<Length>::ceiling(), None);
        for corner in of_goal.iter() {
            for entry in self.taut_entries(corner) {
                let length = from_start.get(entry.hub()).saturating_add(corner.length + entry.length);
                if length < least {
                    (least, down) = (length, Some((corner, entry)));
                }
            }
        }
        let down @ (_, goals_entry) = down.expect("the goal is in this region");
        let (hub, to_hub) = (goals_entry.hub(), from_start.get(goals_entry.hub()));
        let up = of_start.iter().find_map(|corner| {
            let is_best = |entry: &&Entry| entry.hub() == hub && corner.length + entry.length == to_hub;
            Some((corner, self.taut_entries(corner).find(is_best)?))
        });
        from_start.forget(longest);
        [up.expect("the length came from an entry"), down].map(|(corner, &entry)| (corner.at, entry))
    }

    fn add_way_to_hub(&self, (corner, entry): (HalfPoint, Entry), turns: &mut Vec<HalfPoint>) {
        turns.push(corner);
        let mut next = entry.next;
        while let Some(link) = self.links.get(next as usize) {
            turns.push(link.spot());
            next = link.next;
        }
    }
}

impl Link {
    #[inline(always)]
    fn spot(self) -> HalfPoint {
        HalfPoint { x: 2 * i32::from(self.at[0]), y: 2 * i32::from(self.at[1]) }
    }
}

/// A link for each node of `trees` that has children, and for every node the link of its parent.
fn links_of(floor: &Rectangles, trees: &[TreeNode]) -> (Vec<Link>, Vec<u32>) {
    let (mut links, mut own_links) = (Vec::new(), vec![NONE; trees.len()]);
    let mut next_links = Vec::with_capacity(trees.len());
    for (place, node) in trees.iter().enumerate() {
        let next = own_links.get(node.parent as usize).copied().unwrap_or(NONE);
        next_links.push(next);
        if node.has_children() {
            let HalfPoint { x, y } = floor.corners[node.corner as usize].at;
            own_links[place] = links.len() as u32;
            links.push(Link { at: [(x / 2) as u16, (y / 2) as u16], next });
        }
    }
    links.shrink_to_fit();
    (links, next_links)
}
