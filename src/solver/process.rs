//! A solver in a child process. Threads do all the reading and writing, so nothing that it does can block us.

use std::ffi::{OsStr, OsString};
use std::io::Write;
use std::process::{Command, ExitStatus, Stdio};
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::listener::Output;
use super::process_group::ProcessGroup;
use super::protocol::{Message, map_lines, query_line};
use super::{Answer, Breakdown, Subject, Timeout};
use crate::error::{Result, bail};
use crate::grid::{Grid, Query, Rules};
use crate::judge::Verdict;
use crate::util::words::trimmed;

/// How long a solver gets to end by itself, or its last words to arrive.
const GRACE: Duration = Duration::from_millis(500);

pub(crate) struct Process {
    command: Vec<OsString>,
    running: Option<Running>,
    /// Outlives the process, so that its last words can be shown.
    output: Arc<Output>,
    map: String,
    has_sent_map: bool,
    has_ever_answered: bool,
}

struct Running {
    group: ProcessGroup,
    /// Dropping it ends the solver's stdin.
    input: Option<SyncSender<String>>,
    messages: Receiver<Message>,
    stderr: JoinHandle<()>,
    is_new: bool,
}

impl Process {
    /// `command` is a program and its arguments. No shell sees them.
    pub fn start(command: &[impl AsRef<OsStr>]) -> Result<Self> {
        let mut process = Self {
            command: command.iter().map(Into::into).collect(),
            running: None,
            output: Arc::default(),
            map: String::new(),
            has_sent_map: false,
            has_ever_answered: false,
        };
        process.running = Some(process.spawn()?);
        Ok(process)
    }

    fn spawn(&mut self) -> Result<Running> {
        let [program, arguments @ ..] = &self.command[..] else { bail!("the solver's command is empty") };
        let mut command = Command::new(program);
        let mut group = match ProcessGroup::spawn(
            command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()),
        ) {
            Ok(group) => group,
            Err(error) => bail!(
                "cannot start `{}`: {error}; name a program and then its arguments, such as python3 solver.py",
                program.display()
            ),
        };
        let ((mut stdin, stdout), stderr) = group
            .0
            .stdin
            .take()
            .zip(group.0.stdout.take())
            .zip(group.0.stderr.take())
            .expect("all are piped");
        let ((input, lines), (sender, messages)) = (sync_channel::<String>(16), sync_channel(4));
        (self.output, self.has_sent_map) = (Arc::default(), false);
        self.output.longest_answer.store(longest_answer(&self.map), Ordering::Relaxed);
        let [out, err] = [(); 2].map(|()| self.output.clone());
        thread::spawn(move || lines.iter().try_for_each(|text| stdin.write_all(text.as_bytes())));
        thread::spawn(move || out.listen_to_stdout(stdout, &sender));
        let stderr = thread::spawn(move || err.listen_to_stderr(stderr));
        Ok(Running { group, input: Some(input), messages, stderr, is_new: true })
    }

    fn converse(
        &mut self,
        running: &mut Running,
        query: Query,
        timeout: Timeout,
    ) -> std::result::Result<Answer, Breakdown> {
        let map = if std::mem::replace(&mut self.has_sent_map, true) { "" } else { &self.map };
        let text = map.to_owned() + &query_line(query);
        let is_new = std::mem::take(&mut running.is_new);
        let limit = timeout.per_query + if is_new { timeout.start_up } else { Duration::ZERO };
        let mut log = self.output.log();
        (log.stdout_bytes, log.near_answer) = (0, None);
        log.lines.clear();
        drop(log);

        let (mut answer, clock) = (Answer::default(), Instant::now());
        if let Some(Err(std::sync::mpsc::TrySendError::Full(_))) =
            running.input.as_ref().map(|input| input.try_send(text))
        {
            return Err(Breakdown::new(Verdict::Crashed, "it answers without reading its stdin"));
        }
        loop {
            let left = limit.checked_sub(clock.elapsed()).ok_or(RecvTimeoutError::Timeout);
            match left.and_then(|left| running.messages.recv_timeout(left)) {
                Ok(Message::Expanded(count)) => answer.expanded = Some(count),
                Ok(Message::Nanos(nanos)) => answer.nanos = Some(nanos),
                Ok(Message::Path(path)) => return Ok(Answer { path, elapsed: clock.elapsed(), ..answer }),
                Ok(Message::Garbled(detail)) => {
                    return Err(Breakdown { is_garbled: true, ..Breakdown::new(Verdict::Crashed, detail) });
                }
                Err(RecvTimeoutError::Timeout) if running.exit_status(Duration::ZERO).is_none() => {
                    return Err(self.explain_silence(running, limit, is_new));
                }
                Err(_) => return Err(self.explain_death(running)),
            }
        }
    }

    fn explain_death(&self, running: &mut Running) -> Breakdown {
        let status = running.exit_status(GRACE);
        let detail = match status {
            Some(status) if status.success() => {
                "it ended without answering; it must answer queries until its stdin ends".into()
            }
            Some(status) => format!("it ended without answering ({status})"),
            None => "it closed its stdout without answering".into(),
        };
        wait_until(GRACE, || running.stderr.is_finished().then_some(()));
        Breakdown {
            has_quit: status.is_some_and(|status| status.success()),
            ..Breakdown::new(Verdict::Crashed, detail)
        }
    }

    fn explain_silence(&self, running: &mut Running, limit: Duration, is_new: bool) -> Breakdown {
        let (bytes, near_answer) = {
            let log = self.output.log();
            (log.stdout_bytes, log.near_answer.clone())
        };
        let mut answers_at_the_end = || {
            running.input = None;
            running.answers_within(2 * GRACE)
        };
        let why = match &near_answer {
            _ if bytes > 1 << 20 => "it prints without end, but no `path` or `none` line".into(),
            Some(line) => format!("it printed `{line}`, but an answer is `path X Y X Y ...` or `none`"),
            None if self.has_ever_answered => "it may be in an endless loop; if it is only slow, raise --timeout".into(),
            None if answers_at_the_end() => "it answered only when its stdin ended, so it must read line by line and flush stdout after each answer".into(),
            None => "it must read stdin, answer each `query` with a whole line and flush stdout; if it is slow to start, raise --timeout".into(),
        };
        let start_up = if is_new { ", time to start included" } else { "" };
        let detail = format!("no answer in {} s{start_up}: {why}", trimmed(limit.as_secs_f64(), 2));
        Breakdown {
            is_garbled: near_answer.is_some() && bytes <= 1 << 20,
            ..Breakdown::new(Verdict::Timeout, detail)
        }
    }
}

/// Room for a path through every cell a few times over.
fn longest_answer(map: &str) -> usize {
    (4 << 20) + 24 * map.len()
}

fn wait_until<T>(limit: Duration, mut ready: impl FnMut() -> Option<T>) -> Option<T> {
    let clock = Instant::now();
    loop {
        match ready() {
            None if clock.elapsed() < limit => thread::sleep(Duration::from_millis(1)),
            result => return result,
        }
    }
}

impl Running {
    fn answers_within(&self, limit: Duration) -> bool {
        let is_answer = |message: Message| matches!(message, Message::Path(_));
        wait_until(limit, || self.messages.try_iter().take(99).any(is_answer).then_some(())).is_some()
    }

    fn exit_status(&mut self, limit: Duration) -> Option<ExitStatus> {
        wait_until(limit, || self.group.0.try_wait().ok().flatten())
    }
}

impl Subject for Process {
    fn restart(&mut self) {
        self.running.take_if(|running| !running.is_new);
    }

    fn load(&mut self, grid: &Grid, rules: Rules) {
        (self.map, self.has_sent_map) = (map_lines(grid, rules), false);
        self.output.longest_answer.store(longest_answer(&self.map), Ordering::Relaxed);
    }

    fn ask(&mut self, query: Query, timeout: Timeout) -> std::result::Result<Answer, Breakdown> {
        let mut running = self
            .running
            .take()
            .map_or_else(|| self.spawn(), Ok)
            .map_err(|error| Breakdown::new(Verdict::Crashed, error))?;
        let answer = self.converse(&mut running, query, timeout)?;
        (self.running, self.has_ever_answered) = (Some(running), true);
        Ok(answer)
    }

    fn log(&mut self) -> Vec<String> {
        // stderr has its own thread, which may be a moment behind.
        thread::sleep(Duration::from_millis(if self.running.is_some() { 10 } else { 0 }));
        self.output.log().lines.iter().cloned().collect()
    }

    fn has_answer_to_spare(&mut self) -> bool {
        self.running.as_ref().is_some_and(|running| running.answers_within(GRACE / 4))
    }

    fn can_be_stopped(&self) -> bool {
        true
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if let Some(running) = self.running.as_mut().filter(|running| !running.is_new) {
            running.input = None;
            running.exit_status(GRACE);
        }
    }
}
