//! Sends one request and reads its whole reply, through the program in `xtask/http`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Child, Stdio};
use std::time::{Duration, SystemTime};
use std::{env, thread};

use anyhow::{Context, Result, anyhow, ensure};

use super::address::Address;
use super::error::SiteError;
use super::messages::{Reply, Request, SendFailure};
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
        let asked_marker = own_folder.join("asked-for-contact");
        Ok(Self {
            user_agent: user_agent(workspace.contact.as_deref(), &asked_marker)?,
            sender: build_sender(workspace)?,
            timeout,
            // A mock may use plain HTTP, and a proxy would then see the token.
            may_use_proxy: !address.is_loopback(),
            throttle: Throttle::for_site(address, own_folder.join("last-request")),
        })
    }

    pub(super) fn wait_for_turn(&self) -> Result<()> {
        if let Some(throttle) = &self.throttle {
            throttle.wait(SystemTime::now, thread::sleep)?;
        }
        Ok(())
    }

    /// Sends a POST if `form` has any fields, or else a GET.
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
            SendFailure::NotSent(why) => {
                SiteError::NotSent(anyhow!("nothing was sent to {url}: {}", token.redact(&why)))
            }
            SendFailure::MayHaveArrived(why) => {
                SiteError::Unclear(anyhow!("no complete reply from {url}: {}", token.redact(&why)))
            }
        })
    }

    fn exchange(&self, request: &Request) -> Result<Reply, SendFailure> {
        let sender = self
            .start_sender(request)
            .map_err(|error| SendFailure::NotSent(format!("cannot run {SENDER}: {error:#}")))?;
        match outcome_of(sender) {
            Ok(outcome) => outcome,
            Err(error) => Err(SendFailure::MayHaveArrived(format!("{error:#}"))),
        }
    }

    /// If this fails, the sender has not received the whole request, and so it sends nothing.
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

/// Waits for the sender, and returns its report. The outer error means that the sender crashed.
fn outcome_of(sender: Child) -> Result<Result<Reply, SendFailure>> {
    let output = sender.wait_with_output()?;
    ensure!(output.status.success(), "{SENDER} ended with {}", output.status);
    Ok(serde_json::from_slice(&output.stdout)?)
}

/// People write `NO_PROXY="a, b"`, and ureq would treat the space as part of the host name.
fn without_spaces(hosts: &str) -> String {
    let hosts = hosts.split(|c: char| c == ',' || c.is_whitespace());
    Vec::from_iter(hosts.filter(|host| !host.is_empty())).join(",")
}

fn build_sender(workspace: &Workspace) -> Result<PathBuf> {
    if let Some(built) = env::var_os("XTASK_HTTP") {
        return Ok(built.into());
    }
    // The sender need not be fast, and TLS builds in half the time without optimisation.
    let mut arguments =
        Vec::from(["--config=profile.dev.opt-level=0", "--package", SENDER].map(OsString::from));
    if !workspace.packages.iter().any(|name| name == SENDER) {
        // xtask is running in a workspace other than its own, so build the sender in its own.
        let manifest = Path::new(env!("CARGO_MANIFEST_DIR")).join("Cargo.toml");
        arguments.extend(["--manifest-path".into(), manifest.into()]);

        // This program is TARGET_DIR/PROFILE/xtask.
        let program = env::current_exe()?;
        let target_dir = program.ancestors().nth(2).unwrap_or(&workspace.target_dir);
        arguments.extend(["--target-dir".into(), target_dir.into()]);
    }
    let sender = cargo::build(&arguments)?.remove(SENDER);
    sender.context("cannot build xtask's HTTP client, which needs a C compiler")
}

/// Returns the `User-Agent` header. If there is no contact, this asks the user for one, but only
/// once: it then creates the file `asked_marker`.
fn user_agent(contact: Option<&str>, asked_marker: &Path) -> Result<String> {
    const TOOL: &str = concat!("aoc-geometry-xtask/", env!("CARGO_PKG_VERSION"));
    const SETTING: &str = "`contact` under [workspace.metadata.aoc] in Cargo.toml";
    let Some(contact) = contact.map(str::trim).filter(|contact| !contact.is_empty()) else {
        if !asked_marker.exists() {
            terminal::note(format!(
                "the site asks tools to name their maintainer: set {SETTING} to a URL or an email address"
            ));
            // At worst the note is shown again.
            let _ = files::write(asked_marker, "");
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
    fn spaces_are_removed_from_a_list_of_hosts() {
        assert_eq!(without_spaces(" a.invalid, .b ,c\td,, "), "a.invalid,.b,c,d");
    }
}
