//! Contestants that are other programs.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use grid_core::Patch;
use grid_core::{Counters, Point};

use super::audit::{Audit, Ledger};
use super::protocol::{Done, MapRequest, Reply, Request, line_of};
use super::session::{Answer, Mode, Session, Stop};

/// A longer line is garbage, and must not fill the memory.
const MAX_LINE_BYTES: u64 = 256 << 20;

static RUNNING: Mutex<Vec<Child>> = Mutex::new(Vec::new());

fn running() -> MutexGuard<'static, Vec<Child>> {
    RUNNING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Ends every outside solver. They have process groups of their own, so Ctrl-C does not reach them.
pub fn end_external_programs() {
    running().drain(..).for_each(|child| _ = end(child));
}

/// Ends a program and whatever it started, and says how it had ended if it already had.
fn end(mut child: Child) -> Option<std::process::ExitStatus> {
    #[cfg(unix)]
    let _ = rustix::process::kill_process_group(
        rustix::process::Pid::from_child(&child),
        rustix::process::Signal::KILL,
    );
    _ = child.kill();
    child.wait().ok()
}

struct External {
    id: u32,
    // Threads do the reading and writing, so that a program that does neither cannot block the run.
    requests: Option<Sender<String>>,
    replies: Mutex<Receiver<Vec<u8>>>,
    timeout: Duration,
    prepared: Done,
    preparation: Ledger,
    queries: Ledger,
    edits: Ledger,
    /// The start of the last query, unless an edit came after it.
    floor_cell: Option<Point>,
}

pub(super) fn prepare(
    command: &[String],
    timeout: Duration,
    map: MapRequest,
) -> Result<Box<dyn Session>, Stop> {
    let mut builder = Command::new(&command[0]);
    builder
        .args(&command[1..])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped());
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut builder, 0);
    let mut child = builder
        .spawn()
        .map_err(|cause| Stop::Failed(format!("`{}` could not be started: {cause}", command[0])))?;
    let (mut input, output) = child
        .stdin
        .take()
        .zip(child.stdout.take())
        .expect("both are piped");

    let (requests, unsent) = mpsc::channel::<String>();
    std::thread::spawn(move || {
        unsent
            .iter()
            .try_for_each(|line| input.write_all(line.as_bytes()))
    });
    let (received, replies) = mpsc::sync_channel(4);
    std::thread::spawn(move || {
        let (mut output, mut line) = (BufReader::new(output), Vec::new());
        while output
            .by_ref()
            .take(MAX_LINE_BYTES)
            .read_until(b'\n', &mut line)
            .is_ok_and(|length| length > 0)
            && received.send(std::mem::take(&mut line)).is_ok()
        {}
    });

    let mut session = External {
        id: child.id(),
        requests: Some(requests),
        replies: replies.into(),
        timeout,
        prepared: Done::default(),
        preparation: Ledger::default(),
        queries: Ledger::default(),
        edits: Ledger::default(),
        floor_cell: None,
    };
    running().push(child);
    let (mut ledger, mut replies) = (Ledger::for_preparation(), Vec::new());
    let needs = map.needs.clone();
    session.ask(&Request::Map(map), 1, &mut ledger, &mut replies)?;
    (session.prepared, session.preparation) = (replies.remove(0), ledger);
    if let Some(need) = needs
        .iter()
        .find(|need| !session.prepared.supports.contains(need))
    {
        return Err(Stop::Unsupported(format!(
            "it does not say that it supports {need}"
        )));
    }
    Ok(Box::new(session))
}

impl External {
    /// Sends `request`, adds its `count` replies to `replies`, and notes their times in `ledger`.
    fn ask(
        &mut self,
        request: &Request,
        count: usize,
        ledger: &mut Ledger,
        replies: &mut Vec<Done>,
    ) -> Result<(), Stop> {
        let line = line_of(request);
        let (bytes, began) = (line.len(), Instant::now());
        if let Some(requests) = &self.requests {
            // If the program is gone, the reply that never comes says so.
            _ = requests.send(line);
        }
        for _ in 0..count {
            replies.push(self.receive(ledger)?);
        }
        ledger.note_request(bytes, began.elapsed());
        Ok(())
    }

    /// How long a request takes that asks for no work: the way from a cell to itself.
    fn overhead(&mut self) -> Option<Duration> {
        let (cell, began) = (self.floor_cell?, Instant::now());
        self.ask(
            &Request::Solve {
                queries: vec![(cell, cell)],
            },
            1,
            &mut Ledger::default(),
            &mut Vec::new(),
        )
        .ok()?;
        Some(began.elapsed())
    }

    fn next_line(&mut self, timeout: Duration) -> Result<Vec<u8>, RecvTimeoutError> {
        self.replies
            .get_mut()
            .unwrap_or_else(PoisonError::into_inner)
            .recv_timeout(timeout)
    }

    fn end(&self) -> Option<std::process::ExitStatus> {
        let child = running()
            .extract_if(.., |child| child.id() == self.id)
            .next();
        end(child?)
    }

    fn receive(&mut self, ledger: &mut Ledger) -> Result<Done, Stop> {
        let failure = match self.next_line(self.timeout) {
            Ok(line) => match serde_json::from_slice(&line) {
                Ok(Reply::Done(done)) => {
                    ledger.note_reply(line.len(), done.nanos);
                    return Ok(done);
                }
                Ok(Reply::Declined { unsupported }) => {
                    return Err(Stop::Unsupported(
                        unsupported.replace(char::is_control, " "),
                    ));
                }
                Err(_) => format!(
                    "it sent a line that is not a reply: {:?}",
                    String::from_utf8_lossy(&line[..line.len().min(80)]).trim_end()
                ),
            },
            Err(RecvTimeoutError::Timeout) => {
                format!("it hung, with no reply within {:?}", self.timeout)
            }
            Err(RecvTimeoutError::Disconnected) => {
                // Its output closes a moment before its status can be read.
                std::thread::sleep(Duration::from_millis(50));
                format!(
                    "it crashed, ending without a reply ({})",
                    self.end()
                        .map_or("status unknown".to_owned(), |status| status.to_string())
                )
            }
        };
        self.end();
        Err(Stop::Failed(failure))
    }
}

impl Drop for External {
    fn drop(&mut self) {
        // The end of its input asks it to stop. It has a moment to clear up.
        self.requests = None;
        _ = self.next_line(Duration::from_secs(1));
        self.end();
    }
}

impl Session for External {
    fn solve(
        &mut self,
        queries: &[(Point, Point)],
        _: Mode,
        answers: &mut Vec<Answer>,
    ) -> Result<(), Stop> {
        let (mut ledger, mut replies) = (self.queries, Vec::with_capacity(queries.len()));
        let asked = self.ask(
            &Request::Solve {
                queries: queries.to_vec(),
            },
            queries.len(),
            &mut ledger,
            &mut replies,
        );
        for Done {
            nanos,
            path,
            jumps,
            expanded,
            ..
        } in replies
        {
            ledger.note_path(path.as_ref().map_or(0, Vec::len));
            let counters = expanded.map(|expanded| Counters {
                expanded,
                ..Counters::default()
            });
            answers.push(Answer {
                nanos,
                waypoints: path,
                jumps,
                ticks: None,
                counters,
            });
        }
        (self.queries, self.floor_cell) = (ledger, queries.last().map(|&(start, _)| start));
        asked
    }

    fn edit(&mut self, patch: &Patch) -> Result<u64, Stop> {
        let (mut ledger, mut replies) = (self.edits, Vec::new());
        self.ask(&Request::edit(patch), 1, &mut ledger, &mut replies)?;
        (self.edits, self.floor_cell) = (ledger, None);
        Ok(replies[0].nanos)
    }

    fn audit(&mut self) -> Audit {
        if (self.queries.is_understated() || self.edits.is_understated())
            && let Some(overhead) = self.overhead()
        {
            self.queries.allow_per_request(overhead);
            self.edits.allow_per_request(overhead);
        }
        Audit {
            preparation: self.preparation.correction("its preparation"),
            queries: self.queries.correction("its queries"),
            edits: self.edits.correction("its edits"),
        }
    }

    fn build_nanos(&self) -> u64 {
        self.prepared.nanos
    }

    fn memory_bytes(&self) -> Option<u64> {
        self.prepared.bytes
    }
}
