//! Joining shards into the run that they were split from.

use std::path::PathBuf;

use super::{BatchReader, Folder, Log, MANIFEST, Manifest, Plan, Shard};
use crate::error::{InFile, Result, bail};
use crate::util::files::replace_file;
use crate::util::words::listed;

/// All the shards of one plan, in order.
pub(crate) struct Shards {
    folders: Vec<PathBuf>,
    /// Of the unsplit run.
    manifest: Manifest,
    pub machines_differ: bool,
}

impl Shards {
    /// Refuses shards that are missing, doubled, unfinished or of different plans.
    pub fn gather(folders: &[PathBuf]) -> Result<Self> {
        let mut found: Vec<(Shard, &PathBuf, Manifest)> = Vec::new();
        for folder in folders {
            let Some(mut manifest) = Manifest::read(folder)? else {
                bail!("{}: there is no {MANIFEST}, so it cannot be joined", folder.display())
            };
            let Some(shard) = manifest.plan.shard.take() else {
                bail!("{}: the run is not a shard; only runs with --shard can be joined", folder.display())
            };
            if let Some((first_shard, first, earlier)) = found.first() {
                let split = (shard.of != first_shard.of)
                    .then(|| format!("it is one of {} shards, not of {}", shard.of, first_shard.of));
                if let Some(difference) = split.or_else(|| manifest.plan.difference_from(&earlier.plan)) {
                    bail!(
                        "{} is not of the same plan as {}: {difference}",
                        folder.display(),
                        first.display()
                    );
                }
            }
            found.push((shard, folder, manifest));
        }
        found.sort_by_key(|shard| shard.0.number);
        if let Some([(shard, one, _), (_, other, _)]) = found.array_windows().find(|[a, b]| a.0 == b.0) {
            bail!(
                "shard {shard} is there twice, as {} and {}; name each once",
                one.display(),
                other.display()
            );
        }
        let of = found[0].0.of;
        let is_missing = |number: &u32| found.binary_search_by_key(number, |shard| shard.0.number).is_err();
        let missing: Vec<Shard> =
            (1..=of).filter(is_missing).take(10).map(|number| Shard { number, of }).collect();
        if !missing.is_empty() {
            bail!(
                "{} of {of} shards are here; missing: {}. Name the folders of all",
                found.len(),
                listed(missing)
            );
        }
        let machines_differ = found.iter().any(|shard| shard.2.machine.cpu != found[0].2.machine.cpu);
        let shards = Self {
            folders: found.iter().map(|shard| shard.1.clone()).collect(),
            manifest: found.swap_remove(0).2,
            machines_differ,
        };
        shards.logs().try_for_each(|log| shards.deal(log, |_| Ok(())))?;
        Ok(shards)
    }

    pub fn contestants(&self) -> Vec<String> {
        self.manifest.plan.contestants()
    }

    pub fn join(&self, folder: &Folder) -> Result<()> {
        folder.begin(&self.manifest)?;
        self.logs().try_for_each(|log| {
            let path = log.path(folder.path());
            replace_file(&path, |file| {
                file.write_all(&log.header()).in_file(&path)?;
                self.deal(log, |lines| file.write_all(lines).in_file(&path))
            })
        })
    }

    /// preparation.csv is only an extra, and may have been left behind on the cluster.
    fn logs(&self) -> impl Iterator<Item = Log> {
        let is_there =
            |&log: &Log| log == Log::Runs || self.folders.iter().all(|shard| log.path(shard).exists());
        Log::BOTH.into_iter().filter(is_there)
    }

    /// Takes a batch from each shard in turn.
    fn deal(&self, log: Log, mut take: impl FnMut(&[u8]) -> Result<()>) -> Result<()> {
        let plan: &Plan = &self.manifest.plan;
        let mut readers = self
            .folders
            .iter()
            .map(|folder| BatchReader::open(plan, folder, log))
            .collect::<Result<Vec<_>>>()?;
        for (batch, place) in plan.batches().zip((0..self.folders.len()).cycle()) {
            match readers[place].read(&batch)? {
                Some(lines) => take(&lines)?,
                None => bail!(
                    "{}: the shard is not finished; run its command again with --resume",
                    self.folders[place].display()
                ),
            }
        }
        readers.into_iter().try_for_each(BatchReader::finish)
    }
}
