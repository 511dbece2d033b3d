//! A job object. The system ends its processes when our handle to it closes, however we end.

use std::io;
use std::process::{Command, ExitStatus};

use process_wrap::std::{ChildWrapper, CommandWrap, CreationFlags, JobObject, KillOnDrop};

use super::{Pipes, exit_as_interrupted};
use crate::error::{Error, Result};

const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;

pub(crate) fn end_solvers_on_interrupt() -> Result<()> {
    on_interrupt(|| exit_as_interrupted())
}

/// A program can set only one handler.
pub(crate) fn on_interrupt(handler: impl FnMut() + Send + 'static) -> Result<()> {
    ctrlc::set_handler(handler).map_err(Error::new)
}

pub(in crate::solver) struct ProcessGroup(Box<dyn ChildWrapper>);

impl ProcessGroup {
    pub fn spawn(command: Command) -> io::Result<Self> {
        let mut command = CommandWrap::from(command);
        command.wrap(CreationFlags(CREATE_NEW_PROCESS_GROUP)).wrap(KillOnDrop).wrap(JobObject);
        command.spawn().map(Self)
    }

    pub fn take_pipes(&mut self) -> Option<Pipes> {
        Some((self.0.stdin().take()?, self.0.stdout().take()?, self.0.stderr().take()?))
    }

    /// That of the first process.
    pub fn id(&self) -> u32 {
        self.0.id()
    }

    /// That of the first process. The job's own would wait for all of them.
    pub fn exit_status(&mut self) -> Option<ExitStatus> {
        self.0.inner_mut().try_wait().ok().flatten()
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        // Both fail only if the job is gone already.
        let _ = (self.0.start_kill(), self.0.inner_mut().wait());
    }
}
