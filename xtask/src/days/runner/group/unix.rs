//! A process group, with a shell in it that kills the group once xtask is gone.

use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};

use process_wrap::std::{ChildWrapper, CommandWrap, ProcessGroup};

/// The watchdog's script, which has three commands:
///
/// - `trap` lets the shell survive a signal that is sent to its whole group.
/// - `read` waits until xtask's end of the pipe closes, which happens however xtask ends.
/// - `kill` with the process ID 0 kills the shell's own group.
const WATCHDOG: &str = "trap '' HUP INT TERM; read -r line; kill -s KILL 0";

pub(crate) struct Group {
    main_process: Child,
    _watchdog: Watchdog,
}

impl Group {
    pub(crate) fn start(mut command: Command) -> io::Result<Self> {
        // The watchdog comes first, so that the process never runs unwatched.
        let watchdog = Watchdog::start()?;
        let group_id = watchdog.0.id().cast_signed();
        let main_process = command.process_group(group_id).spawn()?;
        Ok(Self { main_process, _watchdog: watchdog })
    }

    /// The process that `command` started, without its children.
    pub(crate) fn main_process(&mut self) -> &mut dyn ChildWrapper {
        &mut self.main_process
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        // These fail only for a process that is gone already.
        let _ = self.main_process.kill();
        let _ = self.main_process.wait();
    }
}

/// The shell that leads the group. Dropping it kills the whole group.
struct Watchdog(Box<dyn ChildWrapper>);

impl Watchdog {
    fn start() -> io::Result<Self> {
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", WATCHDOG]).env_clear();
        shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        let shell = CommandWrap::from(shell).wrap(ProcessGroup::leader()).spawn()?;
        Ok(Self(shell))
    }
}

impl Drop for Watchdog {
    fn drop(&mut self) {
        // This fails only for a group that is gone already.
        let _ = self.0.kill();
    }
}
