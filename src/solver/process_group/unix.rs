//! A process group, and a watchdog in it.

use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::{Mutex, MutexGuard};

use rustix::process::{Pid, Signal, kill_process_group};

use super::{Pipes, exit_as_interrupted};
use crate::error::{Error, Result};

static LEADERS: Mutex<Vec<u32>> = Mutex::new(Vec::new());

fn leaders() -> MutexGuard<'static, Vec<u32>> {
    LEADERS.lock().expect("no holder panics")
}

pub(crate) fn end_solvers_on_interrupt() -> Result<()> {
    on_interrupt(|| {
        // The lock is held to the end, so that no new solver starts and no death is written as a crash.
        let leaders = leaders();
        leaders.iter().copied().for_each(end_group);
        exit_as_interrupted();
    })
}

/// A program can set only one handler.
pub(crate) fn on_interrupt(handler: impl FnMut() + Send + 'static) -> Result<()> {
    // `ctrlc` also takes over hang-ups, which `nohup` has asked us to ignore.
    let were_ignored = ignore_hang_ups();
    ctrlc::set_handler(handler).map_err(Error::new)?;
    if were_ignored {
        ignore_hang_ups();
    }
    Ok(())
}

/// Says whether they were ignored already.
fn ignore_hang_ups() -> bool {
    // SAFETY: `SIG_IGN` installs no code to run, and the earlier handler is only compared, never called.
    unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) == libc::SIG_IGN }
}

pub(in crate::solver) struct ProcessGroup {
    leader: Child,
    watchdog: Option<Child>,
}

impl ProcessGroup {
    pub fn spawn(mut command: Command) -> io::Result<Self> {
        let mut leaders = leaders();
        let leader = command.process_group(0).spawn()?;
        leaders.push(leader.id());
        Ok(Self { watchdog: watchdog(leader.id()), leader })
    }

    pub fn take_pipes(&mut self) -> Option<Pipes> {
        Some((self.leader.stdin.take()?, self.leader.stdout.take()?, self.leader.stderr.take()?))
    }

    /// That of the leader.
    pub fn id(&self) -> u32 {
        self.leader.id()
    }

    /// That of the leader.
    pub fn exit_status(&mut self) -> Option<ExitStatus> {
        self.leader.try_wait().ok().flatten()
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        end_group(self.leader.id());
        leaders().retain(|&leader| leader != self.leader.id());
        for child in std::iter::once(&mut self.leader).chain(&mut self.watchdog) {
            // Both fail only if the child is gone already.
            let _ = (child.kill(), child.wait());
        }
    }
}

/// A member of the group that ends it if we are killed outright. Only we hold its stdin, so that ends when we do.
/// Linux's parent-death signal would reach the leader alone, which is often just a wrapper script.
fn watchdog(leader: u32) -> Option<Child> {
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", "read -r line; kill -s KILL 0"]).process_group(leader as i32);
    shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().ok()
}

fn end_group(leader: u32) {
    if let Some(leader) = Pid::from_raw(leader as i32) {
        let _ = kill_process_group(leader, Signal::KILL);
    }
}
