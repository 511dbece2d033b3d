//! Reading a solver's two output streams in bounded memory, whatever it prints.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Read};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::SyncSender;
use std::sync::{Arc, Mutex, MutexGuard};

use super::protocol::{self, Coordinates, Message};
use crate::util::names::{excerpt, excerpt_of};

/// Node prints an error above its stack and Python below, so both ends of a long log are kept.
const LOG_LINES_AT_EACH_END: usize = 7;
/// Room for an error that names a file by its whole path.
const LOG_LETTERS: usize = 300;
const LONGEST_LOG_LINE: usize = 1 << 16;

/// What the listening threads share with the one that asks.
#[derive(Default)]
pub(super) struct Output {
    /// In bytes. It grows with the map.
    longest_answer: AtomicUsize,
    coordinates: Mutex<Coordinates>,
    log: Mutex<Log>,
}

/// Everything that was not a message.
#[derive(Default)]
pub(super) struct Log {
    pub lines: VecDeque<String>,
    pub stdout_bytes: usize,
    pub near_answer: Option<String>,
}

impl Output {
    pub fn for_map(map: &str) -> Arc<Self> {
        let output = Arc::<Self>::default();
        output.expect_answers_on(map);
        output
    }

    pub fn expect_answers_on(&self, map: &str) {
        *self.coordinates() = Coordinates::on(map);
        // There is room for a path through every cell a few times over.
        self.longest_answer.store((4 << 20) + 24 * map.len(), Ordering::Relaxed);
    }

    fn coordinates(&self) -> MutexGuard<'_, Coordinates> {
        self.coordinates.lock().expect("no holder panics")
    }

    pub fn log(&self) -> MutexGuard<'_, Log> {
        self.log.lock().expect("no holder panics")
    }

    pub fn listen_to_stdout(&self, stream: impl Read, messages: &SyncSender<Message>) {
        each_line(
            stream,
            || self.longest_answer.load(Ordering::Relaxed),
            |line, is_whole| {
                let message = match is_whole {
                    true => protocol::parse(line, *self.coordinates()),
                    false => line
                        .starts_with("path ")
                        .then(|| Message::Garbled("its path goes on far beyond the size of the grid".into())),
                };
                let Some(message) = message else {
                    let mut log = self.log();
                    log.stdout_bytes += line.len();
                    log.add(line);
                    if !is_whole || !protocol::resembles_an_answer(line) {
                        return true;
                    }
                    log.near_answer = Some(excerpt(line.trim()));
                    drop(log);
                    return !line.trim().to_lowercase().starts_with("path")
                        || messages.send(Message::NearPath).is_ok();
                };
                messages.send(message).is_ok()
            },
        );
    }

    pub fn listen_to_stderr(&self, stream: impl Read) {
        each_line(
            stream,
            || LONGEST_LOG_LINE,
            |line, _| {
                self.log().add(line);
                true
            },
        );
    }
}

impl Log {
    fn add(&mut self, line: &str) {
        if !line.trim().is_empty() {
            self.lines.push_back(excerpt_of(LOG_LETTERS, line.trim_end()));
            if self.lines.len() > 2 * LOG_LINES_AT_EACH_END + 1 {
                self.lines.remove(LOG_LINES_AT_EACH_END);
                self.lines[LOG_LINES_AT_EACH_END] = "…".into();
            }
        }
    }
}

/// A line that is too long comes in pieces, which are not whole. Ends when `visit` says so.
fn each_line(stream: impl Read, longest: impl Fn() -> usize, mut visit: impl FnMut(&str, bool) -> bool) {
    let (mut reader, mut line, mut began_here) = (BufReader::new(stream), Vec::new(), true);
    // The limit is read only once there are bytes, since a larger map may be sent while we wait.
    while reader.fill_buf().is_ok_and(|bytes| !bytes.is_empty()) {
        let longest = longest();
        line.clear();
        let is_read = reader.by_ref().take(longest as u64).read_until(b'\n', &mut line).is_ok();
        let ends_here = line.len() < longest || line.ends_with(b"\n");
        if !is_read || !visit(&String::from_utf8_lossy(&line), began_here && ends_here) {
            return;
        }
        began_here = ends_here;
    }
}
