//! Running an entry's program once, and ending it if it stops making progress.

use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::thread;
use std::time::Duration;

use super::folder::{Folder, RESULTS, STDERR, STDOUT};
use crate::error::{InFile, Result, bail};
use crate::solver::process_group::ProcessGroup;
use crate::solver::work_clock::{Reading, WorkClock};

/// A program that writes more output than this in one launch is ended, so that it cannot fill the disk.
pub(super) const MOST_OUTPUT_BYTES: u64 = 256_000_000;
/// The pause between two looks at a program is this part of its age, so its end is seen at most 5% late.
const PAUSES_IN_ITS_AGE: u32 = 20;
const SHORTEST_PAUSE: Duration = Duration::from_millis(1);
const LONGEST_PAUSE: Duration = Duration::from_millis(50);

#[derive(Clone)]
pub(crate) struct Program {
    /// It is absolute, since the program runs in another folder.
    path: PathBuf,
}

/// Limits on a program's work time.
#[derive(Clone, Copy)]
pub(super) struct Patience {
    /// It is never ended sooner.
    pub at_least: Duration,
    /// The kits write a line to `result.csv` as each query ends. Each of the first `lines` earns this much more time.
    pub after_a_line: Duration,
    pub lines: usize,
}

pub(super) enum Ending {
    Exited(ExitStatus),
    OutOfTime,
    TooMuchOutput,
}

pub(super) struct Launch {
    pub ending: Ending,
    pub times: Reading,
}

impl Patience {
    pub fn fixed(limit: Duration) -> Self {
        Self { at_least: limit, after_a_line: Duration::ZERO, lines: 0 }
    }
}

impl Program {
    pub fn new(path: &Path) -> Result<Self> {
        Ok(Self { path: std::path::absolute(path).in_file(path)? })
    }

    /// Without arguments, an entry only prints its usage.
    pub fn check_starts(&self) -> Result<()> {
        let folder = Folder::new()?;
        self.start(self.command(&folder, &[])?).map(drop)
    }

    fn command(&self, folder: &Folder, arguments: &[&str]) -> Result<Command> {
        folder.remove_output()?;
        let mut command = Command::new(&self.path);
        command.args(arguments).current_dir(folder.path());
        // Most entries send their output to these two files themselves. The newer ones do so only if they are asked.
        command.stdin(Stdio::null()).stdout(folder.create(STDOUT)?).stderr(folder.create(STDERR)?);
        command.env("GPPC_REDIRECT_OUTPUT", "1");
        Ok(command)
    }

    fn start(&self, command: Command) -> Result<ProcessGroup> {
        match ProcessGroup::spawn(command) {
            Ok(group) => Ok(group),
            Err(error) => bail!(
                "cannot start {}: {error}; name the program that the entry's compile.sh makes, which is called `run`",
                self.path.display()
            ),
        }
    }

    /// However it ends, all the processes that it started are ended too.
    pub(super) fn launch(&self, folder: &Folder, arguments: &[&str], patience: Patience) -> Result<Launch> {
        let command = self.command(folder, arguments)?;
        let mut clock = WorkClock::new(None);
        let mut group = self.start(command)?;
        clock.follow(group.id());
        let mut deadline = patience.at_least;
        let (mut result_bytes, mut lines_left) = (0, patience.lines);
        loop {
            // The system forgets a process's times once its exit status has been taken.
            let times = clock.read();
            if let Some(status) = group.exit_status() {
                return Ok(Launch { ending: Ending::Exited(status), times });
            }
            let [results, stdout, stderr] = [RESULTS, STDOUT, STDERR].map(|name| folder.bytes_in(name));
            if results.max(stdout).max(stderr) > MOST_OUTPUT_BYTES {
                return Ok(Launch { ending: Ending::TooMuchOutput, times });
            }
            if results > result_bytes && lines_left > 0 {
                result_bytes = results;
                lines_left -= 1;
                deadline = deadline.max(times.work + patience.after_a_line);
            }
            if times.work > deadline {
                return Ok(Launch { ending: Ending::OutOfTime, times });
            }
            thread::sleep((times.elapsed / PAUSES_IN_ITS_AGE).clamp(SHORTEST_PAUSE, LONGEST_PAUSE));
        }
    }
}
