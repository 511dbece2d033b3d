//! A child process that is ended together with all that it started.

use std::io;
use std::process::{Child, Command};
use std::sync::{Mutex, MutexGuard};

use crate::error::{Error, Result};

static LEADERS: Mutex<Vec<u32>> = Mutex::new(Vec::new());

fn leaders() -> MutexGuard<'static, Vec<u32>> {
    LEADERS.lock().expect("no holder panics")
}

/// A solver has a process group of its own, so the terminal's Ctrl-C does not reach it.
pub(crate) fn end_solvers_on_interrupt() -> Result<()> {
    let end_all = || {
        // The lock is held to the end, so that no new solver starts and no death is written as a crash.
        let leaders = leaders();
        leaders.iter().copied().for_each(end_group);
        std::process::exit(130);
    };
    ctrlc::set_handler(end_all).map_err(Error::new)
}

pub(super) struct ProcessGroup(pub Child);

impl ProcessGroup {
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        let mut leaders = leaders();
        let child = command.spawn()?;
        leaders.push(child.id());
        Ok(Self(child))
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        end_group(self.0.id());
        leaders().retain(|&leader| leader != self.0.id());
        // Both fail only if the child is gone already.
        let _ = (self.0.kill(), self.0.wait());
    }
}

#[cfg(unix)]
fn end_group(leader: u32) {
    use rustix::process::{Pid, Signal, kill_process_group};
    if let Some(leader) = Pid::from_raw(leader as i32) {
        let _ = kill_process_group(leader, Signal::KILL);
    }
}

#[cfg(not(unix))]
fn end_group(leader: u32) {
    let _ = Command::new("taskkill").args(["/F", "/T", "/PID", &leader.to_string()]).output();
}
