//! A job object. Windows kills the processes in it when its handle closes, however xtask ends.

use std::io;
use std::process::Command;

use process_wrap::std::{ChildWrapper, CommandWrap, JobObject, KillOnDrop};

pub(crate) struct Group {
    job: Box<dyn ChildWrapper>,
}

impl Group {
    pub(crate) fn start(command: Command) -> io::Result<Self> {
        // With `KillOnDrop`, closing the job kills its processes. `JobObject` must be the outer
        // wrapper, because `main_process` looks inside it.
        let job = CommandWrap::from(command).wrap(KillOnDrop).wrap(JobObject).spawn()?;
        Ok(Self { job })
    }

    /// The process that `command` started. Waiting for the job would wait for its children too.
    pub(crate) fn main_process(&mut self) -> &mut dyn ChildWrapper {
        self.job.inner_mut()
    }
}
