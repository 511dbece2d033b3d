//! The indexes of a maze whose queries may be dealt to several threads. The first to need one builds it, and the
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

/// For the first and the last maze of a round, which alone can be in other rounds too, a shelf for ground and one
/// for water. A shelf goes when the last of its rounds does.
#[derive(Clone, Default)]
pub(super) struct Shelves(Vec<(usize, Arc<[Shelf; 2]>)>);

impl Shelves {
    /// Those of the round that follows this one.
    pub fn next(&self, round: &[Batch]) -> Self {
        let shelf = |batch: &Batch| {
            let kept = self.0.iter().find(|(maze, _)| *maze == batch.maze);
            kept.cloned().unwrap_or((batch.maze, Arc::default()))
        };
        Self([round.first(), round.last()].into_iter().flatten().map(shelf).collect())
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
            for mazes in [&[0][..], &[0], &[0, 1, 2], &[2], &[2, 3], &[4]] {
                let round: Vec<Batch> = mazes.iter().map(|&maze| Batch { maze, queries: 0..1 }).collect();
                shelves = shelves.next(&round);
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
        // Maze 1 lies within one round.
        assert_eq!(builds.into_inner(), 2 * 4);
        assert!(shelves.of(3, false).is_none());
    }
}
