//! Sends one request and reads its whole reply, through the program in `xtask/http`.

use std::ffi::OsString;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::{Duration, SystemTime};
use std::{env, thread};

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde_json::{Value, json};

use super::address::Address;
use super::reply::Reply;
use super::throttle::Throttle;
use super::token::Token;
use crate::workspace::Workspace;
use crate::{cargo, files, terminal};

/// The package and the binary that speak HTTP.
const SENDER: &str = "xtask-http";

pub(super) struct Client {
    sender: PathBuf,
    /// What all requests have in common.
    settings: Value,
    token: Token,
    throttle: Option<Throttle>,
}

impl Client {
    pub(super) fn new(
        workspace: &Workspace,
        address: &Address,
        token: Token,
        timeout: Duration,
    ) -> Result<Self> {
        let own_folder = workspace.target_dir.join("xtask");
        let settings = json!({
            "user_agent": user_agent(workspace.contact.as_deref(), &own_folder.join("asked-for-contact"))?,
            "timeout_seconds": timeout.as_secs_f64(),
            // A proxy would carry plain HTTP, token and all, off this computer.
            "may_use_proxy": !address.is_loopback(),
        });
        let throttle = Throttle::for_site(address, own_folder.join("last-request"));
        Ok(Self { sender: build_sender(workspace)?, settings, token, throttle })
    }

    pub(super) fn token(&self) -> &Token {
        &self.token
    }

    /// A POST if there is a form, or else a GET.
    pub(super) fn send(&self, url: &str, form: Option<[(&str, &str); 2]>) -> Result<Reply> {
        if let Some(throttle) = &self.throttle {
            throttle.wait(SystemTime::now, thread::sleep)?;
        }
        let mut request = self.settings.clone();
        (request["url"], request["form"]) = (url.into(), json!(form));
        request["cookie"] = self.token.cookie().into();
        self.exchange(&request).map_err(|error| {
            let cause = self.token.redact(&format!("{error:#}"));
            let advice = form.map_or("", |_| {
                "\nThe answer may have arrived, and was not sent again. \
                 `cargo xtask download` shows whether it was accepted."
            });
            anyhow!("no complete reply from {url}: {cause}{advice}")
        })
    }

    fn exchange(&self, request: &Value) -> Result<Reply> {
        let mut sender = cargo::child(&self.sender);
        let mut sender = sender.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        write!(sender.stdin.as_mut().expect("it is piped"), "{request}")?;
        let output = sender.wait_with_output()?;
        ensure!(output.status.success(), "{SENDER} ended with {}", output.status);

        let mut parts = output.stdout.splitn(2, |&byte| byte == b'\n');
        let head: Value = serde_json::from_slice(parts.next().unwrap_or_default())?;
        let Some(status) = head["status"].as_u64() else {
            bail!("{}", head["error"].as_str().unwrap_or_default());
        };
        let header = |key: &str| head[key].as_str().map(|value| value.trim().to_ascii_lowercase());
        Ok(Reply {
            status: status.try_into()?,
            content_type: header("content_type"),
            content_encoding: header("content_encoding"),
            body: parts.next().unwrap_or_default().to_vec(),
        })
    }
}

fn build_sender(workspace: &Workspace) -> Result<PathBuf> {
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
            let _ = files::write(asked, b"");
        }
        return Ok(TOOL.to_owned());
    };
    ensure!(
        contact.chars().all(|c| matches!(c, ' '..='~')),
        "{SETTING} goes into an HTTP header, so it must be one line of ASCII"
    );
    Ok(format!("{TOOL} ({contact})"))
}
