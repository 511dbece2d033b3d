//! A sweep over generated mazes.

use serde::{Deserialize, Serialize};

use crate::grid::Size;
use crate::maze::{Generator, Maze};
use crate::util::random::Random;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Sweep {
    pub generators: Vec<Generator>,
    pub sizes: Vec<Size>,
    pub densities: Vec<f64>,
    /// For each generator, size and density.
    pub mazes: u32,
    pub terrain: bool,
}

impl Sweep {
    pub fn len(&self) -> usize {
        self.generators.len() * self.sizes.len() * self.densities.len() * self.mazes as usize
    }

    /// A maze's seed does not depend on what else the sweep holds, so a smaller run repeats part of a larger.
    pub fn maze(&self, run_seed: u64, index: usize) -> Maze {
        let (setting, repetition) = (index / self.mazes as usize, index % self.mazes as usize);
        let density = self.densities[setting % self.densities.len()];
        let size = self.sizes[setting / self.densities.len() % self.sizes.len()];
        let generator = self.generators[setting / self.densities.len() / self.sizes.len()];
        let keys = [run_seed, size.width.into(), size.height.into(), density.to_bits()];
        // Ten digits survive a spreadsheet.
        let first_seed = Random::new(generator.name(), &keys).below(1 << 32);
        Maze { generator, size, density, seed: first_seed + repetition as u64, terrain: self.terrain }
    }
}
