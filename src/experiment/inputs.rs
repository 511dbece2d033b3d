//! Finding and checking the files of a run before anything is measured.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

use rayon::prelude::*;

use crate::error::{InFile, Result};
use crate::format::{MAP_EXTENSIONS, Map, MapOptions, Scenario, file_name, files_in};
use crate::store::{FileRef, MapSet};

/// Keeps one row in `every` of each scenario file, beginning with its first.
pub(crate) fn scenario_sets(paths: &[PathBuf], map_dirs: &[PathBuf], every: u64) -> Result<Vec<MapSet>> {
    let mut sets = Vec::new();
    for path in distinct_files(paths, &["scen"])? {
        let (file, source) = FileRef::open(&path)?;
        for mut scenario in Scenario::parse(&source.text()).in_file(&path)? {
            let map = FileRef::open(&scenario.find_map(&file.path, map_dirs).in_file(&path)?)?.0;
            scenario.rows.retain(|row| row.number.is_multiple_of(every));
            let (name, size, queries) = (file_name(&map.path), scenario.size, scenario.rows.len() as u64);
            sets.push(MapSet {
                name,
                map,
                options: MapOptions::default(),
                scenario: Some(file.clone()),
                size,
                terrain: false,
                queries,
                listed: scenario.rows,
            });
        }
    }
    sets.retain(|set| set.queries > 0);
    sets.par_iter()
        .map(|set| set.read().map(drop))
        .collect::<Vec<_>>()
        .into_iter()
        .collect::<Result<()>>()?;
    tell_apart(&mut sets);
    Ok(sets)
}

/// Each map, with a description of how it was read.
pub(crate) fn map_sets(
    paths: &[PathBuf],
    options: &MapOptions,
    queries: u64,
) -> Result<(Vec<MapSet>, Vec<String>)> {
    let read = |path: &PathBuf| {
        let (file, source) = FileRef::open(path)?;
        let map = Map::parse(&source, options).in_file(path)?;
        let set = MapSet {
            name: file_name(path),
            map: file,
            options: options.clone(),
            scenario: None,
            size: map.size(),
            terrain: map.ground.has_terrain(),
            queries,
            listed: Vec::new(),
        };
        Ok((set, format!("{}: {}", path.display(), map.description())))
    };
    let results: Vec<Result<_>> = distinct_files(paths, &MAP_EXTENSIONS)?.par_iter().map(read).collect();
    let (mut sets, descriptions): (Vec<_>, Vec<_>) = results.into_iter().collect::<Result<_>>()?;
    tell_apart(&mut sets);
    Ok((sets, descriptions))
}

fn distinct_files(paths: &[PathBuf], extensions: &[&str]) -> Result<Vec<PathBuf>> {
    let (mut files, mut seen) = (Vec::new(), HashSet::new());
    for path in paths {
        let is_new = |file: &PathBuf| seen.insert(file.canonicalize().unwrap_or_else(|_| file.clone()));
        files.extend(files_in(path, extensions)?.into_iter().filter(is_new));
    }
    Ok(files)
}

/// Rows are paired by the `maze` column, so sets that share a name get longer ones.
fn tell_apart(sets: &mut [MapSet]) {
    rename_twins(sets, |set, _| match &set.scenario {
        Some(scenario) if !file_name(&scenario.path).starts_with(&format!("{}.", set.name)) => {
            format!("{} ({})", set.name, file_name(&scenario.path))
        }
        _ => set.name.clone(),
    });
    rename_twins(sets, |set, _| {
        format!("{}/{}", set.source().path.parent().map(file_name).unwrap_or_default(), set.name)
    });
    rename_twins(sets, |set, place| format!("{} #{}", set.name, place + 1));
}

fn rename_twins(sets: &mut [MapSet], longer: impl Fn(&MapSet, usize) -> String) {
    let mut uses: HashMap<String, usize> = HashMap::new();
    sets.iter().for_each(|set| *uses.entry(set.name.clone()).or_default() += 1);
    for (place, set) in sets.iter_mut().enumerate().filter(|(_, set)| uses[&set.name] > 1) {
        set.name = longer(set, place);
    }
}
