//! The steps that each arc stands for.
//!
//! A route is a list of runs, a byte each, or else a pair of shorter routes. So a long path is unpacked by copying a
//! few lists.

use crate::grid::{Point, STEPS};

/// The most steps in a run. So many cells are written for every run, which takes less time than a branch.
const RUN: usize = 8;
/// The most runs in a list.
const LIST: usize = 96;
/// In the place of a list's length, marks a pair.
const PAIR: u8 = u8::MAX;

/// A place in [`Routes`].
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Route(u32);

impl Route {
    pub const EMPTY: Self = Self(0);
}

pub(super) struct Routes(Vec<u8>);

impl Routes {
    pub fn new() -> Self {
        Self(vec![0])
    }

    pub fn bytes(&self) -> usize {
        self.0.len()
    }

    pub fn shrink_to_fit(&mut self) {
        self.0.shrink_to_fit();
    }

    pub fn add(&mut self, runs: &[u8]) -> Route {
        if runs.len() > LIST {
            let (first, second) = runs.split_at(runs.len() / 2);
            let halves = [self.add(first), self.add(second)];
            return self.join(halves);
        }
        let route = Route(self.0.len() as u32);
        self.0.push(runs.len() as u8);
        self.0.extend(runs);
        route
    }

    pub fn join(&mut self, halves: [Route; 2]) -> Route {
        if halves[1] == Route::EMPTY {
            return halves[0];
        }
        let (route, places) = (Route(self.0.len() as u32), halves.map(|half| half.0 as usize));
        let lengths = places.map(|place| usize::from(self.0[place]));
        if lengths[0] + lengths[1] <= LIST {
            self.0.push((lengths[0] + lengths[1]) as u8);
            (0..2)
                .for_each(|half| self.0.extend_from_within(places[half] + 1..=places[half] + lengths[half]));
        } else {
            self.0.push(PAIR);
            self.0.extend(halves.iter().flat_map(|half| half.0.to_le_bytes()));
        }
        route
    }

    pub fn unpack(&self, routes: &[Route], runs: &mut Vec<u8>) {
        // With nothing that waits for the values, the cache misses overlap.
        std::hint::black_box(routes.iter().fold(0, |all, route| all ^ self.0[route.0 as usize]));
        for route in routes {
            let (length, rest) = (self.0[route.0 as usize], &self.0[route.0 as usize + 1..]);
            match length {
                PAIR => {
                    self.unpack(&[0, 1].map(|half| Route(u32::from_le_bytes(rest.as_chunks().0[half]))), runs)
                }
                _ => runs.extend_from_slice(&rest[..length.into()]),
            }
        }
    }
}

/// Adds legs, each a direction and its steps, to `runs`.
pub(super) fn push_legs(runs: &mut Vec<u8>, legs: [(usize, usize); 2]) {
    for (direction, steps) in legs {
        let run = |done: usize| ((steps - done).min(RUN) << 3 | direction) as u8;
        runs.extend((0..steps).step_by(RUN).map(run));
    }
}

/// Every cell of the path that `runs` make from `start`.
pub(super) fn cells(start: Point, runs: &[u8]) -> Vec<Point> {
    static RAYS: [[(i32, i32); RUN]; 8] = {
        let (mut rays, mut place) = ([[(0, 0); RUN]; 8], 0);
        while place < 8 * RUN {
            let ((dx, dy), steps) = (STEPS[place / RUN], (place % RUN) as i32 + 1);
            rays[place / RUN][place % RUN] = (dx * steps, dy * steps);
            place += 1;
        }
        rays
    };
    let steps: usize = runs.iter().map(|&run| usize::from(run >> 3)).sum();
    let (mut path, mut point, mut length) = (vec![start; 1 + steps + RUN], start, 1);
    for &run in runs {
        let (ray, steps) = (&RAYS[usize::from(run & 7)], usize::from(run >> 3));
        path[length..length + RUN].copy_from_slice(&ray.map(|step| point.step(step)));
        (point, length) = (point.step(ray[(steps - 1) % RUN]), length + steps);
    }
    path.truncate(length);
    path
}
