//! How long a thread has run, and how long it has waited for a processor. Linux tells that in `/proc`; elsewhere no
//! thread is found.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// A link to the folder of the thread that reads it.
const OWN_FOLDER: &str = "/proc/thread-self";

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Thread {
    folder: PathBuf,
}

/// What the scheduler has counted since a thread began.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Times {
    pub running: Duration,
    /// Ready to run, but without a processor. A wait is counted only when it ends.
    pub queued: Duration,
}

impl Thread {
    pub fn current() -> Option<Self> {
        Some(Self { folder: Path::new("/proc").join(fs::read_link(OWN_FOLDER).ok()?) })
    }

    /// The threads of a process and of its descendants. A wrapper script or Java's launcher only waits for those.
    pub fn all_under(process: u32) -> Vec<Self> {
        let mut threads = Vec::new();
        let mut processes = vec![process.to_string()];
        while let Some(process) = processes.pop() {
            let Ok(entries) = fs::read_dir(Path::new("/proc").join(process).join("task")) else { continue };
            for entry in entries.flatten() {
                let children = fs::read_to_string(entry.path().join("children")).unwrap_or_default();
                processes.extend(children.split_whitespace().map(String::from));
                threads.push(Self { folder: entry.path() });
            }
        }
        threads
    }

    /// `None` once it has ended.
    pub fn times(&self) -> Option<Times> {
        Times::read(&self.folder)
    }

    /// The memory that its process holds. Only the first thread of a process tells, so that none is counted twice.
    pub fn kibibytes_of_process(&self) -> Option<u64> {
        let process = self.folder.parent()?.parent()?;
        if process.file_name() != self.folder.file_name() {
            return None;
        }
        let status = fs::read(process.join("status")).ok()?;
        String::from_utf8_lossy(&status).split_once("\nVmRSS:")?.1.split_whitespace().next()?.parse().ok()
    }

    /// Whether it has a processor or is waiting for one.
    pub fn is_runnable(&self) -> bool {
        let stat = fs::read(self.folder.join("stat")).unwrap_or_default();
        // The state follows the thread's name, which is in brackets and may hold any bytes.
        stat.rsplit(|&byte| byte == b')').next().is_some_and(|rest| rest.starts_with(b" R"))
    }
}

impl Times {
    /// `None` where the system does not count them. Some kernels then show zeros.
    pub fn of_current_thread() -> Option<Self> {
        Self::read(Path::new(OWN_FOLDER)).filter(|&times| times != Self::default())
    }

    /// This is done a few times for each query, so it makes as few system calls as it can.
    fn read(folder: &Path) -> Option<Self> {
        let mut bytes = [0; 64];
        let length = File::open(folder.join("schedstat")).ok()?.read(&mut bytes).ok()?;
        let mut numbers = str::from_utf8(&bytes[..length]).ok()?.split_whitespace();
        let running = Duration::from_nanos(numbers.next()?.parse().ok()?);
        let queued = Duration::from_nanos(numbers.next()?.parse().ok()?);
        Some(Self { running, queued })
    }

    pub fn since(self, earlier: Self) -> Self {
        Self {
            running: self.running.saturating_sub(earlier.running),
            queued: self.queued.saturating_sub(earlier.queued),
        }
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    #[test]
    fn a_thread_is_found_only_in_a_process_that_exists() {
        let current = Thread::current().unwrap();
        assert!(current.is_runnable());
        assert!(Thread::all_under(std::process::id()).contains(&current));
        assert!(Thread::all_under(u32::MAX).is_empty());
    }
}
