//! Runs a process that may hang, print without end, or start others.

use std::io::{self, Read};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::group::Group;

const MIB: usize = 1 << 20;

/// When the captured output grows past this size, its middle is dropped.
const MAX_CAPTURED: usize = 8 * MIB;
const KEPT_AT_START: usize = MIB;
const KEPT_AT_END: usize = 4 * MIB;

/// How a process ended, and what it printed.
pub(super) struct Ended {
    /// `None` if it had to be killed at the time-out.
    pub(super) status: Option<ExitStatus>,
    pub(super) stdout: String,
    pub(super) stderr: String,
}

/// Runs `command` until it exits or the time is up. Whatever it has started ends with it.
pub(super) fn run(mut command: Command, timeout: Duration) -> io::Result<Ended> {
    let deadline = Instant::now() + timeout;
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut group = Group::start(command)?;
    let stdout = Capture::of(group.main_process().stdout().take().expect("it is piped"));
    let stderr = Capture::of(group.main_process().stderr().take().expect("it is piped"));

    let status = wait_until(deadline, &mut group)?;
    // Children hold the streams open until they are killed.
    drop(group);
    Ok(Ended { status, stdout: stdout.finish(), stderr: stderr.finish() })
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn wait_until(deadline: Instant, group: &mut Group) -> io::Result<Option<ExitStatus>> {
    // The pause starts short, to notice the end of a quick run soon. It then grows, so that the
    // polling does not disturb a run that is being timed.
    let mut pause = Duration::from_micros(500);
    loop {
        let status = group.main_process().try_wait()?;
        let now = Instant::now();
        if status.is_some() || now >= deadline {
            return Ok(status);
        }
        thread::sleep(pause.min(deadline - now));
        pause = (pause * 5 / 4).min(Duration::from_millis(20));
    }
}

/// Reads a stream on its own thread, so that a full pipe never blocks the process.
struct Capture {
    bytes: Arc<Mutex<Vec<u8>>>,
    ended: Receiver<()>,
}

impl Capture {
    fn of(mut stream: impl Read + Send + 'static) -> Self {
        let (on_end, ended) = mpsc::channel();
        let bytes = Arc::new(Mutex::new(Vec::new()));
        let shared = Arc::clone(&bytes);
        thread::spawn(move || {
            let mut buffer = vec![0; 1 << 16];
            while let Ok(length @ 1..) = stream.read(&mut buffer) {
                let mut bytes = locked(&shared);
                bytes.extend_from_slice(&buffer[..length]);
                if bytes.len() > MAX_CAPTURED {
                    let middle = KEPT_AT_START..bytes.len() - KEPT_AT_END;
                    bytes.splice(middle, "\n…\n".bytes());
                }
            }
            on_end.send(())
        });
        Self { bytes, ended }
    }

    fn finish(self) -> String {
        // A process that has left the group was not killed, and may hold the stream open for ever.
        let _ = self.ended.recv_timeout(Duration::from_secs(1));
        String::from_utf8_lossy(&locked(&self.bytes)).into()
    }
}
