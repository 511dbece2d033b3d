//! The nine tones in which floor is shown, and what each costs.

use crate::grid::{CellCost, FLOOR, Grid, HEAVIEST};

pub(crate) struct Tones {
    /// For each weight, from 1 to 9. A wall's is 0.
    of_weight: [u8; 256],
    weights: Vec<u8>,
    unit: CellCost,
}

impl Tones {
    /// Costs that are digits are their own tones. Others are spread over the tones by rank.
    pub fn of(grid: &Grid) -> Self {
        let mut is_used = [false; 256];
        grid.cells().iter().for_each(|&cell| is_used[usize::from(cell)] = true);
        let weights: Vec<u8> = (FLOOR..=u8::MAX).filter(|&weight| is_used[usize::from(weight)]).collect();
        let mut tones = Self { of_weight: [0; 256], weights, unit: grid.unit() };
        for (rank, &weight) in tones.weights.iter().enumerate() {
            // A few costs keep to the lighter tones, which cannot be taken for walls.
            let spread = FLOOR
                + (rank * usize::from(HEAVIEST - FLOOR) / tones.weights.len().saturating_sub(1).max(3)) as u8;
            tones.of_weight[usize::from(weight)] = if tones.are_costs() { weight } else { spread };
        }
        tones
    }

    pub fn are_costs(&self) -> bool {
        self.unit == CellCost::ONE && self.weights.last() <= Some(&HEAVIEST)
    }

    /// The cheapest floor's cost, and the dearest's.
    pub fn range(&self) -> Option<[CellCost; 2]> {
        Some([self.weights.first()?, self.weights.last()?].map(|&weight| self.unit.times(weight)))
    }

    pub fn tone(&self, weight: u8) -> u8 {
        self.of_weight[usize::from(weight)]
    }

    /// Each tone in use with its cost, such as `0.5`, or `20 to 35` where several share it.
    pub fn costs(&self) -> impl Iterator<Item = (u8, String)> {
        self.weights.chunk_by(|&a, &b| self.tone(a) == self.tone(b)).map(|weights| {
            let [least, most] =
                [weights[0], weights[weights.len() - 1]].map(|weight| self.unit.times(weight));
            (
                self.tone(weights[0]),
                if least == most { least.to_string() } else { format!("{least} to {most}") },
            )
        })
    }

    /// In text. A digit would be taken for the cost, so other tones are letters.
    pub fn mark(&self, tone: u8) -> char {
        match tone {
            FLOOR => '.',
            _ if self.are_costs() => char::from(b'0' + tone),
            _ => char::from(b'a' + self.costs_below(tone) - 1),
        }
    }

    fn costs_below(&self, tone: u8) -> u8 {
        let runs = self.weights.chunk_by(|&a, &b| self.tone(a) == self.tone(b));
        runs.take_while(|weights| self.tone(weights[0]) < tone).count() as u8
    }
}
