//! Turning a plan's mazes into grids and queries.

use super::{FileRef, MapSet, MazeInfo, Plan, Workload};
use crate::error::{InFile, Result};
use crate::format::{Map, MovingAiMap, ScenarioRow};
use crate::grid::Rules;
use crate::maze::Queries;

impl MapSet {
    /// The file that the user named.
    pub fn source(&self) -> &FileRef {
        self.scenario.as_ref().unwrap_or(&self.map)
    }

    pub fn read(&self) -> Result<Map> {
        let map = MovingAiMap::parse(&self.map.reopen()?.text()).in_file(&self.map.path)?;
        Ok(map.scaled(self.size).into())
    }
}

/// One maze of a plan, ready to be asked.
pub(crate) struct LoadedMaze<'a> {
    pub info: MazeInfo,
    pub map: Map,
    plan: &'a Plan,
    questions: Questions<'a>,
}

enum Questions<'a> {
    Drawn(Queries),
    Listed(&'a [ScenarioRow]),
}

impl Plan {
    pub fn load(&self, maze: usize) -> Result<LoadedMaze<'_>> {
        let (name, generated, map, questions) = match &self.workload {
            Workload::Generated(sweep) => {
                let maze = sweep.maze(self.seed, maze);
                let grid = maze.generate();
                let queries = Queries::new(maze.seed, &grid, self.rules.moves);
                (maze.name(), Some(maze), grid.into(), Questions::Drawn(queries))
            }
            Workload::Files(sets) => {
                let set = &sets[maze];
                (set.name.clone(), None, set.read()?, Questions::Listed(&set.listed))
            }
        };
        let info = MazeInfo {
            name,
            generated,
            size: map.size(),
            wall_share: map.ground.wall_share(),
            rules: self.rules,
        };
        Ok(LoadedMaze { info, map, plan: self, questions })
    }
}

impl LoadedMaze<'_> {
    pub fn question(&self, position: u64) -> ScenarioRow {
        match &self.questions {
            Questions::Drawn(queries) => ScenarioRow {
                number: position,
                query: queries.get(self.plan.endpoints, position),
                length: None,
            },
            Questions::Listed(rows) => {
                let row = rows[position as usize];
                // A published length says nothing about a path under other rules.
                ScenarioRow { length: row.length.filter(|_| self.plan.rules == Rules::MOVING_AI), ..row }
            }
        }
    }
}
