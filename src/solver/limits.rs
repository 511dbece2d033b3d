//! Running a command to its end, within limits on the time and memory of all the processes that it starts.

use std::io;
use std::process::{Command, ExitStatus};
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use super::memory::memory_under;
use super::process_group::ProcessGroup;
use super::work_clock::WorkClock;

/// A program can take about 200 MB in this time. Elsewhere than on Linux, each look costs a new process.
const POLL_INTERVAL: Duration = Duration::from_millis(if cfg!(target_os = "linux") { 100 } else { 250 });

#[derive(Clone, Copy)]
pub(crate) struct Limits {
    /// Waits for a processor do not count, where the system tells them.
    pub time: Duration,
    /// Windows does not tell a process's memory to the standard library, so this has no effect there.
    pub megabytes: u64,
}

pub(crate) enum Ending {
    Exited(ExitStatus),
    OutOfTime,
    OutOfMemory,
    Cancelled,
}

impl Limits {
    /// However it ends, the command's process group is ended too.
    pub fn run(self, command: Command, is_cancelled: &AtomicBool) -> io::Result<Ending> {
        let mut group = ProcessGroup::spawn(command)?;
        let mut clock = WorkClock::new(Some(group.id()));
        loop {
            thread::sleep(POLL_INTERVAL);
            if is_cancelled.load(Ordering::Relaxed) {
                return Ok(Ending::Cancelled);
            }
            if let Some(status) = group.exit_status() {
                return Ok(Ending::Exited(status));
            }
            if memory_under(group.id()) / 1_000_000 > self.megabytes {
                return Ok(Ending::OutOfMemory);
            }
            if clock.read().work > self.time {
                return Ok(Ending::OutOfTime);
            }
        }
    }
}
