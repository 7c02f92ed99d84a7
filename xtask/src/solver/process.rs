//! Runs a process that may hang, print without end, or start others.

use std::io::{self, Read};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

/// So many of a stream's first bytes are kept, and at least so many of its last.
const KEPT: usize = 1 << 20;

/// How a process ended, and what it printed.
pub(super) struct Ended {
    /// `None` if it had to be killed at the time-out.
    pub(super) status: Option<ExitStatus>,
    pub(super) stdout: String,
    pub(super) stderr: String,
}

/// Runs `command` until it exits or the time is up. Whatever it has started ends with it.
pub(super) fn run(command: &mut Command, timeout: Duration) -> io::Result<Ended> {
    let deadline = Instant::now() + timeout;
    let family = family::Family::around(command);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
    let stdout = Capture::of(child.stdout.take().expect("it is piped"))?;
    let stderr = Capture::of(child.stderr.take().expect("it is piped"))?;

    let status = wait_until(&mut child, deadline);
    family.end(&mut child);
    Ok(Ended { status: status?, stdout: stdout.finish(), stderr: stderr.finish() })
}

fn wait_until(child: &mut Child, deadline: Instant) -> io::Result<Option<ExitStatus>> {
    // The pauses grow, so that a short run is soon noticed and a timed one is seldom disturbed.
    let mut pause = Duration::from_micros(500);
    loop {
        let (status, now) = (child.try_wait()?, Instant::now());
        if status.is_some() || now >= deadline {
            return Ok(status);
        }
        thread::sleep(pause.min(deadline - now));
        pause = (pause * 5 / 4).min(Duration::from_millis(20));
    }
}

/// A stream that is read on a thread of its own, lest a full pipe block the process.
struct Capture {
    bytes: Arc<Mutex<Vec<u8>>>,
    ended: Receiver<()>,
}

impl Capture {
    fn of(mut stream: impl Read + Send + 'static) -> io::Result<Self> {
        let (bytes, (on_end, ended)) = (Arc::<Mutex<Vec<u8>>>::default(), mpsc::channel());
        let shared = Arc::clone(&bytes);
        thread::Builder::new().spawn(move || {
            let mut buffer = vec![0; 1 << 16];
            while let Ok(length @ 1..) = stream.read(&mut buffer) {
                let mut bytes = shared.lock().unwrap_or_else(PoisonError::into_inner);
                bytes.extend_from_slice(&buffer[..length]);
                if bytes.len() > 8 * KEPT {
                    let middle = KEPT..bytes.len() - 4 * KEPT;
                    bytes.splice(middle, "\n…\n".bytes());
                }
            }
            on_end.send(())
        })?;
        Ok(Self { bytes, ended })
    }

    fn finish(self) -> String {
        // A process that has escaped being ended may hold the stream open for ever.
        let _ = self.ended.recv_timeout(Duration::from_secs(1));
        String::from_utf8_lossy(&self.bytes.lock().unwrap_or_else(PoisonError::into_inner)).into()
    }
}

#[cfg(unix)]
mod family {
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command, Stdio};

    use crate::cargo;

    /// A process and all that it starts, as a process group. A shell leads the group, and kills it
    /// when its standard input closes. That also happens if xtask itself is interrupted.
    pub(super) struct Family(Option<Child>);

    impl Family {
        pub(super) fn around(command: &mut Command) -> Self {
            let mut shell = cargo::child("/bin/sh");
            shell.args(["-c", "read _; kill -s KILL 0"]).stdin(Stdio::piped()).process_group(0);
            let leader = shell.stdout(Stdio::null()).stderr(Stdio::null()).spawn().ok();
            if let Some(leader) = &leader {
                command.process_group(leader.id().cast_signed());
            }
            Self(leader)
        }

        pub(super) fn end(self, child: &mut Child) {
            // These fail only for a process that is gone already. Waiting closes the shell's input.
            let _ = (self.0.map(|mut leader| leader.wait()), child.kill(), child.wait());
        }
    }
}

#[cfg(not(unix))]
mod family {
    use std::process::{Child, Command};

    /// A process and all that it starts, as Windows's `taskkill` finds them.
    pub(super) struct Family;

    impl Family {
        pub(super) fn around(_: &mut Command) -> Self {
            Self
        }

        pub(super) fn end(self, child: &mut Child) {
            if let Ok(None) = child.try_wait() {
                let id = child.id().to_string();
                let _ = crate::cargo::child("taskkill").args(["/F", "/T", "/PID", &id]).output();
            }
            // These fail only for a process that is gone already.
            let _ = (child.kill(), child.wait());
        }
    }
}
