//! Runs a process that may hang, or print without end.

use std::io::{self, Read};
use std::process::{Command, Output, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

/// At least this many of a stream's last bytes are kept.
const KEPT: usize = 4 << 20;

/// The process's output, or `None` if it had to be killed at the time-out.
pub(super) fn run(command: &mut Command, timeout: Duration) -> io::Result<Option<Output>> {
    let deadline = Instant::now() + timeout;
    let left = || deadline.saturating_duration_since(Instant::now());
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
    let streams = [child.stdout.take().map(drain), child.stderr.take().map(drain)];

    // The streams end as the process does, so this sleeps through the run and disturbs no timing.
    if let [Some(stdout), Some(stderr)] = streams.map(|stream| stream?.recv_timeout(left()).ok()) {
        while !left().is_zero() {
            if let Some(status) = child.try_wait()? {
                return Ok(Some(Output { status, stdout, stderr }));
            }
            thread::sleep(Duration::from_millis(1));
        }
    }
    child.kill()?;
    child.wait()?;
    Ok(None)
}

/// Reads a stream on a thread of its own, lest a full pipe block the process, and sends its tail.
fn drain(mut stream: impl Read + Send + 'static) -> Receiver<Vec<u8>> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        let mut tail = Vec::new();
        while let Ok(1..) = stream.by_ref().take(KEPT as u64).read_to_end(&mut tail) {
            tail.drain(..tail.len().saturating_sub(KEPT));
        }
        sender.send(tail)
    });
    receiver
}
