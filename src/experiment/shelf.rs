//! The indexes of a map whose queries may be dealt to several threads. The first to need one builds it, and the
//! others wait for that.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock};

use crate::algorithm::Algorithm;
use crate::search::{Prepared, Refusal};
use crate::store::Batch;

/// With the nanoseconds that it took.
pub(super) type Built = (Result<Prepared, Refusal>, u64);

/// Those of one grid.
#[derive(Default)]
pub(super) struct Shelf(Mutex<HashMap<Algorithm, Arc<OnceLock<Built>>>>);

impl Shelf {
    pub fn get_or_build(&self, algorithm: Algorithm, build: impl FnOnce() -> Built) -> Built {
        let place = self.0.lock().expect("no holder panics").entry(algorithm).or_default().clone();
        place.get_or_init(build).clone()
    }
}

/// For each maze of a round whose map may be needed again, a shelf for ground and one for water. A shelf goes when
/// the last of its rounds does.
#[derive(Clone, Default)]
pub(super) struct Shelves(Vec<(usize, Arc<[Shelf; 2]>)>);

impl Shelves {
    /// Those of the round that follows this one. Mazes in a row may have the `same_map`, as its scenario files do.
    pub fn next(&self, round: &[Batch], same_map: impl Fn(usize, usize) -> bool) -> Self {
        let maps: Vec<&[Batch]> = round.chunk_by(|a, b| same_map(a.maze, b.maze)).collect();
        let mut shelves = Vec::new();
        for (place, batches) in maps.iter().enumerate() {
            let (first, last) = (batches[0].maze, batches[batches.len() - 1].maze);
            // Any other index is used once, and is better dropped at once.
            if place == 0 || place == maps.len() - 1 || first != last {
                let kept = self.0.last().filter(|kept| same_map(kept.0, first));
                let shelf = kept.map_or_else(Arc::default, |kept| kept.1.clone());
                shelves.extend(batches.iter().map(|batch| (batch.maze, shelf.clone())));
            }
        }
        Self(shelves)
    }

    pub fn of(&self, maze: usize, on_water: bool) -> Option<&Shelf> {
        self.0.iter().find(|shelf| shelf.0 == maze).map(|shelf| &shelf.1[usize::from(on_water)])
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicU64, Ordering};

    use super::*;

    #[test]
    fn rounds_on_many_threads_build_each_index_once() {
        let (builds, mut shelves) = (AtomicU64::new(0), Shelves::default());
        std::thread::scope(|scope| {
            for mazes in [&[0][..], &[0], &[0, 1, 2], &[2], &[2, 3], &[4, 5, 6, 7], &[8], &[9]] {
                let round: Vec<Batch> = mazes.iter().map(|&maze| Batch { maze, queries: 0..1 }).collect();
                shelves = shelves.next(&round, |a, b| a == b || matches!((a, b), (5, 6) | (7, 8)));
                let (own, builds) = (shelves.clone(), &builds);
                scope.spawn(move || {
                    for shelf in mazes.iter().filter_map(|&maze| own.of(maze, false)) {
                        for algorithm in [Algorithm::Jps, Algorithm::Hierarchy] {
                            let _ = shelf.get_or_build(algorithm, || {
                                (Err(""), builds.fetch_add(1, Ordering::Relaxed))
                            });
                        }
                    }
                });
            }
        });
        // Maze 1 lies within one round, and two pairs of mazes share a map.
        assert_eq!(builds.into_inner(), 2 * 7);
        assert!(shelves.of(8, false).is_none());
    }
}
