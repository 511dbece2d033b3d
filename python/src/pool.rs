//! Pathfinders for any number of threads. They share one index, and each search borrows memory that is idle.

use std::sync::{Mutex, MutexGuard};

use mazebench::{Algorithm, Error, Pathfinder, Search};

pub struct Pool {
    algorithm: Algorithm,
    pub index_bytes: usize,
    /// It never searches. A thread that finds none idle gets a clone of it.
    prepared: Pathfinder,
    idle: Mutex<Vec<Pathfinder>>,
}

impl Pool {
    /// Fails if `algorithm` cannot search the grid, so that no search falls back to another.
    pub fn new(mut prepared: Pathfinder, algorithm: Algorithm) -> Result<Self, Error> {
        let index_bytes = prepared.prepare(algorithm)?;
        Ok(Self { algorithm, index_bytes, prepared, idle: Mutex::default() })
    }

    /// A pathfinder that panics is dropped, since its memory may be in any state.
    pub fn search(&self, search: impl FnOnce(&mut Pathfinder, Algorithm) -> Search) -> Search {
        let idle = self.idle().pop();
        let mut pathfinder = idle.unwrap_or_else(|| self.prepared.clone());
        let found = search(&mut pathfinder, self.algorithm);
        self.idle().push(pathfinder);
        found
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Pathfinder>> {
        self.idle.lock().expect("no holder panics")
    }
}
