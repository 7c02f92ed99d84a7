//! Sends one request and reads its whole reply, through the program in `xtask/http`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Child, Stdio};
use std::time::{Duration, SystemTime};
use std::{env, thread};

use anyhow::{Context, Result, anyhow, ensure};

use super::address::Address;
use super::error::SiteError;
use super::messages::{Failure, Reply, Request};
use super::throttle::Throttle;
use super::token::Token;
use crate::days::{Workspace, cargo};
use crate::output::terminal;
use crate::store::files;

/// The package and the binary that speak HTTP.
const SENDER: &str = "xtask-http";

pub(super) struct Client {
    sender: PathBuf,
    user_agent: String,
    timeout: Duration,
    may_use_proxy: bool,
    throttle: Option<Throttle>,
}

impl Client {
    pub(super) fn new(workspace: &Workspace, address: &Address, timeout: Duration) -> Result<Self> {
        let own_folder = workspace.target_dir.join("xtask");
        let asked = own_folder.join("asked-for-contact");
        Ok(Self {
            user_agent: user_agent(workspace.contact.as_deref(), &asked)?,
            sender: build_sender(workspace)?,
            timeout,
            // A proxy would carry plain HTTP, token and all, off this computer.
            may_use_proxy: !address.is_loopback(),
            throttle: Throttle::for_site(address, own_folder.join("last-request")),
        })
    }

    pub(super) fn wait_for_turn(&self) -> Result<()> {
        self.throttle.as_ref().map_or(Ok(()), |it| it.wait(SystemTime::now, thread::sleep))
    }

    /// A POST if there is a form, or else a GET.
    pub(super) fn send(
        &self,
        token: &Token,
        url: &str,
        form: &[(&str, &str)],
    ) -> Result<Reply, SiteError> {
        let request = Request {
            url: url.into(),
            cookie: token.cookie(),
            form: form.iter().map(|&(name, value)| (name.into(), value.into())).collect(),
            user_agent: self.user_agent.clone(),
            timeout: self.timeout,
            may_use_proxy: self.may_use_proxy,
        };
        self.exchange(&request).map_err(|failure| match failure {
            Failure::NotSent(why) => {
                SiteError::NotSent(anyhow!("nothing was sent to {url}: {}", token.redact(&why)))
            }
            Failure::MayHaveArrived(why) => {
                SiteError::Unclear(anyhow!("no complete reply from {url}: {}", token.redact(&why)))
            }
        })
    }

    fn exchange(&self, request: &Request) -> Result<Reply, Failure> {
        match self.start_sender(request) {
            Ok(sender) => match outcome_of(sender) {
                Ok(outcome) => outcome,
                Err(error) => Err(Failure::MayHaveArrived(format!("{error:#}"))),
            },
            Err(error) => Err(Failure::NotSent(format!("cannot run {SENDER}: {error:#}"))),
        }
    }

    /// If this fails, the sender has not got the whole request, and so sends nothing.
    fn start_sender(&self, request: &Request) -> Result<Child> {
        let mut sender = cargo::child(&self.sender);
        for name in ["NO_PROXY", "no_proxy"] {
            if let Ok(hosts) = env::var(name) {
                sender.env(name, without_spaces(&hosts));
            }
        }
        let mut sender = sender.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        serde_json::to_writer(sender.stdin.as_mut().expect("it is piped"), request)?;
        Ok(sender)
    }
}

/// What the sender reports. The outer error means that the sender itself broke.
fn outcome_of(sender: Child) -> Result<Result<Reply, Failure>> {
    let output = sender.wait_with_output()?;
    ensure!(output.status.success(), "{SENDER} ended with {}", output.status);
    Ok(serde_json::from_slice(&output.stdout)?)
}

/// People write `NO_PROXY="a, b"`, and ureq would take the space for a part of the name.
fn without_spaces(hosts: &str) -> String {
    let hosts = hosts.split(|c: char| c == ',' || c.is_whitespace());
    Vec::from_iter(hosts.filter(|host| !host.is_empty())).join(",")
}

fn build_sender(workspace: &Workspace) -> Result<PathBuf> {
    if let Some(built) = env::var_os("XTASK_HTTP") {
        return Ok(built.into());
    }
    // A few requests need no speed, and TLS builds in half the time without it.
    let mut arguments =
        Vec::from(["--config=profile.dev.opt-level=0", "--package", SENDER].map(OsString::from));
    if !workspace.packages.iter().any(|name| name == SENDER) {
        // In another workspace, the sender is built where this program was.
        let manifest = Path::new(env!("CARGO_MANIFEST_DIR")).join("Cargo.toml");
        arguments.extend(["--manifest-path".into(), manifest.into()]);
        arguments.extend([
            "--target-dir".into(),
            env::current_exe()?.ancestors().nth(2).unwrap_or(&workspace.target_dir).into(),
        ]);
    }
    let sender = cargo::build(&arguments)?.remove(SENDER);
    sender.context("cannot build xtask's HTTP client, which needs a C compiler")
}

/// A missing contact is pointed out once, which the file `asked` remembers.
fn user_agent(contact: Option<&str>, asked: &Path) -> Result<String> {
    const TOOL: &str = concat!("aoc-geometry-xtask/", env!("CARGO_PKG_VERSION"));
    const SETTING: &str = "`contact` under [workspace.metadata.aoc] in Cargo.toml";
    let Some(contact) = contact.map(str::trim).filter(|contact| !contact.is_empty()) else {
        if !asked.exists() {
            terminal::note(format!(
                "the site asks tools to name their maintainer: set {SETTING} to a URL or an email address"
            ));
            // At worst the note is shown again.
            let _ = files::write(asked, "");
        }
        return Ok(TOOL.to_owned());
    };
    ensure!(
        contact.chars().all(|c| matches!(c, ' '..='~')),
        "{SETTING} goes into an HTTP header, so it must be one line of ASCII"
    );
    Ok(format!("{TOOL} ({contact})"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_host_hides_behind_a_space() {
        assert_eq!(without_spaces(" a.invalid, .b ,c\td,, "), "a.invalid,.b,c,d");
    }
}
