//! Contestants that are other programs.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use grid_core::{Grid, Patch, Point, Rules};

use super::protocol::{Done, Reply, Request};
use super::{Answer, Mode, Session, Stop};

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
    let _ =
        rustix::process::kill_process_group(rustix::process::Pid::from_child(&child), rustix::process::Signal::KILL);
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
}

pub(super) fn prepare(
    command: &[String],
    timeout: Duration,
    grid: &Grid,
    rules: Rules,
) -> Result<Box<dyn Session>, Stop> {
    let mut builder = Command::new(&command[0]);
    builder.args(&command[1..]).stdin(Stdio::piped()).stdout(Stdio::piped());
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut builder, 0);
    let mut child =
        builder.spawn().map_err(|cause| Stop::Failed(format!("`{}` could not be started: {cause}", command[0])))?;
    let (mut input, output) = child.stdin.take().zip(child.stdout.take()).expect("both are piped");

    let (requests, unsent) = mpsc::channel::<String>();
    std::thread::spawn(move || unsent.iter().try_for_each(|line| input.write_all(line.as_bytes())));
    let (received, replies) = mpsc::sync_channel(4);
    std::thread::spawn(move || {
        let (mut output, mut line) = (BufReader::new(output), Vec::new());
        while output.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut line).is_ok_and(|length| length > 0)
            && received.send(std::mem::take(&mut line)).is_ok()
        {}
    });

    let mut session = External {
        id: child.id(),
        requests: Some(requests),
        replies: replies.into(),
        timeout,
        prepared: Done::default(),
    };
    running().push(child);
    session.send(&Request::map(grid, rules));
    session.prepared = session.receive()?;
    Ok(Box::new(session))
}

impl External {
    fn send(&self, request: &Request) {
        // If the program is gone, the reply that never comes says so.
        self.requests.iter().for_each(|requests| _ = requests.send(serde_json::json!(request).to_string() + "\n"));
    }

    fn next_line(&mut self, timeout: Duration) -> Result<Vec<u8>, RecvTimeoutError> {
        self.replies.get_mut().unwrap_or_else(PoisonError::into_inner).recv_timeout(timeout)
    }

    fn end(&self) -> Option<std::process::ExitStatus> {
        let child = running().extract_if(.., |child| child.id() == self.id).next();
        end(child?)
    }

    fn receive(&mut self) -> Result<Done, Stop> {
        let failure = match self.next_line(self.timeout) {
            Ok(line) => match serde_json::from_slice(&line) {
                Ok(Reply::Done(done)) => return Ok(done),
                Ok(Reply::Declined { unsupported }) => {
                    return Err(Stop::Unsupported(unsupported.replace(char::is_control, " ")));
                }
                Err(_) => format!(
                    "it sent a line that is not a reply: {:?}",
                    String::from_utf8_lossy(&line[..line.len().min(80)]).trim_end()
                ),
            },
            Err(RecvTimeoutError::Timeout) => format!("it did not reply within {:?}", self.timeout),
            Err(RecvTimeoutError::Disconnected) => {
                // Its output closes a moment before its status can be read.
                std::thread::sleep(Duration::from_millis(50));
                format!(
                    "it ended without replying ({})",
                    self.end().map_or("status unknown".to_owned(), |status| status.to_string())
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
    fn solve(&mut self, queries: &[(Point, Point)], _: Mode) -> Result<Vec<Answer>, Stop> {
        self.send(&Request::Solve { queries: queries.to_vec() });
        queries
            .iter()
            .map(|_| {
                self.receive().map(|done| Answer {
                    nanos: done.nanos,
                    waypoints: done.path,
                    ticks: None,
                    counters: None,
                })
            })
            .collect()
    }

    fn edit(&mut self, patch: &Patch) -> Result<u64, Stop> {
        self.send(&Request::edit(patch));
        self.receive().map(|done| done.nanos)
    }

    fn build_nanos(&self) -> u64 {
        self.prepared.nanos
    }

    fn memory_bytes(&self) -> Option<u64> {
        self.prepared.bytes
    }
}
