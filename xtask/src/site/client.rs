//! Sends one request and reads its whole reply. Nothing is retried and no redirect is followed.

use std::sync::Arc;
use std::thread;
use std::time::Duration;

use anyhow::{Result, anyhow, ensure};
use jiff::Timestamp;
use ureq::tls::{RootCerts, TlsConfig};
use ureq::{Agent, Proxy};

use super::address::Address;
use super::reply::Reply;
use super::throttle::Throttle;
use super::token::Token;
use crate::terminal;
use crate::workspace::Workspace;

/// Inputs and pages take some tens of kilobytes.
const REPLY_LIMIT_MIB: u64 = 8;

pub(super) struct Client {
    agent: Agent,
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
        #[expect(
            deprecated,
            reason = "ring has no post-quantum key exchange, but is quick to build"
        )]
        let provider = Arc::new(rustls::crypto::ring::default_provider());
        let tls = TlsConfig::builder()
            .root_certs(RootCerts::PlatformVerifier)
            .unversioned_rustls_crypto_provider(provider);
        let config = Agent::config_builder()
            .tls_config(tls.build())
            .user_agent(user_agent(workspace.contact.as_deref())?)
            .timeout_global(Some(timeout))
            .http_status_as_error(false)
            .max_redirects(0)
            // The site may close an idle connection just as an answer goes out on it.
            .max_idle_connections(0)
            // A proxy would carry plain HTTP, token and all, off this computer.
            .proxy(Proxy::try_from_env().filter(|_| !address.is_loopback()));
        let stamp = workspace.target_dir.join("xtask").join("last-request");
        Ok(Self {
            agent: config.build().new_agent(),
            token,
            throttle: Throttle::for_site(address, stamp),
        })
    }

    pub(super) fn token(&self) -> &Token {
        &self.token
    }

    /// A POST if there is a form, or else a GET.
    pub(super) fn send(&self, url: &str, form: Option<[(&str, &str); 2]>) -> Result<Reply> {
        if let Some(throttle) = &self.throttle {
            throttle.wait(Timestamp::now, thread::sleep)?;
        }
        let cookie = self.token.cookie();
        let response = match form {
            Some(form) => self.agent.post(url).header("Cookie", cookie).send_form(form),
            None => self.agent.get(url).header("Cookie", cookie).call(),
        };
        let reply = response.and_then(|response| {
            let status = response.status().as_u16();
            let body = response.into_body().into_with_config();
            let body = body.limit(REPLY_LIMIT_MIB << 20).read_to_vec()?;
            Ok(Reply { status, body })
        });
        reply.map_err(|error| {
            let cause = match error {
                ureq::Error::Timeout(_) => "timed out; --timeout allows longer".to_owned(),
                ureq::Error::BodyExceedsLimit(_) => {
                    format!("it is larger than {REPLY_LIMIT_MIB} MiB")
                }
                ureq::Error::Io(error) => error.to_string(),
                error => self.token.redact(&error.to_string()),
            };
            let advice = form.map_or("", |_| {
                "\nThe answer may have arrived, and was not sent again. \
                 `cargo xtask download` shows whether it was accepted."
            });
            anyhow!("no complete reply from {url}: {cause}{advice}")
        })
    }
}

fn user_agent(contact: Option<&str>) -> Result<String> {
    const TOOL: &str = concat!("aoc-geometry-xtask/", env!("CARGO_PKG_VERSION"));
    const SETTING: &str = "`contact` under [workspace.metadata.aoc] in Cargo.toml";
    let Some(contact) = contact.map(str::trim).filter(|contact| !contact.is_empty()) else {
        terminal::note(format!(
            "the site asks tools to name their maintainer: set {SETTING} to a URL or an email address"
        ));
        return Ok(TOOL.to_owned());
    };
    ensure!(
        contact.chars().all(|c| matches!(c, ' '..='~')),
        "{SETTING} goes into an HTTP header, so it must be one line of ASCII"
    );
    Ok(format!("{TOOL} ({contact})"))
}
