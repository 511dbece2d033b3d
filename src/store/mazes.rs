//! Turning a plan's mazes into grids and queries.

use std::path::{Path, PathBuf};

use super::{FileRef, MapSet, MazeInfo, Plan, Workload};
use crate::error::{InFile, Result};
use crate::format::{Map, MapOptions, MovingAiMap, ScenarioRow, file_name};
use crate::grid::{Query, Rules};
use crate::maze::Queries;

impl MapSet {
    /// The file that the user named.
    pub fn source(&self) -> &FileRef {
        self.scenario.as_ref().unwrap_or(&self.map)
    }

    fn folder_name(&self) -> String {
        let folder = self.source().path.parent().unwrap_or(Path::new(""));
        // A path that ends in `..` has no name of its own.
        file_name(
            &folder.file_name().map_or_else(|| folder.canonicalize().unwrap_or_default(), PathBuf::from),
        )
    }

    pub fn read(&self) -> Result<Map> {
        let source = self.map.reopen()?;
        if self.scenario.is_some() {
            return MovingAiMap::parse(&source.text())
                .map(|map| map.scaled(self.size).into())
                .in_file(&self.map.path);
        }
        self.parts.iter().try_for_each(|part| part.reopen().map(drop))?;
        Map::read(&source, &self.map.path, &MapOptions { level: self.level.clone(), ..self.options.clone() })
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
    /// The file's name, or the name of the first maze on that file where two different maps share one.
    fn map_name(&self, maze: usize) -> String {
        let Workload::Files(sets) = &self.workload else { return String::new() };
        let own = &sets[maze];
        let is_same = |set: &&MapSet| match own.scenario {
            Some(_) => (&set.map.fingerprint, set.size) == (&own.map.fingerprint, own.size),
            None => set.name == own.name,
        };
        let first = sets.iter().find(is_same).unwrap_or(own);
        let is_namesake =
            |set: &MapSet| set.map.path.file_name() == first.map.path.file_name() && !is_same(&set);
        if own.level.is_some() || sets.iter().any(is_namesake) {
            first.name.clone()
        } else {
            file_name(&first.map.path)
        }
    }

    pub fn load(&self, maze: usize) -> Result<LoadedMaze<'_>> {
        let (generated, seed, map, listed): (_, _, Map, &[_]) = match &self.workload {
            Workload::Generated(sweep) => {
                let maze = sweep.maze(self.seed, maze);
                (Some(maze), maze.seed, maze.generate().into(), &[])
            }
            Workload::Files(sets) => (None, self.seed, sets[maze].read()?, &sets[maze].listed),
        };
        let questions = match listed {
            [] => Questions::Drawn(Queries::new(seed, &map.ground, self.rules.moves)),
            rows => Questions::Listed(rows),
        };
        let info = MazeInfo {
            name: self.maze_name(maze),
            map: self.map_name(maze),
            set: match &self.workload {
                Workload::Generated(_) => String::new(),
                Workload::Files(sets) => sets[maze].folder_name(),
            },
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
            Questions::Drawn(queries) => {
                let marked = self.map.start.zip(self.map.goal).filter(|_| position == 0);
                let query = marked.map_or_else(
                    || queries.get(self.plan.endpoints, position),
                    |(start, goal)| Query::new(start, goal),
                );
                ScenarioRow { number: position, query, length: None }
            }
            Questions::Listed(rows) => {
                let row = rows[position as usize];
                // A published length says nothing about a path under other rules.
                ScenarioRow { length: row.length.filter(|_| self.plan.rules == Rules::MOVING_AI), ..row }
            }
        }
    }
}
